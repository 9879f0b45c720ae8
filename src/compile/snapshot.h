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

    /* For a bake, or NULL: one for each deformed vertex, to go in `address_uv_set`. All parts then
     * share one joint, and vertices that were split for flat normals stay split. */
    const sinew_vec2 *addresses;
    uint32_t address_uv_set;
} snapshot;

sinew_scene *sinew_take_snapshot(sinew_context *context, const snapshot *job);

/* A snapshot of the scene at rest. */
sinew_scene *sinew_scene_flatten(sinew_context *context, const sinew_scene *scene);

#endif
