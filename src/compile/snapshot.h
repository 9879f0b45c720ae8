/* A static scene from deformed vertices. */
#ifndef SINEW_COMPILE_SNAPSHOT_H
#define SINEW_COMPILE_SNAPSHOT_H

#include "model/model.h"

#include <sinew/compile.h>

typedef struct snapshot {
    const sinew_model *model;
    const sinew_affine *palette;
    sinew_layout layout;
    const float *vertices;

    /* For a bake, or NULL: one for each deformed vertex, to go in `address_uv_set`. Vertices that
     * were split for flat normals then stay split. */
    const sinew_vec2 *addresses;
    uint32_t address_uv_set;
} snapshot;

/* One part's static mesh, in `arena`. Returns each of its vertices' place in the compiled mesh. */
const uint32_t *sinew_unsort_mesh(sinew_arena *arena, const snapshot *job, const sinew_part *part,
                                  const sinew_mesh *mesh, sinew_geometry *geometry);

/* Adds the model's images, materials and copyright to a scene that has none. */
bool sinew_copy_looks(sinew_scene *scene, const sinew_model *model);

/* A snapshot of the scene at rest, without tangents. */
sinew_scene *sinew_scene_flatten(sinew_context *context, const sinew_scene *scene);

#endif
