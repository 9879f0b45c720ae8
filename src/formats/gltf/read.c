/* The container and the top level of a glTF file. */
#include "formats/gltf/reader.h"
#include "io/bytes.h"
#include "io/text.h"

bool sinew_gltf_detect(sinew_bytes start)
{
    size_t at = 0;
    while (at < start.size && start.data[at] && strchr(" \t\r\n", start.data[at]))
        at++;
    return bytes_start_with(start, "glTF") || (at < start.size && start.data[at] == '{');
}

bool sinew_gltf_follow(const gltf_reader *r, const json_t *object, const char *key,
                       const json_t *array, json_t **element)
{
    uint32_t index = SINEW_NONE;
    if (!sinew_json_index(r->context, object, key, json_array_size(array), &index))
        return false;
    *element = json_array_get(array, index);
    return true;
}

static bool split_glb(gltf_reader *r, sinew_bytes file, sinew_bytes *text)
{
    if (file.size < GLB_HEADER_BYTES)
        return sinew_fail(r->context, "the file is cut short within its GLB header");
    uint32_t version = load_u32(file.data + 4), length = load_u32(file.data + 8);
    if (version != 2)
        return sinew_fail_as(r->context, SINEW_ERROR_UNSUPPORTED,
                             "GLB header: it is version %u, and sinew reads version 2", version);
    if (length > file.size)
        return sinew_fail(r->context, "the file is cut short at byte %zu; its GLB header says %u",
                          file.size, length);
    file.size = length;

    *text = (sinew_bytes){0};
    for (size_t at = GLB_HEADER_BYTES; bytes_hold(file, at, 1, GLB_CHUNK_HEADER_BYTES);) {
        uint32_t type = load_u32(file.data + at + 4);
        sinew_bytes chunk = {file.data + at + GLB_CHUNK_HEADER_BYTES, load_u32(file.data + at)};
        if (!bytes_hold(file, at + GLB_CHUNK_HEADER_BYTES, chunk.size, 1))
            return sinew_fail(r->context, "the GLB chunk at byte %zu runs past the end", at);
        if (type == GLB_JSON && !text->data)
            *text = chunk;
        else if (type == GLB_BIN && !r->binary_chunk.data)
            r->binary_chunk = chunk;
        at += GLB_CHUNK_HEADER_BYTES + chunk.size;
    }
    if (!text->data)
        return sinew_fail(r->context, "the GLB has no JSON chunk");
    return sinew_decode_text(r->scratch, *text, text);
}

static bool read_asset(const gltf_reader *r)
{
    json_t *asset = NULL;
    const char *version = "", *least = "2.0", *copyright = NULL;
    if (!sinew_json_require(r->context, r->root, "asset") ||
        !sinew_json_object(r->context, r->root, "asset", &asset))
        return sinew_blame(r->context, "it is not glTF");
    if (!sinew_json_require(r->context, asset, "version") ||
        !sinew_json_string(r->context, asset, "version", &version) ||
        !sinew_json_string(r->context, asset, "minVersion", &least) ||
        !sinew_json_string(r->context, asset, "copyright", &copyright))
        return sinew_blame(r->context, "asset");
    bool second = strncmp(version, "2.", 2) == 0 || strcmp(version, "2") == 0;
    if (!second || strcmp(least, "2.0") != 0)
        return sinew_fail_as(r->context, SINEW_ERROR_UNSUPPORTED,
                             "asset: it needs glTF %s, and sinew reads 2.0",
                             second ? least : version);
    return sinew_scene_set_copyright(r->scene, copyright);
}

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool is_read(const char *extension)
{
    static const char *const names[] = {"EXT_mesh_gpu_instancing",
                                        "EXT_meshopt_compression",
                                        "EXT_texture_webp",
                                        "KHR_animation_pointer",
                                        "KHR_materials_unlit",
                                        "KHR_mesh_quantization",
                                        "KHR_draco_mesh_compression",
                                        "KHR_texture_basisu",
                                        "KHR_texture_transform",
                                        "KHR_meshopt_compression",
                                        "VRMC_vrm",
                                        "VRMC_springBone",
                                        "VRM",
                                        "KHR_materials_pbrSpecularGlossiness"};
    for (size_t i = 0; i < GLTF_FACTOR_COUNT; i++)
        if (sinew_gltf_factors[i].group && strcmp(extension, sinew_gltf_factors[i].group) == 0)
            return true;
    return is_among(extension, names, SINEW_COUNT(names));
}

