#include "support/puppet.h"

static puppet *open_machine(test_bed *bed, const char *states, const char *transitions)
{
    return puppet_open(
        bed, NULL,
        sinew_arena_format(bed->arena,
                           "{'parameters': {'n': 0, 'm': 0, 'on': false, 'hit': 'trigger'}, "
                           "'root': {'type': 'machine', 'states': {%s}, 'transitions': [%s]}}",
                           states, transitions));
}

#define ABC "'A': 'a', 'B': 'b', 'C': 'c'"
#define BY_N(extra)                                                                                \
    "{'to': 'A', 'when': 'n == 0', " extra "}, {'to': 'B', 'when': 'n == 1', " extra "}, "         \
    "{'to': 'C', 'when': 'n == 2', " extra "}"

TEST(conditions_mean_what_they_say)
{
    const struct {
        const char *when;
        bool holds;
    } cases[] = {{"n > 1", true},
                 {"n>2", false},
                 {"n >= 2", true},
                 {"n < -0.5", false},
                 {"n <= +2.", true},
                 {"n != 2", false},
                 {"m == .25", true},
                 {"n > m", true},
                 {"m == 25e-2", true},
                 {"n > 1E+1", false},
                 {"on", true},
                 {"not on", false},
                 {"!hit", true},
                 {"not n > 5", true},
                 {"on and hit", false},
                 {"hit or on", true},
                 {"hit && on || n < 3 && m < 1", true},
                 {"on and hit or hit and on", false},
                 {" ", true}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        puppet *p =
            open_machine(bed, ABC,
                         sinew_arena_format(bed->arena, "{'from': 'A', 'to': 'B', 'when': '%s'}",
                                            cases[i].when));
        puppet_set(p, "n", 2);
        puppet_set(p, "m", 0.25f);
        puppet_set(p, "on", 7);
        puppet_play(p, 0, 1);
        assert_layer(p, cases[i].holds ? CLIP_B : CLIP_A, 0, 1);
        puppet_close(p);
    }
}

TEST(a_fade_follows_its_curve_while_both_play)
{
    for (int linear = 0; linear < 2; linear++) {
        puppet *p = open_machine(bed, ABC,
                                 linear ? BY_N("'fade': 0.4, 'style': 'linear', 'start': 0.5")
                                        : BY_N("'fade': 0.4, 'start': 0.5"));
        puppet_play(p, 0.25, 1);
        puppet_set(p, "n", 1);
        puppet_play(p, 0.1, 3);
        double weight = linear ? 0.25 : 3 * 0.0625 - 2 * 0.015625;
        assert_layer(p, CLIP_A, 0.35, 1 - weight);
        assert_layer(p, CLIP_B, 1.1, weight);
        assert_near(puppet_status(p, NULL).fade, 0.25, 1e-6);
        puppet_play(p, 0.3, 1);
        assert_layer(p, CLIP_B, 1.4, 1);
        puppet_close(p);
    }
}

TEST(an_interruption_starts_from_the_mix_on_screen)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'parameters': {'n': 0}, 'root': {'type': 'machine', 'max_playing': 3, 'states': {" ABC
        "}, 'transitions': [" BY_N("'fade': 1, 'style': 'linear'") "]}}");
    puppet_play(p, 0.1, 1);
    puppet_set(p, "n", 1);
    puppet_play(p, 0.25, 1);
    puppet_set(p, "n", 2);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_A, 0.6, 0.75 * 0.5);
    assert_layer(p, CLIP_B, 0.5, 0.75 * 0.5);
    assert_layer(p, CLIP_C, 0.25, 0.25);
    /* A fourth waits until the first fade is through, half a second on. */
    puppet_set(p, "n", 0);
    puppet_play(p, 0.4, 1);
    assert_state(p, NULL, "C");
    puppet_play(p, 0.2, 1);
    assert_layer(p, CLIP_A, 0.1, 0.1);
    puppet_close(p);
}

