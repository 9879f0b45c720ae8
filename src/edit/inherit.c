/* Write a joint's matrix as U * scale(a), where a is its own scale times what it was handed. A
 * child that declines the product hangs from U, with its translation multiplied by a. So the joint
 * keeps U and a helper under it takes a. Nothing is divided, and a scale of zero is as good as any.
 */
#include "edit/inherit.h"

#include "base/math.h"
#include "edit/track_math.h"
#include "scene/resample.h"

/* Exporters leave this much noise in scales that are meant to be 1, or equal. */
#define SCALE_NOISE 4e-6f
#define HELPER_SUFFIX " scale"

typedef struct joint_plan {
    bool scaled, stretched; /* its own scale is ever other than 1; ever not uniform */
    bool declines;          /* it hangs from its parent's U */
    uint32_t handed;        /* the joint whose a it is handed, or SINEW_NONE */
    bool split;
    uint32_t joint, carrier;        /* its new index, and that of the joint with its whole matrix */
    vec3_motion translation, scale; /* in the clip being rewritten */
} joint_plan;

typedef struct editor {
    sinew_arena *arena;
    sinew_scene *scene;
    const sinew_joint *joints; /* as they were */
    uint32_t joint_count;
    joint_plan *plans;
    tolerances tolerances;
} editor;

static bool differ(float a, float b)
{
    return fabsf(a - b) > SCALE_NOISE * fmaxf(fabsf(a), fabsf(b));
}

static void note_scale(joint_plan *plan, sinew_vec3 s)
{
    plan->scaled |= differ(s.x, 1) || differ(s.y, 1) || differ(s.z, 1);
    plan->stretched |= differ(s.x, s.y) || differ(s.x, s.z);
}

/* A cubic between two keys is settled by its ends and two more points. */
static bool note_track(sinew_arena *arena, time_list *times, const sinew_track *track,
                       sinew_vec3 rest, joint_plan *plan)
{
    times->count = 0;
    if (!sinew_append_key_times(arena, times, track))
        return false;
    size_t count = sinew_sort_times(times->items, times->count);
    for (size_t i = 0; i < count && !plan->stretched; i++) {
        float from = times->items[i], to = times->items[SINEW_MIN(i + 1, count - 1)];
        for (int third = 0; third < 3; third++) {
            float value[4] = {rest.x, rest.y, rest.z};
            sinew_track_evaluate(track, float_lerp(from, to, (float)third / 3), value);
            note_scale(plan, vec3_load(value));
        }
    }
    return true;
}

/* Only the scales of joints with a child that may decline them matter. */
static bool survey_scales(const editor *e, const inherit_mode *modes)
{
    bool *matters = SINEW_NEW(e->arena, bool, e->joint_count);
    if (!matters)
        return false;
    for (uint32_t i = 0; i < e->joint_count; i++) {
        note_scale(&e->plans[i], e->joints[i].rest.scale);
        if (modes[i] != INHERIT_PRODUCT && e->joints[i].parent != SINEW_NONE)
            matters[e->joints[i].parent] = true;
    }
    time_list times = {0};
    for (size_t i = 0; i < e->scene->clips.count; i++) {
        const sinew_clip *clip = e->scene->clips.items[i];
        for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++)
            if (t->property == SINEW_SCALE && matters[t->target] &&
                !note_track(e->arena, &times, t, e->joints[t->target].rest.scale,
                            &e->plans[t->target]))
                return false;
    }
    return true;
}

/* A uniform scale commutes with rotation, so the plain product does for it. Returns whether any
 * joint needs more. */
static bool plan_joints(const editor *e, const inherit_mode *modes)
{
    bool any = false;
    for (uint32_t i = 0; i < e->joint_count; i++) {
        joint_plan *plan = &e->plans[i];
        uint32_t parent = e->joints[i].parent;
        plan->handed = SINEW_NONE;
        if (parent == SINEW_NONE || modes[i] == INHERIT_PRODUCT)
            continue;
        joint_plan *above = &e->plans[parent];
        bool takes = modes[i] == INHERIT_IN_OWN_AXES;
        if (above->handed == SINEW_NONE && !(takes ? above->stretched : above->scaled))
            continue;
        any = plan->declines = above->split = true;
        plan->handed = takes ? parent : above->handed;
    }
    return any;
}

static float largest_component(sinew_vec3 v)
{
    float largest = fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z)));
    return largest > 0 ? largest : 1;
}

