/* The deforming kernels over wide floats. Include the wide header of an instruction set with up to
 * eight lanes first. */
#ifndef SINEW_DEFORM_KERNELS_WIDE_H
#define SINEW_DEFORM_KERNELS_WIDE_H

#include "deform/skin_wide.h"
#include "deform/tangents_wide.h"

static void morph(const sinew_mesh *mesh, const morph_span *span, float weight, lanes *chunk)
{
    const size_t floats = (size_t)mesh->delta_rows * SINEW_LANES, rows = mesh->rows;
    const float *delta = (const float *)mesh->deltas + span->first_delta * floats;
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

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, size_t row)
{
    return wide_load(&in.rows[row].at[in.lane]);
}

/* No step here is wider than a block. */
static SINEW_ALWAYS_INLINE void skin_across_runs(const skin_task *task, uint32_t block,
                                                 skin_form form, skin_output *held)
{
    (void)task, (void)block, (void)form, (void)held;
}

static void fence(void)
{
    wide_fence();
}

static const deform_kernels wide_deform_kernels = {morph, skin_in_form, solve_tangents, fence};

#endif
