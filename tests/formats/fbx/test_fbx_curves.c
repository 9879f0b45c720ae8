#include "fixture.h"

#define ONE_RUN(flags, data)                                                                       \
    "KeyAttrFlags: " flags "\nKeyAttrDataFloat: " data "\nKeyAttrRefCount: 9\n"
#define RAMP KEYS(S1 "," S2, "1,3")

/* Model 1 with one curve, in a take of four seconds. */
static loaded load_curve(test_bed *bed, const char *properties, const char *curve,
                         const char *component, const char *property)
{
    return fbx_load(
        bed,
        sinew_arena_format(bed->arena, MODEL(1, "a", "%s") TAKE("0", S4) CURVE(10, 11, "%s"),
                           properties, curve),
        sinew_arena_format(bed->arena, LINK(1, 0) TAKE_LINKS CURVE_LINKS(10, 11, "%s", 91, 1, "%s"),
                           property, component));
}

static float value_at(test_bed *bed, const char *curve, float seconds)
{
    loaded file = load_curve(bed, "", curve, "d|X", "Lcl Translation");
    assert_int_equal(sinew_clip_track(sinew_scene_clip(file.scene, 0), 0)->interpolation,
                     SINEW_CURVES);
    float value = fbx_point(bed, file, seconds, "a", 0, 0, 0).x;
    fbx_unload(file);
    assert_no_warning(bed);
    return value;
}

TEST(steps_and_lines)
{
    assert_near(value_at(bed, RAMP ONE_RUN("4", "0,0,0,0"), 1.25f), 1.5, 1e-6);
    assert_near(value_at(bed, RAMP ONE_RUN("2", "0,0,0,0"), 1.99f), 1, 0);
    assert_near(value_at(bed, RAMP ONE_RUN("2", "0,0,0,0"), 2), 3, 0);
    assert_near(value_at(bed, RAMP ONE_RUN("258", "0,0,0,0"), 1), 1, 0);
    assert_near(value_at(bed, RAMP ONE_RUN("258", "0,0,0,0"), 1.01f), 3, 0);
}

/* Halfway along a segment of one second, a cubic is above its chord by (m0 - m1) / 8. */
TEST(stored_slopes_and_weights)
{
    /* 1090519040 has the bits of 8. */
    assert_near(value_at(bed, RAMP ONE_RUN("1032", "1090519040,0,0,0"), 1.5f), 3, 1e-6);
    /* Weights of 0.6 and 0.2 give the Bezier times 0, .6, .8, 1 and values 1, 5.8, 3, 3. */
    assert_near(value_at(bed, RAMP ONE_RUN("50332680", "8.0,0,131078000,0"), 1.65f), 3.8, 1e-5);
}

TEST(automatic_slopes)
{
#define RISE KEYS("0," S1 "," S4, "0,4,7")
    /* The secants are 4 and 1, and that between the neighbours 1.75. */
    const double blended = (1.75 + 0.75 * 4 + 0.25 * 1) / 2;
    assert_near(value_at(bed, RISE ONE_RUN("264", "0,0,0,0"), 0.5f), 2 + (4 - blended) / 8, 1e-6);
    assert_near(value_at(bed, RISE ONE_RUN("8456", "0,0,0,0"), 0.5f), 2 + (4 - 1.75) / 8, 1e-6);
    /* A full bias, as the key before sees it, makes the slope the right secant. */
    assert_near(value_at(bed, RISE ONE_RUN("264", "0,-100.0,0,0"), 0.5f), 2 + (4 - 1) / 8.0, 1e-6);
    /* Without overshoot the ends are flat, and a slope is at most three times a secant. */
    assert_near(value_at(bed, KEYS("0," S1 "," S2, "0,1,20") ONE_RUN("24840", "0,0,0,0"), 0.5f),
                0.5 - 3 / 8.0, 1e-6);
    assert_near(value_at(bed, KEYS("0," S1 "," S2, "0,4,4") ONE_RUN("4360", "0,0,0,0"), 0.5f),
                2 + 4 / 8.0, 1e-6);
}

TEST(tension_continuity_and_bias)
{
    /* A tension of a half halves both: the end's 4, and the mean 2.5 of the secants. */
    assert_near(value_at(bed, RISE ONE_RUN("520", "0.5,0,0,0"), 0.5f), 2 + (2 - 1.25) / 8, 1e-6);
}

