#include "model/model.h"

#include "base/math.h"
#include "deform/call.h"

void sinew_model_destroy(sinew_model *model)
{
    if (model) {
        sinew_arena arena = model->arena;
        sinew_arena_release(&arena);
    }
}

const sinew_model_info *sinew_model_describe(const sinew_model *model)
{
    return &model->info;
}

const sinew_skeleton *sinew_model_skeleton(const sinew_model *model)
{
    return model->skeleton;
}

const sinew_clip *sinew_model_clip(const sinew_model *model, uint32_t index)
{
    return index < model->info.counts.clips ? model->clips[index] : NULL;
}

const sinew_mesh *sinew_model_mesh(const sinew_model *model, uint32_t index)
{
    return index < model->info.counts.meshes ? &model->meshes[index] : NULL;
}

const sinew_skin *sinew_model_skin(const sinew_model *model, uint32_t index)
{
    return index < model->info.counts.skins ? &model->skins[index] : NULL;
}

const sinew_part *sinew_model_part(const sinew_model *model, uint32_t index)
{
    return index < model->info.counts.parts ? &model->parts[index] : NULL;
}

const sinew_material *sinew_model_material(const sinew_model *model, uint32_t index)
{
    return index < model->info.counts.materials ? &model->materials[index] : NULL;
}

const sinew_image *sinew_model_image(const sinew_model *model, uint32_t index)
{
    return index < model->info.counts.images ? &model->images[index] : NULL;
}

uint32_t sinew_model_find_clip(const sinew_model *model, const char *name)
{
    for (uint32_t clip = 0; clip < model->info.counts.clips; clip++)
        if (strcmp(model->clips[clip]->info.name, name) == 0)
            return clip;
    return SINEW_NONE;
}

uint32_t sinew_model_wrap_clip(const sinew_model *model, int64_t index)
{
    const int64_t count = model->info.counts.clips;
    return count > 0 ? (uint32_t)((index % count + count) % count) : SINEW_NONE;
}

bool sinew_model_place_part(sinew_context *context, sinew_model_info *info,
                            const sinew_mesh_info *mesh, sinew_part *part)
{
    const uint64_t count = (uint64_t)info->vertex_count + mesh->vertex_count;
    if (!sinew_within(context, count, max_vertices, "vertices") ||
        !sinew_within_limit(context, count, UINT32_MAX / SINEW_LANES, "vertices"))
        return false;
    part->first_vertex = info->padded_vertex_count;
    info->vertex_count += mesh->vertex_count;
    info->padded_vertex_count += mesh->padded_vertex_count;
    return true;
}

void sinew_model_palette(const sinew_model *model, const sinew_affine *matrices,
                         sinew_affine *palette)
{
    model->skeleton->kernels->bind(matrices, model->palette_joints, model->inverse_binds,
                                   model->info.matrix_count, palette);
}

/* A part's morph weights, or NULL if it has none. */
static const float *weights_of(const sinew_model *model, const sinew_part *part,
                               const float *channels)
{
    if (!channels)
        channels = model->skeleton->rest + channel_slot(model->skeleton, 0);
    return model->meshes[part->mesh].info.morph_count ? channels + part->first_channel : NULL;
}

float sinew_model_deform_unfenced(const sinew_model *model, const sinew_affine *palette,
                                  const float *channels, const sinew_deform_options *options,
                                  float *vertices)
{
    deform_call call;
    float most_dropped = 0;
    if (model->info.counts.parts > 0)
        sinew_open_call(&call, model->meshes, palette, model->info.matrix_count, options);
    for (uint32_t i = 0; i < model->info.counts.parts; i++) {
        const sinew_part *part = &model->parts[i];
        float dropped =
            sinew_mesh_deform_within(&call, &model->meshes[part->mesh], part->first_matrix,
                                     weights_of(model, part, channels),
                                     vertices + (size_t)part->first_vertex * options->layout);
        most_dropped = SINEW_MAX(most_dropped, dropped);
    }
    return most_dropped;
}

void sinew_model_fence(const sinew_model *model, const sinew_deform_options *options)
{
    if (options->streaming && model->info.counts.parts > 0)
        model->meshes->kernels->fence();
}

float sinew_model_deform(const sinew_model *model, const sinew_affine *palette,
                         const float *channels, const sinew_deform_options *options,
                         float *vertices)
{
    sinew_deform_options own = sinew_deform_defaults();
    sinew_adopt(&own, options);
    float dropped = sinew_model_deform_unfenced(model, palette, channels, &own, vertices);
    sinew_model_fence(model, &own);
    return dropped;
}

sinew_box sinew_model_bounds(const sinew_model *model, const sinew_affine *palette,
                             const float *channels, const sinew_deform_options *options)
{
    deform_call call;
    sinew_box bounds = BOX_EMPTY;
    if (model->info.counts.parts > 0)
        sinew_open_call(&call, model->meshes, palette, model->info.matrix_count, options);
    for (uint32_t i = 0; i < model->info.counts.parts; i++) {
        const sinew_part *part = &model->parts[i];
        bounds = box_union(bounds, sinew_mesh_bounds_within(&call, &model->meshes[part->mesh],
                                                            part->first_matrix,
                                                            weights_of(model, part, channels)));
    }
    return bounds;
}
