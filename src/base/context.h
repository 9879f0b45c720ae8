/* The context from inside: reporting, memory and parallel work. */
#ifndef SINEW_BASE_CONTEXT_H
#define SINEW_BASE_CONTEXT_H

#include "base/compiler.h"

#include <sinew/context.h>

enum { SINEW_MESSAGE_BYTES = 1024 };

/* What reading one file has cost, against what max_expansion allows it. */
typedef struct sinew_meter {
    uint64_t earned; /* the bytes of the file, and of those that it names */
    uint64_t spent;  /* whether or not they were released since */
} sinew_meter;

struct sinew_context {
    sinew_context_options options; /* with every default filled in */
    const char *file;              /* being read, for warnings to name; or NULL */
    sinew_meter *meter;            /* of that file; or NULL */
    sinew_status status;
    char error[SINEW_MESSAGE_BYTES];
};

SINEW_PRINTF(3, 4)
void sinew_set_error(sinew_context *context, sinew_status status, const char *format, ...);
SINEW_PRINTF(2, 3) void sinew_prefix_error(sinew_context *context, const char *format, ...);

/* Each records a failure and is false, to be returned. They are macros so that compilers and
 * analysers can see the value.
 *
 * The code that meets a fault gives the cause, and callers add the place on the way out:
 * sinew_fail(c, "index 9 of 4") then sinew_blame(c, "mesh %u", 2) gives "mesh 2: index 9 of 4". */
#define sinew_fail(context, ...) sinew_fail_as(context, SINEW_ERROR_DATA, __VA_ARGS__)
#define sinew_fail_as(context, status, ...) (sinew_set_error(context, status, __VA_ARGS__), false)
#define sinew_blame(context, ...) (sinew_prefix_error(context, __VA_ARGS__), false)

/* Tells of a repair, or of something left out. The file being read is named for you. */
SINEW_PRINTF(2, 3) void sinew_warn(sinew_context *context, const char *format, ...);

/* Fails if the caller cancels. */
bool sinew_progress(sinew_context *context, const char *task, float done);

/* Each fails if `count` of `what` ("vertices") is above a limit: one of the context's options, such
 * as max_vertices, or a number that the caller cannot change. */
#define sinew_within(context, count, option, what)                                                 \
    sinew_within_named(context, count, (context)->options.option, what, #option)
#define sinew_within_limit(context, count, limit, what)                                            \
    sinew_within_named(context, count, limit, what, NULL)
bool sinew_within_named(sinew_context *context, uint64_t count, uint64_t limit, const char *what,
                        const char *option);

/* Counts bytes against the meter, if there is one. Allocating does so. Call it for what a
 * dependency is about to allocate, and for work that a file can multiply without memory. */
bool sinew_spend(sinew_context *context, uint64_t bytes);

/* `count` items of `size` bytes, aligned to a cache line and not cleared. Fails above max_bytes.
 * The block remembers its allocator, so it can outlive the context. */
void *sinew_allocate(sinew_context *context, size_t count, size_t size);
void sinew_release(void *memory);

/* Jobs may not use the context: they get scratch made beforehand, one for each worker. */
void sinew_parallel_for(sinew_context *context, sinew_job *job, void *data, uint32_t count);

static inline uint32_t sinew_worker_count(const sinew_context *context)
{
    return context->options.workers.worker_count;
}

/* The size that a caller's struct begins with. 0 stands for the struct of version 1.0, so once one
 * has grown, `first_size` must be the size that it had then. */
static inline size_t sinew_stated_size(const void *given, size_t first_size)
{
    const size_t size = *(const size_t *)given;
    return size > 0 ? size : first_size;
}

/* Overlays a caller's struct, which may be older, newer or NULL, on `own`, which holds the
 * defaults.
 */
static inline void sinew_adopt(void *own, const void *given)
{
    if (!given)
        return;
    const size_t own_size = *(const size_t *)own, given_size = sinew_stated_size(given, own_size);
    memcpy(own, given, SINEW_MIN(own_size, given_size));
    *(size_t *)own = own_size;
}

/* The other way: fills as much of a caller's struct as it and `own` both have. */
static inline void sinew_hand_back(void *given, const void *own)
{
    const size_t own_size = *(const size_t *)own, given_size = sinew_stated_size(given, own_size);
    memcpy(given, own, SINEW_MIN(own_size, given_size));
    *(size_t *)given = given_size;
}

#endif
