#include "live_graph.h"

#include "common/words.h"
#include "ranges.h"

#include <stdlib.h>

live_graph *live_graph_create(asset *a, const char *path)
{
    live_graph *g = small_block(1, sizeof *g);
    g->path = text_format("%s", path);
    g->asset = asset_share(a);
    return g;
}

static void list_node(live_graph *g, graph_node node)
{
    const uint32_t index = g->node_count++;
    if ((index & (index - 1)) == 0)
        g->nodes = grow_block(g->nodes, 2 * (size_t)index, sizeof *g->nodes);
    node.first_row = g->row_count;
    g->row_count += !node.plan->inputs;
    uint32_t place = 0;
    for (const sinew_input *input = node.plan->inputs; input; input = input->next, place++)
        list_node(g,
                  (graph_node){input->node, input, sinew_graph_find_input(g->graph, node.id, place),
                               index, node.depth + 1, place});
    node.last_row = g->row_count - 1;
    g->nodes[index] = node;
}

static bool read_blueprint(task *t, live_graph *g)
{
    if (find_extension(g->path, ".json") >= 0) {
        g->blueprint = sinew_blueprint_load(t->context, g->path);
    } else if ((g->holder = sinew_model_load(t->context, g->path, NULL))) {
        g->blueprint = sinew_model_to_blueprint(t->context, g->holder);
        return g->blueprint || task_fail(t, g->path);
    }
    return g->blueprint || task_fail(t, NULL);
}

bool load_graph(task *t, void *data)
{
    live_graph *g = data;
    watch_add(&t->inputs, g->path);
    if (g->asset->subject.bake)
        return FAULT(&t->why, "%s: a graph needs a model's file, and this is a bake", g->path);
    if (!read_blueprint(t, g))
        return false;
    g->graph = sinew_graph_create(t->context, g->asset->subject.model, g->blueprint);
    g->runner = g->graph ? sinew_runner_create(t->context, g->graph) : NULL;
    if (!g->runner || !(g->state = malloc(sinew_graph_describe(g->graph)->state_bytes)))
        return task_fail(t, g->path);
    sinew_runner_reset(g->runner, g->state);
    list_node(g, (graph_node){g->blueprint->root, .owner = SINEW_NONE});
    g->ranges = small_block(sinew_graph_describe(g->graph)->parameter_count, sizeof *g->ranges);
    for (uint32_t i = 0; sinew_graph_parameter(g->graph, i); i++)
        g->ranges[i] = find_range(g->blueprint, sinew_graph_parameter(g->graph, i), g->asset->size);
    return true;
}

void live_graph_destroy(live_graph *g)
{
    if (!g)
        return;
    sinew_runner_destroy(g->runner);
    sinew_graph_destroy(g->graph);
    sinew_blueprint_destroy(g->blueprint);
    sinew_model_destroy(g->holder);
    asset_release(g->asset);
    free(g->ranges);
    free(g->nodes);
    free(g->state);
    free(g->path);
    free(g);
}

/* One that was left at its first value takes the new graph's, so that editing that shows. */
void live_graph_restart(live_graph *g, const live_graph *settings)
{
    const uint32_t count = sinew_graph_describe(settings->graph)->parameter_count;
    float *values = small_block(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = sinew_graph_get(settings->graph, settings->state, i);
    sinew_runner_reset(g->runner, g->state);
    for (uint32_t i = 0; i < count; i++) {
        const sinew_parameter *p = sinew_graph_parameter(settings->graph, i);
        if (p->type != SINEW_PARAMETER_TRIGGER && values[i] != p->initial)
            sinew_graph_set(g->graph, g->state, sinew_graph_find_parameter(g->graph, p->name),
                            values[i]);
    }
    free(values);
    g->place = (sinew_travel){{0}};
    live_graph_advance(g, 0);
}

void live_graph_advance(live_graph *g, double seconds)
{
    g->place = sinew_travel_then(g->place, sinew_runner_update(g->runner, g->state, seconds, NULL));
}

void live_graph_inspect(live_graph *g)
{
    for (graph_node *n = g->nodes; n < g->nodes + g->node_count; n++) {
        n->status = sinew_node_status_defaults();
        n->is_running = (n->owner == SINEW_NONE || g->nodes[n->owner].is_running) &&
                        sinew_runner_inspect(g->runner, g->state, n->id, &n->status);
    }
}
