/* How far apart two versions of an animation are. Part of sinew-assets. */
#ifndef SINEW_DIFF_H
#define SINEW_DIFF_H

#include "bake.h"

/* A clip of a model or of a bake; the other pointer is NULL. SINEW_NONE is the rest pose. */
typedef struct sinew_diff_side {
    const sinew_model *model;
    const sinew_bake *bake;
    uint32_t clip;
} sinew_diff_side;

typedef struct sinew_difference {
    size_t size;
    float largest, mean; /* distances, over all points and times */
    float time;          /* of the largest */
    /* Its place in the first version: a part and a source vertex, or else a joint. What does not
     * apply is SINEW_NONE. */
    uint32_t part, vertex, joint;
} sinew_difference;

static inline sinew_difference sinew_difference_defaults(void)
{
    sinew_difference difference;
    memset(&difference, 0, sizeof difference);
    difference.size = sizeof difference;
    difference.part = difference.vertex = difference.joint = SINEW_NONE;
    return difference;
}

/* Plays both, at every key or frame of either and between them, to the end of the longer.
 *
 * Vertices are compared where the two have the same faces, or the same shape at rest. Otherwise
 * joints of the same name are, by points 1.5% of the size along each of their axes. Versions with
 * neither in common are an error. Start `difference` from its defaults. */
SINEW_API bool sinew_diff(sinew_context *context, const sinew_diff_side *first,
                          const sinew_diff_side *second, sinew_difference *difference);

/* Which deformed vertex of the second sinew_diff compares each of the first's `padded_vertex_count`
 * with; SINEW_NONE for padding. Versions that do not have the same mesh are an error. */
SINEW_API bool sinew_diff_pair(sinew_context *context, const sinew_diff_side *first,
                               const sinew_diff_side *second, uint32_t *partners);

#endif
