#include "studio.h"

#include <stdlib.h>

static void write_sliding_card(test_bed *bed, float size, sinew_vec3 to)
{
    sinew_scene *scene = start_scene(bed);
    card c = card_of(1, 0, 0);
    c.joint.rest.scale = (sinew_vec3){size, size, size};
    add_slide(bed, scene, add_card(bed, scene, c), to);
    save_scene(bed, scene);
}

TEST(any_size_and_place_is_framed_alike)
{
    static const float sizes[] = {1e-3f, 1, 1e4f};
    for (int i = 0; i < 3; i++) {
        write_sliding_card(bed, sizes[i], (sinew_vec3){90 * sizes[i], 0, -40 * sizes[i]});
        sinew_pixels picture = shoot(bed, "--time", "0.7");
        assert_in_range(count_color(picture, RED), 54 * 54, 62 * 62);
    }
}

TEST(a_bakes_folder_looks_like_its_source)
{
    need_graphics();
    assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--clip", "run", "-o", "baked"), 0);
    sinew_pixels pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] =
            read_shot(bed, bed_run(bed, "render", i ? "baked" : SINEW_DEMO, "--clip", "run",
                                   "--time", "0.25", "--size", "64x64", "-o", "shot.png"));
    uint32_t different = 0;
    for (size_t i = 0; i < 64 * 64 * 4; i++)
        different += abs(pictures[0].rgba[i] - pictures[1].rgba[i]) > 24;
    assert_in_range(different, 0, 64);
}

TEST(a_crowd_is_the_same_each_time_until_its_seed_changes)
{
    write_sliding_card(bed, 1, (sinew_vec3){0, 1, 0});
    sinew_pixels first = shoot(bed, "--crowd", "5"), again = shoot(bed, "--crowd", "5");
    sinew_pixels other = shoot(bed, "--crowd", "5", "--seed", "1");
    assert_true(count_color(first, RED) > 100);
    assert_memory_equal(first.rgba, again.rgba, 64 * 64 * 4);
    assert_memory_not_equal(first.rgba, other.rgba, 64 * 64 * 4);
}

static uint32_t count_blue_bones(sinew_pixels picture, size_t first_row, size_t end_row)
{
    uint32_t count = 0;
    for (size_t i = first_row * picture.width; i < end_row * picture.width; i++)
        count += picture.rgba[4 * i + 2] > picture.rgba[4 * i] + 60 && picture.rgba[4 * i] < 120;
    return count;
}

TEST(the_bones_of_a_packed_clip_move)
{
    sinew_scene *scene = start_scene(bed);
    sinew_joint joint = sinew_joint_defaults();
    joint.parent = assert_added(bed, sinew_scene_add_joint(scene, &joint));
    joint.rest.translation.y = 1;
    add_slide(bed, scene, assert_added(bed, sinew_scene_add_joint(scene, &joint)),
              (sinew_vec3){1, 0, 0});
    save_scene(bed, scene);
    assert_int_equal(bed_run(bed, "convert", "scene.glb", "--pack", "fast", "-o", "a.sinew"), 0);
    sinew_pixels pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = read_shot(bed, bed_run(bed, "render", "a.sinew", "--time", i ? "1" : "0.5",
                                             "--size", "64x64", "-o", "shot.png"));
    assert_memory_not_equal(pictures[0].rgba, pictures[1].rgba, 64 * 64 * 4);
}

TEST(a_model_without_a_mesh_shows_its_bones)
{
    sinew_scene *scene = start_scene(bed);
    sinew_joint joint = sinew_joint_defaults();
    joint.kind = SINEW_JOINT_BONE;
    for (int i = 0; i < 3; i++) {
        joint.parent = assert_added(bed, sinew_scene_add_joint(scene, &joint));
        joint.rest.translation.y = 30;
    }
    add_slide(bed, scene, 0, (sinew_vec3){500, 0, 0});
    save_scene(bed, scene);
    sinew_pixels one = shoot(bed, "--time", "1"), crowd = shoot(bed, "--crowd", "3");
    assert_true(count_blue_bones(one, 0, 32) > 30 && count_blue_bones(one, 32, 64) > 30);
    assert_true(count_blue_bones(crowd, 0, 64) > 30);
}