TEST(no_run_of_interruptions_makes_the_pose_jump)
{
    const char *const styles[] = {
        BY_N("'fade': 0.3"), BY_N("'fade': 0.3, 'style': 'inertial'"),
        ("{'to': 'A', 'when': 'n == 0', 'style': 'inertial'}, {'to': 'B', "
         "'when': 'n == 1'}, {'to': 'C', 'when': 'n == 2', 'fade': 0.5}")};
    uint64_t seed = 2;
    for (size_t style = 0; style < SINEW_COUNT(styles); style++) {
        puppet *p = open_machine(bed, ABC, styles[style]);
        puppet_play(p, 0.01, 1);
        for (int i = 0; i < 2000; i++) {
            sinew_transform before = puppet_joint(p, "spine");
            if (random_below(&seed, 40) == 0)
                puppet_set(p, "n", (float)random_below(&seed, 3));
            puppet_play(p, 0.001, 1);
            sinew_transform after = puppet_joint(p, "spine");
            assert_near(after.translation.x, before.translation.x, 1.5);
            assert_near(sinew_quat_angle(after.rotation, before.rotation), 0, 0.03);
        }
        puppet_close(p);
    }
}

TEST(a_transition_that_is_not_interruptible_runs_to_its_end)
{
    const char *const styles[] = {BY_N("'fade': 0.5, 'interruptible': false"),
                                  BY_N("'fade': 0.5, 'interruptible': false, 'style': 'inertial'")};
    for (int i = 0; i < 2; i++) {
        puppet *p = open_machine(bed, ABC, styles[i]);
        puppet_play(p, 0.1, 1);
        puppet_set(p, "n", 1);
        puppet_play(p, 0.1, 1);
        puppet_set(p, "n", 2);
        puppet_play(p, 0.3, 1);
        assert_state(p, NULL, "B");
        puppet_play(p, 0.25, 1);
        assert_state(p, NULL, "C");
        assert_near(puppet_status(p, NULL).seconds, 0.15, 1e-6);
        puppet_close(p);
    }
}

TEST(exit_times_are_met_exactly_whatever_the_step)
{
    for (int steps = 1; steps <= 700; steps = steps * 7 + 1) {
        puppet *p = open_machine(
            bed, "'A': {'clip': 'a', 'mode': 'once'}, 'B': {'clip': 'b', 'speed': -2}, 'C': 'c'",
            "{'from': 'A', 'to': 'B', 'exit_time': 1, 'fade': 0}, "
            "{'from': 'B', 'to': 'C', 'exit_time': 0.75, 'fade': 0}, "
            "{'from': 'C', 'to': 'A', 'exit_time': 2.5, 'fade': 1, 'style': 'linear'}");
        puppet_play(p, 2 * 3 + 0.2, steps);
        assert_near(puppet_layer(p, CLIP_A).seconds, 0.2, 1e-6);
        assert_near(puppet_layer(p, CLIP_C).weight, 0.8, 1e-6);
        assert_heard(p, "start mid end start mid end start ");
        puppet_close(p);
    }
}

TEST(a_loop_comes_to_its_exit_time_in_every_lap_and_a_trigger_waits_for_it)
{
    puppet *p = open_machine(
        bed, ABC, "{'from': 'A', 'to': 'B', 'when': 'hit', 'exit_time': 0.25, 'fade': 0}");
    puppet_play(p, 2.5, 1);
    puppet_set(p, "hit", 1);
    puppet_play(p, 0.5, 1);
    assert_state(p, NULL, "A");
    puppet_play(p, 0.5, 1);
    assert_layer(p, CLIP_B, 0.25, 1);
    assert_near(sinew_graph_get(p->graph, p->state, sinew_graph_find_parameter(p->graph, "hit")), 0,
                0);
    puppet_close(p);
}

