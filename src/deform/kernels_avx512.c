/* Skinning two blocks at a time. They nearly always have the same joints, and then every matrix is
 * loaded once for sixteen vertices. The results have the same bits as AVX2's. */
#include "base/wide_avx512.h"

#include "deform/skin_wide.h"

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, int row)
{
    return wide_load_halves(in.rows[row].at, in.rows[in.place + row].at);
}

/* Adds one influence of each block, or with `first` starts from it. */
static SINEW_ALWAYS_INLINE void add_influence(const sinew_affine *low, const sinew_affine *high,
                                              wide weight, bool first, wide m[3][4])
{
    if (low == high) {
        SINEW_UNROLL
        for (int i = 0; i < 12; i++) {
            wide entry = wide_splat(low->m[i / 4][i % 4]);
            m[i / 4][i % 4] =
                first ? wide_mul(weight, entry) : wide_mul_add(weight, entry, m[i / 4][i % 4]);
        }
    } else {
        SINEW_UNROLL
        for (int i = 0; i < 12; i++) {
            wide entry = wide_splat_halves(low->m[i / 4][i % 4], high->m[i / 4][i % 4]);
            m[i / 4][i % 4] =
                first ? wide_mul(weight, entry) : wide_mul_add(weight, entry, m[i / 4][i % 4]);
        }
    }
}

static SINEW_ALWAYS_INLINE void blend(const sinew_affine *palette, const uint32_t *joints,
                                      const lanes *weights, const uint32_t starts[3], wide m[3][4])
{
    static const _Alignas(32) lanes no_weight;
    uint32_t low = starts[0], high = starts[1];
    add_influence(&palette[joints[low]], &palette[joints[high]],
                  wide_load_halves(weights[low].at, weights[high].at), true, m);
    /* A block that runs out of influences first follows the other's, with no weight. */
    for (low++, high++; low < starts[1] || high < starts[2]; low++, high++) {
        bool has_low = low < starts[1], has_high = high < starts[2];
        add_influence(&palette[joints[has_low ? low : high]],
                      &palette[joints[has_high ? high : low]],
                      wide_load_halves(has_low ? weights[low].at : no_weight.at,
                                       has_high ? weights[high].at : no_weight.at),
                      false, m);
    }
}

static SINEW_ALWAYS_INLINE void skin_as(const skin_task *task, skin_form form)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = mesh->influence_starts + task->first_block;
    const uint32_t *const end = starts + task->block_count, *const joints = mesh->joints;
    const lanes *const weights = mesh->weights;
    const sinew_affine *const palette = task->palette;
    skin_input in = {task->blocks, mesh->rows};
    for (float *out = task->out; starts < end; starts += 2, in.rows += 2 * in.place) {
        wide m[3][4];
        blend(palette, joints, weights, starts, m);
        out = emit(m, in, form, out);
    }
}

/* Moves the task past its first `count` blocks, and returns those as a task of their own. */
static skin_task split_off(skin_task *task, uint32_t count)
{
    skin_task front = *task;
    front.block_count = count;
    task->first_block += count;
    task->block_count -= count;
    task->blocks += (size_t)count * task->mesh->rows;
    task->out += (size_t)count * SINEW_LANES * task->layout;
    return front;
}

/* AVX2 takes a block that has no partner, and all of them if streamed stores would be unaligned. */
static void skin(const skin_task *task)
{
    skin_task rest = *task;
    if (!task->streaming || (uintptr_t)task->out % sizeof(wide) == 0) {
        skin_task pairs = split_off(&rest, task->block_count / 2 * 2);
        skin_in_form(&pairs);
    }
    sinew_deform_kernels_avx2()->skin(&rest);
}

static void morph(const sinew_mesh *mesh, const morph_span *span, float weight, lanes *chunk)
{
    sinew_deform_kernels_avx2()->morph(mesh, span, weight, chunk);
}

static void fence(void)
{
    _mm_sfence();
}

const deform_kernels *sinew_deform_kernels_avx512(void)
{
    static const deform_kernels kernels = {morph, skin, fence};
    return &kernels;
}
