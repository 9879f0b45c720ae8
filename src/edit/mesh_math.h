/* Changing a copy of a scene's mesh. What changes is copied into the arena first. */
#ifndef SINEW_EDIT_MESH_MATH_H
#define SINEW_EDIT_MESH_MATH_H

#include "scene/scene.h"

static inline bool part_is_skinned(const sinew_scene *scene, const sinew_part *part)
{
    return part->skin != SINEW_NONE && scene->meshes.items[part->mesh].geometry.influences;
}

static inline bool vertex_is_weighted(const sinew_geometry *mesh, size_t vertex)
{
    return mesh->influences[vertex * mesh->influences_per_vertex].weight > 0;
}

/* Returns the influences, to be written; or NULL. */
sinew_influence *sinew_own_influences(sinew_arena *arena, sinew_geometry *mesh);

/* Puts the vertices that are weighted, or those that are not, through a matrix, morphs and all. */
bool sinew_move_vertices(sinew_arena *arena, sinew_geometry *mesh, bool weighted,
                         const sinew_affine *matrix);

/* Only these vertices, which rise, with no indices. */
bool sinew_select_vertices(sinew_arena *arena, sinew_geometry *mesh, const uint32_t *vertices,
                           uint32_t count);

/* Adds the mesh, and a part like `part` that has it with that skin. */
bool sinew_scene_place_mesh(sinew_scene *scene, const sinew_geometry *mesh, sinew_part part,
                            uint32_t skin);

/* Adds one of `scene`'s parts as it is, but for its skin. `meshes` holds 1 + the copy's index for
 * each mesh that it has already, so that instances stay so. */
bool sinew_scene_copy_part(sinew_scene *copy, const sinew_scene *scene, sinew_part part,
                           uint32_t *meshes);

#endif
