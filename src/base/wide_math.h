/* Vectors of wide floats. Include one instruction set's wide header first. */
#ifndef SINEW_BASE_WIDE_MATH_H
#define SINEW_BASE_WIDE_MATH_H

#include "base/compiler.h"

#include <float.h>

static SINEW_ALWAYS_INLINE wide wide_dot(const wide *a, const wide *b, int count)
{
    wide sum = wide_mul(a[0], b[0]);
    SINEW_UNROLL
    for (int i = 1; i < count; i++)
        sum = wide_mul_add(a[i], b[i], sum);
    return sum;
}

/* Scales `v` to the length of `length`, which is 1 or -1. Zero stays zero. */
static SINEW_ALWAYS_INLINE void wide_normalize(wide *v, int count, wide length)
{
    wide factor = wide_div(length, wide_sqrt(wide_max(wide_dot(v, v, count), wide_splat(FLT_MIN))));
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        v[i] = wide_mul(v[i], factor);
}

#endif
