/* sinew-bench-graphs: what a graph costs over the same sampling and blending called by hand. */
#include "../require.h"
#include "timing/clock.h"

#include <math.h>
#include <sinew/assets.h>

enum { COUNT = 1000, LAYERS = 3, ROUNDS = 300 };
#define FRAME (1.0 / 60)

typedef struct troupe {
    const sinew_model *model;
    const sinew_graph_info *info;
    sinew_runner *runner;
    sinew_crowd *crowd;
    sinew_pose *poses[LAYERS + 1];
    char *states;
    sinew_layer *flattened; /* with room for the last character's most */
    sinew_character *characters;
    sinew_affine *palettes;
    /* By hand: each character's clips and weights, as the graph has them, and plain clocks. */
    sinew_layer (*layers)[LAYERS];
    float *periods;
} troupe;

static void advance_by_hand(const troupe *t, sinew_layer *layers)
{
    for (sinew_layer *l = layers; l < layers + LAYERS; l++) {
        l->seconds += (float)FRAME;
        l->seconds -= l->seconds < t->periods[l->clip] ? 0 : t->periods[l->clip];
    }
}

static void pose_by_hand(troupe *t)
{
    for (size_t i = 0; i < COUNT; i++) {
        float weights[LAYERS];
        advance_by_hand(t, t->layers[i]);
        for (int k = 0; k < LAYERS; k++) {
            const sinew_layer *l = &t->layers[i][k];
            sinew_clip_sample(sinew_model_clip(t->model, l->clip), l->seconds, t->poses[k]);
            weights[k] = l->weight;
        }
        sinew_pose_average((const sinew_pose *const *)t->poses, weights, LAYERS, true,
                           t->poses[LAYERS]);
    }
}

static void pose_by_graph(troupe *t)
{
    for (size_t i = 0; i < COUNT; i++) {
        void *state = t->states + i * t->info->state_bytes;
        sinew_runner_update(t->runner, state, FRAME, NULL);
        sinew_runner_evaluate(t->runner, state, NULL, t->poses[LAYERS]);
    }
}

static void crowd_by_hand(troupe *t)
{
    for (size_t i = 0; i < COUNT; i++) {
        advance_by_hand(t, t->layers[i]);
        t->characters[i] = (sinew_character){t->layers[i], LAYERS};
    }
    sinew_crowd_pose(t->crowd, t->characters, COUNT, 0, t->palettes, NULL);
}

static void crowd_by_graph(troupe *t)
{
    for (size_t i = 0; i < COUNT; i++) {
        void *state = t->states + i * t->info->state_bytes;
        sinew_layer *layers = t->flattened + i * LAYERS;
        sinew_runner_update(t->runner, state, FRAME, NULL);
        t->characters[i] =
            (sinew_character){layers, sinew_runner_flatten(t->runner, state, layers).layer_count};
    }
    sinew_crowd_pose(t->crowd, t->characters, COUNT, 0, t->palettes, NULL);
}

/* Puts each character at its own time and place in the blend space, among three clips. */
static void scatter(troupe *t, const sinew_graph *graph)
{
    for (size_t i = 0; i < COUNT; i++) {
        void *state = t->states + i * t->info->state_bytes;
        sinew_runner_reset(t->runner, state);
        sinew_runner_update(t->runner, state, 100 + 0.0137 * (double)i, NULL);
        for (uint32_t count = 0, tries = 0; count != LAYERS; tries++) {
            double angle = 0.1 + 2.4 * (double)i + 0.01 * tries;
            sinew_graph_set(graph, state, sinew_graph_find_parameter(graph, "sideways"),
                            (float)(0.6 * cos(angle)));
            sinew_graph_set(graph, state, sinew_graph_find_parameter(graph, "forward"),
                            (float)(0.6 * sin(angle)));
            count = sinew_runner_flatten(t->runner, state, t->flattened).layer_count;
            if (tries > 100)
                give_up("the graph", "it does not blend three clips");
        }
        memcpy(t->layers[i], t->flattened, sizeof t->layers[i]);
    }
}

