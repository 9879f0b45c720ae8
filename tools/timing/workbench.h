/* The memory that workloads run in. */
#ifndef SINEW_TIMING_WORKBENCH_H
#define SINEW_TIMING_WORKBENCH_H

#include "loose_mesh.h"
#include "workloads.h"

enum { HOT_POSES = 256 };

/* What each worker needs for itself. */
typedef struct scratch {
    sinew_pose *pose;
    sinew_affine *matrices;
} scratch;

/* A mesh of the model, for the calls that do not take one. */
typedef struct mesh_copy {
    loose_mesh loose;
    sinew_tangent_plan *plan; /* or NULL */
} mesh_copy;

struct workbench {
    sinew_context *context;
    const sinew_model *model;
    const sinew_model_info *info;
    sinew_workers workers;
    sinew_crowd *crowd;
    scratch *scratches;

    uint32_t count, skinned_count, frame;
    sinew_character *characters;
    sinew_layer (*layers)[BLENDED_CLIPS];
    sinew_affine *palettes;
    float *no_morphs; /* for each skinned character */
    float *two_morphs;
    float *vertices;
    void *palette_block, *vertex_block; /* that those two lie in */
    mesh_copy *copies;

    double best[WORKLOAD_COUNT];
};

static inline size_t floats_per_character(const workbench *w, sinew_layout layout)
{
    return (size_t)w->info->padded_vertex_count * layout;
}

/* The next frame of the first `count` characters. */
static inline void cast_crowd(workbench *w, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        w->characters[i] = cast_character(w->model, i, w->frame, w->layers[i]);
    w->frame++;
}

#endif
