#include "io/json.h"
#include "io/text.h"
#include "io/write.h"

void sinew_json_set(json_builder *builder, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        builder->failed = true;
}

uint32_t sinew_json_push(json_builder *builder, json_t *array, json_t *value)
{
    size_t index = json_array_size(array);
    if (json_array_append_new(array, value) != 0)
        builder->failed = true;
    return (uint32_t)index;
}

json_t *sinew_json_child(json_builder *builder, json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        sinew_json_set(builder, object, key, json_object());
    return json_object_get(object, key);
}

json_t *sinew_json_list(json_builder *builder, json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        sinew_json_set(builder, object, key, json_array());
    return json_object_get(object, key);
}

json_t *sinew_json_new_float(float value)
{
    char text[SINEW_NUMBER_BYTES];
    double shortest = value;
    sinew_format_float(text, value);
    sinew_parse_number(text, text + strlen(text), &shortest);
    return json_real(shortest);
}

json_t *sinew_json_new_floats(const void *values, size_t count)
{
    json_builder builder = {0};
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)values + i * sizeof value, sizeof value);
        sinew_json_push(&builder, array, sinew_json_new_float(value));
    }
    if (!builder.failed)
        return array;
    json_decref(array);
    return NULL;
}

static int append_text(const char *text, size_t size, void *buffer)
{
    sinew_buffer_append(buffer, text, size);
    return 0;
}

bool sinew_json_dump(const json_builder *builder, const json_t *json, bool indented,
                     sinew_buffer *text)
{
    size_t flags = JSON_REAL_PRECISION(9) | (indented ? JSON_INDENT(2) : JSON_COMPACT);
    if (builder->failed || json_dump_callback(json, append_text, text, flags) != 0)
        return sinew_fail_as(text->arena->context, SINEW_ERROR_MEMORY, "no memory for its JSON");
    if (indented)
        sinew_buffer_string(text, "\n");
    return !text->failed;
}

bool sinew_json_write_file(sinew_context *context, const json_builder *builder, json_t *json,
                           const char *path)
{
    sinew_arena scratch = {.context = context};
    sinew_buffer text = {.arena = &scratch};
    bool ok =
        sinew_json_dump(builder, json, true, &text) &&
        sinew_write_file(context, path, &(sinew_bytes){text.bytes.items, text.bytes.count}, 1);
    json_decref(json);
    sinew_arena_release(&scratch);
    return ok;
}
