// Reads a surface's material, and shades it.

#include "maps.glsl"

#include "layers.glsl"

layout(location = 0) out vec4 pixel;

// The directions in which a normal map's red and green point, for a surface's front.
mat2x3 tangent_frame(vec3 n, vec2 uv)
{
    if (HAS(FEATURE_TANGENTS)) {
        vec3 t = unit(tangent.xyz - n * dot(n, tangent.xyz));
        return mat2x3(t, cross(n, t) * (tangent.w < 0.0 ? -1.0 : 1.0));
    }
    vec3 dx = dFdx(position), dy = dFdy(position);
    vec2 ux = dFdx(uv), uy = dFdy(uv);
    float winding = sign(ux.x * uy.y - ux.y * uy.x);
    vec3 along_u = (dx * uy.y - dy * ux.y) * winding, along_v = (dy * ux.x - dx * uy.x) * winding;
    vec3 t = unit(along_u - n * dot(n, along_u)), b = cross(n, t);
    return mat2x3(t, b * -sign(dot(b, along_v))); // green points up the image, and v down it
}

vec3 bumped(vec3 n, vec2 uv, vec3 texel, float scale)
{
    vec3 bump = texel * 2.0 - 1.0;
    return unit(tangent_frame(n, uv) * (bump.xy * scale) + n * bump.z);
}

#define BUMPED(n, map, scale) (MAPPED(map) ? bumped(n, map_uv(map), SAMPLE(map).xyz, scale) : n)

float share(float x)
{
    return clamp(x, 0.0, 1.0);
}

Base read_base(vec3 albedo)
{
    vec4 finish = SAMPLE(MAP_METALLIC_ROUGHNESS);
    return Base(albedo, share(surface.metallic * finish.b), share(surface.roughness * finish.g),
                surface.dielectric_f0.rgb * SAMPLE(MAP_SPECULAR_COLOR).rgb,
                share(surface.specular * SAMPLE(MAP_SPECULAR).a));
}

vec3 shade(vec3 albedo)
{
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = HAS(FEATURE_NORMALS) ? unit(normal)
                                      : side * unit(cross(dFdx(position), dFdy(position)));
    vec3 v = unit(view.eye.xyz - position), sun = sunlight(position, side * front);
    float occlusion = mix(1.0, SAMPLE(MAP_OCCLUSION).r, surface.occlusion_strength);

    Facing f = facing(side * BUMPED(front, MAP_NORMAL, surface.normal_scale), v, sun);
    if (HAS(FEATURE_BARE))
        return base_layer(f, 1.0, Base(0.6 * albedo, 0.0, 0.55, vec3(0.04), 1.0));
    vec3 light = base_layer(f, occlusion, read_base(albedo));
    if (HAS(FEATURE_SHEEN))
        light = sheen_layer(f, occlusion, surface.sheen_color.rgb * SAMPLE(MAP_SHEEN_COLOR).rgb,
                            share(surface.sheen_roughness * SAMPLE(MAP_SHEEN_ROUGHNESS).a), light);
    light += surface.emissive.rgb * SAMPLE(MAP_EMISSIVE).rgb;
    if (HAS(FEATURE_CLEARCOAT)) {
        vec3 n = side * BUMPED(front, MAP_CLEARCOAT_NORMAL, surface.clearcoat_normal_scale);
        float roughness = surface.clearcoat_roughness * SAMPLE(MAP_CLEARCOAT_ROUGHNESS).g;
        light = clearcoat_layer(facing(n, v, sun), occlusion,
                                share(surface.clearcoat * SAMPLE(MAP_CLEARCOAT).r),
                                share(roughness), light);
    }
    return light;
}

void main()
{
    vec4 base = base_color();
    vec3 seen =
        HAS(FEATURE_UNLIT) ? base.rgb : mix(tone(shade(base.rgb)), view.haze.rgb, haze(position));
    pixel = vec4(seen, HAS(FEATURE_BLEND_PASS) ? base.a : 1.0);
    if (is_cut(base.a))
        discard;
}
