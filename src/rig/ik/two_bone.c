/* Two bones, solved with square roots alone. All of it happens in the space of the middle joint's
 * parent, where the bones are rigid whatever scales or mirrors lie above. */
#include "rig/ik/limb.h"
#include "rig/ik/xyzw.h"

/* Sines. A limb that is bent less than the first, 20 degrees, has no plane to be trusted, and nor
 * has a pole within the second of the line to the target. */
#define SURE_BEND 0.35f
#define SURE_POLE 0.1f
/* Within this share of the limb's length from the root, a target turns it less and less. */
#define NEAR_ROOT 0.01f

/* The limb and its goal, from the root. */
typedef struct triangle {
    xyzw upper, lower, target, pole;
    xyzw rotation; /* the middle joint's */
} triangle;

/* Turns, of any length, and what they leave of the way to the target. */
typedef struct solution {
    xyzw root, middle, left;
} solution;

static SINEW_ALWAYS_INLINE xyzw read_rotation(const float *joint)
{
    const float *at = joint + ROW_ROTATION * SINEW_LANES;
    return XYZW(at[0], at[SINEW_LANES], at[2 * SINEW_LANES], at[3 * SINEW_LANES]);
}

static SINEW_ALWAYS_INLINE void write_rotation(float *joint, xyzw q)
{
    float *at = joint + ROW_ROTATION * SINEW_LANES;
    at[0] = LANE(q, 0);
    at[SINEW_LANES] = LANE(q, 1);
    at[2 * SINEW_LANES] = LANE(q, 2);
    at[3 * SINEW_LANES] = LANE(q, 3);
}

static SINEW_ALWAYS_INLINE xyzw origin_of(const sinew_affine *a)
{
    return XYZW(a->m[0][3], a->m[1][3], a->m[2][3], 0);
}

static SINEW_ALWAYS_INLINE xyzw row_of(const sinew_affine *a, int row)
{
    return XYZW(a->m[row][0], a->m[row][1], a->m[row][2], a->m[row][3]);
}

static SINEW_ALWAYS_INLINE xyzw combine(const xyzw columns[3], xyzw v)
{
    return xyzw_add(xyzw_add(xyzw_mul(columns[0], PICK(v, 0, 0, 0, 0)),
                             xyzw_mul(columns[1], PICK(v, 1, 1, 1, 1))),
                    xyzw_mul(columns[2], PICK(v, 2, 2, 2, 2)));
}

/* The part of `axis` at a right angle to `along`, or failing that any. Both results are of unit
 * length. */
static xyzw square_to(xyzw along, xyzw axis)
{
    axis = xyzw_cross(along, xyzw_cross(axis, along));
    const float length = xyzw_length(axis);
    return length > 1e-4f ? xyzw_over(axis, length)
                          : xyzw_of_vec3(vec3_perpendicular(
                                (sinew_vec3){LANE(along, 0), LANE(along, 1), LANE(along, 2)}));
}

/* The axis for a limb that is nearly straight or `folded`, whose own `bend` has the length `sine`.
 * The hinge makes up what that lacks of the `wanted` sine, so a solved limb keeps its axis. A
 * slight bend backward is turned forward. */
static xyzw choose_axis(xyzw bend, float sine, xyzw hinge, float wanted, bool folded)
{
    const float backward = folded ? 0 : SINEW_MAX(-xyzw_dot(bend, hinge), 0),
                slight = SINEW_MIN(2 - 2 * sine / SURE_BEND, 1);
    const xyzw axis =
        xyzw_add(bend, xyzw_scale(hinge, SINEW_MAX(wanted - sine, 0) + 2 * backward * slight));
    const float length = xyzw_length(axis);
    return length > 1e-6f ? xyzw_over(axis, length) : hinge;
}

/* The distance that the limb takes for a target's: the same, and then ever nearer to its length. */
static SINEW_ALWAYS_INLINE float soften(float distance, float length, float softness)
{
    const float soft = length * SINEW_MIN(softness, 1), over = distance - (length - soft);
    return over > 0 && soft > 0 ? distance - over * over / (over + soft) : distance;
}

