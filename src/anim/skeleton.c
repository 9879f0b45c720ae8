#include "anim/skeleton.h"

#include "anim/kernels.h"
#include "base/math.h"

sinew_skeleton *sinew_skeleton_build(sinew_arena *arena, const sinew_joint *joints,
                                     uint32_t joint_count, const sinew_channel *channels,
                                     uint32_t channel_count)
{
    sinew_skeleton *skeleton = SINEW_NEW(arena, sinew_skeleton, 1);
    uint32_t *parents = SINEW_NEW(arena, uint32_t, joint_count);
    size_t rows = (size_t)groups_for(joint_count) * TRANSFORM_ROWS + groups_for(channel_count);
    joint_group *rest = sinew_arena_new(arena, rows, SINEW_LANES * sizeof(float));
    if (!skeleton || !parents || !rest)
        return NULL;
    float *rest_channels = (float *)(rest + groups_for(joint_count));

    for (uint32_t joint = 0; joint < joint_count; joint++) {
        parents[joint] = joints[joint].parent;
        joint_put(rest, joint, &joints[joint].rest);
    }
    for (uint32_t spare = joint_count; spare % SINEW_LANES; spare++)
        joint_put(rest, spare, &TRANSFORM_IDENTITY);
    for (uint32_t channel = 0; channel < channel_count; channel++)
        rest_channels[channel] = channels[channel].rest;

    *skeleton = (sinew_skeleton){
        .joint_count = joint_count,
        .channel_count = channel_count,
        .parents = parents,
        .float_count = rows * SINEW_LANES,
        .rest = (const float *)rest,
        .joints = joints,
        .channels = channels,
        .kernels = sinew_anim_kernels(sinew_context_simd(arena->context)),
    };
    return skeleton;
}

uint32_t sinew_skeleton_joint_count(const sinew_skeleton *skeleton)
{
    return skeleton->joint_count;
}

uint32_t sinew_skeleton_channel_count(const sinew_skeleton *skeleton)
{
    return skeleton->channel_count;
}

const sinew_joint *sinew_skeleton_joint(const sinew_skeleton *skeleton, uint32_t index)
{
    return index < skeleton->joint_count ? &skeleton->joints[index] : NULL;
}

const sinew_channel *sinew_skeleton_channel(const sinew_skeleton *skeleton, uint32_t index)
{
    return index < skeleton->channel_count ? &skeleton->channels[index] : NULL;
}

uint32_t sinew_skeleton_find_joint(const sinew_skeleton *skeleton, const char *name)
{
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++)
        if (strcmp(skeleton->joints[joint].name, name) == 0)
            return joint;
    return SINEW_NONE;
}

uint32_t sinew_skeleton_find_channel(const sinew_skeleton *skeleton, const char *name)
{
    for (uint32_t channel = 0; channel < skeleton->channel_count; channel++)
        if (strcmp(skeleton->channels[channel].name, name) == 0)
            return channel;
    return SINEW_NONE;
}

uint32_t sinew_skeleton_drive_channel(const sinew_skeleton *skeleton, const char *name, float value,
                                      bool add, float *channels)
{
    uint32_t found = 0;
    for (uint32_t channel = 0; channel < skeleton->channel_count; channel++) {
        if (strcmp(skeleton->channels[channel].name, name) == 0) {
            channels[channel] = add ? channels[channel] + value : value;
            found++;
        }
    }
    return found;
}
