/* From blended matrices to stored vertices, over wide floats. Include one instruction set's wide
 * header first, and define load_row and skin_across_runs afterwards. */
#ifndef SINEW_DEFORM_SKIN_WIDE_H
#define SINEW_DEFORM_SKIN_WIDE_H

#include "base/wide_math.h"
#include "deform/kernels.h"

/* What a skinning loop is specialised for. Where a field is a constant, its branches are gone. */
typedef struct skin_form {
    int layout;
    size_t rows; /* of a block; clang would pack an int with `layout`, and lose that constant */
    sinew_normals normals;
    bool orthogonal_tangents, streaming;
} skin_form;

static SINEW_ALWAYS_INLINE skin_form form_of(const skin_task *task, int layout, int rows,
                                             sinew_normals normals)
{
    return (skin_form){layout, rows, normals, task->orthogonal_tangents, task->streaming};
}

/* A step takes WIDE_LANES vertices: part of a block, a whole one, or two. */
enum { STEP_BLOCKS = (WIDE_LANES + SINEW_LANES - 1) / SINEW_LANES };

/* Some rows of a step's vertices. */
typedef struct skin_input {
    const lanes *rows;
    size_t lane;   /* where it starts within a block */
    size_t stride; /* rows from one block to the next */
} skin_input;

static SINEW_ALWAYS_INLINE wide load_row(skin_input in, size_t row);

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
    if (form.layout <= ROW_NORMAL || form.rows <= ROW_NORMAL)
        return;

    load_vector(in, ROW_NORMAL, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++) {
        if (form.normals == SINEW_NORMALS_EXACT) {
            wide cofactors[3];
            wide_cross(m[(i + 1) % 3], m[(i + 2) % 3], cofactors);
            out[ROW_NORMAL + i] = wide_dot(cofactors, v, 3);
            if (i == 0)
                sign = wide_negate_where_negative(sign, wide_dot(cofactors, m[0], 3));
        } else {
            out[ROW_NORMAL + i] = wide_dot(m[i], v, 3);
        }
    }
    if (form.normals != SINEW_NORMALS_FAST)
        wide_normalize(out + ROW_NORMAL, 3, sign);
    if (form.layout <= ROW_TANGENT || form.rows <= ROW_TANGENT)
        return;

    load_vector(in, ROW_TANGENT, v);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        out[ROW_TANGENT + i] = wide_dot(m[i], v, 3);
    if (form.orthogonal_tangents) {
        const wide *normal = out + ROW_NORMAL;
        wide along = wide_dot(normal, out + ROW_TANGENT, 3);
        if (form.normals == SINEW_NORMALS_FAST)
            along = wide_div(along, wide_max(wide_dot(normal, normal, 3), wide_splat(FLT_MIN)));
        SINEW_UNROLL
        for (int i = 0; i < 3; i++)
            out[ROW_TANGENT + i] = wide_less_product(out[ROW_TANGENT + i], along, normal[i]);
    }
    if (form.normals != SINEW_NORMALS_FAST)
        wide_normalize(out + ROW_TANGENT, 3, wide_splat(1));
    out[ROW_TANGENT_SIGN] = wide_mul(sign, load_row(in, ROW_TANGENT_SIGN));
}

/* A step's vertices, one wide for each component, and where they go; NULL if there are none. */
typedef struct skin_output {
    wide components[MAX_ROWS];
    float *at;
} skin_output;

static SINEW_ALWAYS_INLINE void store(const wide *components, skin_form form, float *at)
{
    wide vertices[MAX_ROWS];
    wide_interleave(components, form.layout, vertices);
    if (form.streaming) {
        SINEW_UNROLL
        for (int i = 0; i < form.layout; i++)
            wide_stream(at + i * WIDE_LANES, vertices[i]);
    } else {
        SINEW_UNROLL
        for (int i = 0; i < form.layout; i++)
            wide_store_unaligned(at + i * WIDE_LANES, vertices[i]);
    }
}

/* With registers to spare, a step's vertices wait in `held` and are stored during the next step.
 * Their arithmetic is over by then, so the shuffles do not sit in the CPU's scheduler. */
static SINEW_ALWAYS_INLINE void emit(wide m[3][4], skin_input in, skin_form form, float *at,
                                     skin_output *held)
{
    skin_output fresh = {.at = at};
    transform(m, in, form, fresh.components);
    if (WIDE_REGISTERS < 32) {
        store(fresh.components, form, at);
        return;
    }
    if (held->at)
        store(held->components, form, held->at);
    held->at = at;
    SINEW_UNROLL
    for (int i = 0; i < form.layout; i++)
        held->components[i] = fresh.components[i];
}

