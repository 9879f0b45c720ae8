/* Moving a group of clips in step. Its phase goes at the weighted mean of their paces, marker by
 * marker, so that a clip with all the weight plays at exactly its own speed. */
#ifndef SINEW_GRAPH_SYNC_H
#define SINEW_GRAPH_SYNC_H

#include "graph/node.h"

typedef void pace_function(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum);

/* The means of the group's stretches. With no clip to set a pace, they are 0. */
static inline stretch group_stretch(sinew_runner *r, const site *at, pace_function *pace,
                                    double ahead, bool backward)
{
    pace_sum sum = {.total.room = INFINITY};
    pace(r, at, &(pace_query){ahead, backward, 1, 1}, &sum);
    double share = sum.weight > 0 ? 1 / sum.weight : 0;
    return (stretch){sum.total.slope * share, sum.total.room, sum.total.mean * share,
                     sum.total.elapsed * share};
}

/* The phase that the group goes through in `ticks`. */
double sinew_group_cycles(sinew_runner *r, const site *at, pace_function *pace, double ticks);

#endif
