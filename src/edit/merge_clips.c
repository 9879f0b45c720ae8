#include "edit/copy.h"
#include "edit/fit_rig.h"
#include "edit/follow.h"
#include "edit/inherit.h"
#include "edit/track_math.h"
#include "io/buffer.h"
#include "scene/names.h"

/* The share of the size within which resampled tracks stay. */
#define MERGE_TOLERANCE 2e-5f

typedef struct merger {
    sinew_arena scratch;
    sinew_scene *merged, *scaled; /* `scaled` is the motion, if its lengths had to change */
    const sinew_scene *motion;
    const char *title;
    uint32_t *joint_map, *channel_map; /* from the motion's to the character's */
    rig_fit fit;
    tolerances of_motion, of_merged;
    bool *lost; /* for the motion's joints, then its channels: it moves, and nothing follows */
    const char *sheared; /* the name of a joint that cannot follow, or NULL */
} merger;

/* "smile" of the joint "Face" is "Face:smile", which matches a "smile" elsewhere as a last resort.
 */
static const char **name_channels(sinew_arena *arena, const sinew_scene *scene)
{
    const char **names = SINEW_NEW(arena, const char *, scene->counts.channels);
    for (uint32_t i = 0, place = 0; names && i < scene->counts.channels; i++) {
        const sinew_channel *channel = &scene->channels.items[i];
        const sinew_joint *owner = sinew_scene_joint(scene, channel->joint);
        place = i > 0 && channel->joint == channel[-1].joint ? place + 1 : 0;
        names[i] = *channel->name
                       ? sinew_arena_format(arena, "%s:%s", owner ? owner->name : "", channel->name)
                       : sinew_arena_format(arena, "%s#%u", owner ? owner->name : "", place);
        if (!names[i])
            return NULL;
    }
    return names;
}

static bool match(merger *m)
{
    const sinew_scene *from = m->motion, *to = m->merged;
    const char **from_names = name_channels(&m->scratch, from),
               **to_names = name_channels(&m->scratch, to);
    if (!from_names || !to_names)
        return false;
    m->channel_map = sinew_match_names(&m->scratch, from_names, from->counts.channels, to_names,
                                       to->counts.channels);
    m->joint_map = sinew_match_joints(&m->scratch, from->joints.items, from->counts.joints,
                                      to->joints.items, to->counts.joints);
    return m->channel_map && m->joint_map &&
           sinew_share_scale_helpers(&m->scratch, m->merged, from, m->joint_map);
}

/* A few of a scene's joints for a message, bones for choice. */
static const char *sample_names(sinew_arena *arena, const sinew_scene *scene)
{
    enum { SHOWN = 5 };
    sinew_buffer text = {.arena = arena};
    uint32_t shown = 0;
    for (int any = 0; any < 2 && shown == 0; any++) {
        for (uint32_t i = 0; i < scene->counts.joints && shown <= SHOWN; i++) {
            const sinew_joint *joint = &scene->joints.items[i];
            if (!*joint->name || (!any && joint->kind != SINEW_JOINT_BONE))
                continue;
            sinew_buffer_string(&text, shown ? ", " : "");
            sinew_buffer_string(&text, shown++ < SHOWN ? joint->name : "...");
        }
    }
    sinew_buffer_append(&text, "", 1);
    return text.failed || shown == 0 ? "no named joints" : (const char *)text.bytes.items;
}

static bool fit(merger *m)
{
    sinew_arena *arena = &m->scratch;
    if (!sinew_fit_rig(arena, m->merged, m->motion, m->joint_map, &m->fit))
        return false;
    if (m->fit.stored_factor != 1)
        m->motion = m->scaled = sinew_scene_scale(arena->context, m->motion, m->fit.stored_factor);
    if (!m->motion)
        return false;
    m->lost = SINEW_NEW(arena, bool, (size_t)m->motion->counts.joints + m->motion->counts.channels);
    return m->lost && sinew_find_tolerances(arena, m->motion, MERGE_TOLERANCE, &m->of_motion) &&
           sinew_find_tolerances(arena, m->merged, MERGE_TOLERANCE, &m->of_merged);
}

