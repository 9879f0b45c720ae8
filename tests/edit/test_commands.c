/* The edits from the command line, and their examples. */
#include "alike.h"
#include "support/person.h"

#include "io/json.h"

#include <stdlib.h>

static void write_dancer(test_bed *bed)
{
    person *p = person_open(bed, (person_build){STYLE_CMU, .unit = 17});
    assert_ok(bed, sinew_scene_save(bed->context, p->scene, bed_path(bed, "dancer.glb"), NULL));
    person_close(p);
}

static sinew_scene *load(test_bed *bed, const char *name)
{
    sinew_scene *scene =
        sinew_scene_load(bed->context, *name == '/' ? name : bed_path(bed, name), NULL);
    assert_ok(bed, scene);
    return scene;
}

static float distance_between(test_bed *bed, const char *first, const char *second)
{
    sinew_scene *a = load(bed, first), *b = load(bed, second);
    const float distance = largest_distance(bed, a, b);
    sinew_scene_destroy(a);
    sinew_scene_destroy(b);
    return distance;
}

static sinew_counts counts_of(test_bed *bed, const char *name)
{
    sinew_scene *scene = load(bed, name);
    const sinew_counts counts = *sinew_scene_counts(scene);
    sinew_scene_destroy(scene);
    return counts;
}

TEST(retarget_reports_its_mapping_and_its_fit)
{
    write_dancer(bed);
    assert_int_equal(bed_run(bed, "retarget", "dancer.glb", "--to", SINEW_DEMO, "-o", "out.glb"),
                     0);
    assert_string_equal(bed->err, "");
    assert_contains(bed->out, "LeftLowerArm   lradius");
    assert_contains(bed->out, "Left out of the motion: head_end, rhipjoint");
    assert_contains(bed->out, "foot slide");
    assert_int_equal(counts_of(bed, "out.glb").clips, 2);

    bed_write_text(bed, "map.json", "{\"joints\": {\"head\": null}}");
    assert_int_equal(bed_run(bed, "retarget", "dancer.glb", "--to", SINEW_DEMO, "--clip", "twist",
                             "--keep-clips", "--map", "map.json", "--reference", "twist@0",
                             "--json", "-o", "out.sinew"),
                     0);
    assert_int_equal(counts_of(bed, "out.sinew").clips, 5);
    json_t *json = json_loads(bed->out, 0, NULL);
    const char *held = "", *reference = "";
    double scale = 0, error = 9, slide = 9;
    assert_int_equal(json_unpack(json, "{sF s{ss} s{s[s]} s[{sF sF}!]}", "scale", &scale,
                                 "references", "motion", &reference, "left_out", "character", &held,
                                 "clips", "limb_error_degrees", &error, "planted_slide_percent",
                                 &slide),
                     0);
    assert_near(scale, 0.6506 / (0.86 * 17), 1e-4);
    assert_string_equal(held, "Head");
    assert_string_equal(reference, "the pose given");
    assert_near(error, 0, 0.1);
    assert_near(slide, 0, 0.1);
    json_decref(json);
}

TEST(clips_that_are_kept_never_share_a_name)
{
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--clip", "run", "-o", "out.glb"), 0);
    for (int i = 0; i < 2; i++)
        assert_int_equal(bed_run(bed, "retarget", SINEW_DEMO, "--clip", "run", "--to", "out.glb",
                                 "--keep-clips", "-o", "out.glb"),
                         0);
    static const char *const names[] = {"run", "run (retargeted)", "run (retargeted 2)"};
    sinew_scene *scene = load(bed, "out.glb");
    for (uint32_t i = 0; i < 3; i++)
        assert_string_equal(sinew_clip_describe(sinew_scene_clip(scene, i))->name, names[i]);
    sinew_scene_destroy(scene);
}

TEST(what_is_left_undone_is_told)
{
    write_dancer(bed);
    bed_write_text(bed, "map.json", "{\"motion\": {\"leftFoot\": null}}");
    assert_int_equal(bed_run(bed, "retarget", "dancer.glb", "--to", "dancer.glb", "--map",
                             "map.json", "-o", "out.glb"),
                     0);
    assert_contains(bed->out, "joints match by name");
    bed_write_text(bed, "graph.json", "{\"root\": \"walk\"}");
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--graph", "graph.json", "--scale", "2",
                             "--pack", "none", "-o", "out.sinew"),
                     0);
    assert_contains(bed->err, "--scale leaves any lengths");
    assert_int_equal(bed_run(bed, "convert", "out.sinew", "--mirror", "-o", "out.json"), 2);
}

