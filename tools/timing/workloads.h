/* The work that `sinew bench` and bench/ time. */
#ifndef SINEW_TIMING_WORKLOADS_H
#define SINEW_TIMING_WORKLOADS_H

#include <sinew/crowd.h>

enum { BLENDED_CLIPS = 3 };

/* A hot workload repeats into one output, which stays in the cache. */
typedef enum workload {
    /* For each joint, on one thread: */
    WORK_SAMPLE,
    WORK_HIERARCHY,
    /* For each character: three clips blended, the hierarchy and the palette. A model with no mesh
     * has no palette, and gets one clip and its whole hierarchy. */
    WORK_POSE_HOT, /* on one thread */
    WORK_POSE_CROWD,
    /* For each vertex: linear skinning of its position and normal, unless named otherwise. */
    WORK_SKIN_POSITIONS_HOT,
    WORK_SKIN_HOT,
    WORK_SKIN_TANGENTS_HOT,
    WORK_MORPH_HOT, /* two targets, then skinning */
    WORK_SKIN_DUAL_HOT,
    WORK_SKIN_CROWD,
    /* The same, hot, on one thread: */
    WORK_SKIN_ALONE, /* by sinew_deform, from loose_mesh.h */
    WORK_SKIN_DUAL_ALONE,
    WORK_TANGENTS, /* only recomputing them, for the meshes with UVs */
    /* For each character, on one thread: */
    WORK_BOUNDS,
    WORK_STORE_FLOOR, /* only writing what WORK_SKIN_CROWD writes */
    WORKLOAD_COUNT
} workload;

/* A crowd of one model, and the memory to pose and skin it. */
typedef struct workbench workbench;

/* `workers` are the context's; zeroed, the calling thread. The context must outlive it. Returns
 * NULL when there is no memory. */
workbench *workbench_create(sinew_context *context, sinew_workers workers, const sinew_model *model,
                            uint32_t characters);
void workbench_destroy(workbench *w);

/* Times one round, unless the model gives the workload nothing to do. Let workloads take turns, so
 * that a busy moment on the machine falls on all of them alike. */
void workbench_run(workbench *w, workload work);

/* The best round in nanoseconds of wall time, or 0 if there was none. */
double workbench_best(const workbench *w, workload work);
uint32_t workbench_skinned_characters(const workbench *w);

/* What a character of the crowd plays at a frame of 60 Hz: clips weighted 0.5, 0.3 and 0.2, each at
 * a phase of its own. The result points to `layers`. */
sinew_character cast_character(const sinew_model *model, uint32_t character, uint32_t frame,
                               sinew_layer layers[BLENDED_CLIPS]);

/* "fast" or "small" if it has such a clip, else "keyed". */
const char *name_packing(const sinew_model *model);

#endif
