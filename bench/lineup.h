/* One .sinew file, opened once for each set of kernels that this CPU has. */
#ifndef SINEW_BENCH_LINEUP_H
#define SINEW_BENCH_LINEUP_H

#include <sinew/model.h>

enum { MOST_SETS = 6 };

typedef struct kernel_set {
    const char *name;
    sinew_context *context;
    sinew_model *model;
} kernel_set;

typedef struct lineup {
    const char *path;
    void *contents;
    kernel_set sets[MOST_SETS]; /* plain C first */
    size_t set_count;
} lineup;

/* Ends the program if the file cannot be read or opened. */
lineup lineup_open(const char *path);
void lineup_close(lineup *l);

#endif
