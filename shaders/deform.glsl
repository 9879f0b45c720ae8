// Deforming a model's vertex from the tables of a sinew-gpu deformer, as its options say. For GLSL
// 3.30, GLSL ES 3.00 and later. The two functions to call are at the end.
#ifndef SINEW_DEFORM_GLSL
#define SINEW_DEFORM_GLSL

#include "skin.glsl"
#include "tables.glsl"

// GLSL 3.30 has no bitCount.
int sinew_count_bits(uint bits)
{
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return int((((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);
}

// The address of a morph's deltas for a vertex, or 0 if it does not move that one.
int sinew_find_deltas(int morph, int index, int delta_texels)
{
    ivec4 record = sinew_model_texel(morph);
    int run = index / SINEW_RUN_VERTICES;
    if (run < record[SINEW_MORPH_FIRST_RUN] || run >= record[SINEW_MORPH_END_RUN])
        return 0;
    ivec2 pair = sinew_model_pair(record[SINEW_MORPH_RUNS] + run - record[SINEW_MORPH_FIRST_RUN]);
    uint moved = uint(pair.x), own = 1u << (index % SINEW_RUN_VERTICES);
    return (moved & own) == 0u ? 0 : pair.y + sinew_count_bits(moved & (own - 1u)) * delta_texels;
}

void sinew_apply_morphs(inout SinewVertex v, int part, int index, int pose)
{
    int morphs = sinew_model_word(part, SINEW_PART_MORPHS);
    int texels = sinew_model_word(part, SINEW_PART_DELTA_TEXELS);
    ivec2 live = sinew_pose_texel(pose + sinew_model_word(part, SINEW_PART_LIVE)).xy;
    for (int i = live.x; i < live.y; i++) {
        ivec2 morph = sinew_pose_pair(i);
        int at = sinew_find_deltas(morphs + morph.x * SINEW_MORPH_TEXELS, index, texels);
        if (at != 0)
            sinew_morph(v, intBitsToFloat(morph.y), sinew_model_floats(at).xyz,
                        texels > 1 ? sinew_model_floats(at + 1).xyz : vec3(0.0),
                        texels > 2 ? sinew_model_floats(at + 2).xyz : vec3(0.0));
    }
}

SinewAffine sinew_pose_affine(int at)
{
    return SinewAffine(sinew_pose_floats(at), sinew_pose_floats(at + 1), sinew_pose_floats(at + 2));
}

// `influences` are the addresses of the first and end pair.
SinewAffine sinew_blend_linear(int matrices, ivec2 influences)
{
    SinewAffine sum = SINEW_ZERO_AFFINE;
    for (int i = influences.x; i < influences.y; i++) {
        ivec2 influence = sinew_model_pair(i);
        sinew_add_affine(sum, sinew_pose_affine(matrices + influence.x * SINEW_MATRIX_TEXELS),
                         intBitsToFloat(influence.y));
    }
    return sum;
}

SinewAffine sinew_blend_dual(int splits, ivec2 influences)
{
    vec4 pivot = sinew_pose_floats(splits + sinew_model_pair(influences.x).x * SINEW_SPLIT_TEXELS);
    SinewSplit sum = SINEW_ZERO_SPLIT;
    for (int i = influences.x; i < influences.y; i++) {
        ivec2 influence = sinew_model_pair(i);
        int at = splits + influence.x * SINEW_SPLIT_TEXELS;
        SinewSplit term =
            SinewSplit(sinew_pose_floats(at), sinew_pose_floats(at + 1), sinew_pose_affine(at + 2));
        sinew_add_split(sum, term, intBitsToFloat(influence.y), pivot);
    }
    return sinew_join(sum);
}

SinewAffine sinew_blend(int part, int index, int pose, ivec2 influences)
{
    float share = sinew_part_has(part, SINEW_FLAG_DUAL_QUATERNION) ? 1.0 : 0.0;
    if (sinew_part_has(part, SINEW_FLAG_MIXED))
        share = intBitsToFloat(sinew_model_word(sinew_model_word(part, SINEW_PART_SHARES), index));
    int matrices = pose + sinew_model_word(part, SINEW_PART_MATRICES);
    int splits = pose + sinew_model_word(part, SINEW_PART_SPLITS);
    SinewAffine sum = SINEW_ZERO_AFFINE;
    if (share != 0.0)
        sinew_add_affine(sum, sinew_blend_dual(splits, influences), share);
    if (share != 1.0)
        sinew_add_affine(sum, sinew_blend_linear(matrices, influences), 1.0 - share);
    return sum;
}

// `poses` is the address of a frame's first.
SinewVertex sinew_deform_in(int poses, int vertex, int character)
{
    int pose = poses + character * sinew_model_word(0, SINEW_MODEL_POSE_TEXELS);
    int part = sinew_part_of(vertex);
    int index = vertex - sinew_model_word(part, SINEW_PART_FIRST_VERTEX);
    int at = sinew_model_word(part, SINEW_PART_VERTICES) +
             index * SINEW_VERTEX_TEXELS(sinew_model_word(part, SINEW_PART_FLAGS));
    ivec4 position = sinew_model_texel(at), normal = sinew_model_texel(at + 1);
    SinewVertex v = SinewVertex(
        intBitsToFloat(position.xyz), intBitsToFloat(normal.xyz),
        sinew_part_has(part, SINEW_FLAG_TANGENTS) ? sinew_model_floats(at + 2) : vec4(0.0));
    if (sinew_part_has(part, SINEW_FLAG_MORPHS))
        sinew_apply_morphs(v, part, index, pose);

    SinewAffine m = sinew_blend(part, index, pose, ivec2(position.w, normal.w));
    SinewVertex skinned = sinew_skin(v, m);
    if (sinew_part_has(part, SINEW_FLAG_EXACT))
        skinned = sinew_skin_exact(v, m);
    if (sinew_part_has(part, SINEW_FLAG_ORTHOGONAL))
        sinew_correct_tangent(skinned);
    if (sinew_part_has(part, SINEW_FLAG_UNIT))
        sinew_normalize(skinned);
    return skinned;
}

bool sinew_in_frame(int vertex, int character)
{
    return uint(vertex) < uint(sinew_vertex_count()) &&
           uint(character) < uint(sinew_pose_texel(0)[SINEW_FRAME_COUNT]);
}

// One of the model's vertices, which is a mesh's index plus its part's `first_vertex`, for one of
// the latest frame's characters. If there is no such vertex or character, all is zero.
SinewVertex sinew_deform(int vertex, int character)
{
    if (!sinew_in_frame(vertex, character))
        return SinewVertex(vec3(0.0), vec3(0.0), vec4(0.0));
    return sinew_deform_in(sinew_pose_texel(0)[SINEW_FRAME_POSES], vertex, character);
}

// Where that vertex was in the frame before, for motion vectors. It needs the option `motion`.
// Without that, and for a character that the frame before lacked, it is where the vertex is now.
vec3 sinew_previous_position(int vertex, int character)
{
    if (!sinew_in_frame(vertex, character))
        return vec3(0.0);
    ivec4 frame = sinew_pose_texel(0);
    int poses = character < frame[SINEW_FRAME_PREVIOUS_COUNT] ? frame[SINEW_FRAME_PREVIOUS_POSES]
                                                              : frame[SINEW_FRAME_POSES];
    return sinew_deform_in(poses, vertex, character).position;
}

#endif
