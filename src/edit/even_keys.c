#include "edit/even_keys.h"

#include "edit/track_math.h"

float *sinew_even_times(sinew_arena *arena, float length, double step, size_t track_count,
                        uint32_t *count)
{
    const double steps = length > 0 ? fmax(ceil(length / step - 1e-3), 1) : 0;
    if (!sinew_within(arena->context, (uint64_t)fmin((steps + 1) * (double)(track_count + 1), 1e18),
                      max_keys, "keys"))
        return NULL;
    *count = (uint32_t)steps + 1;
    float *times = SINEW_NEW(arena, float, *count);
    for (uint32_t key = 1; times && key < *count; key++)
        times[key] = key + 1 < *count ? (float)(key * step) : length;
    return times;
}

void sinew_shorten_still_track(sinew_track *track)
{
    const size_t width = track_key_width(track);
    if (memcmp(track->values, track->values + width,
               (track->key_count - 1) * width * sizeof(float)) == 0)
        track->key_count = 1;
}
