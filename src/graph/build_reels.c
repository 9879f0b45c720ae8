/* Giving a model's clips what the graph adds to them: events, markers and root motion. */
#include "anim/clip.h"
#include "graph/build.h"

/* Lists each clip's events: its own, and the blueprint's. */
static bool list_events(builder *b)
{
    b->events = SINEW_NEW(b->scratch, event_list, b->clips.count);
    for (uint32_t clip = 0; b->events && clip < b->clips.count; clip++) {
        const sinew_clip_info *info = sinew_clip_describe(sinew_model_clip(b->graph->model, clip));
        for (uint32_t i = 0; i < info->event_count; i++)
            if (!SINEW_PUSH(b->scratch, &b->events[clip], info->events[i]))
                return false;
    }
    uint32_t index = 0, clip;
    for (const sinew_clip_event *e = b->blueprint->events; b->events && e; e = e->next) {
        const char *path = sinew_arena_format(b->scratch, "events[%u]", index++),
                   *name = sinew_arena_string(b->arena, e->event.name);
        if (!path || !name || !sinew_find_clip(b, path, "clip", e->clip, &clip) ||
            !sinew_check_number(b, path, "time", e->event.time, 0,
                                sinew_model_clip(b->graph->model, clip)->info.period) ||
            !SINEW_PUSH(b->scratch, &b->events[clip], (sinew_event){name, e->event.time}))
            return false;
        if (!*name)
            return FAIL_AT(b, path, "name", "it is missing");
    }
    return b->events != NULL;
}

static bool has_marker(const event_list *events, name_list markers)
{
    for (size_t i = 0; i < events->count; i++)
        if (sinew_name_index(markers, events->items[i].name) != SINEW_NONE)
            return true;
    return false;
}

static bool uses_sync(const sinew_blueprint *blueprint)
{
    bool any = false;
    for (const sinew_node *n = blueprint->nodes; n; n = n->next) {
        any = any || n->sync;
        for (const sinew_transition *t = n->transitions; t; t = t->next)
            any = any || t->sync;
    }
    return any;
}

/* A marker is some clip's event, or a joint. */
static bool check_marker(builder *b, const char *name)
{
    uint32_t joint;
    bool is_event = false;
    for (uint32_t clip = 0; name && clip < b->clips.count; clip++)
        is_event = is_event || has_marker(&b->events[clip], (name_list){&name, 1});
    if (is_event && sinew_name_index(b->joints, name) == SINEW_NONE)
        return true;
    if (!sinew_look_up(b->context, b->joints, "event or joint", name, &joint))
        return BLAME_AT(b, "markers", NULL);
    return SINEW_PUSH(b->scratch, &b->feet, joint);
}

/* Footfalls are named after their joints, so feet without names mark nothing. */
static bool find_marking_feet(builder *b)
{
    if (!sinew_find_feet(b->scratch, b->graph->model, &b->feet))
        return false;
    for (size_t i = 0; i < b->feet.count; i++)
        if (!*b->joints.names[b->feet.items[i]])
            b->feet.count = 0;
    return true;
}

static bool list_markers(builder *b)
{
    const sinew_blueprint *blueprint = b->blueprint;
    SINEW_LIST(const char *) names = {0};
    bool ok = true;
    if (!blueprint->markers && blueprint->find_feet && uses_sync(blueprint))
        ok = find_marking_feet(b);
    for (size_t i = 0; ok && i < b->feet.count; i++)
        ok = SINEW_PUSH(b->scratch, &names, b->joints.names[b->feet.items[i]]);
    for (const sinew_marker *marker = blueprint->markers; ok && marker; marker = marker->next)
        ok = check_marker(b, marker->name) && SINEW_PUSH(b->scratch, &names, marker->name);
    b->markers = (name_list){names.items, (uint32_t)names.count};
    return ok;
}

bool sinew_prepare_reels(builder *b)
{
    const sinew_blueprint *blueprint = b->blueprint;
    root_motion *root = &b->graph->root_motion;
    *root = (root_motion){SINEW_NONE, blueprint->root_turns, blueprint->root_rises};
    if ((blueprint->root_joint || root->turns || root->rises) &&
        !sinew_look_up(b->context, b->joints, "joint", blueprint->root_joint, &root->joint))
        return BLAME_AT(b, "root_motion", "joint");
    b->graph->reels = SINEW_NEW(b->arena, const reel *, b->clips.count);
    return b->graph->reels && list_events(b) && list_markers(b);
}

const reel *sinew_build_reel(builder *b, uint32_t clip)
{
    sinew_graph *graph = b->graph;
    if (graph->reels[clip])
        return graph->reels[clip];
    event_list *listed = &b->events[clip];
    if (!has_marker(listed, b->markers) &&
        !sinew_find_footfalls(b->scratch, graph->model, clip, &b->feet, listed))
        return NULL;
    reel *made = SINEW_NEW(b->arena, reel, 1);
    sinew_event *events = SINEW_COPY(b->arena, listed->items, listed->count);
    if (!made || !events)
        return NULL;
    sinew_sort_events(events, listed->count);
    made->line = sinew_timeline_of(graph->model, clip);
    made->line.events = events;
    made->line.event_count = (uint32_t)listed->count;
    if (!sinew_gait_build(b->arena, &made->line, b->markers, &made->gait))
        return NULL;
    if (graph->root_motion.joint != SINEW_NONE &&
        !sinew_trail_build(b->arena, graph->model, &made->line, graph->root_motion, &made->trail)) {
        sinew_prefix_error(b->context, "root_motion.joint: clip \"%s\"", b->clips.names[clip]);
        return NULL;
    }
    graph->reels[clip] = made;
    return made;
}
