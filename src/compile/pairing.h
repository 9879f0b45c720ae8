/* Finding which point of one model is which of another. */
#ifndef SINEW_COMPILE_PAIRING_H
#define SINEW_COMPILE_PAIRING_H

#include "compile/measure.h"

typedef SINEW_LIST(point_pair) pair_list;

/* A model's deformed positions at rest, and at some moment that both versions share. */
typedef struct model_shape {
    const sinew_model *model;
    const float *rest, *moved;
} model_shape;

/* Pairs every vertex of the first with one of the second: through their faces if those correspond,
 * and else by where they lie at rest. Leaves `pairs` empty if the meshes are not the same. */
bool sinew_pair_vertices(sinew_arena *arena, const model_shape *first, const model_shape *second,
                         pair_list *pairs);

/* Pairs the stand-in points of joints that have the same name. */
bool sinew_pair_joints(sinew_arena *arena, const sinew_model *first, const sinew_model *second,
                       pair_list *pairs);

#endif
