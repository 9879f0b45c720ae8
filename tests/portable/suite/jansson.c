#include <cmocka.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static char *copy_text(const char *text, size_t length)
{
    char *copy = calloc(length + 1, 1);
    assert_non_null(copy);
    return memcpy(copy, text, length);
}

typedef struct reader {
    char *at;
    bool failed; /* and then `at` stays at the fault */
} reader;

/* Passes over blanks, and then over `token` if that comes next. */
static bool take(reader *r, const char *token)
{
    r->at += strspn(r->at, " \t\r\n");
    bool found = !r->failed && strncmp(r->at, token, strlen(token)) == 0;
    r->at += found ? strlen(token) : 0;
    return found;
}

static void expect(reader *r, const char *token)
{
    r->failed = !take(r, token);
}

/* From after its opening quote. */
static char *read_string(reader *r)
{
    size_t length = r->failed ? 0 : strcspn(r->at, "\"\\");
    char *string = copy_text(r->at, length);
    r->at += length;
    expect(r, "\"");
    return string;
}

static json_t *read_value(reader *r);

static void read_members(reader *r, json_t *parent, const char *closer)
{
    for (json_t **last = &parent->first; !r->failed && !take(r, closer); last = &(*last)->next) {
        char *key = NULL;
        if (parent->first)
            expect(r, ",");
        if (parent->type == JSON_OBJECT) {
            expect(r, "\"");
            key = read_string(r);
            r->failed |= json_object_get(parent, key) != NULL;
            expect(r, ":");
        }
        *last = read_value(r);
        (*last)->key = key;
    }
}

static json_t *read_value(reader *r)
{
    static const char *const openers[] = {
        [JSON_OBJECT] = "{",  [JSON_ARRAY] = "[",     [JSON_STRING] = "\"",
        [JSON_TRUE] = "true", [JSON_FALSE] = "false", [JSON_NULL] = "null"};
    json_t *json = calloc(1, sizeof *json);
    assert_non_null(json);
    while (json->type < JSON_REAL && !take(r, openers[json->type]))
        json->type++;

    if (json->type == JSON_OBJECT || json->type == JSON_ARRAY) {
        read_members(r, json, json->type == JSON_OBJECT ? "}" : "]");
    } else if (json->type == JSON_STRING) {
        json->string = read_string(r);
    } else if (json->type == JSON_REAL && !r->failed) {
        const char *start = r->at;
        json->number = strtod(start, &r->at);
        r->failed = r->at == start;
    }
    return json;
}

json_t *json_loadb(const char *text, size_t size, size_t flags, json_error_t *error)
{
    (void)flags;
    char *copy = copy_text(text, size);
    reader r = {copy};
    json_t *json = read_value(&r);
    if (r.failed) {
        *error = (json_error_t){1, 0, "it is not JSON that the stand-in for jansson reads"};
        for (const char *c = copy; c < r.at; c++) {
            error->line += *c == '\n';
            error->column = *c == '\n' ? 0 : error->column + 1;
        }
        json_decref(json);
    }
    free(copy);
    return r.failed ? NULL : json;
}

void json_decref(json_t *json)
{
    for (json_t *next; json; json = next) {
        next = json->next;
        json_decref(json->first);
        free(json->key);
        free(json->string);
        free(json);
    }
}

static size_t count_members(const json_t *json)
{
    size_t count = 0;
    for (const json_t *member = json->first; member; member = member->next)
        count++;
    return count;
}

size_t json_array_size(const json_t *array)
{
    return json_is_array(array) ? count_members(array) : 0;
}

size_t json_object_size(const json_t *object)
{
    return json_is_object(object) ? count_members(object) : 0;
}

json_t *json_array_get(const json_t *array, size_t index)
{
    json_t *member = json_is_array(array) ? array->first : NULL;
    while (member && index-- > 0)
        member = member->next;
    return member;
}

json_t *json_object_get(const json_t *object, const char *key)
{
    json_t *member = json_object_iter(object);
    while (member && strcmp(member->key, key) != 0)
        member = member->next;
    return member;
}
