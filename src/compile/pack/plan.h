/* What both packed forms start from: frames, and each track's values at them. */
#ifndef SINEW_COMPILE_PACK_PLAN_H
#define SINEW_COMPILE_PACK_PLAN_H

#include "compile/measure.h"

typedef struct planned_track {
    size_t slot, width;
    /* The error in its value that would alone use up the bound; an angle for a rotation. */
    float allowance;
    /* Four floats for each frame. A rotation stays on the side of the one before. */
    const float *values;
    bool moves[4]; /* for each component; all alike for a rotation */
    bool at_rest;  /* throughout */
} planned_track;

typedef struct pack_plan {
    const sinew_skeleton *skeleton;
    const sinew_clip *source;
    const float *allowances; /* for each of the source's tracks */
    sinew_packing packing;

    packed_frames frames;
    time_list times; /* of the frames */
    SINEW_LIST(planned_track) tracks;
    SINEW_LIST(sinew_track) keyed; /* those that the frames cannot hold */
} pack_plan;

/* Fills the rest of a plan whose first four fields are set. Between frames, no packed track is off
 * by more than `share` of its allowance; by less, where that costs few more frames. */
bool sinew_plan_packing(sinew_arena *arena, pack_plan *plan, float share);

/* A clip with the plan's description, frames and keyed tracks, for an encoder to finish. */
sinew_clip *sinew_begin_packed_clip(sinew_arena *arena, const pack_plan *plan);

sinew_clip *sinew_pack_fast(sinew_arena *arena, const pack_plan *plan);

/* A small clip's splines, which do not depend on how finely the residuals are then rounded. */
typedef struct small_fit small_fit;
small_fit *sinew_fit_small(sinew_arena *arena, const pack_plan *plan, float likely_coarseness);
/* Residuals go in steps of `coarseness` times their allowance. */
sinew_clip *sinew_pack_small(sinew_arena *arena, const small_fit *fit, float coarseness);

#endif
