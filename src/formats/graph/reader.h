/* Reading the values and records of a graph's JSON. An error names `path`, and `key` if there is
 * one. */
#ifndef SINEW_FORMATS_GRAPH_READER_H
#define SINEW_FORMATS_GRAPH_READER_H

#include "formats/graph/graph.h"
#include "graph/path.h"

#include <math.h>

typedef struct reader {
    sinew_context *context;
    sinew_arena *scratch, *kept;
    sinew_blueprint *blueprint;
    sinew_node **named_nodes; /* those under "nodes" */
    name_list node_names;
} reader;

static inline bool expect(const reader *r, const char *path, const char *key, bool right,
                          const char *what)
{
    return right || FAIL_AT(r, path, key, "it should be %s", what);
}

static inline bool is_count(const json_t *json)
{
    double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number < UINT32_MAX && number == floor(number);
}

bool sinew_graph_json_text(const reader *r, const char *path, const char *key, const json_t *json,
                           const char **text);
bool sinew_graph_json_float(const reader *r, const char *path, const char *key, const json_t *json,
                            float *number);

/* A name or an index. */
bool sinew_graph_json_clip(const reader *r, const char *path, const char *key, const json_t *json,
                           const char **clip);

bool sinew_graph_json_field(const reader *r, const char *path, const field *f, const json_t *json,
                            void *at);

/* Any other key is an error, so that a mistyped one is not passed over. One that starts with an
 * underscore is the user's own. */
bool sinew_graph_json_keys(const reader *r, const char *path, json_t *json, name_list known);

/* Reads the fields that a kind of node has. `others` are keys that the caller reads, or NULL. */
bool sinew_graph_json_record(const reader *r, const char *path, json_t *json,
                             const record_schema *schema, sinew_node_kind kind,
                             const char *const others[3], void *record);

/* An array of records, which may be absent. */
bool sinew_graph_json_records(const reader *r, const char *path, const char *key,
                              const json_t *owner, void *list, const record_schema *schema);

#endif
