/* From a blueprint to a graph: the walk over its nodes. */
#include "graph/build.h"

#include "graph/schema.h"

enum { MOST_ROUND_CYCLES = 4096, MOST_GATHERED = 1 << 20 };

static const node_class *const classes[KIND_COUNT] = {
    [SINEW_NODE_PLAYER] = &sinew_player_class,     [SINEW_NODE_REST] = &sinew_rest_class,
    [SINEW_NODE_SET] = &sinew_blend_class,         [SINEW_NODE_LERP] = &sinew_blend_class,
    [SINEW_NODE_SPACE_1D] = &sinew_blend_class,    [SINEW_NODE_SPACE_2D] = &sinew_blend_class,
    [SINEW_NODE_ADDITIVE] = &sinew_layer_class,    [SINEW_NODE_LAYER] = &sinew_layer_class,
    [SINEW_NODE_SPEED] = &sinew_speed_class,       [SINEW_NODE_CHANNEL] = &sinew_channel_class,
    [SINEW_NODE_CALLBACK] = &sinew_callback_class, [SINEW_NODE_QUEUE] = &sinew_queue_class,
    [SINEW_NODE_MACHINE] = &sinew_machine_class,   [SINEW_NODE_TWO_BONE] = &sinew_solver_class,
    [SINEW_NODE_AIM] = &sinew_solver_class,        [SINEW_NODE_CHAIN] = &sinew_solver_class,
    [SINEW_NODE_FEET] = &sinew_solver_class,       [SINEW_NODE_SPRINGS] = &sinew_springs_class,
    [SINEW_NODE_RAGDOLL] = &sinew_ragdoll_class,   [SINEW_NODE_RETARGET] = &sinew_retarget_class,
    [SINEW_NODE_MIRROR] = &sinew_mirror_class,
};

/* A node that is being built, and those that it is within. */
typedef struct ancestry {
    const sinew_node *plan;
    const struct ancestry *above;
    uint32_t depth;
} ancestry;

static bool build_node(builder *b, const ancestry *above, const sinew_node *plan, node *n);

static bool check_place(builder *b, const ancestry *own, const node *n)
{
    for (const ancestry *each = own->above; each; each = each->above)
        if (each->plan == own->plan)
            return FAIL_AT(b, n->path, NULL, "it is an input of itself, by way of %s",
                           own->above->plan->name ? own->above->plan->name : "a node within it");
    if (own->depth > MOST_DEPTH || ++b->node_count > MOST_NODES)
        return sinew_fail_as(b->context, SINEW_ERROR_LIMIT,
                             "the graph has more than %d nodes, with each use of one, or nests "
                             "more than %d deep",
                             MOST_NODES, MOST_DEPTH);
    b->graph->depth = SINEW_MAX(b->graph->depth, own->depth);
    return true;
}

static bool check_shape(const builder *b, const sinew_node *plan, node *n)
{
    if ((unsigned)plan->kind >= KIND_COUNT || (unsigned)plan->mode > SINEW_PLAY_PING_PONG ||
        (unsigned)plan->unit > SINEW_CYCLES)
        return FAIL_AT(b, n->path, NULL, "its kind, mode or unit is unknown");
    const kind_schema *kind = &sinew_kind_schemas[plan->kind];
    const uint32_t most =
        kind->list ? MOST_NODES : (kind->roles[0] != NULL) + (kind->roles[1] != NULL);
    for (const sinew_input *input = plan->inputs; input; input = input->next)
        n->input_count++;
    if (n->input_count < kind->least_inputs)
        return FAIL_AT(b, n->path, kind->list ? kind->list : kind->roles[n->input_count],
                       "it is missing or empty");
    if (n->input_count > most)
        return FAIL_AT(b, n->path, NULL, "it has %u inputs, and a %s takes at most %u",
                       n->input_count, sinew_kind_names[plan->kind], most);
    n->input_count += n->input_count == 0 && most > 0;
    for (const list_schema *list = sinew_list_schemas; list < sinew_list_schemas + LIST_COUNT;
         list++)
        if (next_record(list_head(plan, list)) && plan->kind != list->kind)
            return FAIL_AT(b, n->path, list->key, "only a %s node has them",
                           sinew_kind_names[list->kind]);
    return true;
}

/* The root and each named node have an index, which all their copies share. */
static bool identify(builder *b, const sinew_node *plan, node *n)
{
    n->id = SINEW_NONE;
    if (!plan->name && b->node_names.count > 0)
        return true;
    const name_list known = {b->node_names.items, (uint32_t)b->node_names.count};
    n->id = plan->name ? sinew_name_index(known, plan->name) : SINEW_NONE;
    if (n->id != SINEW_NONE)
        return b->named_nodes.items[n->id] == plan ||
               FAIL_AT(b, n->path, NULL, "two nodes have this name");
    const char *name = sinew_arena_string(b->arena, plan->name);
    n->id = known.count;
    return name && SINEW_PUSH(b->arena, &b->node_names, name) &&
           SINEW_PUSH(b->scratch, &b->named_nodes, plan);
}

