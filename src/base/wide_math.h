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

static SINEW_ALWAYS_INLINE void wide_cross(const wide a[3], const wide b[3], wide out[3])
{
    out[0] = wide_mul_sub(a[1], b[2], wide_mul(a[2], b[1]));
    out[1] = wide_mul_sub(a[2], b[0], wide_mul(a[0], b[2]));
    out[2] = wide_mul_sub(a[0], b[1], wide_mul(a[1], b[0]));
}

/* Scales `v` to the length of `length`, and turns it round if that is negative. Zero stays zero. */
static SINEW_ALWAYS_INLINE void wide_normalize(wide *v, int count, wide length)
{
    wide factor = wide_div(length, wide_sqrt(wide_max(wide_dot(v, v, count), wide_splat(FLT_MIN))));
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        v[i] = wide_mul(v[i], factor);
}

/* The first three columns of the matrix that turns by `q` and scales by `scale`. `factor` is twice
 * `scale` over the square of q's length. */
static SINEW_ALWAYS_INLINE void wide_rotation(const wide q[4], wide factor, wide scale,
                                              wide m[3][4])
{
    const wide x = wide_mul(q[0], factor), y = wide_mul(q[1], factor), z = wide_mul(q[2], factor);
    const wide wx = wide_mul(q[3], x), wy = wide_mul(q[3], y), wz = wide_mul(q[3], z);
    m[0][0] = wide_less_product(wide_less_product(scale, q[1], y), q[2], z);
    m[1][1] = wide_less_product(wide_less_product(scale, q[0], x), q[2], z);
    m[2][2] = wide_less_product(wide_less_product(scale, q[0], x), q[1], y);
    m[0][1] = wide_mul_sub(q[0], y, wz);
    m[1][0] = wide_mul_add(q[0], y, wz);
    m[0][2] = wide_mul_add(q[0], z, wy);
    m[2][0] = wide_mul_sub(q[0], z, wy);
    m[1][2] = wide_mul_sub(q[1], z, wx);
    m[2][1] = wide_mul_add(q[1], z, wx);
}

#endif
