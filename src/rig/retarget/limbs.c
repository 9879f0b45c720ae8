/* Correcting limbs once a pose is retargeted. */
#include "rig/ik/limb.h"
#include "rig/retarget/retarget.h"

static sinew_quat find_turn(const sinew_pose *pose, uint32_t joint)
{
    sinew_quat turn = QUAT_IDENTITY;
    for (; joint != SINEW_NONE; joint = pose->skeleton->parents[joint]) {
        const sinew_transform local = joint_get(pose->groups, joint);
        turn = quat_mul(quat_mul(local.rotation, flip_turn(scale_flip(local.scale))), turn);
    }
    return turn;
}

/* Sets a joint's rotation, so that it is `turn` in model space. */
static void set_turn(sinew_pose *pose, uint32_t joint, sinew_quat turn)
{
    sinew_transform local = joint_get(pose->groups, joint);
    turn = quat_mul(quat_conjugate(find_turn(pose, pose->skeleton->parents[joint])), turn);
    local.rotation =
        quat_normalize(quat_mul(turn, quat_conjugate(flip_turn(scale_flip(local.scale)))));
    joint_put(pose->groups, joint, &local);
}

/* Swings a joint, and leaves the next one of its limb turned as it is. */
static void swing_bone(const sinew_retarget *r, const uint32_t joints[2], sinew_quat by,
                       sinew_pose *target)
{
    const sinew_quat next = find_turn(target, joints[1]);
    set_turn(target, joints[0], quat_mul(by, find_turn(target, joints[0])));
    set_turn(target, joints[1], next);
    sinew_pull_tethers(r, target);
}

void sinew_aim_limbs(const sinew_retarget *r, const sinew_pose *source, sinew_pose *target)
{
    for (uint32_t bone = 0; bone < LIMB_BONES; bone++) {
        const uint32_t role = limb_role(bone), side = bone % 2;
        if (!limb_is_led(r, bone))
            continue;
        const sinew_vec3 is =
            direction(target_place(r, target, role, side), target_place(r, target, role + 1, side));
        const sinew_vec3 wanted =
            direction(source_place(r, source, role, side), source_place(r, source, role + 1, side));
        if (vec3_distance(is, wanted) > 1e-4f && !vec3_is_zero(is) && !vec3_is_zero(wanted))
            swing_bone(r, &r->target.body.roles[role_on(role, side)], sinew_quat_arc(is, wanted),
                       target);
    }
}

static void shift_hips(const sinew_retarget *r, sinew_vec3 shift, sinew_pose *target)
{
    const uint32_t carrier = r->target.body.carrier;
    sinew_joint_move(target, carrier, vec3_add(sinew_joint_position(target, carrier), shift), 1);
    sinew_pull_tethers(r, target);
}

/* A leg is never pulled straighter than this share of its length, unless it was so already. */
#define FULL_STRETCH 0.999f

/* Moves the hips as little as lets both legs reach. */
static void bring_within_reach(const sinew_retarget *r, const sinew_vec3 goals[2],
                               sinew_pose *target)
{
    enum { ROUNDS = 8 };
    sinew_vec3 ways[2], shift = {0};
    float reaches[2];
    for (uint32_t side = 0; side < 2; side++) {
        const sinew_vec3 hip = target_place(r, target, ROLE_UPPER_LEG, side),
                         knee = target_place(r, target, ROLE_LOWER_LEG, side),
                         ankle = target_place(r, target, ROLE_FOOT, side);
        ways[side] = vec3_sub(goals[side], hip);
        reaches[side] =
            float_max(FULL_STRETCH * (vec3_distance(hip, knee) + vec3_distance(knee, ankle)),
                      vec3_distance(hip, ankle));
    }
    for (uint32_t i = 0; i < 2 * ROUNDS; i++) {
        const sinew_vec3 way = vec3_sub(ways[i % 2], shift);
        const float distance = vec3_length(way);
        if (distance > reaches[i % 2])
            shift = vec3_add(shift, vec3_scale(way, 1 - reaches[i % 2] / distance));
    }
    if (!vec3_is_zero(shift))
        shift_hips(r, shift, target);
}