static bool differs_in_build(const rig_fit *fit)
{
    return 2 * fit->resized > fit->compared;
}

static void warn_of_rig(const merger *m)
{
    sinew_context *context = m->scratch.context;
    if (m->fit.model_factor != 1)
        sinew_warn(context, "%s: its lengths are multiplied by %.4g to fit the character", m->title,
                   (double)m->fit.model_factor);
    if (2 * m->fit.turned > m->fit.compared)
        sinew_warn(context,
                   "%s: its clips will pose wrongly, since its bones have other axes than the "
                   "character's (%u of %u): export both alike",
                   m->title, m->fit.turned, m->fit.compared);
    else if (differs_in_build(&m->fit))
        sinew_warn(context,
                   "%s: its clips may not fit, since its bones have other proportions than the "
                   "character's (%u of %u)",
                   m->title, m->fit.resized, m->fit.compared);
    if (m->sheared)
        sinew_warn(context, "%s: \"%s\" will pose wrongly: it shears, which the character's cannot",
                   m->title, m->sheared);
}

static void warn_of_losses(const merger *m)
{
    const sinew_scene *motion = m->motion;
    const char *example = NULL;
    size_t count = 0, joints = motion->counts.joints;
    for (size_t i = 0; i < joints + motion->counts.channels; i++)
        if (m->lost[i] && count++ == 0)
            example =
                i < joints ? motion->joints.items[i].name : motion->channels.items[i - joints].name;
    if (count == 1)
        sinew_warn(m->scratch.context,
                   "%s: the motion of \"%s\" is left out: the character lacks it", m->title,
                   example);
    else if (count > 1)
        sinew_warn(m->scratch.context,
                   "%s: the motion of \"%s\" and %zu more is left out: the character lacks them",
                   m->title, example, count - 1);
}

static const char *choose_name(merger *m, const char *name)
{
    bool taken = !*name;
    for (uint32_t i = 0; i < m->merged->counts.clips; i++)
        taken = taken || strcmp(m->merged->clips.items[i]->info.name, name) == 0;
    if (!taken)
        return name;
    return !*name || m->motion->counts.clips == 1
               ? m->title
               : sinew_arena_format(&m->scratch, "%s/%s", m->title, name);
}

static bool matches_nothing(const merger *m, const sinew_clip *clip)
{
    for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++)
        if ((t->property == SINEW_CHANNEL ? m->channel_map : m->joint_map)[t->target] != SINEW_NONE)
            return false;
    return clip->track_count > 0;
}

static bool take_channel(merger *m, sinew_arena *arena, sinew_track track, track_list *tracks)
{
    uint32_t own = track.target;
    track.target = m->channel_map[own];
    if (track.target != SINEW_NONE)
        return SINEW_PUSH(arena, tracks, track);
    return sinew_track_moves(arena, &track, &m->motion->channels.items[own].rest, 0,
                             &m->lost[(size_t)m->motion->counts.joints + own]);
}

static bool take_joint(const merger *m, sinew_arena *arena, const sinew_track *track,
                       joint_motion *motion)
{
    sinew_transform rest = m->motion->joints.items[track->target].rest;
    motion->tracks[track->property] = track;
    return sinew_track_moves(arena, track, transform_part(&rest, track->property),
                             tolerance_of(&m->of_motion, track->property, track->target),
                             &motion->moves);
}

/* Exporters give armatures, meshes and props axes of their own, and keys even when they are still.
 * So one that does not move leads nothing, and stays as the character has it. */
static bool leads(const merger *m, uint32_t joint, const joint_motion *motion)
{
    const sinew_joint *own = &m->motion->joints.items[joint],
                      *other = sinew_scene_joint(m->merged, m->joint_map[joint]);
    return other && (motion->moves || own->kind == SINEW_JOINT_BONE ||
                     other->kind == SINEW_JOINT_BONE || sinew_is_scale_helper(m->motion, joint));
}

