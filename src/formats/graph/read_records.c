#include "formats/graph/reader.h"

#include <float.h>

bool sinew_graph_json_text(const reader *r, const char *path, const char *key, const json_t *json,
                           const char **text)
{
    return expect(r, path, key, json_is_string(json), "a string") &&
           (*text = sinew_arena_string(r->kept, json_string_value(json))) != NULL;
}

bool sinew_graph_json_float(const reader *r, const char *path, const char *key, const json_t *json,
                            float *number)
{
    bool right = json_is_number(json) && fabs(json_number_value(json)) <= FLT_MAX;
    *number = right ? (float)json_number_value(json) : 0;
    return expect(r, path, key, right, "a number");
}

bool sinew_graph_json_clip(const reader *r, const char *path, const char *key, const json_t *json,
                           const char **clip)
{
    if (!is_count(json))
        return sinew_graph_json_text(r, path, key, json, clip);
    *clip = sinew_arena_format(r->kept, "%u", (unsigned)json_number_value(json));
    return *clip != NULL;
}

static bool read_value(const reader *r, const char *path, const char *key, const json_t *json,
                       sinew_value *value)
{
    if (json_is_string(json))
        return sinew_graph_json_text(r, path, key, json, &value->parameter);
    return expect(r, path, key, json_is_number(json), "a number, or a parameter's name") &&
           sinew_graph_json_float(r, path, key, json, &value->constant);
}

static bool read_vector(const reader *r, const char *path, const char *key, const json_t *json,
                        sinew_vec3 *v)
{
    return expect(r, path, key, json_array_size(json) == 3, "three numbers") &&
           sinew_graph_json_float(r, path, key, json_array_get(json, 0), &v->x) &&
           sinew_graph_json_float(r, path, key, json_array_get(json, 1), &v->y) &&
           sinew_graph_json_float(r, path, key, json_array_get(json, 2), &v->z);
}

/* A joint, three values, or a joint and then three values. */
static bool read_point(const reader *r, const char *path, const char *key, const json_t *json,
                       sinew_point *point)
{
    if (json_is_string(json))
        return sinew_graph_json_text(r, path, key, json, &point->joint);
    const size_t first = json_array_size(json) == 4;
    return expect(r, path, key, json_array_size(json) == first + 3,
                  "a joint's name, [x, y, z] or [joint, x, y, z]") &&
           (!first ||
            sinew_graph_json_text(r, path, key, json_array_get(json, 0), &point->joint)) &&
           read_value(r, path, key, json_array_get(json, first), &point->x) &&
           read_value(r, path, key, json_array_get(json, first + 1), &point->y) &&
           read_value(r, path, key, json_array_get(json, first + 2), &point->z);
}

bool sinew_graph_json_field(const reader *r, const char *path, const field *f, const json_t *json,
                            void *at)
{
    switch (f->type) {
    case FIELD_TEXT:
        if (strcmp(f->key, "clip") == 0 || strcmp(f->key, "reference") == 0)
            return sinew_graph_json_clip(r, path, f->key, json, at);
        return sinew_graph_json_text(r, path, f->key, json, at);
    case FIELD_VALUE:
        return read_value(r, path, f->key, json, at);
    case FIELD_VECTOR:
        return read_vector(r, path, f->key, json, at);
    case FIELD_POINT:
        return read_point(r, path, f->key, json, at);
    case FIELD_FLAG:
        *(bool *)at = json_is_true(json);
        return expect(r, path, f->key, json_is_boolean(json), "true or false");
    case FIELD_COUNT:
        *(uint32_t *)at = is_count(json) ? (uint32_t)json_number_value(json) : 0;
        return expect(r, path, f->key, is_count(json), "a whole number");
    case FIELD_CHOICE:
        return expect(r, path, f->key, json_is_string(json), "a string") &&
               (sinew_look_up(r->context, f->choices, f->key, json_string_value(json), at) ||
                BLAME_AT(r, path, f->key));
    default:
        return sinew_graph_json_float(r, path, f->key, json, at);
    }
}

enum { MOST_KEYS = 32 };

bool sinew_graph_json_keys(const reader *r, const char *path, json_t *json, name_list known)
{
    const char *key;
    json_t *value;
    uint32_t index;
    if (!expect(r, path, NULL, json_is_object(json), "an object"))
        return false;
    json_object_foreach (json, key, value) {
        if (*key != '_' && !sinew_look_up(r->context, known, "field", key, &index))
            return BLAME_AT(r, path, NULL);
    }
    return true;
}

bool sinew_graph_json_record(const reader *r, const char *path, json_t *json,
                             const record_schema *schema, sinew_node_kind kind,
                             const char *const others[3], void *record)
{
    const char *keys[MOST_KEYS];
    uint32_t count = 0;
    for (const field *f = schema->fields; f < schema->fields + schema->field_count; f++) {
        if (!field_is_in_json(f, kind))
            continue;
        const json_t *value = sinew_json_get(json, keys[count++] = f->key);
        if (value && !sinew_graph_json_field(r, path, f, value, (char *)record + f->offset))
            return false;
    }
    for (int i = 0; others && i < 3; i++)
        if (others[i])
            keys[count++] = others[i];
    if (!sinew_graph_json_keys(r, path, json, (name_list){keys, count}))
        return false;
    for (const field *f = schema->fields; f < schema->fields + schema->field_count; f++)
        if (f->required && field_is_in_json(f, kind) && !sinew_json_get(json, f->key))
            return FAIL_AT(r, path, f->key, "it is missing");
    return true;
}

bool sinew_graph_json_records(const reader *r, const char *path, const char *key,
                              const json_t *owner, void *list, const record_schema *schema)
{
    const json_t *array = sinew_json_get(owner, key);
    bool ok = !array || expect(r, path, key, json_is_array(array), "an array");
    for (size_t i = 0; ok && i < json_array_size(array); i++) {
        const char *own =
            sinew_arena_format(r->scratch, "%s%s%s[%zu]", path, *path ? "." : "", key, i);
        ok = own &&
             sinew_graph_json_record(r, own, json_array_get(array, i), schema, SINEW_NODE_MACHINE,
                                     NULL, sinew_blueprint_append(r->blueprint, list, schema));
    }
    return ok;
}
