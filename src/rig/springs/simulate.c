/* Springs move in fixed steps. Each step sees the animation as it was at that moment, between two
 * frames', and a frame shows a mix of the last two steps' bends on its own animation.
 *
 * Points are in the world's axes, from the character's latest place, so they keep their digits
 * anywhere. */
#include "rig/springs/springs.h"

#include <sinew/player.h>

enum { STEP_RATE = 60, STEP_TICKS = SINEW_TICKS_PER_SECOND / STEP_RATE };

/* A teleport is further than the character's size, and faster than this many sizes a second. */
#define TELEPORT_SPEED 30

/* A bone or a collider, as the animation has it. */
typedef struct capsule {
    sinew_vec3 from, to;
    float radius;
} capsule;

/* At the frame before, at this one, and at the moment in hand. */
typedef struct moving_capsule {
    capsule was, now, at;
} moving_capsule;

typedef struct moving_center {
    sinew_affine was, now, at, undo;
} moving_center;

typedef struct bone {
    moving_capsule animated;
    sinew_vec3 tail, last_tail; /* in its center's space, if it has one */
    sinew_quat bend, last_bend; /* from the animation, before the springs above it act */
    sinew_vec3 aim;             /* where the frame has its tail, in the joint's space */
    /* At the moment in hand, after those above. */
    sinew_vec3 head;
    sinew_quat turn;
} bone;

/* Then a bone for each spring, the colliders, and the centers. */
typedef struct header {
    uint32_t started;
    uint32_t ticks; /* since the latest step */
    sinew_vec3 origin;
    uint32_t unused;
} header;

typedef struct swing {
    const sinew_springs *springs;
    header *header;
    bone *bones;
    moving_capsule *colliders;
    moving_center *centers;
} swing;

static swing open_state(const sinew_springs *springs, const void *state)
{
    swing s = {springs, (header *)state, (bone *)((header *)state + 1)};
    s.colliders = (moving_capsule *)(s.bones + springs->set.spring_count);
    s.centers = (moving_center *)(s.colliders + springs->set.collider_count);
    return s;
}

size_t sinew_springs_state_bytes(const sinew_springs *springs)
{
    const size_t bytes = sizeof(header) + springs->set.spring_count * sizeof(bone) +
                         springs->set.collider_count * sizeof(moving_capsule) +
                         springs->centers.count * sizeof(moving_center);
    return (bytes + 7) / 8 * 8;
}

void sinew_springs_reset(const sinew_springs *springs, void *state)
{
    memset(state, 0, sinew_springs_state_bytes(springs));
}

void sinew_springs_rebase(void *state, sinew_vec3 shift)
{
    header *own = state;
    own->origin = vec3_sub(own->origin, shift);
}

static void follow_capsule(moving_capsule *c, const sinew_affine *axes, const sinew_affine *joint,
                           capsule local, sinew_vec3 moved)
{
    const sinew_affine matrix = sinew_affine_mul(axes, joint);
    c->was = (capsule){vec3_sub(c->now.from, moved), vec3_sub(c->now.to, moved), c->now.radius};
    c->now = (capsule){affine_point(&matrix, local.from), affine_point(&matrix, local.to),
                       local.radius * affine_mean_scale(&matrix)};
}

/* Takes in this frame's animation, and returns how far the bone that moved most has gone. */
static float follow(const swing *s, const sinew_affine *matrices, const sinew_affine *axes,
                    sinew_vec3 moved)
{
    const sinew_spring_set *set = &s->springs->set;
    float furthest = 0;
    for (uint32_t i = 0; i < set->spring_count; i++) {
        const sinew_spring *spring = &set->springs[i];
        bone *b = &s->bones[i];
        follow_capsule(&b->animated, axes, &matrices[spring->joint],
                       (capsule){{0}, spring->tail, spring->radius}, moved);
        furthest = float_max(furthest, vec3_distance(b->animated.was.from, b->animated.now.from));
        if (spring->center == SINEW_NONE) {
            b->tail = vec3_sub(b->tail, moved);
            b->last_tail = vec3_sub(b->last_tail, moved);
        }
    }
    for (uint32_t i = 0; i < set->collider_count; i++) {
        const sinew_collider *c = &set->colliders[i];
        follow_capsule(&s->colliders[i], axes, &matrices[c->joint],
                       (capsule){c->from, c->to, c->radius}, moved);
    }
    for (size_t i = 0; i < s->springs->centers.count; i++) {
        moving_center *c = &s->centers[i];
        c->was = c->now;
        c->was.m[0][3] -= moved.x;
        c->was.m[1][3] -= moved.y;
        c->was.m[2][3] -= moved.z;
        c->now = sinew_affine_mul(axes, &matrices[s->springs->centers.items[i]]);
    }
    return furthest;
}

static void mix_capsule(moving_capsule *c, float t)
{
    c->at = t == 1 ? c->now
                   : (capsule){vec3_lerp(c->was.from, c->now.from, t),
                               vec3_lerp(c->was.to, c->now.to, t),
                               float_lerp(c->was.radius, c->now.radius, t)};
}

