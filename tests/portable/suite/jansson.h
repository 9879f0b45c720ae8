/* The part of jansson that reading a graph or a rig map uses, for targets that have no jansson. It
 * reads the JSON that tests write, which has no escapes in its strings. */
#ifndef SINEW_TESTS_SUITE_JANSSON_H
#define SINEW_TESTS_SUITE_JANSSON_H

#include <stdbool.h>
#include <stddef.h>

typedef enum json_type {
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_STRING,
    JSON_TRUE,
    JSON_FALSE,
    JSON_NULL,
    JSON_REAL /* last, as the one with no opening token */
} json_type;

typedef struct json_t {
    json_type type;
    char *key, *string;
    double number;
    struct json_t *first, *next; /* its first member, and the one after it in its parent */
} json_t;

typedef struct json_error_t {
    int line, column;
    const char *text;
} json_error_t;

enum { JSON_DECODE_INT_AS_REAL = 1, JSON_REJECT_DUPLICATES = 2, JSON_PARSER_MAX_DEPTH = 2048 };
enum { json_error_invalid_syntax, json_error_out_of_memory, json_error_stack_overflow };
#define json_error_code(error) json_error_invalid_syntax

json_t *json_loadb(const char *text, size_t size, size_t flags, json_error_t *error);
void json_decref(json_t *json);
bool json_equal(const json_t *a, const json_t *b);

static inline bool json_has_type(const json_t *json, json_type type)
{
    return json && json->type == type;
}

#define json_typeof(json) ((json)->type)
#define json_is_object(json) json_has_type(json, JSON_OBJECT)
#define json_is_array(json) json_has_type(json, JSON_ARRAY)
#define json_is_string(json) json_has_type(json, JSON_STRING)
#define json_is_number(json) json_has_type(json, JSON_REAL)
#define json_is_true(json) json_has_type(json, JSON_TRUE)
#define json_is_boolean(json) (json_is_true(json) || json_has_type(json, JSON_FALSE))
#define json_is_null(json) json_has_type(json, JSON_NULL)

static inline const char *json_string_value(const json_t *json)
{
    return json ? json->string : NULL;
}

static inline double json_number_value(const json_t *json)
{
    return json ? json->number : 0;
}

size_t json_array_size(const json_t *array);
json_t *json_array_get(const json_t *array, size_t index);
size_t json_object_size(const json_t *object);
json_t *json_object_get(const json_t *object, const char *key);

#define json_object_iter(object) (json_is_object(object) ? (object)->first : NULL)
#define json_object_iter_value(at) ((json_t *)(at))
#define json_object_iter_key(at) (json_object_iter_value(at)->key)
#define json_object_iter_next(object, at) (json_object_iter_value(at)->next)
#define json_object_foreach(object, name, value)                                                   \
    for ((value) = json_object_iter(object); (value) && ((name) = (value)->key);                   \
         (value) = (value)->next)

#endif
