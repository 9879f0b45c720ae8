#include "document.h"

#define X ((sinew_vec3){1, 0, 0})
#define ORIGIN ((sinew_vec3){0})
#define SLIDER "<node id='n'><translate sid='t'>0 5 0</translate></node>"

static const char *join(test_bed *bed, const char *first, const char *second)
{
    return sinew_arena_format(bed->arena, "%s%s", first, second);
}

TEST(each_kind_of_segment_has_its_shape)
{
    /* At their middles: (0 + 3 * 4 + 3 * 2 + 8) / 8, and 4 + (12 - 18) / 8. */
    const struct {
        const char *kind, *tangents;
        float middle;
    } cases[] = {{"LINEAR", NULL, 4},
                 {"STEP", NULL, 0},
                 {"BEZIER", "0 0 1 4 2 2 0 0", 3.25f},
                 {"HERMITE", "0 0 3 12 3 18 0 0", 3.25f}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_model *model = load_document(
            bed,
            make_animation(bed, "a", "n/t.X", "0 3", 1, "0 8", cases[i].kind, cases[i].tangents),
            SLIDER);
        assert_vec3_near(place(bed, model, 0, 1.5f, "n", ORIGIN), cases[i].middle, 5, 0, 1e-6);
        sinew_model_destroy(model);
    }
    assert_no_warning(bed);
}

TEST(whole_turns_survive_exactly_between_fixed_rotations)
{
    const char *turns =
        join(bed, make_animation(bed, "a", "n/z.ANGLE", "0 8", 1, "0 -720", "LINEAR", NULL),
             make_animation(bed, "b", "n/x(3)", "0 1", 1, "0 90", "LINEAR", NULL));
    sinew_model *model =
        load_document(bed, turns,
                      "<node id='n'><rotate>0 1 0 90</rotate><rotate sid='z'>0 0 -1 0</rotate>"
                      "<rotate sid='x'>1 0 0 0</rotate><rotate>0 1 0 -90</rotate></node>");
    /* X goes to Z, to -Y, to X, to -Z. */
    assert_vec3_near(place(bed, model, 0, 5, "n", X), 0, 0, -1, 1e-5);
    assert_vec3_near(place(bed, model, 0, 2, "n", X), 0, 1, 0, 1e-5);
    assert_int_equal(sinew_clip_track(sinew_model_clip(model, 0), 0)->interpolation, SINEW_CURVES);
    sinew_model_destroy(model);
}

TEST(pivots_and_slanted_axes_are_resampled)
{
    sinew_model *model =
        load_document(bed, make_animation(bed, "a", "n/r.ANGLE", "0 6", 1, "0 720", "LINEAR", NULL),
                      "<node id='n'><translate>0 0 1</translate><rotate sid='r'>1 1 1 "
                      "0</rotate><translate>0 0 -1</translate></node>");
    /* Each third of a turn takes X to Y, Y to Z and Z to X. */
    assert_vec3_near(place(bed, model, 0, 4, "n", X), -1, 1, 1, 1e-4);
    assert_vec3_near(place(bed, model, 0, 2, "n", X), 0, -1, 2, 1e-4);
    sinew_model_destroy(model);
}

TEST(matrices_turn_hold_and_move_by_element)
{
    const char *keys = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  0 -1 0 2 1 0 0 0 0 0 1 0 0 0 0 1";
    const char *node =
        "<node id='n'><matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix></node>";
    const struct {
        const char *animation;
        sinew_vec3 middle;
    } cases[] = {
        {make_animation(bed, "a", "n/m", "0 2", 16, keys, "LINEAR", NULL),
         {1 + sqrtf(0.5f), sqrtf(0.5f), 0}},
        {make_animation(bed, "a", "n/m", "0 2", 1, keys, "STEP", NULL), {1, 0, 0}},
        {make_animation(bed, "a", "n/m(3)(1)", "0 2", 1, "0 6", "LINEAR", NULL), {1, 3, 0}},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_model *model = load_document(bed, cases[i].animation, node);
        assert_vec3_same(place(bed, model, 0, 1, "n", X), cases[i].middle, 1e-5);
        sinew_model_destroy(model);
    }
    assert_no_warning(bed);
}

