#include "deform/split_cache.h"

/* Up to eight, from a palette that may end there. */
static uint32_t split_some(const deform_kernels *kernels, const sinew_affine *matrices,
                           uint32_t count, sinew_split splits[SINEW_LANES])
{
    if (count >= SINEW_LANES)
        return kernels->split(matrices, splits);
    sinew_affine padded[SINEW_LANES];
    for (uint32_t i = 0; i < SINEW_LANES; i++)
        padded[i] = matrices[SINEW_MIN(i, count - 1)];
    return kernels->split(padded, splits);
}

void sinew_split_palette(const sinew_affine *palette, uint32_t count, sinew_split *splits)
{
    for (size_t first = 0; first < count; first += SINEW_LANES) {
        sinew_split group[SINEW_LANES];
        uint32_t left = count - (uint32_t)first;
        split_some(sinew_deform_kernels(SINEW_SIMD_NONE), palette + first, left, group);
        memcpy(splits + first, group, SINEW_MIN(left, SINEW_LANES) * sizeof *group);
    }
}

void sinew_split_cache_open(split_cache *cache, const deform_kernels *kernels,
                            const sinew_affine *palette, uint32_t matrix_count)
{
    cache->palette = palette;
    cache->matrix_count = matrix_count;
    cache->kernels = kernels;
    memset(cache->groups, 0xFF, sizeof cache->groups);
}

void sinew_split_cache_fill(split_cache *cache, uint32_t group)
{
    uint32_t first = group * SINEW_LANES, place = group % CACHED_GROUPS;
    cache->groups[place] = group;
    cache->stretched[place] =
        (uint8_t)split_some(cache->kernels, cache->palette + first, cache->matrix_count - first,
                            &cache->splits[first % CACHED_SPLITS]);
}
