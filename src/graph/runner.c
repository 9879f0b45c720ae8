/* The calls of a frame. A character's state is its parameters, and then the root's. */
#include "graph/conditions.h"
#include "graph/inertia.h"
#include "graph/queue.h"
#include "graph/terms.h"

/* An update takes no more transitions, so that any step ends. */
enum { MOST_SWITCHES = 1024 };

static bool furnish(sinew_arena *arena, const sinew_graph *graph, sinew_runner *r)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(graph->model);
    const size_t pose_count = (size_t)POSES_PER_LEVEL * graph->depth + INERTIA_POSES;
    const size_t term_count = graph->root.most_terms;
    r->graph = graph;
    r->weighings = SINEW_NEW(arena, weighing, graph->blend_widths.count);
    r->next_pose = SINEW_NEW(arena, sinew_pose, pose_count);
    r->trial_state = sinew_arena_take(arena, graph->root.history_bytes ? graph->root.bytes : 0, 1);
    r->layers = SINEW_NEW(arena, sinew_layer, term_count);
    r->wholes = SINEW_NEW(arena, whole_term, term_count);
    r->trigger_uses = SINEW_NEW(arena, trigger_use, graph->most_trigger_uses);
    r->matrices = SINEW_NEW(arena, sinew_affine, graph->matrix_count);
    bool ok = r->matrices && r->trigger_uses && r->weighings && r->next_pose && r->trial_state &&
              r->layers && r->wholes;
    for (size_t i = 0; ok && i < graph->blend_widths.count; i++) {
        r->weighings[i].shares = SINEW_NEW(arena, portion, graph->blend_widths.items[i]);
        ok = r->weighings[i].shares != NULL;
    }
    for (size_t i = 0; ok && i < pose_count; i++)
        ok = sinew_pose_place(arena, skeleton, &r->next_pose[i]);
    for (size_t i = 0; ok && i < MOST_TERMS; i++)
        ok = sinew_pose_place(arena, skeleton, &r->spares[i]);
    return ok;
}

sinew_runner *sinew_runner_create(sinew_context *context, const sinew_graph *graph)
{
    sinew_arena arena = {.context = context};
    sinew_runner *r = SINEW_NEW(&arena, sinew_runner, 1);
    if (!r || !furnish(&arena, graph, r)) {
        sinew_arena_release(&arena);
        return NULL;
    }
    r->arena = arena;
    return r;
}

void sinew_runner_destroy(sinew_runner *runner)
{
    if (runner) {
        sinew_arena arena = runner->arena;
        sinew_arena_release(&arena);
    }
}

/* Returns the root's site. Calls that take a constant state only read through it. */
static site begin_call(sinew_runner *r, const void *state, const sinew_hooks *hooks)
{
    r->parameters = (float *)state;
    r->hooks = hooks;
    return (site){&r->graph->root, (char *)state + r->graph->root.offset};
}

void sinew_runner_reset(sinew_runner *runner, void *state)
{
    const sinew_graph *graph = runner->graph;
    site root = begin_call(runner, memset(state, 0, graph->root.offset), NULL);
    for (uint32_t i = 0; i < graph->info.parameter_count; i++)
        sinew_graph_set(graph, state, i, graph->parameters[i].initial);
    sinew_start_node(runner, &root, &(entry){ENTER_AFTER});
}

sinew_travel sinew_runner_update(sinew_runner *runner, void *state, double seconds,
                                 const sinew_hooks *hooks)
{
    site root = begin_call(runner, state, hooks);
    runner->listening = hooks && hooks->on_event;
    runner->switches_left = MOST_SWITCHES;
    const sinew_travel travel =
        advance_node(runner, &root,
                     &(step){.ticks = (double)ticks_of_step(seconds),
                             .weight = 1,
                             .counts = runner->graph->root_motion.joint != SINEW_NONE});
    if (runner->trigger_use_count > 0)
        sinew_clear_used_triggers(runner);
    return travel;
}

