/* Timing every workload under each set of kernels, on one thread. */
#ifndef SINEW_BENCH_RACE_H
#define SINEW_BENCH_RACE_H

#include "lineup.h"
#include "timing/workloads.h"

enum { MOST_FILES = 3 };

typedef struct race_row {
    workload work;
    char title[64];
    const char *unit;
    double nanoseconds[MOST_SETS];
} race_row;

typedef struct race {
    char caption[128];
    const char *set_names[MOST_SETS];
    size_t set_count;
    race_row rows[MOST_FILES * WORKLOAD_COUNT];
    size_t row_count;
    double store_floor; /* in nanoseconds a vertex; 0 where there are none */
} race;

/* The files are one character, packed in different ways. What plays no clip is timed on the first
 * alone. */
void race_run(const lineup *files, size_t file_count, race *result);
void race_print(const race *r);

#endif
