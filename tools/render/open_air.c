/* A mirror looks like one only if there is something to see in it, so the sky has shapes and the
 * horizon an edge. */
#include "environment.h"

#include "camera.h"
#include "vectors.h"

static float ramp(float from, float to, float x)
{
    float t = fminf(fmaxf((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

/* From 0 to 1. Waves that bend each other, on a ceiling that sinks towards the horizon. */
static float cloud_cover(sinew_vec3 d)
{
    float x = 2.2f * d.x / (d.y + 0.45f), z = 2.2f * d.z / (d.y + 0.45f);
    float waves = sinf(1.3f * x + 1.1f * sinf(1.7f * z) + 0.6f) * cosf(1.5f * z + sinf(1.2f * x)) +
                  0.3f * sinf(3.7f * x - 2.9f * z);
    return ramp(0.3f, 0.7f, waves) * ramp(0.08f, 0.25f, d.y);
}

static sinew_vec3 sky(sinew_vec3 d)
{
    const sinew_vec3 zenith = {0.17f, 0.28f, 0.52f}, cloud = {1.05f, 1.02f, 0.98f};
    const sinew_vec3 glow = {0.9f, 0.78f, 0.6f};
    sinew_vec3 clear = between(HAZE, zenith, ramp(-0.15f, 0.6f, d.y));
    return sum(between(clear, cloud, cloud_cover(d)),
               scaled(glow, expf(14 * (dot(d, to_sun()) - 1))));
}

static sinew_vec3 land(sinew_vec3 d)
{
    const sinew_vec3 hills = {0.07f, 0.08f, 0.08f}, earth = {0.38f, 0.32f, 0.25f};
    return between(hills, earth, ramp(0, 0.45f, -d.y));
}

sinew_vec3 open_air(sinew_vec3 direction)
{
    float longitude = atan2f(direction.x, direction.z);
    float skyline = 0.03f + 0.035f * sinf(3 * longitude + 1) + 0.02f * sinf(7 * longitude);
    float open = ramp(skyline - 0.03f, skyline + 0.03f, direction.y);
    return open > 0 ? between(land(direction), sky(direction), open) : land(direction);
}
