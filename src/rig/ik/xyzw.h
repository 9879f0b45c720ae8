/* A vector or a quaternion in one register. Each step is one exact operation in each lane, so the
 * bits are the same with or without the compiler's vectors. A vector's w is 0. */
#ifndef SINEW_RIG_IK_XYZW_H
#define SINEW_RIG_IK_XYZW_H

#include "base/math.h"

#if defined(__GNUC__)
typedef float xyzw __attribute__((vector_size(16)));
#define XYZW(x, y, z, w) ((xyzw){x, y, z, w})
#define LANE(v, i) ((v)[i])
#define EACH_LANE(a, op, b) ((a)op(b))
#else
typedef struct xyzw {
    float lanes[4];
} xyzw;
#define XYZW(x, y, z, w) ((xyzw){{x, y, z, w}})
#define LANE(v, i) ((v).lanes[i])
#define EACH_LANE(a, op, b)                                                                        \
    XYZW(LANE(a, 0) op LANE(b, 0), LANE(a, 1) op LANE(b, 1), LANE(a, 2) op LANE(b, 2),             \
         LANE(a, 3) op LANE(b, 3))
#endif

/* As integers, which x86 shuffles without first copying. */
#if defined(__GNUC__) && (defined(__clang__) || __GNUC__ >= 12)
typedef int32_t xyzw_bits __attribute__((vector_size(16)));
#define PICK(v, x, y, z, w)                                                                        \
    ((xyzw)__builtin_shufflevector((xyzw_bits)(v), (xyzw_bits)(v), x, y, z, w))
#else
#define PICK(v, x, y, z, w) XYZW(LANE(v, x), LANE(v, y), LANE(v, z), LANE(v, w))
#endif

static SINEW_ALWAYS_INLINE xyzw xyzw_add(xyzw a, xyzw b)
{
    return EACH_LANE(a, +, b);
}

static SINEW_ALWAYS_INLINE xyzw xyzw_sub(xyzw a, xyzw b)
{
    return EACH_LANE(a, -, b);
}

static SINEW_ALWAYS_INLINE xyzw xyzw_mul(xyzw a, xyzw b)
{
    return EACH_LANE(a, *, b);
}

static SINEW_ALWAYS_INLINE xyzw xyzw_scale(xyzw v, float factor)
{
    return xyzw_mul(v, XYZW(factor, factor, factor, factor));
}

static SINEW_ALWAYS_INLINE xyzw xyzw_of_vec3(sinew_vec3 v)
{
    return XYZW(v.x, v.y, v.z, 0);
}

static SINEW_ALWAYS_INLINE float xyzw_dot(xyzw a, xyzw b)
{
    const xyzw products = xyzw_mul(a, b), pairs = xyzw_add(products, PICK(products, 2, 3, 0, 1));
    return LANE(xyzw_add(pairs, PICK(pairs, 1, 0, 3, 2)), 0);
}

static SINEW_ALWAYS_INLINE float xyzw_length(xyzw v)
{
    return sqrtf(xyzw_dot(v, v));
}

/* Its w is 0, whatever theirs are. */
static SINEW_ALWAYS_INLINE xyzw xyzw_cross(xyzw a, xyzw b)
{
    const xyzw turned =
        xyzw_sub(xyzw_mul(a, PICK(b, 1, 2, 0, 3)), xyzw_mul(PICK(a, 1, 2, 0, 3), b));
    return PICK(turned, 1, 2, 0, 3);
}

/* By a length that may be 0, if the vector is. */
static SINEW_ALWAYS_INLINE xyzw xyzw_over(xyzw v, float length)
{
    length += FLT_MIN;
    const xyzw lengths = XYZW(length, length, length, length);
    return EACH_LANE(v, /, lengths);
}

static SINEW_ALWAYS_INLINE xyzw xyzw_normalize(xyzw v)
{
    return xyzw_over(v, xyzw_length(v));
}

/* The quaternion of a vector and a w. */
static SINEW_ALWAYS_INLINE xyzw xyzw_with_w(xyzw v, float w)
{
    return xyzw_add(v, XYZW(0, 0, 0, w));
}

/* Of quaternions; `b` acts first. */
static SINEW_ALWAYS_INLINE xyzw xyzw_compose(xyzw a, xyzw b)
{
    const xyzw signed_terms = xyzw_add(xyzw_mul(PICK(a, 0, 1, 2, 0), PICK(b, 3, 3, 3, 0)),
                                       xyzw_mul(PICK(a, 1, 2, 0, 1), PICK(b, 2, 0, 1, 1)));
    const xyzw others = xyzw_sub(xyzw_mul(PICK(a, 3, 3, 3, 3), b),
                                 xyzw_mul(PICK(a, 2, 0, 1, 2), PICK(b, 1, 2, 0, 2)));
    return xyzw_add(others, xyzw_mul(signed_terms, XYZW(1, 1, 1, -1)));
}

static SINEW_ALWAYS_INLINE xyzw xyzw_rotate(xyzw q, xyzw v)
{
    const xyzw across = xyzw_cross(q, v), twice = xyzw_add(across, across);
    return xyzw_add(xyzw_add(v, xyzw_mul(twice, PICK(q, 3, 3, 3, 3))), xyzw_cross(q, twice));
}

#endif