static bool multiply(const editor *e, sinew_arena *arena, float length, uint32_t joint,
                     sinew_property property, uint32_t by, vec3_motion *motion)
{
    vec3_motion factor = e->plans[by].scale;
    float tolerance =
        tolerance_of(&e->tolerances, property, joint) * largest_component(factor.rest);
    return sinew_multiply_motions(arena, *motion, factor, length, tolerance, motion);
}

/* Sets each plan's motions to the new ones: in a clip, or for NULL at rest. */
static bool find_motions(const editor *e, sinew_arena *arena, const sinew_clip *clip)
{
    for (uint32_t i = 0; i < e->joint_count; i++) {
        e->plans[i].translation = (vec3_motion){NULL, e->joints[i].rest.translation};
        e->plans[i].scale = (vec3_motion){NULL, e->joints[i].rest.scale};
    }
    for (uint32_t i = 0; clip && i < clip->track_count; i++) {
        const sinew_track *track = &clip->tracks[i];
        if (track->property == SINEW_TRANSLATION)
            e->plans[track->target].translation.track = track;
        else if (track->property == SINEW_SCALE)
            e->plans[track->target].scale.track = track;
    }
    float length = clip ? clip->info.period : 0;
    for (uint32_t i = 0; i < e->joint_count; i++) {
        joint_plan *plan = &e->plans[i];
        if (plan->declines && !multiply(e, arena, length, i, SINEW_TRANSLATION, e->joints[i].parent,
                                        &plan->translation))
            return false;
        if (plan->handed != SINEW_NONE &&
            !multiply(e, arena, length, i, SINEW_SCALE, plan->handed, &plan->scale))
            return false;
    }
    return true;
}

static uint32_t add_helper(sinew_arena *arena, sinew_scene *scene, uint32_t parent,
                           sinew_vec3 scale)
{
    sinew_joint helper = sinew_joint_defaults();
    helper.name = sinew_arena_format(arena, "%s" HELPER_SUFFIX, scene->joints.items[parent].name);
    helper.parent = parent;
    helper.kind = SINEW_JOINT_HELPER;
    helper.rest.scale = scale;
    return helper.name ? sinew_scene_add_joint(scene, &helper) : SINEW_NONE;
}

static bool rebuild_joint(const editor *e, uint32_t index)
{
    joint_plan *plan = &e->plans[index];
    sinew_joint joint = e->joints[index];
    if (joint.parent != SINEW_NONE)
        joint.parent =
            plan->declines ? e->plans[joint.parent].joint : e->plans[joint.parent].carrier;
    joint.rest.translation = plan->translation.rest;
    joint.rest.scale = plan->split ? (sinew_vec3){1, 1, 1} : plan->scale.rest;
    plan->joint = plan->carrier = sinew_scene_add_joint(e->scene, &joint);
    if (plan->joint != SINEW_NONE && plan->split)
        plan->carrier = add_helper(e->arena, e->scene, plan->joint, plan->scale.rest);
    return plan->carrier != SINEW_NONE;
}

static bool rebuild_joints(const editor *e)
{
    if (!find_motions(e, e->arena, NULL))
        return false;
    e->scene->joints.count = e->scene->counts.joints = 0;
    for (uint32_t i = 0; i < e->joint_count; i++)
        if (!rebuild_joint(e, i))
            return false;
    return true;
}

/* Hands each joint's parts, and its place in skins, to its carrier. */
static bool move_to_carriers(sinew_scene *scene, const joint_plan *plans)
{
    for (size_t i = 0; i < scene->parts.count; i++)
        scene->parts.items[i].joint = plans[scene->parts.items[i].joint].carrier;
    for (size_t i = 0; i < scene->skins.count; i++) {
        sinew_skin *skin = &scene->skins.items[i];
        uint32_t *joints = SINEW_NEW(&scene->arena, uint32_t, skin->joint_count);
        if (!joints)
            return false;
        for (uint32_t k = 0; k < skin->joint_count; k++)
            joints[k] = plans[skin->joints[k]].carrier;
        skin->joints = joints;
    }
    return true;
}

/* A spring turns the joint itself, so it takes over the scale that the joint has lost. The scene
 * owns these. */
static void renumber_springs(const editor *e)
{
    const sinew_spring_set *set = &e->scene->springs;
    for (uint32_t i = 0; i < set->spring_count; i++) {
        sinew_spring *s = (sinew_spring *)&set->springs[i];
        const joint_plan *plan = &e->plans[s->joint];
        const sinew_vec3 lost = plan->split ? plan->scale.rest : (sinew_vec3){1, 1, 1};
        s->tail = vec3_mul(s->tail, lost);
        s->radius *= (fabsf(lost.x) + fabsf(lost.y) + fabsf(lost.z)) / 3;
        s->joint = plan->joint;
        s->center = s->center == SINEW_NONE ? SINEW_NONE : e->plans[s->center].carrier;
    }
    for (uint32_t i = 0; i < set->collider_count; i++)
        ((sinew_collider *)set->colliders)[i].joint = e->plans[set->colliders[i].joint].carrier;
}