TEST(an_animation_lasts_one_loop)
{
#ifndef SINEW_HAVE_WEBPMUX
    print_message("this needs libwebp-dev\n");
    skip();
#endif
    write_sliding_card(bed, 1, (sinew_vec3){0, 2, 0});
    assert_int_equal(
        bed_run(bed, "render", "scene.glb", "--size", "32x32", "--fps", "5", "-o", "a.webp"), 0);
    /* A frame's chunk has its milliseconds 20 bytes in. */
    sinew_bytes file = bed_read(bed, bed_path(bed, "a.webp"));
    uint32_t frames = 0;
    for (size_t i = 0; i + 24 < file.size; i++)
        if (memcmp(file.data + i, "ANMF", 4) == 0) {
            assert_int_equal(file.data[i + 20], 200);
            frames++;
        }
    assert_int_equal(frames, 5);
}

static void check_refused(test_bed *bed, int status, int want, const char *message)
{
    assert_int_equal(status, want);
    assert_contains(bed->err, message);
    assert_string_equal(strchr(bed->err, '\n'), "\n");
    assert_string_equal(bed_read(bed, bed_path(bed, "old.png")).data, "as it was");
}

#define RENDER(...) bed_run(bed, "render", "scene.glb", __VA_ARGS__)

TEST(errors_are_one_line_and_leave_no_output)
{
    write_sliding_card(bed, 1, (sinew_vec3){0, 1, 0});
    bed_write_text(bed, "old.png", "as it was");
    check_refused(bed, RENDER("-o", "old.png", "--clip", "jig"), 1, "slide");
    check_refused(bed, RENDER("-o", "old.png", "--size", "64"), 2, "--size");
    check_refused(bed, RENDER("-o", "old.png", "--size", "0x9"), 2, "--size");
    check_refused(bed, RENDER("-o", "old.png", "--size", "9x4294967305"), 2, "--size");
    check_refused(bed, RENDER("-o", "old.png", "--crowd", "0"), 2, "--crowd");
    check_refused(bed, RENDER("-o", "a.jpg"), 2, ".png, .webp or .gif");
    check_refused(bed, RENDER("-o", "a.gif", "--duration", "3600"), 1, "over 4 GB");
    check_refused(bed, RENDER("-o", "old.png/a.png", "--size", "8x8"), 1, "old.png/a.png");
    assert_false(bed_exists(bed, "a.jpg") || bed_exists(bed, "a.gif"));
}

#define NO_GL "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"
#define NO_VULKAN "VK_ICD_FILENAMES=absent.json"
#define SMALL_CARD SINEW_COMMAND, "render", "scene.glb", "--size", "32x32", "-o"

TEST(a_named_api_never_falls_back)
{
    need_both_apis();
    write_sliding_card(bed, 1, (sinew_vec3){0, 1, 0});
    bed_write_text(bed, "old.png", "as it was");
    check_refused(bed, run_with(bed, NO_GL, SMALL_CARD, "old.png", "--backend", "gl"), 1,
                  "no driver for OpenGL 3.3");
    check_refused(bed, run_with(bed, NO_VULKAN, SMALL_CARD, "old.png", "--backend", "vulkan"), 1,
                  "no driver for Vulkan");
    check_refused(bed, RENDER("-o", "old.png", "--backend", "metal"), 2, "gl|vulkan");
}

