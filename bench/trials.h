/* A trial runs one kernel on inputs that are the same for every set, and records what came out. */
#ifndef SINEW_BENCH_TRIALS_H
#define SINEW_BENCH_TRIALS_H

#include "lineup.h"

typedef struct float_list {
    float *at;
    size_t count, capacity;
} float_list;

/* Lengths are kept apart, so that a large model does not loosen the hold on the other numbers. */
typedef struct outcome {
    float_list lengths, others;
} outcome;

typedef struct trial {
    const char *name;
    void (*run)(const kernel_set *set, outcome *out);
} trial;

/* The last has no name. */
extern const trial trials[];

#endif
