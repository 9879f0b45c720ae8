/* A scene's life, and what can be asked of it. */
#include "scene/scene.h"

#include "base/math.h"

sinew_scene *sinew_scene_create(sinew_context *context)
{
    sinew_arena arena = {.context = context};
    sinew_scene *scene = SINEW_NEW(&arena, sinew_scene, 1);
    if (scene)
        *scene = (sinew_scene){.arena = arena, .copyright = ""};
    return scene;
}

void sinew_scene_destroy(sinew_scene *scene)
{
    if (scene) {
        sinew_arena arena = scene->arena;
        sinew_arena_release(&arena);
    }
}

const sinew_counts *sinew_scene_counts(const sinew_scene *scene)
{
    return &scene->counts;
}

const sinew_joint *sinew_scene_joint(const sinew_scene *scene, uint32_t index)
{
    return index < scene->joints.count ? &scene->joints.items[index] : NULL;
}

const sinew_channel *sinew_scene_channel(const sinew_scene *scene, uint32_t index)
{
    return index < scene->channels.count ? &scene->channels.items[index] : NULL;
}

const sinew_image *sinew_scene_image(const sinew_scene *scene, uint32_t index)
{
    return index < scene->images.count ? &scene->images.items[index] : NULL;
}

const sinew_material *sinew_scene_material(const sinew_scene *scene, uint32_t index)
{
    return index < scene->materials.count ? &scene->materials.items[index] : NULL;
}

const sinew_geometry *sinew_scene_mesh(const sinew_scene *scene, uint32_t index)
{
    return index < scene->meshes.count ? &scene->meshes.items[index].geometry : NULL;
}

const sinew_skin *sinew_scene_skin(const sinew_scene *scene, uint32_t index)
{
    return index < scene->skins.count ? &scene->skins.items[index] : NULL;
}

const sinew_part *sinew_scene_part(const sinew_scene *scene, uint32_t index)
{
    return index < scene->parts.count ? &scene->parts.items[index] : NULL;
}

const sinew_clip *sinew_scene_clip(const sinew_scene *scene, uint32_t index)
{
    return index < scene->clips.count ? scene->clips.items[index] : NULL;
}

const char *sinew_scene_copyright(const sinew_scene *scene)
{
    return scene->copyright;
}

sinew_affine *sinew_scene_rest_matrices(sinew_arena *arena, const sinew_scene *scene)
{
    sinew_affine *matrices = SINEW_NEW(arena, sinew_affine, scene->joints.count);
    for (size_t i = 0; matrices && i < scene->joints.count; i++) {
        const sinew_joint *joint = &scene->joints.items[i];
        matrices[i] = sinew_affine_from_transform(&joint->rest);
        if (joint->parent != SINEW_NONE)
            matrices[i] = sinew_affine_mul(&matrices[joint->parent], &matrices[i]);
    }
    return matrices;
}
