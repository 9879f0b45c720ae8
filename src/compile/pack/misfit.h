/* The packer's measure: only the largest distance at each time, and so several times quicker than
 * sinew_measure. Where skinning is linear, the distance is the mesh skinned by the difference of
 * two palettes, which takes one pass and not two. */
#ifndef SINEW_COMPILE_PACK_MISFIT_H
#define SINEW_COMPILE_PACK_MISFIT_H

#include "compile/measure.h"

/* Set the two clips before each measure. */
typedef struct misfit_gauge {
    clip_performance source, packed;
    bool linear;          /* every mesh's skinning is */
    float precise_within; /* how far out a palette may be for one pass to do */
} misfit_gauge;

bool sinew_prepare_gauge(sinew_arena *arena, const sinew_model *model, float bound,
                         misfit_gauge *gauge);

/* Gives a distance for each time, in `arena`, and raises `*largest` to theirs. One is infinite if a
 * point is not finite. */
const float *sinew_gauge_misfit(sinew_arena *arena, const misfit_gauge *gauge,
                                const time_list *times, float *largest);

#endif
