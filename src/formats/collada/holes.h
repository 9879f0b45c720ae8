/* Polygons with holes. */
#ifndef SINEW_FORMATS_COLLADA_HOLES_H
#define SINEW_FORMATS_COLLADA_HOLES_H

#include "formats/collada/reader.h"

/* Corners are `stride` indices each, of which the one at `offset` is a valid point. */
typedef struct corner_layout {
    const sinew_vec3 *points;
    size_t stride, offset;
} corner_layout;

/* `corners` has an outline, then its holes, each from the corner that `hole_starts` gives. None is
 * empty. They become one outline, with a cut to each hole that is walked once each way. */
bool sinew_dae_join_holes(sinew_arena *arena, const corner_layout *layout, index_list *corners,
                          const index_list *hole_starts);

#endif
