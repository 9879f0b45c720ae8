/* Which way skinned triangles face. In a scene they turn over when their skin mirrors them; in
 * glTF, when the mesh's node is mirrored, though that node does not move them. Where the two
 * disagree at rest, as for a mirrored rig from Blender, the reader and the writer both reverse
 * them. */
#ifndef SINEW_FORMATS_GLTF_WINDING_H
#define SINEW_FORMATS_GLTF_WINDING_H

#include "scene/scene.h"

/* Whether each joint and each skin mirrors, at rest. */
typedef struct gltf_mirrors {
    bool *joints, *skins;
} gltf_mirrors;

bool sinew_gltf_find_mirrors(sinew_arena *arena, const sinew_scene *scene, gltf_mirrors *mirrors);

/* Of a mesh on `joint`, with `skin` or SINEW_NONE. */
static inline bool gltf_winds_backward(const gltf_mirrors *mirrors, uint32_t joint, uint32_t skin)
{
    return skin != SINEW_NONE && mirrors->joints[joint] != mirrors->skins[skin];
}

/* Gives a mesh of skinned triangles reversed indices, in `arena`; leaves any other as it is. */
bool sinew_gltf_reverse_winding(sinew_arena *arena, sinew_geometry *mesh);

#endif
