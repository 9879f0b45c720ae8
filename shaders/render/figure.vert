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
layout(location = IN_CLIPS) in ivec2 in_clips;
layout(location = IN_TIMES_AND_FADE) in vec3 in_times_and_fade;

BOUND(SET_FRAME, FRAME_VAT_MOTION) uniform sampler2DArray vat_motion;
BOUND(SET_FRAME, FRAME_VAT_NORMALS) uniform sampler2DArray vat_normals;
BOUND(SET_FRAME, FRAME_VAT_TANGENTS) uniform sampler2DArray vat_tangents;
BOUND(SET_FRAME, FRAME_VAT_TABLE) uniform sampler2D vat_table;

void play_bake(inout vec3 own_position, inout vec3 own_normal, inout vec3 own_tangent)
{
    SinewVat vat = sinew_vat_open(vat_table);
    vat.bones = HAS(FEATURE_BONES) ? 1 : 0;
    vat.joints = HAS(FEATURE_LOCALS) ? 1 : 0;
    vat.split = HAS(FEATURE_SPLIT_TEXELS);
    SinewVatMoment moment = sinew_vat_at(vat_table, vat, in_clips.x, in_times_and_fade.x);
    moment = sinew_vat_fade(vat_table, vat, moment, in_clips.y, in_times_and_fade.y, in_times_and_fade.z);
    sinew_vat_deform(vat_table, vat_motion, vat_normals, vat_tangents, vat, moment, in_address,
                     own_position, own_normal, own_tangent);
}

void main()
{
#ifdef DEPTH_ONLY
    vec3 own_position = in_position, own_normal = vec3(0.0), own_tangent = vec3(0.0);
#else
    vec3 own_position = in_position, own_normal = in_normal, own_tangent = in_tangent.xyz;
#endif
    if (HAS(FEATURE_BAKED))
        play_bake(own_position, own_normal, own_tangent);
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
    normal = vec4(own_normal, 0.0) * in_place;
    tangent = vec4(vec4(own_tangent, 0.0) * in_place, in_tangent.w);
#endif
    gl_Position = TO_DEVICE(clip);
}
