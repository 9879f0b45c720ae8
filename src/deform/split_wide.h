/* From matrices to stretches and dual quaternions, over wide floats, which serve plain C too.
 * Include one instruction set's wide header first. */
#ifndef SINEW_DEFORM_SPLIT_WIDE_H
#define SINEW_DEFORM_SPLIT_WIDE_H

#include "base/wide_math.h"
#include "deform/kernels.h"

enum { MOST_POLAR_STEPS = 8 };

/* A stretch this near a uniform scale, as a share of it, is that scale with rounding on top. */
#define UNIFORM_WITHIN 1e-5f

/* Returns the determinant. */
static SINEW_ALWAYS_INLINE wide find_cofactors(const wide m[9], wide cofactors[9])
{
    SINEW_UNROLL
    for (size_t i = 0; i < 3; i++)
        wide_cross(m + (i + 1) % 3 * 3, m + (i + 2) % 3 * 3, cofactors + i * 3);
    return wide_dot(m, cofactors, 3);
}

/* Turns `m` into the rotation of its polar decomposition, by the scaled Newton iteration of Higham,
 * "Computing the Polar Decomposition with Applications". Cofactors stand in for the inverse, so a
 * scale of zero divides nothing. A mirror is first taken to be one in X. */
static SINEW_ALWAYS_INLINE void nearest_rotation(wide m[9])
{
    const wide norm_of_rotation = wide_splat(1.73205081f);
    wide cofactors[9];
    wide_normalize(m, 9, norm_of_rotation);
    wide mirrored = wide_add(find_cofactors(m, cofactors), wide_splat(1e-6f));
    SINEW_UNROLL
    for (int i = 0; i < 9; i += 3)
        m[i] = wide_negate_where_negative(m[i], mirrored);

    /* At this norm only a rotation has a determinant of 1. From near that, one step finishes. A
     * lane that has finished is left alone, so that no result depends on its neighbours. */
    wide unfinished = wide_splat(-1);
    for (int step = 0; step < MOST_POLAR_STEPS && wide_negative_lanes(unfinished); step++) {
        wide far = wide_sub(find_cofactors(m, cofactors), wide_splat(1 - 2e-6f)), mean[9];
        wide_normalize(cofactors, 9, norm_of_rotation);
        SINEW_UNROLL
        for (int i = 0; i < 9; i++)
            mean[i] = wide_add(m[i], cofactors[i]);
        wide_normalize(mean, 9, norm_of_rotation);
        SINEW_UNROLL
        for (int i = 0; i < 9; i++)
            m[i] = wide_where_negative(unfinished, mean[i], m[i]);
        unfinished = wide_max(unfinished, far);
    }
}

/* Shepperd's method: each row here is a multiple of the quaternion, and the largest is precise. */
static SINEW_ALWAYS_INLINE void quaternion_of(const wide m[9], wide q[4])
{
    const wide one = wide_splat(1), sum = wide_add(m[0], m[4]), gap = wide_sub(m[0], m[4]);
    const wide above = wide_add(one, m[8]), below = wide_sub(one, m[8]);
    const wide xy = wide_add(m[1], m[3]), xz = wide_add(m[2], m[6]), yz = wide_add(m[5], m[7]);
    const wide wx = wide_sub(m[7], m[5]), wy = wide_sub(m[2], m[6]), wz = wide_sub(m[3], m[1]);
    const wide rows[3][4] = {{wide_add(below, gap), xy, xz, wx},
                             {xy, wide_sub(below, gap), yz, wy},
                             {xz, yz, wide_sub(above, sum), wz}};
    wide largest = wide_add(above, sum);
    q[0] = wx, q[1] = wy, q[2] = wz, q[3] = largest;
    SINEW_UNROLL
    for (int row = 0; row < 3; row++) {
        wide lead = wide_sub(largest, rows[row][row]);
        largest = wide_max(largest, rows[row][row]);
        SINEW_UNROLL
        for (int i = 0; i < 4; i++)
            q[i] = wide_where_negative(lead, rows[row][i], q[i]);
    }
    wide_normalize(q, 4, one);
}

/* Makes a stretch that is nearly a uniform scale exactly one. Returns a bit for each that is not.
 */
static SINEW_ALWAYS_INLINE uint32_t settle_uniform(wide stretch[3][4])
{
    const wide zero = wide_splat(0);
    wide scale = wide_mul(wide_add(wide_add(stretch[0][0], stretch[1][1]), stretch[2][2]),
                          wide_splat(1.0f / 3));
    wide allowed = wide_mul(scale, wide_splat(UNIFORM_WITHIN)), rest[9];
    SINEW_UNROLL
    for (int i = 0; i < 9; i++)
        rest[i] = wide_sub(stretch[i / 3][i % 3], i % 4 ? zero : scale);
    wide room = wide_mul_sub(allowed, allowed, wide_dot(rest, rest, 9));
    SINEW_UNROLL
    for (int i = 0; i < 9; i++)
        stretch[i / 3][i % 3] =
            wide_where_negative(room, stretch[i / 3][i % 3], i % 4 ? zero : scale);
    return wide_negative_lanes(room);
}

/* Splits WIDE_LANES matrices. Returns a bit for each whose stretch is no uniform scale. */
static SINEW_ALWAYS_INLINE uint32_t split_lanes(const sinew_affine *matrices, sinew_split *splits)
{
    wide m[3][4], turn[9], real[4], dual[4], half[3], stretch[3][4];
    SINEW_UNROLL
    for (int row = 0; row < 3; row++) {
        wide_load_quads((const float *)matrices + 4 * (size_t)row, MATRIX_FLOATS, m[row]);
        half[row] = wide_mul(m[row][3], wide_splat(0.5f));
        SINEW_UNROLL
        for (int i = 0; i < 3; i++)
            turn[3 * row + i] = m[row][i];
    }
    nearest_rotation(turn);
    quaternion_of(turn, real);

    wide_cross(half, real, dual);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        dual[i] = wide_mul_add(half[i], real[3], dual[i]);
    dual[3] = wide_sub(wide_splat(0), wide_dot(half, real, 3));

    /* From the quaternion, so that the two parts give back the matrix even where it is singular. */
    wide rotation[3][4];
    wide_rotation(real, wide_splat(2), wide_splat(1), rotation);
    SINEW_UNROLL
    for (int row = 0; row < 3; row++) {
        const wide axis[3] = {rotation[0][row], rotation[1][row], rotation[2][row]};
        SINEW_UNROLL
        for (int i = 0; i < 3; i++)
            stretch[row][i] = wide_dot(axis, (const wide[]){m[0][i], m[1][i], m[2][i]}, 3);
        stretch[row][3] = wide_splat(0);
    }
    uint32_t stretched = settle_uniform(stretch);

    float *out = (float *)splits;
    wide_store_quads(out, SPLIT_FLOATS, real);
    wide_store_quads(out + 4, SPLIT_FLOATS, dual);
    SINEW_UNROLL
    for (size_t row = 0; row < 3; row++)
        wide_store_quads(out + 8 + 4 * row, SPLIT_FLOATS, stretch[row]);
    return stretched;
}

static uint32_t split(const sinew_affine *matrices, sinew_split *splits)
{
    uint32_t stretched = 0;
    for (int lane = 0; lane < SINEW_LANES; lane += WIDE_LANES)
        stretched |= split_lanes(matrices + lane, splits + lane) << lane;
    return stretched;
}

#endif