/* The least turn between two unit vectors. Opposite ones turn about `axis`. */
static SINEW_ALWAYS_INLINE xyzw find_swing(xyzw from, xyzw to, xyzw axis)
{
    const xyzw half = xyzw_add(from, to);
    const float square = xyzw_dot(half, half);
    return SINEW_LIKELY(square > 1e-8f)
               ? xyzw_over(xyzw_with_w(xyzw_cross(from, half), 0.5f * square), sqrtf(square))
               : axis;
}

/* The turn about `toward` that takes the limb's `axis` to where the pole wants it. */
static SINEW_ALWAYS_INLINE xyzw find_twist(xyzw toward, xyzw axis, xyzw pole)
{
    xyzw wanted = xyzw_cross(pole, toward);
    const float square = xyzw_dot(wanted, wanted),
                sure = SURE_POLE * SURE_POLE * xyzw_dot(pole, pole) + 1e-18f;
    if (square < sure)
        wanted =
            xyzw_add(xyzw_over(wanted, sqrtf(sure)), xyzw_scale(axis, 1 - sqrtf(square / sure)));
    const float sine = xyzw_dot(xyzw_cross(axis, wanted), toward), cosine = xyzw_dot(axis, wanted);
    const float longer = sqrtf(sine * sine + cosine * cosine) + fabsf(cosine) + 1e-18f,
                ratio = sine / longer;
    return cosine >= 0 ? xyzw_with_w(xyzw_scale(toward, ratio), 1) : xyzw_with_w(toward, ratio);
}

static SINEW_ALWAYS_INLINE solution solve(const triangle *t, const sinew_two_bone *goal)
{
    const float upper = xyzw_length(t->upper), lower = xyzw_length(t->lower),
                distance = xyzw_length(t->target), length = upper + lower;
    const xyzw along = xyzw_over(t->upper, upper), onward = xyzw_over(t->lower, lower);

    /* The law of cosines, for half the angle of the bend, in a form that is precise at both ends.
     */
    const float gap = fabsf(upper - lower), eased = soften(distance, length, goal->softness);
    const float reach = SINEW_MIN(SINEW_MAX(eased, gap), length);
    const float slack = (length - reach) * (length + reach), spread = (reach - gap) * (reach + gap);
    const float half_sine = sqrtf(slack), half_cosine = sqrtf(spread), whole = slack + spread;

    solution s = {.middle = XYZW(0, 0, 0, 1)};
    xyzw end = xyzw_add(t->upper, t->lower), axis = xyzw_cross(along, onward), plane;
    if (SINEW_LIKELY(whole > 1e-6f * length * length)) {
        const float share = 1 / whole, sine = 2 * half_sine * half_cosine * share,
                    cosine = (spread - slack) * share;
        const xyzw bend = axis;
        const float was_sine = xyzw_length(bend), was_cosine = xyzw_dot(along, onward);
        if (SINEW_LIKELY(was_sine >= SURE_BEND && (sine >= SURE_BEND || !goal->has_pole))) {
            plane = axis = xyzw_over(bend, was_sine);
            s.middle =
                xyzw_with_w(xyzw_scale(axis, half_sine * (1 + was_cosine) - half_cosine * was_sine),
                            half_cosine * (1 + was_cosine) + half_sine * was_sine);
        } else {
            const xyzw hinge =
                square_to(along, xyzw_rotate(t->rotation, xyzw_of_vec3(goal->limb.hinge)));
            const float wanted =
                cosine > 0 || was_cosine < 0 ? SINEW_MIN(sine, SURE_BEND) : SURE_BEND;
            axis = was_sine < SURE_BEND ? choose_axis(bend, was_sine, hinge, wanted, was_cosine < 0)
                                        : xyzw_over(bend, was_sine);
            plane = sine < SURE_BEND && cosine > 0
                        ? choose_axis(xyzw_scale(axis, sine), sine, hinge, SURE_BEND, false)
                        : axis;
            s.middle = xyzw_compose(xyzw_with_w(xyzw_scale(axis, half_sine), half_cosine),
                                    find_swing(onward, along, axis));
        }
        end = xyzw_add(xyzw_scale(along, upper + lower * cosine),
                       xyzw_scale(xyzw_cross(axis, along), lower * sine));
    } else {
        plane = axis = square_to(xyzw_normalize(end),
                                 xyzw_rotate(t->rotation, xyzw_of_vec3(goal->limb.hinge)));
    }

    xyzw from = xyzw_over(end, reach), toward = xyzw_over(t->target, distance);
    if (!SINEW_LIKELY(SINEW_MIN(distance, reach) > NEAR_ROOT * length)) {
        /* Folded flat, the end lies at a right angle to the bones. */
        from = reach > 1e-4f * length ? xyzw_normalize(end) : xyzw_cross(axis, along);
        toward = xyzw_normalize(
            xyzw_add(t->target, xyzw_scale(from, SINEW_MAX(NEAR_ROOT * length - distance, 0))));
    }
    s.root = find_swing(from, toward, axis);
    if (goal->has_pole)
        s.root = xyzw_compose(find_twist(toward, xyzw_rotate(s.root, plane), t->pole), s.root);
    s.left = xyzw_sub(t->target, xyzw_scale(toward, reach));
    return s;
}

