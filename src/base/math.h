/* Vectors, quaternions, matrices and boxes, one at a time. */
#ifndef SINEW_BASE_MATH_H
#define SINEW_BASE_MATH_H

#include "base/compiler.h"
#include "base/trig.h"

#include <float.h>
#include <math.h>
#include <sinew/base.h>

#define QUAT_IDENTITY ((sinew_quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((sinew_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define AFFINE_IDENTITY ((sinew_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
#define BOX_EMPTY ((sinew_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

/* As fminf and fmaxf, these pass over a NaN. Of 0 and -0 they give `b`, where libraries differ. */
static inline float float_min(float a, float b)
{
    return a < b || isnan(b) ? a : b;
}

static inline float float_max(float a, float b)
{
    return a > b || isnan(b) ? a : b;
}

/* NaN becomes `low`. */
static inline float float_clamp(float value, float low, float high)
{
    return value > low ? SINEW_MIN(value, high) : low;
}

/* MinGW's isfinite, and the macros like it, warn of a conversion when they are given a double. */
static inline bool double_is_finite(double value)
{
    return fabs(value) <= DBL_MAX;
}

static inline float finite_or_zero(float value)
{
    return fabsf(value) <= FLT_MAX ? value : 0;
}

/* From 0 to 1; NaN and infinities become 0. */
static inline float share_or_zero(float value)
{
    return float_clamp(finite_or_zero(value), 0, 1);
}

static inline float float_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}

/* The index of the first of `count` floats that is NaN or infinite, or `count`. */
size_t sinew_first_not_finite(const void *floats, size_t count);

static inline bool floats_are_finite(const void *floats, size_t count)
{
    return sinew_first_not_finite(floats, count) == count;
}

