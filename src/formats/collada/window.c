/* Cutting a clip's stretch of time out of the document's keys. */
#include "anim/track.h"
#include "base/math.h"
#include "formats/collada/animation.h"

/* How many of `count` rising times, `stride` bytes apart, are not after `time`. */
static uint32_t count_until(const float *first, size_t stride, uint32_t count, float time)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (first[middle * (stride / sizeof *first)] <= time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

bool sinew_dae_crop_curve(sinew_arena *arena, const sinew_curve *whole, time_window window,
                          sinew_curve *cropped)
{
    const float *times = &whole->keys->time;
    uint32_t first = count_until(times, sizeof *whole->keys, whole->key_count, window.start);
    uint32_t last =
        count_until(times, sizeof *whole->keys, whole->key_count, window.start + window.length);
    first -= first > 0;
    last -= last == whole->key_count;
    sinew_curve_key *keys = SINEW_COPY(arena, whole->keys + first, last - first + 1);
    *cropped = (sinew_curve){keys, last - first + 1};
    for (uint32_t i = 0; keys && i < cropped->key_count; i++) {
        keys[i].time -= window.start;
        keys[i].in.x -= window.start;
        keys[i].out.x -= window.start;
    }
    return keys != NULL;
}

sinew_track sinew_dae_pose_track(const pose_keys *poses, sinew_property property)
{
    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.key_count = poses->count;
    track.times = poses->times;
    track.values = poses->values[property];
    return track;
}

sinew_transform sinew_dae_pose_at(const pose_keys *poses, float time)
{
    float values[3][4];
    key_place place = sinew_keys_locate(poses->times, poses->count, time);
    for (int property = 0; property < 3; property++) {
        sinew_track track = sinew_dae_pose_track(poses, (sinew_property)property);
        sinew_track_interpolate(&track, place, values[property]);
    }
    return (sinew_transform){vec3_load(values[0]), quat_load(values[1]), vec3_load(values[2])};
}

/* The keys within the window, between two that are evaluated at its ends. */
bool sinew_dae_crop_poses(sinew_arena *arena, const pose_keys *whole, time_window window,
                          pose_keys *cropped)
{
    float end = window.start + window.length;
    if (window.start == 0 && whole->times[0] >= 0 && whole->times[whole->count - 1] <= end) {
        *cropped = *whole;
        return true;
    }
    uint32_t first = count_until(whole->times, sizeof(float), whole->count, window.start);
    uint32_t stop = count_until(whole->times, sizeof(float), whole->count, end);
    float *times = SINEW_NEW(arena, float, stop - first + 2);
    sinew_vec3 *translations = SINEW_NEW(arena, sinew_vec3, stop - first + 2),
               *scales = SINEW_NEW(arena, sinew_vec3, stop - first + 2);
    sinew_quat *rotations = SINEW_NEW(arena, sinew_quat, stop - first + 2);
    if (!times || !translations || !rotations || !scales)
        return false;
    *cropped = (pose_keys){
        0, times, {(const float *)translations, (const float *)rotations, (const float *)scales}};
    for (uint32_t i = first; i <= stop + 1; i++) {
        float time = i == first ? window.start : i <= stop ? whole->times[i - 1] : end;
        uint32_t key = cropped->count;
        if (key > 0 && time - window.start <= times[key - 1] && i > stop)
            break;
        sinew_transform pose = sinew_dae_pose_at(whole, time);
        times[key] = time - window.start;
        translations[key] = pose.translation;
        rotations[key] = pose.rotation;
        scales[key] = pose.scale;
        cropped->count++;
    }
    return true;
}
