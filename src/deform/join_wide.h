/* From blended dual quaternions to matrices. Include one instruction set's wide header first. */
#ifndef SINEW_DEFORM_JOIN_WIDE_H
#define SINEW_DEFORM_JOIN_WIDE_H

#include "base/wide_math.h"
#include "deform/sides.h"

/* How many steps are blended before they are skinned. */
enum { STAGED_STEPS = 16 };

static SINEW_ALWAYS_INLINE bool is_awkward(const sided_palette *sided, const uint32_t *joints,
                                           uint32_t count)
{
    bool any = !sided;
    for (uint32_t k = 0; !any && sided->any_awkward && k < count; k++)
        any = sided->awkward[joints[k]];
    return any;
}

/* Twice the inverse square of a quaternion's length. */
static SINEW_ALWAYS_INLINE wide normalizer(const wide real[4])
{
    wide square = wide_add(wide_dot(real, real, 2), wide_dot(real + 2, real + 2, 2));
    return wide_div(wide_splat(2), wide_max(square, wide_splat(LEAST_SQUARED_SUM)));
}

/* The matrix of summed splits whose stretch is a uniform scale. `factor` is their normalizer. */
static SINEW_ALWAYS_INLINE void join_uniform(const wide sum[UNIFORM_FLOATS], wide factor,
                                             wide m[3][4])
{
    const wide *real = sum + AT_REAL, *dual = sum + AT_DUAL, scale = sum[AT_STRETCH];
    wide shift[3];
    wide_rotation(real, wide_mul(factor, scale), scale, m);
    wide_cross(real, dual, shift);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        m[i][3] = wide_mul(
            factor, wide_mul_add(real[3], dual[i], wide_less_product(shift[i], dual[3], real[i])));
}

#endif
