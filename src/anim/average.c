/* The weighted mean of many poses. */
#include "anim/blend.h"
#include "base/math.h"

#include <sinew/blend.h>

typedef struct weighted_poses {
    const sinew_pose *const *poses;
    const float *weights;
    uint32_t count;
} weighted_poses;

/* Each rotation takes the side of the sum so far, so they are summed in an order that only the
 * poses and weights themselves decide. */
static bool goes_before(const weighted_poses *list, uint32_t a, uint32_t b)
{
    if (list->weights[a] != list->weights[b])
        return list->weights[a] > list->weights[b];
    int order = memcmp(list->poses[a]->groups, list->poses[b]->groups,
                       list->poses[a]->skeleton->float_count * sizeof(float));
    return order != 0 ? order < 0 : a < b;
}

/* The pose that goes after `last`, or first for SINEW_NONE. */
static uint32_t find_next(const weighted_poses *list, uint32_t last)
{
    uint32_t next = SINEW_NONE;
    for (uint32_t i = 0; i < list->count; i++)
        if (i != last && weight_counts(list->weights[i]) &&
            (last == SINEW_NONE || goes_before(list, last, i)) &&
            (next == SINEW_NONE || goes_before(list, i, next)))
            next = i;
    return next;
}

bool sinew_pose_average(const sinew_pose *const *poses, const float *weights, uint32_t count,
                        bool normalize, sinew_pose *out)
{
    const sinew_skeleton *skeleton = out->skeleton;
    const weighted_poses list = {poses, weights, count};
    double total = 0;
    uint32_t counted = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (poses[i] == out || poses[i]->skeleton != skeleton)
            return false;
        total += weight_counts(weights[i]) ? weights[i] : 0;
        counted += weight_counts(weights[i]);
    }
    if (counted == 0) {
        sinew_pose_reset(out);
        return true;
    }

    const blend_task task = whole_pose_task(out);
    const double share = normalize ? 1 / total : 1;
    blend_term terms[MOST_TERMS];
    for (uint32_t first = 0, last = SINEW_NONE; first < counted; first += MOST_TERMS) {
        uint32_t size = SINEW_MIN(counted - first, MOST_TERMS);
        for (uint32_t i = 0; i < size; i++) {
            last = find_next(&list, last);
            terms[i] = pose_term(pose_floats(poses[last]), (float)(weights[last] * share));
        }
        skeleton->kernels->add_terms(&task, terms, size, first == 0);
    }
    if (!normalize) {
        terms[0] = pose_term(skeleton->rest, (float)(1 - total));
        skeleton->kernels->add_terms(&task, terms, 1, false);
    }
    skeleton->kernels->finish(&task);
    return true;
}