static bool renumber_users(const editor *e)
{
    sinew_scene *scene = e->scene;
    for (size_t i = 0; i < scene->channels.count; i++)
        if (scene->channels.items[i].joint != SINEW_NONE)
            scene->channels.items[i].joint = e->plans[scene->channels.items[i].joint].joint;
    renumber_springs(e);
    return move_to_carriers(scene, e->plans);
}

/* Appends a copy of the track, if there is one. */
static void keep_track(sinew_track *tracks, uint32_t *count, const sinew_track *track,
                       sinew_property property, uint32_t target)
{
    if (!track)
        return;
    tracks[*count] = *track;
    tracks[*count].property = property;
    tracks[(*count)++].target = target;
}

static bool rebuild_clip(const editor *e, sinew_arena *arena, const sinew_clip *clip)
{
    sinew_track *tracks =
        sinew_arena_take(arena, clip->track_count + 2 * (size_t)e->joint_count, sizeof *tracks);
    if (!tracks || !find_motions(e, arena, clip))
        return false;
    uint32_t count = 0;
    for (const joint_plan *plan = e->plans; plan < e->plans + e->joint_count; plan++) {
        keep_track(tracks, &count, plan->translation.track, SINEW_TRANSLATION, plan->joint);
        keep_track(tracks, &count, plan->scale.track, SINEW_SCALE, plan->carrier);
    }
    for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++) {
        if (t->property == SINEW_ROTATION)
            keep_track(tracks, &count, t, t->property, e->plans[t->target].joint);
        else if (t->property == SINEW_CHANNEL)
            keep_track(tracks, &count, t, t->property, t->target);
    }
    return sinew_scene_add_clip(e->scene, &clip->info, tracks, count) != SINEW_NONE;
}

/* Each new clip takes the place in the list of the one that it was made from. */
static bool rebuild_clips(const editor *e)
{
    size_t count = e->scene->clips.count;
    e->scene->clips.count = e->scene->counts.clips = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        sinew_arena arena = {.context = e->arena->context};
        ok = rebuild_clip(e, &arena, e->scene->clips.items[i]);
        sinew_arena_release(&arena);
    }
    return ok;
}

bool sinew_apply_inheritance(sinew_scene *scene, const inherit_mode *modes, float share)
{
    sinew_arena arena = {.context = scene->arena.context};
    uint32_t count = scene->counts.joints;
    editor e = {&arena, scene, SINEW_COPY(&arena, scene->joints.items, count), count,
                SINEW_NEW(&arena, joint_plan, count)};
    bool ok = e.joints && e.plans && survey_scales(&e, modes);
    if (ok && plan_joints(&e, modes))
        ok = sinew_find_tolerances(&arena, scene, share, &e.tolerances) && rebuild_joints(&e) &&
             renumber_users(&e) && rebuild_clips(&e);
    sinew_arena_release(&arena);
    return ok;
}

bool sinew_is_scale_helper(const sinew_scene *scene, uint32_t joint)
{
    const sinew_joint *own = &scene->joints.items[joint];
    if (own->kind != SINEW_JOINT_HELPER || own->parent == SINEW_NONE)
        return false;
    const char *stem = scene->joints.items[own->parent].name;
    size_t length = strlen(stem);
    return strncmp(own->name, stem, length) == 0 && strcmp(own->name + length, HELPER_SUFFIX) == 0;
}

bool sinew_share_scale_helpers(sinew_arena *arena, sinew_scene *scene, const sinew_scene *other,
                               uint32_t *joint_map)
{
    uint32_t count = scene->counts.joints;
    joint_plan *plans = SINEW_NEW(arena, joint_plan, count);
    if (!plans)
        return false;
    for (uint32_t i = 0; i < count; i++)
        plans[i].carrier = i;
    for (uint32_t i = 0; i < other->counts.joints; i++) {
        if (joint_map[i] != SINEW_NONE || !sinew_is_scale_helper(other, i))
            continue;
        uint32_t owner = joint_map[other->joints.items[i].parent];
        if (owner >= count)
            continue;
        joint_map[i] = plans[owner].carrier =
            add_helper(arena, scene, owner, (sinew_vec3){1, 1, 1});
        if (joint_map[i] == SINEW_NONE)
            return false;
    }
    return move_to_carriers(scene, plans);
}
