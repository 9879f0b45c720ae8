#include "edit/copy.h"
#include "edit/even_keys.h"
#include "edit/track_math.h"

#include <sinew/edit.h>

static bool resample_track(sinew_arena *arena, const sinew_scene *scene, const sinew_track *source,
                           sinew_track *out)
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
        sinew_track_evaluate(source, out->times[key], value);
        copy_value(source->property, values + key * width, value);
    }
    out->property = source->property;
    out->target = source->target;
    out->values = values;
    sinew_shorten_still_track(out);
    return true;
}

typedef struct resampler {
    const sinew_scene *scene;
    double step;
} resampler;

static bool resample_clip(void *user, remade_clip *clip)
{
    const resampler *r = user;
    sinew_track even = sinew_track_defaults();
    even.times = sinew_even_times(clip->arena, clip->info.period, r->step,
                                  clip->source->track_count, &even.key_count);
    bool ok = even.times != NULL;
    for (uint32_t i = 0; ok && i < clip->source->track_count; i++) {
        sinew_track track = even;
        ok = resample_track(clip->arena, r->scene, &clip->source->tracks[i], &track) &&
             SINEW_PUSH(clip->arena, &clip->tracks, track);
    }
    return ok;
}

static sinew_scene *resample_whole(sinew_context *context, const sinew_scene *scene, double step)
{
    sinew_scene *copy = sinew_scene_copy_without_clips(context, scene);
    return scene_if(
        copy && sinew_scene_remake_clips(copy, scene, resample_clip, &(resampler){scene, step}),
        copy);
}

sinew_scene *sinew_scene_resample_clips(sinew_context *context, const sinew_scene *scene,
                                        double step, float start, float end)
{
    if (!(step > 0 && isfinite(step) && start >= 0 && (end < 0 || end >= start)))
        return scene_if(
            sinew_fail(context,
                       "resampling needs a step above 0, and a range that rises from 0 or later"),
            NULL);
    if (scene->counts.clips == 0 || (start == 0 && end < 0))
        return resample_whole(context, scene, step);
    sinew_scene *trimmed = sinew_scene_trim_clips(context, scene, start, end < 0 ? INFINITY : end);
    sinew_scene *resampled = trimmed ? resample_whole(context, trimmed, step) : NULL;
    sinew_scene_destroy(trimmed);
    return resampled;
}
