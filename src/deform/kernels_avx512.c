/* Skinning two blocks at a time. The results are the same numbers as AVX2's. */
#include "base/wide_avx512.h"

#include "deform/join_wide.h"
#include "deform/skin_wide.h"

static const _Alignas(32) lanes no_weight;

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, size_t row)
{
    return wide_load_halves(in.rows[row].at, in.rows[in.stride + row].at);
}

/* Each half follows its own joints. One that runs out first follows the other's, with no weight. */
static SINEW_ALWAYS_INLINE void skin_across_runs(const skin_task *task, uint32_t block,
                                                 skin_form form, skin_output *held)
{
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
static skin_task split_off_pairs(skin_task *task)
{
    const bool aligned = !task->streaming || (uintptr_t)task->out % sizeof(wide) == 0;
    return split_off(task, aligned ? task->block_count / 2 * 2 : 0);
}

void sinew_skin_avx512(const skin_task *task)
{
    skin_task rest = *task;
    const skin_task pairs = split_off_pairs(&rest);
    skin_in_form(&pairs);
    sinew_deform_kernels_avx2()->skin(&rest);
}

/* A pair's summed terms, and then their normalizer. */
typedef wide staged_pair[UNIFORM_FLOATS + 1];

/* Where the two blocks have different joints, as in skin_across_runs. */
static SINEW_ALWAYS_INLINE void blend_across_runs(const skin_task *task, const uint32_t *starts,
                                                  wide *sum)
{
    const sinew_mesh *mesh = task->mesh;
    for (uint32_t low = starts[0], high = starts[1]; low < starts[1] || high < starts[2];
         low++, high++) {
        bool has_low = low < starts[1], has_high = high < starts[2];
        const float *a = task->sided->terms[mesh->joints[has_low ? low : high]];
        const float *b = task->sided->terms[mesh->joints[has_high ? high : low]];
        wide weight = wide_load_halves(has_low ? mesh->weights[low].at : no_weight.at,
                                       has_high ? mesh->weights[high].at : no_weight.at);
        SINEW_UNROLL
        for (int i = 0; i < UNIFORM_FLOATS; i++)
            sum[i] = wide_mul_add(weight, wide_splat_halves(a[i], b[i]), sum[i]);
    }
}

static void stage_pairs(const skin_task *task, uint32_t count, staged_pair *staged)
{
    const sinew_mesh *mesh = task->mesh;
    for (uint32_t block = task->first_block; count > 0; count--, block += 2, staged++) {
        const uint32_t *starts = mesh->influence_starts + block, joints = starts[1] - starts[0];
        const bool shared = mesh->run_ends[block] > block + 1;
        wide sum[UNIFORM_FLOATS] = {0};
        if (!shared)
            blend_across_runs(task, starts, sum);
        for (uint32_t k = 0; shared && k < joints; k++) {
            const wide weight = load_row((skin_input){mesh->weights + starts[0], 0, joints}, k);
            const float *term = task->sided->terms[mesh->joints[starts[0] + k]];
            SINEW_UNROLL
            for (int i = 0; i < UNIFORM_FLOATS; i++)
                sum[i] = wide_mul_add(weight, wide_splat(term[i]), sum[i]);
        }
        SINEW_UNROLL
        for (int i = 0; i < UNIFORM_FLOATS; i++)
            (*staged)[i] = sum[i];
        (*staged)[UNIFORM_FLOATS] = normalizer(sum + AT_REAL);
    }
}

/* A lone joint's matrix is made once for its run. AVX2 takes blocks that go the long way. */
static SINEW_ALWAYS_INLINE void skin_dual_as(skin_task rest, skin_form form)
{
    staged_pair staged[STAGED_STEPS];
    skin_output held = {0};
    while (rest.block_count > 0) {
        const uint32_t *starts = rest.mesh->influence_starts + rest.first_block;
        const uint32_t run =
            SINEW_MIN(rest.mesh->run_ends[rest.first_block] - rest.first_block, rest.block_count) /
            2 * 2;
        const bool lone = starts[1] - starts[0] == 1 && run > 0;
        const skin_task some =
            split_off(&rest, lone ? run : SINEW_MIN(2 * STAGED_STEPS, rest.block_count));
        if (is_awkward(some.sided, some.mesh->joints + starts[0],
                       starts[some.block_count] - starts[0])) {
            sinew_deform_kernels_avx2()->skin_dual(&some);
            continue;
        }
        stage_pairs(&some, lone ? 1 : some.block_count / 2, staged);
        wide m[3][4];
        join_uniform(staged[0], staged[0][UNIFORM_FLOATS], m);
        for (size_t block = 0; block < some.block_count; block += 2) {
            if (!lone && block > 0)
                join_uniform(staged[block / 2], staged[block / 2][UNIFORM_FLOATS], m);
            emit(m, (skin_input){some.blocks + block * form.rows, 0, form.rows}, form,
                 some.out + block * SINEW_LANES * form.layout, &held);
        }
    }
    if (held.at)
        store(held.components, form, held.at);
}

void sinew_skin_dual_avx512(const skin_task *task)
{
    const int rows = (int)task->rows;
    skin_task rest = *task;
    const skin_task pairs = split_off_pairs(&rest);
    if (task->layout == SINEW_LAYOUT_POSITION)
        skin_dual_as(pairs, form_of(task, SINEW_LAYOUT_POSITION, rows, SINEW_NORMALS_FAST));
    else if (task->layout == SINEW_LAYOUT_TANGENT)
        skin_dual_as(pairs, form_of(task, SINEW_LAYOUT_TANGENT, rows, task->normals));
    else if (task->normals == SINEW_NORMALS_FAST && rows > ROW_NORMAL)
        skin_dual_as(pairs, form_of(task, SINEW_LAYOUT_NORMAL, rows, SINEW_NORMALS_FAST));
    else
        skin_dual_as(pairs, form_of(task, SINEW_LAYOUT_NORMAL, rows, task->normals));
    sinew_deform_kernels_avx2()->skin_dual(&rest);
}
