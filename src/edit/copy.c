#include "edit/copy.h"

#include "model/spring_set.h"

static uint32_t renumber(const uint32_t *joint_map, uint32_t joint)
{
    return joint_map && joint != SINEW_NONE ? joint_map[joint] : joint;
}

sinew_scene *sinew_scene_start_copy(sinew_context *context, const sinew_scene *scene)
{
    sinew_scene *copy = sinew_scene_create(context);
    bool ok = copy && sinew_scene_set_copyright(copy, scene->copyright);
    for (uint32_t i = 0; ok && i < scene->counts.images; i++)
        ok = sinew_scene_add_image(copy, sinew_scene_image(scene, i)) == i;
    for (uint32_t i = 0; ok && i < scene->counts.materials; i++)
        ok = sinew_scene_add_material(copy, sinew_scene_material(scene, i)) == i;
    return scene_if(ok, copy);
}

bool sinew_scene_copy_joints(sinew_scene *copy, const sinew_scene *scene)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->counts.joints; i++)
        ok = sinew_scene_add_joint(copy, sinew_scene_joint(scene, i)) == i;
    return ok;
}

bool sinew_scene_copy_fittings(sinew_scene *copy, const sinew_scene *scene,
                               const uint32_t *joint_map)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->counts.channels; i++) {
        sinew_channel channel = scene->channels.items[i];
        channel.joint = renumber(joint_map, channel.joint);
        ok = sinew_scene_add_channel(copy, &channel) == i;
    }
    return ok && sinew_spring_set_copy(&copy->arena, &scene->springs, joint_map, &copy->springs);
}

bool sinew_scene_copy_parts(sinew_scene *copy, const sinew_scene *scene, const uint32_t *joint_map)
{
    sinew_arena scratch = {.context = copy->arena.context};
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->counts.meshes; i++)
        ok = sinew_scene_add_mesh(copy, sinew_scene_mesh(scene, i)) == i;
    for (uint32_t i = 0; ok && i < scene->counts.skins; i++) {
        sinew_skin skin = scene->skins.items[i];
        uint32_t *joints = SINEW_NEW(&scratch, uint32_t, skin.joint_count);
        for (uint32_t k = 0; joints && k < skin.joint_count; k++)
            joints[k] = renumber(joint_map, skin.joints[k]);
        skin.joints = joints;
        ok = joints && sinew_scene_add_skin(copy, &skin) == i;
    }
    for (uint32_t i = 0; ok && i < scene->counts.parts; i++) {
        sinew_part part = scene->parts.items[i];
        part.joint = renumber(joint_map, part.joint);
        ok = sinew_scene_add_part(copy, &part) == i;
    }
    sinew_arena_release(&scratch);
    return ok;
}

sinew_scene *sinew_scene_copy_without_clips(sinew_context *context, const sinew_scene *scene)
{
    sinew_scene *copy = sinew_scene_start_copy(context, scene);
    return scene_if(copy && sinew_scene_copy_joints(copy, scene) &&
                        sinew_scene_copy_fittings(copy, scene, NULL) &&
                        sinew_scene_copy_parts(copy, scene, NULL),
                    copy);
}

bool sinew_scene_copy_clips(sinew_scene *copy, const sinew_scene *scene)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->counts.clips; i++)
        ok = sinew_scene_copy_clip(copy, scene->clips.items[i]);
    return ok;
}

bool sinew_scene_copy_clip(sinew_scene *scene, const sinew_clip *clip)
{
    return sinew_scene_add_clip(scene, &clip->info, clip->tracks, clip->track_count) != SINEW_NONE;
}

bool sinew_scene_remake_clips(sinew_scene *copy, const sinew_scene *scene, clip_remaker *remake,
                              void *user)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->counts.clips; i++) {
        sinew_arena arena = {.context = copy->arena.context};
        remade_clip made = {&arena, i, scene->clips.items[i], scene->clips.items[i]->info};
        ok = (remake(user, &made) ||
              sinew_blame(arena.context, "clip \"%s\"", made.source->info.name)) &&
             sinew_scene_add_clip(copy, &made.info, made.tracks.items,
                                  (uint32_t)made.tracks.count) != SINEW_NONE;
        sinew_arena_release(&arena);
    }
    return ok;
}
