/* A target for each parser. It reads a trial's input and uses whatever loads. */
#ifndef SINEW_FUZZ_TARGETS_H
#define SINEW_FUZZ_TARGETS_H

#include "trial.h"

typedef struct fuzz_target {
    const char *name;
    bool (*run)(trial *t, const char *path);
    const char *path; /* for the input, whose extension picks a reader when the content does not */
    bool takes_jobs;
} fuzz_target;

/* NULL for an unknown name, and past the last. */
const fuzz_target *find_target(const char *name);
const fuzz_target *target_at(size_t index);

/* Begins the trial and ends it. Returns whether the input loaded. */
bool run_target(const fuzz_target *target, trial *t);

bool try_graph(trial *t, const char *path);
bool try_map(trial *t, const char *path);

#endif
