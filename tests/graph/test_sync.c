#include "support/puppet.h"

/* Markers: in b, L at 0.5 and R at 1, so that its two stretches last 0.5 and 1.5 seconds; in c, R
 * at 0.125 and L at 0.375, a quarter of a second each. */
#define MARKED                                                                                     \
    "'markers': ['L', 'R'], 'events': [{'clip': 'b', 'name': 'L', 'time': 0.5}, "                  \
    "{'clip': 'b', 'name': 'R', 'time': 1}, {'clip': 'c', 'name': 'R', 'time': 0.125}, "           \
    "{'clip': 'c', 'name': 'L', 'time': 0.375}], "
#define B_TO_C "'root': {'type': 'lerp', 'sync': true, 'weight': 't', 'from': 'b', 'to': 'c'}}"

TEST(without_markers_clips_share_a_phase_and_a_weighted_length)
{
    puppet *p = puppet_open(bed, NULL, "{'parameters': {'t': 0.5}, " B_TO_C);
    puppet_play(p, 1.25 * 3.2, 7);
    assert_layer(p, CLIP_B, 0.4, 0.5);
    assert_layer(p, CLIP_C, 0.1, 0.5);
    assert_near(puppet_status(p, NULL).duration, 1.25, 1e-9);
    assert_int_equal(sinew_graph_describe(p->graph)->state_bytes, 24);
    puppet_close(p);
}

TEST(markers_line_up_and_each_stretch_has_its_weighted_length)
{
    for (int steps = 1; steps <= 1000; steps *= 10) {
        puppet *p = puppet_open(bed, NULL, "{'parameters': {'t': 0.25}, " MARKED B_TO_C);
        assert_layer(p, CLIP_B, 0.5, 0.75);
        assert_layer(p, CLIP_C, 0.375, 0.25);
        const double left = 0.75 * 0.5 + 0.25 * 0.25, right = 0.75 * 1.5 + 0.25 * 0.25;
        puppet_play(p, 2 * (left + right) + left + right / 5, steps);
        assert_layer(p, CLIP_B, 1.3, 0.75);
        assert_layer(p, CLIP_C, 0.175, 0.25);
        assert_heard(p, "L R L R L R ");
        puppet_play(p, -right / 5 - left / 2, steps);
        assert_layer(p, CLIP_B, 0.75, 0.75);
        assert_heard(p, "R ");
        puppet_close(p);
    }
}

TEST(a_clip_with_all_the_weight_keeps_its_own_time_for_days)
{
    puppet *p = puppet_open(bed, NULL, "{'parameters': {'t': 0}, " MARKED B_TO_C);
    for (int i = 1; i <= 30; i++) {
        puppet_play(p, 0.1, 1);
        assert_near(puppet_layer(p, CLIP_B).seconds + 1e-4, fmod(0.5 + 0.1 * i + 1e-4, 2), 1e-6);
    }
    p->crossings = 0;
    puppet_play(p, 30 * 86400 + 0.25, 1000);
    assert_layer(p, CLIP_B, 1.75, 1);
    assert_int_equal(p->crossings, 30 * 86400);
    puppet_close(p);
}

/* A speed from a parameter keeps a blend off its quick path. */
TEST(plain_loops_play_as_any_others_do)
{
    const char *json =
        "{'parameters': {'t': 0, 's': 0.5}, " MARKED "'root': {'type': 'lerp', 'sync': true, "
        "'weight': 't', 'from': 'b', 'to': {'clip': 'c', 'speed': %s}}}";
    puppet *both[] = {puppet_open(bed, NULL, sinew_arena_format(bed->arena, json, "0.5")),
                      puppet_open(bed, NULL, sinew_arena_format(bed->arena, json, "'s'"))};
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        float t = random_between(&seed, -0.1f, 1.1f), seconds = random_between(&seed, -0.02f, 0.1f);
        for (int k = 0; k < 2; k++) {
            puppet_set(both[k], "t", t);
            puppet_play(both[k], seconds, 1);
        }
        assert_near(puppet_channel(both[0], "v"), puppet_channel(both[1], "v"), 2e-5);
        assert_heard(both[0], puppet_events(both[1]));
    }
    puppet_close(both[0]);
    puppet_close(both[1]);
}

