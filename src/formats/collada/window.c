/* Cutting a clip's stretch of time out of the document's keys. */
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
    if (!sinew_dae_start_poses(arena, (size_t)stop - first + 2, cropped))
        return false;
    for (uint32_t i = first; i <= stop + 1; i++) {
        float time = i == first ? window.start : i <= stop ? whole->times[i - 1] : end;
        sinew_transform pose = sinew_dae_pose_at(whole, time);
        if (i <= stop || time - window.start > cropped->times[cropped->count - 1])
            sinew_dae_append_pose(cropped, time - window.start, &pose);
    }
    return true;
}
