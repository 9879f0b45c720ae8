/* Each joint's frame: the turn that takes it from a true T-pose to where the reference has it. Two
 * rigs whose frames agree look alike, whatever their rest poses and their joints' axes.
 *
 * A limb's frame points along its bone. The trunk, the head and the feet are taken as they stand,
 * since riggers put those joints in different places in bodies that stand alike. */
#include "rig/body/stance.h"

/* Cosines. */
#define NEARLY_UPRIGHT 0.8f
#define PLAINLY_BENT 0.9f

typedef struct framer {
    posed_body p;
    stance *s;
    sinew_quat of_roles[ROLE_COUNT];
} framer;

/* Swings a frame the short way, until its `axis` lies along `to`. */
static sinew_quat swing(sinew_quat frame, sinew_vec3 axis, sinew_vec3 to)
{
    return vec3_is_zero(to)
               ? frame
               : quat_normalize(quat_mul(sinew_quat_arc(quat_rotate(frame, axis), to), frame));
}

/* Rolls a frame about `bone` until its `axis` leans toward `to`, unless that would turn it over. */
static sinew_quat roll(sinew_quat frame, sinew_vec3 bone, sinew_vec3 axis, sinew_vec3 to)
{
    to = vec3_normalize(vec3_across(to, bone));
    return vec3_dot(quat_rotate(frame, axis), to) < -0.2f ? frame : swing(frame, axis, to);
}

static bool has(const framer *f, uint32_t role, uint32_t side)
{
    return body_at(f->p.body, role, side) != SINEW_NONE;
}

/* In a T-pose the limb lies along `axis`, and bends toward `bend`. */
static void frame_limb(framer *f, sinew_quat trunk, uint32_t upper, uint32_t side, sinew_vec3 axis,
                       sinew_vec3 bend)
{
    const sinew_vec3 first = along(f->p, upper, side);
    const uint32_t lower = body_at(f->p.body, upper + 1, side);
    const uint32_t end = has(f, upper + 2, side) ? body_at(f->p.body, upper + 2, side)
                                                 : f->p.body->joints[lower].heir;
    const sinew_vec3 second = end == SINEW_NONE ? first
                                                : direction(place_of(f->p, upper + 1, side),
                                                            affine_column(&f->p.matrices[end], 3));
    sinew_quat *frames = &f->of_roles[role_on(upper, side)];
    frames[0] = swing(trunk, axis, first);
    if (vec3_dot(first, second) < PLAINLY_BENT && !f->s->on_all_fours)
        frames[0] = roll(frames[0], first, bend, second);
    frames[1] = frames[2] = swing(frames[0], axis, second);
}

static void frame_hand(framer *f, uint32_t side, sinew_vec3 outward)
{
    enum { INDEX = ROLE_FINGER + PHALANGES, MIDDLE = INDEX + PHALANGES, RING = MIDDLE + PHALANGES };
    sinew_quat *hand = &f->of_roles[role_on(ROLE_HAND, side)];
    if (has(f, ROLE_HAND, side) && has(f, INDEX, side) && has(f, MIDDLE, side) &&
        has(f, RING, side)) {
        const sinew_vec3 bone =
            direction(place_of(f->p, ROLE_HAND, side), place_of(f->p, MIDDLE, side));
        *hand = roll(swing(*hand, outward, bone), bone, (sinew_vec3){0, 0, 1},
                     direction(place_of(f->p, RING, side), place_of(f->p, INDEX, side)));
    }
    const sinew_vec3 thumb = vec3_normalize((sinew_vec3){outward.x, 0, 1});
    for (uint32_t i = 0; i < FINGERS * PHALANGES; i++) {
        const uint32_t role = ROLE_FINGER + i;
        sinew_quat *frame = &f->of_roles[role_on(role, side)];
        *frame = i % PHALANGES ? frame[-1] : *hand;
        if (i % PHALANGES + 1 < PHALANGES && has(f, role, side) && has(f, role + 1, side))
            *frame = swing(*frame, i < PHALANGES ? thumb : outward, along(f->p, role, side));
    }
}

void sinew_find_frames(const rig_body *body, const sinew_quat *feet, stance *s)
{
    framer f = {{body, s->matrices}, s};
    sinew_vec3 up = upward(f.p, s->on_all_fours);
    up = vec3_dot(up, nearest_axis(up)) > NEARLY_UPRIGHT ? nearest_axis(up) : up;
    const sinew_quat hips = upright_frame(up, left_of(f.p, ROLE_UPPER_LEG));
    const sinew_quat chest = upright_frame(up, left_of(f.p, ROLE_UPPER_ARM));
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        f.of_roles[role] = role == ROLE_ROOT ? s->stage : role == ROLE_HIPS ? hips : chest;
    for (uint32_t side = 0; side < 2; side++) {
        const sinew_vec3 outward = {side == SIDE_LEFT ? 1 : -1, 0, 0};
        frame_limb(&f, chest, ROLE_UPPER_ARM, side, outward, (sinew_vec3){0, 0, 1});
        frame_limb(&f, hips, ROLE_UPPER_LEG, side, (sinew_vec3){0, -1, 0}, (sinew_vec3){0, 0, -1});
        frame_hand(&f, side, outward);
        f.of_roles[role_on(ROLE_FOOT, side)] = f.of_roles[role_on(ROLE_TOES, side)] =
            feet ? feet[side] : hips;
    }
    /* Any other joint has the frame of what it belongs to. */
    for (uint32_t joint = 0; joint < body->joint_count; joint++) {
        uint32_t role = SINEW_NONE;
        for (uint32_t i = joint; role == SINEW_NONE && i != SINEW_NONE; i = body->joints[i].parent)
            role = i == body->carrier ? ROLE_HIPS : sinew_body_role(body, i);
        s->frames[joint] = role == SINEW_NONE ? s->stage : f.of_roles[role];
    }
}
