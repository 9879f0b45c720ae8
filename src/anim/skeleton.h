/* Skeletons and poses from inside. */
#ifndef SINEW_ANIM_SKELETON_H
#define SINEW_ANIM_SKELETON_H

#include "base/arena.h"

#include <sinew/pose.h>

/* The rows of a joint group, in the order of sinew_transform's floats. */
enum { ROW_TRANSLATION = 0, ROW_ROTATION = 3, ROW_SCALE = 7, TRANSFORM_ROWS = 10 };

enum { GROUP_FLOATS = TRANSFORM_ROWS * SINEW_LANES };

/* Eight local transforms. Lanes past the last joint hold the identity. */
typedef struct joint_group {
    float rows[TRANSFORM_ROWS][SINEW_LANES];
} joint_group;

struct sinew_skeleton {
    uint32_t joint_count, channel_count;
    const uint32_t *parents;
    size_t float_count; /* in a pose: its groups, then its channels in whole rows */
    const float *rest;
    const sinew_joint *joints;
    const sinew_channel *channels;
    const struct anim_kernels *kernels;
};

struct sinew_pose {
    const sinew_skeleton *skeleton;
    joint_group *groups;
    float *channels; /* right after the groups */
};

static inline uint32_t groups_for(uint32_t count)
{
    return (uint32_t)(((uint64_t)count + SINEW_LANES - 1) / SINEW_LANES);
}

static inline float *pose_floats(const sinew_pose *pose)
{
    return (float *)pose->groups;
}

/* Where things are among a pose's floats. */
static inline size_t joint_slot(uint32_t joint, int row)
{
    return (size_t)(joint / SINEW_LANES) * GROUP_FLOATS + (size_t)row * SINEW_LANES +
           joint % SINEW_LANES;
}

static inline size_t channel_slot(const sinew_skeleton *skeleton, uint32_t channel)
{
    return (size_t)groups_for(skeleton->joint_count) * GROUP_FLOATS + channel;
}

/* Makes `pose` one at rest, in `arena`. */
bool sinew_pose_place(sinew_arena *arena, const sinew_skeleton *skeleton, sinew_pose *pose);

/* Sets `count` consecutive rows of one joint. */
static inline void joint_write(joint_group *groups, uint32_t joint, int first_row,
                               const float *values, int count)
{
    for (int i = 0; i < count; i++)
        groups[joint / SINEW_LANES].rows[first_row + i][joint % SINEW_LANES] = values[i];
}

static inline void joint_read(const joint_group *groups, uint32_t joint, int first_row,
                              float *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = groups[joint / SINEW_LANES].rows[first_row + i][joint % SINEW_LANES];
}

static inline void joint_put(joint_group *groups, uint32_t joint, const sinew_transform *local)
{
    float values[TRANSFORM_ROWS];
    memcpy(values, local, sizeof values);
    joint_write(groups, joint, 0, values, TRANSFORM_ROWS);
}

static inline sinew_transform joint_get(const joint_group *groups, uint32_t joint)
{
    float values[TRANSFORM_ROWS];
    sinew_transform local;
    joint_read(groups, joint, 0, values, TRANSFORM_ROWS);
    memcpy(&local, values, sizeof local);
    return local;
}

/* A skeleton in `arena` over joints and channels that are valid and outlive it. */
sinew_skeleton *sinew_skeleton_build(sinew_arena *arena, const sinew_joint *joints,
                                     uint32_t joint_count, const sinew_channel *channels,
                                     uint32_t channel_count);

#endif
