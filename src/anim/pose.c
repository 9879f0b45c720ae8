#include "anim/skeleton.h"
#include "base/math.h"

static void start_pose(sinew_pose *pose, const sinew_skeleton *skeleton, void *floats)
{
    *pose = (sinew_pose){skeleton, floats, (float *)floats + channel_slot(skeleton, 0)};
    sinew_pose_reset(pose);
}

sinew_pose *sinew_pose_create(sinew_context *context, const sinew_skeleton *skeleton)
{
    enum { HEADER_BYTES = 64 }; /* keeps the groups on a cache line */
    _Static_assert(sizeof(sinew_pose) <= HEADER_BYTES, "a pose's header has outgrown its place");

    void *memory = sinew_allocate(context, HEADER_BYTES + skeleton->float_count * sizeof(float), 1);
    if (memory)
        start_pose(memory, skeleton, (char *)memory + HEADER_BYTES);
    return memory;
}

bool sinew_pose_place(sinew_arena *arena, const sinew_skeleton *skeleton, sinew_pose *pose)
{
    void *floats =
        sinew_arena_take(arena, skeleton->float_count / SINEW_LANES, SINEW_LANES * sizeof(float));
    if (floats)
        start_pose(pose, skeleton, floats);
    return floats != NULL;
}

void sinew_pose_destroy(sinew_pose *pose)
{
    sinew_release(pose);
}

void sinew_pose_reset(sinew_pose *pose)
{
    memcpy(pose->groups, pose->skeleton->rest, pose->skeleton->float_count * sizeof(float));
}

bool sinew_pose_copy(const sinew_pose *pose, sinew_pose *out)
{
    if (pose->skeleton != out->skeleton)
        return false;
    memmove(out->groups, pose->groups, pose->skeleton->float_count * sizeof(float));
    return true;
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