/* These change only the lighting, so even a file that requires one is read without it. */
static bool is_harmless(const char *extension)
{
    static const char *const names[] = {"KHR_lights_punctual",      "KHR_materials_anisotropy",
                                        "KHR_materials_dispersion", "KHR_materials_iridescence",
                                        "KHR_materials_variants",   "KHR_materials_volume"};
    return is_among(extension, names, SINEW_COUNT(names));
}

static bool check_extensions(const gltf_reader *r, const char *key, bool required)
{
    json_t *names = NULL;
    if (!sinew_json_array(r->context, r->root, key, &names))
        return false;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name)
            return sinew_fail(r->context, "item %zu of \"%s\" is not a string", i, key);
        if (is_read(name))
            continue;
        if (!required)
            sinew_warn(r->context, "the extension %s is left out", name);
        else if (!is_harmless(name))
            return sinew_fail_as(r->context, SINEW_ERROR_UNSUPPORTED,
                                 "%s: sinew does not read the extension %s", key, name);
    }
    return true;
}

static bool find_arrays(gltf_reader *r)
{
    const struct {
        const char *key;
        json_t **array;
    } arrays[] = {
        {"buffers", &r->json.buffers},     {"bufferViews", &r->json.views},
        {"accessors", &r->json.accessors}, {"images", &r->json.images},
        {"samplers", &r->json.samplers},   {"textures", &r->json.textures},
        {"materials", &r->json.materials}, {"meshes", &r->json.meshes},
        {"nodes", &r->json.nodes},         {"scenes", &r->json.scenes},
        {"skins", &r->json.skins},         {"animations", &r->json.animations},
    };
    for (size_t i = 0; i < SINEW_COUNT(arrays); i++)
        if (!sinew_json_objects(r->context, r->root, arrays[i].key, arrays[i].array))
            return false;
    r->buffers = SINEW_NEW(r->scratch, sinew_bytes, json_array_size(r->json.buffers));
    r->views = SINEW_NEW(r->scratch, gltf_view, json_array_size(r->json.views));
    r->meshes = sinew_arena_new(r->scratch, json_array_size(r->json.meshes), sizeof *r->meshes);
    r->images = SINEW_NEW(r->scratch, uint32_t, json_array_size(r->json.images));
    r->nodes = SINEW_NEW(r->scratch, gltf_node, json_array_size(r->json.nodes));
    return r->buffers && r->views && r->meshes && r->images && r->nodes;
}

static bool read_document(gltf_reader *r)
{
    if (!read_asset(r) || !check_extensions(r, "extensionsRequired", true) ||
        !check_extensions(r, "extensionsUsed", false) || !find_arrays(r))
        return false;
    if (json_array_size(sinew_json_get(r->root, "cameras")) > 0)
        sinew_warn(r->context, "cameras are left out; their nodes are kept");
    return sinew_gltf_read_materials(r) && sinew_gltf_read_joints(r) && sinew_gltf_read_parts(r) &&
           sinew_gltf_read_animations(r) && sinew_gltf_read_springs(r);
}

bool sinew_gltf_read(const sinew_source *source)
{
    gltf_reader r = {.source = source,
                     .context = source->context,
                     .scratch = source->scratch,
                     .scene = source->scene};
    sinew_bytes text = source->bytes;
    if (bytes_start_with(text, "glTF") && !split_glb(&r, source->bytes, &text))
        return false;
    r.root = sinew_json_parse(r.context, text);
    bool ok = r.root && read_document(&r);
    json_decref(r.root);
    return ok;
}
