/* How sinew-gpu lays out its two tables. C and GLSL both include this, so it has only macros.
 *
 * A table is an array of texels, each of four 32-bit words; a pair is half a texel. A record starts
 * at a texel, and its fields are counted in words from there. An address is a texel's unless it is
 * said to be a pair's. */
#ifndef SINEW_LAYOUT_H
#define SINEW_LAYOUT_H

#define SINEW_MAX_TEXELS (1 << 29) /* so that a word's address is an int */
#define SINEW_GROUP_SIZE 64        /* of a compute pass */
#define SINEW_BLOCK_VERTICES 8     /* a part starts at a multiple of this */

/* Where the parts of a deformed vertex start, after its position. */
#define SINEW_WORD_NORMAL 3
#define SINEW_WORD_TANGENT 6

/* Vulkan's bindings. */
#define SINEW_BINDING_MODEL 0
#define SINEW_BINDING_POSES 1

/* The model's table starts with this record. */
#define SINEW_MODEL_VERTEX_COUNT 0 /* padded */
#define SINEW_MODEL_VERTEX_WORDS 1 /* of a deformed vertex */
#define SINEW_MODEL_POSE_TEXELS 2  /* for each character */
#define SINEW_MODEL_BLOCKS 3       /* a word for each block: the address of its part */
#define SINEW_MODEL_TEXELS 1

/* A part. Its MATRICES, SPLITS and LIVE count from the start of a character's pose. */
#define SINEW_PART_FIRST_VERTEX 0
#define SINEW_PART_FLAGS 1
#define SINEW_PART_VERTICES 2
#define SINEW_PART_MATRICES 3
#define SINEW_PART_SPLITS 4
#define SINEW_PART_SHARES 5 /* a float for each vertex */
#define SINEW_PART_MORPHS 6 /* a morph record for each target */
#define SINEW_PART_LIVE 7   /* a texel: the addresses of its first and end (morph, weight) pair */
#define SINEW_PART_DELTA_TEXELS 8 /* position, then normal and tangent if they move */
#define SINEW_PART_FANS 9         /* a fan record for each vertex */
#define SINEW_PART_TEXELS 3

#define SINEW_FLAG_TANGENTS 1
#define SINEW_FLAG_MORPHS 2
#define SINEW_FLAG_DUAL_QUATERNION 4
#define SINEW_FLAG_MIXED 8
#define SINEW_FLAG_UNIT 16
#define SINEW_FLAG_EXACT 32
#define SINEW_FLAG_ORTHOGONAL 64
#define SINEW_FLAG_MIKKTSPACE 128

/* A vertex is its position and its normal, with the addresses of its first and end (joint, weight)
 * pair as their fourth words, and then its tangent if the part has that flag. The first pair is the
 * heaviest. */
#define SINEW_VERTEX_TEXELS(flags) (((flags)&SINEW_FLAG_TANGENTS) != 0 ? 3 : 2)

/* A morph target. Each run of vertices has a pair: a bit for each vertex that moves, and the
 * address of the first one's deltas, which the others' follow. */
#define SINEW_MORPH_FIRST_RUN 0
#define SINEW_MORPH_END_RUN 1
#define SINEW_MORPH_RUNS 2 /* the address of the first run's pair */
#define SINEW_MORPH_TEXELS 1
#define SINEW_RUN_VERTICES 32

/* The triangles that make a vertex's tangent: a sinew_tangent_group, whose members are a texel
 * each. */
#define SINEW_FAN_FIRST 0
#define SINEW_FAN_END 1
#define SINEW_FAN_CENTRE 2
#define SINEW_FAN_SIGN 3
#define SINEW_FAN_TEXELS 1

/* The poses' table starts with this record. */
#define SINEW_FRAME_POSES 0
#define SINEW_FRAME_COUNT 1
#define SINEW_FRAME_PREVIOUS_POSES 2
#define SINEW_FRAME_PREVIOUS_COUNT 3
#define SINEW_FRAME_TEXELS 1

#define SINEW_MATRIX_TEXELS 3 /* its rows */
#define SINEW_SPLIT_TEXELS 5  /* real, dual, and the rows of the stretch */

#endif
