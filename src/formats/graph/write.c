/* A blueprint as JSON. Defaults are left out, a named node is written once under "nodes", and any
 * other where it is used. */
#include "io/write.h"
#include "formats/graph/graph.h"

#include <math.h>

typedef struct writer {
    json_builder json;
    const sinew_blueprint *blueprint;
    uint32_t node_count;
    const char *fault; /* why it has no JSON form, or NULL */
} writer;

static json_t *new_text(writer *w, const char *text)
{
    json_t *json = text ? json_string(text) : NULL;
    w->fault = json ? w->fault : "a name is missing, or is not UTF-8";
    return json;
}

static json_t *new_number(writer *w, float number)
{
    w->fault = isfinite(number) ? w->fault : "a number is NaN or infinite";
    return isfinite(number) ? sinew_json_new_float(number) : NULL;
}

static const char *as_key(writer *w, const char *name)
{
    json_decref(new_text(w, name));
    return w->fault ? "" : name;
}

static json_t *new_value(writer *w, sinew_value value)
{
    return value.parameter ? new_text(w, value.parameter) : new_number(w, value.constant);
}

static json_t *new_point(writer *w, sinew_point point)
{
    const sinew_value values[] = {point.x, point.y, point.z};
    if (point.joint && point_is_unset(&(sinew_point){NULL, point.x, point.y, point.z}))
        return new_text(w, point.joint);
    json_t *json = json_array();
    if (point.joint)
        sinew_json_push(&w->json, json, new_text(w, point.joint));
    for (size_t i = 0; i < SINEW_COUNT(values); i++)
        sinew_json_push(&w->json, json, new_value(w, values[i]));
    return json;
}

static void write_field(writer *w, json_t *object, const field *f, const void *at,
                        const void *usual)
{
    const sinew_value *value = at, *usual_value = usual;
    const sinew_vec3 *v = at, *usual_v = usual;
    json_t *json = NULL;
    if (f->type == FIELD_TEXT && *(const char *const *)at)
        json = new_text(w, *(const char *const *)at);
    else if (f->type == FIELD_VALUE &&
             (f->required || value->parameter || value->constant != usual_value->constant))
        json = new_value(w, *value);
    else if (f->type == FIELD_POINT && (f->required || !point_is_unset(at)))
        json = new_point(w, *(const sinew_point *)at);
    else if (f->type == FIELD_VECTOR &&
             (v->x != usual_v->x || v->y != usual_v->y || v->z != usual_v->z))
        json = new_point(w, (sinew_point){NULL, {v->x}, {v->y}, {v->z}});
    else if (f->type == FIELD_FLOAT && *(const float *)at != *(const float *)usual)
        json = new_number(w, *(const float *)at);
    else if (f->type == FIELD_FLAG && *(const bool *)at != *(const bool *)usual)
        json = json_boolean(*(const bool *)at);
    else if (f->type == FIELD_COUNT && *(const uint32_t *)at != *(const uint32_t *)usual)
        json = json_integer(*(const uint32_t *)at);
    else if (f->type == FIELD_CHOICE && *(const uint32_t *)at != *(const uint32_t *)usual)
        json = new_text(w, *(const uint32_t *)at < f->choices.count
                               ? f->choices.names[*(const uint32_t *)at]
                               : NULL);
    else
        return;
    sinew_json_set(&w->json, object, f->key, json);
}

static json_t *write_record(writer *w, const record_schema *schema, sinew_node_kind kind,
                            const void *record)
{
    json_t *object = json_object();
    for (const field *f = schema->fields; f < schema->fields + schema->field_count; f++)
        if (field_is_in_json(f, kind))
            write_field(w, object, f, (const char *)record + f->offset,
                        (const char *)schema->defaults + f->offset);
    return object;
}

static void write_records(writer *w, json_t *object, const char *key, const void *first,
                          const record_schema *schema)
{
    for (const void *record = first; record; record = next_record(record))
        sinew_json_push(&w->json, sinew_json_list(&w->json, object, key),
                        write_record(w, schema, SINEW_NODE_MACHINE, record));
}

static json_t *write_node(writer *w, const sinew_node *node, uint32_t depth);

static bool names_a_node(const writer *w, const char *name)
{
    for (const sinew_node *node = w->blueprint->nodes; node; node = node->next)
        if (node->name && strcmp(node->name, name) == 0)
            return true;
    return false;
}

/* A player with nothing but a clip is that clip's name. */
static json_t *write_use(writer *w, const sinew_node *node, uint32_t depth)
{
    if (!node || node->name)
        return new_text(w, node ? node->name : NULL);
    json_t *json = write_node(w, node, depth + 1);
    if (node->kind != SINEW_NODE_PLAYER || json_object_size(json) != 1 || !node->clip ||
        names_a_node(w, node->clip))
        return json;
    json_decref(json);
    return new_text(w, node->clip);
}

