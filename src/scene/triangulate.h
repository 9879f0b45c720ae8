/* Cutting a polygon into triangles. */
#ifndef SINEW_SCENE_TRIANGULATE_H
#define SINEW_SCENE_TRIANGULATE_H

#include "scene/point_tree.h"

/* Room to work in, kept from one polygon to the next. Start one with its arena alone. */
typedef struct triangulator {
    sinew_arena *arena;
    SINEW_LIST(sinew_vec2) places;
    SINEW_LIST(struct outline_corner) corners;
    point_tree dents;
} triangulator;

/* The polygon has `count` corners, three or more, at `points[corner_points[i]]`. Writes the corners
 * of `count - 2` triangles that turn as it does, and that cover it unless it crosses itself.
 * The time is in step with `count`: a shape that would take longer is a warning, and is not
 * covered. */
bool sinew_triangulate(triangulator *t, const sinew_vec3 *points, const uint32_t *corner_points,
                       uint32_t count, uint32_t *triangles);

#endif
