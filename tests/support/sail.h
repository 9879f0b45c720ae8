#ifndef SINEW_TESTS_SAIL_H
#define SINEW_TESTS_SAIL_H

#include "support/bed.h"

/* Writes sail.md2: a triangle with sides of 30 and 40 that faces +X. Frames a1, a2, b1 and b2 are
 * 0, 10, -10 and -20 units up. */
void write_sail(test_bed *bed);

#endif
