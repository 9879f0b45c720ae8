#include "figure.h"

#include "vectors.h"

#include <stdlib.h>

/* Many materials blend for the sake of a few texels. The rest are drawn solid, and so need no
 * sorting. */
#define SOLID_ALPHA 0.99f

static bool decode(sinew_context *context, const figure_options *options, figure *f, uint32_t image)
{
    if (image == SINEW_NONE)
        return false;
    decoded_image *p = &f->pictures[image];
    if (!p->tried) {
        p->tried = true;
        p->pixels = sinew_pixels_decode(context, sinew_model_image(f->model, image)->file);
        if (!p->pixels)
            options->undecodable(options->user, image);
    }
    return p->pixels != NULL;
}

static void add_map(sinew_context *context, const figure_options *options, figure *f, piece *p,
                    int map, sinew_texture texture)
{
    if (!decode(context, options, f, texture.image))
        texture.image = decode(context, options, f, texture.fallback_image) ? texture.fallback_image
                                                                            : SINEW_NONE;
    p->maps[map] = texture;
    if (texture.image != SINEW_NONE)
        p->features |= 1U << map;

    float c = cosf(texture.rotation), s = sinf(texture.rotation);
    sinew_vec2 scale = texture.scale;
    p->surface.uv_rows[map][0] = (sinew_vec4){c * scale.x, s * scale.y, texture.offset.x, 0};
    p->surface.uv_rows[map][1] = (sinew_vec4){-s * scale.x, c * scale.y, texture.offset.y, 0};
}

/* Clay, which shows a shape better than glTF's default of rough metal. */
static sinew_material plain_material(const sinew_mesh_info *mesh)
{
    sinew_material material = sinew_material_defaults();
    if (!mesh->colors)
        material.base_color = (sinew_vec4){0.42f, 0.24f, 0.16f, 1};
    material.metallic = 0;
    material.roughness = 0.55f;
    return material;
}

static surface surface_of(const sinew_material *m)
{
    sinew_vec3 emissive = scaled(m->emissive, m->emissive_strength);
    return (surface){
        .base_color = m->base_color,
        .emissive = {emissive.x, emissive.y, emissive.z, 0},
        .metallic = m->metallic,
        .roughness = m->roughness,
        .normal_scale = m->normal_scale,
        .occlusion_strength = m->occlusion_strength,
        .alpha_cutoff = m->alpha == SINEW_ALPHA_MASK ? m->alpha_cutoff : SOLID_ALPHA,
    };
}

static uint32_t features_of(const figure *f, const sinew_mesh_info *mesh, const sinew_material *m)
{
    /* Flat normals come from the picture, and so stay true however the faces bend. */
    bool normals = mesh->has_normals && !mesh->flat_normals;
    bool tangents = normals && mesh->has_tangents && f->layout == SINEW_LAYOUT_TANGENT;
    bool unlit = m->unlit || (!normals && mesh->topology != SINEW_TRIANGLES);
    return (f->vat ? FEATURE_BAKED : 0) | (normals ? FEATURE_NORMALS : 0) |
           (tangents ? FEATURE_TANGENTS : 0) | (mesh->colors ? FEATURE_COLORS : 0) |
           (m->alpha != SINEW_ALPHA_OPAQUE ? FEATURE_CUTOFF : 0) | (unlit ? FEATURE_UNLIT : 0);
}

static void add_piece(sinew_context *context, const figure_options *options, figure *f,
                      uint32_t index)
{
    piece *p = &f->pieces[index];
    p->part = sinew_model_part(f->model, index);
    p->mesh = sinew_mesh_describe(sinew_model_mesh(f->model, p->part->mesh));
    sinew_material material = p->mesh->material == SINEW_NONE
                                  ? plain_material(p->mesh)
                                  : *sinew_model_material(f->model, p->mesh->material);
    p->surface = surface_of(&material);
    p->features = features_of(f, p->mesh, &material);
    p->double_sided = material.double_sided;
    p->blends = material.alpha == SINEW_ALPHA_BLEND;
    for (int map = 0; map < MAP_COUNT; map++)
        add_map(context, options, f, p, map, material.maps[map]);
    if (options->bake) {
        p->addresses = p->mesh->uvs[options->bake->address_uv_set];
        p->surface.rows_per_frame = options->bake->vat->rows_per_frame;
        p->surface.frames_per_page = options->bake->vat->frames_per_page;
    }
}

bool figure_open(sinew_context *context, const sinew_model *model, const figure_options *options,
                 figure *f)
{
    const sinew_model_info *info = sinew_model_describe(model);
    *f = (figure){
        .model = model,
        .info = info,
        .layout = options->layout,
        .vat = options->bake ? options->bake->vat : NULL,
        .pieces = calloc(info->counts.parts + 1, sizeof *f->pieces),
        .pictures = calloc(info->counts.images + 1, sizeof *f->pictures),
    };
    if (!f->pieces || !f->pictures)
        return false;
    for (uint32_t i = 0; i < info->counts.parts; i++)
        add_piece(context, options, f, i);
    return true;
}

void figure_close(figure *f)
{
    for (uint32_t i = 0; f->pictures && i < f->info->counts.images; i++)
        sinew_pixels_destroy(f->pictures[i].pixels);
    free(f->pictures);
    free(f->pieces);
}
