/* A character's rest pose usually tells all. Motion capture's may float at the origin, lie on its
 * back or be no pose at all, and an export's may be a frame of a run: then the bind pose and the
 * clips are asked. */
#include "rig/body/stance.h"

#include <stdlib.h>

enum { SAMPLES = 240 }; /* of all the clips together */

/* As shares of a leg. */
#define ORDERLY 0.12f      /* the most by which the sides of a reference pose differ */
#define HIGHEST_ANKLE 0.3f /* above a floor */

typedef struct surveyor {
    sinew_arena *arena;
    rig_body *body;
    stance *s;
    sinew_pose pose; /* the one in hand */
    sinew_affine *matrices;
    posed_body p; /* in that pose */
    bool *bound;  /* for each joint: a skin binds it */
    uint32_t sample_count;
} surveyor;

static void settle(stance *s)
{
    sinew_pose_to_model(&s->pose, UINT32_MAX, s->matrices);
    find_turns(&s->pose, s->turns);
}

bool sinew_stance_open(sinew_arena *arena, const sinew_model *model, const sinew_pose *given,
                       stance *s)
{
    const uint32_t count = model->skeleton->joint_count;
    *s = (stance){.pose_name = given ? "the pose given" : "the rest pose",
                  .matrices = SINEW_NEW(arena, sinew_affine, count),
                  .turns = SINEW_NEW(arena, sinew_quat, count),
                  .frames = SINEW_NEW(arena, sinew_quat, count),
                  .stage = QUAT_IDENTITY,
                  .up = {0, 1, 0}};
    if (!s->matrices || !s->turns || !s->frames ||
        !sinew_pose_place(arena, model->skeleton, &s->pose))
        return false;
    if (given && !sinew_pose_copy(given, &s->pose))
        return sinew_fail(arena->context, "a reference pose is of another skeleton");
    for (uint32_t i = 0; i < count; i++)
        s->frames[i] = QUAT_IDENTITY;
    settle(s);
    return true;
}

static void go_to(surveyor *v, const sinew_clip *clip, float seconds)
{
    if (clip)
        sinew_clip_sample(clip, seconds, &v->pose);
    else
        sinew_pose_reset(&v->pose);
    sinew_pose_to_model(&v->pose, UINT32_MAX, v->matrices);
}

static void go_to_sample(surveyor *v, uint32_t sample)
{
    const sinew_model *model = v->body->model;
    const uint64_t place = (uint64_t)(2 * sample + 1) * model->info.counts.clips;
    const sinew_clip *clip = model->clips[place / (2 * SAMPLES)];
    go_to(v, clip, clip->info.end * (float)(place % (2 * SAMPLES)) / (2 * SAMPLES));
}

/* Each bone where the skins bind it, as placed by their parts or else as they are. Other joints
 * keep their rests, and so go along. */
static void go_to_bind(surveyor *v, bool placed)
{
    const sinew_model *model = v->body->model;
    const sinew_skeleton *skeleton = model->skeleton;
    sinew_pose_reset(&v->pose);
    for (const sinew_part *part = model->parts; part < model->parts + model->info.counts.parts;
         part++) {
        const sinew_skin *skin = sinew_model_skin(model, part->skin);
        const sinew_affine place = placed ? find_matrix(&v->pose, part->joint) : AFFINE_IDENTITY;
        sinew_affine bound;
        for (uint32_t i = 0; skin && i < skin->joint_count; i++) {
            if (sinew_affine_invert(&skin->inverse_binds[i], &bound)) {
                v->matrices[skin->joints[i]] = sinew_affine_mul(&place, &bound);
                v->bound[skin->joints[i]] = true;
            }
        }
    }
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const uint32_t parent = skeleton->parents[joint];
        const sinew_affine local = sinew_affine_from_transform(&skeleton->joints[joint].rest);
        if (!v->bound[joint])
            v->matrices[joint] =
                parent == SINEW_NONE ? local : sinew_affine_mul(&v->matrices[parent], &local);
    }
    sinew_pose_from_model(&v->pose, UINT32_MAX, v->matrices);
    /* A clip's keys suit the signs that the rest has. */
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        sinew_transform local = joint_get(v->pose.groups, joint);
        const sinew_transform *rest = &skeleton->joints[joint].rest;
        local.rotation = quat_mul(quat_mul(local.rotation, flip_turn(scale_flip(local.scale))),
                                  flip_turn(scale_flip(rest->scale)));
        local.scale = (sinew_vec3){copysignf(local.scale.x, rest->scale.x),
                                   copysignf(local.scale.y, rest->scale.y),
                                   copysignf(local.scale.z, rest->scale.z)};
        joint_put(v->pose.groups, joint, v->bound[joint] ? &local : rest);
    }
    sinew_pose_to_model(&v->pose, UINT32_MAX, v->matrices);
}

