/* The section LOOK: images and materials. */
#include "base/math.h"
#include "model/archive.h"

static bool transfer_image(archive *a, void *item, uint32_t index)
{
    sinew_image *image = item;
    uint64_t size = image->file.size;
    bool ok = sinew_transfer_text(a, &image->name) && TRANSFER(a, size) &&
              TRANSFER_ARRAY(a, image->file.data, size);
    image->size = sizeof *image;
    image->file.size = (size_t)size;
    (void)index;
    return ok;
}

static bool transfer_floats(archive *a, void *floats, size_t count)
{
    return sinew_transfer_words(a, floats, count) &&
           REQUIRE(a, floats_are_finite(floats, count), "a number is not finite");
}

static bool transfer_texture(archive *a, sinew_texture *t)
{
    uint32_t images = a->model->info.counts.images;
    if (!sinew_transfer_index(a, &t->image, images, true))
        return false;
    return t->image == SINEW_NONE ||
           (sinew_transfer_index(a, &t->fallback_image, images, true) &&
            sinew_transfer_index(a, &t->uv_set, SINEW_MAX_UV_SETS, false) &&
            transfer_floats(a, &t->offset, 2) && transfer_floats(a, &t->scale, 2) &&
            transfer_floats(a, &t->rotation, 1) &&
            sinew_transfer_enum(a, &t->wrap_u, SINEW_WRAP_MIRROR) &&
            sinew_transfer_enum(a, &t->wrap_v, SINEW_WRAP_MIRROR) &&
            sinew_transfer_enum(a, &t->magnify, SINEW_FILTER_LINEAR) &&
            sinew_transfer_enum(a, &t->minify, SINEW_FILTER_LINEAR) &&
            sinew_transfer_enum(a, &t->mipmap, SINEW_FILTER_LINEAR));
}

static bool transfer_material(archive *a, void *item, uint32_t index)
{
    sinew_material *m = item;
    float *const scalars[] = {&m->metallic,
                              &m->roughness,
                              &m->normal_scale,
                              &m->occlusion_strength,
                              &m->emissive_strength,
                              &m->alpha_cutoff,
                              &m->clearcoat,
                              &m->clearcoat_roughness,
                              &m->clearcoat_normal_scale,
                              &m->sheen_roughness,
                              &m->transmission,
                              &m->ior,
                              &m->specular};
    if (a->arena)
        *m = sinew_material_defaults();
    bool ok = sinew_transfer_text(a, &m->name) &&
              sinew_transfer_enum(a, &m->alpha, SINEW_ALPHA_BLEND) &&
              sinew_transfer_flag(a, &m->double_sided) && sinew_transfer_flag(a, &m->unlit) &&
              transfer_floats(a, &m->base_color, 4) && transfer_floats(a, &m->emissive, 3) &&
              transfer_floats(a, &m->sheen_color, 3) && transfer_floats(a, &m->specular_color, 3);
    for (size_t i = 0; ok && i < SINEW_COUNT(scalars); i++)
        ok = transfer_floats(a, scalars[i], 1);
    for (int map = 0; ok && map < SINEW_MAX_MAPS; map++)
        ok = transfer_texture(a, &m->maps[map]);
    (void)index;
    return ok;
}

bool sinew_transfer_looks(archive *a)
{
    sinew_model *model = a->model;
    return TRANSFER_LIST(a, model->images, model->info.counts.images, "image", transfer_image) &&
           TRANSFER_LIST(a, model->materials, model->info.counts.materials, "material",
                         transfer_material);
}