TEST(any_state_goes_first_and_restarts_only_on_request)
{
    puppet *p =
        open_machine(bed, ABC,
                     "{'from': 'A', 'to': 'B', 'when': 'on', 'fade': 0}, {'to': 'C', 'when': 'on', "
                     "'fade': 0}, {'to': 'C', 'when': 'hit', 'restart': true, 'style': 'linear'}");
    puppet_set(p, "on", 1);
    puppet_play(p, 0.3, 3);
    assert_layer(p, CLIP_C, 0.3, 1);
    puppet_set(p, "hit", 1);
    puppet_play(p, 0.05, 1);
    assert_near(puppet_channel(p, "v"), 0.75 * 100.35 + 0.25 * 100.05, 1e-4);
    puppet_close(p);
}

TEST(each_use_of_a_node_is_found_through_the_inputs)
{
    puppet *p = puppet_open(bed, NULL,
                            "{'nodes': {'pair': {'type': 'lerp', 'from': 'a', 'to': 'b', 'weight': "
                            "0.25}}, 'root': {'type': 'set', 'inputs': [{'play': 'pair', 'weight': "
                            "1}, {'play': 'pair', 'weight': 4}]}}");
    const float weights[] = {0.2f * 0.75f, 0.2f * 0.25f, 0.8f * 0.75f, 0.8f * 0.25f};
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t id =
            sinew_graph_find_input(p->graph, sinew_graph_find_input(p->graph, 0, i / 2), i % 2);
        sinew_node_status status = sinew_node_status_defaults();
        assert_true(sinew_runner_inspect(p->runner, p->state, id, &status));
        assert_near(status.weight, weights[i], 1e-6);
        assert_int_equal(status.clip, i % 2 ? CLIP_B : CLIP_A);
        assert_int_equal(sinew_graph_find_input(p->graph, id, 0), SINEW_NONE);
    }
    assert_int_equal(sinew_graph_find_input(p->graph, sinew_graph_find_node(p->graph, "pair"), 1),
                     sinew_graph_find_input(p->graph, sinew_graph_find_input(p->graph, 0, 0), 1));
    assert_int_equal(sinew_graph_find_input(p->graph, 0, 2), SINEW_NONE);
    assert_int_equal(sinew_graph_find_input(p->graph, SINEW_NONE, 0), SINEW_NONE);
    puppet_close(p);
}

TEST(machines_nest_and_transitions_reach_within)
{
    puppet *p = puppet_open(bed, NULL,
                            "{'parameters': {'jump': 'trigger', 'fall': 'trigger', 'down': false}, "
                            "'nodes': {'air': {'type': "
                            "'machine', 'initial': 'up', 'states': {'land': {'clip': 'c', 'mode': "
                            "'once'}, 'up': 'a', 'fall': 'still'}, "
                            "'transitions': [{'to': 'land', 'when': 'down', 'fade': 0}]}}, 'root': "
                            "{'type': 'machine', 'states': "
                            "{'ground': 'b', 'air': 'air'}, 'transitions': [{'from': 'ground', "
                            "'to': 'air', 'when': 'jump'}, "
                            "{'from': 'ground', 'to': 'air/fall', 'when': 'fall'}, "
                            "{'from': 'air/land', 'to': 'ground', 'exit_time': 1, 'fade': 0}]}}");
    sinew_node_status status = sinew_node_status_defaults();
    assert_false(
        sinew_runner_inspect(p->runner, p->state, sinew_graph_find_node(p->graph, "air"), &status));
    for (int falls = 0; falls < 2; falls++) {
        puppet_set(p, falls ? "fall" : "jump", 1);
        puppet_play(p, 3, 30);
        assert_state(p, "air", falls ? "fall" : "up");
        puppet_set(p, "down", 1);
        puppet_play(p, 0.75, 3);
        assert_layer(p, CLIP_B, 0.25, 1);
        puppet_set(p, "down", 0);
    }
    puppet_close(p);
}

