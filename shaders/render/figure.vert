// Places a part of a character.

#define WAY out
#include "figure.glsl"

#include "../vat.glsl"

layout(location = IN_POSITION) in vec3 in_position;
layout(location = IN_COLOR) in vec4 in_color;
layout(location = IN_ADDRESS) in vec2 in_address;
layout(location = IN_UV_PAIRS) in vec4 in_uv_pairs[MAX_UV_PAIRS];
#ifndef DEPTH_ONLY
layout(location = IN_NORMAL) in vec3 in_normal;
layout(location = IN_TANGENT) in vec4 in_tangent;
#endif
// For each instance.
layout(location = IN_PLACE) in mat3x4 in_place;
layout(location = IN_SCALE_AND_FACTOR) in vec4 in_scale_and_factor;
layout(location = IN_FRAMES) in ivec2 in_frames;

BOUND(SET_FRAME, FRAME_VAT_OFFSETS) uniform sampler2DArray vat_offsets;
BOUND(SET_FRAME, FRAME_VAT_NORMALS) uniform sampler2DArray vat_normals;

void main()
{
    SinewVat vat = SinewVat(surface.rows_per_frame, surface.frames_per_page);
    SinewVatFrames frames = SinewVatFrames(in_frames.x, in_frames.y, in_scale_and_factor.w);
    vec3 own_position = in_position;
    if (HAS(FEATURE_BAKED))
        own_position = sinew_vat_position(vat_offsets, vat, in_address, frames, in_position,
                                          in_scale_and_factor.xyz);
    vec4 placed = vec4(vec4(own_position, 1.0) * in_place, 1.0);
    color = in_color;
    uvs_0_1 = in_uv_pairs[0];
    uvs_2_3 = in_uv_pairs[1];
    uvs_4_5 = in_uv_pairs[2];
    uvs_6_7 = in_uv_pairs[3];
#ifdef DEPTH_ONLY
    vec4 clip = view.to_shadow * placed;
    gl_PointSize = 1.0;
#else
    vec4 clip = view.to_clip * placed;
    gl_PointSize = view.point_size;
    position = placed.xyz;
    vec3 own_normal =
        HAS(FEATURE_BAKED) ? sinew_vat_normal(vat_normals, vat, in_address, frames) : in_normal;
    normal = vec4(own_normal, 0.0) * in_place;
    tangent = vec4(vec4(in_tangent.xyz, 0.0) * in_place, in_tangent.w);
#endif
    gl_Position = TO_DEVICE(clip);
}
