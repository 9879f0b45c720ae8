/* Images, textures and materials. */
#include "base/math.h"
#include "formats/gltf/writer.h"
#include "io/image_kind.h"
#include "io/png.h"

typedef struct written_image {
    uint32_t index; /* or SINEW_NONE */
    image_kind kind;
} written_image;

typedef struct material_writer {
    gltf_writer *w;
    written_image *images;
    sinew_table samplers, textures;
    const char *name; /* of the material in hand */
} material_writer;

static const char *mime_type(image_kind kind)
{
    return kind == IMAGE_PNG    ? "image/png"
           : kind == IMAGE_JPEG ? "image/jpeg"
           : kind == IMAGE_WEBP ? "image/webp"
           : kind == IMAGE_KTX2 ? "image/ktx2"
                                : NULL;
}

/* An image in a format that glTF lacks becomes a PNG, or is left out if it cannot be decoded. */
static bool write_image(gltf_writer *w, size_t index, written_image *written)
{
    const sinew_image *image = &w->scene->images.items[index];

    sinew_bytes file = image->file;
    *written = (written_image){SINEW_NONE, sinew_image_kind(file)};
    if (!mime_type(written->kind)) {
        sinew_pixels *pixels = sinew_pixels_decode(w->context, file);
        if (!pixels) {
            sinew_warn(w->context, "image %zu%s%s is left out: %s", index, *image->name ? " " : "",
                       image->name, w->context->error);
            return w->context->status != SINEW_ERROR_MEMORY;
        }
        bool encoded = sinew_png_encode(w->scratch, pixels, &file);
        sinew_pixels_destroy(pixels);
        if (!encoded)
            return false;
        written->kind = IMAGE_PNG;
    }
    written->index = (uint32_t)json_array_size(json_object_get(w->root, "images"));
    json_t *json = sinew_gltf_add(w, w->root, "images", image->name);
    gltf_set(w, json, "mimeType", json_string(mime_type(written->kind)));
    gltf_set(w, json, "bufferView", json_integer(sinew_gltf_add_view(w, file, GLTF_NO_TARGET)));
    return true;
}

/* The element of a top-level array that `key` stands for. `*added` is its object if it is new. */
static uint32_t add_once(gltf_writer *w, sinew_table *table, const char *array, const uint32_t *key,
                         size_t key_count, json_t **added)
{
    uint32_t next = (uint32_t)table->count;
    uint32_t index = sinew_table_intern(w->scratch, table, key, key_count * sizeof *key, next);
    w->builder.failed |= index == SINEW_NONE;
    *added = index == next ? sinew_gltf_add(w, w->root, array, "") : NULL;
    return index;
}

static uint32_t write_sampler(material_writer *m, const sinew_texture *t)
{
    gltf_writer *w = m->w;
    const uint32_t key[] = {t->wrap_u, t->wrap_v, t->magnify, t->minify, t->mipmap};
    json_t *json;
    uint32_t index = add_once(w, &m->samplers, "samplers", key, SINEW_COUNT(key), &json);
    if (!json)
        return index;
    gltf_set(w, json, "wrapS", json_integer(sinew_gltf_wraps[t->wrap_u]));
    gltf_set(w, json, "wrapT", json_integer(sinew_gltf_wraps[t->wrap_v]));
    if (t->magnify)
        gltf_set(w, json, "magFilter",
                 json_integer(GLTF_NEAREST + (t->magnify == SINEW_FILTER_LINEAR)));
    int mipmaps = t->mipmap ? GLTF_NEAREST_MIPMAP_NEAREST + 2 * (t->mipmap == SINEW_FILTER_LINEAR)
                            : GLTF_NEAREST;
    if (t->minify)
        gltf_set(w, json, "minFilter", json_integer(mipmaps + (t->minify == SINEW_FILTER_LINEAR)));
    return index;
}

static written_image find_image(const material_writer *m, uint32_t image)
{
    return image == SINEW_NONE ? (written_image){SINEW_NONE, IMAGE_OTHER} : m->images[image];
}

static uint32_t write_texture(material_writer *m, const sinew_texture *texture)
{
    gltf_writer *w = m->w;
    const written_image images[] = {find_image(m, texture->fallback_image),
                                    find_image(m, texture->image)};
    const uint32_t key[] = {images[0].index, images[1].index, write_sampler(m, texture)};
    json_t *json;
    uint32_t index = add_once(w, &m->textures, "textures", key, SINEW_COUNT(key), &json);
    if (!json)
        return index;
    gltf_set(w, json, "sampler", json_integer(key[2]));
    for (size_t i = 0; i < SINEW_COUNT(images); i++) {
        if (images[i].index == SINEW_NONE)
            continue;
        const char *extension = images[i].kind == IMAGE_WEBP   ? "EXT_texture_webp"
                                : images[i].kind == IMAGE_KTX2 ? "KHR_texture_basisu"
                                                               : NULL;
        bool required = !json_object_get(json, "source");
        gltf_set(w, extension ? sinew_gltf_extend(w, json, extension, required) : json, "source",
                 json_integer(images[i].index));
    }
    return index;
}

