/* Finding a limb's joints and its hinge. */
#include "rig/ik/limb.h"

#include "rig/body/stance.h"

/* The mean sine of a limb's bends, below which they are taken for noise. */
#define LEAST_BEND 0.02f

/* `word` is in lower case. */
static bool mentions(const char *name, const char *word)
{
    for (; *name; name++) {
        size_t same = 0;
        while (word[same] && (name[same] | ('a' - 'A')) == word[same])
            same++;
        if (!word[same])
            return true;
    }
    return false;
}

/* Passes over helpers, twist joints, and joints that start no bone. */
static uint32_t find_bone_above(const sinew_skeleton *skeleton, uint32_t joint)
{
    const sinew_pose rest = rest_pose_of(skeleton);
    const sinew_vec3 at = sinew_joint_position(&rest, joint);
    uint32_t above = skeleton->parents[joint];
    for (; above != SINEW_NONE; above = skeleton->parents[above]) {
        const sinew_joint *own = &skeleton->joints[above];
        if (own->kind != SINEW_JOINT_HELPER && !mentions(own->name, "twist") &&
            !mentions(own->name, "roll") &&
            vec3_distance(at, sinew_joint_position(&rest, above)) > 1e-5f * vec3_length(at))
            break;
    }
    return above;
}

/* Whether no joint carries the end and its elbow or knee, but one that carries the other side too.
 */
static bool hangs_apart(const rig_body *body, uint32_t end, uint32_t side)
{
    const sinew_skeleton *skeleton = body->model->skeleton;
    const uint32_t middle = body_at(body, end - 1, side), other = body_at(body, end - 1, !side);
    if (middle == SINEW_NONE || other == SINEW_NONE)
        return false;
    const uint32_t common = sinew_common_joint(skeleton, middle, body_at(body, end, side));
    return common == SINEW_NONE || joint_is_above(skeleton, common, other);
}

/* A person's hand or foot has its elbow or knee, and its shoulder or hip, however many joints lie
 * between. */
