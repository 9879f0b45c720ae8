// Places a piece of a character, for the picture or for the shadow map.

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec2 in_address;
layout(location = 5) in vec2 in_uv[MAP_COUNT];
// For each instance.
layout(location = 10) in mat3x4 in_place;
layout(location = 13) in vec4 in_scale_and_factor;
layout(location = 14) in ivec2 in_frames;

uniform sampler2DArray vat_offsets, vat_normals;

// Centroids, because values taken from outside a small triangle sparkle.
out vec3 position;
centroid out vec3 normal;
centroid out vec4 tangent;
centroid out vec4 color;
out vec2 uv[MAP_COUNT];

void main()
{
    vec3 own_position = in_position, own_normal = in_normal;
    if (BAKED) {
        SinewVat vat = SinewVat(surface.rows_per_frame, surface.frames_per_page);
        SinewVatFrames frames = SinewVatFrames(in_frames.x, in_frames.y, in_scale_and_factor.w);
        own_position = sinew_vat_position(vat_offsets, vat, in_address, frames, in_position,
                                          in_scale_and_factor.xyz);
        own_normal = sinew_vat_normal(vat_normals, vat, in_address, frames);
    }
    position = vec4(own_position, 1.0) * in_place;
    normal = vec4(own_normal, 0.0) * in_place;
    tangent = vec4(vec4(in_tangent.xyz, 0.0) * in_place, in_tangent.w);
    color = in_color;
    for (int map = 0; map < MAP_COUNT; map++)
        uv[map] = vec3(in_uv[map], 1.0) *
                  mat2x3(surface.uv_rows[2 * map].xyz, surface.uv_rows[2 * map + 1].xyz);
    gl_Position = (SHADOW_PASS ? view.to_shadow : view.to_clip) * vec4(position, 1.0);
}
