/* Linear and stepped keys are cut at the ends of the range. A curve keeps the key beyond each end,
 * which is what shapes it. */
#include "edit/copy.h"
#include "edit/track_math.h"

typedef struct time_range {
    float start, end;
} time_range;

/* The last key at or before the start, and the first at or after the end, where there are such. */
static void find_keys(const float *times, size_t stride, uint32_t count, time_range range,
                      uint32_t *first, uint32_t *last)
{
    for (*first = 0; *first + 1 < count && times[(*first + 1) * stride] <= range.start;)
        ++*first;
    for (*last = *first; *last + 1 < count && times[*last * stride] < range.end;)
        ++*last;
}

/* Rounding must not bring two keys together. */
static float shift(float time, float by, float before)
{
    return fmaxf(time - by, nextafterf(before, INFINITY));
}

static bool trim_curve(sinew_arena *arena, time_range range, sinew_curve *curve)
{
    uint32_t first, last;
    find_keys(&curve->keys->time, sizeof *curve->keys / sizeof(float), curve->key_count, range,
              &first, &last);
    curve->key_count = last - first + 1;
    sinew_curve_key *keys = SINEW_COPY(arena, curve->keys + first, curve->key_count);
    for (uint32_t i = 0; keys && i < curve->key_count; i++) {
        keys[i].time = shift(keys[i].time, range.start, i ? keys[i - 1].time : -INFINITY);
        keys[i].in.x = fminf(keys[i].in.x - range.start, keys[i].time);
        keys[i].out.x = fmaxf(keys[i].out.x - range.start, keys[i].time);
    }
    curve->keys = keys;
    return keys != NULL;
}

static bool trim_keys(sinew_arena *arena, time_range range, sinew_track *track)
{
    const sinew_track own = *track;
    const size_t width = track_key_width(track);
    uint32_t first, last;
    find_keys(own.times, 1, own.key_count, range, &first, &last);
    track->key_count = last - first + 1;
    float *times = SINEW_NEW(arena, float, track->key_count);
    float *values = SINEW_COPY(arena, own.values + first * width, track->key_count * width);
    for (uint32_t i = 0; times && values && i < track->key_count; i++) {
        float time = own.times[first + i], value[4];
        if (own.interpolation != SINEW_CUBIC && (time < range.start || time > range.end)) {
            time = float_clamp(time, range.start, range.end);
            sinew_track_evaluate(&own, time, value);
            copy_value(own.property, values + i * width, value);
        }
        times[i] = shift(time, range.start, i ? times[i - 1] : -INFINITY);
    }
    track->times = times;
    track->values = values;
    return times && values;
}

static bool trim_clip(void *user, remade_clip *clip)
{
    const sinew_clip_info *own = &clip->source->info;
    time_range range = *(const time_range *)user;
    if (range.start > own->end)
        return sinew_fail(clip->arena->context, "it ends at %g s, before the range starts",
                          (double)own->end);
    const bool whole = range.start == 0 && range.end >= own->end;
    range.end = whole ? own->period : fminf(range.end, own->end);
    if (!whole) {
        clip->info.end = clip->info.period = range.end - range.start;
        clip->info.loops = false;
    }
    sinew_event *events = SINEW_NEW(clip->arena, sinew_event, own->event_count);
    clip->info.events = events;
    clip->info.event_count = 0;
    for (const sinew_event *e = own->events; events && e < own->events + own->event_count; e++)
        if (e->time >= range.start && e->time <= range.end)
            events[clip->info.event_count++] = (sinew_event){e->name, e->time - range.start};

    bool ok = events != NULL;
    for (uint32_t i = 0; ok && i < clip->source->track_count; i++) {
        sinew_track track = clip->source->tracks[i];
        for (int k = 0; ok && k < track_curve_count(&track); k++)
            ok = track.curves[k].key_count == 0 || trim_curve(clip->arena, range, &track.curves[k]);
        ok = ok && (track.interpolation == SINEW_CURVES || trim_keys(clip->arena, range, &track)) &&
             SINEW_PUSH(clip->arena, &clip->tracks, track);
    }
    return ok;
}

sinew_scene *sinew_scene_trim_clips(sinew_context *context, const sinew_scene *scene, float start,
                                    float end)
{
    if (!(start >= 0 && start <= end))
        return scene_if(
            sinew_fail(context, "a range starts at 0 or later, and no later than it ends"), NULL);
    if (scene->counts.clips == 0)
        return scene_if(sinew_fail(context, "it has no clips to trim"), NULL);
    sinew_scene *copy = sinew_scene_copy_without_clips(context, scene);
    return scene_if(
        copy && sinew_scene_remake_clips(copy, scene, trim_clip, &(time_range){start, end}), copy);
}
