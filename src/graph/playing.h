/* A reel that plays in a graph, for a player or a queue. */
#ifndef SINEW_GRAPH_PLAYING_H
#define SINEW_GRAPH_PLAYING_H

#include "graph/node.h"

/* Fires the events that a step passed, and returns its root motion. */
static inline sinew_travel report_passage(const sinew_runner *r, const reel *played,
                                          sinew_play_mode mode, const passage *covered,
                                          const step *by)
{
    if (r->listening && by->weight > 0 && played->line.event_count > 0)
        sinew_fire_events(&played->line, mode, covered, by->weight, r->hooks);
    return by->counts ? sinew_trail_travel(&played->trail, &played->line, mode, covered)
                      : NO_TRAVEL;
}

static inline cursor locate_spot(const reel *played, sinew_play_mode mode, spot at, double speed,
                                 bool backward)
{
    const timeline *line = &played->line;
    int64_t length = lap_ticks(line, mode);
    const bool loops = mode != SINEW_PLAY_ONCE && length > 0;
    return (cursor){.cycles = spot_cycles(line, mode, at),
                    .phase = sinew_gait_phase(&played->gait, line, mode, at),
                    .rate = length > 0 ? speed / (double)length : 0,
                    .lasts = length > 0,
                    .runs_on = loops,
                    .repeats = loops,
                    .backward = backward && length > 0,
                    .clip = line->clip,
                    .seconds = spot_seconds(line, mode, at)};
}

#endif
