/* What the examples share: a model, a graph from JSON, and one character that plays it. */
#ifndef CHARACTER_H
#define CHARACTER_H

#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct character {
    sinew_context *context;
    sinew_model *model;
    sinew_graph *graph;
    sinew_runner *runner;
    sinew_pose *pose;
    void *state;
} character;

/* Takes the program's two arguments, and ends it on any failure. */
static inline character character_open(int argc, char **argv)
{
    character c = {sinew_context_create(NULL)};
    c.model = argc == 3 ? sinew_model_load(c.context, argv[1], NULL) : NULL;
    sinew_blueprint *blueprint = c.model ? sinew_blueprint_load(c.context, argv[2]) : NULL;
    c.graph = blueprint ? sinew_graph_create(c.context, c.model, blueprint) : NULL;
    sinew_blueprint_destroy(blueprint);
    if (!c.graph) {
        fprintf(stderr, "%s\n",
                argc == 3 ? sinew_context_error(c.context) : "Give MODEL GRAPH.json");
        exit(1);
    }
    c.runner = sinew_runner_create(c.context, c.graph);
    c.pose = sinew_pose_create(c.context, sinew_model_skeleton(c.model));
    c.state = malloc(sinew_graph_describe(c.graph)->state_bytes);
    sinew_runner_reset(c.runner, c.state);
    return c;
}

static inline void character_set(character *c, const char *parameter, float value)
{
    sinew_graph_set(c->graph, c->state, sinew_graph_find_parameter(c->graph, parameter), value);
}

static inline void character_play(character *c, int frames)
{
    for (int i = 0; i < frames; i++) {
        sinew_runner_update(c->runner, c->state, 1.0 / 60, NULL);
        sinew_runner_evaluate(c->runner, c->state, NULL, c->pose);
    }
}

static inline sinew_node_status character_inspect(character *c, const char *node)
{
    sinew_node_status status = sinew_node_status_defaults();
    sinew_runner_inspect(c->runner, c->state, sinew_graph_find_node(c->graph, node), &status);
    return status;
}

static inline void character_close(character *c)
{
    free(c->state);
    sinew_pose_destroy(c->pose);
    sinew_runner_destroy(c->runner);
    sinew_graph_destroy(c->graph);
    sinew_model_destroy(c->model);
    sinew_context_destroy(c->context);
}

#endif
