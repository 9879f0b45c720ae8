/* Opening, dropping, reloading, baking and saving, in the real window. */
#include "beacon.h"

#include "support/person.h"

#include <stdio.h>
#include <sys/stat.h>

#define await_ball(bed, x, y) await(bed, is_ball_at(look(bed), x, y))

TEST(a_file_that_fails_shows_why_and_leaves_what_is_open)
{
    bed_write_text(bed, "beacon.glb", "glTF");
    desk_open(bed, "beacon.glb");
    await(bed, shows(bed, "beacon.glb: ") && shows(bed, "Dismiss"));
    write_beacon(bed, "beacon.glb", 1.5f, true);
    await(bed, shows(bed, "Timeline") && !shows(bed, "Dismiss"));
    await_ball(bed, 0.5, 1);

    bed_write_text(bed, "100%s##.fbx", "no model");
    xdotool(bed, "key", "o");
    enter(bed, "Path", "100%s##.fbx");
    await(bed, shows(bed, "100%s##.fbx: "));
    click(bed, "Dismiss");
    await_ball(bed, 0.5, 1);
    desk_close(bed);
}

TEST(a_changed_file_reloads_and_keeps_the_view)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    click_at(bed, "Timeline", 0.5);
    await_ball(bed, 1, 1);
    const area viewport = find(bed, "Viewport");
    const int width = find_patch(look(bed), is_black).count;
    point_at(bed, viewport.left + 20, viewport.top + 100);
    xdotool(bed, "click", "5");
    await(bed, find_patch(look(bed), is_black).count < width * 9 / 10);
    write_beacon(bed, "beacon.glb", 0.9f, true);
    await(bed, shows(bed, "Reloaded beacon.glb") && shows(bed, "1.00 s"));
    await_ball(bed, 0.7, 1);
    assert_false(shows(bed, " Pause\n"));
    desk_close(bed);
}

TEST(a_reload_waits_for_a_late_buffer_and_does_without_a_lost_motion)
{
    assert_int_equal(mkdir(bed_path(bed, "art"), 0700), 0);
    write_beacon(bed, "art/beacon.gltf", 1.5f, true);
    write_beacon(bed, "moves.glb", 2.5f, false);
    desk_open(bed, "art/beacon.gltf", "moves.glb");
    await(bed, shows(bed, " its slide\n"));
    assert_int_equal(remove(bed_path(bed, "moves.glb")), 0);

    bed_write_text(bed, "art/beacon.gltf",
                   "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}], "
                   "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], "
                   "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
                   "\"type\": \"VEC3\"}], "
                   "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], "
                   "\"buffers\": [{\"uri\": \"late.bin\", \"byteLength\": 36}]}");
    await(bed, shows(bed, "\"late.bin\" was not found"));
    bed_write(bed, "art/late.bin", (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    await(bed, shows(bed, "Reloaded") && shows(bed, " warning") && !shows(bed, " its slide\n"));
    desk_close(bed);
}

TEST(a_dropped_character_opens_and_a_dropped_motion_is_added_or_retargeted)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    write_beacon(bed, "moves.glb", 2.5f, false);
    person *dancer = person_open(bed, (person_build){STYLE_UNREAL});
    assert_ok(bed,
              sinew_scene_save(bed->context, dancer->scene, bed_path(bed, "dancer.glb"), NULL));
    person_close(dancer);

    desk_open(bed, "--clip", "wave");
    drop_file(bed, "dancer.glb");
    await(bed, shows(bed, "Retargeted 2 clips from dancer.glb") && shows(bed, " twist\n") &&
                   shows(bed, " wave\n"));
    drop_file(bed, "beacon.glb");
    await(bed, shows(bed, " slide\n") && !shows(bed, " wave\n"));
    drop_file(bed, "moves.glb");
    await(bed, shows(bed, "Added 2 clips from moves.glb"));
    click_at(bed, "Timeline", 0.25);
    await_ball(bed, 1, 1);
    drop_file(bed, "dancer.glb");
    await(bed, shows(bed, "Dismiss") && shows(bed, " its slide\n"));
    desk_close(bed);
}

static sinew_pixels half_of(test_bed *bed, sinew_pixels whole, size_t which)
{
    const sinew_pixels half = {
        whole.width / 2, whole.height,
        SINEW_NEW(bed->arena, uint8_t, 2 * (size_t)whole.width * whole.height)};
    for (size_t y = 0; y < half.height; y++)
        memcpy(half.rgba + 4 * y * half.width,
               whole.rgba + 4 * (y * whole.width + which * half.width), 4 * (size_t)half.width);
    return half;
}

TEST(a_bake_is_written_compared_and_opened)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    click_at(bed, "Timeline", 0.6);
    click(bed, "Bake");
    choose(bed, "Format", "png16");
    choose(bed, "Textures hold", "Vertices");
    click(bed, "Bake now");
    await(bed, shows(bed, "Baked into beacon-baked") && shows(bed, "Error now: ") &&
                   shows(bed, "Offset texture"));
    assert_true(bed_exists(bed, "beacon-baked/offsets.png"));
    assert_int_equal(
        bed_run(bed, "pose", "beacon-baked", "--clip", "lift", "--time", "0.5", "-o", "baked.obj"),
        0);
    const sinew_pixels heated = keep_look(bed);
    click(bed, "Error as heat");
    await(bed, is_ball_at(half_of(bed, look(bed), 0), 1.1, 1) &&
                   is_ball_at(half_of(bed, look(bed), 1), 1.1, 1));
    assert_false(is_ball_at(half_of(bed, heated, 1), 1.1, 1)); /* it had the heat's colours */

    enter(bed, "Folder", "beacon.glb");
    click(bed, "Bake now");
    await(bed, shows(bed, "Dismiss"));
    drop_file(bed, "beacon-baked");
    await(bed, shows(bed, "a bake, "));
    click_at(bed, "Timeline", 0.3);
    await_ball(bed, 0.8, 1);

    drop_file(bed, "beacon.glb");
    click(bed, "Bake now");
    await(bed, shows(bed, "Baked into beacon-baked-2"));
    desk_close(bed);
}