TEST(inertia_keeps_the_pose_and_its_speed_and_then_is_gone)
{
    puppet *p = open_machine(bed, "'A': {'clip': 'b', 'speed': -3}, 'B': 'still', 'C': 'c'",
                             BY_N("'fade': 0.5, 'style': 'inertial'"));
    assert_int_equal(sinew_graph_describe(p->graph)->history_bytes, 2 * (80 + 8) * sizeof(float));
    puppet_play(p, 0.5, 1);
    puppet_set(p, "n", 1);
    puppet_play(p, 0, 1);
    assert_near(puppet_channel(p, "v"), 10.5, 1e-5);
    assert_near(sinew_quat_angle(puppet_joint(p, "spine").rotation, QUAT_IDENTITY), SINEW_PI / 2,
                1e-5);
    puppet_play(p, 0.002, 1);
    assert_near(puppet_channel(p, "v"), 10.5 - 3 * 0.002, 1e-4);
    /* Halfway, the quintic has half its value and 5/32 of its slope times its length. */
    puppet_play(p, 0.248, 4);
    assert_near(puppet_channel(p, "v"), 7 + 3.5 / 2 - 3 * 0.5 * 5 / 32, 1e-3);
    assert_non_null(sinew_runner_flatten(p->runner, p->state, (sinew_layer[8]){0}).obstacle);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_STILL, 0, 1);
    assert_heard(p, "pop ");
    puppet_close(p);
}

TEST(a_loops_seam_is_not_taken_for_speed)
{
    puppet *p = open_machine(bed, ABC, BY_N("'fade': 0.5, 'style': 'inertial'"));
    puppet_play(p, 0.999, 1);
    puppet_set(p, "n", 1);
    puppet_play(p, 0.25, 1);
    assert_near(puppet_channel(p, "v"), 10.25 + (0.999 - 10) / 2, 1e-3);
    puppet_close(p);
}

TEST(loops_of_transitions_and_huge_steps_end_with_a_finite_pose)
{
    const char *const loops[] = {
        "{'from': 'A', 'to': 'B', 'fade': 0}, {'from': 'B', 'to': 'A', 'fade': 0}",
        "{'from': 'A', 'to': 'B'}, {'from': 'B', 'to': 'A'}",
        "{'to': 'A', 'restart': true, 'style': 'inertial'}",
        "{'to': 'B', 'restart': true, 'exit_time': 1, 'sync': true}",
        ("{'from': 'A', 'to': 'C', 'exit_time': 1e-9}, "
         "{'from': 'C', 'to': 'A', 'exit_time': 0.5, 'sync': true}")};
    const double steps[] = {0.1, 1e300, NAN, -INFINITY, 0, 1e-12, 0.1};
    for (size_t i = 0; i < SINEW_COUNT(loops); i++) {
        puppet *p = open_machine(bed, "'A': 'a', 'B': 'still', 'C': 'c'", loops[i]);
        for (size_t k = 0; k < SINEW_COUNT(steps); k++) {
            puppet_play(p, steps[k], 1);
            assert_near(puppet_channel(p, "v"), 50, 60);
        }
        puppet_close(p);
    }
}

/* From 11 to 7, at 8 a second toward it or away. */
TEST(a_long_inertial_transition_neither_overshoots_nor_backs_away)
{
    for (int speed = -8; speed <= 8; speed += 16) {
        puppet *p = open_machine(
            bed,
            sinew_arena_format(bed->arena,
                               "'A': {'clip': 'b', 'speed': %d}, 'B': 'still', 'C': 'c'", speed),
            BY_N("'fade': 5, 'style': 'inertial'"));
        puppet_play(p, 0.125, 1);
        puppet_set(p, "n", 1);
        float last = 11;
        for (int i = 0; i < 500; i++) {
            puppet_play(p, 0.01, 1);
            const float now = puppet_channel(p, "v");
            assert_true(now <= last + 1e-5f && now >= 7);
            if (i == 0)
                assert_near(now, speed < 0 ? 10.92 : 11, 1e-3);
            last = now;
        }
        puppet_close(p);
    }
}