static inline sinew_vec3 vec3_load(const float *xyz)
{
    return (sinew_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline void vec3_store(float *xyz, sinew_vec3 v)
{
    xyz[0] = v.x;
    xyz[1] = v.y;
    xyz[2] = v.z;
}

static inline sinew_vec3 vec3_add(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sinew_vec3 vec3_sub(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sinew_vec3 vec3_mul(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline sinew_vec3 vec3_scale(sinew_vec3 v, float factor)
{
    return (sinew_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline sinew_vec3 vec3_min(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){SINEW_MIN(a.x, b.x), SINEW_MIN(a.y, b.y), SINEW_MIN(a.z, b.z)};
}

static inline sinew_vec3 vec3_max(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){SINEW_MAX(a.x, b.x), SINEW_MAX(a.y, b.y), SINEW_MAX(a.z, b.z)};
}

static inline sinew_vec3 vec3_lerp(sinew_vec3 a, sinew_vec3 b, float t)
{
    return vec3_add(a, vec3_scale(vec3_sub(b, a), t));
}

static inline float vec3_dot(sinew_vec3 a, sinew_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sinew_vec3 vec3_cross(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(sinew_vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(sinew_vec3 a, sinew_vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

static inline bool vec3_is_zero(sinew_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* Zero stays zero. */
static inline sinew_vec3 vec3_normalize(sinew_vec3 v)
{
    float square = vec3_dot(v, v);
    return vec3_scale(v, 1 / sqrtf(SINEW_MAX(square, FLT_MIN)));
}

/* Some unit vector at a right angle to `v`, which has unit length. */
static inline sinew_vec3 vec3_perpendicular(sinew_vec3 v)
{
    sinew_vec3 other = fabsf(v.z) < 0.7f ? (sinew_vec3){0, 0, 1} : (sinew_vec3){0, 1, 0};
    return vec3_normalize(vec3_cross(other, v));
}

/* Its length is twice the triangle's area. */
static inline sinew_vec3 triangle_normal(sinew_vec3 a, sinew_vec3 b, sinew_vec3 c)
{
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

static inline sinew_quat quat_load(const float *xyzw)
{
    return (sinew_quat){xyzw[0], xyzw[1], xyzw[2], xyzw[3]};
}

static inline void quat_store(float *xyzw, sinew_quat q)
{
    memcpy(xyzw, &q, sizeof q);
}

static inline float quat_dot(sinew_quat a, sinew_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline sinew_quat quat_add(sinew_quat a, sinew_quat b)
{
    return (sinew_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline sinew_quat quat_scale(sinew_quat q, float factor)
{
    return (sinew_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static inline sinew_quat quat_conjugate(sinew_quat q)
{
    return (sinew_quat){-q.x, -q.y, -q.z, q.w};
}

/* `b` acts first. */
static inline sinew_quat quat_mul(sinew_quat a, sinew_quat b)
{
    return (sinew_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

/* One with no usable length becomes the identity. */
static inline sinew_quat quat_normalize(sinew_quat q)
{
    float square = quat_dot(q, q);
    return square >= FLT_MIN && square <= FLT_MAX ? quat_scale(q, 1 / sqrtf(square))
                                                  : QUAT_IDENTITY;
}

static inline sinew_vec3 quat_rotate(sinew_quat q, sinew_vec3 v)
{
    sinew_vec3 axis = {q.x, q.y, q.z}, twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add(v, vec3_scale(twice, q.w)), vec3_cross(axis, twice));
}

/* Normalises `q`, unless it has unit length to a float's precision. Returns whether it was further
 * off than storing it in bytes explains. */
bool sinew_quat_repair(sinew_quat *q);
/* `axis` has unit length. */
sinew_quat sinew_quat_from_axis(sinew_vec3 axis, double angle);
/* Along the short arc. */
sinew_quat sinew_quat_slerp(sinew_quat a, sinew_quat b, float t);
/* The angle, 0 to pi, of the turn from one to the other; precise when it is small. */
float sinew_quat_angle(sinew_quat a, sinew_quat b);

static inline sinew_vec3 affine_column(const sinew_affine *a, int column)
{
    return (sinew_vec3){a->m[0][column], a->m[1][column], a->m[2][column]};
}

static inline sinew_affine affine_from_columns(sinew_vec3 x, sinew_vec3 y, sinew_vec3 z,
                                               sinew_vec3 origin)
{
    return (sinew_affine){
        {{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}};
}

/* From a 4x4 matrix stored column by column, whose last row is dropped. */
static inline sinew_affine affine_from_column_major(const float m[16])
{
    return affine_from_columns(vec3_load(m), vec3_load(m + 4), vec3_load(m + 8), vec3_load(m + 12));
}

static inline sinew_vec3 affine_direction(const sinew_affine *a, sinew_vec3 v)
{
    return (sinew_vec3){vec3_dot(vec3_load(a->m[0]), v), vec3_dot(vec3_load(a->m[1]), v),
                        vec3_dot(vec3_load(a->m[2]), v)};
}

static inline sinew_vec3 affine_point(const sinew_affine *a, sinew_vec3 p)
{
    return vec3_add(affine_direction(a, p), affine_column(a, 3));
}

static inline float affine_determinant(const sinew_affine *a)
{
    return vec3_dot(vec3_load(a->m[0]), vec3_cross(vec3_load(a->m[1]), vec3_load(a->m[2])));
}

/* A surface's unit normal after the matrix: by cofactors, which a scale of zero does not break. */
sinew_vec3 sinew_affine_normal(const sinew_affine *a, sinew_vec3 normal);
/* `b` acts first. */
sinew_affine sinew_affine_mul(const sinew_affine *a, const sinew_affine *b);
/* False, with nothing written, if it has no inverse. */
bool sinew_affine_invert(const sinew_affine *a, sinew_affine *inverse);
sinew_affine sinew_affine_from_transform(const sinew_transform *transform);
/* Exact unless the matrix shears. A mirror becomes a negative scale of X. */
sinew_transform sinew_affine_to_transform(const sinew_affine *a);
/* The largest cosine between two of its axes: 0 if it does not shear. */
float sinew_affine_shear(const sinew_affine *a);

static inline sinew_box box_include(sinew_box box, sinew_vec3 point)
{
    return (sinew_box){vec3_min(box.min, point), vec3_max(box.max, point)};
}

static inline sinew_box box_union(sinew_box a, sinew_box b)
{
    return (sinew_box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static inline bool box_is_empty(sinew_box box)
{
    return box.min.x > box.max.x;
}

static inline float box_diagonal(sinew_box box)
{
    return box_is_empty(box) ? 0 : vec3_distance(box.max, box.min);
}

#endif
