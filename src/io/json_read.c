#include "io/counted.h"
#include "io/json.h"
#include "io/json_quick.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { ESCAPE_BYTES = 6 };

/* The UTF-16 unit of a \u escape that starts at `at`, or -1. */
static long escaped_unit(const char *at, const char *end)
{
    char digits[5] = "";
    if (end - at < ESCAPE_BYTES || at[0] != '\\' || at[1] != 'u')
        return -1;
    memcpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

/* JSON may escape NUL and half a surrogate pair, which a UTF-8 C string cannot hold and jansson
 * refuses. Turns each into U+FFFD, and counts them. */
static size_t replace_unholdable(char *at, const char *end)
{
    size_t count = 0;
    for (; end - at > 1; at += *at == '\\' ? 2 : 1) {
        long unit = escaped_unit(at, end);
        if (unit >= 0xD800 && unit < 0xDC00 &&
            (escaped_unit(at + ESCAPE_BYTES, end) & ~0x3FFL) == 0xDC00) {
            at += ESCAPE_BYTES;
        } else if (unit == 0 || (unit >= 0xD800 && unit < 0xE000)) {
            memcpy(at + 2, (const char[]){'F', 'F', 'F', 'D'}, 4);
            count++;
        }
    }
    return count;
}

/* Reading integers as reals lets 2.0 be an index, and keeps a huge number in someone's extras from
 * refusing the whole file. */
static json_t *load(const void *text, size_t size, json_error_t *error)
{
#ifdef SINEW_HAVE_SIMDJSON
    json_t *json = sinew_json_parse_quickly(text, size);
    if (json)
        return json;
#endif
    return json_loadb(text, size, JSON_DECODE_INT_AS_REAL, error);
}

/* For a text that was refused: `error` stays as it is if there is nothing to repair. */
static json_t *load_repaired(sinew_context *context, char *copy, size_t size, json_error_t *error)
{
    size_t count = replace_unholdable(copy, copy + size);
    json_t *json = count > 0 ? load(copy, size, error) : NULL;
    if (json)
        sinew_warn(context, "its JSON has %zu %s, read as U+FFFD",
                   COUNTED(count, "NUL or lone surrogate", "NULs or lone surrogates"));
    return json;
}

/* The parser's own limit bounds the recursion. */
static bool is_deeper(json_t *json, uint32_t levels)
{
    if (!json_is_array(json) && !json_is_object(json))
        return false;
    bool deeper = levels == 0;
    for (size_t i = 0, count = json_array_size(json); !deeper && i < count; i++)
        deeper = is_deeper(json_array_get(json, i), levels - 1);
    for (void *at = json_object_iter(json); !deeper && at; at = json_object_iter_next(json, at))
        deeper = is_deeper(json_object_iter_value(at), levels - 1);
    return deeper;
}

static json_t *object_or_error(sinew_context *context, json_t *json, const json_error_t *error)
{
    const uint32_t levels = SINEW_MIN(context->options.max_depth, JSON_PARSER_MAX_DEPTH);
    const bool too_deep =
        json ? is_deeper(json, levels) : json_error_code(error) == json_error_stack_overflow;
    if (json_is_object(json) && !too_deep)
        return json;
    if (too_deep)
        sinew_set_error(context, SINEW_ERROR_LIMIT,
                        "its JSON is nested past the limit of %u levels%s", levels,
                        levels < JSON_PARSER_MAX_DEPTH ? " (max_depth)" : "");
    else if (json)
        sinew_set_error(context, SINEW_ERROR_DATA, "its JSON is not an object");
    else if (json_error_code(error) == json_error_out_of_memory)
        sinew_set_error(context, SINEW_ERROR_MEMORY, "no memory for its JSON");
    else
        sinew_set_error(context, SINEW_ERROR_DATA, "JSON line %d, column %d: %s", error->line,
                        error->column, error->text);
    json_decref(json);
    return NULL;
}

json_t *sinew_json_parse(sinew_context *context, sinew_bytes text)
{
    /* Some writers pad with zero bytes. */
    while (text.size > 0 && text.data[text.size - 1] == 0)
        text.size--;
    json_error_t error;
    json_t *json = load(text.data, text.size, &error);
    if (!json && text.size > 0) {
        char *copy = sinew_allocate(context, text.size, 1);
        if (!copy)
            return NULL;
        json = load_repaired(context, memcpy(copy, text.data, text.size), text.size, &error);
        sinew_release(copy);
    }
    return object_or_error(context, json, &error);
}

json_t *sinew_json_parse_typed(sinew_context *context, sinew_bytes text)
{
    json_error_t error;
    json_t *json = json_loadb((const char *)text.data, text.size,
                              JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    return object_or_error(context, json, &error);
}

json_t *sinew_json_get(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

bool sinew_json_require(sinew_context *context, const json_t *object, const char *key)
{
    return sinew_json_get(object, key) || sinew_fail(context, "\"%s\" is missing", key);
}

static bool get_typed(sinew_context *context, const json_t *object, const char *key, json_type type,
                      const char *type_name, json_t **value)
{
    json_t *found = sinew_json_get(object, key);
    if (found && json_typeof(found) != type)
        return sinew_fail(context, "\"%s\" is not %s", key, type_name);
    if (found)
        *value = found;
    return true;
}

bool sinew_json_object(sinew_context *context, const json_t *object, const char *key,
                       json_t **value)
{
    return get_typed(context, object, key, JSON_OBJECT, "an object", value);
}

bool sinew_json_array(sinew_context *context, const json_t *object, const char *key, json_t **value)
{
    return get_typed(context, object, key, JSON_ARRAY, "an array", value);
}

bool sinew_json_objects(sinew_context *context, const json_t *object, const char *key,
                        json_t **value)
{
    if (!sinew_json_array(context, object, key, value))
        return false;
    for (size_t i = 0; i < json_array_size(*value); i++)
        if (!json_is_object(json_array_get(*value, i)))
            return sinew_fail(context, "item %zu of \"%s\" is not an object", i, key);
    return true;
}

bool sinew_json_string(sinew_context *context, const json_t *object, const char *key,
                       const char **value)
{
    json_t *found = NULL;
    if (!get_typed(context, object, key, JSON_STRING, "a string", &found))
        return false;
    if (found)
        *value = json_string_value(found);
    return true;
}

bool sinew_json_bool(sinew_context *context, const json_t *object, const char *key, bool *value)
{
    const json_t *found = sinew_json_get(object, key);
    if (found && !json_is_boolean(found))
        return sinew_fail(context, "\"%s\" is not true or false", key);
    if (found)
        *value = json_is_true(found);
    return true;
}

static bool to_float(const json_t *json, void *value)
{
    float number = (float)json_number_value(json);
    if (!json_is_number(json) || !isfinite(number))
        return false;
    memcpy(value, &number, sizeof number);
    return true;
}

bool sinew_json_float(sinew_context *context, const json_t *object, const char *key, float *value)
{
    const json_t *found = sinew_json_get(object, key);
    return !found || to_float(found, value) ||
           sinew_fail(context, "\"%s\" is not a number that a float can hold", key);
}

bool sinew_json_floats(sinew_context *context, const json_t *object, const char *key, void *values,
                       size_t count)
{
    const json_t *found = sinew_json_get(object, key);
    bool ok = !found || (json_is_array(found) && json_array_size(found) == count);
    for (size_t i = 0; ok && found && i < count; i++)
        ok = to_float(json_array_get(found, i), (char *)values + i * sizeof(float));
    return ok || sinew_fail(context, "\"%s\" is not an array of %zu numbers", key, count);
}

bool sinew_json_as_index(sinew_context *context, const json_t *json, const char *what, size_t count,
                         uint32_t *value)
{
    double number = json_number_value(json);
    if (!json_is_number(json) || number < 0 || number >= UINT32_MAX || number != floor(number))
        return sinew_fail(context, "\"%s\" is not a whole number from 0 to %u", what,
                          UINT32_MAX - 1);
    if (number >= (double)count)
        return sinew_fail(context, "\"%s\" names number %u, but there %s %zu", what,
                          (uint32_t)number, count == 1 ? "is" : "are", count);
    *value = (uint32_t)number;
    return true;
}

bool sinew_json_index(sinew_context *context, const json_t *object, const char *key, size_t count,
                      uint32_t *value)
{
    const json_t *found = sinew_json_get(object, key);
    return !found || sinew_json_as_index(context, found, key, count, value);
}

bool sinew_json_uint(sinew_context *context, const json_t *object, const char *key, uint32_t *value)
{
    return sinew_json_index(context, object, key, UINT32_MAX, value);
}

bool sinew_json_choice(sinew_context *context, const json_t *object, const char *key,
                       const char *const *choices, size_t count, int *value)
{
    const char *word = NULL;
    if (!sinew_json_string(context, object, key, &word))
        return false;
    for (size_t i = 0; word && i < count; i++) {
        if (choices[i] && strcmp(word, choices[i]) == 0) {
            *value = (int)i;
            return true;
        }
    }
    return !word || sinew_fail(context, "\"%s\" has the unknown value \"%s\"", key, word);
}

bool sinew_json_version(sinew_context *context, const json_t *document, uint32_t known)
{
    uint32_t version = known;
    return sinew_json_uint(context, document, "version", &version) &&
           (version == known ||
            sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                          "it is of version %u, and this sinew reads version %u", version, known));
}
