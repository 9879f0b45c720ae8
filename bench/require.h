/* The harness gives up at the first thing that it cannot have, with one line and exit status 1. */
#ifndef SINEW_BENCH_REQUIRE_H
#define SINEW_BENCH_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#define aligned_alloc(alignment, bytes) _aligned_malloc(bytes, alignment)
#define release_aligned _aligned_free
#else
#define release_aligned free
#endif

static inline _Noreturn void give_up(const char *what, const char *why)
{
    fprintf(stderr, "sinew-bench: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

/* Returns what was just allocated, which is then not NULL. */
static inline void *require(void *allocated)
{
    if (!allocated)
        give_up("cannot go on", "out of memory");
    return allocated;
}

/* Aligned to 64 bytes, and not cleared. Give it to release_aligned. */
static inline void *allocate(size_t count, size_t size)
{
    return require(aligned_alloc(64, (count * size | 63) + 1));
}

#endif
