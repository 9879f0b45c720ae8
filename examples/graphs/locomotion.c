/* Idle, walk and run in step, from a graph that the program builds. It prints each footfall while
 * the character speeds up. */
#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

static sinew_graph *make_graph(sinew_context *context, const sinew_model *model)
{
    static const char *const clips[] = {"idle", "walk", "run"};
    static const float speeds[] = {0, 1.3f, 3.5f};
    sinew_blueprint *blueprint = sinew_blueprint_create(context);
    sinew_blueprint_add_parameter(blueprint, "speed", SINEW_PARAMETER_NUMBER);
    sinew_node *gaits = blueprint->root = sinew_blueprint_add_node(blueprint, SINEW_NODE_SPACE_1D);
    gaits->x.parameter = "speed";
    gaits->sync = true; /* by footfalls, which sinew finds */
    for (int i = 0; i < 3; i++) {
        sinew_node *player = sinew_blueprint_add_player(blueprint, clips[i]);
        sinew_blueprint_add_input(blueprint, gaits, player)->at.x = speeds[i];
    }
    sinew_graph *graph = sinew_graph_create(context, model, blueprint);
    sinew_blueprint_destroy(blueprint);
    return graph;
}

static void print_footfall(void *frame, const sinew_crossing *crossing)
{
    printf("%.2f s: %s\n", *(int *)frame / 60.0, crossing->event.name);
}

int main(int argc, char **argv)
{
    sinew_context *context = sinew_context_create(NULL);
    sinew_model *model = sinew_model_load(context, argc > 1 ? argv[1] : "assets/demo.glb", NULL);
    sinew_graph *graph = model ? make_graph(context, model) : NULL;
    if (!graph) {
        fprintf(stderr, "%s\n", sinew_context_error(context));
        return 1;
    }
    sinew_runner *runner = sinew_runner_create(context, graph); /* one for each thread */
    sinew_pose *pose = sinew_pose_create(context, sinew_model_skeleton(model));
    void *state = malloc(sinew_graph_describe(graph)->state_bytes); /* one for each character */
    sinew_runner_reset(runner, state);

    int frame = 0;
    sinew_hooks hooks = sinew_hooks_defaults();
    hooks.on_event = print_footfall;
    hooks.user = &frame;
    for (uint32_t speed = sinew_graph_find_parameter(graph, "speed"); frame < 480; frame++) {
        sinew_graph_set(graph, state, speed, (float)frame / 120);
        sinew_runner_update(runner, state, 1.0 / 60, &hooks);
        sinew_runner_evaluate(runner, state, NULL, pose); /* and on as in model.h */
    }
    free(state);
    sinew_pose_destroy(pose);
    sinew_runner_destroy(runner);
    sinew_graph_destroy(graph);
    sinew_model_destroy(model);
    sinew_context_destroy(context);
}
