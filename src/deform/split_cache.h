/* A palette's matrices, each split when a call first needs it. A palette may be of any size and a
 * call allocates nothing, so in one of more than CACHED_SPLITS some are split again. */
#ifndef SINEW_DEFORM_SPLIT_CACHE_H
#define SINEW_DEFORM_SPLIT_CACHE_H

#include "deform/kernels.h"

enum { CACHED_SPLITS = 256, CACHED_GROUPS = CACHED_SPLITS / SINEW_LANES };

typedef struct split_cache {
    const sinew_affine *palette;
    uint32_t matrix_count;
    const deform_kernels *kernels;
    uint32_t groups[CACHED_GROUPS];   /* which eight matrices each place holds */
    uint8_t stretched[CACHED_GROUPS]; /* a bit for each whose stretch is no uniform scale */
    sinew_split splits[CACHED_SPLITS];
} split_cache;

void sinew_split_cache_open(split_cache *cache, const deform_kernels *kernels,
                            const sinew_affine *palette, uint32_t matrix_count);
void sinew_split_cache_fill(split_cache *cache, uint32_t group);

/* Valid until the next call. */
static inline const sinew_split *cached_split(split_cache *cache, uint32_t matrix)
{
    uint32_t group = matrix / SINEW_LANES;
    if (cache->groups[group % CACHED_GROUPS] != group)
        sinew_split_cache_fill(cache, group);
    return &cache->splits[matrix % CACHED_SPLITS];
}

/* Of the matrix that was just asked for. */
static inline bool is_stretched(const split_cache *cache, uint32_t matrix)
{
    return cache->stretched[matrix / SINEW_LANES % CACHED_GROUPS] >> matrix % SINEW_LANES & 1;
}

/* The split of a mesh's `influence`, which counts through its `joints`. */
static inline const sinew_split *split_of(const skin_task *task, uint32_t influence)
{
    return cached_split(task->splits, task->first_matrix + task->mesh->joints[influence]);
}

#endif
