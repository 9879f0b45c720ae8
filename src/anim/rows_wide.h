/* The rows of a pose as wide floats. Include a wide header first. */
#ifndef SINEW_ANIM_ROWS_WIDE_H
#define SINEW_ANIM_ROWS_WIDE_H

#include "anim/kernels.h"
#include "base/wide_math.h"

static SINEW_ALWAYS_INLINE void load_rows(const float *at, int count, wide *v)
{
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        v[i] = wide_load(at + i * SINEW_LANES);
}

static SINEW_ALWAYS_INLINE void store_rows(float *at, int count, const wide *v)
{
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        wide_store(at + i * SINEW_LANES, v[i]);
}

#endif
