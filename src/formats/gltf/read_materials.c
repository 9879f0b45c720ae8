/* Images, textures and materials. */
#include "formats/gltf/reader.h"
#include "io/image_kind.h"
#include "io/text.h"

static bool read_image(gltf_reader *r, uint32_t index)
{
    const json_t *json = json_array_get(r->json.images, index);
    sinew_image image = sinew_image_defaults();
    const char *uri = NULL;
    if (!sinew_json_string(r->context, json, "name", &image.name) ||
        !sinew_json_string(r->context, json, "uri", &uri))
        return false;
    if (uri && !sinew_gltf_is_data_uri(uri)) {
        const char *file = sinew_decode_percents(r->scratch, uri);
        return file &&
               sinew_source_add_linked_image(r->source, file, image.name, &r->images[index]);
    }
    gltf_view view = {0};
    if (uri ? !sinew_gltf_read_uri(r, uri, &view.bytes) : !sinew_gltf_view(r, json, &view))
        return false;
    if (view.bytes.size == 0) {
        sinew_warn(r->context, "an image is left out: image %u is empty", index);
        r->images[index] = SINEW_NONE;
        return true;
    }
    image.file = view.bytes;
    r->images[index] = sinew_scene_add_image(r->scene, &image);
    return r->images[index] != SINEW_NONE;
}

static bool read_wrap(sinew_context *context, const json_t *sampler, const char *key,
                      sinew_wrap *wrap)
{
    uint32_t number = sinew_gltf_wraps[SINEW_WRAP_REPEAT];
    if (!sinew_json_uint(context, sampler, key, &number))
        return false;
    for (*wrap = 0; *wrap < SINEW_COUNT(sinew_gltf_wraps); ++*wrap)
        if (number == sinew_gltf_wraps[*wrap])
            return true;
    sinew_warn(context, "a sampler's unknown wrap %u is read as repeating", number);
    *wrap = SINEW_WRAP_REPEAT;
    return true;
}

/* In OpenGL's numbers, bit 0 is set for a linear filter and bit 1 for a linear mix of mipmaps. */
static bool read_sampler(sinew_context *context, const json_t *sampler, sinew_texture *texture)
{
    uint32_t magnify = 0, minify = 0;
    if (!sinew_json_uint(context, sampler, "magFilter", &magnify) ||
        !sinew_json_uint(context, sampler, "minFilter", &minify))
        return false;
    if (magnify)
        texture->magnify = magnify & 1 ? SINEW_FILTER_LINEAR : SINEW_FILTER_NEAREST;
    if (minify)
        texture->minify = minify & 1 ? SINEW_FILTER_LINEAR : SINEW_FILTER_NEAREST;
    if (minify >= GLTF_NEAREST_MIPMAP_NEAREST)
        texture->mipmap = minify & 2 ? SINEW_FILTER_LINEAR : SINEW_FILTER_NEAREST;
    return read_wrap(context, sampler, "wrapS", &texture->wrap_u) &&
           read_wrap(context, sampler, "wrapT", &texture->wrap_v);
}

/* The image that `json` names as its source goes before any that the texture has. */
static bool prefer_source(const gltf_reader *r, const json_t *json, sinew_texture *texture)
{
    uint32_t source = SINEW_NONE;
    if (!sinew_json_index(r->context, json, "source", json_array_size(r->json.images), &source))
        return false;
    if (source != SINEW_NONE && r->images[source] != SINEW_NONE) {
        if (texture->fallback_image == SINEW_NONE)
            texture->fallback_image = texture->image;
        texture->image = r->images[source];
    }
    return true;
}

static bool read_texture(const gltf_reader *r, const json_t *use, sinew_texture *texture)
{
    sinew_context *context = r->context;
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    json_t *json = NULL, *sampler = NULL;
    return sinew_gltf_follow(r, use, "index", r->json.textures, &json) &&
           sinew_json_uint(context, use, "texCoord", &texture->uv_set) &&
           sinew_json_uint(context, transform, "texCoord", &texture->uv_set) &&
           sinew_json_floats(context, transform, "offset", &texture->offset, 2) &&
           sinew_json_floats(context, transform, "scale", &texture->scale, 2) &&
           sinew_json_float(context, transform, "rotation", &texture->rotation) &&
           prefer_source(r, json, texture) &&
           prefer_source(r, gltf_extension(json, "EXT_texture_webp"), texture) &&
           prefer_source(r, gltf_extension(json, "KHR_texture_basisu"), texture) &&
           sinew_gltf_follow(r, json, "sampler", r->json.samplers, &sampler) &&
           read_sampler(context, sampler, texture);
}

