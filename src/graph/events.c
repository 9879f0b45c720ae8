/* The events that a step passes. */
#include "graph/clock.h"

enum { LAPS_ONE_BY_ONE = 16 };

typedef struct firing {
    const timeline *line;
    const sinew_hooks *hooks;
    float weight;
    bool backward;
} firing;

/* Fires those of one lap from tick `low` to tick `high`, both included. */
static void fire_within(const firing *f, bool mirrored, int64_t low, int64_t high, uint64_t count)
{
    const timeline *line = f->line;
    for (uint32_t i = 0; i < line->event_count; i++) {
        const sinew_event *event =
            &line->events[mirrored != f->backward ? line->event_count - 1 - i : i];
        int64_t ticks = sinew_ticks_of_float(event->time);
        ticks = mirrored ? line->end - ticks : ticks;
        if (ticks >= low && ticks <= high)
            f->hooks->on_event(f->hooks->user,
                               &(sinew_crossing){*event, line->clip, f->weight, count});
    }
}

void sinew_fire_events(const timeline *line, sinew_play_mode mode, const passage *covered,
                       float weight, const sinew_hooks *hooks)
{
    const firing f = {line, hooks, weight, covered->backward};
    const bool turns = mode == SINEW_PLAY_PING_PONG;
    const int64_t way = covered->backward ? -1 : 1;
    const int64_t start = covered->from.ticks + (covered->fresh ? 0 : way);

    /* Surplus laps go in pairs, which keeps a ping-pong's direction, with the first two whole ones.
     */
    int64_t last = (covered->to.laps - covered->from.laps) * way;
    int64_t pairs = SINEW_MAX(last - LAPS_ONE_BY_ONE, 0) / 2;
    last -= 2 * pairs;
    for (int64_t lap = 0; lap <= last; lap++) {
        /* Where a ping-pong turns is one moment, which belongs to the lap that ends there. */
        int64_t low = turns, high = lap_ticks(line, mode);
        if (covered->backward) {
            high = lap == 0 ? start : high;
            low = lap == last ? SINEW_MAX(covered->to.ticks, low) : low;
        } else {
            low = lap == 0 ? start : low;
            high = lap == last ? covered->to.ticks : high;
        }
        fire_within(&f, turns && (covered->from.laps + lap) % 2 != 0, low, high,
                    lap == 1 || lap == 2 ? 1 + (uint64_t)pairs : 1);
    }
}
