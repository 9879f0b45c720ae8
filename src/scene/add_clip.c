#include "base/math.h"
#include "base/table.h"
#include "io/counted.h"
#include "scene/keep_track.h"

static bool check_target(const sinew_scene *scene, const sinew_track *track)
{
    sinew_context *context = scene->arena.context;
    if ((unsigned)track->property > SINEW_CHANNEL)
        return sinew_fail(context, "a track's property is unknown");
    return track->property == SINEW_CHANNEL
               ? sinew_check_index(context, "channel", track->target, scene->channels.count)
               : sinew_check_index(context, "joint", track->target, scene->joints.count);
}

static bool blame_track(const sinew_scene *scene, const sinew_track *track)
{
    static const char *const properties[] = {"translation of joint", "rotation of joint",
                                             "scale of joint", "channel"};
    const char *name = track->property == SINEW_CHANNEL ? scene->channels.items[track->target].name
                                                        : scene->joints.items[track->target].name;
    if (*name)
        return sinew_blame(scene->arena.context, "%s \"%s\"", properties[track->property], name);
    return sinew_blame(scene->arena.context, "%s %u", properties[track->property], track->target);
}

/* `driven` maps each (property, target) to the track that drives it. */
static bool check_unique(sinew_arena *scratch, sinew_table *driven, const sinew_track *track,
                         uint32_t index)
{
    const uint32_t key[2] = {track->property, track->target};
    uint32_t first = sinew_table_intern(scratch, driven, key, sizeof key, index);
    if (first != index && first != SINEW_NONE)
        return sinew_fail(scratch->context, "tracks %u and %u both drive it", first, index);
    return first == index;
}

static sinew_track *keep_tracks(sinew_arena *scratch, const sinew_scene *scene,
                                const sinew_track *given, uint32_t count, key_tally *tally)
{
    sinew_table driven = {0};
    sinew_track *tracks = SINEW_NEW(scratch, sinew_track, count);
    for (uint32_t i = 0; tracks && i < count; i++) {
        sinew_track *track = &tracks[i];
        *track = sinew_track_defaults();
        sinew_adopt(track, (const char *)given + i * sinew_stated_size(given, sizeof *given));
        if (!check_target(scene, track))
            return NULL;
        if (!check_unique(scratch, &driven, track, i) || !sinew_keep_track(scratch, track, tally)) {
            blame_track(scene, track);
            return NULL;
        }
    }
    return tracks;
}

static bool keep_info(sinew_arena *scratch, sinew_clip_info *info, float last_key_time)
{
    sinew_context *context = scratch->context;
    if (!isfinite(info->end) || !isfinite(info->period))
        return sinew_fail(context, "its length is NaN or infinite");
    if (info->end < 0)
        info->end = info->period < 0 ? last_key_time : SINEW_MIN(last_key_time, info->period);
    if (info->period < 0)
        info->period = info->end;
    if (info->period < info->end)
        return sinew_fail(context, "its period is shorter than its end");

    if (!info->events)
        info->event_count = 0;
    sinew_event *events = SINEW_COPY(scratch, info->events, info->event_count);
    info->events = events;
    for (uint32_t i = 0; events && i < info->event_count; i++) {
        if (!(events[i].time >= 0 && events[i].time <= info->period))
            return sinew_fail(context, "event %u lies outside the clip", i);
        if (!sinew_keep_name(scratch, &events[i].name))
            return false;
    }
    return events && sinew_keep_name(scratch, &info->name);
}

static void warn_of_repairs(sinew_context *context, const char *name, const key_tally *tally)
{
    if (tally->repeated_times)
        sinew_warn(context, "clip \"%s\": %u %s", name,
                   COUNTED(tally->repeated_times,
                           "key shares its time with the next, and acts as a jump",
                           "keys share their time with the next, and act as jumps"));
    if (tally->long_handles)
        sinew_warn(context, "clip \"%s\": %u %s shortened", name,
                   COUNTED(tally->long_handles, "handle left its segment, and was",
                           "handles left their segment, and were"));
    if (tally->loose_rotations)
        sinew_warn(context, "clip \"%s\": %u %s normalised", name,
                   COUNTED(tally->loose_rotations, "rotation was not of unit length, and was",
                           "rotations were not of unit length, and were"));
}

static bool add_clip(sinew_arena *scratch, sinew_scene *scene, sinew_clip_info *info,
                     const sinew_track *given, uint32_t count)
{
    key_tally tally = {0};
    const sinew_track *tracks = keep_tracks(scratch, scene, given, count, &tally);
    if (!tracks || !keep_info(scratch, info, tally.last_time))
        return false;
    warn_of_repairs(scratch->context, info->name, &tally);
    const sinew_clip *clip = sinew_clip_build(&scene->arena, info, tracks, count, NULL);
    return clip && SINEW_PUSH(&scene->arena, &scene->clips, clip);
}

uint32_t sinew_scene_add_clip(sinew_scene *scene, const sinew_clip_info *info,
                              const sinew_track *tracks, uint32_t track_count)
{
    sinew_clip_info own = sinew_clip_defaults();
    sinew_adopt(&own, info);
    const char *name = own.name;
    sinew_arena scratch = {.context = scene->arena.context};
    bool added = add_clip(&scratch, scene, &own, tracks, track_count);
    sinew_arena_release(&scratch);
    return added ? scene->counts.clips++ : sinew_scene_refuse(scene, "clip", name);
}
