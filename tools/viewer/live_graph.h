/* A graph that plays on an asset, with its nodes in the order that they are drawn. */
#ifndef SINEW_VIEWER_LIVE_GRAPH_H
#define SINEW_VIEWER_LIVE_GRAPH_H

#include "asset.h"

/* One use of a node. */
typedef struct graph_node {
    const sinew_node *plan;
    const sinew_input *input; /* of its owner, or NULL for the root */
    uint32_t id, owner, depth;
    uint32_t place;               /* among its owner's inputs */
    uint32_t first_row, last_row; /* of the leaves below it */
    bool is_running;
    sinew_node_status status;
} graph_node;

typedef struct live_graph {
    /* For the work: JSON, or a .sinew file that holds a graph. */
    char *path;
    asset *asset;

    sinew_model *holder;
    sinew_blueprint *blueprint;
    sinew_graph *graph;
    sinew_runner *runner;
    void *state;
    sinew_travel place;
    graph_node *nodes; /* depth first */
    uint32_t node_count, row_count;
    sinew_vec2 *ranges; /* for each parameter, the values that make a difference */
} live_graph;

/* For a task of `load_graph` to complete. */
live_graph *live_graph_create(asset *a, const char *path);
task_work load_graph;
void live_graph_destroy(live_graph *g);

/* Starts anew with the numbers and flags that `settings` has, which may be the same graph. */
void live_graph_restart(live_graph *g, const live_graph *settings);
void live_graph_advance(live_graph *g, double seconds);
/* Brings every node's status up to date. */
void live_graph_inspect(live_graph *g);

#endif