/* Goes to the moment `t` of the way from the frame before to this one. */
static void go_to(const swing *s, float t)
{
    for (uint32_t i = 0; i < s->springs->set.spring_count; i++)
        mix_capsule(&s->bones[i].animated, t);
    for (uint32_t i = 0; i < s->springs->set.collider_count; i++)
        mix_capsule(&s->colliders[i], t);
    for (moving_center *c = s->centers; c < s->centers + s->springs->centers.count; c++) {
        for (int i = 0; i < 12; i++)
            c->at.m[i / 4][i % 4] =
                float_lerp(c->now.m[i / 4][i % 4], c->was.m[i / 4][i % 4], 1 - t);
        if (!sinew_affine_invert(&c->at, &c->undo))
            c->at = c->undo = AFFINE_IDENTITY;
    }
}

static sinew_vec3 to_world(const swing *s, uint32_t index, sinew_vec3 point)
{
    const uint32_t center = s->springs->links[index].center;
    return center == SINEW_NONE ? point : affine_point(&s->centers[center].at, point);
}

static sinew_vec3 from_world(const swing *s, uint32_t index, sinew_vec3 point)
{
    const uint32_t center = s->springs->links[index].center;
    return center == SINEW_NONE ? point : affine_point(&s->centers[center].undo, point);
}

/* Puts a bone where the springs above it have taken it, and returns its animated head to tail. */
static sinew_vec3 hang(const swing *s, uint32_t index)
{
    bone *b = &s->bones[index];
    b->head = b->animated.at.from;
    b->turn = QUAT_IDENTITY;
    if (s->springs->links[index].above != SINEW_NONE) {
        const bone *above = &s->bones[s->springs->links[index].above];
        b->head = vec3_add(above->head,
                           quat_rotate(above->turn, vec3_sub(b->head, above->animated.at.from)));
        b->turn = above->turn;
    }
    return vec3_sub(b->animated.at.to, b->animated.at.from);
}

static sinew_vec3 nearest_on_axis(const capsule *c, sinew_vec3 point)
{
    const sinew_vec3 axis = vec3_sub(c->to, c->from);
    return vec3_add(c->from, vec3_scale(axis, float_clamp(vec3_dot(vec3_sub(point, c->from), axis) /
                                                              (vec3_dot(axis, axis) + FLT_MIN),
                                                          0, 1)));
}

/* Turns a bone's unit `direction` by as little as takes its tail out of a ball. `center` is from
 * its head. */
static sinew_vec3 leave_ball(sinew_vec3 direction, float length, sinew_vec3 center, float radius)
{
    const float distance = vec3_length(center);
    if (!(distance * length > 0))
        return direction;
    const sinew_vec3 toward = vec3_scale(center, 1 / distance),
                     aside = vec3_cross(vec3_cross(toward, direction), toward);
    const float cosine = float_clamp(
        (length * length + distance * distance - radius * radius) / (2 * length * distance), -1, 1);
    return vec3_add(vec3_scale(toward, cosine),
                    vec3_scale(vec3_dot(aside, aside) > 1e-12f ? vec3_normalize(aside)
                                                               : vec3_perpendicular(toward),
                               sqrtf(1 - cosine * cosine)));
}

/* Leaving one collider, or one part of a capsule, may enter another. */
static sinew_vec3 collide(const swing *s, uint32_t index, sinew_vec3 direction, float length)
{
    enum { ROUNDS = 3 };
    const sinew_spring *spring = &s->springs->set.springs[index];
    const bone *b = &s->bones[index];
    bool touched = true;
    for (int round = 0; touched && round < ROUNDS; round++) {
        touched = false;
        for (uint32_t i = 0; i < spring->contact_count; i++) {
            const capsule *c =
                &s->colliders[s->springs->set.contacts[spring->first_contact + i]].at;
            const sinew_vec3 tail = vec3_add(b->head, vec3_scale(direction, length)),
                             center = nearest_on_axis(c, tail), gap = vec3_sub(tail, center);
            const float radius = c->radius + b->animated.at.radius;
            if (vec3_dot(gap, gap) < radius * radius * (1 - 1e-5f)) {
                direction = leave_ball(direction, length, vec3_sub(center, b->head), radius);
                touched = true;
            }
        }
    }
    return direction;
}

/* Points a bone that hangs along `direction`, and returns its bend. */
static sinew_quat point(bone *b, sinew_vec3 animated, sinew_vec3 direction)
{
    const sinew_quat bend =
        sinew_quat_arc(animated, quat_rotate(quat_conjugate(b->turn), direction));
    b->turn = quat_mul(b->turn, bend);
    return bend;
}

static void start(const swing *s)
{
    for (moving_center *c = s->centers; c < s->centers + s->springs->centers.count; c++)
        c->was = c->now;
    go_to(s, 1);
    for (uint32_t i = 0; i < s->springs->set.spring_count; i++) {
        bone *b = &s->bones[i];
        b->tail = b->last_tail = from_world(s, i, b->animated.now.to);
        b->bend = b->last_bend = QUAT_IDENTITY;
    }
    s->header->started = true;
}

