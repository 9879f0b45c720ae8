/* From a model back to a scene. */
#include "compile/decompile.h"
#include "base/math.h"
#include "compile/snapshot.h"
#include "model/spring_set.h"

static uint32_t to_source(const sinew_model *model, uint32_t joint)
{
    return joint == SINEW_NONE ? SINEW_NONE : model->info.source_joints[joint];
}

static bool add_skeleton(sinew_arena *scratch, sinew_scene *scene, const sinew_model *model)
{
    const sinew_skeleton *skeleton = model->skeleton;
    sinew_joint *joints = SINEW_NEW(scratch, sinew_joint, skeleton->joint_count);
    bool ok = joints != NULL;
    for (uint32_t i = 0; ok && i < skeleton->joint_count; i++) {
        joints[to_source(model, i)] = skeleton->joints[i];
        joints[to_source(model, i)].parent = to_source(model, skeleton->parents[i]);
    }
    for (uint32_t i = 0; ok && i < skeleton->joint_count; i++)
        ok = sinew_scene_add_joint(scene, &joints[i]) != SINEW_NONE;
    for (uint32_t i = 0; ok && i < skeleton->channel_count; i++) {
        sinew_channel channel = skeleton->channels[i];
        channel.joint = to_source(model, channel.joint);
        ok = sinew_scene_add_channel(scene, &channel) != SINEW_NONE;
    }
    return ok;
}

static bool add_skins_and_parts(sinew_arena *scratch, sinew_scene *scene, const sinew_model *model)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < model->info.counts.skins; i++) {
        sinew_skin skin = model->skins[i];
        uint32_t *joints = SINEW_NEW(scratch, uint32_t, skin.joint_count);
        for (uint32_t k = 0; joints && k < skin.joint_count; k++)
            joints[k] = to_source(model, skin.joints[k]);
        skin.joints = joints;
        ok = joints && sinew_scene_add_skin(scene, &skin) != SINEW_NONE;
    }
    for (uint32_t i = 0; ok && i < model->info.counts.parts; i++) {
        sinew_part part = model->parts[i];
        part.joint = to_source(model, part.joint);
        ok = sinew_scene_add_part(scene, &part) != SINEW_NONE;
    }
    return ok;
}

sinew_scene *sinew_model_to_scene(sinew_context *context, const sinew_model *model)
{
    sinew_scene *scene = sinew_scene_create(context);
    if (scene && !sinew_decompile(scene, model)) {
        sinew_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

bool sinew_decompile(sinew_scene *scene, const sinew_model *model)
{
    sinew_arena scratch = {.context = scene->arena.context};
    bool ok = sinew_copy_looks(scene, model) && add_skeleton(&scratch, scene, model) &&
              sinew_spring_set_copy(&scene->arena, &model->springs, model->info.source_joints,
                                    &scene->springs);
    for (uint32_t i = 0; ok && i < model->info.counts.meshes; i++) {
        ok = sinew_decompile_mesh(&scratch, scene, &model->meshes[i]);
        sinew_arena_release(&scratch);
    }
    ok = ok && add_skins_and_parts(&scratch, scene, model);
    for (uint32_t i = 0; ok && i < model->info.counts.clips; i++) {
        ok = sinew_decompile_clip(&scratch, scene, model, model->clips[i]);
        sinew_arena_release(&scratch);
    }
    sinew_arena_release(&scratch);
    return ok;
}
