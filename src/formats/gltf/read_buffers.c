/* URIs, buffers and buffer views. */
#include "formats/gltf/meshopt.h"
#include "formats/gltf/reader.h"
#include "io/bytes.h"
#include "io/counted.h"
#include "io/text.h"

bool sinew_gltf_is_data_uri(const char *uri)
{
    return strncmp(uri, "data:", 5) == 0;
}

bool sinew_gltf_read_uri(const gltf_reader *r, const char *uri, sinew_bytes *bytes)
{
    if (sinew_gltf_is_data_uri(uri)) {
        static const char marker[] = ";base64,";
        const char *data = strstr(uri, marker);
        if (!data)
            return sinew_fail(r->context, "its data URI is not base64");
        data += strlen(marker);
        return sinew_decode_base64(r->scratch, data, strlen(data), bytes) ||
               sinew_blame(r->context, "data URI");
    }
    const char *name = sinew_decode_percents(r->scratch, uri);
    return name && sinew_source_read_linked(r->source, name, bytes);
}

static bool load_buffer(gltf_reader *r, uint32_t index)
{
    const json_t *json = json_array_get(r->json.buffers, index);
    const char *uri = NULL;
    uint32_t length = 0;
    if (!sinew_json_require(r->context, json, "byteLength") ||
        !sinew_json_uint(r->context, json, "byteLength", &length) ||
        !sinew_json_string(r->context, json, "uri", &uri))
        return false;

    sinew_bytes bytes = r->binary_chunk;
    if (!uri && (index > 0 || !bytes.data))
        return sinew_fail(r->context, "it has no \"uri\", and is not a GLB's binary chunk");
    if (uri && !sinew_gltf_read_uri(r, uri, &bytes))
        return false;
    if (bytes.size < length)
        return sinew_fail(r->context, "%s is cut short: it has %zu %s of %u",
                          uri && !sinew_gltf_is_data_uri(uri) ? uri : "its data",
                          COUNTED(bytes.size, "byte", "bytes"), length);
    r->buffers[index] = (sinew_bytes){bytes.data, length};
    return true;
}

/* The bytes that `json` picks by "buffer", "byteOffset" and "byteLength". */
static bool read_range(gltf_reader *r, const json_t *json, sinew_bytes *bytes)
{
    uint32_t index = 0, offset = 0, length = 0;
    if (!sinew_json_require(r->context, json, "buffer") ||
        !sinew_json_index(r->context, json, "buffer", json_array_size(r->json.buffers), &index) ||
        !sinew_json_uint(r->context, json, "byteOffset", &offset) ||
        !sinew_json_require(r->context, json, "byteLength") ||
        !sinew_json_uint(r->context, json, "byteLength", &length))
        return false;
    if (!r->buffers[index].data && !load_buffer(r, index))
        return sinew_blame(r->context, "buffer %u", index);
    if (!bytes_hold(r->buffers[index], offset, length, 1))
        return sinew_fail(r->context, "%u %s from %u %s past the %zu of buffer %u",
                          COUNTED(length, "byte", "bytes"), offset, length == 1 ? "runs" : "run",
                          r->buffers[index].size, index);
    *bytes = (sinew_bytes){r->buffers[index].data + offset, length};
    return true;
}

static bool load_view(gltf_reader *r, const json_t *json, gltf_view *view)
{
    if (!sinew_json_uint(r->context, json, "byteStride", &view->stride))
        return false;
    const json_t *compression = gltf_extension(json, "EXT_meshopt_compression");
    if (!compression)
        compression = gltf_extension(json, "KHR_meshopt_compression");
    if (!compression)
        return read_range(r, json, &view->bytes);
    sinew_bytes packed;
    return (read_range(r, compression, &packed) &&
            sinew_meshopt_decode(r->scratch, compression, packed, &view->bytes)) ||
           sinew_blame(r->context, "meshopt compression");
}

bool sinew_gltf_view(gltf_reader *r, const json_t *object, gltf_view *view)
{
    uint32_t index = 0;
    if (!sinew_json_require(r->context, object, "bufferView") ||
        !sinew_json_index(r->context, object, "bufferView", json_array_size(r->json.views), &index))
        return false;
    if (!r->views[index].bytes.data &&
        !load_view(r, json_array_get(r->json.views, index), &r->views[index]))
        return sinew_blame(r->context, "buffer view %u", index);
    *view = r->views[index];
    return true;
}
