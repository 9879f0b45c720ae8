/* Dual quaternion skinning over wide floats. Include the wide header of an instruction set with up
 * to eight lanes first.
 *
 * Most blocks take a short way. It gives the bits that the long one would, so the copies of
 * a vertex along a seam stay equal whichever way their blocks go. */
#ifndef SINEW_DEFORM_DUAL_WIDE_H
#define SINEW_DEFORM_DUAL_WIDE_H

#include "deform/join_wide.h"
#include "deform/skin_wide.h"

enum { STEPS_IN_BLOCK = SINEW_LANES / WIDE_LANES };

/* The same for any stretch, as a uniform scale and what is left over. */
static SINEW_ALWAYS_INLINE void join(const wide sum[SPLIT_FLOATS], wide m[3][4])
{
    wide factor = normalizer(sum + AT_REAL), turn[3][4];
    join_uniform(sum, factor, m);
    wide_rotation(sum + AT_REAL, factor, wide_splat(1), turn);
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
static SINEW_NEVER_INLINE void blend_any(const skin_task *task, uint32_t block, size_t lane,
                                         wide m[3][4])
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

/* One step's vertices, between blending and skinning. Each of the two is a loop of its own, so that
 * neither waits on a long chain of results. */
typedef union staged_step {
    struct {
        wide sum[UNIFORM_FLOATS], factor;
    };
    wide m[3][4]; /* if it went the long way */
} staged_step;

/* The short way, for `count` joints of which none is awkward. */
static SINEW_ALWAYS_INLINE void blend_sided(const sided_palette *sided, const uint32_t *joints,
                                            skin_input weights, uint32_t count, staged_step *staged)
{
    wide sum[UNIFORM_FLOATS];
    const float *term = sided->terms[joints[0]];
    SINEW_UNROLL
    for (int i = 0; i < UNIFORM_FLOATS; i++)
        sum[i] = wide_mul(load_row(weights, 0), wide_splat(term[i]));
    for (uint32_t k = 1; k < count; k++) {
        term = sided->terms[joints[k]];
        SINEW_UNROLL
        for (int i = 0; i < UNIFORM_FLOATS; i++)
            sum[i] = wide_mul_add(load_row(weights, k), wide_splat(term[i]), sum[i]);
    }
    SINEW_UNROLL
    for (int i = 0; i < UNIFORM_FLOATS; i++)
        staged->sum[i] = sum[i];
    staged->factor = normalizer(sum + AT_REAL);
}

/* Stages some steps, from the task's `block`th block on. Returns a bit for each that is matrices.
 */
static uint32_t stage(const skin_task *task, uint32_t block, uint32_t steps, staged_step *staged)
{
    const uint32_t *const starts = task->mesh->influence_starts + task->first_block + block;
    const uint32_t *const all_joints = task->mesh->joints;
    const lanes *const all_weights = task->mesh->weights;
    const sided_palette *const sided = task->sided;
    uint32_t long_ways = 0;
    for (size_t step = 0; step < steps; step++) {
        const uint32_t start = starts[step / STEPS_IN_BLOCK],
                       count = starts[step / STEPS_IN_BLOCK + 1] - start;
        const uint32_t *joints = all_joints + start;
        const skin_input weights = {all_weights + start, step % STEPS_IN_BLOCK * WIDE_LANES};
        if (SINEW_LIKELY(!is_awkward(sided, joints, count))) {
            blend_sided(sided, joints, weights, count, &staged[step]);
        } else {
            blend_any(task, block + (uint32_t)step / STEPS_IN_BLOCK, weights.lane, staged[step].m);
            long_ways |= 1U << step;
        }
    }
    return long_ways;
}

static SINEW_ALWAYS_INLINE void unstage(const staged_step *staged, bool is_matrices, wide m[3][4])
{
    if (SINEW_LIKELY(!is_matrices)) {
        join_uniform(staged->sum, staged->factor, m);
        return;
    }
    SINEW_UNROLL
    for (int i = 0; i < 12; i++)
        m[i / 4][i % 4] = staged->m[i / 4][i % 4];
}

/* Skins the task's blocks from `block` up to `end`. A `lone` joint's matrix is made once. */
static SINEW_ALWAYS_INLINE void skin_dual_blocks(const skin_task *task, uint32_t block,
                                                 uint32_t end, bool lone, skin_form form,
                                                 skin_output *held)
{
    staged_step staged[STAGED_STEPS];
    const uint32_t steps = (end - block) * STEPS_IN_BLOCK,
                   long_ways = stage(task, block, lone ? 1 : steps, staged);
    const lanes *const blocks = task->blocks + (size_t)block * form.rows;
    float *at = task->out + (size_t)block * SINEW_LANES * form.layout;
    wide m[3][4];
    if (lone)
        unstage(staged, long_ways, m);
    for (size_t step = 0; step < steps; step++, at += form.layout * WIDE_LANES) {
        if (!lone)
            unstage(&staged[step], long_ways >> step & 1, m);
        emit(m,
             (skin_input){blocks + step / STEPS_IN_BLOCK * form.rows,
                          step % STEPS_IN_BLOCK * WIDE_LANES},
             form, at, held);
    }
}

static SINEW_ALWAYS_INLINE void skin_dual_as(const skin_task *task, skin_form form)
{
    const uint32_t *starts = task->mesh->influence_starts + task->first_block;
    const uint32_t *run_ends = task->mesh->run_ends + task->first_block;
    skin_output held = {0};
    for (uint32_t block = 0, end; block < task->block_count; block = end) {
        if (starts[block + 1] - starts[block] == 1 && !task->shares) {
            end = SINEW_MIN(run_ends[block] - task->first_block, task->block_count);
            skin_dual_blocks(task, block, end, true, form, &held);
        } else {
            end = SINEW_MIN(block + STAGED_STEPS / STEPS_IN_BLOCK, task->block_count);
            skin_dual_blocks(task, block, end, false, form, &held);
        }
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
