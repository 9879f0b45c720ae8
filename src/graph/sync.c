#include "graph/sync.h"

/* A step passes no more markers one by one, and no more cycles in all. */
enum { MOST_STRETCHES = 1 << 14 };
#define MOST_CYCLES 1e9

double sinew_group_cycles(sinew_runner *r, const site *at, pace_function *pace, pace_query from,
                          double ticks)
{
    const double way = copysign(1, ticks) * group_stretch(r, at, pace, from).way;
    double left = way != 0 ? fabs(limit_ticks(ticks)) : 0, cycles = 0;
    for (int passed = 0; left > 0 && cycles < MOST_CYCLES; passed++) {
        const pace_query query = {from.ahead + way * cycles, way < 0, .later = from.later};
        const stretch now = group_stretch(r, at, pace, query).clips;
        if (!(now.slope > 0))
            break;
        if (left <= now.slope * now.room || passed == MOST_STRETCHES) {
            cycles += left / now.slope;
            break;
        }
        /* Whole rounds of the group take the same time from any phase. */
        double rounds = floor(left / (now.mean * at->node->cycles));
        cycles += rounds > 0 ? rounds * at->node->cycles : now.room;
        left -= rounds > 0 ? rounds * at->node->cycles * now.mean : now.slope * now.room;
    }
    return way * SINEW_MIN(cycles, MOST_CYCLES);
}
