/* Choosing between q and -q once for a whole mesh.
 *
 * Each vertex wants its joints on the side of its heaviest. In most poses one choice for each joint
 * suits every vertex, and blending is then a plain weighted sum. */
#ifndef SINEW_DEFORM_SIDES_H
#define SINEW_DEFORM_SIDES_H

#include "deform/split_cache.h"

/* A split's floats, of which a uniform scale needs only the first of the stretch. */
enum { AT_REAL = 0, AT_DUAL = 4, AT_STRETCH = 8, UNIFORM_FLOATS = 9 };
enum { MOST_SIDED = 512 };

typedef struct sided_palette {
    float terms[MOST_SIDED][UNIFORM_FLOATS];
    /* A joint whose term will not do: it stretches, or no one side suits all its vertices. */
    bool awkward[MOST_SIDED];
    bool any_awkward;
} sided_palette;

/* For a mesh of up to MOST_SIDED matrices, which start at the cache's `first_matrix`. */
void sinew_choose_sides(const sinew_mesh *mesh, split_cache *cache, uint32_t first_matrix,
                        sided_palette *sided);

#endif
