/* Long chains, by damped least squares: every joint turns at once, by as little as will do. The
 * damping grows with the miss, so a target out of reach stretches the chain calmly. */
#include "rig/ik/limits.h"
#include "rig/ik/strand.h"

/* Shares of the chain's length: the miss that is none, and the slack below which it counts as
 * straight. */
#define CLOSE_ENOUGH 2e-6f
#define STRAIGHT_WITHIN 0.02f

typedef struct link {
    sinew_joint_limit limit; /* its joint is SINEW_NONE if it is free */
    sinew_quat rest;
    float ease; /* falls while it presses on its limit, so that others take over */
} link;

typedef struct solver {
    strand s;
    link links[SINEW_MAX_CHAIN_JOINTS];
    uint32_t count; /* of the joints that turn */
    float length;
    sinew_vec3 target;
} solver;

static bool link_up(solver *c, const sinew_skeleton *skeleton, const sinew_chain *goal)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        link *own = &c->links[i];
        *own = (link){{SINEW_NONE}, skeleton->joints[c->s.joints[i]].rest.rotation, 1};
        for (uint32_t k = 0; k < goal->limit_count; k++)
            own->limit = goal->limits[k].joint == c->s.joints[i] ? goal->limits[k] : own->limit;
        if (own->limit.joint != SINEW_NONE && sinew_limit_fault(&own->limit))
            return false;
        used += own->limit.joint != SINEW_NONE;
        own->limit.axis = vec3_normalize(own->limit.axis);
        c->length += vec3_distance(strand_position(&c->s, i), strand_position(&c->s, i + 1));
    }
    return used == goal->limit_count;
}

static bool is_hinge(const link *own)
{
    return own->limit.joint != SINEW_NONE && own->limit.swing == 0;
}

static sinew_vec3 hinge_of(const solver *c, uint32_t i)
{
    return sinew_axis_beyond(&c->s.spaces[i],
                             quat_rotate(c->s.locals[i].rotation, c->links[i].limit.axis));
}

/* By a small turn, given in the strand's space as its axis times its angle. */
static void turn_joint(solver *c, uint32_t i, sinew_vec3 turn)
{
    link *own = &c->links[i];
    sinew_quat *rotation = &c->s.locals[i].rotation;
    const sinew_vec3 half = sinew_axis_within(&c->s.spaces[i], vec3_scale(turn, 0.5f));
    const sinew_quat wanted =
        quat_normalize(quat_mul((sinew_quat){half.x, half.y, half.z, 1}, *rotation));
    *rotation = wanted;
    if (own->limit.joint == SINEW_NONE)
        return;
    *rotation = quat_mul(
        own->rest, sinew_limit_turn(&own->limit, quat_mul(quat_conjugate(own->rest), wanted)));
    const sinew_quat refused = quat_mul(quat_conjugate(wanted), *rotation);
    const bool presses = vec3_length((sinew_vec3){refused.x, refused.y, refused.z}) >
                         0.5f * vec3_length(half) + 1e-6f;
    own->ease = presses ? SINEW_MAX(own->ease / 4, 1.0f / 64) : SINEW_MIN(own->ease * 2, 1);
}

/* Across the first bone that has a length, and fixed to it, so that it turns with the pose. */
static sinew_vec3 find_side(const solver *c)
{
    uint32_t i = 1;
    while (i < c->count && vec3_is_zero(c->s.locals[i].translation))
        i++;
    return sinew_axis_beyond(&c->s.spaces[i],
                             vec3_perpendicular(vec3_normalize(c->s.locals[i].translation)));
}

/* No small turn shortens a straight chain, so one that must shorten or turn back is first curled:
 * hinges toward the middle of their range, and other joints all to one side. */
static void curl(solver *c)
{
    const sinew_vec3 root = strand_position(&c->s, 0),
                     span = vec3_sub(strand_position(&c->s, c->count), root);
    const float straightness = 1 - (c->length - vec3_length(span)) / (STRAIGHT_WITHIN * c->length);
    const sinew_vec3 wanted = vec3_sub(c->target, root);
    const float surplus = float_max(vec3_length(span) - vec3_length(wanted),
                                    -vec3_dot(wanted, vec3_normalize(span))) /
                          c->length;
    if (!(straightness > 0 && surplus > CLOSE_ENOUGH))
        return;
    const float angle = 2 * straightness * sqrtf(surplus) / (float)c->count;
    const sinew_vec3 aside = find_side(c);
    for (uint32_t i = 1; i < c->count; i++) {
        const sinew_joint_limit *limit = &c->links[i].limit;
        turn_joint(
            c, i,
            is_hinge(&c->links[i])
                ? vec3_scale(hinge_of(c, i), copysignf(angle, limit->min_angle + limit->max_angle))
                : vec3_scale(aside, angle));
    }
    sinew_strand_refresh(&c->s, 0);
}

/* A way for the chain to give: a joint turns all below it, or with `undone` the next joint turns
 * back, so that one bone alone turns. The second kind takes kinks out of a long chain, which the
 * first does only slowly. */
