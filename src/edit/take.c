#include "edit/take.h"

#include "compile/times.h"
#include "edit/track_math.h"

#define KEYS_A_SECOND 60
/* Changes below this are rounding: of an angle, or as a share of a value. */
#define VALUE_NOISE 2e-6f

static bool append_jumps(sinew_arena *arena, time_list *times, const sinew_track *track)
{
    const size_t width = track_key_width(track);
    for (uint32_t i = 1; track->interpolation == SINEW_STEP && i < track->key_count; i++)
        if (memcmp(track->values + i * width, track->values + (i - 1) * width,
                   width * sizeof(float)) != 0 &&
            !SINEW_PUSH(arena, times, nextafterf(track->times[i], -INFINITY)))
            return false;
    for (int c = 0; c < track_curve_count(track); c++) {
        const sinew_curve_key *keys = track->curves[c].keys;
        for (uint32_t i = 1; i < track->curves[c].key_count; i++)
            if (keys[i - 1].segment == SINEW_SEGMENT_CONSTANT &&
                keys[i - 1].value != keys[i].value &&
                !SINEW_PUSH(arena, times, nextafterf(keys[i].time, -INFINITY)))
                return false;
    }
    return true;
}

static bool find_knots(sinew_arena *arena, const sinew_clip *clip, time_list *knots)
{
    bool ok = SINEW_PUSH(arena, knots, 0.0f) && SINEW_PUSH(arena, knots, clip->info.end) &&
              SINEW_PUSH(arena, knots, clip->info.period);
    for (uint32_t i = 0; ok && i < clip->track_count; i++)
        ok = append_jumps(arena, knots, &clip->tracks[i]);
    return ok && sinew_append_clip_times(arena, knots, clip);
}

static uint32_t count_tracks(const sinew_model *model)
{
    return 3 * model->skeleton->joint_count + model->skeleton->channel_count;
}

bool sinew_find_take_times(sinew_arena *arena, const sinew_clip *clip, uint32_t track_count,
                           time_list *times)
{
    time_list knots = {0};
    if (!find_knots(arena, clip, &knots))
        return false;
    const double most = (double)clip->info.period * KEYS_A_SECOND + (double)knots.count;
    if (!sinew_within(arena->context, (uint64_t)fmin(most * SINEW_MAX(track_count, 1), 1e18),
                      max_keys, "keys") ||
        !SINEW_PUSH(arena, times, 0.0f))
        return false;
    for (size_t i = 0; i < knots.count && knots.items[i] <= clip->info.period; i++) {
        const float from = times->items[times->count - 1], to = knots.items[i];
        const uint32_t steps = (uint32_t)fmaxf(ceilf((to - from) * KEYS_A_SECOND - 0.05f), 1);
        for (uint32_t k = 1; to > from && k <= steps; k++)
            if (!SINEW_PUSH(arena, times,
                            k < steps ? float_lerp(from, to, (float)k / (float)steps) : to))
                return false;
    }
    times->count = sinew_sort_times(times->items, times->count);
    return true;
}

bool sinew_take_open(sinew_arena *arena, const sinew_model *model, const sinew_clip *clip, take *t)
{
    *t = (take){arena, model, .values = SINEW_NEW(arena, float *, count_tracks(model))};
    return t->values && sinew_find_take_times(arena, clip, model->skeleton->joint_count, &t->times);
}

/* Its target is the model's. */
static sinew_track describe_track(const take *t, uint32_t index)
{
    const uint32_t of_joints = 3 * t->model->skeleton->joint_count;
    sinew_track track = sinew_track_defaults();
    track.property = index < of_joints ? (sinew_property)(index % 3) : SINEW_CHANNEL;
    track.target = index < of_joints ? index / 3 : index - of_joints;
    return track;
}

static void read_value(const sinew_skeleton *skeleton, const float *floats,
                       const sinew_track *track, float *value)
{
    floats += track_slot(skeleton, track->property, track->target);
    for (int i = 0; i < property_width(track->property); i++)
        value[i] = floats[i * SINEW_LANES];
}

static bool differ(sinew_property property, const float *a, const float *b)
{
    const float size = property == SINEW_ROTATION  ? 1
                       : property == SINEW_CHANNEL ? 0
                                                   : vec3_length(vec3_load(a));
    return !(value_distance(property, a, b) <= VALUE_NOISE * size);
}

bool sinew_take_keep(take *t, size_t key, const sinew_pose *pose)
{
    for (uint32_t i = 0; i < count_tracks(t->model); i++) {
        const sinew_track track = describe_track(t, i);
        const size_t width = (size_t)property_width(track.property);
        float value[4] = {0}, rest[4] = {0};
        read_value(pose->skeleton, pose_floats(pose), &track, value);
        if (!t->values[i]) {
            read_value(pose->skeleton, pose->skeleton->rest, &track, rest);
            if (!differ(track.property, rest, value))
                continue;
            t->values[i] = SINEW_NEW(t->arena, float, t->times.count *width);
            if (!t->values[i])
                return false;
            for (size_t k = 0; k < key; k++)
                copy_value(track.property, t->values[i] + k * width, rest);
        }
        /* Some players take the long way between keys of opposite sign. */
        if (width == 4 && key > 0 &&
            quat_dot(quat_load(value), quat_load(t->values[i] + 4 * (key - 1))) < 0)
            quat_store(value, quat_scale(quat_load(value), -1));
        copy_value(track.property, t->values[i] + key * width, value);
    }
    return true;
}

bool sinew_take_tracks(const take *t, track_list *tracks)
{
    for (uint32_t i = 0; i < count_tracks(t->model); i++) {
        if (!t->values[i])
            continue;
        sinew_track track = describe_track(t, i);
        track.times = t->times.items;
        track.values = t->values[i];
        track.key_count = 1;
        for (size_t k = 1; k < t->times.count && track.key_count == 1; k++)
            if (differ(track.property, track.values, track.values + k * track_key_width(&track)))
                track.key_count = (uint32_t)t->times.count;
        if (track.property != SINEW_CHANNEL)
            track.target = t->model->info.source_joints[track.target];
        if (!SINEW_PUSH(t->arena, tracks, track))
            return false;
    }
    return true;
}
