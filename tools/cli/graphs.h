/* --graph and --set. Functions that take the app print their own error when they fail. */
#ifndef SINEW_CLI_GRAPHS_H
#define SINEW_CLI_GRAPHS_H

#include "subjects.h"

typedef struct graph_request {
    const char *path;
    word_list settings;
} graph_request;

/* clang-format off */
#define GRAPH_FLAGS(request) \
    {"--graph", "FILE", "play a graph, as JSON or from a .sinew file, in place of a clip", \
     .text = &(request).path}, \
    {"--set", "NAME=VALUE", "a graph's parameter; add @S to set it then, or @S:S to ramp to it", \
     .texts = &(request).settings}
/* clang-format on */

static inline bool wants_graph(const graph_request *r)
{
    return r->path || r->settings.count > 0;
}

/* Returns CARRY_ON, or the exit status after a complaint. */
int check_graph_request(const char *command, const graph_request *r, bool has_clips);

/* A blueprint, and the model that holds its text if it came from one. */
typedef struct loaded_graph {
    sinew_blueprint *blueprint;
    sinew_model *holder;
} loaded_graph;

/* From JSON or a .sinew file. `g` may be closed whether or not this succeeds. */
bool graph_load(app *a, const char *path, loaded_graph *g);
void graph_close(loaded_graph *g);

/* Errors name `path`. `how` lacks only the cues, which the settings give. */
sinew_scene *graph_record(app *a, const char *path, const sinew_graph *graph, word_list settings,
                          sinew_record_options how);

/* If a graph is wanted, makes the subject a model whose one clip is the graph's recording. Without
 * a path it is the subject's own graph. `how` lacks only the cues. */
bool subject_record_graph(app *a, subject *s, const graph_request *r, sinew_record_options how);

#endif
