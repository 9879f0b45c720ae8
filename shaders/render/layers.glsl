// glTF's material, from the bottom up: a metal or a dielectric, then sheen, then a clear coat. Each
// function gives the light that leaves its layer towards the eye.

#include "light.glsl"

// By the square root of n_v, and roughness: what a specular lobe reflects in all, as a factor of
// its reflectance head-on and one of that at a grazing angle; and what a white sheen does.
BOUND(SET_FRAME, FRAME_ALBEDOS) uniform sampler2D albedos;

// The sun is a point, and its highlight on anything smoother would fall between pixels.
const float LEAST_SUNLIT_ROUGHNESS = 0.08;

// A layer's normal, the direction to the eye, and the light on it.
struct Facing {
    vec3 n, v;
    float n_l, n_v, n_h, v_h;
    vec3 sun; // irradiance
};

Facing facing(vec3 n, vec3 v, vec3 sun)
{
    vec3 l = view.to_sun.xyz, h = unit(l + v);
    return Facing(n, v, clamp(dot(n, l), LEAST_COSINE, 1.0), clamp(dot(n, v), LEAST_COSINE, 1.0),
                  clamp(dot(n, h), 0.0, 1.0), dot(v, h), sun * max(dot(n, l), 0.0));
}

vec3 albedos_at(float cosine, float roughness)
{
    vec2 uv = table_uv(vec2(sqrt(cosine), roughness), textureSize(albedos, 0));
    return textureLod(albedos, uv, 0.0).rgb;
}

float specular_lobe(Facing f, float roughness)
{
    float alpha = max(roughness, LEAST_SUNLIT_ROUGHNESS);
    alpha *= alpha;
    return ggx_distribution(alpha, f.n_h) * ggx_visibility(alpha, f.n_l, f.n_v);
}

// What the metal and the dielectric of one point have in common.
struct Gathered {
    float lobe, fresnel;
    vec2 albedo;
    vec3 reflected, diffuse;
};

// A specular lobe over a matte colour, which gets what the lobe leaves. The environment is taken by
// Karis's split sum, with the light that bounces more than once put back as in Fdez-Aguera, "A
// Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting".
vec3 glossy(Facing f, Gathered g, vec3 f0, float f90, vec3 matte)
{
    vec3 fresnel = mix(f0, vec3(f90), g.fresnel);
    vec3 brdf = fresnel * g.lobe + (1.0 - max3(fresnel)) * matte / PI;

    vec3 once = f0 * g.albedo.x + f90 * g.albedo.y;
    vec3 again = mix(f0, vec3(f90), 1.0 / 21.0) * (1.0 - g.albedo.x - g.albedo.y);
    vec3 more = once * again / (1.0 - again);
    return brdf * f.sun + once * g.reflected +
           (more + (1.0 - max3(once + more)) * matte) * g.diffuse;
}

struct Base {
    vec3 color;
    float metallic, roughness;
    vec3 dielectric_f0;
    float specular;
};

vec3 base_layer(Facing f, float occlusion, Base b)
{
    Gathered g = Gathered(specular_lobe(f, b.roughness), fresnel_weight(f.v_h),
                          albedos_at(f.n_v, b.roughness).xy,
                          occlusion * reflected_light(f.n, f.v, b.roughness),
                          occlusion * diffuse_light(f.n));
    return mix(glossy(f, g, min(b.dielectric_f0, 1.0) * b.specular, b.specular, b.color),
               glossy(f, g, min(b.color, 1.0), 1.0, vec3(0.0)), b.metallic);
}

// The sheen takes from what lies beneath as much as it reflects towards the eye.
vec3 sheen_layer(Facing f, float occlusion, vec3 tint, float roughness, vec3 beneath)
{
    float alpha = max(roughness, LEAST_SHEEN_ROUGHNESS);
    alpha *= alpha;
    float lobe = sheen_distribution(alpha, f.n_h) * sheen_visibility(alpha, f.n_l, f.n_v);
    float albedo = albedos_at(f.n_v, roughness).z;
    return tint * (lobe * f.sun + albedo * occlusion * diffuse_light(f.n)) +
           max(1.0 - max3(tint) * albedo, 0.0) * beneath;
}

vec3 clearcoat_layer(Facing f, float occlusion, float weight, float roughness, vec3 beneath)
{
    vec3 coat =
        specular_lobe(f, roughness) * f.sun + occlusion * reflected_light(f.n, f.v, roughness);
    return mix(beneath, coat, weight * mix(0.04, 1.0, fresnel_weight(f.n_v)));
}