TEST(extrapolates)
{
#define AFTER(type, count) RAMP "Post-Extrapolation: { Type: " type "\nRepetition: " count " }\n"
#define BEFORE(type) RAMP "Pre-Extrapolation: { Type: " type " }\n"
    assert_near(value_at(bed, AFTER("C", "-1"), 3.25f), 3, 1e-6);
    assert_near(value_at(bed, AFTER("R", "-1"), 3.25f), 1.5, 1e-5);
    assert_near(value_at(bed, AFTER("R", "-1"), 2), 3, 0);
    assert_near(value_at(bed, AFTER("R", "-1"), 3), 1, 0);
    assert_near(value_at(bed, BEFORE("R"), 1), 1, 0);
    assert_near(value_at(bed, AFTER("A", "-1"), 3.25f), 5.5, 1e-5);
    assert_near(value_at(bed, AFTER("A", "1"), 3.25f), 5, 1e-5);
    assert_near(value_at(bed, AFTER("M", "-1"), 2.25f), 2.5, 1e-5);
    assert_near(value_at(bed, AFTER("K", "-1"), 3.5f), 6, 1e-5);
    assert_near(value_at(bed, BEFORE("M"), 0.25f), 2.5, 1e-5);
    assert_near(value_at(bed, BEFORE("K"), 0.25f), -0.5, 1e-5);

    const char *endless =
        fbx_text(bed, "",
                 MODEL(1, "a", "") TAKE("0", S4)
                     CURVE(10, 11, KEYS("0,1", "0,1") "Post-Extrapolation: { Type: R }"),
                 LINK(1, 0) TAKE_LINKS CURVE_LINKS(10, 11, "d|X", 91, 1, "Lcl Translation"));
    fbx_refuse(bed, text_bytes(endless), "take \"take\": a curve of model \"a\": repeating it");
}

TEST(keeps_whole_turns_about_a_pivot)
{
    loaded file =
        load_curve(bed, P("RotationPivot", "1,0,0"), KEYS("0," S4, "0,720"), "d|Z", "Lcl Rotation");
    for (int step = 0; step <= 40; step++) {
        double angle = step * SINEW_PI / 10;
        assert_vec3_near(fbx_point(bed, file, (float)step / 10, "a", 0, 0, 0), 1 - cos(angle),
                         -sin(angle), 0, 2e-5);
    }
    fbx_unload(file);
}

TEST(a_take_is_a_window_on_the_keys)
{
#define SLIDE MODEL(1, "a", P("Lcl Translation", "0,5,0")) CURVE(10, 11, KEYS("0," S4, "0,4"))
    const char *links = LINK(1, 0) TAKE_LINKS CURVE_LINKS(10, 11, "d|X", 91, 1, "Lcl Translation");
    loaded file = fbx_load(bed, SLIDE TAKE(S1, S3), links);
    assert_near(sinew_clip_describe(sinew_scene_clip(file.scene, 0))->end, 2, 0);
    assert_vec3_near(fbx_point(bed, file, 0.5f, "a", 0, 0, 0), 1.5, 5, 0, 1e-6);
    fbx_unload(file);
    file = fbx_load(bed, SLIDE TAKE("0", "0"), links);
    assert_near(sinew_clip_describe(sinew_scene_clip(file.scene, 0))->end, 4, 0);
    fbx_unload(file);
}

/* Where (1, 0, 0) goes when the base layer sets one component and a second layer another. */
static sinew_vec3 layered(test_bed *bed, const char *property, const char *layer, char base_axis,
                          int base, char axis, int value)
{
    /* clang-format off */
    loaded file = fbx_load(bed,
        sinew_arena_format(bed->arena,
            MODEL(1, "a", "") TAKE("0", S1) OBJECT("AnimationLayer", 92, "", "", PROPERTIES("%s"))
            CURVE(10, 11, KEYS("0", "%d")) CURVE(12, 13, KEYS("0", "%d")), layer, base, value),
        sinew_arena_format(bed->arena,
            LINK(1, 0) TAKE_LINKS LINK(92, 90) CURVE_LINKS(10, 11, "d|%c", 91, 1, "%s")
            CURVE_LINKS(12, 13, "d|%c", 92, 1, "%s"), property, base_axis, property, axis));
    /* clang-format on */
    sinew_vec3 point = fbx_point(bed, file, 0.5f, "a", 1, 0, 0);
    fbx_unload(file);
    return point;
}

