#include "rig/joints.h"

uint32_t sinew_common_joint(const sinew_skeleton *skeleton, uint32_t a, uint32_t b)
{
    while (a != b && a != SINEW_NONE && b != SINEW_NONE) {
        if (a > b)
            a = skeleton->parents[a];
        else
            b = skeleton->parents[b];
    }
    return a == b ? a : SINEW_NONE;
}

sinew_vec3 sinew_joint_position(const sinew_pose *pose, uint32_t joint)
{
    return find_point(pose, joint, (sinew_vec3){0});
}

sinew_quat sinew_joint_orientation(const sinew_pose *pose, uint32_t joint)
{
    const sinew_affine matrix = find_matrix(pose, joint);
    return sinew_affine_to_transform(&matrix).rotation;
}

/* An axis is normal to the plane that it turns, so it goes by the transpose. */
sinew_vec3 sinew_axis_within(const sinew_affine *matrix, sinew_vec3 axis)
{
    const sinew_vec3 within = {vec3_dot(affine_column(matrix, 0), axis),
                               vec3_dot(affine_column(matrix, 1), axis),
                               vec3_dot(affine_column(matrix, 2), axis)};
    return vec3_scale(vec3_normalize(within),
                      copysignf(vec3_length(axis), affine_determinant(matrix)));
}

sinew_vec3 sinew_axis_beyond(const sinew_affine *matrix, sinew_vec3 axis)
{
    return vec3_scale(sinew_affine_normal(matrix, axis), affine_determinant(matrix) < 0 ? -1 : 1);
}

void sinew_joint_orient(sinew_pose *pose, uint32_t joint, sinew_quat orientation, float weight)
{
    const sinew_affine parent = find_matrix(pose, pose->skeleton->parents[joint]);
    const sinew_quat turn = quat_mul(orientation,
                                     quat_conjugate(sinew_joint_orientation(pose, joint))),
                     local = joint_rotation(pose, joint);
    const sinew_vec3 axis = sinew_axis_within(&parent, (sinew_vec3){turn.x, turn.y, turn.z});
    const sinew_quat turned =
        quat_normalize(quat_mul((sinew_quat){axis.x, axis.y, axis.z, turn.w}, local));
    if (affine_determinant(&parent) != 0)
        joint_set_rotation(pose, joint, sinew_quat_slerp(local, turned, weight));
}

void sinew_joint_move(sinew_pose *pose, uint32_t joint, sinew_vec3 position, float weight)
{
    sinew_affine undo = find_matrix(pose, pose->skeleton->parents[joint]);
    sinew_transform local = joint_get(pose->groups, joint);
    if (!sinew_affine_invert(&undo, &undo))
        return;
    local.translation = vec3_lerp(local.translation, affine_point(&undo, position), weight);
    joint_put(pose->groups, joint, &local);
}

/* By way of the direction halfway, which keeps its digits as the two come to be opposite. */
sinew_quat sinew_quat_arc(sinew_vec3 from, sinew_vec3 to)
{
    from = vec3_normalize(from);
    to = vec3_normalize(to);
    if (vec3_is_zero(from) || vec3_is_zero(to))
        return QUAT_IDENTITY;
    sinew_vec3 half = vec3_add(from, to);
    half = vec3_dot(half, half) > 1e-8f ? half : vec3_perpendicular(from);
    const sinew_vec3 axis = vec3_cross(from, half);
    return quat_normalize((sinew_quat){axis.x, axis.y, axis.z, vec3_dot(from, half)});
}

float sinew_vec3_angle(sinew_vec3 a, sinew_vec3 b)
{
    a = vec3_normalize(a);
    b = vec3_normalize(b);
    return (float)sinew_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

bool sinew_tour_clips(sinew_context *context, const sinew_model *model, pose_visitor *visit,
                      void *user)
{
    enum { STOPS = 24 }; /* in each clip */
    sinew_pose *pose = sinew_pose_create(context, sinew_model_skeleton(model));
    if (!pose)
        return false;
    visit(user, pose);
    for (uint32_t i = 0; sinew_model_clip(model, i); i++) {
        const sinew_clip *clip = sinew_model_clip(model, i);
        for (int stop = 0; stop <= STOPS; stop++) {
            sinew_clip_sample(clip, sinew_clip_describe(clip)->end * (float)stop / STOPS, pose);
            visit(user, pose);
        }
    }
    sinew_pose_destroy(pose);
    return true;
}
