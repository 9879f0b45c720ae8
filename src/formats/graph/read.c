/* A blueprint from JSON, which docs/graphs.md describes. */
#include "io/read.h"
#include "formats/graph/reader.h"
#include "io/text.h"

static bool read_node(const reader *r, const char *path, json_t *json, uint32_t depth,
                      sinew_node *node);

/* A string is the node of that name if there is one. */
static bool read_input(const reader *r, const char *owner_path, const sinew_node *owner,
                       sinew_input *input, uint32_t index, json_t *json, uint32_t depth)
{
    uint32_t named = json_is_string(json) ? sinew_name_index(r->node_names, json_string_value(json))
                                          : SINEW_NONE;
    if (named != SINEW_NONE) {
        input->node = r->named_nodes[named];
        return true;
    }
    const char *path = sinew_node_path(r->scratch, owner_path, owner, input, index);
    input->node = sinew_blueprint_add_node(r->blueprint, SINEW_NODE_PLAYER);
    return path && sinew_blueprint_is_whole(r->context, r->blueprint) &&
           (json || FAIL_AT(r, path, NULL, "it is missing")) &&
           read_node(r, path, json, depth + 1, input->node);
}

/* NULL on failure. */
static sinew_input *add_input(const reader *r, sinew_node *owner)
{
    sinew_input *input = sinew_blueprint_add_input(r->blueprint, owner, NULL);
    return sinew_blueprint_is_whole(r->context, r->blueprint) ? input : NULL;
}

static bool read_states(const reader *r, const char *path, json_t *states, uint32_t depth,
                        sinew_node *node)
{
    const char *name;
    json_t *json;
    json_object_foreach (states, name, json) {
        sinew_input *input = add_input(r, node);
        if (!input || !(input->state = sinew_arena_string(r->kept, name)) ||
            !read_input(r, path, node, input, 0, json, depth))
            return false;
    }
    return expect(r, path, "states", !states || json_is_object(states), "an object");
}

static bool read_listed(const reader *r, const char *path, const json_t *list, uint32_t depth,
                        sinew_node *node)
{
    for (uint32_t i = 0; i < json_array_size(list); i++) {
        const char *own = sinew_arena_format(r->scratch, "%s.inputs[%u]", path, i);
        json_t *json = json_array_get(list, i);
        sinew_input *input = own ? add_input(r, node) : NULL;
        if (!input ||
            !sinew_graph_json_record(r, own, json, &sinew_input_schema, node->kind,
                                     (const char *[3]){"play"}, input) ||
            !read_input(r, path, node, input, i, json_object_get(json, "play"), depth))
            return false;
    }
    return expect(r, path, "inputs", !list || json_is_array(list), "an array");
}

static bool read_inputs(const reader *r, const char *path, const json_t *json, uint32_t depth,
                        sinew_node *node)
{
    const kind_schema *kind = &sinew_kind_schemas[node->kind];
    if (node->kind == SINEW_NODE_MACHINE)
        return read_states(r, path, sinew_json_get(json, kind->list), depth, node);
    if (kind->list)
        return read_listed(r, path, sinew_json_get(json, kind->list), depth, node);
    for (uint32_t i = 0; i < SINEW_COUNT(kind->roles) && kind->roles[i]; i++) {
        json_t *own = json_object_get(json, kind->roles[i]);
        if (!own && i >= kind->least_inputs)
            break;
        sinew_input *input = add_input(r, node);
        if (!input || !read_input(r, path, node, input, i, own, depth))
            return false;
    }
    return true;
}

