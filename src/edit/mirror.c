/* Each track goes to its target's twin, through the mirror's own maps, and keeps its keys. */
#include "rig/mirror/mirror.h"
#include "edit/copy.h"
#include "edit/track_math.h"
#include "scene/resample.h"

#include <sinew/compile.h>

/* The share of the size within which resampled curves stay, and two rests are alike. */
#define MIRROR_TOLERANCE 2e-5f

typedef struct mirrorer {
    sinew_arena scratch;
    const sinew_scene *scene;
    const sinew_mirror *mirror;
    uint32_t *in_model; /* each joint of the scene */
    tolerances tolerances;
    const char *unpaired; /* the name of a joint that moves and has no twin, or NULL */
    bool has_sides;       /* a clip drives a joint, or a channel that has a twin */
} mirrorer;

static sinew_track held_track(sinew_property property, uint32_t target, const float *value)
{
    static const float start = 0;
    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.target = target;
    track.key_count = 1;
    track.times = &start;
    track.values = value;
    return track;
}

/* `own` is the joint's track, or NULL: its rest may still mirror to something else than its twin's.
 */
static bool mirror_property(mirrorer *m, remade_clip *clip, uint32_t joint, sinew_property property,
                            const sinew_track *own)
{
    const sinew_joint *joints = m->scene->joints.items;
    const uint32_t twin = m->mirror->twins[m->in_model[joint]];
    const float tolerance = tolerance_of(&m->tolerances, property, joint);
    sinew_transform rest = joints[joint].rest;
    if (twin == SINEW_NONE) {
        bool moves = false;
        const bool ok =
            !own || (sinew_track_moves(clip->arena, own, transform_part(&rest, property), tolerance,
                                       &moves) &&
                     SINEW_PUSH(clip->arena, &clip->tracks, *own));
        m->unpaired = moves ? joints[joint].name : m->unpaired;
        return ok;
    }
    sinew_track track = own ? *own : held_track(property, joint, transform_part(&rest, property));
    if (!sinew_map_track(clip->arena, m->scene, &m->mirror->maps[twin], clip->info.period,
                         tolerance, &track))
        return false;
    track.target = m->mirror->model->info.source_joints[twin];
    rest = joints[track.target].rest;
    return (!own &&
            value_distance(property, track.values, transform_part(&rest, property)) <= tolerance) ||
           SINEW_PUSH(clip->arena, &clip->tracks, track);
}

static bool mirror_channel(const mirrorer *m, remade_clip *clip, uint32_t channel,
                           const sinew_track *own)
{
    const sinew_channel *channels = m->scene->channels.items;
    sinew_track track = own && (own->interpolation != SINEW_CURVES || own->curves->key_count > 0)
                            ? *own
                            : held_track(SINEW_CHANNEL, channel, &channels[channel].rest);
    track.target = m->mirror->channel_twins[channel];
    return (!own && channels[channel].rest == channels[track.target].rest) ||
           SINEW_PUSH(clip->arena, &clip->tracks, track);
}

/* The name of a joint's twin, or of an event of the other side in any clip; or else the same. */
static const char *mirror_name(const mirrorer *m, const char *name)
{
    const sinew_skeleton *skeleton = m->mirror->model->skeleton;
    const uint32_t twin =
        *name ? sinew_mirror_joint(m->mirror, sinew_skeleton_find_joint(skeleton, name))
              : SINEW_NONE;
    const name_words own = sinew_split_name(name);
    if (twin != SINEW_NONE)
        return skeleton->joints[twin].name;
    for (uint32_t i = 0; own.side != SIDE_NONE && i < m->scene->counts.clips; i++) {
        const sinew_clip_info *info = &m->scene->clips.items[i]->info;
        for (uint32_t k = 0; k < info->event_count; k++) {
            const name_words other = sinew_split_name(info->events[k].name);
            if (other.side != own.side && other.side != SIDE_NONE &&
                strcmp(other.text, own.text) == 0)
                return info->events[k].name;
        }
    }
    return name;
}

static bool mirror_clip(void *user, remade_clip *clip)
{
    mirrorer *m = user;
    const size_t of_joints = 3 * (size_t)m->scene->counts.joints,
                 count = of_joints + m->scene->counts.channels;
    const sinew_track **tracks = SINEW_NEW(clip->arena, const sinew_track *, count);
    sinew_event *events = SINEW_COPY(clip->arena, clip->info.events, clip->info.event_count);
    bool ok = tracks && events;
    for (const sinew_track *t = clip->source->tracks;
         ok && t < clip->source->tracks + clip->source->track_count; t++) {
        m->has_sides |=
            t->property != SINEW_CHANNEL || m->mirror->channel_twins[t->target] != t->target;
        tracks[t->property == SINEW_CHANNEL ? of_joints + t->target
                                            : 3 * (size_t)t->target + t->property] = t;
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = i < of_joints
                 ? mirror_property(m, clip, (uint32_t)(i / 3), (sinew_property)(i % 3), tracks[i])
                 : mirror_channel(m, clip, (uint32_t)(i - of_joints), tracks[i]);
    for (uint32_t i = 0; ok && i < clip->info.event_count; i++)
        events[i].name = mirror_name(m, events[i].name);
    clip->info.events = events;
    return ok;
}

sinew_scene *sinew_scene_mirror_clips(sinew_context *context, const sinew_scene *scene,
                                      const sinew_mirror_options *options)
{
    if (scene->counts.clips == 0)
        return scene_if(sinew_fail(context, "it has no clips to mirror"), NULL);
    sinew_model *model = sinew_scene_compile(context, scene);
    sinew_mirror *mirror = model ? sinew_mirror_create(context, model, options) : NULL;
    sinew_scene *copy = mirror ? sinew_scene_copy_without_clips(context, scene) : NULL;
    mirrorer m = {{.context = context}, scene, mirror};
    m.in_model = copy ? SINEW_NEW(&m.scratch, uint32_t, scene->counts.joints) : NULL;
    for (uint32_t i = 0; m.in_model && i < scene->counts.joints; i++)
        m.in_model[model->info.source_joints[i]] = i;
    const bool ok = m.in_model &&
                    sinew_find_tolerances(&m.scratch, scene, MIRROR_TOLERANCE, &m.tolerances) &&
                    sinew_scene_remake_clips(copy, scene, mirror_clip, &m);
    if (ok && m.unpaired)
        sinew_warn(context, "\"%s\" has no twin on the other side, and keeps its own motion",
                   m.unpaired);
    if (ok && !m.has_sides)
        sinew_warn(context, "nothing is mirrored: its clips move no joint, and the shapes of morph "
                            "targets stay as they are");
    sinew_arena_release(&m.scratch);
    sinew_mirror_destroy(mirror);
    sinew_model_destroy(model);
    return scene_if(ok, copy);
}
