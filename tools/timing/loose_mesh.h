/* A model's mesh as another engine would hold it, for timing the deformer that stands alone: in the
 * source's order, with a buffer for each attribute, and 16-bit joints and float weights for as many
 * influences as any vertex has. */
#ifndef SINEW_TIMING_LOOSE_MESH_H
#define SINEW_TIMING_LOOSE_MESH_H

#include <sinew/mesh.h>

enum { LOOSE_INPUTS = 5 };

typedef struct loose_mesh {
    uint32_t vertex_count, matrix_count;
    sinew_stream inputs[LOOSE_INPUTS]; /* positions, normals, tangents, joints and weights */
} loose_mesh;

/* False when there is no memory. It may be freed either way, and so may a zeroed one. */
bool loose_mesh_make(const sinew_mesh *mesh, loose_mesh *loose);
void loose_mesh_free(loose_mesh *loose);

/* A job that writes interleaved `vertices`, and points to `outputs`. */
sinew_deform_job loose_mesh_job(const loose_mesh *loose, const sinew_affine *palette,
                                sinew_layout layout, float *vertices, sinew_stream outputs[3]);

#endif
