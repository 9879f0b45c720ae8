/* The links between bodies. Each starts as a hinge or a ball by the shape of the limb, and is
 * widened to all that the model's clips do, so that their poses start within its limits. */
#include "rig/ik/limits.h"
#include "rig/ragdoll/ragdoll.h"

#define FULL_BEND ((float)(140 * SINEW_DEGREE))
#define LIMB_SWING ((float)(70 * SINEW_DEGREE))
#define OTHER_SWING ((float)(30 * SINEW_DEGREE))
#define HINGE_PLAY ((float)(15 * SINEW_DEGREE)) /* the most; clips twist forearms much further */
#define BALL_TWIST ((float)(20 * SINEW_DEGREE))

/* In the body's space, from rest. */
typedef struct link {
    sinew_joint_limit limit;
    sinew_quat rest;      /* the body's rotation in its parent's space */
    uint32_t child_count; /* of bodies */
    uint32_t child;
    bool is_hinge;
} link;

typedef struct linker {
    sinew_ragdoll *ragdoll;
    const rig_body *person;
    link *links;
    sinew_placement *rest, *posed;
} linker;

static sinew_vec3 pivot_of(const linker *l, uint32_t body)
{
    const sinew_pose rest = rest_pose_of(l->ragdoll->skeleton);
    return sinew_joint_position(&rest, l->ragdoll->bodies[body].joint);
}

/* From its pivot to its one child's, or else to beyond its middle. */
static sinew_vec3 bone_of(const linker *l, uint32_t body)
{
    if (l->links[body].child_count == 1)
        return vec3_sub(pivot_of(l, l->links[body].child), pivot_of(l, body));
    return vec3_scale(vec3_sub(l->rest[body].position, pivot_of(l, body)), 2);
}

/* A person's elbow or knee. In any other model, the middle of two slender bones in a row, of about
 * one length. */
static bool looks_like_a_hinge(const linker *l, uint32_t index)
{
    const sinew_body *body = &l->ragdoll->bodies[index],
                     *parent = &l->ragdoll->bodies[body->parent];

    const float lower = vec3_length(bone_of(l, index)),
                upper = vec3_length(bone_of(l, body->parent));
    const uint32_t role = l->person ? sinew_body_role(l->person, body->joint) : SINEW_NONE;
    if (l->person)
        return role == ROLE_LOWER_ARM || role == ROLE_LOWER_LEG ||
               role == role_on(ROLE_LOWER_ARM, 1) || role == role_on(ROLE_LOWER_LEG, 1);
    return parent->parent != SINEW_NONE && l->links[body->parent].child_count == 1 &&
           !l->links[body->parent].is_hinge && upper > 2 * parent->radius &&
           lower > 2 * body->radius && upper > 0.6f * lower && lower > 0.6f * upper;
}

static uint32_t find_joint_below(const linker *l, uint32_t body)
{
    const sinew_skeleton *skeleton = l->ragdoll->skeleton;
    if (l->links[body].child_count == 1)
        return l->ragdoll->bodies[l->links[body].child].joint;
    for (uint32_t i = l->ragdoll->bodies[body].joint + 1; i < skeleton->joint_count; i++)
        if (skeleton->parents[i] == l->ragdoll->bodies[body].joint &&
            !vec3_is_zero(skeleton->joints[i].rest.translation))
            return i;
    return SINEW_NONE;
}

/* It bends from straight. The limit's axis is left in model space. */
static bool start_hinge(sinew_context *context, const sinew_model *model, const linker *l,
                        uint32_t index, uint32_t end)
{
    const sinew_body *body = &l->ragdoll->bodies[index];
    const sinew_pose rest = rest_pose_of(l->ragdoll->skeleton);
    sinew_limb limb = {l->ragdoll->bodies[body->parent].joint, body->joint, end};
    if (!sinew_limb_complete(context, model, &limb))
        return false;
    const sinew_affine above = find_matrix(&rest, rest.skeleton->parents[body->joint]);
    const sinew_vec3 axis =
        sinew_axis_beyond(&above, quat_rotate(joint_rotation(&rest, body->joint), limb.hinge));
    const sinew_vec3 upper = bone_of(l, body->parent), lower = bone_of(l, index);
    const float bent =
        (float)sinew_atan2(vec3_dot(vec3_cross(upper, lower), axis), vec3_dot(upper, lower));
    l->links[index].limit = (sinew_joint_limit){body->joint, axis, SINEW_MIN(-bent, 0),
                                                SINEW_MAX(FULL_BEND - bent, 0), 0};
    l->links[body->parent].limit.swing = LIMB_SWING;
    return true;
}

