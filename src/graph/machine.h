/* A state machine's definition. A character's part of it is its fades, its inertia if it has any,
 * and a slot for each state that may be playing, as large as the largest. */
#ifndef SINEW_GRAPH_MACHINE_H
#define SINEW_GRAPH_MACHINE_H

#include "graph/conditions.h"

/* A state, then one of the machine that it is, and so on. */
typedef SINEW_LIST(uint32_t) route;

typedef struct transition {
    condition when;
    route from, to; /* from any state is empty */
    double ticks;
    float exit_time, start;
    uint8_t flags; /* of its fade */
    bool inertial, restart;
} transition;

typedef struct machine {
    name_list states;
    uint32_t initial;
    /* Those from any state end at firsts[0], and those of state s run from firsts[s] on. */
    const transition *transitions;
    const gate *gates; /* of each */
    const uint32_t *firsts;
    uint32_t capacity;
    uint32_t inertia_offset; /* 0 if it has none */
    uint32_t slots_offset, slot_bytes;
} machine;

bool sinew_machine_build(builder *b, const sinew_node *plan, node *n);

#endif