TEST(bad_requests_are_refused_and_write_nothing)
{
    write_dancer(bed);
    sinew_scene *arm = arm_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, arm, bed_path(bed, "arm.glb"), NULL));
    sinew_scene_destroy(arm);
    static const struct {
        int status;
        const char *says, *words[7];
    } cases[] = {
        {1, "the character has no hips", {"retarget", "dancer.glb", "--to", "arm.glb"}},
        {1, "--map FILE", {"retarget", "arm.glb", "--to", "dancer.glb"}},
        {1, "none.json", {"retarget", "dancer.glb", "--to", SINEW_DEMO, "--map", "none.json"}},
        {1,
         "no clip \"sleep\"",
         {"retarget", "dancer.glb", "--to", SINEW_DEMO, "--reference", "sleep@1"}},
        {1,
         "outside its clip, which ends at 2 s",
         {"retarget", "dancer.glb", "--to", SINEW_DEMO, "--reference", "twist@30"}},
        {2, "--to", {"retarget", "dancer.glb"}},
        {2, "--trim takes", {"convert", "arm.glb", "--trim", "2:1"}},
        {2, "--trim takes", {"convert", "arm.glb", "--trim", "1"}},
        {1, "before the range starts", {"convert", "arm.glb", "--trim", "5:"}},
        {2, "goes with --root-motion", {"convert", "arm.glb", "--root-turn"}},
        {1,
         "no joint \"toe\"",
         {"convert", "arm.glb", "--root-motion", "remove", "--root-joint", "toe"}},
        {2, "--max-influences", {"convert", "arm.glb", "--max-influences", "0"}},
        {1, "limit the influences too", {"convert", "arm.glb", "--max-joints", "1"}},
        {2, "--time takes", {"pose", "arm.glb", "--time", "0", "--time", "soon"}},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        const char *const *w = cases[i].words;
        assert_int_equal(bed_run(bed, w[0], "-o", "out.glb", w[1], w[2], w[3], w[4], w[5]),
                         cases[i].status);
        assert_contains(bed->err, cases[i].says);
        assert_false(bed_exists(bed, "out.glb"));
    }
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--per-bone-clips", "-o", "out.sinew"), 2);

    /* The vertex at (1, 0.5) goes from halfway to (0.5, 0), which the elbow has it at, to one end.
     */
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--max-influences", "1", "-o", "out.glb"),
                     0);
    assert_near(distance_between(bed, "arm.glb", "out.glb"), sqrt(0.125), 1e-4);
    assert_contains(bed->out, "moves none by more than 35");
}

TEST(a_valid_rig_exports_with_no_warning)
{
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--split-rest", "--null-bone", "--spans",
                             "--max-joints", "16", "--per-bone-clips", "-o", "out.glb"),
                     0);
    assert_string_equal(bed->err, "");
    assert_near(distance_between(bed, SINEW_DEMO, "out.glb"), 0, 1e-5);
}

static int run_example(test_bed *bed, const char *name, const char *first, const char *second)
{
    return bed_run_words(
        bed, (const char *[]){sinew_arena_format(bed->arena, SINEW_BUILD "/examples/%s", name),
                              first, second, NULL});
}

TEST(the_programs_do_as_they_say)
{
    write_dancer(bed);
    assert_int_equal(run_example(bed, "retarget_live", "dancer.glb", SINEW_DEMO), 0);
    /* The dance goes 1.2 along Z, on legs of 0.86 to the demo's 0.65. */
    assert_near(strtod(strrchr(bed->out, ' '), NULL), 1.2 * 0.65 / 0.86, 0.05);
    assert_int_equal(run_example(bed, "mirror_live", SINEW_DEMO, NULL), 0);
    assert_string_equal(bed->out, "right\nleft\n");
    assert_int_equal(run_example(bed, "export_armature", SINEW_DEMO, "out.glb"), 0);
    const sinew_counts counts = counts_of(bed, "out.glb");
    assert_true(counts.skins == 1 && counts.clips == 4 && counts.joints > 2 * 21);
}

TEST(the_script_makes_each_edit)
{
    static const char script[] = SINEW_ROOT "/examples/edits/edit_clips.sh";
    write_dancer(bed);
    assert_int_equal(
        bed_run_words(bed, (const char *[]){script, SINEW_COMMAND, "dancer.glb", SINEW_DEMO, NULL}),
        0);
    assert_string_equal(bed->err, "");
    assert_near(distance_between(bed, "moved.glb", "rooted.glb"), 0, 1e-3);
    assert_near(distance_between(bed, "moved.glb", "in_place.glb"), hypot(0.4, 1.2) * 0.65 / 0.86,
                0.05);
    assert_int_equal(bed_run(bed, "convert", "mirrored.glb", "--mirror", "-o", "back.glb"), 0);
    assert_near(distance_between(bed, "moved.glb", "back.glb"), 0, 1e-4);
    assert_true(distance_between(bed, "moved.glb", "mirrored.glb") > 0.6f);

    sinew_model *moved = bed_load(bed, bed_path(bed, "moved.glb")),
                *trimmed = bed_load(bed, bed_path(bed, "trimmed.glb"));
    sinew_model *statues = bed_load(bed, bed_path(bed, "statues.glb"));
    const sinew_counts *own = &sinew_model_describe(moved)->counts,
                       *counts = &sinew_model_describe(statues)->counts;
    assert_true(counts->parts == 2 * own->parts && counts->materials == own->materials &&
                counts->images == own->images);
    assert_true(counts->skins == 0 && counts->clips == 0);
    for (uint32_t i = 0; i < 2; i++)
        assert_vec3_same(bed_vertex(bed, statues, SINEW_NONE, 0, i * own->parts, 5).position,
                         bed_vertex(bed, moved, 0, 0.5f * (float)i, 0, 5).position, 1e-5);
    assert_vec3_same(bed_vertex(bed, trimmed, 0, 0.25f, 0, 5).position,
                     bed_vertex(bed, moved, 0, 0.5f, 0, 5).position, 1e-5);
    sinew_model_destroy(moved);
    sinew_model_destroy(trimmed);
    sinew_model_destroy(statues);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(retarget_reports_its_mapping_and_its_fit),
        BED_TEST(clips_that_are_kept_never_share_a_name),
        BED_TEST(what_is_left_undone_is_told),
        BED_TEST(bad_requests_are_refused_and_write_nothing),
        BED_TEST(a_valid_rig_exports_with_no_warning),
        BED_TEST(the_programs_do_as_they_say),
        BED_TEST(the_script_makes_each_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
