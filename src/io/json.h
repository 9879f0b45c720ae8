/* Reading JSON with errors that name the field, and writing it, over jansson.
 *
 * A getter whose key is absent or null leaves `*value` as it was and succeeds: set the default
 * first. `object` may be NULL, and then every key is absent. */
#ifndef SINEW_IO_JSON_H
#define SINEW_IO_JSON_H

#include "io/buffer.h"

#include <jansson.h>

/* An object, to release with json_decref. The error gives the line and column. */
json_t *sinew_json_parse(sinew_context *context, sinew_bytes text);

/* The same for a text that a person typed, in which a repeated key is an error too. */
json_t *sinew_json_parse_typed(sinew_context *context, sinew_bytes text);

/* NULL if absent or null. */
json_t *sinew_json_get(const json_t *object, const char *key);
/* Fails if absent or null. */
bool sinew_json_require(sinew_context *context, const json_t *object, const char *key);
/* Fails as unsupported if the document has a "version", and it is not the one that is `known`. */
bool sinew_json_version(sinew_context *context, const json_t *document, uint32_t known);

bool sinew_json_object(sinew_context *context, const json_t *object, const char *key,
                       json_t **value);
bool sinew_json_array(sinew_context *context, const json_t *object, const char *key,
                      json_t **value);
/* An array whose every element is an object. */
bool sinew_json_objects(sinew_context *context, const json_t *object, const char *key,
                        json_t **value);
bool sinew_json_string(sinew_context *context, const json_t *object, const char *key,
                       const char **value);
bool sinew_json_bool(sinew_context *context, const json_t *object, const char *key, bool *value);
bool sinew_json_float(sinew_context *context, const json_t *object, const char *key, float *value);
/* An array of exactly `count` numbers. */
bool sinew_json_floats(sinew_context *context, const json_t *object, const char *key, void *values,
                       size_t count);
/* A whole number from 0 to 2^32 - 2. */
bool sinew_json_uint(sinew_context *context, const json_t *object, const char *key,
                     uint32_t *value);
/* A whole number below `count`. */
bool sinew_json_index(sinew_context *context, const json_t *object, const char *key, size_t count,
                      uint32_t *value);
/* The same of a value in hand, which errors call `what`. */
bool sinew_json_as_index(sinew_context *context, const json_t *json, const char *what, size_t count,
                         uint32_t *value);
/* One of `count` strings; `*value` becomes its position among them. */
bool sinew_json_choice(sinew_context *context, const json_t *object, const char *key,
                       const char *const *choices, size_t count, int *value);

/* Builds documents without a check at each call: a value that could not be made or attached sets
 * `failed`, and NULL parents and values are safe. Each call takes over `value`. */
typedef struct json_builder {
    bool failed;
} json_builder;

void sinew_json_set(json_builder *builder, json_t *object, const char *key, json_t *value);
/* Returns the value's index. */
uint32_t sinew_json_push(json_builder *builder, json_t *array, json_t *value);
/* The object or array under `key`, made if it is not there yet. */
json_t *sinew_json_child(json_builder *builder, json_t *object, const char *key);
json_t *sinew_json_list(json_builder *builder, json_t *object, const char *key);

/* Numbers that print with the fewest digits that read back as the same float. */
json_t *sinew_json_new_float(float value);
json_t *sinew_json_new_floats(const void *values, size_t count);

/* Appends the document's text, indented or not; fails if the builder or the buffer has. */
bool sinew_json_dump(const json_builder *builder, const json_t *json, bool indented,
                     sinew_buffer *text);
/* Writes it indented, whole or not at all, and releases it. */
bool sinew_json_write_file(sinew_context *context, const json_builder *builder, json_t *json,
                           const char *path);

#endif
