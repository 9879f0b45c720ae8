/* A blueprint in the section GRPH of a .sinew file. Like the other sections, one description both
 * writes and reads it. */
#include "graph/schema.h"
#include "model/archive.h"

static bool transfer_optional_text(archive *a, const char **text)
{
    bool present = *text != NULL;
    return sinew_transfer_flag(a, &present) && (!present || sinew_transfer_text(a, text));
}

static bool transfer_value(archive *a, sinew_value *value)
{
    return TRANSFER(a, value->constant) && transfer_optional_text(a, &value->parameter);
}

static bool transfer_field(archive *a, const field *f, void *at)
{
    sinew_point *point = at;
    switch (f->type) {
    case FIELD_TEXT:
        return transfer_optional_text(a, at);
    case FIELD_VALUE:
        return transfer_value(a, at);
    case FIELD_POINT:
        return transfer_optional_text(a, &point->joint) && transfer_value(a, &point->x) &&
               transfer_value(a, &point->y) && transfer_value(a, &point->z);
    case FIELD_VECTOR:
        return sinew_transfer_words(a, at, 3);
    case FIELD_FLAG:
        return sinew_transfer_flag(a, at);
    case FIELD_CHOICE:
        return sinew_transfer_enum(a, at, f->choices.count - 1);
    default:
        return sinew_transfer_words(a, at, 1);
    }
}

/* Fields that an older file lacks keep their defaults. */
static bool transfer_record(archive *a, const record_schema *schema, void *record)
{
    sinew_node copy; /* the largest record */
    uint32_t count = schema->field_count;
    if (!TRANSFER(a, count))
        return false;
    if (count > schema->field_count)
        return sinew_fail_as(a->context, SINEW_ERROR_UNSUPPORTED, "it needs a newer sinew");
    char *fields = a->arena ? record : memcpy(&copy, record, schema->size);
    for (uint32_t i = 0; i < count; i++)
        if (!transfer_field(a, &schema->fields[i], fields + schema->fields[i].offset))
            return false;
    return true;
}

/* `list` is the address of its head. */
static bool transfer_records(archive *a, sinew_blueprint *blueprint, void *list,
                             const record_schema *schema)
{
    uint32_t count = 0;
    void *record = list;
    for (void *each = next_record(list); each; each = next_record(each))
        count++;
    bool ok = TRANSFER(a, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        record = a->arena ? sinew_blueprint_append(blueprint, list, schema) : next_record(record);
        ok = sinew_blueprint_is_whole(a->context, blueprint) && transfer_record(a, schema, record);
    }
    return ok;
}

typedef SINEW_LIST(sinew_node *) node_list;

static bool transfer_link(archive *a, const node_list *nodes, sinew_node **link)
{
    uint32_t index = *link ? sinew_record_index(*link) : SINEW_NONE;
    if (!REQUIRE(a, nodes->count > 0, "it has no nodes") ||
        !sinew_transfer_index(a, &index, nodes->count, false))
        return false;
    if (a->arena)
        *link = nodes->items[index];
    return REQUIRE(a, *link == nodes->items[index], "a node is another blueprint's");
}

static bool transfer_blueprint(archive *a, sinew_arena *scratch, sinew_blueprint *b)
{
    _Static_assert(sizeof(sinew_blueprint) <= sizeof(sinew_node), "a node is not the largest");
    node_list nodes = {0};
    bool ok = transfer_record(a, &sinew_head_schema, b) &&
              transfer_records(a, b, &b->parameters, &sinew_parameter_schema) &&
              transfer_records(a, b, &b->mask_parts, &sinew_mask_part_schema) &&
              transfer_records(a, b, &b->events, &sinew_event_schema) &&
              transfer_records(a, b, &b->markers, &sinew_marker_schema) &&
              transfer_records(a, b, &b->nodes, &sinew_node_schema);
    for (sinew_node *n = b->nodes; ok && n; n = n->next)
        ok = SINEW_PUSH(scratch, &nodes, n);
    for (sinew_node *n = b->nodes; ok && n; n = n->next) {
        /* Every node has the first list, and only its own kind's of the others. */
        for (const list_schema *list = sinew_list_schemas;
             ok && list < sinew_list_schemas + LIST_COUNT; list++)
            ok = (list > sinew_list_schemas && list->kind != n->kind) ||
                 transfer_records(a, b, list_head(n, list), list->records);
        ok = ok && transfer_records(a, b, &n->inputs, &sinew_input_schema);
        for (sinew_input *input = n->inputs; ok && input; input = input->next)
            ok = transfer_link(a, &nodes, &input->node);
    }
    return ok && transfer_link(a, &nodes, &b->root);
}

bool sinew_blueprint_encode(sinew_arena *arena, const sinew_blueprint *blueprint,
                            sinew_bytes *bytes)
{
    sinew_blueprint *only_read = (sinew_blueprint *)blueprint;
    archive a = {.context = arena->context};
    if (!transfer_blueprint(&a, arena, only_read))
        return false;
    *bytes = (sinew_bytes){a.out = sinew_arena_new(arena, a.at, 1), a.at};
    a.at = 0;
    return a.out && transfer_blueprint(&a, arena, only_read);
}

sinew_blueprint *sinew_model_to_blueprint(sinew_context *context, const sinew_model *model)
{
    if (!model->info.has_graph) {
        sinew_set_error(context, SINEW_ERROR_DATA, "it holds no graph");
        return NULL;
    }
    sinew_blueprint *blueprint = sinew_blueprint_create(context);
    sinew_arena scratch = {.context = context};
    archive a = {context, &scratch, model->graph.data, .end = model->graph.size};
    if (blueprint && !transfer_blueprint(&a, &scratch, blueprint)) {
        sinew_prefix_error(context, "section GRPH");
        sinew_blueprint_destroy(blueprint);
        blueprint = NULL;
    }
    sinew_arena_release(&scratch);
    return blueprint;
}
