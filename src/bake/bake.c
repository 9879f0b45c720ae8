/* A bake in memory. */
#include "bake/bake.h"

#include "compile/figure.h"

sinew_bake *sinew_bake_begin(sinew_context *context)
{
    sinew_arena arena = {.context = context};
    sinew_bake *bake = SINEW_NEW(&arena, sinew_bake, 1);
    if (bake)
        *bake = (sinew_bake){.arena = arena,
                             .info = {.vat = &bake->vat, .reason = "", .target = "none"},
                             .vat = sinew_vat_defaults(),
                             .axes = GLTF_AXES};
    return bake;
}

void sinew_bake_destroy(sinew_bake *bake)
{
    if (bake) {
        sinew_arena arena = bake->arena;
        sinew_model_destroy(bake->model);
        sinew_release(bake->texels);
        sinew_arena_release(&arena);
    }
}

bool sinew_bake_allocate_clips(sinew_bake *bake, uint32_t count)
{
    bake->info.clip_count = count;
    bake->clips = SINEW_NEW(&bake->arena, sinew_bake_clip_info, count);
    bake->clip_infos = SINEW_NEW(&bake->arena, sinew_clip_info, count);
    if (!bake->clips || !bake->clip_infos)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        bake->clip_infos[i] = sinew_clip_defaults();
        bake->clips[i].clip = &bake->clip_infos[i];
    }
    return true;
}

/* Of the textures and the table. */
static uint64_t count_bytes(const sinew_vat *vat)
{
    return vat_textures_bytes(vat) +
           (uint64_t)vat->table_width * vat->table_height * sizeof *vat->table;
}

static void describe_files(sinew_bake *bake)
{
    const sinew_vat *vat = &bake->vat;
    const foreign_shape shape =
        bake->foreign ? bake->shape : (foreign_shape){vat->width, vat->height, 0, vat->texel};
    sinew_bake_info *info = &bake->info;
    info->texel = shape.texel;
    info->width = shape.width;
    info->height = shape.height;
    info->page_count = bake->foreign ? 1 : vat->layer_count / layers_per_page(vat->texel);
    info->texture_bytes = bake->foreign
                              ? (uint64_t)shape.width * shape.height *
                                    sinew_texel_bytes(shape.texel) * (shape.normals_row ? 1 : 2)
                              : count_bytes(vat);
}

bool sinew_bake_allocate_texels(sinew_bake *bake)
{
    sinew_vat *vat = &bake->vat;
    describe_files(bake);
    const size_t layers = (size_t)vat->texture_count * vat->layer_count;
    if (!bake->texels &&
        !(bake->texels = sinew_allocate(bake->arena.context, layers, vat_layer_bytes(vat))))
        return false;
    for (size_t i = 0; i < vat->texture_count; i++)
        vat->textures[i] = bake->texels + i * vat->layer_count * vat_layer_bytes(vat);
    vat->table = SINEW_NEW(&bake->arena, sinew_vec4, (size_t)vat->table_width * vat->table_height);
    return vat->table != NULL;
}

static bool gather_addresses(const sinew_bake *bake, const sinew_part *part, sinew_vec2 *all)
{
    const sinew_mesh_info *mesh = part_mesh(bake->model, part);
    const sinew_vec2 *addresses = mesh->uvs[bake->info.address_uv_set];
    if (!addresses)
        return sinew_fail(bake->arena.context, "mesh \"%s\" has no UV set %u to hold addresses",
                          mesh->name, bake->info.address_uv_set);
    memcpy(all + part->first_vertex, addresses, mesh->padded_vertex_count * sizeof *all);
    return true;
}

/* Playing it once checks every address. */
static bool gather_mesh(sinew_bake *bake, sinew_arena *scratch)
{
    const sinew_model *model = bake->model;
    const uint32_t count = model->info.padded_vertex_count;
    sinew_vec2 *addresses = SINEW_NEW(&bake->arena, sinew_vec2, count);
    figure *rest = sinew_figures_create(&bake->arena, model, SINEW_LAYOUT_TANGENT, 1);
    float *played = sinew_arena_take(scratch, count, sizeof(sinew_vec3));
    if (!addresses || !rest || !played)
        return false;
    for (uint32_t i = 0; i < model->info.counts.parts; i++)
        if (!gather_addresses(bake, &model->parts[i], addresses))
            return false;
    sinew_figure_play(rest, NULL, 0, SINEW_LAYOUT_TANGENT);
    bake->mesh = (sinew_vat_vertices){count, addresses, rest->vertices, SINEW_LAYOUT_TANGENT};
    return sinew_bake_deform(bake, &(sinew_vat_moment){0}, SINEW_LAYOUT_POSITION, played) ||
           sinew_fail(scratch->context, "the address of a vertex is outside the bake");
}

bool sinew_bake_attach(sinew_bake *bake, sinew_model *model)
{
    sinew_arena scratch = {.context = bake->arena.context};
    bake->info.model = bake->model = model;
    bool ok = model && gather_mesh(bake, &scratch);
    sinew_arena_release(&scratch);
    return ok;
}

const sinew_bake_info *sinew_bake_describe(const sinew_bake *bake)
{
    return &bake->info;
}

const sinew_bake_clip_info *sinew_bake_clip(const sinew_bake *bake, uint32_t index)
{
    return index < bake->info.clip_count ? &bake->clips[index] : NULL;
}

bool sinew_bake_deform(const sinew_bake *bake, const sinew_vat_moment *moment, sinew_layout layout,
                       float *vertices)
{
    if (moment)
        return sinew_vat_deform(&bake->vat, moment, &bake->mesh, layout, vertices);
    for (size_t i = 0; is_layout(layout) && i < bake->mesh.count; i++)
        memcpy(vertices + i * layout, bake->mesh.rest + i * bake->mesh.layout,
               layout * sizeof(float));
    return is_layout(layout);
}
