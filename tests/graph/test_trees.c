#include "support/puppet.h"

#include <stdio.h>

static const char *obstacle_of(puppet *p)
{
    sinew_layer layers[16];
    return sinew_runner_flatten(p->runner, p->state, layers).obstacle;
}

TEST(a_set_weighs_players_that_keep_their_own_time)
{
    const char *json = "{'parameters': {'p': 1, 'q': 3}, 'root': {'type': 'set', 'normalize': %s, "
                       "'inputs': [{'play': 'a', 'weight': 'p'}, "
                       "{'play': {'clip': 1, 'speed': -2}, 'weight': 'q'}]}}";
    for (int normalize = 0; normalize < 2; normalize++) {
        puppet *p = puppet_open(bed, NULL,
                                sinew_arena_format(bed->arena, json, normalize ? "true" : "false"));
        puppet_play(p, 0.25, 1);
        assert_layer(p, CLIP_A, 0.25, 0.25);
        assert_layer(p, CLIP_B, 1.5, 0.75);
        assert_near(puppet_channel(p, "v"), 0.25 * 0.25 + 0.75 * 11.5, 1e-6);

        puppet_set(p, "p", 0.5f);
        puppet_set(p, "q", -1);
        puppet_play(p, 0.25, 1);
        assert_near(puppet_channel(p, "v"), normalize ? 0.5 : (0.5 - 4) / 2, 1e-6);
        puppet_set(p, "p", 0);
        assert_near(puppet_channel(p, "v"), -4, 0);
        assert_layer(p, SINEW_NONE, 0, 1);
        puppet_set(p, "q", 1);
        assert_layer(p, CLIP_B, 1, 1);
        puppet_close(p);
    }
}

TEST(a_lerp_flattens_unless_it_is_slerping)
{
    puppet *p = puppet_open(bed, NULL,
                            "{'parameters': {'t': 0.25}, 'root': {'type': 'lerp', "
                            "'slerp': true, 'weight': 't', 'from': 'a', 'to': 'b'}}");
    assert_near(sinew_quat_angle(puppet_joint(p, "spine").rotation, QUAT_IDENTITY),
                22.5 * SINEW_DEGREE, 1e-6);
    assert_string_equal(obstacle_of(p), "root");
    puppet_set(p, "t", 3);
    assert_layer(p, CLIP_B, 0, 1);
    puppet_close(p);
}

TEST(a_line_mixes_the_two_inputs_around_its_place)
{
    puppet *p =
        puppet_open(bed, NULL,
                    "{'parameters': {'x': 0}, 'root': {'type': 'space1d', 'x': 'x', 'inputs': "
                    "[{'x': 5, 'play': 'c'}, {'x': -1, 'play': 'a'}, {'x': 1, 'play': 'b'}]}}");
    const float cases[][2] = {{-9, 0}, {-1, 0}, {0.5f, 7.5f}, {1, 10}, {2, 32.5f}, {FLT_MAX, 100}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        puppet_set(p, "x", cases[i][0]);
        assert_near(puppet_channel(p, "v"), cases[i][1], 1e-5);
    }
    puppet_close(p);
}

/* Clip i holds the root at point i, so the blend's root is wherever the weights say. */
static puppet *open_plane(test_bed *bed, const sinew_vec2 *points, uint32_t count)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    const char *inputs = "";
    add_bone(bed, scene, "root", SINEW_NONE, (sinew_vec3){0});
    for (uint32_t i = 0; i < count; i++) {
        sinew_track at =
            keyed_track(SINEW_TRANSLATION, 0, SINEW_STEP, 1, &(float){0},
                        SINEW_COPY(bed->arena, ((float[]){points[i].x, points[i].y, 0}), 3));
        add_named_clip(bed, scene, "", &at, 1);
        inputs = sinew_arena_format(bed->arena, "%s%s{'x': %de-3, 'y': %de-3, 'play': '%u'}",
                                    inputs, i ? "," : "", (int)lroundf(points[i].x * 1000),
                                    (int)lroundf(points[i].y * 1000), i);
    }
    return puppet_open(bed, scene,
                       sinew_arena_format(bed->arena,
                                          "{'parameters': {'x': 0, 'y': 0}, 'root': {'type': "
                                          "'space2d', 'x': 'x', 'y': 'y', 'inputs': [%s]}}",
                                          inputs));
}