bool sinew_runner_evaluate(sinew_runner *runner, const void *state, const sinew_hooks *hooks,
                           sinew_pose *pose)
{
    if (pose->skeleton != runner->spares->skeleton)
        return false;
    site root = begin_call(runner, state, hooks);
    sinew_evaluate_node(runner, &root, pose);
    return true;
}

/* The weighted mean of the layers' places on their trails, each turn taken nearest to the first. */
static sinew_travel find_anchor(const sinew_graph *graph, const sinew_layer *layers, uint32_t count)
{
    sinew_travel anchor = NO_TRAVEL;
    double first_turn = 0;
    for (uint32_t i = 0; i < count; i++) {
        const reel *played = layers[i].clip == SINEW_NONE ? NULL : graph->reels[layers[i].clip];
        ground_frame place = {0};
        if (played)
            place = sinew_trail_at(&played->trail, &played->line,
                                   (double)layers[i].seconds * SINEW_TICKS_PER_SECOND);
        first_turn = i == 0 ? place.turn : first_turn;
        place.turn = nearest_turn(place.turn, first_turn);
        anchor = travel_add(anchor, travel_of_frame(place), layers[i].weight);
    }
    return anchor;
}

sinew_flattening sinew_runner_flatten(sinew_runner *runner, const void *state, sinew_layer *layers)
{
    const sinew_graph *graph = runner->graph;
    site root = begin_call(runner, state, NULL);
    sinew_layer *own = runner->layers;
    runner->layers = layers;
    runner->flattening = true;
    runner->obstacle = NULL;
    gather_node(runner, &root, 1);
    sinew_flattening flat = {runner->terms.layers, runner->obstacle, NO_TRAVEL};
    runner->flattening = false;
    runner->terms.layers = 0;
    runner->layers = own;
    if (graph->root_motion.joint != SINEW_NONE)
        flat.anchor = find_anchor(graph, layers, flat.layer_count);
    return flat;
}

static bool find_below(sinew_runner *r, branch from, uint32_t id, branch *found)
{
    *found = from;
    if (from.at.node->id == id || from.at.node->use == id)
        return true;
    branch each;
    for (uint32_t i = 0; sinew_find_branch(r, &from.at, i, &each); i++)
        if (find_below(r, (branch){each.at, from.weight * each.weight}, id, found))
            return true;
    return false;
}

static bool find_running(sinew_runner *r, const void *state, uint32_t id, branch *found)
{
    return id != SINEW_NONE && find_below(r, (branch){begin_call(r, state, NULL), 1}, id, found);
}

bool sinew_runner_enqueue(sinew_runner *runner, void *state, uint32_t id,
                          const sinew_request *request)
{
    sinew_request own = sinew_request_defaults();
    sinew_adopt(&own, request);
    branch found;
    return find_running(runner, state, id, &found) && found.at.node->class == &sinew_queue_class &&
           sinew_queue_add(runner, &found.at, &own);
}

bool sinew_runner_seek(sinew_runner *runner, void *state, uint32_t id, double time,
                       sinew_time_unit unit)
{
    branch found;
    if (!double_is_finite(time) || !find_running(runner, state, id, &found) ||
        found.at.node->bytes == 0)
        return false;
    sinew_start_node(runner, &found.at,
                     &(entry){unit == SINEW_CYCLES ? ENTER_AT_CYCLES : ENTER_AT_SECONDS,
                              SINEW_MIN(SINEW_MAX(time, -1e9), 1e9)});
    return true;
}

bool sinew_runner_inspect(sinew_runner *runner, const void *state, uint32_t id,
                          sinew_node_status *status)
{
    branch found;
    if (!find_running(runner, state, id, &found))
        return false;
    const cursor c = sinew_locate_node(runner, &found.at);
    sinew_node_status own = {.size = sizeof own,
                             .weight = found.weight,
                             .clip = c.clip,
                             .seconds = c.seconds,
                             .cycles = c.cycles,
                             .duration =
                                 c.rate != 0 ? seconds_of_ticks(1 / fabs(c.rate)) : INFINITY,
                             .fade = 1};
    if (found.at.node->class->inspect)
        found.at.node->class->inspect(&found.at, &own);
    sinew_hand_back(status, &own);
    return true;
}