/* Takes a turn from the space of the middle joint's parent to the root's own axes. */
static xyzw carry_to_root(const sinew_pose *pose, const sinew_limb *limb, xyzw turn)
{
    sinew_vec3 axis = {LANE(turn, 0), LANE(turn, 1), LANE(turn, 2)};
    for (uint32_t joint = limb->middle; joint != limb->root;) {
        joint = pose->skeleton->parents[joint];
        const sinew_transform local = joint_get(pose->groups, joint);
        const sinew_vec3 s = local.scale;
        axis = vec3_mul(axis, (sinew_vec3){copysignf(1, s.y * s.z), copysignf(1, s.z * s.x),
                                           copysignf(1, s.x * s.y)});
        axis = joint == limb->root ? axis : quat_rotate(local.rotation, axis);
    }
    return XYZW(axis.x, axis.y, axis.z, LANE(turn, 3));
}

/* Solves at a weight of 1. `direct` says that the middle joint's parent is the root, and is not
 * mirrored. Returns the miss, which is true if no uneven scale lies between the two. */
static float bend_limb(sinew_pose *pose, const sinew_two_bone *goal, const sinew_affine *space,
                       xyzw root_at, xyzw middle_at, xyzw end_at, bool direct)
{
    float *root = pose_floats(pose) + joint_slot(goal->limb.root, 0),
          *middle = pose_floats(pose) + joint_slot(goal->limb.middle, 0);
    const xyzw x = row_of(space, 0), y = row_of(space, 1), z = row_of(space, 2),
               first = xyzw_cross(y, z);
    const float share = 1 / xyzw_dot(x, first);
    const xyzw inverse[3] = {xyzw_scale(first, share), xyzw_scale(xyzw_cross(z, x), share),
                             xyzw_scale(xyzw_cross(x, y), share)};
    const triangle t = {combine(inverse, xyzw_sub(middle_at, root_at)),
                        combine(inverse, xyzw_sub(end_at, middle_at)),
                        combine(inverse, xyzw_sub(xyzw_of_vec3(goal->target), root_at)),
                        combine(inverse, xyzw_sub(xyzw_of_vec3(goal->pole), root_at)),
                        read_rotation(middle)};
    const solution s = solve(&t, goal);

    const xyzw of_root = xyzw_compose(read_rotation(root),
                                      direct ? s.root : carry_to_root(pose, &goal->limb, s.root)),
               of_middle = xyzw_compose(s.middle, t.rotation);
    const float root_length = xyzw_length(of_root), middle_length = xyzw_length(of_middle);
    const float miss =
        xyzw_length(XYZW(xyzw_dot(x, s.left), xyzw_dot(y, s.left), xyzw_dot(z, s.left), 0));
    if (!(root_length + middle_length + miss <= FLT_MAX))
        return INFINITY;
    if (root_length * middle_length > 0) {
        write_rotation(root, xyzw_over(of_root, root_length));
        write_rotation(middle, xyzw_over(of_middle, middle_length));
    }
    return miss;
}