static bool read_node(const reader *r, const char *path, json_t *json, uint32_t depth,
                      sinew_node *node)
{
    if (depth > MOST_DEPTH)
        return sinew_fail_as(r->context, SINEW_ERROR_LIMIT, "its nodes nest more than %d deep",
                             MOST_DEPTH);
    if (json_is_null(json)) {
        node->kind = SINEW_NODE_REST;
        return true;
    }
    if (json_is_string(json) || is_count(json))
        return sinew_graph_json_clip(r, path, NULL, json, &node->clip);
    const json_t *type = sinew_json_get(json, "type");
    if (!expect(r, path, NULL, json_is_object(json), "a name, a clip's index, an object or null") ||
        (type && !sinew_graph_json_field(r, path, sinew_node_schema.fields, type, &node->kind)))
        return false;
    if (!type && !sinew_json_get(json, "clip"))
        return FAIL_AT(r, path, NULL, "it has neither a \"type\" nor a \"clip\"");
    const kind_schema *kind = &sinew_kind_schemas[node->kind];
    const char *others[3] = {kind->list ? kind->list : kind->roles[0], kind->roles[1]};
    const list_schema *const end = sinew_list_schemas + LIST_COUNT;
    for (const list_schema *list = sinew_list_schemas; list < end; list++)
        if (list->kind == node->kind)
            others[others[1] ? 2 : 1] = list->key;
    bool ok =
        sinew_graph_json_record(r, path, json, &sinew_node_schema, node->kind, others, node) &&
        read_inputs(r, path, json, depth, node);
    for (const list_schema *list = sinew_list_schemas; ok && list < end; list++)
        ok = list->kind != node->kind ||
             sinew_graph_json_records(r, path, list->key, json, list_head(node, list),
                                      list->records);
    return ok;
}

/* A node that is only another's name is a copy of that one. Its own name means a clip. */
static json_t *find_definition(const reader *r, const char *path, const json_t *named,
                               const char *name)
{
    for (uint32_t hops = 0; hops < MOST_DEPTH; hops++) {
        json_t *json = json_object_get(named, name);
        const char *other = json_string_value(json);
        if (!other || strcmp(other, name) == 0 || !json_object_get(named, other))
            return json;
        name = other;
    }
    (void)FAIL_AT(r, path, NULL, "it names nodes that only name one another");
    return NULL;
}

/* All are made before any is read, so that each may name any other. */
static bool read_named_nodes(reader *r, json_t *named)
{
    const char **names = SINEW_NEW(r->scratch, const char *, json_object_size(named));
    const char *name;
    json_t *json;
    r->named_nodes = SINEW_NEW(r->scratch, sinew_node *, json_object_size(named));
    r->node_names.names = names;
    if (!names || !r->named_nodes ||
        !sinew_within_limit(r->context, json_object_size(named), MOST_NODES, "nodes"))
        return false;
    json_object_foreach (named, name, json) {
        sinew_node *node = sinew_blueprint_add_node(r->blueprint, SINEW_NODE_PLAYER);
        r->named_nodes[r->node_names.count] = node;
        names[r->node_names.count++] = node->name = sinew_arena_string(r->kept, name);
        if (!node->name || !sinew_blueprint_is_whole(r->context, r->blueprint))
            return false;
    }
    for (uint32_t i = 0; i < r->node_names.count; i++) {
        const char *path = sinew_arena_format(r->scratch, "nodes.%s", names[i]);
        json = path ? find_definition(r, path, named, names[i]) : NULL;
        if (!json || !read_node(r, path, json, 1, r->named_nodes[i]))
            return false;
    }
    return true;
}

static bool read_parameters(const reader *r, json_t *parameters)
{
    const char *name;
    json_t *json;
    json_object_foreach (parameters, name, json) {
        bool trigger = json_is_string(json) && strcmp(json_string_value(json), "trigger") == 0;
        sinew_parameter *p =
            sinew_blueprint_add_parameter(r->blueprint, sinew_arena_string(r->kept, name),
                                          trigger                 ? SINEW_PARAMETER_TRIGGER
                                          : json_is_boolean(json) ? SINEW_PARAMETER_FLAG
                                                                  : SINEW_PARAMETER_NUMBER);
        p->initial = json_is_true(json);
        if (!p->name || (p->type == SINEW_PARAMETER_NUMBER &&
                         !(expect(r, "parameters", name, json_is_number(json),
                                  "a number, true, false or \"trigger\"") &&
                           sinew_graph_json_float(r, "parameters", name, json, &p->initial))))
            return false;
    }
    return true;
}