TEST(blends_layers)
{
#define HALF P("Weight", "50")
    const char *move = "Lcl Translation", *scale = "Lcl Scaling", *turn = "Lcl Rotation";
    assert_near(layered(bed, move, HALF, 'X', 2, 'X', 8).x, 1 + 6, 1e-6);
    assert_near(layered(bed, move, HALF P("BlendMode", "2"), 'X', 2, 'X', 8).x, 1 + 5, 1e-6);
    assert_near(layered(bed, move, HALF P("BlendMode", "1"), 'X', 2, 'X', 8).x, 1 + 8, 1e-6);
    assert_near(layered(bed, move, P("Mute", "1"), 'X', 2, 'X', 8).x, 1 + 2, 1e-6);
    assert_near(layered(bed, scale, HALF, 'X', 2, 'X', 9).x, 6, 1e-5);
    assert_near(layered(bed, scale, HALF P("ScaleAccumulationMode", "1"), 'X', 2, 'X', 9).x, 6.5,
                1e-5);
    /* Composed, the upper layer's turn acts first. Added as angles, X acts before Z. */
    assert_vec3_near(layered(bed, turn, HALF, 'X', 90, 'Z', 180), 0, 0, 1, 1e-5);
    assert_vec3_near(layered(bed, turn, HALF P("RotationAccumulationMode", "1"), 'X', 90, 'Z', 180),
                     0, 1, 0, 1e-5);
}

TEST(refuses_bad_keys)
{
    static const char *const cases[][2] = {
        {KEYS("0," S1, "1"), "it has 2 times for 1 value"},
        {KEYS(S1 ",0", "1,2"), "key 1 comes earlier than key 0"},
        {KEYS("0," S1, "1,-1.#IND"), "the value of key 1 is NaN"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        const char *objects = sinew_arena_format(
            bed->arena, MODEL(1, "a", "") TAKE("0", S1) CURVE(10, 11, "%s"), cases[i][0]);
        const char *links = TAKE_LINKS CURVE_LINKS(10, 11, "d|X", 91, 1, "Lcl Scaling");
        fbx_refuse(bed, text_bytes(fbx_text(bed, "", objects, links)), cases[i][1]);
    }
}

#define USER(name, type, values) "P: '" name "', '" type "', '', 'A+U', " values "\n"

TEST(user_numbers_that_change_become_channels)
{
    loaded file = load_curve(bed, USER("idle", "Number", "2") USER("grip", "Number", "5, 0, 10"),
                             RAMP, "d|grip", "grip");
    assert_int_equal(sinew_scene_counts(file.scene)->channels, 1);
    assert_int_equal(sinew_scene_channel(file.scene, 0)->joint, 1);
    assert_near(bed_channel(bed, file.model, SINEW_NONE, 0, "grip"), 5, 0);
    assert_near(bed_channel(bed, file.model, 0, 1.25f, "grip"), 1.5, 1e-6);
    fbx_unload(file);

    file = load_curve(bed, USER("grip", "Number", "5"), KEYS(S1 "," S2, "5,5"), "d|grip", "grip");
    assert_int_equal(sinew_scene_counts(file.scene)->channels, 0);
    fbx_unload(file);
    assert_no_warning(bed);

    fbx_unload(load_curve(bed, USER("aim", "Vector", "0,0,0"), RAMP, "d|Y", "aim"));
    assert_warned(bed, "left out: 1 curve that drives no");
}

TEST(layers_add_to_a_user_number)
{
    loaded file =
        fbx_load(bed,
                 MODEL(1, "a", USER("grip", "Number", "5")) TAKE("0", S4)
                     OBJECT("AnimationLayer", 92, "more", "", "") CURVE(10, 11, RAMP),
                 LINK(1, 0) TAKE_LINKS LINK(92, 90) CURVE_LINKS(10, 11, "d|grip", 92, 1, "grip"));
    assert_near(bed_channel(bed, file.model, 0, 1.5f, "grip"), 7, 1e-4);
    fbx_unload(file);
}

TEST(a_count_of_one_reads_right)
{
    const char *text =
        fbx_text(bed, "", MODEL(1, "a", "") TAKE("0", S4) CURVE(10, 11, KEYS(S1, "1,2")),
                 LINK(1, 0) TAKE_LINKS CURVE_LINKS(10, 11, "d|X", 91, 1, "Lcl Translation"));
    fbx_refuse(bed, text_bytes(text), "it has 1 time for 2 values");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(steps_and_lines),
        BED_TEST(stored_slopes_and_weights),
        BED_TEST(automatic_slopes),
        BED_TEST(tension_continuity_and_bias),
        BED_TEST(extrapolates),
        BED_TEST(keeps_whole_turns_about_a_pivot),
        BED_TEST(a_take_is_a_window_on_the_keys),
        BED_TEST(blends_layers),
        BED_TEST(refuses_bad_keys),
        BED_TEST(user_numbers_that_change_become_channels),
        BED_TEST(layers_add_to_a_user_number),
        BED_TEST(a_count_of_one_reads_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