TEST(a_clip_of_two_cycles_loops_once_for_two_of_the_others)
{
    puppet *p = puppet_open(bed, NULL,
                            "{'parameters': {'t': 0.5}, 'markers': ['L'], 'events': [{'clip': 'b', "
                            "'name': 'L', 'time': 0}, {'clip': 'b', 'name': 'L', 'time': 1}, "
                            "{'clip': 'b', 'name': 'L', 'time': 2}], " B_TO_C);
    puppet_play(p, 0.75 * 1.5, 3);
    assert_layer(p, CLIP_B, 1.5, 0.5);
    assert_layer(p, CLIP_C, 0.25, 0.5);
    puppet_close(p);
}

TEST(speeds_change_a_clips_say_and_its_direction)
{
    puppet *p = puppet_open(
        bed, NULL,
        "{'root': {'type': 'set', 'sync': true, 'inputs': [{'play': {'clip': 'b', "
        "'speed': -2}}, {'play': {'type': 'speed', 'speed': -0.25, 'input': 'c'}}, "
        "{'play': {'clip': 'a', 'speed': 0.6666666667, 'start': 0.5}}, {'play': 'still'}]}}");
    puppet_play(p, 0.3, 2); /* a fifth of the mean of 1, 2 and 1.5 seconds */
    assert_layer(p, CLIP_B, 1.6, 0.25);
    assert_layer(p, CLIP_C, 0.4, 0.25);
    assert_layer(p, CLIP_A, 0.7, 0.25);
    assert_near(puppet_status(p, NULL).cycles, 0.2, 1e-7);
    puppet_close(p);
}

TEST(a_synced_transition_enters_and_fades_in_step)
{
    puppet *p =
        puppet_open(bed, NULL,
                    "{'parameters': {'go': false}, " MARKED "'root': {'type': 'machine', 'states': "
                    "{'walk': 'b', 'run': 'c'}, 'transitions': [{'from': 'walk', 'to': 'run', "
                    "'when': 'go', 'fade': 0.5, 'sync': true}]}}");
    puppet_play(p, 1.15, 1);
    puppet_set(p, "go", 1);
    for (int i = 0; i < 4; i++) {
        puppet_play(p, 0.05, 1);
        double of_stretch = fmod(puppet_layer(p, CLIP_B).seconds + 1, 2) / 1.5;
        assert_near(puppet_layer(p, CLIP_C).seconds, 0.125 + 0.25 * of_stretch, 1e-6);
    }
    puppet_play(p, 0.3, 6);
    float before = puppet_layer(p, CLIP_C).seconds;
    puppet_play(p, 0.5, 1);
    assert_layer(p, CLIP_C, before, 1);
    puppet_close(p);
}

/* A foot that stands for 60% of a cycle from `landing` on. It swings low before it lands. */
static sinew_track step_track(test_bed *bed, uint32_t joint, double landing, float seconds,
                              float lift)
{
    enum { KEYS = 121 };
    float *times = SINEW_NEW(bed->arena, float, KEYS),
          *values = SINEW_NEW(bed->arena, float, 3 * KEYS);
    for (int i = 0; i < KEYS; i++) {
        double phase = fmod(i / 120.0 - landing + 1 + 1e-9, 1), swing = fmax(phase - 0.6, 0) / 0.4;
        times[i] = seconds * (float)i / 120;
        values[3 * i + 1] = (float)(-0.9 + lift * pow(sin(SINEW_PI * fmin(swing * 1.4, 1)), 2));
        values[3 * i + 2] = (float)(phase < 0.6 ? 0.3 - phase : 0.6 * swing - 0.3);
    }
    return keyed_track(SINEW_TRANSLATION, joint, SINEW_LINEAR, KEYS, times, values);
}

