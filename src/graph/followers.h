/* The usual synced blend, whose inputs are all plain loops of one cycle at a constant speed. It is
 * paced and gathered in one tight loop each, with the results of asking the players one by one. */
#ifndef SINEW_GRAPH_FOLLOWERS_H
#define SINEW_GRAPH_FOLLOWERS_H

#include "graph/terms.h"

typedef struct follower {
    const beat *beats;
    double period;   /* in ticks */
    double slowness; /* 1 over its speed */
    uint32_t clip;
} follower;

/* False, with nothing written, for a node that is anything else. */
bool sinew_player_as_follower(const node *n, follower *out);

/* Within its cycle, and below 1. */
static inline double phase_in_cycle(double phase)
{
    return SINEW_MIN(phase - (double)round_down(phase), 1 - DBL_EPSILON);
}

static inline const beat *follower_beat(const follower *f, double phase)
{
    const beat *b = f->beats;
    while (b[1].phase <= phase)
        b++;
    return b;
}

/* Sets the phase that `ticks` take them through, unless that is backward or passes a marker. */
static inline bool pace_followers(const follower *followers, const weighing *w, double phase,
                                  double ticks, double *cycles)
{
    double slope = 0, total = 0, limit = 1;
    phase = phase_in_cycle(phase);
    for (const portion *p = w->shares; p < w->shares + w->count; p++) {
        const beat *b = follower_beat(&followers[p->input], phase);
        slope += p->weight * followers[p->input].slowness * b->slope;
        total += p->weight;
        limit = SINEW_MIN(limit, b[1].phase);
    }
    *cycles = w->count > 0 ? ticks * total / slope : 0;
    return ticks >= 0 && phase + *cycles <= limit;
}

static inline void gather_followers(sinew_runner *r, const follower *followers, const weighing *w,
                                    double phase, float weight)
{
    sinew_layer *out = r->layers + r->terms.layers;
    phase = phase_in_cycle(phase);
    for (const portion *p = w->shares, *end = p + w->count; p < end; p++) {
        const follower *f = &followers[p->input];
        const beat *b = follower_beat(f, phase);
        double ticks = b->ticks + (phase - b->phase) * b->slope;
        ticks = ticks + 0.5 < f->period ? ticks : SINEW_MAX(ticks - f->period, 0);
        *out = (sinew_layer){f->clip, (float)seconds_of_ticks(ticks), weight * p->weight};
        out += out->weight > 0;
    }
    r->terms.layers = (uint32_t)(out - r->layers);
}

#endif
