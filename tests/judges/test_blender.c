/* Blender as a judge of what sinew writes, and as the reader of .blend files. */
#include "support/bed.h"

static const char script[] = SINEW_ROOT "/tests/judges/in_blender.py";

#define ask_blender(bed, ...)                                                                      \
    run_blender(bed, (const char *[]){"blender", "-b", "--factory-startup", "-noaudio",            \
                                      "--python-exit-code", "1", "-P", script, "--", __VA_ARGS__,  \
                                      "points", NULL})

static sinew_bytes run_blender(test_bed *bed, const char *const *words)
{
    if (bed_run_words(bed, words) != 0)
        fail_msg("Blender failed:\n%s%s", bed->out, bed->err);
    return bed_read(bed, bed_path(bed, "points"));
}

/* Each of the model's vertices has one of Blender's points nearby. */
static void assert_agrees(test_bed *bed, sinew_bytes points, const char *path, const char *clip,
                          float seconds, double tolerance)
{
    sinew_model *model = bed_load(bed, path);
    uint32_t index = clip ? sinew_model_find_clip(model, clip) : 0;
    const posed_vertex *vertices = bed_deform(bed, model, index, seconds);
    for (uint32_t i = 0; i < sinew_model_describe(model)->padded_vertex_count; i++) {
        float nearest = INFINITY;
        for (size_t k = 0; k < points.size / sizeof(sinew_vec3); k++) {
            float distance =
                vec3_distance(vertices[i].position, ((const sinew_vec3 *)points.data)[k]);
            nearest = SINEW_MIN(nearest, distance);
        }
        assert_near(nearest, 0, tolerance);
    }
    sinew_model_destroy(model);
}

TEST(blender_poses_our_export_as_we_do)
{
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "-o", "demo.glb"), 0);
    assert_agrees(bed, ask_blender(bed, "pose", "demo.glb", "wave", "0.5"), SINEW_DEMO, "wave",
                  0.5f, 1e-5);
}

TEST(blender_decodes_a_bake_from_its_description)
{
    assert_int_equal(
        bed_run(bed, "bake", SINEW_DEMO, "--clip", "walk", "--mode", "vertex", "-o", "baked"), 0);
    assert_agrees(bed, ask_blender(bed, "decode", "baked", "15"), SINEW_DEMO, "walk", 0.25f, 3e-4);
}

TEST(a_blend_file_is_read_whatever_its_name_and_its_scripts_do_not_run)
{
    const char *name = "./--it's \"$(mine)\".blend";
    sinew_bytes points = ask_blender(bed, "make", name);
    assert_int_equal(bed_run(bed, "convert", name, "-o", "out.glb"), 0);
    assert_agrees(bed, points, bed_path(bed, "out.glb"), NULL, 0.5f, 1e-5);
    assert_false(bed_exists(bed, "script-ran"));

    bed_write_text(bed, "cut.blend", "BLENDER-v304");
    assert_int_equal(bed_run(bed, "info", "cut.blend"), 1);
    assert_contains(bed->err, "cut.blend: Blender could not export it: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(blender_poses_our_export_as_we_do),
        BED_TEST(blender_decodes_a_bake_from_its_description),
        BED_TEST(a_blend_file_is_read_whatever_its_name_and_its_scripts_do_not_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
