// A plain sky, and the ground at y = 0. It has no depth, so it hides nothing that dips below it.

#include "common.glsl"

#include "light.glsl"

const vec3 GROUND = vec3(0.56, 0.50, 0.42);
const vec3 ZENITH = vec3(0.42, 0.58, 0.82);

VARYING(0) in vec2 screen;
layout(location = 0) out vec4 pixel;

void main()
{
    vec3 ray = normalize(view.forward.xyz + screen.x * view.right.xyz + screen.y * view.up.xyz);
    vec3 position = view.eye.xyz + ray * view.eye.y / max(-ray.y, 1e-4);
    vec3 from_above = texelFetch(environment, ivec3(0, 0, IRRADIANCE_LAYER), 0).rgb;
    vec3 ground = GROUND * (from_above + sunlight(position, vec3(0.0)) * view.to_sun.y / PI);
    vec3 sky = mix(view.haze.rgb, ZENITH, smoothstep(0.0, 0.5, ray.y));
    bool sees_ground = ray.y < 0.0 && view.eye.y > 0.0;
    pixel = vec4(mix(ground, sky, sees_ground ? haze(position) : 1.0), 1.0);
}
