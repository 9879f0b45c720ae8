/* Inertialization, after David Bollo's talk at GDC 2018: the old state stops at once, and what the
 * pose on screen differs by from the new one dies away, from the speed at which it was changing.
 *
 * The difference is found when the transition starts, by playing copies of both states a little
 * way on. So no frame has to be remembered, and it is the same at any frame rate. */
#ifndef SINEW_GRAPH_INERTIA_H
#define SINEW_GRAPH_INERTIA_H

#include "graph/node.h"

/* Three of the old state, and one of the new. */
enum { INERTIA_MOMENTS = 3, INERTIA_POSES = INERTIA_MOMENTS + 1 };

typedef struct inertia {
    double left, length; /* ticks */
    float history[];     /* an additive pose less the identity, then its change over `length` */
} inertia;

static inline size_t inertia_history_bytes(const sinew_skeleton *skeleton)
{
    return 2 * skeleton->float_count * sizeof(float);
}

/* Before a machine switches: keeps what it was about to show, on the runner's stack of poses. */
void sinew_inertia_remember(sinew_runner *r, const site *machine, bool backward);
/* After it has: takes those off again, and starts `own`, which lies in the machine's state. */
void sinew_inertia_start(sinew_runner *r, const site *machine, bool backward, double ticks,
                         inertia *own);

void sinew_inertia_apply(sinew_runner *r, const inertia *own, sinew_pose *pose);

#endif