static sinew_vec3 blend_at(puppet *p, float x, float y)
{
    puppet_set(p, "x", x);
    puppet_set(p, "y", y);
    return puppet_joint(p, "root").translation;
}

/* Within the hull the weights give back the place itself, and outside it the nearest one. */
TEST(a_plane_reproduces_its_place_on_grids_and_scattered_points)
{
    uint64_t seed = 5;
    for (int round = 0; round < 12; round++) {
        sinew_vec2 points[25];
        for (int i = 0; i < 25; i++) {
            int column = i % 5, row = i / 5;
            bool shifts = round > 0 && column % 4 != 0 && row % 4 != 0;
            points[i] = (sinew_vec2){
                (float)column + (shifts ? (float)random_below(&seed, 900) / 1000 - 0.45f : 0),
                90 * (float)row + (shifts ? (float)random_below(&seed, 80) - 40 : 0)};
        }
        puppet *p = open_plane(bed, points, 25);
        for (uint32_t i = 0; i < 25; i++) {
            blend_at(p, points[i].x, points[i].y);
            assert_near(puppet_layer(p, i).weight, 1, 1e-5);
        }
        for (int i = 0; i < 200; i++) {
            float x = random_between(&seed, -1, 5), y = random_between(&seed, -90, 450);
            sinew_vec3 got = blend_at(p, x, y);
            assert_near(got.x, float_clamp(x, 0, 4), 1e-4);
            assert_near(got.y, float_clamp(y, 0, 360), 1e-2);
        }
        puppet_close(p);
    }
}

TEST(a_plane_may_be_a_line_or_a_point)
{
    const sinew_vec2 points[] = {{0, 0}, {2, 2}, {1, 1}};
    puppet *p = open_plane(bed, points, 3);
    assert_vec3_near(blend_at(p, 1, 2), 1.5, 1.5, 0, 1e-6);
    assert_near(puppet_layer(p, 2).weight, 0.5, 1e-6);
    assert_vec3_near(blend_at(p, FLT_MAX, FLT_MAX), 2, 2, 0, 1e-6);
    puppet_close(p);
    p = open_plane(bed, points + 1, 1);
    assert_vec3_near(blend_at(p, -3, 7), 2, 2, 0, 0);
    puppet_close(p);
}

TEST(a_layer_covers_what_its_mask_says)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'parameters': {'w': 0.5}, 'masks': {'top': {'head': 0.5, 'spine': 1, 'v': 0.2}},"
        "'nodes': {'arms': {'type': 'layer', 'mask': 'top', 'weight': 'w', "
        "'base': 'b', 'over': 'c'}}, 'root': 'arms'}");
    assert_near(puppet_joint(p, "spine").translation.x, 55, 1e-5);
    assert_near(puppet_joint(p, "head").translation.x, 32.5, 1e-5);
    assert_near(puppet_channel(p, "v"), 19, 1e-5);
    assert_string_equal(obstacle_of(p), "nodes.arms");
    puppet_set(p, "w", 0);
    assert_layer(p, CLIP_B, 0, 1);
    puppet_close(p);
}

TEST(what_does_not_play_over_a_base_lets_it_show)
{
    const char *json =
        "{'masks': {'all': {'root': 1, 'v': 1}}, 'root': {'type': 'layer', %s 'weight': 0.5, "
        "'base': 'b', 'over': {'type': 'lerp', 'weight': 0.4, 'from': null, 'to': 'c'}}}";
    for (int masked = 0; masked < 2; masked++) {
        puppet *p = puppet_open(
            bed, NULL, sinew_arena_format(bed->arena, json, masked ? "'mask': 'all'," : ""));
        assert_near(puppet_channel(p, "v"), 0.8 * 10 + 0.2 * 100, 1e-5);
        assert_int_equal(obstacle_of(p) != NULL, masked);
        puppet_close(p);
    }
}

