#include "compile/times.h"

#include "base/math.h"

enum { HIGHEST_KEY_RATE = 240 }; /* that is looked for, unless the keys are plainly denser */

static bool keys_lie_on_grid(const time_list *keys, double period, uint32_t steps)
{
    /* In steps. Exporters round times, some to milliseconds. */
    double slack = fmin(0.0006 * steps / period, 0.05);
    for (size_t i = 0; i < keys->count; i++) {
        double place = keys->items[i] / period * steps;
        if (fabs(place - round(place)) > slack)
            return false;
    }
    return true;
}

uint32_t sinew_count_key_steps(const time_list *keys, double period)
{
    const double most = fmin(fmax(period * HIGHEST_KEY_RATE + 1, (double)keys->count),
                             fmin(sinew_most_steps(keys->count), 1 << 24));
    for (uint32_t steps = 1; steps <= most; steps++)
        if (keys_lie_on_grid(keys, period, steps))
            return steps;
    return 0;
}

bool sinew_append_packed_times(sinew_arena *arena, time_list *times, const packed_frames *frames,
                               float period)
{
    if (!SINEW_RESERVE(arena, times, frames->frame_count))
        return false;
    const frame_run *run = frames->runs, *last = run + frames->run_count - 1;
    for (uint32_t frame = 0; frame < frames->frame_count; frame++) {
        run += run < last && run[1].first_frame == frame;
        double steps =
            run->first_step + (double)(frame - run->first_frame) / run->intervals_per_step;
        times->items[times->count++] = (float)(period * steps / frames->step_count);
    }
    return true;
}

bool sinew_append_times_between(sinew_arena *arena, time_list *knots, time_list *times)
{
    const float least_gap = 1e-5f; /* below which two knots are one time, rounded two ways */
    knots->count = sinew_sort_times(knots->items, knots->count);
    if (!SINEW_RESERVE(arena, times, 4 * knots->count))
        return false;
    for (size_t i = 1; i < knots->count; i++) {
        float from = knots->items[i - 1], to = knots->items[i];
        if (to - from < least_gap)
            continue;
        for (int quarter = 1; quarter < 4; quarter++)
            times->items[times->count++] = float_lerp(from, to, 0.25f * (float)quarter);
        times->items[times->count++] = fminf(to - least_gap / 2, nextafterf(to, 0));
    }
    return true;
}

bool sinew_append_clip_times(sinew_arena *arena, time_list *times, const sinew_clip *clip)
{
    if (clip->storage.packing != SINEW_PACK_NONE &&
        !sinew_append_packed_times(arena, times, &clip->frames, clip->info.period))
        return false;
    size_t first = times->count, kept = first;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const sinew_track *track = &clip->tracks[i];
        bool repeats = i > 0 && track->times && track->times == track[-1].times;
        if (!repeats && !sinew_append_key_times(arena, times, track))
            return false;
    }
    for (size_t i = first; i < times->count; i++)
        if (times->items[i] >= 0 && times->items[i] <= clip->info.period)
            times->items[kept++] = times->items[i];
    times->count = sinew_sort_times(times->items, kept);
    return true;
}