static bool find_by_role(sinew_context *context, const sinew_model *model, sinew_limb *limb)
{
    const sinew_joint *joints = model->skeleton->joints;
    sinew_arena scratch = {.context = context};
    rig_body body;
    bool ok = sinew_find_body(&scratch, model, &(role_claims){0}, &body);
    for (uint32_t i = 0; ok && i < 4; i++) {
        const uint32_t end = i < 2 ? ROLE_HAND : ROLE_FOOT, side = i % 2;
        const sinew_limb known = {body_at(&body, end - 2, side), body_at(&body, end - 1, side),
                                  body_at(&body, end, side), limb->hinge};
        if (known.end != limb->end || (limb->middle != SINEW_NONE && limb->middle != known.middle))
            continue;
        if (limb_fits(model->skeleton, &known))
            *limb = (sinew_limb){limb->root == SINEW_NONE ? known.root : limb->root, known.middle,
                                 known.end, known.hinge};
        else if (hangs_apart(&body, end, side))
            ok = sinew_fail(context,
                            "\"%s\" does not hang from \"%s\", so bending that cannot move it",
                            joints[known.end].name, joints[known.middle].name);
    }
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_find_standing_ends(sinew_arena *scratch, const sinew_model *model, uint32_t ends[4],
                              uint32_t *count)
{
    rig_body body;
    stance s;
    *count = 0;
    if (model->skeleton->joint_count > MOST_BODY_JOINTS)
        return true;
    if (!sinew_find_body(scratch, model, &(role_claims){0}, &body))
        return false;
    if (!sinew_body_is_whole(&body))
        return true;
    if (!sinew_stance_open(scratch, model, NULL, &s) ||
        !sinew_stance_measure(scratch, &body, false, &s))
        return false;
    for (uint32_t i = 0; i < (s.on_all_fours ? 4 : 2); i++) {
        ends[*count] = body_at(&body, i < 2 ? ROLE_FOOT : ROLE_HAND, i % 2);
        *count += ends[*count] != SINEW_NONE;
    }
    return true;
}

/* A model-space axis in the middle joint's. */
static sinew_vec3 to_hinge(const sinew_pose *pose, const sinew_limb *limb, sinew_vec3 axis)
{
    const sinew_affine parent = find_matrix(pose, pose->skeleton->parents[limb->middle]);
    return quat_rotate(quat_conjugate(joint_rotation(pose, limb->middle)),
                       sinew_axis_within(&parent, axis));
}

static sinew_vec3 bone_direction(const sinew_pose *pose, uint32_t from, uint32_t to)
{
    return vec3_normalize(
        vec3_sub(sinew_joint_position(pose, to), sinew_joint_position(pose, from)));
}

typedef struct bends {
    const sinew_limb *limb;
    sinew_vec3 sum;
    float count;
} bends;

static void add_bend(void *user, const sinew_pose *pose)
{
    bends *seen = user;
    const sinew_limb *limb = seen->limb;
    seen->sum =
        vec3_add(seen->sum, to_hinge(pose, limb,
                                     vec3_cross(bone_direction(pose, limb->root, limb->middle),
                                                bone_direction(pose, limb->middle, limb->end))));
    seen->count++;
}

/* The front is +Z, unless a humanoid's left is at -X. */
static float find_front(const sinew_pose *rest)
{
    for (uint32_t i = 0; i < rest->skeleton->joint_count; i++)
        if (strcmp(rest->skeleton->joints[i].humanoid, "leftUpperLeg") == 0)
            return bone_direction(rest, rest->skeleton->parents[i], i).x < 0 ? -1 : 1;
    return 1;
}

/* For a limb that is never seen bent: a shin goes back, and a forearm to the front. */
static sinew_vec3 guess_hinge(const sinew_model *model, const sinew_limb *limb)
{
    const sinew_pose rest = rest_pose_of(sinew_model_skeleton(model));
    const sinew_box bounds = sinew_model_describe(model)->bounds;
    const sinew_vec3 along = bone_direction(&rest, limb->root, limb->end);
    const bool leg = along.y < -0.5f && sinew_joint_position(&rest, limb->end).y <
                                            float_lerp(bounds.min.y, bounds.max.y, 0.2f);
    const sinew_vec3 axis =
        vec3_cross(along, (sinew_vec3){0, 0, find_front(&rest) * (leg ? -1.0f : 1.0f)});
    return to_hinge(&rest, limb, vec3_length(axis) > 0.1f ? axis : vec3_perpendicular(along));
}

bool sinew_limb_complete(sinew_context *context, const sinew_model *model, sinew_limb *limb)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    sinew_limb own = *limb;
    if (own.end >= skeleton->joint_count)
        return sinew_fail(context, "the limb's end is no joint of the model");
    if ((own.middle == SINEW_NONE || own.root == SINEW_NONE) && !find_by_role(context, model, &own))
        return false;
    if (own.middle == SINEW_NONE)
        own.middle = find_bone_above(skeleton, own.end);
    if (own.root == SINEW_NONE && own.middle < skeleton->joint_count)
        own.root = find_bone_above(skeleton, own.middle);
    if (!limb_fits(skeleton, &own))
        return sinew_fail(
            context, "\"%s\" ends no limb: it needs a middle joint above it, and a root above that",
            skeleton->joints[own.end].name);
    if (!floats_are_finite(&own.hinge, 3))
        return sinew_fail(context, "the limb's hinge is NaN or infinite");
    if (vec3_is_zero(own.hinge)) {
        bends seen = {&own};
        if (!sinew_tour_clips(context, model, add_bend, &seen))
            return false;
        own.hinge =
            vec3_length(seen.sum) > LEAST_BEND * seen.count ? seen.sum : guess_hinge(model, &own);
    }
    own.hinge = vec3_normalize(own.hinge);
    *limb = own;
    return true;
}
