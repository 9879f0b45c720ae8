/* The examples, run as their users run them, and the benchmark's graph. */
#include "support/sail.h"

#include <stdlib.h>

static const char *run_example(test_bed *bed, const char *name, const char *model,
                               const char *graph)
{
    const char *words[] = {
        sinew_arena_format(bed->arena, SINEW_BUILD "/examples/%s", name), model,
        graph ? sinew_arena_format(bed->arena, SINEW_ROOT "/examples/graphs/%s.json", graph) : NULL,
        NULL};
    assert_int_equal(bed_run_words(bed, words), 0);
    return bed->out;
}

/* The demo's walk takes a second for two steps, and its run two thirds of one. */
TEST(feet_alternate_and_quicken_from_a_walk_to_a_run)
{
    const char *line = run_example(bed, "locomotion", SINEW_DEMO, NULL);
    double last = 0, gap = 1;
    int count = 0;
    for (char side = 0, *rest; *line; line = strchr(line, '\n') + 1, count++) {
        double time = strtod(line, &rest);
        assert_int_not_equal(rest[4], side);
        side = rest[4];
        assert_true(count == 0 || time - last <= gap + 0.03);
        gap = count ? time - last : gap;
        last = time;
    }
    assert_in_range(count, 12, 20);
    assert_near(gap, 1.0 / 3, 0.02);
}

TEST(the_hair_and_the_body_each_follow_their_own_machine)
{
    assert_string_equal(run_example(bed, "hair_and_body", SINEW_DEMO, "hair_and_body"),
                        "walking with dry hair\nswimming with wet hair\n"
                        "fighting with wet hair\nfighting with dry hair\n");
}

TEST(the_hand_waves_and_the_foot_takes_no_notice)
{
    char *at = (char *)run_example(bed, "upper_body", SINEW_DEMO, "upper_body");
    double hands[3], feet[3];
    for (int i = 0; i < 3; i++) {
        hands[i] = strtod(strstr(at, "hand ") + 5, &at);
        feet[i] = strtod(strstr(at, "foot ") + 5, &at);
        assert_near(feet[i], feet[0], 0);
    }
    assert_true(hands[1] > hands[0] + 0.4);
    assert_near(hands[2], hands[0], 0);
}

TEST(distant_characters_keep_the_same_time)
{
    const char *out = run_example(bed, "distant_crowd", SINEW_DEMO, "upper_body");
    assert_contains(out, "Posed 525 of 900");
    assert_near(strtod(strstr(out, "nearest is at") + 13, NULL),
                strtod(strstr(out, "furthest at") + 11, NULL), 0);
}

TEST(two_md2_clips_fade_through_four_frames)
{
    write_sail(bed);
    const char *out = run_example(bed, "md2_fade", "sail.md2", NULL);
    assert_contains(out, "\na1 0.25  a2 0.25  b1 0.25  b2 0.25  \n");
    assert_contains(out, "\nb2 1.00  \n");
}

TEST(the_manuals_graph_plays)
{
    const char *manual = (const char *)bed_read(bed, SINEW_ROOT "/docs/graphs.md").data,
               *start = strstr(manual, "```json\n") + 8;
    bed_write(bed, "hero.json", start, (size_t)(strstr(start, "```") - start));
    assert_int_equal(bed_run(bed, "pose", SINEW_DEMO, "--graph", "hero.json", "--set",
                             "speed=3.5@0:4", "--set", "greet=true@1", "--time", "2", "-o",
                             "hero.obj"),
                     0);
    assert_string_equal(bed->err, "");
}

TEST(twenty_states_take_under_a_kilobyte)
{
    sinew_model *model = bed_load(bed, SINEW_DEMO);
    sinew_blueprint *blueprint =
        sinew_blueprint_load(bed->context, SINEW_ROOT "/bench/graphs/locomotion.json");
    sinew_graph *graph = blueprint ? sinew_graph_create(bed->context, model, blueprint) : NULL;
    assert_ok(bed, graph);
    assert_in_range(sinew_graph_describe(graph)->state_bytes -
                        sinew_graph_describe(graph)->history_bytes,
                    1, 1000);
    assert_no_warning(bed);
    sinew_graph_destroy(graph);
    sinew_blueprint_destroy(blueprint);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(feet_alternate_and_quicken_from_a_walk_to_a_run),
        BED_TEST(the_hair_and_the_body_each_follow_their_own_machine),
        BED_TEST(the_hand_waves_and_the_foot_takes_no_notice),
        BED_TEST(distant_characters_keep_the_same_time),
        BED_TEST(two_md2_clips_fade_through_four_frames),
        BED_TEST(the_manuals_graph_plays),
        BED_TEST(twenty_states_take_under_a_kilobyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
