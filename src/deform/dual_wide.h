/* Dual quaternion skinning over wide floats. Include the wide header of an instruction set with up
 * to eight lanes first.
 *
 * Most runs of blocks take a short way. It gives the bits that the long one would, so the copies of
 * a vertex along a seam stay equal whichever way their blocks go. */
#ifndef SINEW_DEFORM_DUAL_WIDE_H
#define SINEW_DEFORM_DUAL_WIDE_H

#include "base/math.h"
#include "deform/skin_wide.h"
#include "deform/split_cache.h"

/* A split's floats, of which a uniform scale needs only the first of the stretch. */
enum { AT_REAL = 0, AT_DUAL = 4, AT_STRETCH = 8, UNIFORM_FLOATS = 9 };
enum { MOST_ALIGNED = 8 };

/* The matrix of summed splits whose stretch is a uniform scale. Returns twice the inverse square of
 * the real part's length. */
static SINEW_ALWAYS_INLINE wide join_uniform(const wide sum[UNIFORM_FLOATS], wide m[3][4])
{
    const wide *real = sum + AT_REAL, *dual = sum + AT_DUAL, scale = sum[AT_STRETCH];
    wide square = wide_add(wide_dot(real, real, 2), wide_dot(real + 2, real + 2, 2));
    wide factor = wide_div(wide_splat(2), wide_max(square, wide_splat(LEAST_SQUARED_SUM)));
    wide shift[3];
    wide_cross(real, dual, shift);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        m[i][3] = wide_mul(
            factor, wide_mul_add(real[3], dual[i], wide_less_product(shift[i], dual[3], real[i])));
    wide_rotation(real, wide_mul(factor, scale), scale, m);
    return factor;
}

/* The same for any stretch, as a uniform scale and what is left over. */
static SINEW_ALWAYS_INLINE void join(const wide sum[SPLIT_FLOATS], wide m[3][4])
{
    wide turn[3][4];
    wide_rotation(sum + AT_REAL, join_uniform(sum, m), wide_splat(1), turn);
    SINEW_UNROLL
    for (int i = 1; i < 9; i++) {
        wide left_over = sum[AT_STRETCH + i / 3 * 4 + i % 3];
        if (i % 4 == 0)
            left_over = wide_sub(left_over, sum[AT_STRETCH]);
        SINEW_UNROLL
        for (int row = 0; row < 3; row++)
            m[row][i % 3] = wide_mul_add(turn[row][i / 3], left_over, m[row][i % 3]);
    }
}

/* From `linear` to `m` by each lane's share, into `m`. */
static SINEW_ALWAYS_INLINE void mix(wide linear[3][4], wide share, wide m[3][4])
{
    const wide rest = wide_sub(wide_splat(1), share);
    SINEW_UNROLL
    for (int i = 0; i < 12; i++)
        m[i / 4][i % 4] =
            wide_mul_add(share, m[i / 4][i % 4], wide_mul(rest, linear[i / 4][i % 4]));
}

static SINEW_ALWAYS_INLINE void splat_floats(const void *floats, int count, wide *out)
{
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        out[i] = wide_splat(((const float *)floats)[i]);
}

/* The rotation of each lane's heaviest influence. */
static SINEW_ALWAYS_INLINE void find_pivot(const skin_task *task, const uint32_t *starts,
                                           size_t lane, wide pivot[4])
{
    wide heaviest = wide_load(&task->mesh->weights[starts[0]].at[lane]);
    splat_floats(split_of(task, starts[0]), 4, pivot);
    for (uint32_t i = starts[0] + 1; i < starts[1]; i++) {
        wide real[4];
        splat_floats(split_of(task, i), 4, real);
        wide weight = wide_load(&task->mesh->weights[i].at[lane]),
             lead = wide_sub(heaviest, weight);
        heaviest = wide_max(heaviest, weight);
        SINEW_UNROLL
        for (int k = 0; k < 4; k++)
            pivot[k] = wide_where_negative(lead, real[k], pivot[k]);
    }
}

