/* Single joints of a pose in model space, for solvers that touch only a few. */
#ifndef SINEW_RIG_JOINTS_H
#define SINEW_RIG_JOINTS_H

#include "rig/turns.h"

#include <sinew/model.h>

/* The rest pose, to read only. */
static inline sinew_pose rest_pose_of(const sinew_skeleton *skeleton)
{
    return (sinew_pose){skeleton, (joint_group *)skeleton->rest};
}

static inline sinew_quat joint_rotation(const sinew_pose *pose, uint32_t joint)
{
    return quat_at(pose_floats(pose), joint_slot(joint, ROW_ROTATION));
}

static inline void joint_set_rotation(sinew_pose *pose, uint32_t joint, sinew_quat q)
{
    joint_write(pose->groups, joint, ROW_ROTATION, (const float[]){q.x, q.y, q.z, q.w}, 4);
}

/* Strictly above it. `joint` is in range. */
static inline bool joint_is_above(const sinew_skeleton *skeleton, uint32_t upper, uint32_t joint)
{
    do
        joint = skeleton->parents[joint];
    while (joint != SINEW_NONE && joint > upper);
    return joint == upper && upper != SINEW_NONE;
}

/* The lowest joint that is, or is above, both; or SINEW_NONE. */
uint32_t sinew_common_joint(const sinew_skeleton *skeleton, uint32_t a, uint32_t b);

sinew_vec3 sinew_joint_position(const sinew_pose *pose, uint32_t joint);
/* As sinew_affine_to_transform finds it. */
sinew_quat sinew_joint_orientation(const sinew_pose *pose, uint32_t joint);

/* An axis of rotation in the space that `matrix` maps from, at the same length. */
sinew_vec3 sinew_axis_within(const sinew_affine *matrix, sinew_vec3 axis);

/* The other way, for one of unit length. */
sinew_vec3 sinew_axis_beyond(const sinew_affine *matrix, sinew_vec3 axis);

/* Each goes `weight` of the way, and leaves a joint whose parent has a scale of 0 alone. */
void sinew_joint_orient(sinew_pose *pose, uint32_t joint, sinew_quat orientation, float weight);
void sinew_joint_move(sinew_pose *pose, uint32_t joint, sinew_vec3 position, float weight);

/* The least turn from one direction to another, of any lengths; none if either is 0. */
sinew_quat sinew_quat_arc(sinew_vec3 from, sinew_vec3 to);
float sinew_vec3_angle(sinew_vec3 a, sinew_vec3 b);

/* The mean length of its axes. */
static inline float affine_mean_scale(const sinew_affine *a)
{
    return (vec3_length(affine_column(a, 0)) + vec3_length(affine_column(a, 1)) +
            vec3_length(affine_column(a, 2))) /
           3;
}

/* Adds `factor` times v times its transpose. */
static inline void affine_add_outer_product(sinew_affine *sum, sinew_vec3 v, float factor)
{
    const float parts[3] = {v.x, v.y, v.z};
    for (int row = 0; row < 3; row++)
        vec3_store(sum->m[row],
                   vec3_add(vec3_load(sum->m[row]), vec3_scale(v, factor * parts[row])));
}

/* Shows `visit` the rest pose, and poses from all through the model's clips. */
typedef void pose_visitor(void *user, const sinew_pose *pose);
bool sinew_tour_clips(sinew_context *context, const sinew_model *model, pose_visitor *visit,
                      void *user);

#endif
