/* The steps of adding a mesh. Each checks some of the caller's arrays in `mesh`, and replaces them
 * by repaired copies in `arena`. They run in this order. */
#ifndef SINEW_SCENE_KEEP_MESH_H
#define SINEW_SCENE_KEEP_MESH_H

#include "scene/scene.h"

bool sinew_keep_attributes(sinew_arena *arena, sinew_geometry *mesh);
bool sinew_keep_influences(sinew_arena *arena, scene_mesh *mesh);
bool sinew_keep_morphs(sinew_arena *arena, sinew_geometry *mesh);

#endif
