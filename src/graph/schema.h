/* The records of a blueprint, field by field, for whatever reads or writes one. */
#ifndef SINEW_GRAPH_SCHEMA_H
#define SINEW_GRAPH_SCHEMA_H

#include "base/arena.h"
#include "graph/names.h"

#include <sinew/blueprint.h>

typedef enum field_type {
    FIELD_TEXT,
    FIELD_FLOAT,
    FIELD_VALUE,
    FIELD_FLAG,
    FIELD_COUNT,
    FIELD_CHOICE,
    FIELD_VECTOR,
    FIELD_POINT
} field_type;

typedef struct field {
    const char *key; /* in JSON */
    field_type type;
    uint32_t offset;
    uint32_t kinds; /* a bit for each kind of node that reads it; 0 is all */
    bool required;  /* in JSON, even at its default */
    name_list choices;
} field;

/* Files keep fields by their place, so new ones go at the end. */
typedef struct record_schema {
    const field *fields;
    uint32_t field_count;
    const void *defaults;
    size_t size;
} record_schema;

extern const record_schema sinew_head_schema, sinew_node_schema, sinew_input_schema,
    sinew_transition_schema, sinew_parameter_schema, sinew_mask_part_schema, sinew_event_schema,
    sinew_marker_schema, sinew_limit_schema, sinew_leg_schema, sinew_chain_schema,
    sinew_collider_schema;

/* The lists of records that a kind of node has, beside its inputs. */
typedef struct list_schema {
    const char *key;
    const record_schema *records;
    sinew_node_kind kind;
    uint32_t offset; /* of its head */
} list_schema;

enum { LIST_COUNT = 5 };
extern const list_schema sinew_list_schemas[LIST_COUNT];

static inline void *list_head(const sinew_node *owner, const list_schema *list)
{
    return (char *)owner + list->offset;
}

/* It has no joint, and is the constant 0. */
static inline bool point_is_unset(const sinew_point *p)
{
    return !p->joint && !p->x.parameter && !p->y.parameter && !p->z.parameter &&
           p->x.constant == 0 && p->y.constant == 0 && p->z.constant == 0;
}

/* How a kind of node holds its inputs: under `list`, or else each under its role. */
typedef struct kind_schema {
    const char *list;
    const char *roles[2];
    uint32_t least_inputs;
} kind_schema;

enum { KIND_COUNT = SINEW_NODE_MIRROR + 1 };
extern const kind_schema sinew_kind_schemas[KIND_COUNT];
extern const char *const sinew_kind_names[KIND_COUNT];

/* Nodes nest no deeper, and a graph has no more once each use of one is counted. */
enum { MOST_DEPTH = 64, MOST_NODES = 1 << 15 };

/* The JSON path of a node: where it is defined if it has a name, or else where it is used. `input`
 * is the owner's at `index`; for the root, the owner is NULL. */
const char *sinew_node_path(sinew_arena *arena, const char *owner_path, const sinew_node *owner,
                            const sinew_input *input, uint32_t index);

/* Every record starts with its link. */
static inline void *next_record(const void *record)
{
    void *next;
    memcpy(&next, record, sizeof next);
    return next;
}

/* Adds a record with its defaults to a list of the blueprint, given by the address of its head. */
void *sinew_blueprint_append(sinew_blueprint *blueprint, void *list, const record_schema *schema);
/* A record's place in its list. */
uint32_t sinew_record_index(const void *record);
sinew_arena *sinew_blueprint_arena(sinew_blueprint *blueprint);
/* Fails if an add has run out of memory. */
bool sinew_blueprint_is_whole(sinew_context *context, const sinew_blueprint *blueprint);

/* As the section GRPH of a .sinew file holds it. */
bool sinew_blueprint_encode(sinew_arena *arena, const sinew_blueprint *blueprint,
                            sinew_bytes *bytes);

#endif