/* The long way to the matrices of the task's `block`th block, from its `lane`th vertex. */
static void blend_any(const skin_task *task, uint32_t block, size_t lane, wide m[3][4])
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = &mesh->influence_starts[task->first_block + block];
    wide pivot[4], sum[SPLIT_FLOATS] = {0};
    find_pivot(task, starts, lane, pivot);
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        wide term[SPLIT_FLOATS];
        splat_floats(split_of(task, i), SPLIT_FLOATS, term);
        wide weight = wide_load(&mesh->weights[i].at[lane]);
        wide sided = wide_negate_where_negative(weight, wide_dot(term + AT_REAL, pivot, 4));
        SINEW_UNROLL
        for (int k = 0; k < AT_STRETCH; k++)
            sum[k] = wide_mul_add(sided, term[k], sum[k]);
        SINEW_UNROLL
        for (int k = AT_STRETCH; k < SPLIT_FLOATS; k++)
            if (k % 4 != 3)
                sum[k] = wide_mul_add(weight, term[k], sum[k]);
    }
    join(sum, m);
    if (!task->shares)
        return;
    wide linear[3][4] = {0};
    for (uint32_t i = starts[0]; i < starts[1]; i++)
        add_weighted(linear, wide_load(&mesh->weights[i].at[lane]), &task->palette[mesh->joints[i]],
                     false);
    mix(linear, wide_load(&task->shares[task->first_block + block].at[lane]), m);
}

/* A run's splits, each on the side of the first. */
typedef struct aligned_run {
    float terms[MOST_ALIGNED][UNIFORM_FLOATS];
} aligned_run;

/* False unless the `count` influences from `start` all scale uniformly, and take the same sides
 * whichever is heaviest. Two always do, unless they are half a turn apart. More do if each is
 * within a quarter turn of the first. */
static SINEW_ALWAYS_INLINE bool align_run(const skin_task *task, uint32_t start, uint32_t count,
                                          aligned_run *run)
{
    const float least_cosine = count > 2 ? 0.7072f : 1e-4f;
    if (count > MOST_ALIGNED || task->shares)
        return false;
    for (uint32_t k = 0; k < count; k++) {
        uint32_t matrix = task->first_matrix + task->mesh->joints[start + k];
        const sinew_split *split = cached_split(task->splits, matrix);
        float cosine = k ? quat_dot(split->real, quat_load(run->terms[0])) : 1;
        if (is_stretched(task->splits, matrix) || !(fabsf(cosine) > least_cosine))
            return false;
        SINEW_UNROLL
        for (int i = 0; i < AT_STRETCH; i += WIDE_LANES)
            wide_store_unaligned(
                &run->terms[k][i],
                wide_negate_where_negative(wide_load_unaligned((const float *)split + i),
                                           wide_splat(cosine)));
        run->terms[k][AT_STRETCH] = split->stretch.m[0][0];
    }
    return true;
}

static SINEW_ALWAYS_INLINE void blend_aligned(const aligned_run *run, skin_input weights,
                                              uint32_t count, wide m[3][4])
{
    wide sum[UNIFORM_FLOATS];
    SINEW_UNROLL
    for (int i = 0; i < UNIFORM_FLOATS; i++)
        sum[i] = wide_mul(load_row(weights, 0), wide_splat(run->terms[0][i]));
    for (uint32_t k = 1; k < count; k++) {
        SINEW_UNROLL
        for (int i = 0; i < UNIFORM_FLOATS; i++)
            sum[i] = wide_mul_add(load_row(weights, k), wide_splat(run->terms[k][i]), sum[i]);
    }
    join_uniform(sum, m);
}

/* Skins the task's blocks from `block` up to `end`, which all have the same `count` joints, by the
 * short way if there is a `run`. A lone joint's matrix is then made once. */