void sinew_bend_loose_limb(sinew_pose *pose, const sinew_two_bone *goal)
{
    const sinew_limb *limb = &goal->limb;
    const sinew_affine space = find_matrix(pose, pose->skeleton->parents[limb->middle]);
    bend_limb(pose, goal, &space, xyzw_of_vec3(sinew_joint_position(pose, limb->root)),
              xyzw_of_vec3(sinew_joint_position(pose, limb->middle)),
              xyzw_of_vec3(sinew_joint_position(pose, limb->end)), false);
}

/* To the precision of a packed clip. */
static SINEW_ALWAYS_INLINE bool scales_evenly(const sinew_pose *pose, uint32_t joint)
{
    const float *scale = pose_floats(pose) + joint_slot(joint, ROW_SCALE);
    return fabsf(scale[SINEW_LANES] - *scale) + fabsf(scale[2 * SINEW_LANES] - *scale) <=
           1e-4f * *scale;
}

/* Any limb at any weight. Where its own joints stretch unevenly, a turn changes the bones' lengths,
 * and the solve is repeated on its own result. */
static SINEW_NEVER_INLINE float solve_any(sinew_pose *pose, const sinew_affine *matrices,
                                          const sinew_two_bone *goal)
{
    enum { UNEVEN_ROUNDS = 16 };
    const sinew_limb *limb = &goal->limb;
    if (!limb_fits(pose->skeleton, limb) || isnan(goal->weight))
        return INFINITY;
    const uint32_t parent = pose->skeleton->parents[limb->middle],
                   turning[2] = {limb->root, limb->middle};
    const sinew_quat before[2] = {joint_rotation(pose, limb->root),
                                  joint_rotation(pose, limb->middle)};
    int rounds = 1;
    for (uint32_t joint = limb->middle; joint != limb->root;) {
        joint = pose->skeleton->parents[joint];
        rounds = scales_evenly(pose, joint) ? rounds : UNEVEN_ROUNDS;
    }
    float miss = 0;
    for (int round = 0; goal->weight > 0 && round < rounds && miss <= FLT_MAX; round++) {
        const bool known = matrices && round == 0;
        const sinew_affine space = known ? matrices[parent] : find_matrix(pose, parent);
        const uint32_t joints[3] = {limb->root, limb->middle, limb->end};
        xyzw at[3];
        for (int i = 0; i < 3; i++)
            at[i] = known ? origin_of(&matrices[joints[i]])
                          : xyzw_of_vec3(sinew_joint_position(pose, joints[i]));
        miss = bend_limb(pose, goal, &space, at[0], at[1], at[2], false);
    }
    for (int i = 0; i < 2 && goal->weight > 0; i++) {
        if (miss > FLT_MAX)
            joint_set_rotation(pose, turning[i], before[i]);
        else if (goal->weight < 1)
            joint_set_rotation(
                pose, turning[i],
                sinew_quat_slerp(before[i], joint_rotation(pose, turning[i]), goal->weight));
    }
    if (miss <= FLT_MAX && (goal->weight < 1 || rounds > 1))
        miss = vec3_distance(goal->target, sinew_joint_position(pose, limb->end));
    return miss <= FLT_MAX ? miss : INFINITY;
}

/* Every field of the goal is as old as the call, so none needs a default. */
float sinew_ik_two_bone(sinew_pose *pose, const sinew_affine *matrices, const sinew_two_bone *goal)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    const sinew_limb *limb = &goal->limb;
    const bool usual = matrices && goal->weight >= 1 && limb->end < skeleton->joint_count &&
                       limb->root < limb->middle && limb->middle < limb->end &&
                       skeleton->parents[limb->end] == limb->middle &&
                       skeleton->parents[limb->middle] == limb->root &&
                       scales_evenly(pose, limb->root);
    if (!SINEW_LIKELY(usual))
        return solve_any(pose, matrices, goal);
    const sinew_affine *root = &matrices[limb->root];
    return bend_limb(pose, goal, root, origin_of(root), origin_of(&matrices[limb->middle]),
                     origin_of(&matrices[limb->end]), true);
}
