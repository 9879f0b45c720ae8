/* Weights over scattered points of a plane: those of the triangle that a place is in, or outside
 * them all, those of the nearest edge. They are continuous, and each point has all of its own. */
#ifndef SINEW_GRAPH_PLANE_H
#define SINEW_GRAPH_PLANE_H

#include "graph/node.h"

enum { MOST_PLANE_POINTS = 256, PLANE_CELLS = 16 };

typedef struct plane_triangle {
    uint32_t corners[3];
    sinew_vec2 of_second, of_third; /* dotted with the offset from the first, give those weights */
} plane_triangle;

typedef struct plane_edge {
    uint32_t from, to;
} plane_edge;

typedef struct plane {
    sinew_vec2 origin, scale; /* put the points in the unit square, whatever their units */
    const sinew_vec2 *points;
    SINEW_LIST(plane_triangle) triangles;
    SINEW_LIST(plane_edge) rim;
    uint16_t first_tries[PLANE_CELLS][PLANE_CELLS]; /* the triangle at each cell's middle */
} plane;

/* The points are finite and distinct, and there are at most MOST_PLANE_POINTS. */
bool sinew_plane_build(sinew_arena *arena, const sinew_vec2 *points, uint32_t count, plane *out);

/* Returns how many shares it wrote. Some may have no weight. */
uint32_t sinew_plane_weigh(const plane *p, sinew_vec2 at, portion shares[3]);

#endif
