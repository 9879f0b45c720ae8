/* What a built graph tells, and a character's parameters. */
#include "graph/node.h"

void sinew_graph_destroy(sinew_graph *graph)
{
    if (graph) {
        sinew_arena arena = graph->arena;
        sinew_mirror_destroy(graph->mirror);
        sinew_arena_release(&arena);
    }
}

const sinew_graph_info *sinew_graph_describe(const sinew_graph *graph)
{
    return &graph->info;
}

const sinew_parameter *sinew_graph_parameter(const sinew_graph *graph, uint32_t index)
{
    return index < graph->info.parameter_count ? &graph->parameters[index] : NULL;
}

const sinew_event *sinew_graph_event(const sinew_graph *graph, uint32_t clip, uint32_t index)
{
    const reel *played = sinew_model_clip(graph->model, clip) ? graph->reels[clip] : NULL;
    return played && index < played->line.event_count ? &played->line.events[index] : NULL;
}

const sinew_ragdoll *sinew_graph_ragdoll(const sinew_graph *graph)
{
    return graph->ragdoll;
}

uint32_t sinew_graph_find_parameter(const sinew_graph *graph, const char *name)
{
    return sinew_name_index(graph->parameter_names, name);
}

uint32_t sinew_graph_find_node(const sinew_graph *graph, const char *name)
{
    return sinew_name_index(graph->node_names, name);
}

static const node *find_by_id(const node *n, uint32_t id)
{
    const node *found = n->id == id || n->use == id ? n : NULL;
    for (uint32_t i = 0; !found && i < n->input_count; i++) {
        const bool comes_later = i + 1 < n->input_count && n->inputs[i + 1].use <= id;
        found = comes_later ? NULL : find_by_id(&n->inputs[i], id);
    }
    return found;
}

uint32_t sinew_graph_find_input(const sinew_graph *graph, uint32_t id, uint32_t index)
{
    const node *n = id == SINEW_NONE ? NULL : find_by_id(&graph->root, id);
    return n && index < n->input_count ? n->inputs[index].use : SINEW_NONE;
}

bool sinew_graph_set(const sinew_graph *graph, void *state, uint32_t parameter, float value)
{
    if (parameter >= graph->info.parameter_count || !isfinite(value))
        return false;
    bool is_number = graph->parameters[parameter].type == SINEW_PARAMETER_NUMBER;
    ((float *)state)[parameter] = is_number ? value : (float)(value != 0);
    return true;
}

float sinew_graph_get(const sinew_graph *graph, const void *state, uint32_t parameter)
{
    return parameter < graph->info.parameter_count ? ((const float *)state)[parameter] : 0;
}
