/* A graph: players, blend trees, queues and state machines, nested in one another.
 *
 * The graph is immutable, and threads share it. Each character has a *state*: one block of
 * `state_bytes`, aligned to 8, with no pointer in it, which may be copied, saved and restored for
 * the same graph. Each thread has a *runner*, which is working memory. A frame is
 *
 *     sinew_graph_set(graph, state, speed, 1.4f);
 *     sinew_travel travel = sinew_runner_update(runner, state, seconds, hooks);
 *     sinew_runner_evaluate(runner, state, hooks, pose);     or sinew_runner_flatten
 *
 * Only creating allocates. */
#ifndef SINEW_GRAPH_H
#define SINEW_GRAPH_H

#include "blueprint.h"

typedef struct sinew_graph sinew_graph;
typedef struct sinew_runner sinew_runner;

typedef struct sinew_graph_info {
    size_t state_bytes;
    size_t history_bytes; /* how many of those are poses kept for inertial transitions */
    uint32_t max_layers;  /* that flattening writes */
    uint32_t parameter_count;
} sinew_graph_info;

/* Root motion: a move in the character's own axes, and then a turn about Y. */
typedef struct sinew_travel {
    sinew_vec3 move;
    float turn;
} sinew_travel;

typedef struct sinew_flattening {
    uint32_t layer_count;
    /* NULL if the layers blend to the graph's pose. Otherwise this is the JSON path of a node that
     * layers cannot say at present, and they leave out what it does. */
    const char *obstacle;
    /* The root motion that the layers still have in them. Draw them at the character's place and
     * then the inverse of this. */
    sinew_travel anchor;
} sinew_flattening;

/* A clip for a queue. One of a higher priority interrupts, and the rest wait their turn; but a clip
 * that repeats also gives way to its own priority, and so does any clip to a request for none. */
typedef struct sinew_request {
    size_t size;
    uint32_t clip; /* SINEW_NONE ends the one that is playing; those that wait then follow */
    sinew_play_mode mode;
    float speed;
    float fade; /* seconds to fade in, and out if nothing follows */
    int32_t priority;
} sinew_request;

typedef struct sinew_node_status {
    size_t size;
    float weight;      /* by which the nodes above it take it */
    uint32_t clip;     /* that leads in it, or SINEW_NONE */
    float seconds;     /* into that clip */
    double cycles;     /* its normalised time */
    double duration;   /* of one cycle at its present speed; infinite if it stands still */
    const char *state; /* a machine's latest, or NULL */
    float fade;        /* how far a machine or a queue is into its latest fade, 0 to 1 */
    uint32_t waiting;  /* in a queue */
} sinew_node_status;

static inline sinew_request sinew_request_defaults(void)
{
    sinew_request request;
    memset(&request, 0, sizeof request);
    request.size = sizeof request;
    request.mode = SINEW_PLAY_ONCE;
    request.speed = 1;
    request.fade = 0.2f;
    return request;
}

static inline sinew_node_status sinew_node_status_defaults(void)
{
    sinew_node_status status;
    memset(&status, 0, sizeof status);
    status.size = sizeof status;
    return status;
}

/* Checks the blueprint against the model, which must outlive the graph; the blueprint need not. The
 * error gives the JSON path of the fault and, for an unknown name, the nearest known one. */
SINEW_API sinew_graph *sinew_graph_create(sinew_context *context, const sinew_model *model,
                                          const sinew_blueprint *blueprint);
SINEW_API void sinew_graph_destroy(sinew_graph *graph);

SINEW_API const sinew_graph_info *sinew_graph_describe(const sinew_graph *graph);
SINEW_API const sinew_parameter *sinew_graph_parameter(const sinew_graph *graph, uint32_t index);
/* The events of a clip that the graph plays, with the markers that it found, in order of time. */
SINEW_API const sinew_event *sinew_graph_event(const sinew_graph *graph, uint32_t clip,
                                               uint32_t index);

/* What its ragdoll nodes pose, or NULL if it has none. */
SINEW_API const sinew_ragdoll *sinew_graph_ragdoll(const sinew_graph *graph);

/* Each is SINEW_NONE for an unknown name. Node 0 is the root, whether or not it has one. */
SINEW_API uint32_t sinew_graph_find_parameter(const sinew_graph *graph, const char *name);
SINEW_API uint32_t sinew_graph_find_node(const sinew_graph *graph, const char *name);
/* A node's input, in the blueprint's order, or SINEW_NONE. The id is of that one use, and it needs
 * no name. */
SINEW_API uint32_t sinew_graph_find_input(const sinew_graph *graph, uint32_t id, uint32_t index);

/* Any value but 0 sets a flag or a trigger. Returns false, and changes nothing, for an unknown
 * parameter or a value that is not finite. */
SINEW_API bool sinew_graph_set(const sinew_graph *graph, void *state, uint32_t parameter,
                               float value);
SINEW_API float sinew_graph_get(const sinew_graph *graph, const void *state, uint32_t parameter);

/* One thread uses it at a time, for any number of characters. The graph must outlive it. */
SINEW_API sinew_runner *sinew_runner_create(sinew_context *context, const sinew_graph *graph);
SINEW_API void sinew_runner_destroy(sinew_runner *runner);

/* Makes `state` a new character's. Until time has passed, transitions take none, so that parameters
 * set now choose where it starts. */
SINEW_API void sinew_runner_reset(sinew_runner *runner, void *state);

/* Moves clocks, takes transitions at their exact times within the step, fires events, and returns
 * the root motion. It makes no pose, except for springs, and when an inertial transition starts. */
SINEW_API sinew_travel sinew_runner_update(sinew_runner *runner, void *state, double seconds,
                                           const sinew_hooks *hooks);

/* Samples and blends what has weight. Returns false for a pose of another skeleton. */
SINEW_API bool sinew_runner_evaluate(sinew_runner *runner, const void *state,
                                     const sinew_hooks *hooks, sinew_pose *pose);

/* Writes layers for sinew_crowd_pose instead. `layers` has room for `max_layers`. */
SINEW_API sinew_flattening sinew_runner_flatten(sinew_runner *runner, const void *state,
                                                sinew_layer *layers);

/* These reach a node by the `id` that finding it gave, and return false if it is not running: it
 * lies in a state that is not playing. Of several copies they take the first, and the latest of a
 * state's. */

/* Also false if the node is no queue, the queue is full, or the request is not valid. */
SINEW_API bool sinew_runner_enqueue(sinew_runner *runner, void *state, uint32_t id,
                                    const sinew_request *request);
/* Starts the node anew at `time`, with no events and no root motion on the way. So a machine goes
 * back to its first state, and a queue is emptied. Also false for one that only follows a blend's
 * phase. */
SINEW_API bool sinew_runner_seek(sinew_runner *runner, void *state, uint32_t id, double time,
                                 sinew_time_unit unit);
/* Start `status` from its defaults. */
SINEW_API bool sinew_runner_inspect(sinew_runner *runner, const void *state, uint32_t id,
                                    sinew_node_status *status);

/* Where `second` leads from where `first` did: so a character's place follows its root motion. */
SINEW_API sinew_travel sinew_travel_then(sinew_travel first, sinew_travel second);
SINEW_API sinew_travel sinew_travel_invert(sinew_travel travel);
SINEW_API sinew_affine sinew_travel_to_affine(sinew_travel travel);

#endif
