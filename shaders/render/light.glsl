// The sun, the sky and the air, in linear light. A character's size is about 1.

const vec3 SUN = vec3(1.0, 0.91, 0.78) * 1.05;
const vec3 SKY = vec3(0.46, 0.54, 0.68);
const vec3 BOUNCE = vec3(0.30, 0.26, 0.22);
const vec3 HAZE = vec3(0.74, 0.79, 0.85);

uniform sampler2DShadow shadow_map;

// How much of the sun a point sees. It is lifted off its surface by the filter's reach.
float sunlight(vec3 position, vec3 normal)
{
    vec3 lifted = position + (2.0 * normal + view.to_sun.xyz) * view.shadow_texel;
    vec3 at = min((view.to_shadow * vec4(lifted, 1.0)).xyz * 0.5 + 0.5, 1.0);
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += texture(shadow_map, vec3(at.xy + vec2(x, y) * texel, at.z));
    return sum / 9.0;
}

// The light from around a direction, gathered over a cone of `spread`, 0 to 1.
vec3 ambient(vec3 direction, float spread)
{
    return mix(BOUNCE, SKY, clamp(0.5 + 0.5 * direction.y / max(spread, 0.05), 0.0, 1.0));
}

// The share of a point's colour that the air replaces.
float haze(vec3 position)
{
    float depth = max(distance(position, view.eye.xyz) - view.haze_start, 0.0) / view.haze_depth;
    return 1.0 - exp(-depth * depth);
}

// Leaves all but highlights alone, and rolls those off towards white.
vec3 tone(vec3 color)
{
    const float KNEE = 0.75;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE)
        return color;
    float rolled = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(rolled), color * rolled / peak, 1.0 / (1.0 + 0.15 * (peak - rolled)));
}
