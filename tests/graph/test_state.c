/* What holds for a character's state in any graph. */
#include "support/chain.h"
#include "support/everything.h"
#include "support/puppet.h"

enum { CHARACTERS = 1000, FRAMES = 12, THREADS = 4, POSE_FLOATS = 3 * 10 + 2 };

/* One frame of a game that does anything. Writes the pose's floats. */
static void play_at_random(const sinew_graph *graph, sinew_runner *runner, void *state,
                           uint64_t *seed, sinew_pose *pose, float *floats)
{
    uint32_t choice = random_below(seed, 12);
    sinew_request request = sinew_request_defaults();
    request.clip = random_below(seed, 4);
    request.priority = (int32_t)random_below(seed, 3);
    if (choice < 4)
        sinew_graph_set(graph, state, choice,
                        choice < 2 ? random_between(seed, -1, 2) : (float)random_below(seed, 2));
    else if (choice == 4)
        sinew_runner_enqueue(runner, state, sinew_graph_find_node(graph, "actions"), &request);
    sinew_runner_update(runner, state, random_between(seed, -0.01f, 0.15f), NULL);
    sinew_runner_evaluate(runner, state, NULL, pose);
    for (uint32_t joint = 0; joint < 3; joint++) {
        sinew_transform local = sinew_pose_joint(pose, joint);
        memcpy(floats + 10 * joint, &local, sizeof local);
    }
    memcpy(floats + 30, sinew_pose_channels(pose), 2 * sizeof(float));
}

TEST(a_restored_state_replays_to_the_same_bits_and_no_frame_allocates)
{
    puppet *p = puppet_open(bed, NULL, everything_json);
    const size_t bytes = sinew_graph_describe(p->graph)->state_bytes;
    sinew_runner *other = sinew_runner_create(bed->context, p->graph);
    char *saved = sinew_arena_take(bed->arena, bytes, 1);
    const long allocations = bed->allocations;
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        float first[FRAMES][POSE_FLOATS], again[FRAMES][POSE_FLOATS];
        uint64_t saved_seed = seed;
        memcpy(saved, p->state, bytes);
        for (int i = 0; i < FRAMES; i++)
            play_at_random(p->graph, p->runner, p->state, &seed, p->pose, first[i]);
        for (int i = 0; i < FRAMES; i++)
            play_at_random(p->graph, other, saved, &saved_seed, p->pose, again[i]);
        assert_true(floats_are_finite(first, sizeof first / sizeof(float)));
        assert_memory_equal(first, again, sizeof first);
        assert_memory_equal(saved, p->state, bytes);
    }
    assert_int_equal(bed->allocations, allocations);
    sinew_runner_destroy(other);
    puppet_close(p);
}

typedef struct troupe {
    const sinew_graph *graph;
    sinew_runner *runners[THREADS];
    sinew_pose *poses[THREADS];
    char *states;
    float *floats;
} troupe;

static void play_character(void *data, uint32_t index, uint32_t worker)
{
    const troupe *t = data;
    void *state = t->states + index * sinew_graph_describe(t->graph)->state_bytes;
    uint64_t seed = index;
    sinew_runner_reset(t->runners[worker], state);
    for (int i = 0; i < FRAMES; i++)
        play_at_random(t->graph, t->runners[worker], state, &seed, t->poses[worker],
                       t->floats + (size_t)index * POSE_FLOATS);
}

TEST(a_thousand_characters_on_threads_equal_the_serial_result)
{
    puppet *p = puppet_open(bed, NULL, everything_json);
    const size_t bytes = CHARACTERS * sinew_graph_describe(p->graph)->state_bytes;
    troupe runs[2] = {{p->graph}};
    for (int i = 0; i < THREADS; i++) {
        runs->runners[i] = sinew_runner_create(bed->context, p->graph);
        runs->poses[i] = sinew_pose_create(bed->context, sinew_model_skeleton(p->model));
    }
    runs[1] = runs[0];
    for (int i = 0; i < 2; i++) {
        runs[i].states = memset(sinew_arena_take(bed->arena, bytes, 1), i, bytes);
        runs[i].floats = SINEW_NEW(bed->arena, float, CHARACTERS *POSE_FLOATS);
    }
    sinew_pool *pool = sinew_pool_create(bed->context, THREADS);
    sinew_workers workers = sinew_pool_workers(pool);
    workers.run(workers.user, play_character, &runs[0], CHARACTERS);
    for (uint32_t i = 0; i < CHARACTERS; i++)
        play_character(&runs[1], i, 0);
    assert_memory_equal(runs[0].states, runs[1].states, bytes);
    assert_memory_equal(runs[0].floats, runs[1].floats, CHARACTERS * POSE_FLOATS * sizeof(float));

    uint32_t outside = 0;
    for (size_t at = 0; at < bytes; at += bytes / CHARACTERS) {
        p->state = runs->states + at;
        outside += strcmp(puppet_status(p, "body").state, "out") == 0;
    }
    assert_in_range(outside, 10, CHARACTERS - 10);
    sinew_pool_destroy(pool);
    for (int i = 0; i < THREADS; i++) {
        sinew_runner_destroy(runs->runners[i]);
        sinew_pose_destroy(runs->poses[i]);
    }
    puppet_close(p);
}

