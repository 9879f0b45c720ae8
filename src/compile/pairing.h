/* Finding which point of one model is which of another. */
#ifndef SINEW_COMPILE_PAIRING_H
#define SINEW_COMPILE_PAIRING_H

#include "compile/measure.h"

typedef SINEW_LIST(point_pair) pair_list;

/* A model's deformed positions: at rest, at some moment that both versions share, and at any. */
typedef struct model_shape {
    const sinew_model *model;
    const float *rest, *moved;
    performer motion;
} model_shape;

/* Pairs every vertex of the first with one of the second: through their faces if those correspond,
 * and else by where they lie at rest, and of several there the one that stays nearest at `times`.
 * Leaves `pairs` empty if the meshes are not the same. */
bool sinew_pair_vertices(sinew_arena *arena, const model_shape *first, const model_shape *second,
                         const time_list *times, pair_list *pairs);

/* Pairs the stand-in points of joints that have the same name. */
bool sinew_pair_joints(sinew_arena *arena, const sinew_model *first, const sinew_model *second,
                       pair_list *pairs);

#endif
