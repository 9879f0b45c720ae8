/* The deforming kernels over wide floats. Include the wide header of an instruction set with up to
 * eight lanes first. */
#ifndef SINEW_DEFORM_KERNELS_WIDE_H
#define SINEW_DEFORM_KERNELS_WIDE_H

#include "deform/direct_wide.h"
#include "deform/dual_wide.h"
#include "deform/split_wide.h"
#include "deform/streams_wide.h"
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

static SINEW_ALWAYS_INLINE void carry_as(const skin_task *task, const sinew_affine *matrices,
                                         int layout, sinew_normals normals)
{
    const skin_form form = {layout, layout, normals, task->orthogonal_tangents};
    const size_t count = (size_t)task->block_count * SINEW_LANES;
    const lanes *const blocks = task->blocks;
    float *const out = task->out;
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        wide m[3][4], components[MAX_ROWS];
        load_matrices(&matrices[i], m);
        transform(m, (skin_input){blocks + i / SINEW_LANES * layout, i % SINEW_LANES}, form,
                  components);
        store(components, form, out + i * layout);
    }
}

static void carry(const skin_task *task, const sinew_affine *matrices)
{
    if (task->layout == SINEW_LAYOUT_POSITION)
        carry_as(task, matrices, SINEW_LAYOUT_POSITION, SINEW_NORMALS_FAST);
    else if (task->layout == SINEW_LAYOUT_TANGENT)
        carry_as(task, matrices, SINEW_LAYOUT_TANGENT, task->normals);
    else if (task->normals == SINEW_NORMALS_FAST)
        carry_as(task, matrices, SINEW_LAYOUT_NORMAL, SINEW_NORMALS_FAST);
    else
        carry_as(task, matrices, SINEW_LAYOUT_NORMAL, task->normals);
}

static void fence(void)
{
    wide_fence();
}

static const deform_kernels wide_deform_kernels =
    DEFORM_KERNELS(skin_in_form, skin_dual, skin_directly);

#endif
