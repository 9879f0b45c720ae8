/* Holding each vector kernel against plain C. */
#ifndef SINEW_BENCH_CHECK_H
#define SINEW_BENCH_CHECK_H

#include "lineup.h"

/* How far a result may be from plain C's, as a share of the largest of its kind in the trial, or of
 * the model's size for lengths and 1 for the rest if those are more. */
#define TOLERANCE 3e-5

/* Prints the largest differences, and returns whether all are within the tolerance. `spoil` first
 * moves the last results of each vector kernel by three times the tolerance. */
bool check_kernels(const lineup *l, bool spoil);

#endif
