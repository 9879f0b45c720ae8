/* Filling in the tangents that a mesh lacks. */
#ifndef SINEW_COMPILE_TANGENTS_H
#define SINEW_COMPILE_TANGENTS_H

#include "base/arena.h"

#include <sinew/scene.h>

/* The vertices that a compiled mesh will have. */
typedef struct kept_vertices {
    uint32_t count;
    uint32_t *source_of;            /* each one, with room for as many as there are indices */
    uint32_t *kept_at;              /* each index */
    const sinew_vec3 *flat_normals; /* NULL: the source's normals */
} kept_vertices;

/* Adds copies of the vertices whose corners differ in their tangent, and returns each vertex's. */
const sinew_vec4 *sinew_split_for_tangents(sinew_arena *arena, const sinew_geometry *source,
                                           uint32_t uv_set, kept_vertices *kept);

#endif