static bool read_masks(const reader *r, json_t *masks)
{
    const char *name, *target;
    json_t *mask, *weight;
    json_object_foreach (masks, name, mask) {
        const char *kept = sinew_arena_string(r->kept, name),
                   *path = sinew_arena_format(r->scratch, "masks.%s", name);
        if (!kept || !path ||
            !expect(r, path, NULL, json_object_size(mask) > 0, "an object of joints and weights"))
            return false;
        json_object_foreach (mask, target, weight) {
            sinew_mask_part *part = sinew_blueprint_add_mask_part(
                r->blueprint, kept, sinew_arena_string(r->kept, target), 0);
            if (!part->target || !sinew_graph_json_float(r, path, target, weight, &part->weight))
                return false;
        }
    }
    return true;
}

static bool read_markers(const reader *r, const json_t *markers)
{
    bool ok = !markers || expect(r, "markers", NULL, json_is_array(markers), "an array of names");
    r->blueprint->find_feet = !markers;
    for (size_t i = 0; ok && i < json_array_size(markers); i++)
        ok = sinew_graph_json_text(r, "markers", NULL, json_array_get(markers, i),
                                   &sinew_blueprint_add_marker(r->blueprint, NULL)->name);
    return ok;
}

static bool read_document(reader *r, json_t *json)
{
    static const char *const keys[] = {"version", "parameters",  "masks", "events",
                                       "markers", "root_motion", "nodes", "root"};
    sinew_blueprint *b = r->blueprint;
    json_t *parameters = NULL, *masks = NULL, *motion = NULL, *named = NULL;
    sinew_input root = {0};
    bool ok =
        sinew_json_version(r->context, json, GRAPH_VERSION) &&
        sinew_graph_json_keys(r, "", json, (name_list){keys, SINEW_COUNT(keys)}) &&
        sinew_json_object(r->context, json, "parameters", &parameters) &&
        sinew_json_object(r->context, json, "masks", &masks) &&
        sinew_json_object(r->context, json, "root_motion", &motion) &&
        sinew_json_object(r->context, json, "nodes", &named) && read_parameters(r, parameters) &&
        read_masks(r, masks) &&
        sinew_graph_json_records(r, "", "events", json, &b->events, &sinew_event_schema) &&
        read_markers(r, sinew_json_get(json, "markers")) &&
        (!motion || (sinew_graph_json_record(r, "root_motion", motion, &sinew_head_schema,
                                             SINEW_NODE_REST, NULL, b) &&
                     (b->root_joint || FAIL_AT(r, "root_motion", "joint", "it is missing")))) &&
        read_named_nodes(r, named) &&
        read_input(r, NULL, NULL, &root, 0, json_object_get(json, "root"), 0);
    b->root = root.node;
    return ok && sinew_blueprint_is_whole(r->context, b);
}

sinew_blueprint *sinew_blueprint_read(sinew_context *context, sinew_bytes text)
{
    sinew_arena scratch = {.context = context};
    json_t *json =
        sinew_decode_text(&scratch, text, &text) ? sinew_json_parse_typed(context, text) : NULL;
    sinew_blueprint *blueprint = json ? sinew_blueprint_create(context) : NULL;
    if (blueprint &&
        !read_document(&(reader){context, &scratch, sinew_blueprint_arena(blueprint), blueprint},
                       json)) {
        sinew_blueprint_destroy(blueprint);
        blueprint = NULL;
    }
    json_decref(json);
    sinew_arena_release(&scratch);
    return blueprint;
}

sinew_blueprint *sinew_blueprint_load(sinew_context *context, const char *path)
{
    sinew_arena scratch = {.context = context};
    sinew_bytes text;
    sinew_blueprint *blueprint =
        sinew_read_file(&scratch, path, &text) ? sinew_blueprint_read(context, text) : NULL;
    if (!blueprint)
        sinew_prefix_error(context, "%s", path);
    sinew_arena_release(&scratch);
    return blueprint;
}
