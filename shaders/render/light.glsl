// The sun, the environment and the air, in linear light. A character's size is about 1.

#include "lobes.h"

BOUND(SET_FRAME, FRAME_SHADOW_MAP) uniform sampler2DShadow shadow_map;
BOUND(SET_FRAME, FRAME_ENVIRONMENT) uniform sampler2DArray environment;

// The sun's irradiance at a point, which is lifted off its surface by the filter's reach.
vec3 sunlight(vec3 point, vec3 outwards)
{
    vec3 lifted = point + (2.0 * outwards + view.to_sun.xyz) * view.shadow_texel;
    vec3 at = min((view.to_shadow * vec4(lifted, 1.0)).xyz * 0.5 + 0.5, 1.0);
    float texel = 1.0 / float(view.shadow_side), sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += textureLod(shadow_map, vec3(at.xy + vec2(x, y) * texel, at.z), 0.0);
    return view.sun.rgb * (sum / 9.0);
}

// For a table whose first and last texels lie at 0 and 1.
vec2 table_uv(vec2 at, ivec2 size)
{
    return (at * vec2(size - 1) + 0.5) / vec2(size);
}

vec2 environment_uv(vec3 direction)
{
    float longitude = atan(direction.x, direction.z == 0.0 ? 1e-9 : direction.z);
    vec2 at = vec2(0.5 + longitude / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
    return table_uv(at, textureSize(environment, 0).xy);
}

// What a white matte surface that faces `n` gives back.
vec3 diffuse_light(vec3 n)
{
    return textureLod(environment, vec3(environment_uv(n), IRRADIANCE_LAYER), 0.0).rgb;
}

// The mean radiance over a specular lobe, which leans from the mirror's direction to the normal as
// it widens.
vec3 reflected_light(vec3 n, vec3 v, float roughness)
{
    vec2 uv = environment_uv(unit(mix(reflect(-v, n), n, roughness * roughness)));
    float layer = roughness * float(REFLECTION_LAYERS - 1);
    float sharper = min(floor(layer), float(REFLECTION_LAYERS - 2));
    return mix(textureLod(environment, vec3(uv, sharper), 0.0).rgb,
               textureLod(environment, vec3(uv, sharper + 1.0), 0.0).rgb, layer - sharper);
}

// The share of a point's colour that the air replaces.
float haze(vec3 point)
{
    float depth = max(distance(point, view.eye.xyz) - view.haze_start, 0.0) / view.haze_depth;
    return 1.0 - exp(-depth * depth);
}

// Leaves all but highlights alone, and rolls those off towards white.
vec3 tone(vec3 light)
{
    const float KNEE = 0.75;
    float peak = max3(light);
    if (peak <= KNEE)
        return light;
    float rolled = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(rolled), light * rolled / peak, 1.0 / (1.0 + 0.15 * (peak - rolled)));
}
