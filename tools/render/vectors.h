/* The little vector arithmetic that staging needs. */
#ifndef SINEW_RENDER_VECTORS_H
#define SINEW_RENDER_VECTORS_H

#include <math.h>
#include <sinew/base.h>

#define DEGREE 0.017453292f

static inline sinew_vec3 sum(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sinew_vec3 difference(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sinew_vec3 scaled(sinew_vec3 v, float by)
{
    return (sinew_vec3){v.x * by, v.y * by, v.z * by};
}

static inline sinew_vec3 between(sinew_vec3 a, sinew_vec3 b, float share)
{
    return sum(a, scaled(difference(b, a), share));
}

static inline float dot(sinew_vec3 a, sinew_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sinew_vec3 cross(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length(sinew_vec3 v)
{
    return sqrtf(dot(v, v));
}

static inline sinew_vec3 unit(sinew_vec3 v)
{
    return scaled(v, 1 / length(v));
}

static inline sinew_vec3 vec3_at(const float *xyz)
{
    return (sinew_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline sinew_vec4 padded(sinew_vec3 v)
{
    return (sinew_vec4){v.x, v.y, v.z, 0};
}

static inline sinew_vec3 transformed(const sinew_affine *a, sinew_vec3 p)
{
    return (sinew_vec3){dot(vec3_at(a->m[0]), p) + a->m[0][3],
                        dot(vec3_at(a->m[1]), p) + a->m[1][3],
                        dot(vec3_at(a->m[2]), p) + a->m[2][3]};
}

static inline sinew_vec3 origin_of(const sinew_affine *a)
{
    return (sinew_vec3){a->m[0][3], a->m[1][3], a->m[2][3]};
}

/* `b` acts first. */
static inline sinew_affine product(const sinew_affine *a, const sinew_affine *b)
{
    sinew_affine out;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            out.m[row][column] = a->m[row][0] * b->m[0][column] + a->m[row][1] * b->m[1][column] +
                                 a->m[row][2] * b->m[2][column] + (column == 3 ? a->m[row][3] : 0);
    return out;
}

static inline sinew_box empty_box(void)
{
    return (sinew_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void widen(float *least, float *most, float value)
{
    *least = value < *least ? value : *least;
    *most = value > *most ? value : *most;
}

static inline void enclose(sinew_box *box, sinew_vec3 p)
{
    widen(&box->min.x, &box->max.x, p.x);
    widen(&box->min.y, &box->max.y, p.y);
    widen(&box->min.z, &box->max.z, p.z);
}

/* The mean of `count` positions that lie `stride` floats apart. */
static inline sinew_vec3 centroid(const float *vertices, size_t count, size_t stride)
{
    double total[3] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            total[c] += vertices[i * stride + c] / (double)count;
    return (sinew_vec3){(float)total[0], (float)total[1], (float)total[2]};
}

#endif
