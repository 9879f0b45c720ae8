/* The camera, the ways of drawing, and crowds, in the real window. */
#include "beacon.h"

#include <stdlib.h>

#define count_of(bed, color) find_patch(look(bed), color).count

static bool is_pure_red(int red, int green, int blue)
{
    return red == 255 && green == 0 && blue == 0;
}

/* A linear 0.2 is 124 in sRGB. */
static bool is_orange(int red, int green, int blue)
{
    return red == 255 && abs(green - 124) <= 1 && blue == 0;
}

static bool is_hot(int red, int green, int blue)
{
    return red > 170 && green > 160 && 10 * blue < 6 * green;
}

static bool is_cold(int red, int green, int blue)
{
    return blue > 60 && blue < 110 && 2 * red < blue && 2 * green < blue;
}

static bool is_dark(int red, int green, int blue)
{
    return red < 110 && green < 110 && blue < 110;
}

static bool is_blue(int red, int green, int blue)
{
    return blue > 220 && red < 130 && green < 150;
}

static bool is_cyan(int red, int green, int blue)
{
    return blue > 220 && green > 200 && red < 150;
}

static bool is_green(int red, int green, int blue)
{
    return green > red + 30 && green > blue + 25;
}

static bool is_pink(int red, int green, int blue)
{
    return red > 220 && green < 140 && blue > green + 40;
}

static bool is_bright_red(int red, int green, int blue)
{
    return red > 220 && green < 150 && abs(green - blue) < 25;
}

TEST(each_shading_shows_what_it_says)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    await(bed, is_ball_at(look(bed), 0.5, 1));
    const int ball = count_of(bed, is_red), post = count_of(bed, is_black);
    assert_true(count_of(bed, is_pure_red) < ball / 10);
    click(bed, "Shadeless");
    await(bed, count_of(bed, is_pure_red) > ball * 9 / 10);
    click(bed, "Textures");
    await(bed, count_of(bed, is_orange) > ball * 9 / 10);
    click(bed, "Wireframe");
    await(bed, count_of(bed, is_orange) == 0 && count_of(bed, is_black) == 0 &&
                   count_of(bed, is_dark) > 50);

    const area viewport = find(bed, "Viewport");
    click(bed, "Weights");
    await(bed, count_of(bed, is_cold) > (ball + post) * 9 / 10);
    xdotool(bed, "key", "t", "1");
    await(bed, is_ball_at(look(bed), 0.5, 1));
    const sinew_vec2 at = find_patch(look(bed), is_red).middle;
    xdotool(bed, "key", "4");
    point_at(bed, viewport.left + (int)at.x, viewport.top + (int)at.y);
    xdotool(bed, "click", "1");
    await(bed, shows(bed, "Curves") && count_of(bed, is_hot) > ball / 5);
    const int hot = count_of(bed, is_hot);
    click(bed, "elbow");
    await(bed, count_of(bed, is_hot) < hot - ball / 10);
    desk_close(bed);
}

TEST(each_overlay_comes_by_its_box_and_goes_by_its_key)
{
    static const struct {
        const char *label, *key;
        color_test *color;
    } overlays[] = {{"Normals", "n", is_blue},
                    {"Tangents", "g", is_bright_red},
                    {"Skeleton", "k", is_cyan},
                    {"Bounds", "b", is_green},
                    {"Root's path", "p", is_pink}};
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    click(bed, "Wireframe");
    await(bed, count_of(bed, is_red) == 0);
    for (size_t i = 0; i < SINEW_COUNT(overlays); i++) {
        assert_int_equal(count_of(bed, overlays[i].color), 0);
        click(bed, overlays[i].label);
        await(bed, count_of(bed, overlays[i].color) > 5);
        xdotool(bed, "key", overlays[i].key);
        await(bed, count_of(bed, overlays[i].color) == 0);
    }
    click(bed, "Names");
    await(bed, find(bed, "elbow").left > find(bed, "Viewport").left);
    xdotool(bed, "key", "h");
    await(bed, shows(bed, "save a screenshot"));
    desk_close(bed);
}

static int post_height(test_bed *bed)
{
    const area post = find_patch(look(bed), is_black).box;
    return post.bottom - post.top;
}

