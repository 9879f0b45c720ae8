#include "anim/kernels.h"
#include "base/math.h"

sinew_pose *sinew_pose_create(sinew_context *context, const sinew_skeleton *skeleton)
{
    enum { HEADER_BYTES = 64 }; /* keeps the groups on a cache line */
    _Static_assert(sizeof(sinew_pose) <= HEADER_BYTES, "a pose's header has outgrown its place");

    size_t group_bytes = groups_for(skeleton->joint_count) * sizeof(joint_group);
    size_t channel_bytes = skeleton->channel_count * sizeof(float);
    char *memory = sinew_allocate(context, HEADER_BYTES + group_bytes + channel_bytes, 1);
    if (!memory)
        return NULL;
    sinew_pose *pose = (void *)memory;
    pose->skeleton = skeleton;
    pose->groups = (void *)(memory + HEADER_BYTES);
    pose->channels = (void *)(memory + HEADER_BYTES + group_bytes);
    sinew_pose_reset(pose);
    return pose;
}

void sinew_pose_destroy(sinew_pose *pose)
{
    sinew_release(pose);
}

void sinew_pose_reset(sinew_pose *pose)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    memcpy(pose->groups, skeleton->rest, groups_for(skeleton->joint_count) * sizeof(joint_group));
    memcpy(pose->channels, skeleton->rest_channels, skeleton->channel_count * sizeof(float));
}

sinew_transform sinew_pose_joint(const sinew_pose *pose, uint32_t joint)
{
    return joint < pose->skeleton->joint_count ? joint_get(pose->groups, joint)
                                               : TRANSFORM_IDENTITY;
}

void sinew_pose_set_joint(sinew_pose *pose, uint32_t joint, const sinew_transform *local)
{
    if (joint < pose->skeleton->joint_count)
        joint_put(pose->groups, joint, local);
}

float *sinew_pose_channels(sinew_pose *pose)
{
    return pose->channels;
}

void sinew_pose_to_model(const sinew_pose *pose, uint32_t count, sinew_affine *matrices)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    skeleton->kernels->to_model(pose->groups, skeleton->parents,
                                SINEW_MIN(count, skeleton->joint_count), matrices);
}
