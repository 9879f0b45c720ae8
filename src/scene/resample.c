#include "scene/resample.h"

#include "base/math.h"

#include <stdlib.h>

#define SHORTEST_SEGMENT 1e-4f

typedef struct sample {
    float time;
    float value[4];
} sample;

typedef struct resampler {
    sinew_arena scratch;
    const resampling *job;
    sinew_property property;
    SINEW_LIST(sample) keys;
} resampler;

static sample take(const resampler *r, float time)
{
    sample taken = {.time = time};
    r->job->evaluate(r->job->user, time, taken.value);
    return taken;
}

/* Differences that rounding alone could make pass any tolerance, or refining would never end. */
static bool differ(const resampler *r, const float a[4], const float b[4], float tolerance)
{
    if (r->property == SINEW_ROTATION)
        return sinew_quat_angle(quat_load(a), quat_load(b)) > fmaxf(tolerance, 16 * FLT_EPSILON);
    float noise = 8 * FLT_EPSILON * vec3_length(vec3_load(a));
    return vec3_distance(vec3_load(a), vec3_load(b)) > fmaxf(tolerance, noise);
}

static bool line_fits(const resampler *r, const sample *from, const sample *to)
{
    /* Irrational places keep whole turns from passing unseen; the margin covers peaks between. */
    static const float places[] = {0.5f, 0.2113249f, 0.7886751f};
    const float margin = 0.8f;
    for (size_t i = 0; i < SINEW_COUNT(places); i++) {
        sample real = take(r, float_lerp(from->time, to->time, places[i]));
        float t = (real.time - from->time) / (to->time - from->time), line[4] = {0};
        if (r->property == SINEW_ROTATION)
            quat_store(line, sinew_quat_slerp(quat_load(from->value), quat_load(to->value), t));
        else
            vec3_store(line, vec3_lerp(vec3_load(from->value), vec3_load(to->value), t));
        if (differ(r, real.value, line, margin * r->job->tolerance))
            return false;
    }
    return true;
}

static bool same_value(const sample *a, const sample *b)
{
    return a->value[0] == b->value[0] && a->value[1] == b->value[1] && a->value[2] == b->value[2] &&
           a->value[3] == b->value[3];
}

/* A run of equal values keeps only its ends. */
static bool add_key(resampler *r, const sample *key)
{
    size_t count = r->keys.count;
    if (count >= 2 && same_value(key, &r->keys.items[count - 1]) &&
        same_value(key, &r->keys.items[count - 2]))
        r->keys.count--;
    sinew_context *context = r->scratch.context;
    return sinew_within(context, count + 1, max_keys, "keys") &&
           SINEW_PUSH(&r->scratch, &r->keys, *key);
}

/* Adds keys after `from`, up to and with `to`. */
static bool refine(resampler *r, const sample *from, const sample *to)
{
    float middle = float_lerp(from->time, to->time, 0.5f);
    bool divisible =
        to->time - from->time >= 2 * SHORTEST_SEGMENT && middle > from->time && middle < to->time;
    if (!divisible || line_fits(r, from, to))
        return add_key(r, to);
    sample between = take(r, middle);
    return refine(r, from, &between) && refine(r, &between, to);
}

/* Like refine, between two of the function's own times, beside each of which it may jump. */
static bool follow(resampler *r, sample from, const sample *to)
{
    sample after = take(r, nextafterf(fmaxf(from.time, FLT_MIN), INFINITY));
    sample before = take(r, nextafterf(to->time, -INFINITY));
    if (after.time >= before.time)
        return add_key(r, to);
    if (differ(r, from.value, after.value, r->job->tolerance)) {
        from = after;
        if (!add_key(r, &from))
            return false;
    }
    if (differ(r, before.value, to->value, r->job->tolerance))
        return refine(r, &from, &before) && add_key(r, to);
    return refine(r, &from, to);
}

static bool find_keys(resampler *r)
{
    const resampling *job = r->job;
    float *times = SINEW_NEW(&r->scratch, float, job->time_count + 2);
    if (!times)
        return false;
    size_t count = 1;
    for (size_t i = 0; i < job->time_count; i++)
        if (job->times[i] > 0 && job->times[i] < job->length)
            times[count++] = job->times[i];
    times[count++] = job->length;
    count = sinew_sort_times(times, count);

    sample from = take(r, 0);
    if (!add_key(r, &from))
        return false;
    for (size_t i = 1; i < count; i++) {
        sample to = take(r, times[i]);
        if (!follow(r, from, &to))
            return false;
        from = to;
    }
    if (r->keys.count == 2 && same_value(&r->keys.items[0], &r->keys.items[1]))
        r->keys.count = 1;
    return true;
}

static bool store_keys(sinew_arena *arena, const resampler *r, sinew_track *track)
{
    size_t width = (size_t)property_width(r->property);
    float *times = SINEW_NEW(arena, float, r->keys.count);
    float *values = SINEW_NEW(arena, float, r->keys.count *width);
    if (!times || !values)
        return false;
    for (size_t i = 0; i < r->keys.count; i++) {
        times[i] = r->keys.items[i].time;
        memcpy(values + i * width, r->keys.items[i].value, width * sizeof *values);
    }
    track->interpolation = SINEW_LINEAR;
    track->key_count = (uint32_t)r->keys.count;
    track->times = times;
    track->values = values;
    return true;
}

bool sinew_resample(sinew_arena *arena, const resampling *job, sinew_track *track)
{
    resampler r = {.scratch = {.context = arena->context}, .job = job, .property = track->property};
    bool ok = find_keys(&r) && store_keys(arena, &r, track);
    sinew_arena_release(&r.scratch);
    return ok;
}

typedef struct track_at_rest {
    sinew_track track;
    float rest[4];
} track_at_rest;

static void evaluate_track(const void *user, float time, float value[4])
{
    const track_at_rest *source = user;
    memcpy(value, source->rest, sizeof source->rest);
    sinew_track_evaluate(&source->track, time, value);
}

bool sinew_resample_track(sinew_arena *arena, const sinew_scene *scene, float length,
                          float tolerance, sinew_track *track)
{
    track_at_rest source = {*track, {0}};
    if (track->property == SINEW_CHANNEL)
        source.rest[0] = scene->channels.items[track->target].rest;
    else if (track->property == SINEW_TRANSLATION)
        vec3_store(source.rest, scene->joints.items[track->target].rest.translation);
    else if (track->property == SINEW_SCALE)
        vec3_store(source.rest, scene->joints.items[track->target].rest.scale);

    time_list times = {0};
    return sinew_append_key_times(arena, &times, track) &&
           sinew_resample(
               arena,
               &(resampling){evaluate_track, &source, times.items, times.count, length, tolerance},
               track);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

size_t sinew_sort_times(float *times, size_t count)
{
    if (count == 0)
        return 0;
    qsort(times, count, sizeof *times, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (times[i] != times[kept - 1])
            times[kept++] = times[i];
    return kept;
}

bool sinew_append_key_times(sinew_arena *arena, time_list *times, const sinew_track *track)
{
    for (uint32_t key = 0; key < track->key_count; key++)
        if (!SINEW_PUSH(arena, times, track->times[key]))
            return false;
    for (int i = 0; i < track_curve_count(track); i++)
        for (uint32_t key = 0; key < track->curves[i].key_count; key++)
            if (!SINEW_PUSH(arena, times, track->curves[i].keys[key].time))
                return false;
    return true;
}