/* m = weight * matrix if `first`, else m += weight * matrix. */
static SINEW_ALWAYS_INLINE void add_weighted(wide m[3][4], wide weight, const sinew_affine *matrix,
                                             bool first)
{
    SINEW_UNROLL
    for (int i = 0; i < 12; i++) {
        wide entry = wide_splat(matrix->m[i / 4][i % 4]);
        m[i / 4][i % 4] =
            first ? wide_mul(weight, entry) : wide_mul_add(weight, entry, m[i / 4][i % 4]);
    }
}

/* Skins `steps` times STEP_BLOCKS blocks from the task's `block`th, which all have the same `count`
 * joints. A lone joint's matrix stays in registers throughout. */
static SINEW_ALWAYS_INLINE void skin_run(const skin_task *task, uint32_t block, uint32_t steps,
                                         uint32_t count, skin_form form, skin_output *held)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t start = mesh->influence_starts[task->first_block + block];
    const uint32_t *const joints = mesh->joints + start;
    const sinew_affine *const palette = task->palette;
    const sinew_affine *const first = &palette[joints[0]], *const second =
                                                               &palette[joints[count > 1]];
    skin_input in = {task->blocks + (size_t)block * form.rows, 0, form.rows};
    skin_input weights = {mesh->weights + start, 0, count};
    float *at = task->out + (size_t)block * SINEW_LANES * form.layout;

    wide m[3][4];
    SINEW_UNROLL
    for (int i = 0; i < 12; i++)
        m[i / 4][i % 4] = wide_splat(first->m[i / 4][i % 4]);
    for (; steps > 0;
         steps--, in.rows += STEP_BLOCKS * in.stride, weights.rows += STEP_BLOCKS * count) {
        SINEW_UNROLL
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            in.lane = weights.lane = lane;
            if (count > 1) {
                add_weighted(m, load_row(weights, 0), first, true);
                add_weighted(m, load_row(weights, 1), second, false);
            }
            for (uint32_t k = 2; k < count; k++)
                add_weighted(m, load_row(weights, k), &palette[joints[k]], false);
            emit(m, in, form, at, held);
            at += form.layout * WIDE_LANES;
        }
    }
}

/* One step over blocks with different joints, where a step is wider than a block. */
static SINEW_ALWAYS_INLINE void skin_across_runs(const skin_task *task, uint32_t block,
                                                 skin_form form, skin_output *held);

/* The commonest numbers of joints get loops of their own. */
static SINEW_ALWAYS_INLINE void skin_as(const skin_task *task, skin_form form)
{
    const uint32_t *starts = task->mesh->influence_starts + task->first_block;
    const uint32_t *run_ends = task->mesh->run_ends + task->first_block;
    skin_output held = {0};
    for (uint32_t block = 0; block < task->block_count;) {
        uint32_t end = SINEW_MIN(run_ends[block] - task->first_block, task->block_count);
        uint32_t steps = (end - block) / STEP_BLOCKS, count = starts[block + 1] - starts[block];
        if (STEP_BLOCKS > 1 && steps == 0) {
            skin_across_runs(task, block, form, &held);
            steps = 1;
        } else if (count == 1) {
            skin_run(task, block, steps, 1, form, &held);
        } else if (count == 2) {
            skin_run(task, block, steps, 2, form, &held);
        } else if (count > 2) { /* always, but knowing it saves registers */
            skin_run(task, block, steps, count, form, &held);
        }
        block += steps * STEP_BLOCKS;
    }
    if (held.at)
        store(held.components, form, held.at);
}

/* The task's number of blocks is a multiple of STEP_BLOCKS. */
static void skin_in_form(const skin_task *task)
{
    const int position = SINEW_LAYOUT_POSITION, normal = SINEW_LAYOUT_NORMAL,
              tangent = SINEW_LAYOUT_TANGENT;
    const int layout = (int)task->layout, rows = (int)task->rows;
    const bool fast = task->normals == SINEW_NORMALS_FAST;
    if (layout == position)
        skin_as(task, form_of(task, position, rows, SINEW_NORMALS_FAST));
    else if (layout == normal && rows == normal && fast)
        skin_as(task, form_of(task, normal, normal, SINEW_NORMALS_FAST));
    else if (layout == normal && rows == tangent && fast)
        skin_as(task, form_of(task, normal, tangent, SINEW_NORMALS_FAST));
    else if (layout == normal)
        skin_as(task, form_of(task, normal, rows, task->normals));
    else if (rows == tangent && fast)
        skin_as(task, form_of(task, tangent, tangent, SINEW_NORMALS_FAST));
    else
        skin_as(task, form_of(task, tangent, rows, task->normals));
}

#endif
