/* The posing kernels over wide floats. Include one instruction set's wide header first. */
#ifndef SINEW_ANIM_KERNELS_WIDE_H
#define SINEW_ANIM_KERNELS_WIDE_H

#include "anim/kernels.h"

/* product = a * b, where b is given as its three rows. */
static SINEW_ALWAYS_INLINE void multiply(const sinew_affine *a, quad b0, quad b1, quad b2,
                                         sinew_affine *product)
{
    SINEW_UNROLL
    for (int row = 0; row < 3; row++) {
        quad sum = quad_only_w(quad_load(a->m[row]));
        sum = quad_mul_add(quad_splat(a->m[row][0]), b0, sum);
        sum = quad_mul_add(quad_splat(a->m[row][1]), b1, sum);
        sum = quad_mul_add(quad_splat(a->m[row][2]), b2, sum);
        quad_store(product->m[row], sum);
    }
}

/* The local matrices of WIDE_LANES joints from `lane` on, as rows[row][joint]. */
static SINEW_ALWAYS_INLINE void local_matrices(const joint_group *group, uint32_t lane,
                                               quad rows[3][WIDE_LANES])
{
    wide in[TRANSFORM_ROWS];
    SINEW_UNROLL
    for (int row = 0; row < TRANSFORM_ROWS; row++)
        in[row] = wide_load(&group->rows[row][lane]);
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
    for (int row = 0; row < 3; row++)
        wide_to_quads(wide_mul(turn[row][0], s[0]), wide_mul(turn[row][1], s[1]),
                      wide_mul(turn[row][2], s[2]), t[row], rows[row]);
}

static void to_model(const joint_group *local, const uint32_t *parents, uint32_t count,
                     sinew_affine *matrices)
{
    static const sinew_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        quad rows[3][WIDE_LANES];
        local_matrices(&local[first / SINEW_LANES], first % SINEW_LANES, rows);
        for (uint32_t lane = 0; lane < WIDE_LANES && first + lane < count; lane++) {
            uint32_t parent = parents[first + lane];
            multiply(parent == SINEW_NONE ? &identity : &matrices[parent], rows[0][lane],
                     rows[1][lane], rows[2][lane], &matrices[first + lane]);
        }
    }
}

static void bind(const sinew_affine *matrices, const uint32_t *joints,
                 const sinew_affine *inverse_binds, uint32_t count, sinew_affine *palette)
{
    for (uint32_t i = 0; i < count; i++) {
        const sinew_affine *inverse = &inverse_binds[i];
        multiply(&matrices[joints[i]], quad_load(inverse->m[0]), quad_load(inverse->m[1]),
                 quad_load(inverse->m[2]), &palette[i]);
    }
}

static const anim_kernels wide_anim_kernels = {to_model, bind};

#endif
