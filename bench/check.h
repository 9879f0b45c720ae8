/* Holding each vector kernel against plain C. */
#ifndef SINEW_BENCH_CHECK_H
#define SINEW_BENCH_CHECK_H

#include "lineup.h"

/* How far a result may be from plain C's, as a share of the largest of its kind in the trial. */
#define TOLERANCE 1e-5

/* Prints the largest differences, and returns whether all are within the tolerance. `spoil` first
 * moves one result of each vector kernel by three times the tolerance. */
bool check_kernels(const lineup *l, bool spoil);

#endif
