#include "edit/copy.h"

sinew_scene *sinew_scene_copy_without_clips(sinew_context *context, const sinew_scene *scene)
{
    const sinew_counts *counts = &scene->counts;
    sinew_scene *copy = sinew_scene_create(context);
    bool ok = copy && sinew_scene_set_copyright(copy, scene->copyright);
    for (uint32_t i = 0; ok && i < counts->joints; i++)
        ok = sinew_scene_add_joint(copy, sinew_scene_joint(scene, i)) == i;
    for (uint32_t i = 0; ok && i < counts->channels; i++)
        ok = sinew_scene_add_channel(copy, sinew_scene_channel(scene, i)) == i;
    for (uint32_t i = 0; ok && i < counts->images; i++)
        ok = sinew_scene_add_image(copy, sinew_scene_image(scene, i)) == i;
    for (uint32_t i = 0; ok && i < counts->materials; i++)
        ok = sinew_scene_add_material(copy, sinew_scene_material(scene, i)) == i;
    for (uint32_t i = 0; ok && i < counts->meshes; i++)
        ok = sinew_scene_add_mesh(copy, sinew_scene_mesh(scene, i)) == i;
    for (uint32_t i = 0; ok && i < counts->skins; i++)
        ok = sinew_scene_add_skin(copy, sinew_scene_skin(scene, i)) == i;
    for (uint32_t i = 0; ok && i < counts->parts; i++)
        ok = sinew_scene_add_part(copy, sinew_scene_part(scene, i)) == i;
    return scene_if(ok && sinew_scene_set_springs(copy, &scene->springs), copy);
}

bool sinew_scene_copy_clip(sinew_scene *scene, const sinew_clip *clip)
{
    return sinew_scene_add_clip(scene, &clip->info, clip->tracks, clip->track_count) != SINEW_NONE;
}