#define TOGGLE                                                                                     \
    "'toggle': {'type': 'machine', 'states': {'off': 'a', 'on': 'b'}, 'transitions': [{'from': "   \
    "'off', 'to': 'on', 'when': 'hit', 'fade': 0}, {'from': 'on', 'to': 'off', 'when': 'hit', "    \
    "'fade': 0}]}"

static float hit_of(const puppet *p)
{
    return sinew_graph_get(p->graph, p->state, sinew_graph_find_parameter(p->graph, "hit"));
}

TEST(machines_side_by_side_each_use_a_trigger_once)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'parameters': {'hit': 'trigger', 'w': 0}, 'nodes': {" TOGGLE
        "}, 'root': {'type': 'layer', 'weight': 'w', 'base': 'toggle', 'over': 'toggle'}}");
    puppet_play(p, 0.1, 1);
    puppet_set(p, "hit", 1);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_B, 0.25, 1);
    puppet_set(p, "w", 1);
    assert_layer(p, CLIP_B, 0.25, 1);
    assert_near(hit_of(p), 0, 0);
    puppet_close(p);
}

TEST(a_trigger_is_not_used_again_by_the_state_it_enters_nor_by_one_that_fades_out)
{
    puppet *p =
        puppet_open(bed, NULL,
                    "{'parameters': {'hit': 'trigger', 'go': false}, 'nodes': {" TOGGLE
                    "}, 'root': {'type': 'machine', 'states': {'first': 'c', 'in': 'toggle', "
                    "'last': 'c'}, 'transitions': [{'from': 'first', 'to': 'in', 'when': 'hit', "
                    "'fade': 0}, {'to': 'last', 'when': 'go', 'fade': 1}]}}");
    puppet_set(p, "hit", 1);
    puppet_play(p, 0.25, 1);
    assert_state(p, "toggle", "off");
    puppet_set(p, "go", 1);
    puppet_set(p, "hit", 1);
    puppet_play(p, 0.25, 2);
    assert_state(p, "toggle", "off");
    assert_near(hit_of(p), 1, 0);
    puppet_close(p);
}

TEST(of_two_from_any_state_that_hold_the_first_keeps_the_machine)
{
    puppet *p = open_machine(
        bed, ABC,
        "{'to': 'B', 'when': 'on or hit', 'fade': 0}, {'to': 'C', 'when': 'n > 0', 'fade': 0}");
    puppet_set(p, "on", 1);
    puppet_set(p, "n", 1);
    puppet_play(p, 0.7, 7);
    assert_layer(p, CLIP_B, 0.7, 1);
    puppet_set(p, "on", 0);
    puppet_set(p, "hit", 1);
    puppet_play(p, 0.1, 1);
    assert_layer(p, CLIP_C, 0.1, 1);
    puppet_close(p);
}

TEST(a_pause_or_a_step_of_no_time_keeps_a_backward_clips_exit_time)
{
    const char *const machine = "{'type': 'machine', 'states': {'A': %s, 'B': 'b'}, 'transitions': "
                                "[{'from': 'A', 'to': 'B', 'exit_time': 0.75, 'fade': 0}]}";
    const char *const cases[][2] = {
        {"%s", "{'clip': 'a', 'mode': 'once', 'speed': 's'}"},
        {"%s", "{'type': 'set', 'sync': true, 'inputs': [{'play': {'clip': 'a', 'mode': 'once', "
               "'speed': 's'}}]}"},
        {"{'type': 'speed', 'speed': 's', 'input': %s}", "{'clip': 'a', 'mode': 'once'}"}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        const char *root = sinew_arena_format(bed->arena, cases[i][0],
                                              sinew_arena_format(bed->arena, machine, cases[i][1]));
        puppet *p = puppet_open(
            bed, NULL,
            sinew_arena_format(bed->arena, "{'parameters': {'s': -1}, 'root': %s}", root));
        puppet_play(p, 0, 1);
        puppet_play(p, 0.125, 1);
        puppet_play(p, 0, 1);
        puppet_set(p, "s", 0);
        puppet_play(p, 1, 2);
        assert_layer(p, CLIP_A, 0.875, 1);
        puppet_set(p, "s", -1);
        puppet_play(p, 0.75, 1);
        assert_near(puppet_layer(p, CLIP_B).weight, 1, 0);
        puppet_close(p);
    }
}

