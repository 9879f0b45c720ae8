/* How each kind of blend weighs its inputs. */
#ifndef SINEW_GRAPH_WEIGHTS_H
#define SINEW_GRAPH_WEIGHTS_H

#include "graph/plane.h"

/* An input's place on a line. */
typedef struct station {
    float x;
    uint32_t input;
} station;

typedef struct weigher {
    uint32_t count;    /* of inputs */
    uint32_t weighing; /* its own among the runner's */
    operand x, y;
    const station *stations; /* of a line or a lerp, rising */
    plane plane;
    const operand *weights; /* of a set */
    bool normalize;
} weigher;

bool sinew_weigher_build(builder *b, const sinew_node *plan, const node *n, weigher *out);

/* Whether its weights may sum to less than 1. */
bool sinew_weigher_may_fall_short(const weigher *w);

/* Sets `latest` for a place, which a set does not use. */
void sinew_weigh_anew(const sinew_runner *r, const weigher *w, sinew_vec2 at, weighing *latest);

/* The inputs that have weight, heaviest first. The result holds until the parameters change. */
static inline const weighing *weigh_inputs(const sinew_runner *r, const weigher *w)
{
    weighing *latest = &r->weighings[w->weighing];
    sinew_vec2 at = {operand_value(r, w->x), operand_value(r, w->y)};
    if (w->weights || latest->count == 0 || at.x != latest->at.x || at.y != latest->at.y)
        sinew_weigh_anew(r, w, at, latest);
    return latest;
}

#endif