TEST(the_camera_pans_zooms_frames_and_orbits)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    await(bed, is_ball_at(look(bed), 0.5, 1));
    const sinew_pixels first = keep_look(bed);
    const area viewport = find(bed, "Viewport");
    const sinew_vec2 start = {(float)viewport.left + 20, (float)viewport.top + 100},
                     ball = find_patch(first, is_red).middle;
    const int height = post_height(bed);
    drag(bed, "3", start, (sinew_vec2){40, 0});
    await(bed, fabsf(find_patch(look(bed), is_red).middle.x - ball.x - 40) < 4);
    xdotool(bed, "click", "--repeat", "3", "5");
    await(bed, fabs((double)post_height(bed) / height - pow(0.88, 3)) < 0.03);
    xdotool(bed, "key", "f");
    await(bed, share_changed(look(bed), first) == 0);
    drag(bed, "1", start, (sinew_vec2){0.7f * (float)(viewport.bottom - viewport.top), 0});
    await(bed, find_patch(look(bed), is_red).middle.x < find_patch(look(bed), is_black).middle.x);
    desk_close(bed);
}

TEST(the_gpu_deforms_as_the_cpu_does_by_either_method)
{
    desk_open(bed, "--clip", "run");
    await(bed, !keeps_drawing(bed));
    const sinew_pixels linear = keep_look(bed);
    choose(bed, "Skinning", "Dual quaternion");
    await(bed, share_changed(look(bed), linear) > 0.001);
    const sinew_pixels dual = keep_look(bed);
    choose(bed, "Runs on", "GPU");
    await(bed, !keeps_drawing(bed));
    assert_near(share_changed(look(bed), dual), 0, 0.0002);
    choose(bed, "Skinning", "Linear");
    await(bed, share_changed(look(bed), linear) < 0.0002);
    choose(bed, "Tangent mode", "MikkTSpace");
    await(bed, !keeps_drawing(bed));
    assert_near(share_changed(look(bed), linear), 0, 0.02);
    assert_false(shows(bed, "took over") || shows(bed, "Dismiss"));
    desk_close(bed);
}

/* Each of 7 characters has 16 padded vertices of 40 bytes. */
TEST(a_baked_crowd_looks_as_a_live_one_does)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    await(bed, is_ball_at(look(bed), 0.5, 1));
    const sinew_pixels alone = keep_look(bed);
    click(bed, "Crowd");
    enter(bed, "Count", "7");
    click(bed, "Live");
    await(bed, shows(bed, "7 characters") && !keeps_drawing(bed));
    assert_string_equal(value_after(bed, "Vertices"), "4.48 kB");
    const sinew_pixels live = keep_look(bed);
    const area balls = find_patch(live, is_red).box;
    assert_true(balls.right - balls.left > (int)live.width / 2);
    click(bed, "Baked");
    await(bed, shows(bed, "Instances") && !keeps_drawing(bed));
    assert_near(share_changed(look(bed), live), 0, 0.001);
    xdotool(bed, "key", "space");
    await(bed,
          strstr(value_after(bed, "Frame time"), " ms") && share_changed(look(bed), live) > 0.002);
    xdotool(bed, "key", "space", "Home");
    click(bed, "Off");
    await(bed, share_changed(look(bed), alone) == 0);
    desk_close(bed);
}

/* New letters make it prepare its font again. */
TEST(it_goes_on_drawing_after_a_japanese_name)
{
    write_beacon(bed, "\xE7\x81\xAF.glb", 1.5f, true);
    desk_open(bed, "\xE7\x81\xAF.glb");
    click_at(bed, "Timeline", 0.5);
    await(bed, is_ball_at(look(bed), 1, 1));
    desk_close(bed);
}

TEST(the_controls_scale_for_a_dense_screen)
{
    int heights[2];
    write_beacon(bed, "beacon.glb", 1.5f, true);
    for (int i = 0; i < 2; i++) {
        desk_open(bed, "beacon.glb", "--ui-scale", i ? "2" : "1");
        heights[i] = find(bed, "Open...").bottom - find(bed, "Open...").top;
        desk_close(bed);
    }
    assert_int_equal(heights[1], 2 * heights[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(each_shading_shows_what_it_says),
        DESK_TEST(each_overlay_comes_by_its_box_and_goes_by_its_key),
        DESK_TEST(the_camera_pans_zooms_frames_and_orbits),
        DESK_TEST(the_gpu_deforms_as_the_cpu_does_by_either_method),
        DESK_TEST(a_baked_crowd_looks_as_a_live_one_does),
        DESK_TEST(it_goes_on_drawing_after_a_japanese_name),
        DESK_TEST(the_controls_scale_for_a_dense_screen),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