static void take_pose(surveyor *v, const char *name)
{
    sinew_pose_copy(&v->pose, &v->s->pose);
    v->s->pose_name = name;
    settle(v->s);
}

static float leg_of(posed_body p)
{
    return vec3_distance(place_of(p, ROLE_UPPER_LEG, 0), place_of(p, ROLE_LOWER_LEG, 0)) +
           vec3_distance(place_of(p, ROLE_LOWER_LEG, 0), place_of(p, ROLE_FOOT, 0));
}

/* The cosine between the legs and the trunk: 1 for a body that stands straight. */
static float straightness(posed_body p)
{
    const sinew_vec3 hips = middle_of(p, ROLE_UPPER_LEG);
    return vec3_dot(direction(middle_of(p, ROLE_FOOT), hips),
                    direction(hips, middle_of(p, ROLE_UPPER_ARM)));
}

/* How far it is from a pose with equal sides, its legs below it, and its bones of their lengths. */
static float disorder(const surveyor *v)
{
    static const uint32_t roles[] = {ROLE_UPPER_ARM, ROLE_LOWER_ARM, ROLE_LOWER_LEG, ROLE_FOOT};
    const sinew_vec3 left = left_of(v->p, ROLE_UPPER_LEG), hips = middle_of(v->p, ROLE_UPPER_LEG);
    float worst = fabsf(leg_of(v->p) - v->s->leg);
    for (size_t i = 0; i < SINEW_COUNT(roles); i++) {
        const sinew_vec3 own = place_of(v->p, roles[i], SIDE_LEFT);
        const sinew_vec3 image =
            vec3_sub(own, vec3_scale(left, 2 * vec3_dot(vec3_sub(own, hips), left)));
        worst = float_max(worst, vec3_distance(image, place_of(v->p, roles[i], SIDE_RIGHT)));
    }
    return worst / v->s->leg + (straightness(v->p) < -0.5f ? 1.0f : 0.0f);
}

/* Its trunk is level, and its arms hang low, or end on the floor however they are folded. */
static bool is_on_all_fours(posed_body p, float leg)
{
    const sinew_vec3 up = upward(p, true), feet = middle_of(p, ROLE_FOOT),
                     elbows = middle_of(p, ROLE_LOWER_ARM);
    const bool hang = vec3_dot(direction(elbows, middle_of(p, ROLE_UPPER_ARM)), up) > 0.5f &&
                      vec3_dot(vec3_sub(elbows, feet), up) < 0.9f * leg;
    const bool stand = body_at(p.body, ROLE_HAND, SIDE_LEFT) != SINEW_NONE &&
                       body_at(p.body, ROLE_HAND, SIDE_RIGHT) != SINEW_NONE &&
                       vec3_dot(vec3_sub(middle_of(p, ROLE_HAND), feet), up) < HIGHEST_ANKLE * leg;
    return straightness(p) < 0.5f && (hang || stand);
}

static bool is_t_pose(posed_body p)
{
    const sinew_vec3 left = left_of(p, ROLE_UPPER_ARM), up = upward(p, false);
    bool all = true;
    for (uint32_t side = 0; side < 2; side++)
        all = all &&
              vec3_dot(along(p, ROLE_UPPER_ARM, side), left) * (side ? -1.0f : 1.0f) > 0.93f &&
              vec3_dot(along(p, ROLE_UPPER_LEG, side), up) < -0.97f &&
              vec3_dot(along(p, ROLE_LOWER_LEG, side), up) < -0.97f;
    return all;
}