static bool start_link(sinew_context *context, const sinew_model *model, const linker *l,
                       uint32_t index)
{
    const sinew_body *body = &l->ragdoll->bodies[index];
    link *own = &l->links[index];
    const uint32_t end = looks_like_a_hinge(l, index) ? find_joint_below(l, index) : SINEW_NONE;
    own->is_hinge = end != SINEW_NONE;
    own->rest = quat_mul(quat_conjugate(l->rest[body->parent].rotation), l->rest[index].rotation);
    own->limit =
        (sinew_joint_limit){body->joint, bone_of(l, index), -BALL_TWIST, BALL_TWIST, OTHER_SWING};
    if (own->is_hinge && !start_hinge(context, model, l, index, end))
        return false;
    own->limit.axis =
        vec3_normalize(quat_rotate(quat_conjugate(l->rest[index].rotation), own->limit.axis));
    own->limit.axis = vec3_is_zero(own->limit.axis) ? (sinew_vec3){0, 1, 0} : own->limit.axis;
    return true;
}

static void widen(void *user, const sinew_pose *pose)
{
    const linker *l = user;
    sinew_ragdoll_from_pose(l->ragdoll, pose, NULL, l->posed);
    for (uint32_t i = 0; i < l->ragdoll->count; i++) {
        const uint32_t parent = l->ragdoll->bodies[i].parent;
        if (parent == SINEW_NONE)
            continue;
        sinew_joint_limit *limit = &l->links[i].limit;
        const sinew_quat now =
            quat_mul(quat_conjugate(l->posed[parent].rotation), l->posed[i].rotation);
        const swing_twist turn =
            sinew_split_turn(quat_mul(quat_conjugate(l->links[i].rest), now), limit->axis);
        limit->min_angle = float_min(limit->min_angle, turn.twist);
        limit->max_angle = float_max(limit->max_angle, turn.twist);
        limit->swing = float_max(limit->swing, turn.swing);
    }
}

static sinew_placement within(sinew_placement body, sinew_vec3 point, sinew_quat rotation)
{
    const sinew_quat undo = quat_conjugate(body.rotation);
    return (sinew_placement){quat_rotate(undo, vec3_sub(point, body.position)),
                             quat_mul(undo, rotation)};
}

/* The parent's frame is turned to the middle of the twist. */
static void finish_link(const linker *l, uint32_t index)
{
    const sinew_vec3 x = {1, 0, 0};
    const sinew_joint_limit *limit = &l->links[index].limit;
    sinew_body *body = &l->ragdoll->bodies[index];
    const sinew_quat frame = quat_mul(l->rest[index].rotation, sinew_quat_arc(x, limit->axis));
    body->in_body = within(l->rest[index], pivot_of(l, index), frame);
    body->in_parent =
        within(l->rest[body->parent], pivot_of(l, index),
               quat_mul(frame, sinew_quat_from_axis(x, (limit->min_angle + limit->max_angle) / 2)));
    body->swing = l->links[index].is_hinge ? float_min(limit->swing, HINGE_PLAY) : limit->swing;
    body->twist = (limit->max_angle - limit->min_angle) / 2;
}

bool sinew_ragdoll_fit_links(sinew_arena *scratch, const sinew_model *model, const rig_body *person,
                             sinew_ragdoll *ragdoll)
{
    const sinew_pose rest = rest_pose_of(ragdoll->skeleton);
    const sinew_body *bodies = ragdoll->bodies;
    linker l = {ragdoll, person, SINEW_NEW(scratch, link, ragdoll->count),
                SINEW_NEW(scratch, sinew_placement, ragdoll->count),
                SINEW_NEW(scratch, sinew_placement, ragdoll->count)};
    bool ok = l.links && l.rest && l.posed && sinew_ragdoll_from_pose(ragdoll, &rest, NULL, l.rest);
    for (uint32_t i = 0; ok && i < ragdoll->count; i++) {
        if (bodies[i].parent != SINEW_NONE) {
            l.links[bodies[i].parent].child_count++;
            l.links[bodies[i].parent].child = i;
        }
    }
    for (uint32_t i = 0; ok && i < ragdoll->count; i++)
        ok = bodies[i].parent == SINEW_NONE || start_link(scratch->context, model, &l, i);
    ok = ok && sinew_tour_clips(scratch->context, model, widen, &l);
    for (uint32_t i = 0; ok && i < ragdoll->count; i++)
        if (bodies[i].parent != SINEW_NONE)
            finish_link(&l, i);
    return ok;
}
