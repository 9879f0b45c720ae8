/* A small clip between fitting and encoding. */
#ifndef SINEW_COMPILE_PACK_SMALL_H
#define SINEW_COMPILE_PACK_SMALL_H

#include "compile/pack/plan.h"

/* One lane of one row. */
typedef struct small_value {
    uint32_t row, lane;
    float allowance;
    float *samples; /* for each frame */

    float offset, knot_scale;
    float *residuals; /* for each frame */
    float *peaks;     /* the largest of them in each segment */
} small_value;

struct small_fit {
    const pack_plan *plan;
    small_tracks tracks; /* all but its rows and segments */
    small_value *values; /* by row, then lane */
};

/* The nibble for residuals of up to `steps`. A field of n bits reaches 2^(n-1) steps each way. */
static inline uint32_t width_nibble(float steps)
{
    uint32_t nibble = 0;
    while (nibble < 15 && (float)(1U << nibble) < 2 * steps)
        nibble++;
    return nibble;
}

static inline uint32_t nibble_width(uint32_t nibble)
{
    return nibble == 15 ? WIDEST_FIELD : nibble;
}

#endif
