#include "base/math.h"
#include "edit/copy.h"
#include "io/buffer.h"
#include "scene/names.h"

typedef struct merger {
    sinew_arena scratch;
    sinew_scene *merged;
    const sinew_scene *motion;
    const char *title;
    const uint32_t *joint_map, *channel_map; /* from the motion's to the character's */
} merger;

typedef SINEW_LIST(sinew_track) track_list;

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
    return m->channel_map && m->joint_map;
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

/* Keys are local transforms, which mean the same only on the same rig. */
static void compare_rigs(const merger *m)
{
    uint32_t compared = 0, unlike = 0;
    for (uint32_t i = 0; i < m->motion->counts.joints; i++) {
        const sinew_joint *own = &m->motion->joints.items[i];
        const sinew_joint *other = sinew_scene_joint(m->merged, m->joint_map[i]);
        if (!other || own->kind != SINEW_JOINT_BONE || vec3_is_zero(own->rest.translation))
            continue;
        compared++;
        unlike += vec3_distance(own->rest.translation, other->rest.translation) >
                  0.25f * vec3_length(own->rest.translation);
    }
    if (2 * unlike > compared)
        sinew_warn(m->scratch.context,
                   "%s: %u of %u matched bones lie otherwise in the character, so its clips may "
                   "look wrong: the rigs differ in units, axes or build",
                   m->title, unlike, compared);
}

/* A bone that the clip does not turn keeps the motion's rest rotation, and not the character's. */
static bool hold_still_bones(merger *m, const sinew_clip *clip, track_list *tracks)
{
    static const float start = 0;
    bool *turned = SINEW_NEW(&m->scratch, bool, m->motion->counts.joints);
    for (uint32_t i = 0; turned && i < clip->track_count; i++)
        if (clip->tracks[i].property == SINEW_ROTATION)
            turned[clip->tracks[i].target] = true;
    for (uint32_t i = 0; turned && i < m->motion->counts.joints; i++) {
        const sinew_joint *own = &m->motion->joints.items[i];
        const sinew_joint *other = sinew_scene_joint(m->merged, m->joint_map[i]);
        if (turned[i] || !other || own->kind != SINEW_JOINT_BONE ||
            sinew_quat_angle(own->rest.rotation, other->rest.rotation) < 1e-6f)
            continue;
        sinew_track track = sinew_track_defaults();
        track.property = SINEW_ROTATION;
        track.target = m->joint_map[i];
        track.key_count = 1;
        track.times = &start;
        track.values = (const float *)&own->rest.rotation;
        if (!SINEW_PUSH(&m->scratch, tracks, track))
            return false;
    }
    return turned != NULL;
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

static bool merge_clip(merger *m, const sinew_clip *clip)
{
    sinew_context *context = m->scratch.context;
    track_list tracks = {0};
    const char *unmatched = NULL;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        sinew_track track = clip->tracks[i];
        bool is_channel = track.property == SINEW_CHANNEL;
        uint32_t source = track.target;
        track.target = (is_channel ? m->channel_map : m->joint_map)[source];
        if (track.target == SINEW_NONE)
            unmatched = is_channel ? m->motion->channels.items[source].name
                                   : m->motion->joints.items[source].name;
        else if (!SINEW_PUSH(&m->scratch, &tracks, track))
            return false;
    }
    if (unmatched && tracks.count == 0)
        return sinew_fail(context,
                          "clip \"%s\" matches no joint: the motion has %s; the character has %s",
                          clip->info.name, sample_names(&m->scratch, m->motion),
                          sample_names(&m->scratch, m->merged));
    if (unmatched)
        sinew_warn(context,
                   "%s: clip \"%s\": %zu tracks for what the character lacks, such as \"%s\", are "
                   "left out",
                   m->title, clip->info.name, clip->track_count - tracks.count, unmatched);

    sinew_clip_info info = clip->info;
    info.name = choose_name(m, info.name);
    return info.name && hold_still_bones(m, clip, &tracks) &&
           sinew_scene_add_clip(m->merged, &info, tracks.items, (uint32_t)tracks.count) !=
               SINEW_NONE;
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
    bool ok = m.merged && match(&m);
    for (uint32_t i = 0; ok && i < character->counts.clips; i++)
        ok = sinew_scene_copy_clip(m.merged, character->clips.items[i]);
    for (uint32_t i = 0; ok && i < motion->counts.clips; i++)
        ok = merge_clip(&m, motion->clips.items[i]);
    if (ok)
        compare_rigs(&m);
    sinew_arena_release(&m.scratch);
    return scene_if(ok, m.merged);
}
