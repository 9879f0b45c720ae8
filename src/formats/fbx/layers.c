/* How an animation layer combines with those below it. */
#include "anim/curve.h"
#include "base/math.h"
#include "formats/fbx/take.h"

/* The inverse of sinew_fbx_euler, with the middle angle within a quarter turn. */
static sinew_vec3 degrees_of(sinew_quat rotation, sinew_euler_order order)
{
    static const uint8_t axes[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                      {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    const int first = axes[order][0], middle = axes[order][1], last = axes[order][2];
    const double q[3] = {rotation.x, rotation.y, rotation.z}, w = rotation.w;
    /* Half the sum of the outer angles and half their difference each have an arctangent of their
     * own, which stays accurate at gimbal lock (Bernardes and Viollet, 2022). */
    double sign = middle == (first + 1) % 3 ? 1 : -1;
    double a = w - q[middle], b = q[first] + sign * q[last];
    double c = w + q[middle], d = sign * q[last] - q[first];
    double sum = sinew_atan2(b, a), difference = sinew_atan2(d, c);
    double angles[3];
    angles[first] = sum - difference;
    angles[middle] = 2 * sinew_atan2(sqrt(c * c + d * d), sqrt(a * a + b * b)) - SINEW_PI / 2;
    angles[last] = sign * (sum + difference);
    float degrees[3];
    for (int i = 0; i < 3; i++)
        degrees[i] = (float)remainder(angles[i] / SINEW_DEGREE, 360);
    return vec3_load(degrees);
}

/* Each component's size to a power, with its sign kept. */
static sinew_vec3 signed_power(sinew_vec3 v, float exponent)
{
    if (exponent <= 0)
        return (sinew_vec3){1, 1, 1};
    return (sinew_vec3){copysignf(powf(fabsf(v.x), exponent), v.x),
                        copysignf(powf(fabsf(v.y), exponent), v.y),
                        copysignf(powf(fabsf(v.z), exponent), v.z)};
}

static sinew_vec3 evaluate(const fbx_motion *motion, float time)
{
    float value[3];
    for (int i = 0; i < 3; i++)
        value[i] = sinew_curve_evaluate(&motion->curves[i], time, motion->values[i]);
    return vec3_load(value);
}

sinew_vec3 sinew_fbx_drive(const fbx_driver *driver, float time, sinew_euler_order order,
                           sinew_vec3 below)
{
    const fbx_layer *layer = driver->layer;
    sinew_vec3 own = evaluate(&driver->motion, time);
    if (layer->blend == FBX_BLEND_REPLACE)
        return own;
    float weight = float_clamp(evaluate(&layer->weight, time).x / 100, 0, 1);
    bool adds = layer->blend == FBX_BLEND_ADD;

    if (driver->slot == FBX_ROTATION && layer->composes_rotations) {
        sinew_quat from = sinew_fbx_euler(below, order), to = sinew_fbx_euler(own, order);
        if (fabsf(to.w) < 1e-6f)
            to.w = 0; /* a half turn goes the way of its angle, not of its rounding */
        return degrees_of(adds ? quat_mul(from, sinew_quat_slerp(QUAT_IDENTITY, to, weight))
                               : sinew_quat_slerp(from, to, weight),
                          order);
    }
    if (driver->slot == FBX_SCALING && layer->multiplies_scales)
        return vec3_mul(adds ? below : signed_power(below, 1 - weight), signed_power(own, weight));
    return adds ? vec3_add(below, vec3_scale(own, weight)) : vec3_lerp(below, own, weight);
}
