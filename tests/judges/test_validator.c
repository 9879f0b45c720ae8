/* What sinew writes, in Khronos's glTF validator. */
#include "support/oddities.h"
#include "support/person.h"

#define validate(bed, ...)                                                                         \
    bed_run_words(bed, (const char *[]){"env", node_path, "node", script, __VA_ARGS__, NULL})

static const char node_path[] = "NODE_PATH=" SINEW_ROOT "/build/node/node_modules";
static const char script[] = SINEW_ROOT "/tests/judges/validate.js";

TEST(the_validator_runs_and_can_fail)
{
    bed_write_text(bed, "bad.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scene\":3}");
    assert_int_equal(validate(bed, "bad.gltf"), 1);
    assert_contains(bed->out, "UNRESOLVED_REFERENCE");
}

TEST(exports_poses_and_bakes_have_no_error)
{
    sinew_scene *odd = odd_scene(bed), *empty = sinew_scene_create(bed->context);
    add_named_clip(bed, empty, "nothing", NULL, 0);
    assert_ok(bed, sinew_scene_save(bed->context, odd, bed_path(bed, "odd.glb"), NULL));
    assert_ok(bed, sinew_scene_save(bed->context, odd, bed_path(bed, "odd.gltf"), NULL));
    assert_ok(bed, sinew_scene_save(bed->context, empty, bed_path(bed, "empty.glb"), NULL));
    sinew_scene_destroy(empty);
    sinew_scene_destroy(odd);
    bed_write_text(
        bed, "hop.bvh",
        "HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 1 Yposition End Site { OFFSET 0 1 0 } }\n"
        "MOTION\nFrames: 2\nFrame Time: 0.5\n0\n1\n");

    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "-o", "demo.glb"), 0);
    assert_int_equal(bed_run(bed, "convert", "hop.bvh", "-o", "hop.glb"), 0);
    assert_int_equal(bed_run(bed, "pose", SINEW_DEMO, "--clip", "run", "-o", "posed.glb"), 0);
    assert_int_equal(bed_run(bed, "pose", SINEW_DEMO, "--joints", "-o", "joints.glb"), 0);
    assert_int_equal(bed_run(bed, "bake", "odd.glb", "-o", "baked"), 0);
    int status = validate(bed, "odd.glb", "odd.gltf", "empty.glb", "demo.glb", "hop.glb",
                          "posed.glb", "joints.glb", "baked/mesh.glb");
    assert_string_equal(bed->out, "");
    assert_int_equal(status, 0);
}

TEST(edits_have_no_error)
{
    person *p =
        person_open(bed, (person_build){STYLE_RIGIFY, 3, .flips_right = true, .skinned = true});
    sinew_scene *odd = odd_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, p->scene, bed_path(bed, "person.glb"), NULL));
    assert_ok(bed, sinew_scene_save(bed->context, odd, bed_path(bed, "odd.glb"), NULL));
    sinew_scene_destroy(odd);
    person_close(p);
    const char *const files[] = {"person.glb", "odd.glb", SINEW_DEMO};
    for (size_t i = 0; i < SINEW_COUNT(files); i++) {
        assert_int_equal(bed_run(bed, "convert", files[i], "--split-rest", "-o", "split.glb"), 0);
        assert_int_equal(bed_run(bed, "convert", files[i], "--mirror", "--trim", "0:0.4",
                                 "--max-influences", "2", "--max-joints", "8", "-o", "cut.glb"),
                         0);
        assert_int_equal(bed_run(bed, "convert", files[i], "--split-rest", "--spans",
                                 "--per-bone-clips", "-o", "spans.glb"),
                         0);
        assert_int_equal(
            bed_run(bed, "retarget", files[i == 1], "--to", files[i], "-o", "moved.glb"), 0);
        assert_int_equal(bed_run(bed, "pose", files[i], "--clip", "0", "--time", "0", "--time", "1",
                                 "-o", "statues.glb"),
                         0);
        const int status =
            validate(bed, "split.glb", "cut.glb", "spans.glb", "moved.glb", "statues.glb");
        assert_string_equal(bed->out, "");
        assert_int_equal(status, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_validator_runs_and_can_fail),
        BED_TEST(exports_poses_and_bakes_have_no_error),
        BED_TEST(edits_have_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
