/* Clocks over clips, in ticks. */
#ifndef SINEW_GRAPH_CLOCK_H
#define SINEW_GRAPH_CLOCK_H

#include "base/math.h"

#include <sinew/player.h>

/* The longest step or clip, 100 days. A double holds every tick up to it. */
#define MOST_TICKS (8640000.0 * SINEW_TICKS_PER_SECOND)

/* What playing needs of a clip. */
typedef struct timeline {
    uint32_t clip; /* or SINEW_NONE */
    uint32_t event_count;
    const sinew_event *events; /* in order of time */
    int64_t end, period;
} timeline;

/* A moment on a timeline that repeats. */
typedef struct spot {
    int64_t laps, ticks;
} spot;

/* What one step covered. A `fresh` one starts playing, and so includes its own start. */
typedef struct passage {
    spot from, to;
    bool fresh, backward;
} passage;

/* For values within 2^62. It is not libm's floor, which is a call on plain x86-64. */
static inline int64_t round_down(double value)
{
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

/* Keeps a number of ticks within MOST_TICKS either way. NaN becomes 0. */
static inline double limit_ticks(double ticks)
{
    return fabs(ticks) <= MOST_TICKS ? ticks : fabs(ticks) > 0 ? copysign(MOST_TICKS, ticks) : 0;
}

static inline int64_t nearest_tick(double ticks)
{
    return round_down(limit_ticks(ticks) + 0.5);
}

static inline int64_t ticks_of_step(double seconds)
{
    return nearest_tick(seconds * SINEW_TICKS_PER_SECOND);
}

/* For a time that a file gives: the float nearest to a frame time, such as 4/3, means that time. */
int64_t sinew_ticks_of_float(float seconds);

static inline double seconds_of_ticks(double ticks)
{
    return ticks * (1.0 / SINEW_TICKS_PER_SECOND);
}

/* An empty one for a clip that the model lacks. */
timeline sinew_timeline_of(const sinew_model *model, uint32_t clip);

static inline int64_t lap_ticks(const timeline *line, sinew_play_mode mode)
{
    return mode == SINEW_PLAY_LOOP ? line->period : line->end;
}

/* The time in the clip. */
static inline int64_t spot_clip_ticks(const timeline *line, sinew_play_mode mode, spot at)
{
    return mode == SINEW_PLAY_PING_PONG && at.laps % 2 != 0 ? line->end - at.ticks : at.ticks;
}

static inline float spot_seconds(const timeline *line, sinew_play_mode mode, spot at)
{
    return (float)seconds_of_ticks((double)spot_clip_ticks(line, mode, at));
}

/* A clip of no length is always through. */
static inline double spot_cycles(const timeline *line, sinew_play_mode mode, spot at)
{
    int64_t length = lap_ticks(line, mode);
    return length > 0 ? (double)at.laps + (double)at.ticks / (double)length : 1;
}

spot sinew_spot_at(const timeline *line, sinew_play_mode mode, double time, sinew_time_unit unit);

/* The lowest bits of a clock's `fraction`: it has not moved since it was set, and which way it last
 * did or was set to. */
enum { CLOCK_FRESH = 1, CLOCK_BACKWARD = 2, CLOCK_FLAG_BITS = 2 };

static inline sinew_clock clock_set(spot at, bool backward)
{
    return (sinew_clock){at.ticks, (uint32_t)at.laps,
                         CLOCK_FRESH | (backward ? CLOCK_BACKWARD : 0)};
}

static inline bool clock_runs_back(const sinew_clock *clock)
{
    return clock->fraction & CLOCK_BACKWARD;
}

static inline spot clock_spot(const sinew_clock *clock)
{
    return (spot){(int32_t)clock->laps, clock->ticks};
}

/* Each moves the clock, and returns false if that was no step at all. */
bool sinew_clock_advance(sinew_clock *clock, const timeline *line, sinew_play_mode mode,
                         double ticks, passage *covered);
bool sinew_clock_move_to(sinew_clock *clock, spot to, passage *covered);

/* `hooks` has an on_event. */
void sinew_fire_events(const timeline *line, sinew_play_mode mode, const passage *covered,
                       float weight, const sinew_hooks *hooks);

#endif
