// Reading the two tables of a sinew-gpu deformer, whose contents layout.h describes.
//
// Vulkan: storage buffers in the set SINEW_SET, 0 unless you define it.
// OpenGL: buffer textures, or 2D ones of 2^SINEW_ROW_BITS columns if that is defined.
#ifndef SINEW_TABLES_GLSL
#define SINEW_TABLES_GLSL

#include "layout.h"

#if defined(VULKAN)
#ifndef SINEW_SET
#define SINEW_SET 0
#endif
layout(set = SINEW_SET, binding = SINEW_BINDING_MODEL, std430) readonly buffer SinewModel {
    ivec4 sinew_model[];
};
layout(set = SINEW_SET, binding = SINEW_BINDING_POSES, std430) readonly buffer SinewPoses {
    ivec4 sinew_poses[];
};
#define SINEW_FETCH(table, at) table[at]
#elif defined(SINEW_ROW_BITS)
uniform highp isampler2D sinew_model, sinew_poses;
#define SINEW_FETCH(table, at) texelFetch(table, sinew_column_and_row(at), 0)
ivec2 sinew_column_and_row(int at)
{
    return ivec2(at & ((1 << SINEW_ROW_BITS) - 1), at >> SINEW_ROW_BITS);
}
#else
uniform highp isamplerBuffer sinew_model, sinew_poses;
#define SINEW_FETCH(table, at) texelFetch(table, at)
#endif

ivec2 sinew_half(ivec4 texel, int pair)
{
    return (pair & 1) == 0 ? texel.xy : texel.zw;
}

ivec4 sinew_model_texel(int at)
{
    return SINEW_FETCH(sinew_model, at);
}

vec4 sinew_model_floats(int at)
{
    return intBitsToFloat(sinew_model_texel(at));
}

ivec2 sinew_model_pair(int pair)
{
    return sinew_half(sinew_model_texel(pair >> 1), pair);
}

// A field of the record at `at`, or an item of the array of words there.
int sinew_model_word(int at, int word)
{
    return sinew_model_texel(at + (word >> 2))[word & 3];
}

ivec4 sinew_pose_texel(int at)
{
    return SINEW_FETCH(sinew_poses, at);
}

vec4 sinew_pose_floats(int at)
{
    return intBitsToFloat(sinew_pose_texel(at));
}

ivec2 sinew_pose_pair(int pair)
{
    return sinew_half(sinew_pose_texel(pair >> 1), pair);
}

// How many vertices each character has: the model's padded_vertex_count.
int sinew_vertex_count()
{
    return sinew_model_word(0, SINEW_MODEL_VERTEX_COUNT);
}

// The address of the part that has one of them.
int sinew_part_of(int vertex)
{
    return sinew_model_word(sinew_model_word(0, SINEW_MODEL_BLOCKS), vertex / SINEW_BLOCK_VERTICES);
}

bool sinew_part_has(int part, int flag)
{
    return (sinew_model_word(part, SINEW_PART_FLAGS) & flag) != 0;
}

#endif
