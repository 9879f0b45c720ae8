/* The deforming kernels over wide floats. Include the wide header of an instruction set with up to
 * eight lanes first. */
#ifndef SINEW_DEFORM_KERNELS_WIDE_H
#define SINEW_DEFORM_KERNELS_WIDE_H

#include "deform/skin_wide.h"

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

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, int row)
{
    return wide_load(&in.rows[row].at[in.place]);
}

static SINEW_ALWAYS_INLINE void blend(const sinew_affine *palette, const uint32_t *joints,
                                      const lanes *weights, uint32_t count, size_t lane,
                                      wide m[3][4])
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

/* Where a walk over a task's blocks has got to. */
typedef struct skin_cursor {
    const uint32_t *starts, *end, *joints;
    const lanes *weights, *rows;
    float *out;
} skin_cursor;

/* Skins blocks for as long as they have `count` joints. */
static SINEW_ALWAYS_INLINE void skin_run(skin_cursor *at, const sinew_affine *palette,
                                         size_t stride, uint32_t count, skin_form form)
{
    do {
        SINEW_UNROLL
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            wide m[3][4];
            blend(palette, at->joints, at->weights, count, lane, m);
            at->out = emit(m, (skin_input){at->rows, lane}, form, at->out);
        }
        at->joints += count;
        at->weights += count;
        at->rows += stride;
    } while (++at->starts < at->end && at->starts[1] - at->starts[0] == count);
}

/* Blocks are sorted by their number of joints, and the commonest numbers get loops of their own. */
static SINEW_ALWAYS_INLINE void skin_as(const skin_task *task, skin_form form)
{
    const sinew_mesh *mesh = task->mesh;
    const sinew_affine *const palette = task->palette;
    const uint32_t *starts = mesh->influence_starts + task->first_block;
    const size_t stride = mesh->rows;
    skin_cursor at = {starts,
                      starts + task->block_count,
                      mesh->joints + *starts,
                      mesh->weights + *starts,
                      task->blocks,
                      task->out};
    while (at.starts < at.end) {
        uint32_t count = at.starts[1] - at.starts[0];
        if (count == 1)
            skin_run(&at, palette, stride, 1, form);
        else if (count == 2)
            skin_run(&at, palette, stride, 2, form);
        else
            skin_run(&at, palette, stride, count, form);
    }
}

static void fence(void)
{
    wide_fence();
}

static const deform_kernels wide_deform_kernels = {morph, skin_in_form, fence};

#endif
