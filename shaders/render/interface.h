/* What the renderer and its shaders must agree on. This is both GLSL and, through
 * tools/render/shaders.h, C. */
#ifndef SINEW_RENDER_INTERFACE_H
#define SINEW_RENDER_INTERFACE_H

/* The maps that shade. */
#define MAP_BASE_COLOR 0
#define MAP_METALLIC_ROUGHNESS 1
#define MAP_NORMAL 2
#define MAP_OCCLUSION 3
#define MAP_EMISSIVE 4
#define MAP_CLEARCOAT 5
#define MAP_CLEARCOAT_ROUGHNESS 6
#define MAP_CLEARCOAT_NORMAL 7
#define MAP_SHEEN_COLOR 8
#define MAP_SHEEN_ROUGHNESS 9
#define MAP_SPECULAR 10
#define MAP_SPECULAR_COLOR 11
#define MAP_COUNT 12

/* The bits of FEATURES, the one constant that specialises a shader. The lowest say which maps there
 * are, and those from FEATURE_MORE_UV_PAIRS up count the pairs of UV sets after the first. */
#define FEATURE_BAKED (1 << MAP_COUNT)
#define FEATURE_NORMALS (FEATURE_BAKED << 1)
#define FEATURE_TANGENTS (FEATURE_BAKED << 2)
#define FEATURE_COLORS (FEATURE_BAKED << 3)
#define FEATURE_CUTOFF (FEATURE_BAKED << 4)
#define FEATURE_UNLIT (FEATURE_BAKED << 5)
#define FEATURE_SHEEN (FEATURE_BAKED << 6)
#define FEATURE_CLEARCOAT (FEATURE_BAKED << 7)
#define FEATURE_SHADOW_PASS (FEATURE_BAKED << 8)
#define FEATURE_BLEND_PASS (FEATURE_BAKED << 9)
#define FEATURE_BONES (FEATURE_BAKED << 10)
#define FEATURE_LOCALS (FEATURE_BAKED << 11)
#define FEATURE_SPLIT_TEXELS (FEATURE_BAKED << 12)
#define FEATURE_BARE (FEATURE_BAKED << 13) /* no maps, and matte whatever the material */
#define FEATURE_MORE_UV_PAIRS (FEATURE_BAKED << 14)
#define MAX_UV_PAIRS 4

/* The locations of vertex attributes. The shadow pass reads only those before IN_NORMAL. */
#define IN_POSITION 0
#define IN_COLOR 1
#define IN_ADDRESS 2
#define IN_UV_PAIRS 3
#define IN_PLACE 7
#define IN_CLIPS 10
#define IN_TIMES_AND_FADE 11
#define IN_NORMAL 12
#define IN_TANGENT 13
#define IN_COUNT 14

/* Vulkan's descriptor sets, and the bindings in them. */
#define SET_FRAME 0
#define FRAME_ENVIRONMENT 0
#define FRAME_ALBEDOS 1
#define FRAME_VAT_MOTION 2
#define FRAME_VAT_NORMALS 3
#define FRAME_VAT_TANGENTS 4
#define FRAME_VAT_TABLE 5
#define FRAME_SHADOW_MAP 6
#define FRAME_VIEW 7

#define SET_LOOK 1
#define LOOK_MAPS 0
#define LOOK_SURFACE 1

/* The environment's layers are its reflections at even steps of roughness from 0 to 1. The roughest
 * lobe is the cosine itself, so the last layer is also irradiance over pi. */
#define REFLECTION_LAYERS 6
#define IRRADIANCE_LAYER (REFLECTION_LAYERS - 1)

/* The uniform blocks, laid out as std140. */

struct view_block {
    mat4 to_clip;   /* with depth from -1 to 1 */
    mat4 to_shadow; /* the sun's clip space */
    vec4 eye;
    vec4 right, up, forward; /* a pixel's ray is forward + x * right + y * up, for -1 to 1 */
    vec4 to_sun;
    vec4 sun;           /* its irradiance */
    float shadow_texel; /* in world units */
    int shadow_side;    /* in texels */
    float haze_start, haze_depth;
    vec4 haze;
    float point_size; /* in pixels */
    float padding_1, padding_2, padding_3;
};

struct surface_block {
    vec4 base_color, emissive, sheen_color;
    vec4 dielectric_f0; /* from the index of refraction and the specular colour; it may pass 1 */
    /* Two rows for each map, that take (u, v, 1) to its image. `w` is which UVs of the vertex. */
    vec4 uv_rows[2 * MAP_COUNT];
    float metallic, roughness, normal_scale, occlusion_strength;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale, sheen_roughness;
    float specular, alpha_cutoff;
    float padding_1, padding_2;
};

#endif
