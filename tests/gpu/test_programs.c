/* The examples and `sinew pose`, run as their users run them. */
#include "support/arm.h"
#include "support/sail.h"

#include <stdlib.h>

#define run_with(bed, ...)                                                                         \
    bed_run_words(bed, (const char *[]){"env", "SINEW_VALIDATE=1", __VA_ARGS__, NULL})

static const char md2_gl[] = SINEW_BUILD "/examples/gpu/md2-gl";
static const char skinning_es2[] = SINEW_BUILD "/examples/gpu/skinning-es2";
static const char skinning_vulkan[] = SINEW_BUILD "/examples/gpu/skinning-vulkan";

static void need_both_apis(void)
{
#if !defined(SINEW_HAVE_GL) || !defined(SINEW_HAVE_VULKAN)
    print_message("This build lacks OpenGL or Vulkan.\n");
    skip();
#endif
}

static void save_arm(test_bed *bed)
{
    sinew_scene *scene = arm_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "arm.glb"), NULL));
    sinew_scene_destroy(scene);
}

/* Whether anything was drawn at a point of out.png, where X and Y run from -1 to 1, Y upwards. */
static bool drawn_at(test_bed *bed, double x, double y)
{
    sinew_pixels *p = sinew_pixels_decode(bed->context, bed_read(bed, bed_path(bed, "out.png")));
    assert_ok(bed, p);
    size_t column = (size_t)((1 + x) / 2 * p->width), row = (size_t)((1 - y) / 2 * p->height);
    bool drawn = p->rgba[4 * (row * p->width + column) + 3] > 0;
    sinew_pixels_destroy(p);
    return drawn;
}

/* The picture spans the size, 50, around the centre, which is 20 up. */
static void assert_foot_at(test_bed *bed, double height)
{
    assert_true(drawn_at(bed, 0, (height + 0.4 - 20) / 25));
    assert_false(drawn_at(bed, 0, (height - 0.4 - 20) / 25));
}

TEST(the_md2_example_mixes_two_frames_and_morphs_more)
{
    need_both_apis();
    write_sail(bed);
    assert_int_equal(run_with(bed, md2_gl, "sail.md2", "out.png", "0.075"), 0);
    assert_contains(bed->out, "frames 0 and 1, factor 0.75");
    assert_foot_at(bed, 7.5);
    assert_int_equal(run_with(bed, md2_gl, "sail.md2", "out.png", "0.075", "0.2"), 0);
    assert_contains(bed->out, "morphing");
    assert_foot_at(bed, 0.8 * 7.5 - 0.2 * 17.5);
}

TEST(the_vulkan_example_bends_each_arm_further)
{
    need_both_apis();
    save_arm(bed);
    assert_int_equal(run_with(bed, skinning_vulkan, "arm.glb", "out.png", "1"), 0);
    /* The arm's bounds are 3 by 1. A point 0.8 along the forearm and 0.25 above it turns about the
     * elbow, by 30 degrees from each character to the next. */
    for (int character = 0; character < 4; character++) {
        for (int pose = 0; pose < 4; pose += 3) {
            double angle = acos(-1) / 6 * pose, scale = 0.8 / sqrt(10);
            double x = 1 + 0.8 * cos(angle) - 0.25 * sin(angle),
                   y = 0.8 * sin(angle) + 0.25 * cos(angle);
            assert_int_equal(drawn_at(bed, (character % 2 ? 0.5 : -0.5) + scale * (x - 1.5),
                                      (character < 2 ? 0.5 : -0.5) + scale * (y - 0.5)),
                             pose == character);
        }
    }
}

TEST(the_es_2_example_agrees_with_the_cpu)
{
    need_both_apis();
    assert_int_equal(
        run_with(bed, "MESA_GLES_VERSION_OVERRIDE=2.0", skinning_es2, SINEW_DEMO, "0.4"), 0);
    assert_contains(bed->out, "of the CPU");
}

TEST(pose_reads_a_frame_back_from_each_api)
{
    need_both_apis();
    save_arm(bed);
    for (const char *const *backend = (const char *[]){"gl", "vulkan", NULL}; *backend; backend++) {
        assert_int_equal(run_with(bed, SINEW_COMMAND, "pose", "arm.glb", "--clip", "bend", "--time",
                                  "1", "--skinning", "dqs", "--backend", *backend, "-o", "out.glb"),
                         0);
        assert_string_equal(bed->err, "");
        sinew_model *posed = bed_load(bed, bed_path(bed, "out.glb"));
        assert_vec3_near(bed_vertex(bed, posed, SINEW_NONE, 0, 0, 3).position, 1 - sqrt(0.125),
                         sqrt(0.125), 0, 1e-6);
        assert_vec3_near(bed_vertex(bed, posed, SINEW_NONE, 0, 0, 5).position, 0.5, 1, 0, 1e-6);
        sinew_model_destroy(posed);
    }
}

TEST(pose_never_falls_back)
{
    need_both_apis();
    save_arm(bed);
    assert_int_equal(run_with(bed, "__EGL_VENDOR_LIBRARY_FILENAMES=none", SINEW_COMMAND, "pose",
                              "arm.glb", "--backend", "gl", "-o", "out.obj"),
                     1);
    assert_contains(bed->err, "arm.glb: there is no driver for OpenGL 3.3");
    assert_int_equal(run_with(bed, "VK_ICD_FILENAMES=none", SINEW_COMMAND, "pose", "arm.glb",
                              "--backend", "vulkan", "-o", "out.obj"),
                     1);
    assert_contains(bed->err, "arm.glb: there is no driver for Vulkan");
    assert_int_equal(bed_run(bed, "bake", "arm.glb", "-o", "baked"), 0);
    assert_int_equal(bed_run(bed, "pose", "baked", "--backend", "gl", "-o", "out.obj"), 1);
    assert_contains(bed->err, "a bake is played on the CPU");
    assert_false(bed_exists(bed, "out.obj"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_md2_example_mixes_two_frames_and_morphs_more),
        BED_TEST(the_vulkan_example_bends_each_arm_further),
        BED_TEST(the_es_2_example_agrees_with_the_cpu),
        BED_TEST(pose_reads_a_frame_back_from_each_api),
        BED_TEST(pose_never_falls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