static float ankle_height(posed_body p, sinew_vec3 up)
{
    return float_min(vec3_dot(place_of(p, ROLE_FOOT, SIDE_LEFT), up),
                     vec3_dot(place_of(p, ROLE_FOOT, SIDE_RIGHT), up));
}

/* Above 0 if its knees bend forward and its toes point forward, as its sides now are. */
static float forwardness(posed_body p)
{
    const sinew_vec3 left = left_of(p, ROLE_UPPER_LEG);
    float sum = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const sinew_vec3 shin = along(p, ROLE_LOWER_LEG, side);
        const uint32_t foot = body_at(p.body, ROLE_FOOT, side), toes = p.body->joints[foot].heir;
        sum += vec3_dot(vec3_cross(along(p, ROLE_UPPER_LEG, side), shin), left);
        if (toes != SINEW_NONE) {
            const sinew_vec3 sole =
                direction(place_of(p, ROLE_FOOT, side), affine_column(&p.matrices[toes], 3));
            sum += 2 * vec3_dot(vec3_cross(sole, shin), left);
        }
    }
    return sum / 2;
}

/* Y is up, with +Z ahead; or Z, with -Y ahead. Either way +X is to the left. */
static void settle_sides(surveyor *v)
{
    go_to(v, NULL, 0);
    const float by_custom = left_of(v->p, ROLE_UPPER_LEG).x;
    float evidence = forwardness(v->p);
    for (uint32_t i = 0; i < v->sample_count; i++) {
        go_to_sample(v, i);
        evidence += 2 * forwardness(v->p) / SAMPLES;
    }
    /* A bird's knees seem to bend backward, so names give way only to a clear case. */
    evidence += v->body->sides_are_named ? 0.3f + 0.2f * by_custom : 0.02f * by_custom;
    if (evidence < 0 && !v->body->sides_are_given)
        sinew_body_swap_sides(v->body);
}

/* Whether the pose in hand is a character's own, on its own floor. */
static bool stands(const surveyor *v)
{
    const float height = ankle_height(v->p, nearest_axis(upward(v->p, true))) / v->s->leg;
    return disorder(v) < ORDERLY &&
           (v->body->has_skin || (height > -0.02f && height < HIGHEST_ANKLE));
}

/* Leaves in hand the rest pose, or the bind pose if only that stands. Returns its name, or NULL if
 * neither does. */
static const char *find_standing_pose(surveyor *v)
{
    go_to(v, NULL, 0);
    if (stands(v))
        return "the rest pose";
    const sinew_vec3 up = nearest_axis(upward(v->p, true));
    for (int placed = 0; placed < 2 && v->body->model->info.counts.skins > 0; placed++) {
        go_to_bind(v, placed);
        if (stands(v) && vec3_dot(upward(v->p, true), up) > 0.8f)
            return "the bind pose";
    }
    go_to(v, NULL, 0);
    return NULL;
}

static bool take_t_pose(surveyor *v)
{
    const sinew_model *model = v->body->model;
    for (uint32_t i = 0; i < model->info.counts.clips; i++) {
        go_to(v, model->clips[i], 0);
        if (disorder(v) < ORDERLY && is_t_pose(v->p)) {
            take_pose(v, "a T-pose at the start of a clip");
            return true;
        }
    }
    return false;
}

static void take_plainest_frame(surveyor *v)
{
    float least = FLT_MAX;
    for (uint32_t i = 0; i < v->sample_count; i++) {
        go_to_sample(v, i);
        const float cost = disorder(v) + 4 * (1 - straightness(v->p));
        if (cost < least)
            take_pose(v, "the plainest frame of the clips");
        least = float_min(least, cost);
    }
}

