/* Polygons with holes. */
#ifndef SINEW_FORMATS_COLLADA_HOLES_H
#define SINEW_FORMATS_COLLADA_HOLES_H

#include "formats/collada/reader.h"

/* Corners are `stride` indices each, of which the one at `offset` is a valid point. */
typedef struct corner_layout {
    const sinew_vec3 *points;
    size_t stride, offset;
} corner_layout;

/* Makes the hole part of the outline, by a cut that is walked once each way. Neither is empty. */
bool sinew_dae_join_hole(sinew_arena *arena, const corner_layout *layout, index_list *outline,
                         const index_list *hole);

#endif
