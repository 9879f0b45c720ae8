/* How far apart two versions of an animation are, point by point. */
#ifndef SINEW_COMPILE_MEASURE_H
#define SINEW_COMPILE_MEASURE_H

#include "compile/figure.h"
#include "compile/times.h"

/* One version. `play` runs on the context's workers, and returns three floats for each point. */
typedef struct performer {
    const float *(*play)(const void *user, uint32_t worker, float seconds);
    const void *user;
} performer;

/* A point of the first version, and the same one of the second. */
typedef struct point_pair {
    uint32_t first, second;
} point_pair;

typedef struct comparison {
    performer first, second;
    const point_pair *pairs;
    size_t pair_count;
} comparison;

typedef struct distances {
    float largest, mean; /* infinite if a point was not finite */
    float worst_time;
    size_t worst_pair;
} distances;

/* Compares them at each time. The result is the same for any number of workers. */
bool sinew_measure(sinew_context *context, const comparison *job, const time_list *times,
                   distances *found);

/* A model's clip, or its rest pose for NULL, with room for each worker to play it. */
typedef struct clip_performance {
    const sinew_clip *clip;
    figure *figures;
    float *points; /* of the joints, for each worker in turn */
    float reach;   /* from a joint to its points */
} clip_performance;

bool sinew_prepare_clip_performance(sinew_arena *arena, const sinew_model *model,
                                    clip_performance *performance);

/* Performers of one: its deformed vertices; or, standing in for a skin, a point along each axis of
 * each joint, 1.5% of the model's size away. */
enum { POINTS_PER_JOINT = 3 };
const float *sinew_perform_clip(const void *performance, uint32_t worker, float seconds);
const float *sinew_perform_joints(const void *performance, uint32_t worker, float seconds);

#endif