TEST(an_additive_adds_how_its_input_differs_from_the_reference)
{
    puppet *p = puppet_open(bed, NULL,
                            "{'parameters': {'w': 2}, 'root': {'type': 'additive', 'weight': 'w', "
                            "'reference': 'b', 'reference_time': 0.5, 'base': 'c', 'over': 'b'}}");
    puppet_play(p, 1.25, 5);
    assert_near(puppet_channel(p, "v"), 100.25 + 2 * 0.75, 1e-5);
    assert_near(sinew_quat_angle(puppet_joint(p, "spine").rotation, QUAT_IDENTITY), 0, 1e-6);
    puppet_set(p, "w", -1);
    assert_near(puppet_channel(p, "v"), 100.25 - 0.75, 1e-5);
    puppet_close(p);

    p = puppet_open(bed, NULL, "{'root': {'type': 'additive', 'base': 'b', 'over': 'b'}}");
    assert_near(puppet_joint(p, "head").translation.x, 10 + 14, 1e-5);
    assert_near(sinew_quat_angle(puppet_joint(p, "spine").rotation, QUAT_IDENTITY), SINEW_PI, 1e-3);
    puppet_close(p);
}

TEST(speeds_multiply_and_a_parameter_may_be_the_clock)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'parameters': {'s': -2, 't': 0}, 'root': {'type': 'speed', 'speed': 's', 'input': "
        "{'type': 'lerp', 'weight': 0.5, 'from': {'clip': 'b', 'mode': 'once', 'speed': 1.5},"
        "'to': {'clip': 'a', 'time': 't', 'unit': 'cycles'}}}}");
    puppet_set(p, "t", 1.25f);
    puppet_play(p, 0.25, 3);
    assert_layer(p, CLIP_B, 1.25, 0.5);
    assert_layer(p, CLIP_A, 0.25, 0.5);
    assert_heard(p, "start mid end start ");
    assert_near(p->latest_weight, 0.5, 0);
    puppet_close(p);
}

TEST(a_channel_node_sets_or_adds_on_top)
{
    puppet *p =
        puppet_open(bed, NULL,
                    "{'parameters': {'joy': 1}, 'root': {'type': 'channel', 'channel': 'smile', "
                    "'value': 'joy', 'weight': 0.5, 'input': {'type': 'channel', 'channel': 'v', "
                    "'value': 3, 'add': true, 'input': 'b'}}}");
    assert_near(puppet_channel(p, "smile"), 0.625, 0);
    assert_near(puppet_channel(p, "v"), 13, 0);
    puppet_close(p);
}

static void nod(void *user, const sinew_pose_request *request)
{
    assert_string_equal(request->name, "nod");
    sinew_pose_channels(request->pose)[0] += 4 * (float)request->seconds;
    ((puppet *)user)->crossings++;
}

TEST(a_callback_changes_its_input_and_is_skipped_without_weight)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'parameters': {'t': 0.5}, 'nodes': {'nod': {'type': 'callback', 'weight': 0.5, "
        "'input': 'b'}}, 'root': {'type': 'lerp', 'weight': 't', 'from': 'c', 'to': 'nod'}}");
    p->hooks.on_pose = nod;
    puppet_play(p, 1.5, 4);
    assert_near(puppet_channel(p, "v"), (100 + 11.5 + 3) / 2, 1e-5);
    assert_near(puppet_status(p, "nod").weight, 0.5, 0);
    puppet_set(p, "t", 0);
    assert_near(puppet_channel(p, "v"), 100, 0);
    assert_int_equal(p->crossings, 1);
    puppet_close(p);
}