/* From the right one of a pair to the left. */
static sinew_vec3 target_span(const sinew_retarget *r, const sinew_pose *target, uint32_t role)
{
    return vec3_sub(target_place(r, target, role, SIDE_LEFT),
                    target_place(r, target, role, SIDE_RIGHT));
}

static sinew_vec3 mid_hip(const sinew_retarget *r, const sinew_pose *target)
{
    return vec3_lerp(target_place(r, target, ROLE_UPPER_LEG, SIDE_LEFT),
                     target_place(r, target, ROLE_UPPER_LEG, SIDE_RIGHT), 0.5f);
}

/* Turns them about the point between the hip joints. The spine and the legs keep their turns. */
static void turn_hips(const sinew_retarget *r, sinew_quat by, sinew_pose *target)
{
    const rig_body *body = &r->target.body;
    const uint32_t hips = body->roles[ROLE_HIPS], *parents = target->skeleton->parents;
    uint32_t spine = body->roles[ROLE_UPPER_ARM];
    while (spine != SINEW_NONE && parents[spine] != hips)
        spine = parents[spine];
    const uint32_t kept[] = {spine, r->legs[SIDE_LEFT].root, r->legs[SIDE_RIGHT].root};
    const sinew_quat turns[] = {find_turn(target, kept[0]), find_turn(target, kept[1]),
                                find_turn(target, kept[2])};
    const sinew_vec3 middle = mid_hip(r, target);
    set_turn(target, hips, quat_mul(by, find_turn(target, hips)));
    for (size_t i = spine == SINEW_NONE; i < SINEW_COUNT(kept); i++)
        set_turn(target, kept[i], turns[i]);
    sinew_pull_tethers(r, target);
    shift_hips(r, vec3_sub(middle, mid_hip(r, target)), target);
}

/* The tangent of the most by which the hips fall behind the source's. */
#define MOST_RESTRAINT 0.4f

/* Hips that are wider than the source's swing the legs further as they roll and turn, and the knees
 * would have to buckle. So they go less far, by the share of their width that is extra. */
static void restrain_hips(const sinew_retarget *r, const sinew_vec3 goals[2], sinew_pose *target)
{
    const float extra = 1 - hip_width(&r->source) / hip_width(&r->target);
    const sinew_vec3 across = target_span(r, target, ROLE_UPPER_LEG);
    const float most = MOST_RESTRAINT * vec3_length(across);
    if (!(extra > 0 && most > 0))
        return;
    const sinew_vec3 lack =
        vec3_sub(vec3_sub(goals[SIDE_LEFT], goals[SIDE_RIGHT]), target_span(r, target, ROLE_FOOT));
    const sinew_vec3 aside = vec3_scale(vec3_across(lack, vec3_normalize(across)), extra);
    const float share = most / float_max(vec3_length(aside), most);
    turn_hips(r, sinew_quat_arc(across, vec3_add(across, vec3_scale(aside, share))), target);
}

void sinew_reach_feet(const sinew_retarget *r, const sinew_vec3 goals[2], sinew_pose *target)
{
    for (uint32_t side = 0; side < 2; side++)
        if (!joint_is_above(target->skeleton, r->legs[side].root, r->legs[side].middle))
            return;
    restrain_hips(r, goals, target);
    bring_within_reach(r, goals, target);
    for (uint32_t side = 0; side < 2; side++) {
        sinew_two_bone goal = sinew_two_bone_defaults();
        goal.limb = r->legs[side];
        goal.target = goals[side];
        const sinew_quat turn = find_turn(target, goal.limb.end);
        if (limb_fits(target->skeleton, &goal.limb))
            sinew_ik_two_bone(target, NULL, &goal);
        else
            sinew_bend_loose_limb(target, &goal);
        set_turn(target, goal.limb.end, turn);
    }
    sinew_pull_tethers(r, target);
}