static void check_footfalls(test_bed *bed, bool on_legs)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "floor", SINEW_NONE, (sinew_vec3){0});
    uint32_t hips = add_bone(bed, scene, "hips", 0, (sinew_vec3){0, 1, 0}), feet[2];
    add_bone(bed, scene, "head", hips, (sinew_vec3){0, 0.7f, 0});
    for (int i = 0; i < 2; i++) {
        uint32_t thigh = add_bone(bed, scene, "thigh", hips, (sinew_vec3){i ? 0.1f : -0.1f, 0, 0});
        feet[i] =
            add_bone(bed, scene, i ? "left" : "right", on_legs ? thigh : 0,
                     on_legs ? (sinew_vec3){0, -0.9f, 0} : (sinew_vec3){i ? 0.1f : -0.1f, 0.1f, 0});
        add_bone(bed, scene, "toe", feet[i], (sinew_vec3){0, -0.1f, 0.1f});
    }
    const struct {
        const char *name;
        double left_lands;
        float seconds, lift, travel;
    } gaits[] = {
        {"walk", 0.25, 1, 0.1f, 0}, {"run", 0.6, 0.5f, 0.3f, 3}, {"slide", 0, 1, 0.001f, 0}};
    for (int i = 0; i < 3; i++) {
        const sinew_track tracks[] = {
            step_track(bed, feet[1], gaits[i].left_lands, gaits[i].seconds, gaits[i].lift),
            step_track(bed, feet[0], fmod(gaits[i].left_lands + 0.5, 1), gaits[i].seconds,
                       gaits[i].lift),
            keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 2, (const float[]){0, gaits[i].seconds},
                        (const float[]){0, 0, 0, 0, 0, gaits[i].travel})};
        add_named_clip(bed, scene, gaits[i].name, tracks, 3);
    }
    puppet *p = puppet_open(bed, scene,
                            "{'root': {'type': 'set', 'sync': true, 'inputs': [{'play': "
                            "'walk'}, {'play': 'run'}, {'play': 'slide'}]}}");
    assert_string_equal(sinew_graph_event(p->graph, 0, 0)->name, "left");
    assert_near(sinew_graph_event(p->graph, 0, 1)->time, 0.75, 0.01);
    assert_string_equal(sinew_graph_event(p->graph, 1, 0)->name, "right");
    assert_near(sinew_graph_event(p->graph, 1, 0)->time, 0.05, 0.01);
    assert_null(sinew_graph_event(p->graph, 1, 2));
    assert_null(sinew_graph_event(p->graph, 2, 0));
    assert_near(puppet_layer(p, 0).seconds, 0.25, 0.01);
    assert_near(puppet_layer(p, 1).seconds, 0.3, 0.01);
    puppet_close(p);
}

TEST(footfalls_are_found_from_feet_on_legs_or_on_the_root)
{
    check_footfalls(bed, true);
    check_footfalls(bed, false);
}

/* The shins are cut in two so low that the cut is as near the ground as many an ankle. */
TEST(footfalls_are_the_ankles_and_not_the_lowest_joints_of_the_shins)
{
    static const char *const names[2][4] = {{"Thigh.L", "Shin.L", "ShinTwist.L", "Foot.L"},
                                            {"Thigh.R", "Shin.R", "ShinTwist.R", "Foot.R"}};
    static const char *const arms[2][3] = {{"UpperArm.L", "Forearm.L", "Hand.L"},
                                           {"UpperArm.R", "Forearm.R", "Hand.R"}};
    sinew_scene *scene = sinew_scene_create(bed->context);
    const uint32_t hips = add_bone(bed, scene, "Hips", SINEW_NONE, (sinew_vec3){0, 1, 0}),
                   spine = add_bone(bed, scene, "Spine", hips, (sinew_vec3){0, 0.4f, 0});
    add_bone(bed, scene, "Head", spine, (sinew_vec3){0, 0.3f, 0});
    sinew_track steps[2];
    for (int side = 0; side < 2; side++) {
        const float x = side ? -0.2f : 0.2f;
        const sinew_vec3 offsets[] = {{x, 0, 0}, {0, -0.5f, 0}, {0, -0.3f, 0}, {0, -0.15f, 0}};
        uint32_t leg[4], arm = spine;
        for (int i = 0; i < 4; i++)
            leg[i] = add_bone(bed, scene, names[side][i], i ? leg[i - 1] : hips, offsets[i]);
        for (int i = 0; i < 3; i++)
            arm = add_bone(bed, scene, arms[side][i], arm, (sinew_vec3){x, 0, 0});
        steps[side] = step_track(bed, leg[1], side ? 0.75 : 0.25, 1, 0.1f);
    }
    add_named_clip(bed, scene, "walk", steps, 2);
    puppet *p = puppet_open(
        bed, scene, "{'root': {'type': 'set', 'sync': true, 'inputs': [{'play': 'walk'}]}}");
    for (uint32_t side = 0; side < 2; side++) {
        assert_string_equal(sinew_graph_event(p->graph, 0, side)->name, names[side][3]);
        assert_near(sinew_graph_event(p->graph, 0, side)->time, side ? 0.75 : 0.25, 0.01);
    }
    puppet_close(p);
}