static SINEW_ALWAYS_INLINE void skin_dual_run(const skin_task *task, uint32_t block, uint32_t end,
                                              uint32_t count, const aligned_run *run, bool lone,
                                              skin_form form, skin_output *held)
{
    const sinew_mesh *mesh = task->mesh;
    skin_input in = {task->blocks + (size_t)block * form.rows};
    skin_input weights = {mesh->weights + mesh->influence_starts[task->first_block + block]};
    float *at = task->out + (size_t)block * SINEW_LANES * form.layout;
    wide m[3][4];
    if (lone)
        blend_aligned(run, weights, 1, m);
    for (; block < end; block++, in.rows += form.rows, weights.rows += count) {
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            in.lane = weights.lane = lane;
            if (!run)
                blend_any(task, block, lane, m);
            else if (!lone)
                blend_aligned(run, weights, count, m);
            emit(m, in, form, at, held);
            at += form.layout * WIDE_LANES;
        }
    }
}

static SINEW_ALWAYS_INLINE void skin_dual_as(const skin_task *task, skin_form form)
{
    const uint32_t *starts = task->mesh->influence_starts + task->first_block;
    const uint32_t *run_ends = task->mesh->run_ends + task->first_block;
    skin_output held = {0};
    aligned_run run;
    for (uint32_t block = 0, end; block < task->block_count; block = end) {
        uint32_t count = starts[block + 1] - starts[block];
        end = SINEW_MIN(run_ends[block] - task->first_block, task->block_count);
        if (!align_run(task, starts[block], count, &run))
            skin_dual_run(task, block, end, count, NULL, false, form, &held);
        else if (count == 1)
            skin_dual_run(task, block, end, 1, &run, true, form, &held);
        else
            skin_dual_run(task, block, end, count, &run, false, form, &held);
    }
    if (held.at)
        store(held.components, form, held.at);
}

static void skin_dual(const skin_task *task)
{
    const int rows = (int)task->rows;
    if (task->layout == SINEW_LAYOUT_POSITION)
        skin_dual_as(task, form_of(task, SINEW_LAYOUT_POSITION, rows, SINEW_NORMALS_FAST));
    else if (task->layout == SINEW_LAYOUT_TANGENT)
        skin_dual_as(task, form_of(task, SINEW_LAYOUT_TANGENT, rows, task->normals));
    else if (task->normals == SINEW_NORMALS_FAST && rows > ROW_NORMAL)
        skin_dual_as(task, form_of(task, SINEW_LAYOUT_NORMAL, rows, SINEW_NORMALS_FAST));
    else
        skin_dual_as(task, form_of(task, SINEW_LAYOUT_NORMAL, rows, task->normals));
}

static SINEW_ALWAYS_INLINE void load_matrices(const sinew_affine *matrices, wide m[3][4])
{
    SINEW_UNROLL
    for (size_t row = 0; row < 3; row++)
        wide_load_quads((const float *)matrices + 4 * row, MATRIX_FLOATS, m[row]);
}

static void fuse(const sinew_split *sums, const lanes *shares, uint32_t block_count,
                 sinew_affine *matrices)
{
    for (size_t i = 0; i < (size_t)block_count * SINEW_LANES; i += WIDE_LANES) {
        wide sum[SPLIT_FLOATS], m[3][4], linear[3][4];
        SINEW_UNROLL
        for (int k = 0; k < SPLIT_FLOATS; k += 4)
            wide_load_quads((const float *)&sums[i] + k, SPLIT_FLOATS, sum + k);
        join(sum, m);
        if (shares) {
            load_matrices(&matrices[i], linear);
            mix(linear, wide_load(&shares[i / SINEW_LANES].at[i % SINEW_LANES]), m);
        }
        SINEW_UNROLL
        for (size_t row = 0; row < 3; row++)
            wide_store_quads((float *)&matrices[i] + 4 * row, MATRIX_FLOATS, m[row]);
    }
}

#endif
