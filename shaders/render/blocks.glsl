// The uniform blocks: `view` and `surface` in tools/render, field for field.

layout(std140) uniform View {
    mat4 to_clip;
    mat4 to_shadow; // the sun's clip space
    vec4 eye;
    vec4 right, up, forward; // a pixel's ray is forward + x * right + y * up, for x and y in -1..1
    vec4 to_sun;
    float shadow_texel; // in world units
    float haze_start, haze_depth;
} view;

// The first five of sinew_map.
#define BASE_COLOR 0
#define METALLIC_ROUGHNESS 1
#define NORMAL 2
#define OCCLUSION 3
#define EMISSIVE 4
#define MAP_COUNT 5

layout(std140) uniform Surface {
    vec4 base_color;
    vec4 emissive;
    vec4 uv_rows[2 * MAP_COUNT];
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff;
    int rows_per_frame, frames_per_page;
} surface;