static const json_t *find_group(const json_t *material, const char *group)
{
    return !group                         ? material
           : strcmp(group, GLTF_PBR) == 0 ? sinew_json_get(material, group)
                                          : gltf_extension(material, group);
}

static bool read_factors(sinew_context *context, const json_t *json, sinew_material *material)
{
    for (size_t i = 0; i < GLTF_FACTOR_COUNT; i++) {
        const gltf_factor *factor = &sinew_gltf_factors[i];
        const json_t *group = find_group(json, factor->group);
        void *values = (char *)material + factor->offset;
        if (factor->count == 1
                ? !sinew_json_float(context, group, factor->key, values)
                : !sinew_json_floats(context, group, factor->key, values, factor->count))
            return false;
    }
    return true;
}

static bool read_maps(const gltf_reader *r, const json_t *json, sinew_material *material)
{
    for (size_t i = 0; i < GLTF_MAP_COUNT; i++) {
        const gltf_map *map = &sinew_gltf_maps[i];
        json_t *use = NULL;
        if (!sinew_json_object(r->context, find_group(json, map->group), map->key, &use))
            return false;
        if (!read_texture(r, use, &material->maps[i]) ||
            (map->strength_key &&
             !sinew_json_float(r->context, use, map->strength_key,
                               (void *)((char *)material + map->strength_offset))))
            return sinew_blame(r->context, "%s", map->key);
    }
    return true;
}

/* The older model becomes a dielectric of its diffuse colour, unless the file offers both. */
static bool read_specular_glossiness(const gltf_reader *r, const json_t *json,
                                     sinew_material *material)
{
    const json_t *old = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    if (!old || sinew_json_get(json, GLTF_PBR))
        return true;
    float glossiness = 1;
    if (!sinew_json_floats(r->context, old, "diffuseFactor", &material->base_color, 4) ||
        !sinew_json_float(r->context, old, "glossinessFactor", &glossiness) ||
        !read_texture(r, sinew_json_get(old, "diffuseTexture"),
                      &material->maps[SINEW_MAP_BASE_COLOR]))
        return false;
    material->metallic = 0;
    material->roughness = sinew_json_get(old, "specularGlossinessTexture") ? 0.5f : 1 - glossiness;
    sinew_warn(r->context, "material \"%s\": its specular-glossiness model is only approximated",
               material->name);
    return true;
}

static bool read_material(const gltf_reader *r, const json_t *json)
{
    sinew_context *context = r->context;
    sinew_material material = sinew_material_defaults();
    int alpha = SINEW_ALPHA_OPAQUE;
    material.name = "";
    if (!sinew_json_string(context, json, "name", &material.name) ||
        !sinew_json_choice(context, json, "alphaMode", sinew_gltf_alpha_modes,
                           SINEW_COUNT(sinew_gltf_alpha_modes), &alpha) ||
        !sinew_json_float(context, json, "alphaCutoff", &material.alpha_cutoff) ||
        !sinew_json_bool(context, json, "doubleSided", &material.double_sided) ||
        !read_factors(context, json, &material) || !read_maps(r, json, &material) ||
        !read_specular_glossiness(r, json, &material))
        return false;
    material.alpha = (sinew_alpha)alpha;
    material.unlit = gltf_extension(json, "KHR_materials_unlit") != NULL;
    return sinew_scene_add_material(r->scene, &material) != SINEW_NONE;
}

bool sinew_gltf_read_materials(gltf_reader *r)
{
    for (uint32_t i = 0; i < json_array_size(r->json.images); i++) {
        if (!read_image(r, i))
            return sinew_blame(r->context, "image %u", i);
        const sinew_image *image = sinew_scene_image(r->scene, r->images[i]);
        if (image && sinew_image_kind(image->file) == IMAGE_KTX2)
            sinew_warn(r->context, "image %u is KTX2: it is kept for export, but cannot be drawn",
                       i);
    }
    for (size_t i = 0; i < json_array_size(r->json.materials); i++)
        if (!read_material(r, json_array_get(r->json.materials, i)))
            return sinew_blame(r->context, "material %zu", i);
    return true;
}
