/* The deforming kernels over wide floats. Include one instruction set's wide header first. */
#ifndef SINEW_DEFORM_KERNELS_WIDE_H
#define SINEW_DEFORM_KERNELS_WIDE_H

#include "deform/kernels.h"

#include <float.h>

static void morph(const sinew_mesh *mesh, const morph_span *span, float weight, lanes *chunk)
{
    const size_t floats = (size_t)mesh->delta_rows * SINEW_LANES, rows = mesh->rows;
    const float *delta = mesh->deltas->at + span->first_delta * floats;
    const wide factor = wide_splat(weight);
    for (uint32_t left = span->blocks; left; left >>= 1, chunk += rows) {
        if (!(left & 1))
            continue;
        float *sum = (float *)chunk;
        for (size_t i = 0; i < floats; i += WIDE_LANES)
            wide_store(sum + i, wide_mul_add(factor, wide_load(delta + i), wide_load(sum + i)));
        delta += floats;
    }
}

static SINEW_ALWAYS_INLINE wide dot(const wide a[3], const wide b[3])
{
    return wide_mul_add(a[2], b[2], wide_mul_add(a[1], b[1], wide_mul(a[0], b[0])));
}

static SINEW_ALWAYS_INLINE void cross(const wide a[3], const wide b[3], wide out[3])
{
    out[0] = wide_mul_sub(a[1], b[2], wide_mul(a[2], b[1]));
    out[1] = wide_mul_sub(a[2], b[0], wide_mul(a[0], b[2]));
    out[2] = wide_mul_sub(a[0], b[1], wide_mul(a[1], b[0]));
}

static SINEW_ALWAYS_INLINE void load3(const lanes *rows, int lane, wide v[3])
{
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        v[i] = wide_load(&rows[i].at[lane]);
}

/* Scales `v` to the length of `length`, which is 1 or -1. */
static SINEW_ALWAYS_INLINE void normalize(wide v[3], wide length)
{
    wide factor = wide_div(length, wide_sqrt(wide_max(dot(v, v), wide_splat(FLT_MIN))));
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        v[i] = wide_mul(v[i], factor);
}

static SINEW_ALWAYS_INLINE void blend(const sinew_affine *palette, const uint32_t *joints,
                                      const lanes *weights, uint32_t count, int lane, wide m[3][4])
{
    const sinew_affine *matrix = &palette[joints[0]];
    if (count == 1) {
        SINEW_UNROLL
        for (int i = 0; i < 12; i++)
            m[i / 4][i % 4] = wide_splat(matrix->m[i / 4][i % 4]);
        return;
    }
    wide weight = wide_load(&weights[0].at[lane]);
    SINEW_UNROLL
    for (int i = 0; i < 12; i++)
        m[i / 4][i % 4] = wide_mul(weight, wide_splat(matrix->m[i / 4][i % 4]));
    for (uint32_t k = 1; k < count; k++) {
        matrix = &palette[joints[k]];
        weight = wide_load(&weights[k].at[lane]);
        SINEW_UNROLL
        for (int i = 0; i < 12; i++)
            m[i / 4][i % 4] =
                wide_mul_add(weight, wide_splat(matrix->m[i / 4][i % 4]), m[i / 4][i % 4]);
    }
}

/* Fills the first `carried` of a vertex's components. */
static SINEW_ALWAYS_INLINE void transform(wide m[3][4], const lanes *rows, int lane,
                                          uint32_t carried, sinew_normals normals, wide *out)
{
    wide v[3], sign = wide_splat(1);
    load3(rows + ROW_POSITION, lane, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        out[ROW_POSITION + i] = wide_mul_add(
            m[i][2], v[2], wide_mul_add(m[i][1], v[1], wide_mul_add(m[i][0], v[0], m[i][3])));
    if (carried <= ROW_NORMAL)
        return;

    load3(rows + ROW_NORMAL, lane, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++) {
        if (normals == SINEW_NORMALS_EXACT) {
            wide cofactors[3];
            cross(m[(i + 1) % 3], m[(i + 2) % 3], cofactors);
            out[ROW_NORMAL + i] = dot(cofactors, v);
            if (i == 0)
                sign = wide_negate_where_negative(sign, dot(cofactors, m[0]));
        } else {
            out[ROW_NORMAL + i] = dot(m[i], v);
        }
    }
    if (normals != SINEW_NORMALS_FAST)
        normalize(out + ROW_NORMAL, sign);
    if (carried <= ROW_TANGENT)
        return;

    load3(rows + ROW_TANGENT, lane, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        out[ROW_TANGENT + i] = dot(m[i], v);
    if (normals != SINEW_NORMALS_FAST)
        normalize(out + ROW_TANGENT, wide_splat(1));
    out[ROW_TANGENT_SIGN] = wide_mul(sign, wide_load(&rows[ROW_TANGENT_SIGN].at[lane]));
}

/* Each call site passes constants for what it can, and gets a loop with those branches gone. */
static SINEW_ALWAYS_INLINE void skin_as(const skin_task *task, int layout, uint32_t carried,
                                        sinew_normals normals)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = mesh->influence_starts + task->first_block;
    const uint32_t *const end = starts + task->block_count, *const joints = mesh->joints;
    const lanes *const weights = mesh->weights, *rows = task->blocks;
    const sinew_affine *const palette = task->palette;
    const size_t stride = mesh->rows;
    const bool streaming = task->streaming;
    float *out = task->out;

    for (; starts < end; starts++, rows += stride) {
        for (int lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            wide m[3][4], components[MAX_ROWS], vertices[MAX_ROWS];
            SINEW_UNROLL
            for (int i = 0; i < layout; i++)
                components[i] = wide_splat(0);
            blend(palette, joints + starts[0], weights + starts[0], starts[1] - starts[0], lane, m);
            transform(m, rows, lane, SINEW_MIN(carried, (uint32_t)layout), normals, components);
            wide_interleave(components, layout, vertices);
            if (streaming) {
                SINEW_UNROLL
                for (int i = 0; i < layout; i++, out += WIDE_LANES)
                    wide_stream(out, vertices[i]);
            } else {
                SINEW_UNROLL
                for (int i = 0; i < layout; i++, out += WIDE_LANES)
                    wide_store_unaligned(out, vertices[i]);
            }
        }
    }
}

static void skin(const skin_task *task)
{
    uint32_t rows = task->mesh->rows;
    bool plain = rows >= (uint32_t)task->layout && task->normals == SINEW_NORMALS_FAST;
    if (task->layout == SINEW_LAYOUT_POSITION)
        skin_as(task, SINEW_LAYOUT_POSITION, SINEW_LAYOUT_POSITION, SINEW_NORMALS_FAST);
    else if (task->layout == SINEW_LAYOUT_NORMAL && plain)
        skin_as(task, SINEW_LAYOUT_NORMAL, SINEW_LAYOUT_NORMAL, SINEW_NORMALS_FAST);
    else if (task->layout == SINEW_LAYOUT_NORMAL)
        skin_as(task, SINEW_LAYOUT_NORMAL, rows, task->normals);
    else if (plain)
        skin_as(task, SINEW_LAYOUT_TANGENT, SINEW_LAYOUT_TANGENT, SINEW_NORMALS_FAST);
    else
        skin_as(task, SINEW_LAYOUT_TANGENT, rows, task->normals);
}

static void fence(void)
{
    wide_fence();
}

static const deform_kernels wide_deform_kernels = {morph, skin, fence};

#endif