/* A rest pose that does not stand may lie along another axis than the clips do. */
static void set_stage(surveyor *v, bool standing)
{
    const sinew_vec3 y = {0, 1, 0};
    const bool orderly = disorder(v) < ORDERLY || straightness(v->p) > 0.5f;
    const sinew_vec3 own_up = nearest_axis(upward(v->p, v->s->on_all_fours));
    const sinew_vec3 own_left = nearest_axis(vec3_across(left_of(v->p, ROLE_UPPER_LEG), own_up));
    sinew_vec3 seen = {0};
    for (uint32_t i = 0; i < v->sample_count; i++) {
        go_to_sample(v, i);
        seen = vec3_add(seen, upward(v->p, v->s->on_all_fours));
    }
    const bool clips_decide =
        v->sample_count > 0 && (!orderly || (!standing && vec3_dot(seen, y) > 0.7f * SAMPLES));
    v->s->up = clips_decide ? nearest_axis(seen) : own_up;
    const bool as_own = orderly && vec3_dot(v->s->up, own_up) > 0;
    v->s->stage = upright_frame(v->s->up, as_own ? own_left : (sinew_vec3){1, 0, 0});
}

static int compare_heights(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Even a runner has a foot down for a fifth of the time. */
static float find_floor(surveyor *v)
{
    float heights[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++) {
        go_to_sample(v, i);
        /* Adding makes -0 into 0, with which it would tie in the order of the library's choice. */
        heights[i] = finite_or_zero(ankle_height(v->p, v->s->up)) + 0.0f;
    }
    qsort(heights, SAMPLES, sizeof *heights, compare_heights);
    return heights[SAMPLES / 5];
}

/* A foot is flat when it is low and its shin is upright. Returns its frame in the reference. */
static sinew_quat find_flat_foot(surveyor *v, uint32_t side, sinew_quat *turns)
{
    const stance *s = v->s;
    const uint32_t foot = body_at(v->body, ROLE_FOOT, side);
    sinew_quat frame = s->stage;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < v->sample_count; i++) {
        go_to_sample(v, i);
        const float height = vec3_dot(vec3_sub(place_of(v->p, ROLE_FOOT, side), s->origin), s->up);
        const float cost =
            5 * fabsf(height) / s->leg + vec3_dot(along(v->p, ROLE_LOWER_LEG, side), s->up);
        if (cost < least) {
            find_turns(&v->pose, turns);
            frame = quat_mul(quat_mul(s->turns[foot], quat_conjugate(turns[foot])),
                             upright_frame(s->up, left_of(v->p, ROLE_UPPER_LEG)));
        }
        least = float_min(least, cost);
    }
    return frame;
}

/* Returns whether the reference has its feet flat. */
static bool choose_reference(surveyor *v, const char *standing)
{
    if (standing) {
        take_pose(v, standing);
        return true;
    }
    const bool orderly = disorder(v) < ORDERLY;
    if (take_t_pose(v))
        return true;
    v->s->is_uneven = !orderly;
    if (!orderly)
        take_plainest_frame(v);
    return v->sample_count == 0;
}

bool sinew_stance_measure(sinew_arena *arena, rig_body *body, bool pose_is_given, stance *s)
{
    surveyor v = {arena, body, s, .matrices = SINEW_NEW(arena, sinew_affine, body->joint_count),
                  .sample_count = body->model->info.counts.clips > 0 ? SAMPLES : 0};
    sinew_quat *turns = SINEW_NEW(arena, sinew_quat, body->joint_count), feet[2];
    v.bound = SINEW_NEW(arena, bool, body->joint_count);
    if (!v.matrices || !v.bound || !turns ||
        !sinew_pose_place(arena, body->model->skeleton, &v.pose))
        return false;
    v.p = (posed_body){body, v.matrices};
    s->leg = sinew_body_leg(body);
    settle_sides(&v);

    const char *standing = find_standing_pose(&v);
    s->on_all_fours = disorder(&v) < 4 * ORDERLY && is_on_all_fours(v.p, s->leg);
    set_stage(&v, standing != NULL);
    find_standing_pose(&v);
    if (standing && body->has_skin)
        s->origin = vec3_across(middle_of(v.p, ROLE_UPPER_LEG), s->up);
    const float height = ankle_height(v.p, s->up);
    const bool flat = pose_is_given || choose_reference(&v, standing);
    s->origin = vec3_add(s->origin,
                         vec3_scale(s->up, standing || !v.sample_count ? height : find_floor(&v)));

    for (uint32_t side = 0; !flat && side < 2; side++)
        feet[side] = find_flat_foot(&v, side, turns);
    sinew_find_frames(body, flat ? NULL : feet, s);
    return true;
}
