#include "formats/gltf/winding.h"

#include "base/math.h"

/* Most of its joints decide, and the first breaks a tie. */
static bool skin_mirrors(const sinew_skin *skin, const bool *joint_mirrors)
{
    int64_t balance = 0;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        bool bound_mirrored = affine_determinant(&skin->inverse_binds[i]) < 0;
        int vote = i == 0 ? 3 : 2;
        balance += joint_mirrors[skin->joints[i]] != bound_mirrored ? vote : -vote;
    }
    return balance > 0;
}

bool sinew_gltf_find_mirrors(sinew_arena *arena, const sinew_scene *scene, gltf_mirrors *mirrors)
{
    bool *joints = SINEW_NEW(arena, bool, scene->joints.count);
    bool *skins = SINEW_NEW(arena, bool, scene->skins.count);
    if (!joints || !skins)
        return false;
    for (size_t i = 0; i < scene->joints.count; i++) {
        const sinew_joint *joint = &scene->joints.items[i];
        const sinew_vec3 *scale = &joint->rest.scale;
        joints[i] = (scale->x < 0) ^ (scale->y < 0) ^ (scale->z < 0) ^
                    (joint->parent != SINEW_NONE && joints[joint->parent]);
    }
    for (size_t i = 0; i < scene->skins.count; i++)
        skins[i] = skin_mirrors(&scene->skins.items[i], joints);
    *mirrors = (gltf_mirrors){joints, skins};
    return true;
}

bool sinew_gltf_reverse_winding(sinew_arena *arena, sinew_geometry *mesh)
{
    if (mesh->topology != SINEW_TRIANGLES || mesh->influences_per_vertex == 0)
        return true;
    uint32_t *indices = SINEW_COPY(arena, mesh->indices, mesh->index_count);
    for (uint32_t i = 0; indices && i < mesh->index_count; i += 3) {
        indices[i + 1] = mesh->indices[i + 2];
        indices[i + 2] = mesh->indices[i + 1];
    }
    mesh->indices = indices;
    return indices != NULL;
}