TEST(a_node_used_twice_runs_twice_and_seeks_by_name)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'nodes': {'clip': 'b'}, 'root': {'type': 'lerp', 'weight': 0.25, 'from': 'clip', "
        "'to': {'type': 'speed', 'speed': 2, 'input': 'clip'}}}");
    const uint32_t clip = sinew_graph_find_node(p->graph, "clip");
    assert_true(sinew_runner_seek(p->runner, p->state, clip, 0.5, SINEW_CYCLES));
    puppet_play(p, 0.25, 1);
    assert_near(puppet_channel(p, "v"), 0.75 * 11.25 + 0.25 * 10.5, 1e-6);
    sinew_node_status status = puppet_status(p, "clip");
    assert_int_equal(status.clip, CLIP_B);
    assert_near(status.cycles, 0.625, 0);
    assert_near(status.duration, 2, 1e-12);
    assert_false(sinew_runner_seek(p->runner, p->state, SINEW_NONE, 0, SINEW_SECONDS));
    assert_false(sinew_runner_seek(p->runner, p->state, clip, NAN, SINEW_SECONDS));
    assert_false(sinew_runner_enqueue(p->runner, p->state, clip, NULL));
    puppet_close(p);
}

/* The base has the spine and the head at 10, and clip c has them at 100. */
TEST(the_base_shows_through_nodes_that_make_a_whole_pose)
{
    const struct {
        const char *over;
        double spine, head, smile;
    } cases[] = {
        {"{'type': 'channel', 'channel': 'smile', 'value': 1}", 10, 10, 1},
        {"{'type': 'callback', 'input': {'type': 'queue'}}", 10, 10, 0.25},
        {"{'type': 'lerp', 'slerp': true, 'weight': 0.5, 'from': null, 'to': 'c'}", 55, 55, 0.25},
        {"{'type': 'layer', 'mask': 'top', 'base': null, 'over': 'c'}", 10, 100, 0.25},
        {"{'type': 'additive', 'base': null, 'over': 'c'}", 114, 114, 0.25},
        {"{'type': 'set', 'inputs': [{'play': 'c'}, {'play': {'type': 'callback'}}]}", 55, 55,
         0.25}};
    for (size_t i = 0; i < 2 * SINEW_COUNT(cases); i++) {
        puppet *p = puppet_open(
            bed, NULL,
            sinew_arena_format(bed->arena,
                               "{'masks': {'top': {'head': 1}, 'all': {'root': 1, 'smile': 1}}, "
                               "'root': {'type': 'layer', %s 'base': 'b', 'over': %s}}",
                               i % 2 ? "'mask': 'all'," : "", cases[i / 2].over));
        assert_near(puppet_joint(p, "spine").translation.x, cases[i / 2].spine, 1e-4);
        assert_near(puppet_joint(p, "head").translation.x, cases[i / 2].head, 1e-4);
        assert_near(puppet_channel(p, "smile"), cases[i / 2].smile, 1e-6);
        assert_non_null(obstacle_of(p));
        puppet_close(p);
    }
    puppet *p = puppet_open(bed, NULL,
                            "{'root': {'type': 'additive', 'reference': 'c', 'base': 'b', 'over': "
                            "{'type': 'channel', 'channel': 'smile', 'value': 0.5, 'add': true}}}");
    assert_near(puppet_joint(p, "spine").translation.x, 10, 1e-5);
    assert_near(puppet_channel(p, "smile"), 0.75, 1e-6);
    puppet_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_set_weighs_players_that_keep_their_own_time),
        BED_TEST(a_lerp_flattens_unless_it_is_slerping),
        BED_TEST(a_line_mixes_the_two_inputs_around_its_place),
        BED_TEST(a_plane_reproduces_its_place_on_grids_and_scattered_points),
        BED_TEST(a_plane_may_be_a_line_or_a_point),
        BED_TEST(a_layer_covers_what_its_mask_says),
        BED_TEST(what_does_not_play_over_a_base_lets_it_show),
        BED_TEST(an_additive_adds_how_its_input_differs_from_the_reference),
        BED_TEST(speeds_multiply_and_a_parameter_may_be_the_clock),
        BED_TEST(a_channel_node_sets_or_adds_on_top),
        BED_TEST(a_callback_changes_its_input_and_is_skipped_without_weight),
        BED_TEST(a_node_used_twice_runs_twice_and_seeks_by_name),
        BED_TEST(the_base_shows_through_nodes_that_make_a_whole_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