TEST(flattened_layers_give_a_crowd_the_graphs_own_pose)
{
    sinew_scene *scene = chain_scene(bed, true);
    add_sway(bed, scene, 1);
    add_sway(bed, scene, 2);
    const sinew_model *model = pack_every_way(bed, scene, SINEW_SIMD_BEST);
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_blueprint *blueprint =
        read_blueprint(bed, "{'root': {'type': 'machine', 'states': {'a': {'type': 'lerp', "
                            "'weight': 0.3, 'sync': true, 'from': '0', "
                            "'to': '3'}, 'b': {'type': 'layer', 'weight': 0.6, 'base': '4', "
                            "'over': '5'}, 'c': null}, 'transitions': "
                            "[{'from': 'a', 'to': 'b', 'exit_time': 0.3, 'fade': 0.5}, {'from': "
                            "'b', 'to': 'c', 'exit_time': 0.2}]}}");
    sinew_graph *graph = sinew_graph_create(bed->context, model, blueprint);
    assert_ok(bed, graph);
    sinew_runner *runner = sinew_runner_create(bed->context, graph);
    sinew_crowd *crowd = sinew_crowd_create(bed->context, model);
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
    void *state = sinew_arena_take(bed->arena, sinew_graph_describe(graph)->state_bytes, 1);
    sinew_layer *layers =
        SINEW_NEW(bed->arena, sinew_layer, sinew_graph_describe(graph)->max_layers);
    sinew_affine matrices[CHAIN_JOINTS], evaluated[CHAIN_JOINTS + 1], flattened[CHAIN_JOINTS + 1];
    sinew_runner_reset(runner, state);
    for (int i = 0; i < 20; i++) {
        sinew_runner_update(runner, state, 0.04, NULL);
        sinew_flattening flat = sinew_runner_flatten(runner, state, layers);
        assert_null(flat.obstacle);
        sinew_crowd_pose(crowd, &(sinew_character){layers, flat.layer_count}, 1, 0, flattened,
                         NULL);
        sinew_runner_evaluate(runner, state, NULL, pose);
        sinew_pose_to_model(pose, CHAIN_JOINTS, matrices);
        sinew_model_palette(model, matrices, evaluated);
        for (uint32_t k = 0; k < 12 * info->matrix_count; k++)
            assert_near(evaluated[k / 12].m[k / 4 % 3][k % 4],
                        flattened[k / 12].m[k / 4 % 3][k % 4], 3e-6);
    }
    sinew_pose_destroy(pose);
    sinew_crowd_destroy(crowd);
    sinew_runner_destroy(runner);
    sinew_graph_destroy(graph);
    sinew_blueprint_destroy(blueprint);
    sinew_scene_destroy(scene);
}

TEST(parameters_refuse_what_is_not_finite)
{
    puppet *p = puppet_open(bed, NULL, everything_json);
    assert_false(sinew_graph_set(p->graph, p->state, 0, NAN));
    assert_false(sinew_graph_set(p->graph, p->state, sinew_graph_find_parameter(p->graph, "z"), 1));
    assert_near(sinew_graph_get(p->graph, p->state, 0), 0.5, 0);
    assert_int_equal(sinew_graph_parameter(p->graph, 3)->type, SINEW_PARAMETER_TRIGGER);
    assert_null(sinew_graph_parameter(p->graph, 4));
    sinew_model *arm = arm_model(bed);
    sinew_pose *foreign = sinew_pose_create(bed->context, sinew_model_skeleton(arm));
    assert_false(sinew_runner_evaluate(p->runner, p->state, NULL, foreign));
    sinew_pose_destroy(foreign);
    sinew_model_destroy(arm);
    puppet_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_restored_state_replays_to_the_same_bits_and_no_frame_allocates),
        BED_TEST(a_thousand_characters_on_threads_equal_the_serial_result),
        BED_TEST(flattened_layers_give_a_crowd_the_graphs_own_pose),
        BED_TEST(parameters_refuse_what_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
