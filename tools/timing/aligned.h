/* Memory that starts on a cache line. Windows has no aligned_alloc. */
#ifndef SINEW_TIMING_ALIGNED_H
#define SINEW_TIMING_ALIGNED_H

#include <stdint.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

/* Sets `*block` to what must be freed. NULL when memory runs out. */
static inline void *allocate_lines(size_t bytes, void **block)
{
    char *start = *block = malloc(bytes + 2 * CACHE_LINE);
    return start ? start + (CACHE_LINE - (uintptr_t)start % CACHE_LINE) : NULL;
}

#endif
