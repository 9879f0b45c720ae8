/* Aiming. From the root down, each joint takes an equal share of the turn that is left. */
#include "rig/ik/strand.h"

#define HALF_TURN ((float)SINEW_PI)
/* A turn that stops short fades out within this angle of a half turn. */
#define BEHIND_WITHIN ((float)(20 * SINEW_DEGREE))
/* Within this share of the bones' length from a joint, a target turns it less and less. */
#define NEAR_JOINT 0.1f

typedef struct ray {
    sinew_vec3 from, along;
} ray;

static ray carry_ray(const sinew_affine *matrix, ray r)
{
    return (ray){affine_point(matrix, r.from), vec3_normalize(affine_direction(matrix, r.along))};
}

static ray model_ray(const strand *s, const sinew_aim *goal)
{
    return carry_ray(&s->to_model,
                     carry_ray(&s->spaces[s->count], (ray){goal->eye, goal->forward}));
}

/* A half turn may go either way round, and the two ways part if they stop short of it, at `most`.
 * This is what to keep of such a turn toward `angle`, so that they meet at none. */
static float fade_behind(float angle, float most)
{
    const float left = SINEW_MAX(HALF_TURN - angle, 0),
                within = SINEW_MIN(HALF_TURN - most, BEHIND_WITHIN);
    return left < within ? left / within : 1;
}

static sinew_quat share_of(sinew_quat turn, float share)
{
    return sinew_quat_slerp(
        QUAT_IDENTITY, turn,
        share * fade_behind(sinew_quat_angle(QUAT_IDENTITY, turn), share * HALF_TURN));
}

/* The target, or the point within the cone that stands for it. */
static sinew_vec3 limit_target(ray now, const sinew_aim *goal)
{
    const sinew_vec3 wanted = vec3_sub(goal->target, now.from);
    const float angle = sinew_vec3_angle(now.along, wanted),
                most = SINEW_MIN(goal->max_angle, HALF_TURN),
                taken = SINEW_MIN(angle, most) *
                        fade_behind(angle, float_clamp(goal->weight, 0, 1) * most);
    if (!(taken < angle))
        return goal->target;
    const sinew_quat turn =
        sinew_quat_slerp(QUAT_IDENTITY, sinew_quat_arc(now.along, wanted), taken / angle);
    return vec3_add(now.from, vec3_scale(quat_rotate(turn, now.along), vec3_length(wanted)));
}

/* The turn about the origin that takes the ray through the target: its point at the target's
 * distance goes there. */
static sinew_quat turn_onto(ray r, sinew_vec3 target)
{
    const sinew_vec3 nearest = vec3_sub(r.from, vec3_scale(r.along, vec3_dot(r.from, r.along)));
    const float beyond = vec3_dot(target, target) - vec3_dot(nearest, nearest);
    return sinew_quat_arc(vec3_add(nearest, vec3_scale(r.along, sqrtf(SINEW_MAX(beyond, 0)))),
                          target);
}

/* A share of the turn about the line to the target that brings `up` nearest to `sky`. It fades out
 * as the line comes to the vertical, where there is no up. */
static sinew_quat level(sinew_vec3 line, sinew_vec3 up, sinew_vec3 sky, float share)
{
    line = vec3_normalize(line);
    const sinew_vec3 side = vec3_cross(up, line), wanted = vec3_cross(vec3_normalize(sky), line);
    const double angle =
        sinew_atan2(vec3_dot(vec3_cross(side, wanted), line), vec3_dot(side, wanted));
    return share_of(sinew_quat_from_axis(line, angle),
                    share * SINEW_MIN(4 * vec3_length(wanted), 1));
}

/* From the eye to the root, and on to its parent if that is a bone: an object's place is no length.
 */
static float measure_bones(const strand *s, const sinew_skeleton *skeleton, sinew_vec3 eye)
{
    const uint32_t above = skeleton->parents[s->joints[0]];
    float length = vec3_length(affine_direction(&s->spaces[s->count], eye));
    if (above != SINEW_NONE && skeleton->joints[above].kind == SINEW_JOINT_BONE)
        length += vec3_length(strand_position(s, 0));
    for (uint32_t i = 1; i < s->count; i++)
        length += vec3_distance(strand_position(s, i - 1), strand_position(s, i));
    return length;
}

static void turn_joint(strand *s, uint32_t index, const sinew_aim *goal, sinew_vec3 target,
                       float close)
{
    sinew_affine undo;
    if (!sinew_affine_invert(&s->spaces[index], &undo))
        return;
    const float distance = vec3_distance(strand_position(s, index), target),
                share = distance < close ? distance / close : 1;
    sinew_transform *local = &s->locals[index];
    const sinew_affine eyes = sinew_affine_mul(&undo, &s->spaces[s->count]);
    ray r = carry_ray(&eyes, (ray){goal->eye, goal->forward});
    r.from = vec3_sub(r.from, local->translation);
    target = vec3_sub(affine_point(&undo, target), local->translation);
    sinew_quat turn = share_of(turn_onto(r, target), share / (float)(s->count - index));
    if (index + 1 == s->count && !vec3_is_zero(goal->up))
        turn = quat_mul(level(target, quat_rotate(turn, affine_direction(&eyes, goal->up)),
                              affine_direction(&undo, affine_column(&s->from_model, 1)), share),
                        turn);
    local->rotation = quat_normalize(quat_mul(turn, local->rotation));
    sinew_strand_refresh(s, index);
}

float sinew_ik_aim(sinew_pose *pose, const sinew_aim *goal)
{
    sinew_aim own = sinew_aim_defaults();
    sinew_adopt(&own, goal);
    const float sizes = vec3_length(own.eye) + vec3_length(own.forward) + vec3_length(own.target) +
                        vec3_length(own.up);
    strand s;
    if (!(sizes <= FLT_MAX) || vec3_is_zero(own.forward) || !(own.max_angle >= 0) ||
        !sinew_strand_open(pose, own.root, own.joint, &s))
        return INFINITY;
    const sinew_vec3 target = affine_point(&s.from_model, limit_target(model_ray(&s, &own), &own));
    const float close = NEAR_JOINT * measure_bones(&s, pose->skeleton, own.eye);
    for (uint32_t i = 0; i < s.count; i++)
        turn_joint(&s, i, &own, target, close);
    if (!sinew_strand_close(&s, s.count, own.weight, pose))
        return INFINITY;
    const ray aimed = model_ray(&s, &own);
    return sinew_vec3_angle(aimed.along, vec3_sub(own.target, aimed.from));
}