/* Each takes its best round, and rounds alternate. */
static void race(troupe *t, const char *packing)
{
    void (*const works[])(troupe *) = {pose_by_hand, pose_by_graph, crowd_by_hand, crowd_by_graph};
    double best[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    const double until = seconds_now() + 3;
    for (int round = 0; round < ROUNDS && (round < 3 || seconds_now() < until); round++) {
        for (int i = 0; i < 4; i++) {
            double start = seconds_now();
            works[i](t);
            best[i] = fmin(best[i], (seconds_now() - start) * 1e9 / COUNT);
        }
    }
    for (int i = 0; i < 4; i += 2)
        printf("  %-6s %-22s %8.0f %8.0f %7.2fx\n", packing,
               i ? "to a crowd's palettes" : "to a pose", best[i], best[i + 1],
               best[i + 1] / best[i]);
}

static void *or_give_up(sinew_context *context, void *made)
{
    if (!made)
        give_up("cannot go on", sinew_context_error(context));
    return made;
}

static void measure(sinew_context *context, const sinew_scene *scene,
                    const sinew_blueprint *blueprint, sinew_packing packing)
{
    static const char *const names[] = {"keyed", "small", "fast"};
    sinew_pack_options options = sinew_pack_defaults();
    options.packing = packing;
    sinew_model *model = or_give_up(context, sinew_scene_pack(context, scene, &options));
    sinew_graph *graph = or_give_up(context, sinew_graph_create(context, model, blueprint));
    const sinew_graph_info *info = sinew_graph_describe(graph);
    float periods[LAYERS];
    troupe t = {model,
                info,
                require(sinew_runner_create(context, graph)),
                require(sinew_crowd_create(context, model)),
                .states = allocate(COUNT, info->state_bytes),
                .flattened = allocate(COUNT * LAYERS + info->max_layers, sizeof(sinew_layer)),
                .characters = allocate(COUNT, sizeof(sinew_character)),
                .palettes = allocate((size_t)COUNT * sinew_model_describe(model)->matrix_count,
                                     sizeof(sinew_affine)),
                .layers = allocate(COUNT, sizeof *t.layers),
                .periods = periods};
    for (uint32_t i = 0; i < LAYERS; i++)
        periods[i] = sinew_clip_describe(sinew_model_clip(model, i))->period;
    for (int i = 0; i <= LAYERS; i++)
        t.poses[i] = require(sinew_pose_create(context, sinew_model_skeleton(model)));
    if (packing == SINEW_PACK_FAST)
        printf("A character keeps %zu bytes, and %zu more for inertia.\n\n  %-29s %8s %8s\n",
               info->state_bytes - info->history_bytes, info->history_bytes, "ns a character",
               "by hand", "graph");
    scatter(&t, graph);
    race(&t, names[packing]);

    for (int i = 0; i <= LAYERS; i++)
        sinew_pose_destroy(t.poses[i]);
    release_aligned(t.layers), release_aligned(t.palettes), release_aligned(t.characters),
        release_aligned(t.flattened), release_aligned(t.states);
    sinew_crowd_destroy(t.crowd);
    sinew_runner_destroy(t.runner);
    sinew_graph_destroy(graph);
    sinew_model_destroy(model);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        give_up("usage", "sinew-bench-graphs MODEL bench/graphs/locomotion.json");
    sinew_context *context = require(sinew_context_create(NULL));
    sinew_scene *whole = or_give_up(context, sinew_scene_load(context, argv[1], NULL));
    sinew_blueprint *blueprint = or_give_up(context, sinew_blueprint_load(context, argv[2]));
    const uint32_t count = sinew_scene_counts(whole)->clips,
                   clips[LAYERS] = {0, count > 1, count > 2 ? 2 : 0};
    sinew_scene *scene =
        count ? or_give_up(context, sinew_scene_select_clips(context, whole, clips, LAYERS)) : NULL;
    if (!scene)
        puts("It has no clips, so no graph is timed.");
    for (int packing = SINEW_PACK_FAST; scene && packing >= SINEW_PACK_NONE; packing--)
        measure(context, scene, blueprint, (sinew_packing)packing);
    sinew_scene_destroy(scene);
    sinew_blueprint_destroy(blueprint);
    sinew_scene_destroy(whole);
    sinew_context_destroy(context);
}
