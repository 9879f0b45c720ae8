/* Poses in other spaces than their parents'. */
#include "anim/kernels.h"
#include "base/math.h"

/* Below this cosine between two axes, a matrix shears only by rounding. */
#define SHEAR_NOISE 1e-3f

void sinew_pose_to_model(const sinew_pose *pose, uint32_t count, sinew_affine *matrices)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    skeleton->kernels->to_model(pose->groups, skeleton->parents,
                                SINEW_MIN(count, skeleton->joint_count), matrices);
}

bool sinew_pose_from_model(sinew_pose *pose, uint32_t count, const sinew_affine *matrices)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    bool exact = true;
    for (uint32_t joint = 0; joint < count && joint < skeleton->joint_count; joint++) {
        uint32_t parent = skeleton->parents[joint];
        sinew_affine undo = AFFINE_IDENTITY;
        if (parent != SINEW_NONE && !sinew_affine_invert(&matrices[parent], &undo)) {
            exact = false;
            continue;
        }
        sinew_affine local = sinew_affine_mul(&undo, &matrices[joint]);
        sinew_transform parts = sinew_affine_to_transform(&local);
        joint_put(pose->groups, joint, &parts);
        exact = exact && sinew_affine_shear(&local) < SHEAR_NOISE;
    }
    return exact;
}

/* A rest scale of 0 is taken as 1, both ways, so that nothing is lost. */
static sinew_transform usable_rest(const sinew_skeleton *skeleton, uint32_t joint)
{
    sinew_transform rest = skeleton->joints[joint].rest;
    sinew_vec3 s = rest.scale;
    rest.scale = (sinew_vec3){s.x != 0 ? s.x : 1, s.y != 0 ? s.y : 1, s.z != 0 ? s.z : 1};
    return rest;
}

static sinew_vec3 vec3_div(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

void sinew_pose_to_binding(sinew_pose *pose)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        sinew_transform rest = usable_rest(skeleton, i), local = joint_get(pose->groups, i);
        sinew_quat undo = quat_conjugate(rest.rotation);
        sinew_vec3 moved = quat_rotate(undo, vec3_sub(local.translation, rest.translation));
        joint_put(pose->groups, i,
                  &(sinew_transform){vec3_div(moved, rest.scale), quat_mul(undo, local.rotation),
                                     vec3_div(local.scale, rest.scale)});
    }
    for (uint32_t i = 0; i < skeleton->channel_count; i++)
        pose->channels[i] -= skeleton->channels[i].rest;
}

void sinew_pose_from_binding(sinew_pose *pose)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        sinew_transform rest = usable_rest(skeleton, i), bound = joint_get(pose->groups, i);
        sinew_vec3 moved = quat_rotate(rest.rotation, vec3_mul(bound.translation, rest.scale));
        joint_put(pose->groups, i,
                  &(sinew_transform){vec3_add(rest.translation, moved),
                                     quat_mul(rest.rotation, bound.rotation),
                                     vec3_mul(bound.scale, rest.scale)});
    }
    for (uint32_t i = 0; i < skeleton->channel_count; i++)
        pose->channels[i] += skeleton->channels[i].rest;
}