/* The least common multiple, unless that is too large to be of use. */
static uint32_t common_cycles(uint32_t a, uint32_t b)
{
    const uint32_t larger = SINEW_MAX(a, b), smaller = SINEW_MIN(a, b);
    for (uint32_t common = larger; smaller > 1 && common <= MOST_ROUND_CYCLES; common += larger)
        if (common % smaller == 0)
            return common;
    return larger;
}

static bool build_inputs(builder *b, const ancestry *own, node *n)
{
    const sinew_node *plan = own->plan, nothing = {.kind = SINEW_NODE_REST};
    const sinew_input absent = {.node = (sinew_node *)&nothing};
    const bool runs_free = plan->kind == SINEW_NODE_MACHINE || plan->kind == SINEW_NODE_QUEUE;
    node *inputs = SINEW_NEW(b->arena, node, n->input_count);
    const sinew_input *input = plan->inputs ? plan->inputs : &absent;
    n->inputs = inputs;
    for (uint32_t i = 0; inputs && input && i < n->input_count; i++, input = input->next) {
        inputs[i].above = n;
        inputs[i].path = sinew_node_path(b->arena, n->path, plan, input, i);
        inputs[i].driven =
            !runs_free && (n->driven || (plan->sync && n->class == &sinew_blend_class));
        if (!inputs[i].path || !build_node(b, own, input->node, &inputs[i]))
            return false;
        n->cycles = common_cycles(n->cycles, inputs[i].cycles);
        n->may_be_nothing = n->may_be_nothing || inputs[i].may_be_nothing;
        n->history_bytes += inputs[i].history_bytes;
        n->most_terms = SINEW_MIN(n->most_terms + inputs[i].most_terms, MOST_GATHERED);
    }
    return inputs != NULL;
}

/* Its `path` and `driven` are set. */
static bool build_node(builder *b, const ancestry *above, const sinew_node *plan, node *n)
{
    const ancestry own = {plan, above, above ? above->depth + 1 : 1};
    if (!plan)
        return FAIL_AT(b, n->path, NULL, "it is missing");
    if (!check_place(b, &own, n) || !check_shape(b, plan, n) || !identify(b, plan, n))
        return false;
    n->use = MOST_NODES + b->node_count;
    n->class = classes[plan->kind];
    n->cycles = 1;
    return build_inputs(b, &own, n) && n->class->build(b, plan, n) &&
           (n->most_terms < MOST_GATHERED ||
            FAIL_AT(b, n->path, NULL, "more than %d clips could play in it at once",
                    MOST_GATHERED));
}

static void warn_of_unused(const builder *b)
{
    for (const sinew_node *plan = b->blueprint->nodes; plan; plan = plan->next)
        if (plan->name && sinew_graph_find_node(b->graph, plan->name) == SINEW_NONE)
            sinew_warn(b->context, "nodes.%s: the graph does not use it", plan->name);
}

static bool build_graph(builder *b)
{
    sinew_graph *graph = b->graph;
    node *root = &graph->root;
    if (!sinew_list_model_names(b) || !sinew_build_parameters(b) || !sinew_build_masks(b) ||
        !sinew_prepare_reels(b))
        return false;
    root->path =
        sinew_node_path(b->arena, NULL, NULL, &(sinew_input){.node = b->blueprint->root}, 0);
    if (!root->path || !build_node(b, NULL, b->blueprint->root, root))
        return false;
    root->offset = state_size(SINEW_MAX(graph->info.parameter_count, 1) * sizeof(float));
    graph->node_names = (name_list){b->node_names.items, (uint32_t)b->node_names.count};
    graph->info.state_bytes = (size_t)root->offset + root->bytes;
    graph->info.history_bytes = root->history_bytes;
    graph->info.max_layers = root->most_terms;
    warn_of_unused(b);
    return true;
}

sinew_graph *sinew_graph_create(sinew_context *context, const sinew_model *model,
                                const sinew_blueprint *blueprint)
{
    sinew_arena arena = {.context = context}, scratch = {.context = context};
    builder b = {context, &arena, &scratch, blueprint};
    if (sinew_blueprint_is_whole(context, blueprint))
        b.graph = SINEW_NEW(&arena, sinew_graph, 1);
    if (b.graph)
        b.graph->model = model;
    bool ok = b.graph && build_graph(&b);
    sinew_arena_release(&scratch);
    if (!ok) {
        sinew_mirror_destroy(b.graph ? b.graph->mirror : NULL);
        sinew_arena_release(&arena);
        return NULL;
    }
    b.graph->arena = arena;
    return b.graph;
}