typedef struct freedom {
    sinew_vec3 lever; /* as a share of the chain's length */
    sinew_vec3 hinge; /* or 0 */
    float ease;
    uint32_t joint;
    bool undone;
} freedom;

/* A short lever gets little torque, and so turns more readily. Each adds to the damping what keeps
 * it from overshooting. */
static uint32_t list_freedoms(const solver *c, freedom *list, float *damping)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        const link *own = &c->links[i];
        const sinew_vec3 at = strand_position(&c->s, i);
        const sinew_vec3 lever = vec3_scale(vec3_sub(strand_position(&c->s, c->count), at),
                                            1 / c->length),
                         bone =
                             vec3_scale(vec3_sub(strand_position(&c->s, i + 1), at), 1 / c->length);
        list[count++] = (freedom){lever, is_hinge(own) ? hinge_of(c, i) : (sinew_vec3){0},
                                  own->ease / (vec3_length(lever) + 0.1f), i};
        *damping += 0.15f * own->ease;
        if (i + 1 == c->count || is_hinge(own) || is_hinge(own + 1))
            continue;
        const float ease = 0.1f * SINEW_MIN(own->ease, own[1].ease);
        list[count++] =
            (freedom){bone, {0}, ease * (float)c->count / (vec3_length(bone) + 1e-3f), i, true};
        *damping += ease;
    }
    return count;
}

/* Finds the pull on the end that would take it to the target, and turns each joint by that pull's
 * torque. Returns false when there is no more to do. */
static bool improve(solver *c)
{
    const sinew_vec3 miss =
        vec3_scale(vec3_sub(c->target, strand_position(&c->s, c->count)), 1 / c->length);
    if (!(vec3_length(miss) > CLOSE_ENOUGH))
        return false;
    freedom freedoms[2 * SINEW_MAX_CHAIN_JOINTS];
    float damping = 0;
    const freedom *const end = freedoms + list_freedoms(c, freedoms, &damping);
    sinew_affine give = {0};
    float diagonal = damping * vec3_length(miss);
    for (const freedom *f = freedoms; f < end; f++) {
        if (vec3_is_zero(f->hinge)) {
            affine_add_outer_product(&give, f->lever, -f->ease);
            diagonal += f->ease * vec3_dot(f->lever, f->lever);
        } else {
            affine_add_outer_product(&give, vec3_cross(f->hinge, f->lever), f->ease);
        }
    }
    for (int i = 0; i < 3; i++)
        give.m[i][i] += diagonal * (1 + 1e-5f);
    if (!sinew_affine_invert(&give, &give))
        return false;

    const sinew_vec3 pull = affine_direction(&give, miss);
    sinew_vec3 turns[SINEW_MAX_CHAIN_JOINTS];
    memset(turns, 0, (c->count + 1) * sizeof *turns);
    for (const freedom *f = freedoms; f < end; f++) {
        sinew_vec3 turn = vec3_scale(vec3_cross(f->lever, pull), f->ease);
        turn = vec3_is_zero(f->hinge) ? turn : vec3_scale(f->hinge, vec3_dot(f->hinge, turn));
        turns[f->joint] = vec3_add(turns[f->joint], turn);
        if (f->undone)
            turns[f->joint + 1] = vec3_sub(turns[f->joint + 1], turn);
    }
    for (uint32_t i = 0; i < c->count; i++)
        turn_joint(c, i, turns[i]);
    sinew_strand_refresh(&c->s, 0);
    return true;
}

float sinew_ik_chain(sinew_pose *pose, const sinew_chain *goal)
{
    sinew_chain own = sinew_chain_defaults();
    sinew_adopt(&own, goal);
    solver c;
    if (!(vec3_length(own.target) <= FLT_MAX) || !sinew_strand_open(pose, own.root, own.end, &c.s))
        return INFINITY;
    c.count = c.s.count - 1;
    c.length = 0;
    if (!link_up(&c, pose->skeleton, &own))
        return INFINITY;
    for (uint32_t i = 0; i < c.count; i++)
        if (c.links[i].limit.joint != SINEW_NONE)
            turn_joint(&c, i, (sinew_vec3){0});
    sinew_strand_refresh(&c.s, 0);

    /* A far target pulls no harder than one just out of reach. */
    const sinew_vec3 root = strand_position(&c.s, 0),
                     wanted = vec3_sub(affine_point(&c.s.from_model, own.target), root);
    c.target = vec3_add(
        root, vec3_scale(vec3_normalize(wanted), float_min(vec3_length(wanted), 1.25f * c.length)));
    if (own.weight > 0 && c.length > 0) {
        curl(&c);
        for (uint32_t i = 0; i < own.iterations && improve(&c); i++)
            continue;
    }
    if (!sinew_strand_close(&c.s, c.count, own.weight, pose))
        return INFINITY;
    return vec3_distance(own.target, affine_point(&c.s.to_model, strand_position(&c.s, c.count)));
}