static void write_input(writer *w, json_t *json, const sinew_node *node, const sinew_input *input,
                        uint32_t index, uint32_t depth)
{
    const kind_schema *kind = &sinew_kind_schemas[node->kind];
    if (node->kind == SINEW_NODE_MACHINE) {
        json_t *states = sinew_json_child(&w->json, json, kind->list);
        const char *name = as_key(w, input->state);
        w->fault = json_object_get(states, name) ? "two states have one name" : w->fault;
        sinew_json_set(&w->json, states, name, write_use(w, input->node, depth));
    } else if (kind->list) {
        json_t *listed = write_record(w, &sinew_input_schema, node->kind, input);
        sinew_json_set(&w->json, listed, "play", write_use(w, input->node, depth));
        sinew_json_push(&w->json, sinew_json_list(&w->json, json, kind->list), listed);
    } else if (index < SINEW_COUNT(kind->roles) && kind->roles[index]) {
        sinew_json_set(&w->json, json, kind->roles[index], write_use(w, input->node, depth));
    } else {
        w->fault = "a node has too many inputs";
    }
}

static json_t *write_node(writer *w, const sinew_node *node, uint32_t depth)
{
    if (depth > MOST_DEPTH || ++w->node_count > MOST_NODES || (unsigned)node->kind >= KIND_COUNT)
        w->fault = "its nodes are too many, nest too deep, or are of an unknown kind";
    if (w->fault || node->kind == SINEW_NODE_REST)
        return json_null();
    json_t *json = write_record(w, &sinew_node_schema, node->kind, node);
    uint32_t index = 0;
    for (const sinew_input *input = node->inputs; input; input = input->next)
        write_input(w, json, node, input, index++, depth);
    for (const list_schema *list = sinew_list_schemas; list < sinew_list_schemas + LIST_COUNT;
         list++)
        write_records(w, json, list->key, next_record(list_head(node, list)), list->records);
    return json;
}

/* Sets a name that must be new in the document's object `key`. */
static void define(writer *w, json_t *document, const char *key, const char *name, json_t *value)
{
    json_t *object = sinew_json_child(&w->json, document, key);
    name = as_key(w, name);
    w->fault = json_object_get(object, name) ? "two nodes or parameters have one name" : w->fault;
    sinew_json_set(&w->json, object, name, value);
}

static json_t *write_document(writer *w)
{
    const sinew_blueprint *b = w->blueprint;
    json_t *json = json_object();
    sinew_json_set(&w->json, json, "version", json_integer(GRAPH_VERSION));
    for (const sinew_parameter *p = b->parameters; p; p = p->next)
        define(w, json, "parameters", p->name,
               p->type == SINEW_PARAMETER_NUMBER ? new_number(w, p->initial)
               : p->type == SINEW_PARAMETER_FLAG ? json_boolean(p->initial != 0)
                                                 : json_string("trigger"));
    for (const sinew_mask_part *part = b->mask_parts; part; part = part->next)
        sinew_json_set(&w->json,
                       sinew_json_child(&w->json, sinew_json_child(&w->json, json, "masks"),
                                        as_key(w, part->mask)),
                       as_key(w, part->target), new_number(w, part->weight));
    write_records(w, json, "events", b->events, &sinew_event_schema);
    json_t *markers =
        b->markers || !b->find_feet ? sinew_json_list(&w->json, json, "markers") : NULL;
    for (const sinew_marker *marker = b->markers; marker; marker = marker->next)
        sinew_json_push(&w->json, markers, new_text(w, marker->name));
    if (b->root_joint)
        sinew_json_set(&w->json, json, "root_motion",
                       write_record(w, &sinew_head_schema, SINEW_NODE_REST, b));
    for (const sinew_node *node = b->nodes; node; node = node->next)
        if (node->name)
            define(w, json, "nodes", node->name, write_node(w, node, 1));
    sinew_json_set(&w->json, json, "root", write_use(w, b->root, 0));
    return json;
}

bool sinew_blueprint_save(sinew_context *context, const sinew_blueprint *blueprint,
                          const char *path)
{
    sinew_arena scratch = {.context = context};
    sinew_buffer text = {.arena = &scratch};
    writer w = {.blueprint = blueprint};
    json_t *json = sinew_blueprint_is_whole(context, blueprint) ? write_document(&w) : NULL;
    bool ok = sinew_blueprint_is_whole(context, blueprint) &&
              (!w.fault || sinew_fail(context, "%s", w.fault)) &&
              sinew_json_dump(&w.json, json, true, &text);
    sinew_bytes bytes = sinew_buffer_bytes(&text);
    ok = ok ? sinew_write_file(context, path, &bytes, 1) : sinew_blame(context, "%s", path);
    json_decref(json);
    sinew_arena_release(&scratch);
    return ok;
}
