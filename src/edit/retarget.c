/* A source's clips on a character, as the runtime would play them. */
#include "rig/retarget/retarget.h"
#include "edit/copy.h"
#include "edit/take.h"

/* Ankles that end within this share of a leg of where they start, seen from the hips, make a loop.
 */
#define LOOP_SEAM 0.02f

/* How far a foot has gone beyond the scaled source's since it was planted. */
typedef struct slide_gauge {
    sinew_vec3 first_gaps[2];
    bool planted[2];
} slide_gauge;

typedef struct performance {
    const sinew_retarget *r;
    const sinew_clip *clip;
    bool plants;
    sinew_pose source, loose, planted;
    sinew_footing footing;
    slide_gauge gauges[2]; /* loose and planted */
    sinew_retarget_fit fit;
} performance;

static void measure_limbs(const performance *p, const sinew_pose *pose, float *error)
{
    for (uint32_t bone = 0; bone < LIMB_BONES; bone++) {
        const uint32_t role = limb_role(bone), side = bone % 2;
        if (!limb_is_led(p->r, bone))
            continue;
        const sinew_vec3 is = direction(target_place(p->r, pose, role, side),
                                        target_place(p->r, pose, role + 1, side));
        const sinew_vec3 wanted = direction(source_place(p->r, &p->source, role, side),
                                            source_place(p->r, &p->source, role + 1, side));
        *error = fmaxf(*error, sinew_vec3_angle(is, wanted));
    }
}

static void measure_slide(const performance *p, const sinew_pose *pose, slide_gauge *gauge,
                          float *slide)
{
    const stance *s = &p->r->target.stance;
    for (uint32_t side = 0; side < 2; side++) {
        const sinew_vec3 gap = vec3_sub(target_place(p->r, pose, ROLE_FOOT, side),
                                        source_place(p->r, &p->source, ROLE_FOOT, side));
        const bool planted = sinew_foot_is_planted(&p->footing, side);
        if (planted && gauge->planted[side])
            *slide = fmaxf(*slide, vec3_distance(gap, gauge->first_gaps[side]) / s->leg);
        else
            gauge->first_gaps[side] = gap;
        gauge->planted[side] = planted;
    }
}

/* Returns the pose to keep. */
static const sinew_pose *perform(performance *p, const time_list *times, size_t key)
{
    const float time = times->items[key];
    sinew_clip_sample(p->clip, time, &p->source);
    sinew_retarget_pose(p->r, &p->source, &p->loose);
    if (p->r->info.match != SINEW_MATCH_BODY)
        return &p->loose;
    sinew_aim_limbs(p->r, &p->source, &p->loose);
    sinew_pose_copy(&p->loose, &p->planted);
    sinew_retarget_plant(p->r, &p->source, key > 0 ? time - times->items[key - 1] : 0, &p->footing,
                         &p->planted);
    const sinew_pose *kept = p->plants ? &p->planted : &p->loose;
    measure_limbs(p, &p->loose, &p->fit.limb_error);
    measure_limbs(p, kept, &p->fit.planted_limb_error);
    measure_slide(p, &p->loose, &p->gauges[0], &p->fit.slide);
    measure_slide(p, kept, &p->gauges[1], &p->fit.planted_slide);
    return kept;
}

static bool legs_loop(performance *p)
{
    sinew_vec3 strides[2][2];
    for (uint32_t i = 0; i < 4; i++) {
        sinew_clip_sample(p->clip, i < 2 ? 0 : p->clip->info.period, &p->source);
        strides[i / 2][i % 2] = vec3_sub(source_place(p->r, &p->source, ROLE_FOOT, i % 2),
                                         source_place(p->r, &p->source, ROLE_UPPER_LEG, i % 2));
    }
    return fmaxf(vec3_distance(strides[0][0], strides[1][0]),
                 vec3_distance(strides[0][1], strides[1][1])) < LOOP_SEAM * p->r->target.stance.leg;
}

static bool record(sinew_arena *arena, performance *p, track_list *tracks)
{
    const sinew_skeleton *skeleton = p->r->target_model->skeleton;
    take t;
    if (!sinew_take_open(arena, p->r->target_model, p->clip, &t) ||
        !sinew_pose_place(arena, p->r->source_model->skeleton, &p->source) ||
        !sinew_pose_place(arena, skeleton, &p->loose) ||
        !sinew_pose_place(arena, skeleton, &p->planted))
        return false;
    /* A loop is played once beforehand, so that its feet start as they end. */
    if (p->r->info.match == SINEW_MATCH_BODY && legs_loop(p))
        for (size_t key = 0; key < t.times.count; key++)
            perform(p, &t.times, key);
    p->fit = (sinew_retarget_fit){0};
    memset(p->gauges, 0, sizeof p->gauges);
    for (size_t key = 0; key < t.times.count; key++)
        if (!sinew_take_keep(&t, key, perform(p, &t.times, key)))
            return false;
    return sinew_take_tracks(&t, tracks);
}

