/* Skinning two blocks at a time. The results are the same numbers as AVX2's. */
#include "base/wide_avx512.h"

#include "deform/skin_wide.h"

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, size_t row)
{
    return wide_load_halves(in.rows[row].at, in.rows[in.stride + row].at);
}

/* Each half follows its own joints. One that runs out first follows the other's, with no weight. */
static SINEW_ALWAYS_INLINE void skin_across_runs(const skin_task *task, uint32_t block,
                                                 skin_form form, skin_output *held)
{
    static const _Alignas(32) lanes no_weight;
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = mesh->influence_starts + task->first_block + block;
    wide m[3][4];
    SINEW_UNROLL
    for (int i = 0; i < 12; i++)
        m[i / 4][i % 4] = wide_splat(0);
    for (uint32_t low = starts[0], high = starts[1]; low < starts[1] || high < starts[2];
         low++, high++) {
        bool has_low = low < starts[1], has_high = high < starts[2];
        const sinew_affine *a = &task->palette[mesh->joints[has_low ? low : high]];
        const sinew_affine *b = &task->palette[mesh->joints[has_high ? high : low]];
        wide weight = wide_load_halves(has_low ? mesh->weights[low].at : no_weight.at,
                                       has_high ? mesh->weights[high].at : no_weight.at);
        SINEW_UNROLL
        for (int i = 0; i < 12; i++)
            m[i / 4][i % 4] = wide_mul_add(
                weight, wide_splat_halves(a->m[i / 4][i % 4], b->m[i / 4][i % 4]), m[i / 4][i % 4]);
    }
    emit(m, (skin_input){task->blocks + (size_t)block * form.rows, 0, form.rows}, form,
         task->out + (size_t)block * SINEW_LANES * form.layout, held);
}

/* Moves the task past its first `count` blocks, and returns those as a task of their own. */
static skin_task split_off(skin_task *task, uint32_t count)
{
    skin_task front = *task;
    front.block_count = count;
    task->first_block += count;
    task->block_count -= count;
    task->blocks += (size_t)count * task->rows;
    task->out += (size_t)count * SINEW_LANES * task->layout;
    return front;
}

/* AVX2 takes a block that has no partner, and all of them if streamed stores would be unaligned. */
void sinew_skin_avx512(const skin_task *task)
{
    skin_task rest = *task;
    if (!task->streaming || (uintptr_t)task->out % sizeof(wide) == 0) {
        skin_task pairs = split_off(&rest, task->block_count / 2 * 2);
        skin_in_form(&pairs);
    }
    sinew_deform_kernels_avx2()->skin(&rest);
}