TEST(matrix_keys_keep_their_shear)
{
    const char *node =
        "<node id='n'><matrix sid='m'>1 0 1 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix></node>";
    const char *keys = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 2 0 1 0 1 3 0 0 0 1 0 0 0 0 1";
    const sinew_vec3 point = {1, 2, 3};
    sinew_model *model =
        load_document(bed, make_animation(bed, "a", "n/m", "0 1", 16, keys, "LINEAR", NULL), node);
    assert_vec3_near(place(bed, model, SINEW_NONE, 0, "n", point), 4, 2, 3, 2e-5);
    assert_vec3_near(place(bed, model, 0, 0, "n", point), 1, 2, 3, 2e-5);
    assert_vec3_near(place(bed, model, 0, 1, "n", point), 6, 11, 3, 2e-5);
    sinew_model_destroy(model);

    model =
        load_document(bed, make_animation(bed, "a", "n/m", "0", 16, keys, "LINEAR", NULL), node);
    assert_vec3_near(place(bed, model, 0, 0, "n", point), 1, 2, 3, 2e-5);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

static const char *make_clips(test_bed *bed)
{
    return sinew_arena_format(
        bed->arena,
        "%s%s<animation_clip name='late' start='2' end='3'><instance_animation url='#a'/>"
        "<instance_animation url='#b'/></animation_clip><animation_clip id='open' "
        "start='1'><instance_animation url='#a'/></animation_clip>",
        make_animation(bed, "a", "n/t", "0 1 4", 3, "0 0 0 1 0 0 4 0 0", "LINEAR", NULL),
        make_animation(bed, "b", "c/m", "0 4", 16,
                       "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 8 0 0 1 0 0 0 0 1", "LINEAR",
                       NULL));
}

#define CARRIER                                                                                    \
    "<node id='n'><translate sid='t'>0 0 0</translate><node id='c'><matrix sid='m'>1 0 0 0 0 1 0 " \
    "0 0 0 1 0 0 0 0 1</matrix></node></node>"

TEST(clips_play_their_own_stretch_of_their_own_animations)
{
    sinew_model *model =
        load_document(bed, make_clips(bed), CARRIER "<node><instance_node url='#n'/></node>");
    assert_int_equal(sinew_model_find_clip(model, "open"), 1);
    assert_near(sinew_clip_describe(sinew_model_clip(model, 0))->end, 1, 0);
    assert_near(sinew_clip_describe(sinew_model_clip(model, 1))->end, 3, 0);
    assert_vec3_near(place(bed, model, 0, 0.5f, "c", ORIGIN), 2.5, 5, 0, 1e-6);
    assert_vec3_near(place(bed, model, 1, 0.5f, "c", ORIGIN), 1.5, 0, 0, 1e-6);
    assert_int_equal(sinew_clip_track_count(sinew_model_clip(model, 1)),
                     2); /* one for each instance */
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(faults_are_named)
{
    assert_null(read_document(
        bed, make_document(bed, make_animation(bed, "a", "n/t.X", "1 0", 1, "0 8", "LINEAR", NULL),
                           SLIDER)));
    assert_error(bed, "line 2: <sampler>: key 1 comes earlier than key 0");
    assert_null(read_document(
        bed, make_document(bed, make_animation(bed, "a", "n/t(3)", "0", 1, "0", "LINEAR", NULL),
                           SLIDER)));
    assert_error(bed, "\"n/t(3)\" has 3");
    sinew_model_destroy(load_document(
        bed, make_animation(bed, "a", "n/visibility", "0", 1, "0", "STEP", NULL), SLIDER));
    assert_warned(bed, "line 2: a channel that drives no transform");
}

TEST(damage_is_survived)
{
    const char *text = make_document(bed, make_clips(bed), CARRIER);
    bed_damage(bed, (sinew_bytes){(const uint8_t *)text, strlen(text)}, "a.dae");
}

TEST(shear_from_one_entry_of_a_matrix_is_a_warning)
{
    sinew_model_destroy(load_document(
        bed, make_animation(bed, "a", "n/m(1)(0)", "0 2", 1, "0 1", "LINEAR", NULL),
        "<node id='n'><matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix></node>"));
    assert_warned(bed, "line 3: the shear of an animated skew or matrix entry is left out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(each_kind_of_segment_has_its_shape),
        BED_TEST(whole_turns_survive_exactly_between_fixed_rotations),
        BED_TEST(pivots_and_slanted_axes_are_resampled),
        BED_TEST(matrices_turn_hold_and_move_by_element),
        BED_TEST(matrix_keys_keep_their_shear),
        BED_TEST(clips_play_their_own_stretch_of_their_own_animations),
        BED_TEST(faults_are_named),
        BED_TEST(damage_is_survived),
        BED_TEST(shear_from_one_entry_of_a_matrix_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