static json_t *make_group(gltf_writer *w, json_t *material, const char *group)
{
    return !group                         ? material
           : strcmp(group, GLTF_PBR) == 0 ? gltf_child(w, material, group)
                                          : sinew_gltf_extend(w, material, group, false);
}

static float allowed(const material_writer *m, const char *key, float value, float least,
                     float most)
{
    if (value < least || value > most)
        sinew_warn(m->w->context, "material \"%s\": %s is clamped to what glTF allows", m->name,
                   key);
    return float_clamp(value, least, most);
}

static void write_transform(gltf_writer *w, json_t *use, const sinew_texture *t)
{
    if (t->offset.x == 0 && t->offset.y == 0 && t->scale.x == 1 && t->scale.y == 1 &&
        t->rotation == 0)
        return;
    json_t *json = sinew_gltf_extend(w, use, "KHR_texture_transform", false);
    gltf_set(w, json, "offset", sinew_json_new_floats(&t->offset, 2));
    gltf_set(w, json, "rotation", sinew_json_new_float(t->rotation));
    gltf_set(w, json, "scale", sinew_json_new_floats(&t->scale, 2));
}

static void write_maps(material_writer *m, const sinew_material *material, json_t *json)
{
    gltf_writer *w = m->w;
    for (size_t i = 0; i < GLTF_MAP_COUNT; i++) {
        const gltf_map *map = &sinew_gltf_maps[i];
        const sinew_texture *texture = &material->maps[i];
        if (find_image(m, texture->image).index == SINEW_NONE)
            continue;
        json_t *use = gltf_child(w, make_group(w, json, map->group), map->key);
        gltf_set(w, use, "index", json_integer(write_texture(m, texture)));
        if (texture->uv_set > 0)
            gltf_set(w, use, "texCoord", json_integer(texture->uv_set));
        write_transform(w, use, texture);

        float strength = 1;
        if (map->strength_key)
            memcpy(&strength, (const char *)material + map->strength_offset, sizeof strength);
        if (i == SINEW_MAP_OCCLUSION)
            strength = allowed(m, "the occlusion's strength", strength, 0, 1);
        if (strength != 1)
            gltf_set(w, use, map->strength_key, sinew_json_new_float(strength));
    }
}

static void write_factors(material_writer *m, const sinew_material *material, json_t *json)
{
    const sinew_material defaults = sinew_material_defaults();
    for (size_t i = 0; i < GLTF_FACTOR_COUNT; i++) {
        const gltf_factor *factor = &sinew_gltf_factors[i];
        const char *own = (const char *)material + factor->offset;
        float values[4] = {0};
        if (memcmp(own, (const char *)&defaults + factor->offset, factor->count * sizeof *values) ==
            0)
            continue;
        memcpy(values, own, factor->count * sizeof *values);
        bool is_ior =
            factor->offset == offsetof(sinew_material, ior); /* which is 0, or 1 or more */
        for (size_t k = 0; k < factor->count; k++)
            values[k] =
                allowed(m, factor->key, values[k], is_ior && values[k] != 0 ? 1 : 0, factor->most);
        gltf_set(m->w, make_group(m->w, json, factor->group), factor->key,
                 factor->count == 1 ? sinew_json_new_float(values[0])
                                    : sinew_json_new_floats(values, factor->count));
    }
}

static void write_material(material_writer *m, const sinew_material *material)
{
    gltf_writer *w = m->w;
    json_t *json = sinew_gltf_add(w, w->root, "materials", material->name);
    m->name = material->name;
    write_factors(m, material, json);
    write_maps(m, material, json);
    if (material->alpha != SINEW_ALPHA_OPAQUE)
        gltf_set(w, json, "alphaMode", json_string(sinew_gltf_alpha_modes[material->alpha]));
    if (material->alpha == SINEW_ALPHA_MASK)
        gltf_set(
            w, json, "alphaCutoff",
            sinew_json_new_float(allowed(m, "alphaCutoff", material->alpha_cutoff, 0, FLT_MAX)));
    if (material->double_sided)
        gltf_set(w, json, "doubleSided", json_true());
    if (material->unlit)
        sinew_gltf_extend(w, json, "KHR_materials_unlit", false);
}

bool sinew_gltf_write_materials(gltf_writer *w)
{
    const sinew_scene *scene = w->scene;
    material_writer m = {.w = w,
                         .images = SINEW_NEW(w->scratch, written_image, scene->images.count)};
    if (!m.images)
        return false;
    for (size_t i = 0; i < scene->images.count; i++)
        if (!write_image(w, i, &m.images[i]))
            return false;
    for (size_t i = 0; i < scene->materials.count; i++)
        write_material(&m, &scene->materials.items[i]);
    return true;
}