/* The motion of a joint that the character lacks lives on in any leader below it. */
static uint32_t *choose_leaders(merger *m, sinew_arena *arena, const joint_motion *motions)
{
    uint32_t count = m->merged->counts.joints;
    uint32_t *leaders = SINEW_NEW(arena, uint32_t, count);
    bool *followed = SINEW_NEW(arena, bool, m->motion->counts.joints);
    if (!leaders || !followed)
        return NULL;
    memset(leaders, 0xFF, count * sizeof *leaders);
    for (uint32_t i = m->motion->counts.joints; i-- > 0;) {
        if (leads(m, i, &motions[i])) {
            leaders[m->joint_map[i]] = i;
            followed[i] = true;
        }
        m->lost[i] |= motions[i].moves && !followed[i];
        if (m->motion->joints.items[i].parent != SINEW_NONE)
            followed[m->motion->joints.items[i].parent] |= followed[i];
    }
    for (uint32_t i = 0; i < count; i++)
        if (leaders[i] == SINEW_NONE && sinew_is_scale_helper(m->merged, i))
            leaders[i] = leaders[m->merged->joints.items[i].parent];
    return leaders;
}

static bool make_tracks(merger *m, sinew_arena *arena, const sinew_clip *clip, track_list *tracks)
{
    joint_motion *motions = SINEW_NEW(arena, joint_motion, m->motion->counts.joints);
    if (!motions)
        return false;
    for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++)
        if (!(t->property == SINEW_CHANNEL ? take_channel(m, arena, *t, tracks)
                                           : take_joint(m, arena, t, &motions[t->target])))
            return false;
    const following job = {
        .character = m->merged,
        .motion = m->motion,
        .scale = m->fit.model_factor / m->fit.stored_factor,
        .tolerances = &m->of_merged,
        .leaders = choose_leaders(m, arena, motions),
        .motions = motions,
        .length = clip->info.period,
        .keeps_lengths = differs_in_build(&m->fit),
    };
    for (uint32_t i = 0; job.leaders && i < m->merged->counts.joints; i++) {
        bool shears = false;
        if (job.leaders[i] != SINEW_NONE && !sinew_follow(arena, &job, i, tracks, &shears))
            return false;
        if (shears && !m->sheared)
            m->sheared = m->merged->joints.items[i].name;
    }
    return job.leaders != NULL;
}

static bool merge_clip(merger *m, const sinew_clip *clip)
{
    sinew_arena arena = {.context = m->scratch.context};
    if (matches_nothing(m, clip))
        return sinew_fail(arena.context,
                          "clip \"%s\" matches no joint: the motion has %s; the character has %s; "
                          "another rig's clips need retargeting",
                          clip->info.name, sample_names(&m->scratch, m->motion),
                          sample_names(&m->scratch, m->merged));
    track_list tracks = {0};
    sinew_clip_info info = clip->info;
    info.name = choose_name(m, info.name);
    if (info.name && clip->track_count == 0)
        sinew_warn(arena.context, "clip \"%s\" moves nothing, and so plays as the rest pose",
                   info.name);
    bool ok =
        info.name && make_tracks(m, &arena, clip, &tracks) &&
        sinew_scene_add_clip(m->merged, &info, tracks.items, (uint32_t)tracks.count) != SINEW_NONE;
    sinew_arena_release(&arena);
    return ok;
}

sinew_scene *sinew_scene_merge_clips(sinew_context *context, const sinew_scene *character,
                                     const sinew_scene *motion, const char *title)
{
    if (motion->counts.clips == 0)
        return scene_if(sinew_fail(context, "it has no clips to add"), NULL);
    merger m = {.scratch = {.context = context},
                .merged = sinew_scene_copy_without_clips(context, character),
                .motion = motion,
                .title = title};
    bool ok = m.merged && match(&m) && fit(&m);
    for (uint32_t i = 0; ok && i < character->counts.clips; i++)
        ok = sinew_scene_copy_clip(m.merged, character->clips.items[i]);
    for (uint32_t i = 0; ok && i < motion->counts.clips; i++)
        ok = merge_clip(&m, m.motion->clips.items[i]);
    if (ok) {
        warn_of_rig(&m);
        warn_of_losses(&m);
    }
    sinew_scene_destroy(m.scaled);
    sinew_arena_release(&m.scratch);
    return scene_if(ok, m.merged);
}
