/* Finding which corners share a tangent: MikkTSpace's rules for triangles, after Mikkelsen,
 * "Simulation of Wrinkled Surfaces Revisited". */
#ifndef SINEW_DEFORM_TANGENT_PLANNER_H
#define SINEW_DEFORM_TANGENT_PLANNER_H

#include "base/arena.h"
#include "base/math.h"
#include "deform/streams.h"

#include <sinew/tangents.h>

typedef struct triangle {
    bool set_aside; /* two of its positions are equal */
    bool flat;      /* its UVs give it no direction */
    int8_t sign;    /* of its area in UV space; a flat one's is 0 until a group reaches it */
    sinew_vec3 along_u, along_v; /* of unit length, unless it is flat */
} triangle;

typedef struct planner {
    sinew_arena *scratch;
    sinew_stream positions, normals, uvs;
    const uint32_t *indices;
    uint32_t vertex_count, corner_count;

    uint32_t *welded; /* for each vertex, the first that equals it */
    triangle *triangles;
    /* Corner c starts the edge to the next one. This is the corner that starts the same edge the
     * other way in a neighbour, or SINEW_NONE. */
    uint32_t *across;

    uint32_t *corner_groups, *vertex_groups;
    SINEW_LIST(sinew_tangent_group) groups;
    SINEW_LIST(sinew_tangent_member) members;
    uint32_t *member_corners;
} planner;

/* Sets `welded`, `triangles` and `across`. */
bool sinew_find_neighbours(planner *p);
/* Sets the rest. */
bool sinew_group_corners(planner *p);

static inline uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t previous_corner(uint32_t corner)
{
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static inline uint32_t vertex_at(const planner *p, uint32_t corner)
{
    return p->indices ? p->indices[corner] : corner;
}

static inline uint32_t welded_at(const planner *p, uint32_t corner)
{
    return p->welded[vertex_at(p, corner)];
}

/* `count` times SINEW_NONE. */
static inline uint32_t *new_indices(sinew_arena *arena, size_t count)
{
    uint32_t *indices = sinew_arena_take(arena, count, sizeof *indices);
    return indices ? memset(indices, 0xFF, count * sizeof *indices) : NULL;
}

static inline sinew_vec2 uv_step(const planner *p, uint32_t from, uint32_t to)
{
    sinew_vec2 a, b;
    memcpy(&a, stream_at(&p->uvs, vertex_at(p, from)), sizeof a);
    memcpy(&b, stream_at(&p->uvs, vertex_at(p, to)), sizeof b);
    return (sinew_vec2){b.x - a.x, b.y - a.y};
}

#endif
