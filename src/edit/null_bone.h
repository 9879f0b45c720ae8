/* Joints that stay at the origin: the null bone, and those that hold skinned meshes. */
#ifndef SINEW_EDIT_NULL_BONE_H
#define SINEW_EDIT_NULL_BONE_H

#include "base/math.h"
#include "scene/scene.h"

static inline bool affine_is_identity(const sinew_affine *a)
{
    bool same = true;
    for (int i = 0; i < 12; i++)
        same = same && a->m[i / 4][i % 4] == (i / 4 == i % 4 ? 1.0f : 0.0f);
    return same;
}

/* Whether any clip has a track for it. */
bool sinew_joint_is_driven(const sinew_scene *scene, uint32_t joint);

/* The scene's own, or SINEW_NONE. */
uint32_t sinew_find_null_bone(const sinew_scene *scene);

#endif
