/* What the tables of shaders/layout.h are made of. */
#ifndef SINEW_GPU_TEXEL_H
#define SINEW_GPU_TEXEL_H

#include "shaders/layout.h"

#include <stdint.h>

/* A joint or a morph, and its weight. */
typedef struct weighted {
    uint32_t index;
    float weight;
} weighted;

typedef union texel {
    uint32_t words[4];
    float floats[4];
    weighted pairs[2];
} texel;

static inline uint64_t texels_for_words(uint64_t count)
{
    return (count + 3) / 4;
}

static inline uint64_t texels_for_pairs(uint64_t count)
{
    return (count + 1) / 2;
}

static inline uint32_t *word_at(texel *record, uint32_t word)
{
    return &record[word / 4].words[word % 4];
}

static inline weighted *pair_at(texel *first, uint32_t pair)
{
    return &first[pair / 2].pairs[pair % 2];
}

#endif