TEST(a_speed_parameter_stops_and_turns_its_group_without_a_jump)
{
    const char *const inputs[] = {"{'clip': 'b', 'speed': 's'}",
                                  "{'type': 'speed', 'speed': 's', 'input': 'b'}"};
    for (size_t i = 0; i < SINEW_COUNT(inputs); i++) {
        puppet *p =
            puppet_open(bed, NULL,
                        sinew_arena_format(bed->arena,
                                           "{'parameters': {'s': 1}, 'root': {'type': 'lerp', "
                                           "'sync': true, 'weight': 0.25, 'from': %s, 'to': 'c'}}",
                                           inputs[i]));
        const double cycle = 0.75 * 2 + 0.25 * 0.5;
        puppet_play(p, 0.3 * cycle, 1);
        for (int slow = 0; slow < 2; slow++) {
            puppet_set(p, "s", slow ? 1e-7f : 0);
            puppet_play(p, 1, 1);
            assert_layer(p, CLIP_B, 0.6, 0.75);
        }
        puppet_set(p, "s", -1);
        assert_layer(p, CLIP_B, 0.6, 0.75);
        puppet_play(p, 0.1 * cycle, 3);
        assert_layer(p, CLIP_B, 0.4, 0.75);
        assert_layer(p, CLIP_C, 0.1, 0.25);
        puppet_close(p);
    }
}

/* A cycle's time falls evenly from 2 seconds to 0.5, so the phase is the integral of its inverse.
 */
TEST(a_synced_fade_ends_at_one_phase_at_any_frame_rate)
{
    float first = 0;
    for (int steps = 1; steps < 400; steps *= 7) {
        puppet *p = puppet_open(bed, NULL,
                                "{'root': {'type': 'machine', 'states': {'walk': 'b', 'run': 'c'}, "
                                "'transitions': [{'from': 'walk', 'to': 'run', 'exit_time': 0.05, "
                                "'fade': 0.6, 'style': 'linear', 'sync': true}]}}");
        puppet_play(p, 0.7, steps);
        first = steps == 1 ? puppet_layer(p, CLIP_C).seconds : first;
        assert_near(first, 0.5 * (0.05 + 0.6 / 1.5 * log(4)), 1e-4);
        assert_layer(p, CLIP_C, first, 1);
        puppet_close(p);
    }
}

TEST(the_largest_speeds_and_weights_leave_a_finite_pose)
{
    puppet *p =
        puppet_open(bed, NULL,
                    "{'parameters': {'s': 3e38}, " MARKED
                    "'root': {'type': 'additive', 'weight': 's', 'base': 'a', 'over': {'type': "
                    "'set', 'sync': true, 'inputs': [{'play': {'clip': 'b', 'speed': 's'}}]}}}");
    puppet_play(p, 1e6, 3);
    const sinew_transform spine = puppet_joint(p, "spine");
    assert_true(floats_are_finite(&spine, 10));
    assert_near(spine.translation.x, 100 * 14, 0.01);
    puppet_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(without_markers_clips_share_a_phase_and_a_weighted_length),
        BED_TEST(markers_line_up_and_each_stretch_has_its_weighted_length),
        BED_TEST(a_clip_with_all_the_weight_keeps_its_own_time_for_days),
        BED_TEST(plain_loops_play_as_any_others_do),
        BED_TEST(a_clip_of_two_cycles_loops_once_for_two_of_the_others),
        BED_TEST(speeds_change_a_clips_say_and_its_direction),
        BED_TEST(a_synced_transition_enters_and_fades_in_step),
        BED_TEST(footfalls_are_found_from_feet_on_legs_or_on_the_root),
        BED_TEST(footfalls_are_the_ankles_and_not_the_lowest_joints_of_the_shins),
        BED_TEST(a_speed_parameter_stops_and_turns_its_group_without_a_jump),
        BED_TEST(a_synced_fade_ends_at_one_phase_at_any_frame_rate),
        BED_TEST(the_largest_speeds_and_weights_leave_a_finite_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
