/* What the engines' targets add to a bake. tests/judges runs those files. */
#include "bake/targets/target.h"
#include "io/json.h"
#include "support/arm.h"
#include "support/sail.h"

static const char *text_in(test_bed *bed, const char *folder, const char *name)
{
    return (const char *)bed_read(
               bed, bed_path(bed, sinew_arena_format(bed->arena, "%s/%s", folder, name)))
        .data;
}

static void write_hostile_arm(test_bed *bed)
{
    sinew_scene *scene = arm_scene(bed);
    add_named_clip(bed, scene, "</script>\"');*/ owned\n", NULL, 0);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "arm.glb"), NULL));
    sinew_scene_destroy(scene);
}

TEST(a_targets_files_are_the_same_for_any_model_and_need_no_other)
{
    write_hostile_arm(bed);
    write_sail(bed);
    for (uint32_t i = 0; sinew_engine_target(i); i++) {
        const char *target = sinew_engine_target(i)->name;
        assert_int_equal(bed_run(bed, "bake", "arm.glb", "--target", target, "-o", "arm"), 0);
        assert_int_equal(bed_run(bed, "bake", "sail.md2", "--target", target, "-o", "sail"), 0);
        json_t *manifest =
            sinew_json_parse(bed->context, bed_read(bed, bed_path(bed, "arm/bake.json")));
        const json_t *files = json_object_get(manifest, "files");
        assert_true(json_array_size(files) >= 4);
        for (size_t k = 0; k < json_array_size(files); k++) {
            const char *name = json_string_value(json_array_get(files, k)),
                       *text = text_in(bed, "arm", name);
            assert_string_equal(text, text_in(bed, "sail", name));
            for (const char *at = text; (at = strstr(at, "#include \"")); at++) {
                const char *start = strchr(at, '"') + 1;
                const char *path =
                    sinew_arena_format(bed->arena, "arm/%.*s", (int)strcspn(start, "\""), start);
                assert_true(strstr(path, "/Packages/") || bed_exists(bed, path));
            }
        }
        json_decref(manifest);
    }
    /* Each bake took away the files of the target before. */
    assert_false(bed_exists(bed, "arm/index.html"));
}

TEST(godot_is_told_to_keep_each_file_that_it_would_import)
{
    write_hostile_arm(bed);
    assert_int_equal(
        bed_run(bed, "bake", "arm.glb", "--target", "godot4", "--format", "png8", "-o", "arm"), 0);
    assert_contains(text_in(bed, "arm", "mesh.glb.import"), "importer=\"keep\"");
    assert_contains(text_in(bed, "arm", "offsets.png.import"), "importer=\"keep\"");
    assert_contains(text_in(bed, "arm", "normals.png.import"), "importer=\"keep\"");
}

TEST(a_format_that_the_engine_would_spoil_is_refused_with_those_that_it_takes)
{
    write_hostile_arm(bed);
    assert_int_equal(
        bed_run(bed, "bake", "arm.glb", "--target", "three", "--format", "png16", "-o", "arm"), 1);
    assert_contains(bed->err, "png-split");
    assert_false(bed_exists(bed, "arm"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_targets_files_are_the_same_for_any_model_and_need_no_other),
        BED_TEST(godot_is_told_to_keep_each_file_that_it_would_import),
        BED_TEST(a_format_that_the_engine_would_spoil_is_refused_with_those_that_it_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
