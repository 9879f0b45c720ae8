#include "edit/copy.h"
#include "edit/even_keys.h"
#include "edit/track_math.h"

#include <sinew/record.h>

static bool resample_track(sinew_arena *arena, const sinew_scene *scene, const sinew_track *source,
                           float start, sinew_track *out)
{
    const size_t width = (size_t)property_width(source->property);
    float *values = SINEW_NEW(arena, float, out->key_count *width), rest[4] = {0};
    if (!values)
        return false;
    if (source->property == SINEW_CHANNEL)
        rest[0] = scene->channels.items[source->target].rest;
    else
        copy_value(source->property, rest,
                   transform_part(&scene->joints.items[source->target].rest, source->property));
    for (uint32_t key = 0; key < out->key_count; key++) {
        float value[4] = {rest[0], rest[1], rest[2], rest[3]};
        sinew_track_evaluate(source, start + out->times[key], value);
        copy_value(source->property, values + key * width, value);
    }
    out->property = source->property;
    out->target = source->target;
    out->values = values;
    sinew_shorten_still_track(out);
    return true;
}

static bool resample_clip(sinew_arena *arena, sinew_scene *scene, const sinew_clip *clip,
                          double step, float start, float end)
{
    sinew_clip_info info = clip->info;
    if (start > info.end)
        return sinew_fail(arena->context, "it ends at %g s, before the range starts", info.end);
    if (start > 0 || (end >= 0 && end < info.end)) {
        info.period = info.end = (end >= 0 ? SINEW_MIN(end, info.end) : info.end) - start;
        info.loops = false;
    }
    SINEW_LIST(sinew_event) events = {0};
    for (const sinew_event *e = clip->info.events; e < clip->info.events + clip->info.event_count;
         e++)
        if (e->time >= start && e->time - start <= info.period &&
            !SINEW_PUSH(arena, &events, (sinew_event){e->name, e->time - start}))
            return false;
    info.events = events.items;
    info.event_count = (uint32_t)events.count;

    sinew_track even = sinew_track_defaults(),
                *tracks = SINEW_NEW(arena, sinew_track, clip->track_count);
    even.times =
        tracks ? sinew_even_times(arena, info.period, step, clip->track_count, &even.key_count)
               : NULL;
    bool ok = even.times != NULL;
    for (uint32_t i = 0; ok && i < clip->track_count; i++) {
        tracks[i] = even;
        ok = resample_track(arena, scene, &clip->tracks[i], start, &tracks[i]);
    }
    return ok && sinew_scene_add_clip(scene, &info, tracks, clip->track_count) != SINEW_NONE;
}

sinew_scene *sinew_scene_resample_clips(sinew_context *context, const sinew_scene *scene,
                                        double step, float start, float end)
{
    if (!(step > 0 && isfinite(step) && start >= 0 && (end < 0 || end >= start)))
        return scene_if(
            sinew_fail(context,
                       "resampling needs a step above 0, and a range that rises from 0 or later"),
            NULL);
    sinew_scene *copy = sinew_scene_copy_without_clips(context, scene);
    bool ok = copy != NULL;
    for (uint32_t i = 0; ok && i < scene->counts.clips; i++) {
        sinew_arena arena = {.context = context};
        ok = resample_clip(&arena, copy, scene->clips.items[i], step, start, end) ||
             sinew_blame(context, "clip \"%s\"", scene->clips.items[i]->info.name);
        sinew_arena_release(&arena);
    }
    return scene_if(ok, copy);
}
