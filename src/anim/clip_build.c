#include "anim/clip.h"

#include "base/table.h"

#include <stdlib.h>

static int compare_events(const void *a, const void *b)
{
    const sinew_event *left = a, *right = b;
    return left->time != right->time ? (left->time > right->time) - (left->time < right->time)
                                     : strcmp(left->name, right->name);
}

void sinew_sort_events(sinew_event *events, size_t count)
{
    qsort(events, count, sizeof *events, compare_events);
}

static bool copy_info(sinew_arena *arena, const sinew_clip_info *info, sinew_clip_info *copy)
{
    sinew_event *events = SINEW_COPY(arena, info->events, info->event_count);
    *copy = *info;
    copy->events = events;
    copy->name = sinew_arena_string(arena, info->name);
    if (!events || !copy->name)
        return false;
    for (uint32_t i = 0; i < info->event_count; i++) {
        events[i].name = sinew_arena_string(arena, events[i].name);
        if (!events[i].name)
            return false;
    }
    sinew_sort_events(events, info->event_count);
    return true;
}

static bool copy_curves(sinew_arena *arena, sinew_track *track)
{
    for (int i = 0; i < track_curve_count(track); i++) {
        sinew_curve *curve = &track->curves[i];
        curve->keys = SINEW_COPY(arena, curve->keys, curve->key_count);
        if (!curve->keys)
            return false;
    }
    return true;
}

/* `timelines` maps an array of times to the first track that had it. */
static bool copy_keys(sinew_arena *arena, sinew_arena *scratch, sinew_table *timelines,
                      sinew_track *tracks, uint32_t index)
{
    sinew_track *track = &tracks[index];
    uint32_t first = sinew_table_intern(scratch, timelines, track->times,
                                        track->key_count * sizeof *track->times, index);
    if (first == SINEW_NONE)
        return false;
    track->times =
        first == index ? SINEW_COPY(arena, track->times, track->key_count) : tracks[first].times;
    track->values = SINEW_COPY(arena, track->values, track->key_count * track_key_width(track));
    return track->times && track->values;
}

/* The bytes of keyed tracks: their values, and each array of times once where neighbours share it.
 */
static uint64_t tracks_bytes(const sinew_track *tracks, uint32_t count)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sinew_track *track = &tracks[i];
        bool own_times = i == 0 || track->times != track[-1].times;
        bytes += (uint64_t)track->key_count * (track_key_width(track) + own_times) * sizeof(float);
        for (int k = 0; k < track_curve_count(track); k++)
            bytes += (uint64_t)track->curves[k].key_count * sizeof(sinew_curve_key);
    }
    return bytes;
}

sinew_clip *sinew_clip_build(sinew_arena *arena, const sinew_clip_info *info,
                             const sinew_track *tracks, uint32_t track_count,
                             const uint32_t *joint_map)
{
    sinew_clip *clip = SINEW_NEW(arena, sinew_clip, 1);
    sinew_track *copies = SINEW_COPY(arena, tracks, track_count);
    if (!clip || !copies || !copy_info(arena, info, &clip->info))
        return NULL;
    clip->tracks = copies;
    clip->track_count = track_count;

    sinew_arena scratch = {.context = arena->context};
    sinew_table timelines = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < track_count; i++) {
        sinew_track *track = &copies[i];
        bool drives_joint = track->property != SINEW_CHANNEL;
        if (drives_joint && joint_map)
            track->target = joint_map[track->target];
        uint32_t *needed = drives_joint ? &clip->joint_count : &clip->channel_count;
        *needed = SINEW_MAX(*needed, track->target + 1);
        ok = track->interpolation == SINEW_CURVES
                 ? copy_curves(arena, track)
                 : copy_keys(arena, &scratch, &timelines, copies, i);
    }
    sinew_arena_release(&scratch);
    clip->storage.bytes = clip->storage.source_bytes = tracks_bytes(copies, track_count);
    return ok ? clip : NULL;
}