TEST(the_window_answers_during_a_bake_and_a_cancelled_one_leaves_nothing)
{
    desk_open(bed, "--threads", "1");
    click(bed, "Bake");
    choose(bed, "Format", "png16");
    enter(bed, "Rate", "100");
    click(bed, "Hold the error");
    click(bed, "Bake now");
    xdotool(bed, "key", "Right");
    await(bed, shows(bed, "Baking...") && shows(bed, "frame 1\n"));
    click(bed, "Cancel");
    await(bed, shows(bed, "The bake was cancelled."));
    assert_int_equal(bed_run_words(bed, (const char *[]){"ls", "-A", NULL}), 0);
    assert_true(!strstr(bed->out, "baked") && !strstr(bed->out, ".sinew"));
    desk_close(bed);
}

/* Each frame of a GIF has a block of graphic control, 4 bytes long. */
static int count_gif_frames(sinew_bytes file)
{
    int count = 0;
    for (size_t i = 0; i + 9 < file.size; i++)
        count += memcmp(file.data + i, "\x21\xF9\x04", 3) == 0 &&
                 memcmp(file.data + i + 7, "\0\x2C", 2) == 0;
    return count;
}

TEST(a_screenshot_and_an_animation_are_saved_over_nothing)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    bed_write_text(bed, "beacon.png", "mine");
    desk_open(bed, "beacon.glb", "--clip", "lift");
    click_at(bed, "Timeline", 0.7);
    xdotool(bed, "key", "s");
    await(bed, shows(bed, "Saved beacon-2.png"));
    sinew_pixels *saved =
        sinew_pixels_decode(bed->context, bed_read(bed, bed_path(bed, "beacon-2.png")));
    assert_true(saved && is_ball_at(*saved, 0.5, 1.7));
    sinew_pixels_destroy(saved);
    assert_string_equal((const char *)bed_read(bed, bed_path(bed, "beacon.png")).data, "mine");

    click(bed, "Save");
    click(bed, ".gif");
    enter(bed, "Height", "120");
    click(bed, "Save an animation");
    await(bed, shows(bed, "Saved beacon.gif"));
    const sinew_bytes film = bed_read(bed, bed_path(bed, "beacon.gif"));
    assert_int_equal(film.data[8], 120);
    assert_int_equal(count_gif_frames(film), 25);

    enter(bed, "Name", "absent/film.gif");
    click(bed, "Save an animation");
    await(bed, shows(bed, "absent/film.gif: cannot write it"));
    desk_close(bed);
}

TEST(a_reload_waits_until_a_recording_is_drawn)
{
    write_beacon(bed, "beacon.glb", 1.5f, true);
    desk_open(bed, "beacon.glb");
    click(bed, "Save");
    enter(bed, "Height", "120");
    enter(bed, "Length", "300");
    click(bed, "Save an animation");
    await(bed, shows(bed, "Cancel"));
    write_beacon(bed, "beacon.glb", 0.9f, true);
    await(bed, shows(bed, "Loading..."));
    assert_true(keeps_drawing(bed) && keeps_drawing(bed));
    assert_false(shows(bed, "Reloaded"));
    click(bed, "Cancel");
    await(bed, shows(bed, "Reloaded"));
    assert_false(bed_exists(bed, "beacon.webp"));
    desk_close(bed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_file_that_fails_shows_why_and_leaves_what_is_open),
        DESK_TEST(a_changed_file_reloads_and_keeps_the_view),
        DESK_TEST(a_reload_waits_for_a_late_buffer_and_does_without_a_lost_motion),
        DESK_TEST(a_dropped_character_opens_and_a_dropped_motion_is_added_or_retargeted),
        DESK_TEST(a_bake_is_written_compared_and_opened),
        DESK_TEST(the_window_answers_during_a_bake_and_a_cancelled_one_leaves_nothing),
        DESK_TEST(a_screenshot_and_an_animation_are_saved_over_nothing),
        DESK_TEST(a_reload_waits_until_a_recording_is_drawn),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