static void step(const swing *s, uint32_t index)
{
    const sinew_spring *spring = &s->springs->set.springs[index];
    bone *b = &s->bones[index];
    const sinew_vec3 animated = hang(s, index),
                     coasted =
                         to_world(s, index,
                                  vec3_add(b->tail, vec3_scale(vec3_sub(b->tail, b->last_tail),
                                                               1 - spring->drag)));
    const float length = vec3_length(animated);
    const sinew_vec3 pull = vec3_add(vec3_scale(quat_rotate(b->turn, animated), spring->stiffness),
                                     vec3_scale(spring->gravity, length));
    const sinew_vec3 direction = collide(
        s, index,
        vec3_normalize(vec3_add(vec3_sub(coasted, b->head), vec3_scale(pull, 1.0f / STEP_RATE))),
        length);
    b->last_tail = b->tail;
    b->tail = from_world(s, index, vec3_add(b->head, vec3_scale(direction, length)));
    b->last_bend = b->bend;
    b->bend = point(b, animated, direction);
}

/* Returns false if the bone is lost to NaN. */
static bool show(const swing *s, uint32_t index, const sinew_affine *axes,
                 const sinew_affine *matrices)
{
    const sinew_spring *spring = &s->springs->set.springs[index];
    bone *b = &s->bones[index];
    const float t = (float)s->header->ticks / (float)STEP_TICKS;
    const sinew_vec3 animated = hang(s, index),
                     mixed = vec3_lerp(quat_rotate(b->last_bend, animated),
                                       quat_rotate(b->bend, animated), t);
    const sinew_quat bend = point(
        b, animated,
        collide(s, index, vec3_normalize(quat_rotate(b->turn, mixed)), vec3_length(animated)));
    sinew_affine undo = sinew_affine_mul(axes, &matrices[spring->joint]);
    b->aim = sinew_affine_invert(&undo, &undo)
                 ? affine_direction(&undo, quat_rotate(bend, animated))
                 : spring->tail;
    return isfinite(vec3_length(b->aim) + vec3_length(b->tail));
}

void sinew_springs_update(const sinew_springs *springs, void *state, const sinew_affine *matrices,
                          const sinew_affine *place, double seconds)
{
    const swing s = open_state(springs, state);
    sinew_affine axes = place ? *place : AFFINE_IDENTITY;
    const sinew_vec3 origin = affine_column(&axes, 3);
    axes.m[0][3] = axes.m[1][3] = axes.m[2][3] = 0;
    seconds = seconds > 0 ? SINEW_MIN(seconds, 1e6) : 0;

    const float moved = follow(&s, matrices, &axes, vec3_sub(origin, s.header->origin)),
                size = springs->size * affine_mean_scale(&axes);
    s.header->origin = origin;
    if (!s.header->started || (size > 0 && moved > size * SINEW_MAX(TELEPORT_SPEED * seconds, 1))) {
        start(&s);
        for (uint32_t i = 0; i < springs->set.spring_count; i++)
            s.bones[i].animated.was = s.bones[i].animated.now;
        for (uint32_t i = 0; i < springs->set.collider_count; i++)
            s.colliders[i].was = s.colliders[i].now;
    }
    const int64_t ticks = (int64_t)(seconds * SINEW_TICKS_PER_SECOND + 0.5),
                  total = ticks + s.header->ticks, steps = total / STEP_TICKS;
    for (int64_t i = SINEW_MAX(steps - STEP_RATE, 0) + 1; i <= steps; i++) {
        go_to(&s, (float)((double)(i * STEP_TICKS - s.header->ticks) / (double)ticks));
        for (uint32_t k = 0; k < springs->set.spring_count; k++)
            step(&s, k);
    }
    s.header->ticks = (uint32_t)(total % STEP_TICKS);

    bool sound = true;
    go_to(&s, 1);
    for (uint32_t i = 0; i < springs->set.spring_count; i++)
        sound = show(&s, i, &axes, matrices) && sound;
    if (!sound)
        sinew_springs_reset(springs, state);
}

bool sinew_springs_apply(const sinew_springs *springs, const void *state, float weight,
                         sinew_pose *pose)
{
    if (pose->skeleton != springs->skeleton)
        return false;
    const swing s = open_state(springs, state);
    weight = s.header->started ? share_or_zero(weight) : 0;
    for (uint32_t i = 0; weight > 0 && i < springs->set.spring_count; i++) {
        const sinew_spring *spring = &springs->set.springs[i];
        const sinew_transform local = joint_get(pose->groups, spring->joint);
        const sinew_quat turn = sinew_quat_arc(vec3_mul(local.scale, spring->tail),
                                               vec3_mul(local.scale, s.bones[i].aim));
        joint_set_rotation(
            pose, spring->joint,
            quat_mul(local.rotation,
                     weight < 1 ? sinew_quat_slerp(QUAT_IDENTITY, turn, weight) : turn));
    }
    return true;
}
