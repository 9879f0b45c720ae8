/* MikkTSpace tangents, with glTF's sign for UVs that start at the top left.
 *
 * A plan holds what deforming does not change: which corners share a tangent, and their UVs. It is
 * immutable, and threads may share it. */
#ifndef SINEW_TANGENTS_H
#define SINEW_TANGENTS_H

#include "deformer.h"

typedef struct sinew_tangent_plan sinew_tangent_plan;

/* Triangles at rest. */
typedef struct sinew_surface {
    size_t size;
    uint32_t vertex_count;
    /* Positions, normals, and the normal map's UVs; the first of each usage counts. */
    const sinew_stream *streams;
    uint32_t stream_count;
    uint32_t index_count;
    const uint32_t *indices; /* NULL: each vertex once, in order */
} sinew_surface;

static inline sinew_surface sinew_surface_defaults(void)
{
    sinew_surface surface;
    memset(&surface, 0, sizeof surface);
    surface.size = sizeof surface;
    return surface;
}

/* Corners that share a tangent. With p and n the position and unit normal of `vertex`, and
 * flat(v) = normalize(v - n * dot(n, v)), or 0 where that has no length, each member has
 *
 *     a = position[next] - p,  b = position[previous] - p
 *     term = flat(of_next * a + of_previous * b) * acos(dot(flat(a), flat(b)))
 *
 * The tangent is flat(sum of the terms). Where that is 0 it is flat(+X), or flat(+Y) if n.x is
 * beyond 0.999 either way. */
typedef struct sinew_tangent_group {
    uint32_t first_member, member_count;
    uint32_t vertex;
    float sign; /* the tangent's w */
} sinew_tangent_group;

/* A triangle, seen from one corner. */
typedef struct sinew_tangent_member {
    uint32_t next, previous; /* vertices */
    float of_next, of_previous;
} sinew_tangent_member;

typedef struct sinew_tangent_plan_info {
    uint32_t vertex_count, corner_count, group_count, member_count;
    const sinew_tangent_group *groups;
    const sinew_tangent_member *members;
    const uint32_t *corner_groups;
    /* A vertex has one tangent: that of its first corner with a usable triangle. */
    const uint32_t *vertex_groups;
    /* How many vertices have corners in several groups, as on a seam of mirrored UVs. Split those
     * by `corner_groups` and plan again, for every corner to get its own tangent. */
    uint32_t unsplit_vertex_count;
} sinew_tangent_plan_info;

SINEW_API sinew_tangent_plan *sinew_tangent_plan_create(sinew_context *context,
                                                        const sinew_surface *surface);
SINEW_API void sinew_tangent_plan_destroy(sinew_tangent_plan *plan);
SINEW_API const sinew_tangent_plan_info *
sinew_tangent_plan_describe(const sinew_tangent_plan *plan);

/* Reads the deformed positions and normals among `streams`, and writes the tangents among them, for
 * each of the plan's vertices. Normals may have any length. Allocates nothing, and fails only for a
 * stream that is absent or makes no sense. */
SINEW_API bool sinew_tangents_recompute(sinew_context *context, const sinew_tangent_plan *plan,
                                        const sinew_stream *streams, uint32_t stream_count);

/* Writes a tangent for each corner of the surface's triangles. */
SINEW_API bool sinew_tangents_generate(sinew_context *context, const sinew_surface *surface,
                                       sinew_vec4 *tangents);

#endif
