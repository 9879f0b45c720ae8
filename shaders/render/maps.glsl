// Reading a surface's maps, in the fragment stage.

#define WAY in
#include "figure.glsl"

BOUND(SET_LOOK, LOOK_MAPS) uniform sampler2D maps[MAP_COUNT];

vec2 map_uv(int map)
{
    vec4 row_u = surface.uv_rows[2 * map], row_v = surface.uv_rows[2 * map + 1];
    int uvs = int(row_u.w);
    vec4 pair = UV_PAIRS > 3 && uvs >= 6   ? uvs_6_7
                : UV_PAIRS > 2 && uvs >= 4 ? uvs_4_5
                : UV_PAIRS > 1 && uvs >= 2 ? uvs_2_3
                                           : uvs_0_1;
    vec3 uv = vec3((uvs & 1) == 0 ? pair.xy : pair.zw, 1.0);
    return vec2(dot(row_u.xyz, uv), dot(row_v.xyz, uv));
}

// Macros, since GLSL 3.30 indexes samplers only by a constant.
#define MAPPED(map) HAS(1 << map)
#define SAMPLE(map) (MAPPED(map) ? texture(maps[map], map_uv(map)) : vec4(1.0))

vec4 base_color()
{
    return surface.base_color * SAMPLE(MAP_BASE_COLOR) * (HAS(FEATURE_COLORS) ? color : vec4(1.0));
}

// What passes the cutoff is solid. The blend pass draws the rest.
bool is_cut(float alpha)
{
    return HAS(FEATURE_CUTOFF) && (alpha >= surface.alpha_cutoff) == HAS(FEATURE_BLEND_PASS);
}
