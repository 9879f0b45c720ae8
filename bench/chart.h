/* A race's main rows as a bar chart. */
#ifndef SINEW_BENCH_CHART_H
#define SINEW_BENCH_CHART_H

#include "race.h"

/* Writes an SVG file, or ends the program. */
void chart_write(const race *r, const char *path);

#endif
