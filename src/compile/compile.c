#include "base/math.h"
#include "compile/compiler.h"
#include "compile/figure.h"
#include "model/spring_set.h"

#include <sinew/compile.h>

static bool copy_skins(const model_compiler *c)
{
    sinew_skin *skins = SINEW_COPY(c->arena, c->scene->skins.items, c->scene->skins.count);
    c->model->skins = skins;
    for (size_t i = 0; skins && i < c->scene->skins.count; i++) {
        sinew_skin *skin = &skins[i];
        uint32_t *joints = SINEW_COPY(c->arena, skin->joints, skin->joint_count);
        skin->joints = joints;
        skin->name = sinew_arena_string(c->arena, skin->name);
        skin->inverse_binds = SINEW_COPY(c->arena, skin->inverse_binds, skin->joint_count);
        if (!joints || !skin->name || !skin->inverse_binds)
            return false;
        for (uint32_t k = 0; k < skin->joint_count; k++)
            joints[k] = c->joint_map[joints[k]];
    }
    return skins != NULL;
}

static bool copy_clips(const model_compiler *c, sinew_arena *arena)
{
    const sinew_clip **clips = SINEW_COPY(arena, c->scene->clips.items, c->scene->clips.count);
    c->model->clips = clips;
    for (size_t i = 0; clips && i < c->scene->clips.count; i++) {
        clips[i] = sinew_clip_build(arena, &clips[i]->info, clips[i]->tracks, clips[i]->track_count,
                                    c->joint_map);
        if (!clips[i])
            return false;
    }
    return clips != NULL;
}

static bool copy_looks(const model_compiler *c)
{
    const sinew_scene *scene = c->scene;
    sinew_material *materials =
        SINEW_COPY(c->arena, scene->materials.items, scene->materials.count);
    sinew_image *images = SINEW_COPY(c->arena, scene->images.items, scene->images.count);
    c->model->materials = materials;
    c->model->images = images;
    c->model->info.copyright = sinew_arena_string(c->arena, scene->copyright);
    if (!materials || !images || !c->model->info.copyright)
        return false;
    for (size_t i = 0; i < scene->materials.count; i++) {
        materials[i].name = sinew_arena_string(c->arena, materials[i].name);
        if (!materials[i].name)
            return false;
    }
    for (size_t i = 0; i < scene->images.count; i++) {
        images[i].name = sinew_arena_string(c->arena, images[i].name);
        images[i].file.data = SINEW_COPY(c->arena, images[i].file.data, images[i].file.size);
        if (!images[i].name || !images[i].file.data)
            return false;
    }
    return true;
}

static bool measure_rest(const model_compiler *c)
{
    sinew_model_info *info = &c->model->info;
    figure *rest = sinew_figures_create(c->scratch, c->model, SINEW_LAYOUT_POSITION, 1);
    if (!rest)
        return false;
    sinew_figure_play(rest, NULL, 0, SINEW_LAYOUT_POSITION);

    sinew_box bounds = BOX_EMPTY;
    for (size_t i = 0; i < info->padded_vertex_count; i++)
        bounds = box_include(bounds, vec3_load(rest->vertices + 3 * i));
    for (uint32_t i = 0; info->vertex_count == 0 && i < info->counts.joints; i++)
        bounds = box_include(bounds, affine_column(&rest->matrices[i], 3));
    info->bounds = box_is_empty(bounds) ? (sinew_box){0} : bounds;
    info->size = box_diagonal(info->bounds);
    if (!isfinite(info->size) ||
        !floats_are_finite(rest->vertices, 3 * (size_t)info->padded_vertex_count))
        return sinew_fail(c->arena->context, "its transforms are too large for floats at rest");
    return true;
}

sinew_model *sinew_compile_model(sinew_context *context, const sinew_scene *scene,
                                 sinew_arena *clip_arena)
{
    sinew_arena arena = {.context = context}, scratch = {.context = context};
    sinew_model *model = SINEW_NEW(&arena, sinew_model, 1);
    if (!model)
        return NULL;
    model->info.counts = scene->counts;

    model_compiler c = {.scene = scene, .model = model, .arena = &arena, .scratch = &scratch};
    bool ok = sinew_compile_parts(&c) && sinew_compile_skeleton(&c) && copy_skins(&c) &&
              copy_clips(&c, clip_arena ? clip_arena : &arena) && copy_looks(&c) &&
              sinew_spring_set_copy(&arena, &scene->springs, c.joint_map, &model->springs) &&
              measure_rest(&c);
    sinew_arena_release(&scratch);
    if (!ok) {
        sinew_arena_release(&arena);
        return NULL;
    }
    model->arena = arena;
    return model;
}

sinew_model *sinew_scene_compile(sinew_context *context, const sinew_scene *scene)
{
    return sinew_compile_model(context, scene, NULL);
}
