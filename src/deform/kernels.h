/* The inner loops of deforming. kernels.c defines them in plain C; the vector versions agree with
 * it to rounding. */
#ifndef SINEW_DEFORM_KERNELS_H
#define SINEW_DEFORM_KERNELS_H

#include "deform/mesh.h"

enum { MATRIX_FLOATS = 12, SPLIT_FLOATS = 20 };

/* A sum of quaternions is taken to be at least this, so that weights of 0 divide nothing. */
#define LEAST_SQUARED_SUM 1e-20f

/* Consecutive blocks to skin. */
typedef struct skin_task {
    uint32_t block_count, rows;
    const lanes *blocks; /* the first one's rows, morphed */
    sinew_layout layout;
    sinew_normals normals;
    bool orthogonal_tangents;
    bool streaming; /* only if `out` is aligned for it */
    float *out;     /* the first one's vertices */

    /* Where the blocks are a mesh's. */
    const sinew_mesh *mesh;
    uint32_t first_block;
    const sinew_affine *palette;
    /* For dual quaternions: the splits of a palette in which that one starts at `first_matrix`. */
    struct split_cache *splits;
    uint32_t first_matrix;
    const lanes *shares;               /* the mesh's, if the two methods mix */
    const struct sided_palette *sided; /* may be NULL, and is if they do */
} skin_task;

/* Some of each vertex's influences, in the caller's streams. */
typedef struct influence_set {
    sinew_stream joints, weights;
} influence_set;

/* Consecutive vertices of the caller's to blend a palette for. */
typedef struct blend_range {
    size_t first, count;
    const influence_set *sets;
    uint32_t set_count;
    const sinew_affine *palette;
    uint32_t matrix_count;
} blend_range;

/* Some entries of a morph target, which all fall within the blocks that start at vertex `first`. */
typedef struct delta_range {
    const uint32_t *vertices; /* or NULL, if they are consecutive from `first` */
    const sinew_vec3 *deltas;
    size_t first, count;
    float weight;
} delta_range;

/* Deformed vertices whose tangents are wanted. */
typedef struct tangent_task {
    const sinew_tangent_plan_info *plan;
    sinew_stream positions, normals;
} tangent_task;

struct checked_job;

typedef struct deform_kernels {
    /* Linear blend skinning. Matrices are summed in the order of their index, so that a vertex's
     * result does not depend on its block, and the copies along a seam stay equal to the bit. */
    void (*skin)(const skin_task *task);
    /* The same with dual quaternions. */
    void (*skin_dual)(const skin_task *task);
    /* Adds `weight` times a span's deltas to a chunk's blocks. */
    void (*morph)(const sinew_mesh *mesh, const morph_span *span, float weight, lanes *chunk);
    /* Splits eight matrices. Returns a bit for each whose stretch is no uniform scale. */
    uint32_t (*split)(const sinew_affine *matrices, sinew_split *splits);
    /* Makes streamed stores visible to other threads and devices. */
    void (*fence)(void);

    /* Does a job that `is_direct`, or as many of its first vertices as it can, and returns their
     * number. The steps below do the rest. */
    size_t (*skin_directly)(const struct checked_job *job);

    /* The steps for the caller's streams. A block's rows are `stride` rows after the last one's. */

    /* Copies `count` vertices from the `first` into rows, repeating the last to fill a block. */
    void (*gather)(const sinew_stream *stream, size_t first, size_t count, lanes *rows,
                   size_t stride);
    void (*add_deltas)(const delta_range *range, lanes *rows, size_t stride);
    /* Each returns how many vertices it did: all, or those before one that weighs a joint past the
     * palette. */
    size_t (*blend)(const blend_range *range, sinew_affine *matrices);
    size_t (*blend_splits)(const blend_range *range, struct split_cache *cache, sinew_split *sums);
    /* Turns whole blocks of such sums into matrices. With `shares`, it mixes them into those that
     * are there. */
    void (*fuse)(const sinew_split *sums, const lanes *shares, uint32_t block_count,
                 sinew_affine *matrices);
    /* Skins each vertex by a matrix of its own. */
    void (*carry)(const skin_task *task, const sinew_affine *matrices);

    /* The tangents of eight groups of a plan. */
    void (*solve_tangents)(const tangent_task *task, const uint32_t *groups, sinew_vec4 *tangents);
} deform_kernels;

/* The table, from functions that have the fields' names. */
#define DEFORM_KERNELS(skin, skin_dual, skin_directly)                                             \
    {                                                                                              \
        skin, skin_dual, morph, split, fence, skin_directly, gather, add_deltas, blend,            \
            blend_splits, fuse, carry, solve_tangents                                              \
    }

const deform_kernels *sinew_deform_kernels(sinew_simd simd);
const deform_kernels *sinew_deform_kernels_sse2(void);
const deform_kernels *sinew_deform_kernels_neon(void);
const deform_kernels *sinew_deform_kernels_wasm(void);
const deform_kernels *sinew_deform_kernels_avx2(void);
/* AVX2's, but for these. */
const deform_kernels *sinew_deform_kernels_avx512(void);
void sinew_skin_avx512(const skin_task *task);
void sinew_skin_dual_avx512(const skin_task *task);
size_t sinew_skin_directly_avx512(const struct checked_job *job);
/* Goes on with a direct job with normals from the `first` vertex, given the palette by columns. */
size_t sinew_skin_columns_avx2(const struct checked_job *job, const float *columns, size_t first);

#endif
