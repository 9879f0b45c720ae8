/* The inner loops of deforming. kernels.c defines them in plain C; the vector versions agree with
 * it to rounding. */
#ifndef SINEW_DEFORM_KERNELS_H
#define SINEW_DEFORM_KERNELS_H

#include "deform/mesh.h"

#include <sinew/context.h>

/* Consecutive blocks of a mesh to skin. */
typedef struct skin_task {
    const sinew_mesh *mesh;
    uint32_t first_block, block_count;
    const lanes *blocks; /* the first one's rows, morphed */
    const sinew_affine *palette;
    sinew_layout layout;
    sinew_normals normals;
    bool orthogonal_tangents;
    bool streaming; /* only if `out` is aligned for it */
    float *out;     /* the first one's vertices */
} skin_task;

/* Deformed vertices whose tangents are wanted. */
typedef struct tangent_task {
    const sinew_tangent_plan_info *plan;
    sinew_stream positions, normals;
} tangent_task;

typedef void tangent_kernel(const tangent_task *task, const uint32_t groups[SINEW_LANES],
                            sinew_vec4 tangents[SINEW_LANES]);

typedef struct deform_kernels {
    /* Adds `weight` times a span's deltas to a chunk's blocks. */
    void (*morph)(const sinew_mesh *mesh, const morph_span *span, float weight, lanes *chunk);
    /* Linear blend skinning. Matrices are summed in the order of their index, so that a vertex's
     * result does not depend on its block, and the copies along a seam stay equal to the bit. */
    void (*skin)(const skin_task *task);
    tangent_kernel *solve_tangents;
    /* Makes streamed stores visible to other threads and devices. */
    void (*fence)(void);
} deform_kernels;

const deform_kernels *sinew_deform_kernels(sinew_simd simd);
const deform_kernels *sinew_deform_kernels_sse2(void);
const deform_kernels *sinew_deform_kernels_neon(void);
const deform_kernels *sinew_deform_kernels_avx2(void);
const deform_kernels *sinew_deform_kernels_avx512(void);

tangent_kernel sinew_solve_tangents;

/* The two halves of plain skinning, for one lane of the task's `block`th block. */
sinew_affine sinew_blend_linear(const skin_task *task, uint32_t block, uint32_t lane);
void sinew_skin_vertex(const skin_task *task, uint32_t block, uint32_t lane,
                       const sinew_affine *matrix);

#endif