TEST(otherwise_vulkan_takes_over_and_says_why)
{
    need_both_apis();
    write_sliding_card(bed, 1, (sinew_vec3){0, 1, 0});
    sinew_pixels by_gl = read_shot(bed, run_with(bed, NO_VULKAN, SMALL_CARD, "shot.png"));
    assert_int_equal(run_with(bed, NO_GL, SMALL_CARD, "other.png"), 0);
    assert_contains(bed->err,
                    "warning: drawing with Vulkan, since OpenGL failed: there is no driver");
    assert_pictures_match(read_picture(bed, bed_path(bed, "other.png")), by_gl);

    bed_write_text(bed, "old.png", "as it was");
    check_refused(bed, run_with(bed, NO_GL, NO_VULKAN, SMALL_CARD, "old.png"), 1,
                  "no driver for OpenGL 3.3");
    assert_contains(bed->err, "no driver for Vulkan");
}

TEST(a_flag_that_cannot_be_followed_is_refused)
{
    write_sliding_card(bed, 1, (sinew_vec3){0, 1, 0});
    bed_write_text(bed, "old.png", "as it was");
    check_refused(bed, RENDER("-o", "old.png", "--crowd", "2", "--deform", "cpu"), 2,
                  "one character");
    check_refused(bed, RENDER("-o", "old.png", "--crowd", "2", "--skinning", "dqs"), 2,
                  "one character");
    assert_int_equal(bed_run(bed, "bake", "scene.glb", "-o", "baked"), 0);
    check_refused(bed, bed_run(bed, "render", "baked", "-o", "old.png", "--deform", "gpu"), 1,
                  "--crowd 1 plays it on the GPU");
}

TEST(a_translucent_crowd_is_animated_on_each_api)
{
#ifndef SINEW_HAVE_GIF
    print_message("this needs libgif-dev\n");
    skip();
#endif
    sinew_scene *scene = start_scene(bed);
    card c = card_of(1, 0, 0);
    c.material.alpha = SINEW_ALPHA_BLEND;
    c.material.base_color.w = 0.5f;
    add_slide(bed, scene, add_card(bed, scene, c), (sinew_vec3){0, 1, 0});
    save_scene(bed, scene);
    for (graphics api = FIRST_API; api <= LAST_API; api++) {
        assert_int_equal(RENDER("-o", "a.gif", "--crowd", "3", "--size", "32x32", "--fps", "3",
                                "--backend", api_words[api]),
                         0);
        /* Each frame has an extension that gives its delay. */
        sinew_bytes file = bed_read(bed, bed_path(bed, "a.gif"));
        uint32_t frames = 0;
        for (size_t i = 0; i + 3 < file.size; i++)
            frames += memcmp(file.data + i, "\x21\xF9\x04", 3) == 0;
        assert_int_equal(frames, 3);
    }
}

TEST(it_is_silent_in_strict_gl_without_a_home)
{
    write_sliding_card(bed, 1, (sinew_vec3){0, 1, 0});
    for (graphics api = FIRST_API; api <= LAST_API; api++) {
        int status =
            run_with(bed, "HOME=scene.glb/home", "XDG_CACHE_HOME=scene.glb/cache", STRICT_GL,
                     SMALL_CARD, "shot.png", "--crowd", "1", "--backend", api_words[api]);
        assert_true(count_color(read_shot(bed, status), RED) > 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(any_size_and_place_is_framed_alike),
        BED_TEST(a_bakes_folder_looks_like_its_source),
        BED_TEST(a_crowd_is_the_same_each_time_until_its_seed_changes),
        BED_TEST(the_bones_of_a_packed_clip_move),
        BED_TEST(a_model_without_a_mesh_shows_its_bones),
        BED_TEST(an_animation_lasts_one_loop),
        BED_TEST(errors_are_one_line_and_leave_no_output),
        BED_TEST(a_named_api_never_falls_back),
        BED_TEST(otherwise_vulkan_takes_over_and_says_why),
        BED_TEST(a_flag_that_cannot_be_followed_is_refused),
        BED_TEST(a_translucent_crowd_is_animated_on_each_api),
        BED_TEST(it_is_silent_in_strict_gl_without_a_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
