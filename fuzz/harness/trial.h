/* One run of one input, in a context with small limits that has no files but the input's own.
 * A broken promise aborts: a leak, a failure with no reason, or a lack of memory that goes unsaid.
 */
#ifndef SINEW_FUZZ_TRIAL_H
#define SINEW_FUZZ_TRIAL_H

#include "base/arena.h"

#include <sinew/assets.h>

typedef struct trial {
    /* The caller's to set. */
    sinew_bytes input;
    uint32_t job; /* what else is done with a model that loads: see rework.h. 0 is nothing */
    bool (*may_allocate)(void *user); /* or NULL for always */
    void *user;

    sinew_context *context;
    sinew_arena scratch; /* the harness's own, which is not counted and does not fail */
    sinew_bytes file;    /* the input's first, in a block whose end a sanitizer watches */
    size_t live_bytes;
    bool starved; /* an allocation has failed since the latest CHECKED */
} trial;

/* The path under which the input's first file is found. */
#define TRIAL_FOLDER "input"

void trial_begin(trial *t);
void trial_end(trial *t);

/* Goes round each call that can fail, and is whether it succeeded. */
#define CHECKED(t, result) trial_check(t, (result) ? true : false, #result)
/* For a call that may only fail for a lack of memory or at a limit. */
#define REQUIRED(t, result) (CHECKED(t, result) || trial_excuse(t, #result))

#define SCRATCH(t, type, count) ((type *)trial_scratch(t, count, sizeof(type)))

void trial_note(trial *t, bool succeeded, const char *call);
void trial_demand_excuse(const trial *t, const char *call);
void *trial_scratch(trial *t, size_t count, size_t size);
_Noreturn void trial_abort(const trial *t, const char *fault, const char *call);

static inline bool trial_check(trial *t, bool succeeded, const char *call)
{
    trial_note(t, succeeded, call);
    return succeeded;
}

static inline bool trial_excuse(const trial *t, const char *call)
{
    trial_demand_excuse(t, call);
    return false;
}

/* The latest file that the library wrote, which never reaches the disk. */
sinew_bytes trial_written(void);

#endif
