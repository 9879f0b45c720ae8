/* The posing kernels over wide floats. Include one instruction set's wide header first. */
#ifndef SINEW_ANIM_KERNELS_WIDE_H
#define SINEW_ANIM_KERNELS_WIDE_H

#include "anim/blend_wide.h"
#include "anim/mix_wide.h"
#include "anim/small_wide.h"

static SINEW_ALWAYS_INLINE void to_matrix(const wide in[TRANSFORM_ROWS], wide m[3][4])
{
    const wide *t = &in[ROW_TRANSLATION], *q = &in[ROW_ROTATION], *s = &in[ROW_SCALE];

    wide x2 = wide_add(q[0], q[0]), y2 = wide_add(q[1], q[1]), z2 = wide_add(q[2], q[2]);
    wide xx = wide_mul(q[0], x2), yy = wide_mul(q[1], y2), zz = wide_mul(q[2], z2);
    wide wx = wide_mul(q[3], x2), wy = wide_mul(q[3], y2), wz = wide_mul(q[3], z2);
    wide one = wide_splat(1);
    const wide turn[3][3] = {
        {wide_sub(one, wide_add(yy, zz)), wide_mul_sub(q[0], y2, wz), wide_mul_add(q[0], z2, wy)},
        {wide_mul_add(q[0], y2, wz), wide_sub(one, wide_add(xx, zz)), wide_mul_sub(q[1], z2, wx)},
        {wide_mul_sub(q[0], z2, wy), wide_mul_add(q[1], z2, wx), wide_sub(one, wide_add(xx, yy))},
    };
    SINEW_UNROLL
    for (int row = 0; row < 3; row++) {
        SINEW_UNROLL
        for (int column = 0; column < 3; column++)
            m[row][column] = wide_mul(turn[row][column], s[column]);
        m[row][3] = t[row];
    }
}

/* `out` has room for whole groups. */
static SINEW_ALWAYS_INLINE void to_local_matrices(const joint_group *local, size_t count,
                                                  float *out)
{
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        wide in[TRANSFORM_ROWS], m[3][4];
        load_rows((const float *)&local[i / SINEW_LANES] + i % SINEW_LANES, TRANSFORM_ROWS, in);
        to_matrix(in, m);
        SINEW_UNROLL
        for (size_t row = 0; row < 3; row++)
            wide_store_quads(out + 12 * i + 4 * row, 12, m[row]);
    }
}

/* Local matrices are made a batch ahead, so that the serial pass waits only for parents. */
static void to_model(const joint_group *local, const uint32_t *parents, uint32_t count,
                     sinew_affine *matrices)
{
    enum { BATCH = 64 };
    static const sinew_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    _Alignas(32) float own[BATCH * 12];
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = SINEW_MIN(count - first, BATCH);
        to_local_matrices(local + first / SINEW_LANES, size, own);
        for (size_t i = 0; i < size; i++) {
            uint32_t parent = parents[first + i];
            affine_multiply((const float *)(parent == SINEW_NONE ? &identity : &matrices[parent]),
                            own + 12 * i, (float *)&matrices[first + i]);
        }
    }
}

static void bind(const sinew_affine *matrices, const uint32_t *joints,
                 const sinew_affine *inverse_binds, uint32_t count, sinew_affine *palette)
{
    for (size_t i = 0; i < count; i++)
        affine_multiply((const float *)&matrices[joints[i]], (const float *)&inverse_binds[i],
                        (float *)&palette[i]);
}

/* One matrix for each lane. */
typedef struct wide_affine {
    wide m[3][4];
} wide_affine;

/* One row of a * b, in the order that affine_multiply adds in. */
static SINEW_ALWAYS_INLINE void multiply_row(const wide a[4], wide b[3][4], wide product[4])
{
    SINEW_UNROLL
    for (int i = 0; i < 4; i++) {
        wide sum = i == 3 ? wide_mul_add(a[0], b[0][i], a[3]) : wide_mul(a[0], b[0][i]);
        product[i] = wide_mul_add(a[2], b[2][i], wide_mul_add(a[1], b[1][i], sum));
    }
}

/* Meanwhile it fetches the `palettes`, which in a large crowd are in no cache. */
static void lanes_to_model(const palette_recipe *recipe, const float *poses, size_t pose_floats,
                           wide_affine *matrices, const sinew_affine *palettes)
{
    const uint32_t count = recipe->joint_count, *const parents = recipe->parents;
    const uint32_t last_matrix = SINEW_MAX(recipe->matrix_count, 1) - 1;
    for (uint32_t first = 0; first < count; first += 4) {
        wide rows[TRANSFORM_ROWS][4];
        const float *at =
            poses + (size_t)(first / SINEW_LANES) * GROUP_FLOATS + first % SINEW_LANES;
        SINEW_UNROLL
        for (int row = 0; row < TRANSFORM_ROWS; row++)
            wide_load_quads(at + row * SINEW_LANES, pose_floats, rows[row]);

        for (uint32_t joint = first; joint < first + 4 && joint < count; joint++) {
            wide in[TRANSFORM_ROWS], own[3][4];
            SINEW_UNROLL
            for (size_t byte = 0; byte < WIDE_LANES * sizeof *palettes; byte += 64)
                SINEW_PREFETCH(
                    (const char *)&palettes[WIDE_LANES * (size_t)SINEW_MIN(joint, last_matrix)] +
                    byte);
            SINEW_UNROLL
            for (int row = 0; row < TRANSFORM_ROWS; row++)
                in[row] = rows[row][joint - first];
            if (parents[joint] == SINEW_NONE) {
                to_matrix(in, matrices[joint].m);
                continue;
            }
            to_matrix(in, own);
            SINEW_UNROLL
            for (int row = 0; row < 3; row++) {
                const wide *parent = matrices[parents[joint]].m[row];
                multiply_row((const wide[]){parent[0], parent[1], parent[2], parent[3]}, own,
                             matrices[joint].m[row]);
            }
        }
    }
}

static void to_palettes(const palette_recipe *recipe, const float *poses, size_t pose_floats,
                        float *scratch, sinew_affine *palettes)
{
    wide_affine *const matrices = (void *)scratch;
    const size_t count = recipe->matrix_count;
    const uint32_t *const joints = recipe->joints;
    const sinew_affine *const inverse_binds = recipe->inverse_binds;
    lanes_to_model(recipe, poses, pose_floats, matrices, palettes);
    for (size_t i = 0; i < count; i++) {
        wide inverse[3][4], product[4];
        SINEW_UNROLL
        for (int k = 0; k < 12; k++)
            inverse[k / 4][k % 4] = wide_splat(inverse_binds[i].m[k / 4][k % 4]);
        SINEW_UNROLL
        for (int row = 0; row < 3; row++) {
            multiply_row(matrices[joints[i]].m[row], inverse, product);
            wide_store_quads((float *)&palettes[i] + 4 * row, 12 * count, product);
        }
    }
}

static const anim_kernels wide_anim_kernels = {add_terms, finish, mix,        sample_small,
                                               to_model,  bind,   WIDE_LANES, to_palettes};

#endif
