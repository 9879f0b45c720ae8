#include "scene/keep_track.h"

#include "base/math.h"

/* `first` is the first of `count` times, `stride` bytes apart. Of keys that share a time the last
 * keeps it and the others move back by the least that a float can, which leaves a clean jump. */
static bool repair_times(sinew_context *context, void *first, size_t stride, uint32_t count,
                         key_tally *tally)
{
    float later_given = FLT_MAX, later = INFINITY;
    for (uint32_t key = count; key-- > 0;) {
        float *time = (void *)((char *)first + key * stride);
        if (!(fabsf(*time) < 1e30f))
            return sinew_fail(context, "the time of key %u is NaN or infinite", key);
        if (*time > later_given)
            return sinew_fail(context, "key %u comes earlier than key %u", key + 1, key);
        tally->repeated_times += *time == later_given;
        tally->last_time = SINEW_MAX(tally->last_time, *time);
        later_given = *time;
        if (*time >= later)
            *time = nextafterf(later, -INFINITY);
        later = *time;
    }
    tally->keys += count;
    return sinew_within(context, tally->keys, max_keys, "keys");
}

static bool keep_keys(sinew_arena *scratch, sinew_track *track, key_tally *tally)
{
    sinew_context *context = scratch->context;
    if (track->key_count == 0 || !track->times || !track->values)
        return sinew_fail(context, "it has no keys");
    size_t width = track_key_width(track);
    size_t bad = sinew_first_not_finite(track->values, track->key_count * width) / width;
    if (bad < track->key_count)
        return sinew_fail(context, "the value of key %zu is NaN or infinite", bad);

    float *times = SINEW_COPY(scratch, track->times, track->key_count);
    if (!times || !repair_times(context, times, sizeof *times, track->key_count, tally))
        return false;
    track->times = times;
    if (track->property != SINEW_ROTATION || track->interpolation == SINEW_CUBIC)
        return true;

    sinew_quat *rotations =
        sinew_arena_copy(scratch, track->values, track->key_count, sizeof *rotations);
    for (uint32_t key = 0; rotations && key < track->key_count; key++)
        tally->loose_rotations += sinew_quat_repair(&rotations[key]);
    track->values = (const float *)rotations;
    return rotations != NULL;
}

/* Shortens a handle, keeping its slope, until its time is between its key's and `limit`. */
static bool shorten_handle(const sinew_curve_key *key, sinew_vec2 *handle, float limit)
{
    float share = (handle->x - key->time) / (limit - key->time);
    if (share > 1)
        *handle = (sinew_vec2){limit, key->value + (handle->y - key->value) / share};
    else if (share < 0)
        handle->x = key->time;
    return share < -1e-3f || share > 1.001f;
}

static bool keep_curve(sinew_arena *scratch, sinew_curve *curve, key_tally *tally)
{
    sinew_context *context = scratch->context;
    if (!curve->keys || curve->key_count == 0) {
        *curve = (sinew_curve){0};
        return true;
    }
    sinew_curve_key *keys = SINEW_COPY(scratch, curve->keys, curve->key_count);
    if (!keys || !repair_times(context, &keys->time, sizeof *keys, curve->key_count, tally))
        return false;
    curve->keys = keys;
    for (uint32_t i = 0; i < curve->key_count; i++) {
        sinew_curve_key *key = &keys[i];
        if (!isfinite(key->value) || !floats_are_finite(&key->in, 2) ||
            !floats_are_finite(&key->out, 2))
            return sinew_fail(context, "the value or a handle of key %u is NaN or infinite", i);
        if ((unsigned)key->segment > SINEW_SEGMENT_BEZIER)
            return sinew_fail(context, "key %u has an unknown kind of segment", i);
        if (i > 0 && key[-1].segment == SINEW_SEGMENT_BEZIER) {
            tally->long_handles += shorten_handle(&key[-1], &key[-1].out, key->time);
            tally->long_handles += shorten_handle(key, &key->in, key[-1].time);
        }
    }
    return true;
}

static bool keep_curves(sinew_arena *scratch, sinew_track *track, key_tally *tally)
{
    if ((unsigned)track->euler_order > SINEW_EULER_ZYX)
        return sinew_fail(scratch->context, "its order of rotation is unknown");
    if (!floats_are_finite(&track->pre_rotation, 4) || !floats_are_finite(&track->post_rotation, 4))
        return sinew_fail(scratch->context, "its pre- or post-rotation is NaN or infinite");
    tally->loose_rotations += sinew_quat_repair(&track->pre_rotation);
    tally->loose_rotations += sinew_quat_repair(&track->post_rotation);
    for (int i = 0; i < track_curve_count(track); i++)
        if (!keep_curve(scratch, &track->curves[i], tally))
            return false;
    return true;
}

bool sinew_keep_track(sinew_arena *scratch, sinew_track *track, key_tally *tally)
{
    if ((unsigned)track->interpolation > SINEW_CURVES)
        return sinew_fail(scratch->context, "its interpolation is unknown");
    for (size_t i = (size_t)track_curve_count(track); i < SINEW_COUNT(track->curves); i++)
        track->curves[i] = (sinew_curve){0};
    if (track->interpolation != SINEW_CURVES)
        return keep_keys(scratch, track, tally);
    track->key_count = 0;
    track->times = track->values = NULL;
    return keep_curves(scratch, track, tally);
}
