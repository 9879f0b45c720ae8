/* Finding the vertices and indices of a polygon mesh. */
#ifndef SINEW_SCENE_WELD_H
#define SINEW_SCENE_WELD_H

#include "scene/polygons.h"

enum { WELD_NORMALS, WELD_TANGENTS, WELD_COLORS, WELD_UVS };
enum { WELD_ATTRIBUTES = WELD_UVS + SINEW_MAX_UV_SETS };

/* The polygons of one material and topology. Its indices count from its own first vertex. */
typedef struct welded_group {
    uint32_t material;
    sinew_topology topology;
    uint32_t first_vertex, vertex_count;
    size_t first_index, index_count;
} welded_group;

typedef struct welded_mesh {
    SINEW_LIST(welded_group) groups;
    uint32_t vertex_count;
    uint32_t *vertex_points, *indices;
    const float *attributes[WELD_ATTRIBUTES]; /* for each vertex, or NULL */
} welded_mesh;

/* How many floats a value of an attribute has. */
static inline size_t weld_width(int attribute)
{
    return attribute == WELD_NORMALS ? 3 : attribute < WELD_UVS ? 4 : 2;
}

/* Checks the points, the polygons and the corners' attributes on the way. */
bool sinew_weld(sinew_arena *arena, const polygon_mesh *polygons, welded_mesh *welded);

#endif