/* For one rig, whose keys mean the same on both. */
static bool copy_tracks(sinew_arena *arena, const sinew_retarget *r, const sinew_clip *clip,
                        track_list *tracks)
{
    const sinew_model *target = r->target_model;
    uint32_t *followers = SINEW_NEW(arena, uint32_t, r->source_model->skeleton->joint_count);
    if (!followers)
        return false;
    memset(followers, 0xFF, r->source_model->skeleton->joint_count * sizeof *followers);
    for (uint32_t i = 0; i < target->skeleton->joint_count; i++)
        if (r->links[i].source != SINEW_NONE)
            followers[r->links[i].source] = target->info.source_joints[i];
    bool ok = true;
    for (const sinew_track *own = clip->tracks; ok && own < clip->tracks + clip->track_count;
         own++) {
        sinew_track track = *own;
        if (own->property != SINEW_CHANNEL) {
            track.target = followers[own->target];
            ok = track.target == SINEW_NONE || SINEW_PUSH(arena, tracks, track);
            continue;
        }
        for (track.target = 0; ok && track.target < target->skeleton->channel_count; track.target++)
            ok = r->channels[track.target] != own->target || SINEW_PUSH(arena, tracks, track);
    }
    return ok;
}

static bool is_taken(const sinew_scene *scene, uint32_t own_count, const char *name)
{
    for (uint32_t i = 0; *name && i < own_count; i++)
        if (strcmp(scene->clips.items[i]->info.name, name) == 0)
            return true;
    return false;
}

/* One of the character's own keeps its name, so that the new one can still be chosen by name. */
static const char *choose_name(sinew_arena *arena, const sinew_scene *scene, uint32_t own_count,
                               const char *wanted)
{
    const char *name = wanted;
    for (uint32_t tries = 1; name && is_taken(scene, own_count, name); tries++)
        name = tries == 1 ? sinew_arena_format(arena, "%s (retargeted)", wanted)
                          : sinew_arena_format(arena, "%s (retargeted %u)", wanted, tries);
    return name;
}

static bool add_clip(sinew_scene *scene, uint32_t own_count, performance *p)
{
    sinew_arena arena = {.context = scene->arena.context};
    const bool copies =
        p->r->info.match == SINEW_MATCH_SAME && p->clip->storage.packing == SINEW_PACK_NONE;
    track_list tracks = {0};
    sinew_clip_info info = p->clip->info;
    info.name = choose_name(&arena, scene, own_count, info.name);
    bool ok =
        info.name &&
        ((copies ? copy_tracks(&arena, p->r, p->clip, &tracks) : record(&arena, p, &tracks)) ||
         sinew_blame(arena.context, "clip \"%s\"", info.name));
    ok = ok &&
         sinew_scene_add_clip(scene, &info, tracks.items, (uint32_t)tracks.count) != SINEW_NONE;
    sinew_arena_release(&arena);
    return ok;
}

sinew_scene *sinew_scene_retarget(sinew_context *context, const sinew_scene *character,
                                  const sinew_retarget *retarget,
                                  const sinew_retarget_clip_options *options,
                                  sinew_retarget_fit *fits)
{
    sinew_retarget_clip_options own = sinew_retarget_clip_defaults();
    sinew_adopt(&own, options);
    const sinew_model *source = retarget->source_model;
    const sinew_counts *counts = &retarget->target_model->info.counts;
    const uint32_t count = own.clips ? own.clip_count : source->info.counts.clips;
    const uint32_t own_count = own.keep_own ? character->counts.clips : 0;
    if (counts->joints != character->counts.joints ||
        counts->channels != character->counts.channels)
        return scene_if(sinew_fail(context, "the retarget is for another character"), NULL);
    if (count == 0)
        return scene_if(sinew_fail(context, "it has no clips to retarget"), NULL);

    sinew_scene *scene = sinew_scene_copy_without_clips(context, character);
    bool ok = scene != NULL;
    for (uint32_t i = 0; ok && i < own_count; i++)
        ok = sinew_scene_copy_clip(scene, character->clips.items[i]);
    for (uint32_t i = 0; ok && i < count; i++) {
        const uint32_t clip = own.clips ? own.clips[i] : i;
        performance p = {retarget, sinew_model_clip(source, clip), own.plant_feet};
        ok = sinew_check_index(context, "clip", clip, source->info.counts.clips) &&
             sinew_progress(context, "retargeting", (float)i / (float)count) &&
             add_clip(scene, own_count, &p);
        if (fits)
            fits[i] = p.fit;
    }
    return scene_if(ok && sinew_progress(context, "retargeting", 1), scene);
}
