/* Choosing, scrubbing, mixing and solving, in the real window. */
#include "beacon.h"

#include <stdio.h>

#define await_ball(bed, x, y) await(bed, is_ball_at(look(bed), x, y))

static void open_beacon(test_bed *bed)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
}

TEST(clips_are_chosen_scrubbed_stepped_and_played)
{
    open_beacon(bed);
    await_ball(bed, 0.5, 1);
    const area timeline = find(bed, "Timeline");
    assert_near(find(bed, "halfway").left, (timeline.left + timeline.right) / 2.0, 1);
    click_at(bed, "Timeline", 0.75);
    await(bed, shows(bed, "1.50 s, frame 4"));
    await_ball(bed, 1.25, 1);
    assert_false(is_ball_at(look(bed), 1.05, 1));

    click(bed, "lift");
    click_at(bed, "Timeline", 0.5);
    await_ball(bed, 0.5, 1.5);
    xdotool(bed, "key", "Home", "Right", "Right", "Right", "Left");
    await(bed, shows(bed, "0.07 s, frame 2"));
    await(bed, !keeps_drawing(bed));
    assert_false(keeps_drawing(bed));

    choose(bed, "Mode", "Once");
    xdotool(bed, "key", "space");
    await(bed, shows(bed, "1.00 s, frame 30") && shows(bed, " Play\n"));
    await_ball(bed, 0.5, 2);

    enter(bed, "Search clips", "SLI");
    await(bed, !shows(bed, " lift\n") && shows(bed, "2.00 s, frame 60"));
    await_ball(bed, 1.5, 1);
    desk_close(bed);
}

TEST(a_joints_curves_follow_the_time)
{
    open_beacon(bed);
    click(bed, "ball");
    click(bed, "Translation");
    click_at(bed, "Curves", 0.75);
    await(bed, shows(bed, " X 0.25") && shows(bed, " Y 1\n"));
    await_ball(bed, 1.25, 1);
    desk_close(bed);
}

TEST(layers_blend_override_and_add_within_their_masks)
{
    open_beacon(bed);
    click_at(bed, "Timeline", 0.8);
    click(bed, "Mix");
    click(bed, "Add a layer");
    await_ball(bed, 0.9, 1.4);
    click(bed, "Add");
    await_ball(bed, 1.3, 1.8);
    enter(bed, "Weight", "0.5");
    await_ball(bed, 1.3, 1.4);
    click(bed, "Override");
    choose(bed, "Mask", "elbow");
    await_ball(bed, 0.9, 1.4);
    click(bed, "Remove");
    await_ball(bed, 1.3, 1);
    desk_close(bed);
}

TEST(a_morphs_slider_holds_it)
{
    open_beacon(bed);
    await_ball(bed, 0.5, 1);
    const int before = find_patch(look(bed), is_red).count;
    click(bed, "Morphs");
    click_at(bed, "swell", 0.99);
    await(bed, fabs((double)find_patch(look(bed), is_red).count / before - 4) < 0.3);
    click(bed, "Release all");
    await(bed, find_patch(look(bed), is_red).count == before);
    desk_close(bed);
}

static bool is_ball_near(test_bed *bed, sinew_vec2 at)
{
    const area viewport = find(bed, "Viewport"), ball = find_patch(look(bed), is_red).box;
    return fabs(viewport.left + (ball.left + ball.right) / 2.0 - at.x) < 5 &&
           fabs(viewport.top + (ball.top + ball.bottom) / 2.0 - at.y) < 5;
}

TEST(a_joint_follows_its_dragged_target)
{
    open_beacon(bed);
    click(bed, "ball");
    click(bed, "IK");
    await(bed, shows(bed, "Or for ball"));
    click(bed, "Reach");
    const area target = find(bed, "Target of ball");
    const sinew_vec2 from = {(float)target.left, (float)target.top}, by = {50, -40};
    drag(bed, "1", from, by);
    await(bed, find(bed, "Target of ball").left == target.left + 50);
    await(bed, is_ball_near(bed, (sinew_vec2){from.x + by.x, from.y + by.y}));
    assert_true(shows(bed, "Misses by 0 mm"));
    desk_close(bed);
}

static void write_graph(test_bed *bed, const char *second_clip, double held_at)
{
    bed_write_text(
        bed, "draft",
        sinew_arena_format(
            bed->arena,
            "{\"parameters\": {\"share\": 0, \"go\": \"trigger\", \"time\": %g}, \"nodes\": {"
            "\"one\": {\"clip\": \"slide\", \"time\": \"time\"}, "
            "\"other\": {\"clip\": \"%s\", \"time\": \"time\"}}, "
            "\"root\": {\"type\": \"machine\", \"states\": {"
            "\"mixing\": {\"type\": \"lerp\", \"from\": \"one\", \"to\": \"other\", \"weight\": "
            "\"share\"}, "
            "\"resting\": null}, \"transitions\": [{\"to\": \"resting\", \"when\": \"go\", "
            "\"fade\": 0}]}}",
            held_at, second_clip));
    assert_int_equal(rename(bed_path(bed, "draft"), bed_path(bed, "graph.json")), 0);
}

TEST(a_graph_is_driven_and_reloaded_and_outlives_an_error)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    write_graph(bed, "lift", 0.8);
    desk_open(bed, "beacon.glb", "--graph", "graph.json");
    await(bed, shows(bed, "mixing 100% active") && shows(bed, "one 100%"));
    await_ball(bed, 0.9, 1);
    enter(bed, "share", "0.75");
    await(bed, shows(bed, "one 25%") && shows(bed, "other 75%"));
    await_ball(bed, 0.6, 1.6);

    write_graph(bed, "lfit", 0.8);
    await(bed,
          shows(bed, "\"lfit\"") && shows(bed, "the last good graph") && shows(bed, "other 75%"));
    write_graph(bed, "lift", 0.4);
    await(bed, !shows(bed, "the last good graph"));
    await_ball(bed, 0.55, 1.3);

    click(bed, "go");
    xdotool(bed, "key", "Right");
    await(bed, shows(bed, "resting 100% active") && shows(bed, "mixing 0%\n"));
    await_ball(bed, 0.5, 1);

    click(bed, "Crowd");
    click(bed, "Live");
    await(bed, shows(bed, "25 characters") && !keeps_drawing(bed));
    const sinew_pixels still = keep_look(bed);
    xdotool(bed, "key", "space");
    await(bed, share_changed(look(bed), still) > 0.002);

    click(bed, "Off");
    write_beacon(bed, "beacon.glb", 1.5f, false); /* whose clips have other names */
    await(bed, shows(bed, "for the character as it was") && !shows(bed, "Play it"));
    desk_close(bed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(clips_are_chosen_scrubbed_stepped_and_played),
        DESK_TEST(a_joints_curves_follow_the_time),
        DESK_TEST(layers_blend_override_and_add_within_their_masks),
        DESK_TEST(a_morphs_slider_holds_it),
        DESK_TEST(a_joint_follows_its_dragged_target),
        DESK_TEST(a_graph_is_driven_and_reloaded_and_outlives_an_error),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
