/* How a body stands: the pose that it is measured in, its floor, and each joint's own axes. */
#ifndef SINEW_RIG_BODY_STANCE_H
#define SINEW_RIG_BODY_STANCE_H

#include "rig/body/body.h"

typedef struct stance {
    sinew_pose pose; /* the reference */
    const char *pose_name;
    sinew_affine *matrices; /* in that pose, like these: */
    sinew_quat *turns;
    /* For each joint, the turn from how it would lie in a T-pose that faces +Z with Y up. */
    sinew_quat *frames;

    sinew_quat stage; /* the frame of the rig's own space: +X to the left, Y up and +Z ahead */
    sinew_vec3 up;
    sinew_vec3 origin; /* where it stands, at the height of its ankles */
    float leg;
    bool on_all_fours;
    bool is_uneven; /* no pose with like sides was found, so the frames are rough */
} stance;

/* Only the pose, `given` or at rest, in which every frame is the identity. */
bool sinew_stance_open(sinew_arena *arena, const sinew_model *model, const sinew_pose *given,
                       stance *s);

/* The rest of it, for a whole body. It swaps the body's sides if that faces the other way. */
bool sinew_stance_measure(sinew_arena *arena, rig_body *body, bool pose_is_given, stance *s);

/* Sets the frames from the pose. `feet` are the feet's frames where the pose is no guide to them,
 * or NULL. */
void sinew_find_frames(const rig_body *body, const sinew_quat *feet, stance *s);

/* From a joint's T-pose frame to its own space, so that its turn times this is its frame in any
 * pose. */
static inline sinew_quat stance_axes(const stance *s, uint32_t joint)
{
    return quat_mul(quat_conjugate(s->turns[joint]), s->frames[joint]);
}

/* Each is the identity for SINEW_NONE, as is the inverse of a joint of no size. */
static inline sinew_affine stance_matrix(const stance *s, uint32_t joint)
{
    return joint == SINEW_NONE ? AFFINE_IDENTITY : s->matrices[joint];
}

static inline sinew_affine stance_undo(const stance *s, uint32_t joint)
{
    sinew_affine matrix = stance_matrix(s, joint), inverse = AFFINE_IDENTITY;
    sinew_affine_invert(&matrix, &inverse);
    return inverse;
}

/* A body in some pose. */
typedef struct posed_body {
    const rig_body *body;
    const sinew_affine *matrices;
} posed_body;

static inline sinew_vec3 place_of(posed_body p, uint32_t role, uint32_t side)
{
    return affine_column(&p.matrices[body_at(p.body, role, side)], 3);
}

static inline sinew_vec3 middle_of(posed_body p, uint32_t role)
{
    return vec3_lerp(place_of(p, role, SIDE_LEFT), place_of(p, role, SIDE_RIGHT), 0.5f);
}

static inline sinew_vec3 direction(sinew_vec3 from, sinew_vec3 to)
{
    return vec3_normalize(vec3_sub(to, from));
}

/* From the right one of a pair to the left. */
static inline sinew_vec3 left_of(posed_body p, uint32_t role)
{
    return direction(place_of(p, role, SIDE_RIGHT), place_of(p, role, SIDE_LEFT));
}

/* From a joint of a limb to the next. */
static inline sinew_vec3 along(posed_body p, uint32_t role, uint32_t side)
{
    return direction(place_of(p, role, side), place_of(p, role + 1, side));
}

/* The frame with exactly this up, and with its left as near as may be. */
static inline sinew_quat upright_frame(sinew_vec3 up, sinew_vec3 left)
{
    left = vec3_across(left, up);
    left = vec3_length(left) > 1e-3f ? vec3_normalize(left) : vec3_perpendicular(up);
    const sinew_affine axes = affine_from_columns(left, up, vec3_cross(left, up), (sinew_vec3){0});
    return sinew_affine_to_transform(&axes).rotation;
}

static inline sinew_vec3 nearest_axis(sinew_vec3 v)
{
    const float x = fabsf(v.x), y = fabsf(v.y), z = fabsf(v.z);
    if (y >= x && y >= z)
        return (sinew_vec3){0, copysignf(1, v.y), 0};
    return x >= z ? (sinew_vec3){copysignf(1, v.x), 0, 0} : (sinew_vec3){0, 0, copysignf(1, v.z)};
}

/* From its feet to its shoulders; to its hips if it is on all fours. */
static inline sinew_vec3 upward(posed_body p, bool on_all_fours)
{
    return direction(middle_of(p, ROLE_FOOT),
                     middle_of(p, on_all_fours ? ROLE_UPPER_LEG : ROLE_UPPER_ARM));
}

#endif
