/* Moving a group of clips in step. Each stretch between markers takes the weighted mean of the
 * clips' times for it, so that a clip with all the weight plays at exactly its own speed. */
#ifndef SINEW_GRAPH_SYNC_H
#define SINEW_GRAPH_SYNC_H

#include "graph/node.h"

typedef void pace_function(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum);

typedef struct group_pace {
    stretch clips; /* the means of theirs; 0 with no clip to set a pace */
    double way;    /* that its phase goes as time goes on: 1, -1 or 0 */
} group_pace;

/* The query's weight and speed are set here. */
static inline group_pace group_stretch(sinew_runner *r, const site *at, pace_function *pace,
                                       pace_query query)
{
    pace_sum sum = {.total.room = INFINITY};
    query.weight = query.speed = 1;
    pace(r, at, &query, &sum);
    double share = sum.weight > 0 ? 1 / sum.weight : 0;
    return (group_pace){{sum.total.slope * share, sum.total.room, sum.total.mean * share,
                         sum.total.elapsed * share},
                        sum.halted                      ? 0
                        : 2 * sum.reversed > sum.weight ? -1
                                                        : 1};
}

/* The phase that the group goes through in `ticks`, from the query's `ahead` and at its `later`. */
double sinew_group_cycles(sinew_runner *r, const site *at, pace_function *pace, pace_query from,
                          double ticks);

#endif
