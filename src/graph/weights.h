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
    sinew_node_kind kind; /* a lerp is a line */
    uint32_t count;       /* of inputs */
    uint32_t weighing;    /* its own among the runner's */
    operand x, y;
    const station *stations; /* of a line, rising */
    plane plane;
    const operand *weights; /* of a set */
    bool normalize;
} weigher;

bool sinew_weigher_build(builder *b, const sinew_node *plan, const node *n, weigher *out);

/* The inputs that have weight, heaviest first. The weights add up to 1, or in a set perhaps less.
 * The result holds until the parameters change. */
const weighing *sinew_weigh(const sinew_runner *r, const weigher *w);

#endif
