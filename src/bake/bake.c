/* A bake in memory. */
#include "bake/bake.h"

#include "base/math.h"
#include "compile/figure.h"

#include <sinew/compile.h>

sinew_bake *sinew_bake_begin(sinew_context *context)
{
    sinew_arena arena = {.context = context};
    sinew_bake *bake = SINEW_NEW(&arena, sinew_bake, 1);
    if (bake)
        *bake = (sinew_bake){.arena = arena, .info.vat = &bake->vat, .vat = sinew_vat_defaults()};
    return bake;
}

void sinew_bake_destroy(sinew_bake *bake)
{
    if (bake) {
        sinew_arena arena = bake->arena;
        sinew_model_destroy(bake->model);
        sinew_arena_release(&arena);
    }
}

bool sinew_bake_allocate_clips(sinew_bake *bake, uint32_t count)
{
    bake->info.clip_count = count;
    bake->clips = SINEW_NEW(&bake->arena, sinew_vat_clip, count);
    bake->errors = SINEW_NEW(&bake->arena, sinew_bake_error, count);
    for (uint32_t i = 0; bake->clips && i < count; i++)
        bake->clips[i] = sinew_vat_clip_defaults();
    return bake->clips && bake->errors;
}

bool sinew_bake_allocate_textures(sinew_bake *bake)
{
    sinew_vat *vat = &bake->vat;
    for (int i = 0; i < BAKE_TEXTURE_COUNT; i++) {
        bake->textures[i] = sinew_arena_take(&bake->arena, vat->frame_count, vat_frame_bytes(vat));
        if (!bake->textures[i])
            return false;
    }
    vat->offsets = bake->textures[BAKE_OFFSETS];
    vat->normals = bake->textures[BAKE_NORMALS];
    bake->info.texture_bytes =
        (uint64_t)BAKE_TEXTURE_COUNT * vat->frame_count * vat_frame_bytes(vat);
    return true;
}

static bool gather_addresses(sinew_bake *bake, const sinew_part *part)
{
    const sinew_mesh_info *mesh = &bake->model->meshes[part->mesh].info;
    const sinew_vec2 *addresses = mesh->uvs[bake->info.address_uv_set];
    if (!addresses)
        return sinew_fail(bake->arena.context, "mesh \"%s\" has no UV set %u to hold addresses",
                          mesh->name, bake->info.address_uv_set);
    for (uint32_t i = 0; i < mesh->padded_vertex_count; i++) {
        sinew_vec2 address = {roundf(addresses[i].x), roundf(addresses[i].y)};
        if (!(address.x >= 0 && address.x < (float)bake->vat.width && address.y >= 0 &&
              address.y < (float)bake->vat.rows_per_frame))
            return sinew_fail(bake->arena.context,
                              "mesh \"%s\": the address of vertex %u is outside a frame",
                              mesh->name, mesh->source_vertices[i]);
        bake->addresses[part->first_vertex + i] = address;
    }
    return true;
}

static bool gather_rest(sinew_bake *bake)
{
    sinew_arena scratch = {.context = bake->arena.context};
    figure *rest = sinew_figures_create(&scratch, bake->model, SINEW_LAYOUT_NORMAL, 1);
    if (rest)
        sinew_figure_play(rest, NULL, 0, SINEW_LAYOUT_NORMAL);
    for (size_t i = 0; rest && i < bake->model->info.padded_vertex_count; i++) {
        bake->rest[i] = vec3_load(rest->vertices + i * SINEW_LAYOUT_NORMAL + ROW_POSITION);
        bake->rest_normals[i] = vec3_load(rest->vertices + i * SINEW_LAYOUT_NORMAL + ROW_NORMAL);
    }
    sinew_arena_release(&scratch);
    return rest != NULL;
}

bool sinew_bake_attach(sinew_bake *bake, sinew_model *model)
{
    bake->info.model = bake->model = model;
    if (!model)
        return false;
    uint32_t count = model->info.padded_vertex_count;
    bake->rest = SINEW_NEW(&bake->arena, sinew_vec3, count);
    bake->rest_normals = SINEW_NEW(&bake->arena, sinew_vec3, count);
    bake->addresses = SINEW_NEW(&bake->arena, sinew_vec2, count);
    if (!bake->rest || !bake->rest_normals || !bake->addresses)
        return false;
    for (uint32_t i = 0; i < model->info.counts.parts; i++)
        if (!gather_addresses(bake, &model->parts[i]))
            return false;
    return gather_rest(bake);
}

sinew_bake *sinew_bake_create(sinew_context *context, const sinew_model *model,
                              const sinew_bake_options *options)
{
    sinew_bake_options own = sinew_bake_defaults();
    sinew_adopt(&own, options);
    sinew_bake *bake = sinew_bake_begin(context);
    sinew_scene *mesh =
        bake && sinew_bake_plan(bake, model, &own) ? sinew_bake_sample(bake, model, &own) : NULL;
    bool ok = mesh && sinew_bake_attach(bake, sinew_scene_compile(context, mesh));
    sinew_scene_destroy(mesh);
    if (!ok)
        sinew_bake_destroy(bake);
    return ok ? bake : NULL;
}

const sinew_bake_info *sinew_bake_describe(const sinew_bake *bake)
{
    return &bake->info;
}

const sinew_vat_clip *sinew_bake_clip(const sinew_bake *bake, uint32_t index)
{
    return index < bake->info.clip_count ? &bake->clips[index] : NULL;
}

const sinew_bake_error *sinew_bake_clip_error(const sinew_bake *bake, uint32_t index)
{
    return index < bake->info.clip_count ? &bake->errors[index] : NULL;
}

bool sinew_bake_deform(const sinew_bake *bake, uint32_t clip, float seconds, sinew_layout layout,
                       float *vertices)
{
    uint32_t count = bake->model->info.padded_vertex_count;
    if (clip < bake->info.clip_count)
        return sinew_vat_sample(&bake->vat, &bake->clips[clip], seconds, bake->rest,
                                bake->addresses, count, layout, vertices);
    if (clip != SINEW_NONE || (layout != SINEW_LAYOUT_POSITION && layout != SINEW_LAYOUT_NORMAL))
        return false;
    for (uint32_t i = 0; i < count; i++, vertices += layout) {
        vec3_store(vertices + ROW_POSITION, bake->rest[i]);
        if (layout == SINEW_LAYOUT_NORMAL)
            vec3_store(vertices + ROW_NORMAL, bake->rest_normals[i]);
    }
    return true;
}
