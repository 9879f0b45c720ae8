#include "formats/gltf/document.h"

#include "io/text.h"
#include "support/arm.h"

document document_begin(test_bed *bed)
{
    document d = {bed, {.arena = bed->arena}, {.arena = bed->arena}, {.arena = bed->arena}};
    ADD_FLOATS(&d, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return d;
}

uint32_t add_view(document *d, const void *bytes, size_t size, const char *more)
{
    sinew_buffer_string(
        &d->views,
        sinew_arena_format(d->bed->arena, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}",
                           d->view_count ? "," : "", d->data.bytes.count, size, more));
    sinew_buffer_append(&d->data, bytes, size);
    sinew_buffer_pad(&d->data, 4, 0);
    return d->view_count++;
}

uint32_t add_accessor(document *d, const char *members)
{
    sinew_buffer_string(&d->accessors, sinew_arena_format(d->bed->arena, "%s{%s}",
                                                          d->accessor_count ? "," : "", members));
    return d->accessor_count++;
}

uint32_t add_array(document *d, const char *type, int component, size_t count, const void *bytes,
                   size_t size, const char *more)
{
    return add_accessor(
        d, sinew_arena_format(d->bed->arena,
                              "'bufferView':%u,'type':'%s','componentType':%d,'count':%zu%s",
                              add_view(d, bytes, size, ""), type, component, count, more));
}

static char *make_json(document *d, const char *members, const char *buffer_members)
{
    char *text =
        sinew_arena_format(d->bed->arena,
                           "{'asset':{'version':'2.0'},\n'buffers':[{'byteLength':%zu%s}],\n'"
                           "bufferViews':[%.*s],\n'accessors':[%.*s],\n%s}",
                           d->data.bytes.count, buffer_members, (int)d->views.bytes.count,
                           (const char *)d->views.bytes.items, (int)d->accessors.bytes.count,
                           (const char *)d->accessors.bytes.items, members);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

const char *document_text(document *d, const char *members, const char *uri)
{
    sinew_buffer own = {.arena = d->bed->arena};
    sinew_buffer_string(&own, ",'uri':'");
    sinew_buffer_string(&own, uri ? uri : "data:application/gltf-buffer;base64,");
    if (!uri)
        sinew_append_base64(&own, sinew_buffer_bytes(&d->data));
    sinew_buffer_append(&own, "'", 2);
    return make_json(d, members, (const char *)own.bytes.items);
}

sinew_bytes document_glb(document *d, const char *members)
{
    const char *text = make_json(d, members, "");
    uint32_t text_size = (uint32_t)(strlen(text) + 3) / 4 * 4,
             data_size = (uint32_t)d->data.bytes.count;
    sinew_buffer file = {.arena = d->bed->arena};
    sinew_buffer_string(&file, "glTF");
    sinew_buffer_append(&file, (const uint32_t[]){2, 28 + text_size + data_size, text_size}, 12);
    sinew_buffer_string(&file, "JSON");
    sinew_buffer_string(&file, text);
    sinew_buffer_pad(&file, 4, ' ');
    sinew_buffer_append(&file, &data_size, 4);
    sinew_buffer_append(&file, "BIN", 4);
    sinew_buffer_append(&file, d->data.bytes.items, data_size);
    return sinew_buffer_bytes(&file);
}

static sinew_scene *try_scene(document *d, const char *members)
{
    return sinew_scene_read(d->bed->context, document_glb(d, members), bed_path(d->bed, "test.glb"),
                            NULL);
}

sinew_scene *document_scene(document *d, const char *members)
{
    sinew_scene *scene = try_scene(d, members);
    assert_ok(d->bed, scene);
    return scene;
}

sinew_model *document_model(document *d, const char *members)
{
    return finish_scene(d->bed, try_scene(d, members));
}

const char *document_error(document *d, const char *members)
{
    assert_null(try_scene(d, members));
    assert_error(d->bed, "test.glb: ");
    return sinew_context_error(d->bed->context);
}
