#include "graph/gait.h"

/* A phase this near a marker is past it, so that rounding cannot hold a walk there. */
#define NUDGE 1e-7

/* Which marker an event is, or SINEW_NONE. */
static uint32_t rank(const timeline *line, name_list markers, uint32_t event)
{
    return sinew_name_index(markers, line->events[event].name);
}

/* Lists the markers from the leading one round, with each one's phase rounded down. */
static uint32_t list_beats(const timeline *line, name_list markers, beat *beats, uint32_t *cycles)
{
    uint32_t first = 0, lead = SINEW_NONE, count = 0;
    for (uint32_t i = 0; i < line->event_count; i++) {
        if (rank(line, markers, i) < lead) {
            lead = rank(line, markers, i);
            first = i;
        }
    }
    for (uint32_t i = first; i < first + line->event_count; i++) {
        uint32_t event = i % line->event_count, own = rank(line, markers, event);
        double ticks = (double)(sinew_ticks_of_float(line->events[event].time) +
                                (i < line->event_count ? 0 : line->period));
        bool distinct = count == 0 || (ticks > beats[count - 1].ticks &&
                                       ticks < beats->ticks + (double)line->period);
        if (own == SINEW_NONE || !distinct)
            continue;
        *cycles += own == lead;
        beats[count++] = (beat){*cycles - 1, ticks, 0};
    }
    return count;
}

bool sinew_gait_build(sinew_arena *arena, const timeline *line, name_list markers, gait *out)
{
    beat *beats = SINEW_NEW(arena, beat, (size_t)line->event_count + 2);
    if (!beats)
        return false;
    uint32_t cycles = 0, count = list_beats(line, markers, beats, &cycles);
    if (count == 0)
        count = cycles = 1;
    beats[count] = (beat){cycles, beats->ticks + (double)line->period, 0};
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (beats[end].phase == beats[first].phase)
            end++;
        for (uint32_t i = first; i < end; i++) {
            beats[i].phase += (double)(i - first) / (end - first);
            beats[i].slope = (beats[i + 1].ticks - beats[i].ticks) * (end - first);
        }
    }
    *out = (gait){beats, count, cycles};
    return true;
}

/* The beat that a phase follows, and the lap that this is in. */
static const beat *find_beat(const gait *g, double phase, int64_t *laps)
{
    *laps = round_down(g->cycles == 1 ? phase : phase / g->cycles);
    phase -= (double)*laps * g->cycles;
    const beat *found = g->beats;
    for (uint32_t left = g->beat_count; left > 1; left -= left / 2)
        found += found[left / 2].phase <= phase ? left / 2 : 0;
    return found;
}

static bool is_even(const timeline *line, sinew_play_mode mode)
{
    return mode != SINEW_PLAY_LOOP || line->period == 0;
}

spot sinew_gait_spot(const gait *g, const timeline *line, sinew_play_mode mode, double phase)
{
    if (is_even(line, mode))
        return sinew_spot_at(line, mode, phase, SINEW_CYCLES);
    spot at;
    const beat *b = find_beat(g, phase, &at.laps);
    at.ticks =
        (int64_t)(b->ticks + (phase - (double)at.laps * g->cycles - b->phase) * b->slope + 0.5);
    for (; at.ticks >= line->period; at.ticks -= line->period)
        at.laps++;
    return at;
}

double sinew_gait_phase(const gait *g, const timeline *line, sinew_play_mode mode, spot at)
{
    if (is_even(line, mode))
        return spot_cycles(line, mode, at);
    if ((double)at.ticks < g->beats->ticks)
        at = (spot){at.laps - 1, at.ticks + line->period};
    const beat *b = g->beats;
    for (uint32_t left = g->beat_count; left > 1; left -= left / 2)
        b += b[left / 2].ticks <= (double)at.ticks ? left / 2 : 0;
    return (double)at.laps * g->cycles + b->phase + ((double)at.ticks - b->ticks) / b->slope;
}

stretch sinew_gait_stretch(const gait *g, const timeline *line, sinew_play_mode mode, double phase,
                           bool backward)
{
    double length = (double)lap_ticks(line, mode);
    if (is_even(line, mode) || g->beat_count == 1)
        return (stretch){length, INFINITY, length, phase * length};
    int64_t laps;
    const beat *b = find_beat(g, backward ? phase - NUDGE : phase + NUDGE, &laps);
    double past = phase - (double)laps * g->cycles - b->phase;
    return (stretch){b->slope, backward ? past : b[1].phase - b->phase - past,
                     g->cycles == 1 ? length : length / g->cycles,
                     (double)laps * length + b->ticks - g->beats->ticks + past * b->slope};
}
