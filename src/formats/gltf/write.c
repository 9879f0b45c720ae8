/* The container, and the pieces that every part of a glTF file is made of. */
#include "io/write.h"
#include "base/math.h"
#include "formats/gltf/writer.h"
#include "io/text.h"

json_t *sinew_gltf_add(gltf_writer *w, json_t *object, const char *key, const char *name)
{
    uint32_t index = gltf_append(w, object, key, json_object());
    json_t *added = json_array_get(json_object_get(object, key), index);
    if (*name)
        gltf_set(w, added, "name", json_string(name));
    return added;
}

json_t *sinew_gltf_own_extras(gltf_writer *w, json_t *object)
{
    return gltf_child(w, gltf_child(w, object, "extras"), "sinew");
}

static void declare(gltf_writer *w, const char *key, const char *extension)
{
    const json_t *declared = json_object_get(w->root, key);
    for (size_t i = 0; i < json_array_size(declared); i++)
        if (strcmp(json_string_value(json_array_get(declared, i)), extension) == 0)
            return;
    gltf_append(w, w->root, key, json_string(extension));
}

json_t *sinew_gltf_extend(gltf_writer *w, json_t *object, const char *name, bool required)
{
    declare(w, "extensionsUsed", name);
    if (required)
        declare(w, "extensionsRequired", name);
    return gltf_child(w, gltf_child(w, object, "extensions"), name);
}

uint32_t sinew_gltf_add_view(gltf_writer *w, sinew_bytes bytes, int target)
{
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset",
                             (json_int_t)w->data.bytes.count, "byteLength", (json_int_t)bytes.size);
    if (target != GLTF_NO_TARGET)
        gltf_set(w, view, "target", json_integer(target));
    sinew_buffer_append(&w->data, bytes.data, bytes.size);
    sinew_buffer_pad(&w->data, 4, 0);
    return gltf_append(w, w->root, "bufferViews", view);
}

uint32_t sinew_gltf_add_accessor(gltf_writer *w, gltf_array array, int target)
{
    json_t *accessor = json_pack("{si sI ss}", "componentType", (int)array.component, "count",
                                 (json_int_t)array.count, "type", sinew_gltf_types[array.width]);
    if (array.items)
        gltf_set(w, accessor, "bufferView",
                 json_integer(sinew_gltf_add_view(w, gltf_array_bytes(array), target)));
    return gltf_append(w, w->root, "accessors", accessor);
}

void sinew_gltf_bound(gltf_writer *w, uint32_t accessor, gltf_array array, bool with_zero)
{
    const float *values = array.items;
    float least[4] = {0}, most[4] = {0};
    for (size_t i = 0; i < array.count; i++) {
        for (size_t k = 0; k < array.width; k++, values++) {
            bool first = i == 0 && !with_zero;
            least[k] = first ? *values : SINEW_MIN(least[k], *values);
            most[k] = first ? *values : SINEW_MAX(most[k], *values);
        }
    }
    json_t *json = gltf_element(w, "accessors", accessor);
    gltf_set(w, json, "min", sinew_json_new_floats(least, array.width));
    gltf_set(w, json, "max", sinew_json_new_floats(most, array.width));
}

static bool describe_buffer(gltf_writer *w, bool binary)
{
    if (w->data.failed || w->data.bytes.count == 0)
        return !w->data.failed;
    if (!sinew_within_limit(w->context, w->data.bytes.count, INT32_MAX, "bytes in one glTF file"))
        return false;
    json_t *buffer = sinew_gltf_add(w, w->root, "buffers", "");
    gltf_set(w, buffer, "byteLength", json_integer((json_int_t)w->data.bytes.count));
    if (binary)
        return true;
    sinew_buffer uri = {.arena = w->scratch};
    sinew_buffer_string(&uri, "data:application/octet-stream;base64,");
    sinew_append_base64(&uri, sinew_buffer_bytes(&w->data));
    if (!uri.failed)
        gltf_set(w, buffer, "uri",
                 json_stringn_nocheck((const char *)uri.bytes.items, uri.bytes.count));
    return !uri.failed;
}

static bool make_text(gltf_writer *w, bool binary, sinew_buffer *text)
{
    const char *copyright = w->scene->copyright;
    w->root = json_pack("{s{ss ss ss*}}", "asset", "version", "2.0", "generator",
                        "sinew " SINEW_VERSION, "copyright", *copyright ? copyright : NULL);
    sinew_gltf_write_springs(w);
    if (!sinew_gltf_write_materials(w) || !sinew_gltf_write_nodes(w) ||
        !sinew_gltf_write_animations(w) || !describe_buffer(w, binary) ||
        !sinew_json_dump(&w->builder, w->root, !binary, text))
        return false;
    if (binary)
        sinew_buffer_pad(text, 4, ' ');
    return !text->failed &&
           sinew_within_limit(w->context, text->bytes.count + (binary ? w->data.bytes.count : 0),
                              UINT32_MAX - 64, "bytes in one glTF file");
}

static bool write_glb(sinew_context *context, const char *path, sinew_bytes text, sinew_bytes data)
{
    size_t length = GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES + text.size +
                    (data.size ? GLB_CHUNK_HEADER_BYTES + data.size : 0);
    const uint32_t before_text[] = {GLB_MAGIC, 2, (uint32_t)length, (uint32_t)text.size, GLB_JSON};
    const uint32_t before_data[] = {(uint32_t)data.size, GLB_BIN};
    const sinew_bytes pieces[] = {{(const uint8_t *)before_text, sizeof before_text},
                                  text,
                                  {(const uint8_t *)before_data, sizeof before_data},
                                  data};
    return sinew_write_file(context, path, pieces, data.size ? 4 : 2);
}

bool sinew_gltf_save(sinew_context *context, const sinew_scene *scene, bool binary,
                     const sinew_save_options *options, const char *path)
{
    sinew_arena scratch = {.context = context};
    sinew_buffer buffer = {.arena = &scratch};
    gltf_writer w = {.context = context,
                     .scratch = &scratch,
                     .scene = scene,
                     .max_error = options->max_error,
                     .per_bone_clips = options->per_bone_clips,
                     .data = {.arena = &scratch}};
    bool ok = make_text(&w, binary, &buffer) || sinew_blame(context, "%s", path);
    sinew_bytes text = sinew_buffer_bytes(&buffer);
    if (ok)
        ok = binary ? write_glb(context, path, text, sinew_buffer_bytes(&w.data))
                    : sinew_write_file(context, path, &text, 1);
    json_decref(w.root);
    sinew_arena_release(&scratch);
    return ok;
}
