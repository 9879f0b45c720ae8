/* Blending two poses. */
#include "anim/kernels.h"
#include "anim/mask.h"
#include "base/math.h"

static bool agree(const sinew_pose *a, const sinew_pose *b, const sinew_mask *mask,
                  const sinew_pose *out)
{
    return a->skeleton == out->skeleton && (!b || b->skeleton == out->skeleton) &&
           (!mask || mask->skeleton == out->skeleton);
}

/* A NULL `b` is the rest pose. */
static bool mix_poses(pose_mix how, const sinew_pose *a, const sinew_pose *b, float weight,
                      const sinew_mask *mask, sinew_pose *out)
{
    const sinew_skeleton *skeleton = out->skeleton;
    if (!agree(a, b, mask, out))
        return false;
    mix_task task = {.out = pose_floats(out),
                     .a = pose_floats(a),
                     .b = b ? pose_floats(b) : skeleton->rest,
                     .mask = mask ? mask->weights : NULL,
                     .weight = weight,
                     .group_count = groups_for(skeleton->joint_count),
                     .channel_rows = groups_for(skeleton->channel_count)};
    skeleton->kernels->mix(&task, how);
    return true;
}

bool sinew_pose_lerp(const sinew_pose *a, const sinew_pose *b, float t, const sinew_mask *mask,
                     sinew_pose *out)
{
    return mix_poses(MIX_LERP, a, b, share_or_zero(t), mask, out);
}

bool sinew_pose_slerp(const sinew_pose *a, const sinew_pose *b, float t, const sinew_mask *mask,
                      sinew_pose *out)
{
    const sinew_skeleton *skeleton = out->skeleton;
    if (!agree(a, b, mask, out))
        return false;
    t = share_or_zero(t);
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        float share = mask ? t * mask->weights[i] : t;
        sinew_transform from = joint_get(a->groups, i), to = joint_get(b->groups, i);
        joint_put(out->groups, i,
                  &(sinew_transform){vec3_lerp(from.translation, to.translation, share),
                                     sinew_quat_slerp(from.rotation, to.rotation, share),
                                     vec3_lerp(from.scale, to.scale, share)});
    }
    for (uint32_t i = 0; i < skeleton->channel_count; i++)
        out->channels[i] = float_lerp(a->channels[i], b->channels[i],
                                      mask ? t * mask->weights[mask_channel_slot(skeleton, i)] : t);
    return true;
}

bool sinew_pose_subtract(const sinew_pose *pose, const sinew_pose *reference, sinew_pose *out)
{
    return mix_poses(MIX_SUBTRACT, pose, reference, 1, NULL, out);
}

bool sinew_pose_add(const sinew_pose *base, const sinew_pose *additive, float weight,
                    const sinew_mask *mask, sinew_pose *out)
{
    weight = finite_or_zero(weight);
    return mix_poses(weight < 0 ? MIX_TAKE_AWAY : MIX_ADD, base, additive, fabsf(weight), mask,
                     out);
}
