/* The rotations of a pose's joints, apart from their places and sizes. */
#ifndef SINEW_RIG_TURNS_H
#define SINEW_RIG_TURNS_H

#include "anim/skeleton.h"
#include "base/math.h"

static inline sinew_quat quat_at(const float *floats, size_t slot)
{
    const float *at = floats + slot;
    return (sinew_quat){at[0], at[SINEW_LANES], at[2 * SINEW_LANES], at[3 * SINEW_LANES]};
}

static inline sinew_vec3 vec3_at(const float *floats, size_t slot)
{
    const float *at = floats + slot;
    return (sinew_vec3){at[0], at[SINEW_LANES], at[2 * SINEW_LANES]};
}

static inline void put_at(float *floats, size_t slot, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        floats[slot + i * SINEW_LANES] = values[i];
}

/* The signs of a scale are a half turn, and perhaps a factor of -1, which commutes with every turn.
 * This is the half turn's axis, 1 to 3, or 0 for none. */
static inline uint32_t scale_flip(sinew_vec3 scale)
{
    bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    return y == z ? x != y : x == z ? 2 : 3;
}

static inline sinew_quat flip_turn(uint32_t flip)
{
    return (sinew_quat){(float)(flip == 1), (float)(flip == 2), (float)(flip == 3),
                        (float)(flip == 0)};
}

/* Every joint's rotation in model space, flips and all. */
static inline void find_turns(const sinew_pose *pose, sinew_quat *turns)
{
    for (uint32_t joint = 0; joint < pose->skeleton->joint_count; joint++) {
        const sinew_transform local = joint_get(pose->groups, joint);
        const uint32_t parent = pose->skeleton->parents[joint];
        const sinew_quat own = quat_mul(local.rotation, flip_turn(scale_flip(local.scale)));
        turns[joint] = quat_normalize(parent == SINEW_NONE ? own : quat_mul(turns[parent], own));
    }
}

/* A joint's matrix in model space; the identity for SINEW_NONE. */
static inline sinew_affine find_matrix(const sinew_pose *pose, uint32_t joint)
{
    sinew_affine matrix = AFFINE_IDENTITY;
    for (; joint != SINEW_NONE; joint = pose->skeleton->parents[joint]) {
        const sinew_transform local = joint_get(pose->groups, joint);
        const sinew_affine own = sinew_affine_from_transform(&local);
        matrix = sinew_affine_mul(&own, &matrix);
    }
    return matrix;
}

/* Where a point of a joint's space is in model space. */
static inline sinew_vec3 find_point(const sinew_pose *pose, uint32_t joint, sinew_vec3 point)
{
    for (; joint != SINEW_NONE; joint = pose->skeleton->parents[joint]) {
        const sinew_transform local = joint_get(pose->groups, joint);
        point =
            vec3_add(local.translation, quat_rotate(local.rotation, vec3_mul(local.scale, point)));
    }
    return point;
}

/* What is left of `v` at right angles to `axis`, which has unit length. */
static inline sinew_vec3 vec3_across(sinew_vec3 v, sinew_vec3 axis)
{
    return vec3_sub(v, vec3_scale(axis, vec3_dot(v, axis)));
}

#endif
