/* What the meshes of one deform share. */
#ifndef SINEW_DEFORM_CALL_H
#define SINEW_DEFORM_CALL_H

#include "deform/split_cache.h"

typedef struct deform_call {
    sinew_deform_options options;
    split_cache splits; /* and the palette */
} deform_call;

/* Any of the meshes will do, for its kernels. `options` are the caller's. */
void sinew_open_call(deform_call *call, const sinew_mesh *mesh, const sinew_affine *palette,
                     uint32_t matrix_count, const sinew_deform_options *options);

/* sinew_mesh_deform by the call's palette from `first_matrix` on, and without the fence that
 * streamed stores end with. */
float sinew_mesh_deform_within(deform_call *call, const sinew_mesh *mesh, uint32_t first_matrix,
                               const float *weights, float *vertices);

/* The same for sinew_mesh_bounds. */
sinew_box sinew_mesh_bounds_within(deform_call *call, const sinew_mesh *mesh, uint32_t first_matrix,
                                   const float *weights);

/* Never the default. With one influence the methods agree, and without shares there is nothing to
 * mix by. */
static inline sinew_skinning method_for(const sinew_mesh *mesh, sinew_skinning asked)
{
    sinew_skinning method = asked == SINEW_SKINNING_DEFAULT ? mesh->info.skinning : asked;
    if (method == SINEW_SKINNING_MIXED && !mesh->dual_quaternion_shares)
        method = mesh->info.skinning;
    return mesh->info.max_influences > 1 ? method : SINEW_SKINNING_LINEAR;
}

#endif
