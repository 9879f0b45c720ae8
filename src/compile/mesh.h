/* Compiling one mesh. */
#ifndef SINEW_COMPILE_MESH_H
#define SINEW_COMPILE_MESH_H

#include "deform/mesh.h"
#include "scene/scene.h"

/* Fills `mesh`, in `arena`. Vertices with no weight, and all of them unless `skinned`, follow one
 * more matrix after those of the skin that the others use. `material` may be NULL. */
bool sinew_compile_mesh(sinew_arena *arena, const scene_mesh *source,
                        const sinew_material *material, bool skinned, sinew_mesh *mesh);

/* Its last two steps, once the vertices and indices are in place. */
bool sinew_compile_morphs(sinew_arena *arena, sinew_arena *scratch, const sinew_geometry *source,
                          sinew_mesh *mesh);
bool sinew_compile_reaches(sinew_arena *arena, sinew_arena *scratch, sinew_mesh *mesh);

/* The unit normal of a triangle; straight up for one with no area. */
sinew_vec3 sinew_flat_normal(sinew_vec3 a, sinew_vec3 b, sinew_vec3 c);

#endif
