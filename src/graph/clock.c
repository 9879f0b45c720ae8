#include "graph/clock.h"

/* The least rate that holds the usual frame rates, 24 to 240 Hz, and milliseconds. */
enum { ROUND_RATE = 18000 };
enum { FRACTION_BITS = 32 - CLOCK_FLAG_BITS }; /* of a tick, in a clock */

int64_t sinew_ticks_of_float(float seconds)
{
    int64_t round = nearest_tick((double)seconds * ROUND_RATE);
    return (float)((double)round / ROUND_RATE) == seconds
               ? nearest_tick((double)round * (int)(SINEW_TICKS_PER_SECOND / ROUND_RATE))
               : ticks_of_step(seconds);
}

timeline sinew_timeline_of(const sinew_model *model, uint32_t clip)
{
    if (!sinew_model_clip(model, clip))
        return (timeline){.clip = SINEW_NONE};
    const sinew_clip_info *info = sinew_clip_describe(sinew_model_clip(model, clip));
    return (timeline){clip, info->event_count, info->events, sinew_ticks_of_float(info->end),
                      sinew_ticks_of_float(info->period)};
}

/* Brings ticks that lie outside their lap into one. */
static spot settle(const timeline *line, sinew_play_mode mode, spot at)
{
    int64_t length = lap_ticks(line, mode);
    if (at.ticks >= 0 && at.ticks < length)
        return at;
    if (mode == SINEW_PLAY_ONCE || length == 0)
        return (spot){0, at.ticks < 0 ? 0 : length};
    int64_t laps = at.ticks / length - (at.ticks % length < 0);
    return (spot){at.laps + laps, at.ticks - laps * length};
}

spot sinew_spot_at(const timeline *line, sinew_play_mode mode, double time, sinew_time_unit unit)
{
    double scale = unit == SINEW_CYCLES ? (double)lap_ticks(line, mode) : SINEW_TICKS_PER_SECOND;
    return settle(line, mode, (spot){0, nearest_tick(time * scale)});
}

bool sinew_clock_advance(sinew_clock *clock, const timeline *line, sinew_play_mode mode,
                         double ticks, passage *covered)
{
    ticks = limit_ticks(ticks);
    if (ticks == 0)
        return false;
    int64_t whole = round_down(ticks);
    int64_t fraction = (clock->fraction >> CLOCK_FLAG_BITS) +
                       (int64_t)((ticks - (double)whole) * (1 << FRACTION_BITS));
    spot from = clock_spot(clock),
         loose = {from.laps, from.ticks + whole + (fraction >> FRACTION_BITS)};
    spot to = settle(line, mode, loose);
    bool held = mode == SINEW_PLAY_ONCE && (loose.ticks < 0 || to.ticks == line->end);
    *covered = (passage){from, to, clock->fraction & CLOCK_FRESH, ticks < 0};
    *clock = (sinew_clock){to.ticks, (uint32_t)to.laps,
                           (held ? 0 : (uint32_t)fraction << CLOCK_FLAG_BITS) |
                               (ticks < 0 ? CLOCK_BACKWARD : 0)};
    return true;
}

bool sinew_clock_move_to(sinew_clock *clock, spot to, passage *covered)
{
    /* A clock keeps only the low bits of its laps. */
    spot from = {to.laps - (int32_t)((uint32_t)to.laps - clock->laps), clock->ticks};
    if (from.laps == to.laps && from.ticks == to.ticks)
        return false;
    *covered = (passage){from, to, clock->fraction & CLOCK_FRESH,
                         from.laps != to.laps ? to.laps < from.laps : to.ticks < from.ticks};
    *clock = (sinew_clock){to.ticks, (uint32_t)to.laps, covered->backward ? CLOCK_BACKWARD : 0};
    return true;
}