TEST(a_machine_of_one_state_restarts_as_often_as_a_step_allows)
{
    puppet *p =
        open_machine(bed, "'A': 'b'", "{'to': 'A', 'restart': true, 'exit_time': 0.25, 'fade': 0}");
    puppet_play(p, 1.7, 1);
    assert_layer(p, CLIP_B, 0.2, 1);
    puppet_close(p);
}

TEST(a_loop_whose_clock_is_a_parameter_reaches_an_exit_time_in_a_later_lap)
{
    puppet *p = open_machine(bed, "'A': {'clip': 'a', 'time': 'n'}, 'B': 'b'",
                             "{'from': 'A', 'to': 'B', 'exit_time': 2.5}");
    for (int lap = 1; lap <= 3; lap++) {
        puppet_set(p, "n", (float)lap + 0.25f);
        puppet_play(p, 0.1, 2);
        assert_state(p, NULL, lap < 3 ? "A" : "B");
    }
    puppet_close(p);
}

TEST(an_exit_time_goes_by_a_clip_that_has_a_length)
{
    const char *const states[] = {
        "'A': {'type': 'layer', 'base': null, 'over': 'a'}, 'B': 'b'",
        "'A': {'type': 'lerp', 'weight': 0.25, 'from': 'still', 'to': 'a'}, 'B': 'b'"};
    for (size_t i = 0; i < SINEW_COUNT(states); i++) {
        puppet *p =
            open_machine(bed, states[i], "{'from': 'A', 'to': 'B', 'exit_time': 1.5, 'fade': 0}");
        puppet_play(p, 1.75, 3);
        assert_layer(p, CLIP_B, 0.25, 1);
        puppet_close(p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(conditions_mean_what_they_say),
        BED_TEST(a_fade_follows_its_curve_while_both_play),
        BED_TEST(an_interruption_starts_from_the_mix_on_screen),
        BED_TEST(no_run_of_interruptions_makes_the_pose_jump),
        BED_TEST(a_transition_that_is_not_interruptible_runs_to_its_end),
        BED_TEST(exit_times_are_met_exactly_whatever_the_step),
        BED_TEST(a_loop_comes_to_its_exit_time_in_every_lap_and_a_trigger_waits_for_it),
        BED_TEST(any_state_goes_first_and_restarts_only_on_request),
        BED_TEST(each_use_of_a_node_is_found_through_the_inputs),
        BED_TEST(machines_nest_and_transitions_reach_within),
        BED_TEST(inertia_keeps_the_pose_and_its_speed_and_then_is_gone),
        BED_TEST(a_loops_seam_is_not_taken_for_speed),
        BED_TEST(loops_of_transitions_and_huge_steps_end_with_a_finite_pose),
        BED_TEST(a_long_inertial_transition_neither_overshoots_nor_backs_away),
        BED_TEST(machines_side_by_side_each_use_a_trigger_once),
        BED_TEST(a_trigger_is_not_used_again_by_the_state_it_enters_nor_by_one_that_fades_out),
        BED_TEST(of_two_from_any_state_that_hold_the_first_keeps_the_machine),
        BED_TEST(a_pause_or_a_step_of_no_time_keeps_a_backward_clips_exit_time),
        BED_TEST(a_machine_of_one_state_restarts_as_often_as_a_step_allows),
        BED_TEST(a_loop_whose_clock_is_a_parameter_reaches_an_exit_time_in_a_later_lap),
        BED_TEST(an_exit_time_goes_by_a_clip_that_has_a_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
