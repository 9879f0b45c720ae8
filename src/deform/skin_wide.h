/* From blended matrices to stored vertices, over wide floats. Include one instruction set's wide
 * header first, and define skin_as afterwards. */
#ifndef SINEW_DEFORM_SKIN_WIDE_H
#define SINEW_DEFORM_SKIN_WIDE_H

#include "deform/kernels.h"

#include <float.h>

/* What a skinning loop is specialised for. Where a field is a constant, its branches are gone. */
typedef struct skin_form {
    int layout;
    int carried; /* how many of those components the mesh has */
    sinew_normals normals;
    bool streaming;
} skin_form;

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

/* Scales `v` to the length of `length`, which is 1 or -1. */
static SINEW_ALWAYS_INLINE void normalize(wide v[3], wide length)
{
    wide factor = wide_div(length, wide_sqrt(wide_max(dot(v, v), wide_splat(FLT_MIN))));
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        v[i] = wide_mul(v[i], factor);
}

/* The blocks that the lanes come from, and how to load one of their rows. */
typedef struct skin_input {
    const lanes *rows;
    size_t place; /* the instruction set's own: a lane within the block, or the way to the next */
} skin_input;

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, int row);

static SINEW_ALWAYS_INLINE void load_vector(skin_input in, int row, wide v[3])
{
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        v[i] = load_row(in, row + i);
}

static SINEW_ALWAYS_INLINE void transform(wide m[3][4], skin_input in, skin_form form, wide *out)
{
    wide v[3], sign = wide_splat(1);
    load_vector(in, ROW_POSITION, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        out[ROW_POSITION + i] = wide_mul_add(
            m[i][2], v[2], wide_mul_add(m[i][1], v[1], wide_mul_add(m[i][0], v[0], m[i][3])));
    if (form.layout <= ROW_NORMAL || form.carried <= ROW_NORMAL)
        return;

    load_vector(in, ROW_NORMAL, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++) {
        if (form.normals == SINEW_NORMALS_EXACT) {
            wide cofactors[3];
            cross(m[(i + 1) % 3], m[(i + 2) % 3], cofactors);
            out[ROW_NORMAL + i] = dot(cofactors, v);
            if (i == 0)
                sign = wide_negate_where_negative(sign, dot(cofactors, m[0]));
        } else {
            out[ROW_NORMAL + i] = dot(m[i], v);
        }
    }
    if (form.normals != SINEW_NORMALS_FAST)
        normalize(out + ROW_NORMAL, sign);
    if (form.layout <= ROW_TANGENT || form.carried <= ROW_TANGENT)
        return;

    load_vector(in, ROW_TANGENT, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        out[ROW_TANGENT + i] = dot(m[i], v);
    if (form.normals != SINEW_NORMALS_FAST)
        normalize(out + ROW_TANGENT, wide_splat(1));
    out[ROW_TANGENT_SIGN] = wide_mul(sign, load_row(in, ROW_TANGENT_SIGN));
}

/* Writes WIDE_LANES vertices, and returns where the next ones go. */
static SINEW_ALWAYS_INLINE float *emit(wide m[3][4], skin_input in, skin_form form, float *out)
{
    wide components[MAX_ROWS], vertices[MAX_ROWS];
    SINEW_UNROLL
    for (int i = 0; i < MAX_ROWS; i++)
        components[i] = wide_splat(0);
    transform(m, in, form, components);
    wide_interleave(components, form.layout, vertices);
    if (form.streaming) {
        SINEW_UNROLL
        for (int i = 0; i < form.layout; i++)
            wide_stream(out + i * WIDE_LANES, vertices[i]);
    } else {
        SINEW_UNROLL
        for (int i = 0; i < form.layout; i++)
            wide_store_unaligned(out + i * WIDE_LANES, vertices[i]);
    }
    return out + form.layout * WIDE_LANES;
}

static SINEW_ALWAYS_INLINE void skin_as(const skin_task *task, skin_form form);

static void skin_in_form(const skin_task *task)
{
    const int position = SINEW_LAYOUT_POSITION, normal = SINEW_LAYOUT_NORMAL,
              tangent = SINEW_LAYOUT_TANGENT;
    const int layout = (int)task->layout, rows = (int)task->mesh->rows;
    const bool plain = rows >= layout && task->normals == SINEW_NORMALS_FAST,
               streaming = task->streaming;
    if (layout == position)
        skin_as(task, (skin_form){position, position, SINEW_NORMALS_FAST, streaming});
    else if (layout == normal && plain)
        skin_as(task, (skin_form){normal, normal, SINEW_NORMALS_FAST, streaming});
    else if (layout == normal)
        skin_as(task, (skin_form){normal, rows, task->normals, streaming});
    else if (plain)
        skin_as(task, (skin_form){tangent, tangent, SINEW_NORMALS_FAST, streaming});
    else
        skin_as(task, (skin_form){tangent, rows, task->normals, streaming});
}

#endif
