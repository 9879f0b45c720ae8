/* Rates, budgets and the stated error. */
#include "support/mast.h"

#include <stdlib.h>

/* The frames that a clip with keys at these times gets by default. */
static uint32_t count_frames(test_bed *bed, const float *times, uint32_t count)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, count, times, times);
    uint32_t clip = add_named_clip(bed, scene, "", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    sinew_bake *bake = bake_model(bed, model, NULL);
    uint32_t frames = sinew_bake_clip(bake, clip)->frame_count;
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
    return frames;
}

TEST(the_default_rate_is_the_least_multiple_of_the_key_rate_from_48)
{
    static const uint32_t rates[][2] = {{24, 48}, {25, 50}, {30, 60},  {10, 50},
                                        {48, 48}, {60, 60}, {120, 120}};
    float times[121];
    for (size_t i = 0; i < SINEW_COUNT(rates); i++) {
        for (uint32_t key = 0; key <= rates[i][0]; key++)
            times[key] = (float)key / (float)rates[i][0];
        assert_int_equal(count_frames(bed, times, rates[i][0] + 1), rates[i][1] + 1);
    }
    assert_int_equal(count_frames(bed, (const float[]){0.033f, 0.233f, 0.567f, 2}, 4),
                     121); /* 30 Hz, thinned and rounded */
    assert_int_equal(count_frames(bed, (const float[]){0}, 1), 1);
}

TEST(the_stated_error_is_that_of_a_chord_and_of_rounding)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options options = sinew_bake_defaults();
    options.rate = 2;
    options.has_texel = true;
    for (int form = 0; form < 4; form++) {
        options.format = form % 2 ? SINEW_BAKE_RAW : SINEW_BAKE_EXR;
        options.texel = form / 2 ? SINEW_TEXEL_FLOAT : SINEW_TEXEL_HALF;
        sinew_bake_destroy(write_bake(bed, model, &options, "out"));
        sinew_bake *bake = sinew_bake_load(bed->context, bed_path(bed, "out"), NULL);
        assert_ok(bed, bake);
        /* The prop's tip, 2 from the elbow, cuts across arcs of 45 degrees. */
        const sinew_bake_error *error = &sinew_bake_clip(bake, 0)->error;
        double rounding = form / 2 ? 1e-6 : 2 * sqrt(2) / 4096;
        assert_near(error->on_frames, 0, rounding);
        assert_true(form / 2 || error->on_frames > 1e-5);
        assert_near(error->between_frames, 2 * (1 - cos(SINEW_PI / 8)), rounding);
        assert_vec3_near(sinew_bake_clip(bake, 0)->bounds.max, 3, 2, 0, 2e-3);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(a_jump_between_frames_shows_in_the_error)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_track track =
        keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 2, (const float[]){0, 1}, (const float[]){0, 1});
    uint32_t clip = add_named_clip(bed, scene, "", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    sinew_bake *bake = write_bake(bed, model, NULL, "out");
    assert_near(sinew_bake_clip(bake, clip)->error.between_frames, 1, 1e-3);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

static sinew_bake_options within(float length, sinew_bake_mode mode)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.max_error.amount = length;
    options.mode = mode;
    return options;
}

/* Over n steps the prop's tip is off by 2 * (1 - cos(45 degrees / n)). */
TEST(a_budget_gets_the_fewest_steps_that_arithmetic_allows)
{
    sinew_model *model = arm_model(bed);
    for (uint32_t steps = 2; steps < 40; steps += 3) {
        for (sinew_bake_mode mode = SINEW_BAKE_VERTEX; mode <= SINEW_BAKE_BONE; mode++) {
            sinew_bake_options options =
                within((float)(2 * (1 - cos(SINEW_PI / 4 / (steps - 0.5)))), mode);
            options.clips = (const uint32_t[]){0};
            options.clip_count = 1;
            options.has_texel = true;
            options.texel = SINEW_TEXEL_FLOAT;
            sinew_bake *bake = bake_model(bed, model, &options);
            assert_int_equal(sinew_bake_clip(bake, 0)->frame_count, steps + 1);
            sinew_bake_destroy(bake);
        }
    }
    sinew_model_destroy(model);
}

TEST(a_budget_holds_at_any_time_and_takes_the_coarsest_texel_that_will_do)
{
    static const struct {
        float budget;
        sinew_bake_format format;
        sinew_texel texel;
    } cases[] = {{0.1f, SINEW_BAKE_PNG8, SINEW_TEXEL_UNORM8},
                 {0.015f, SINEW_BAKE_EXR, SINEW_TEXEL_HALF},
                 {1e-3f, SINEW_BAKE_PNG_SPLIT, SINEW_TEXEL_SPLIT},
                 {4e-5f, SINEW_BAKE_EXR, SINEW_TEXEL_FLOAT}};
    sinew_model *model = mast_model(bed);
    uint64_t seed = 3;
    for (size_t i = 0; i < 2 * SINEW_COUNT(cases); i++) {
        const float budget = cases[i / 2].budget;
        const sinew_bake_options options =
            within(budget, i % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX);
        sinew_bake *bake = write_bake(bed, model, &options, "out");
        assert_int_equal(sinew_bake_describe(bake)->format, cases[i / 2].format);
        assert_int_equal(sinew_bake_describe(bake)->texel, cases[i / 2].texel);
        float largest = 0;
        for (uint32_t look = 0; look < 300; look++)
            largest = fmaxf(largest,
                            bake_miss(bed, model, bake, look % 3, random_between(&seed, 0, 1)).x);
        assert_near(largest, 0.76 * budget, 0.26 * budget);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(a_jump_is_two_frames_at_one_time)
{
    sinew_model *model = mast_model(bed);
    const sinew_bake_options options = within(2e-3f, SINEW_BAKE_AUTO);
    sinew_bake *bake = write_bake(bed, model, &options, "out");
    const sinew_vat *vat = sinew_bake_describe(bake)->vat;
    const float before = nextafterf(0.3f, 0);
    assert_true(sinew_bake_clip(bake, MAST_HOP)->uneven &&
                !sinew_bake_clip(bake, MAST_SWAY)->uneven);
    assert_int_equal(sinew_bake_clip(bake, MAST_BOW)->frame_count, 2);
    assert_int_equal(sinew_vat_locate(vat, MAST_HOP, 0.3f).first,
                     sinew_vat_locate(vat, MAST_HOP, before).second + 1);
    assert_near(bake_miss(bed, model, bake, MAST_HOP, before).x, 0, 2e-3);
    assert_near(bake_miss(bed, model, bake, MAST_HOP, 0.3f).x, 0, 2e-3);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

/* Four turns between two keys are back at the start at every quarter. */
TEST(a_brief_or_sparsely_keyed_motion_is_not_missed)
{
    sinew_scene *scene = arm_scene(bed);
    const sinew_curve_key spin[] = {{0, 0}, {1, (float)(8 * SINEW_PI)}};
    sinew_track track = keyed_track(SINEW_ROTATION, 1, SINEW_CURVES, 0, NULL, NULL);
    track.curves[2] = (sinew_curve){spin, 2};
    const uint32_t spinning = add_named_clip(bed, scene, "spin", &track, 1);
    track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 4,
                        (const float[]){7.001f, 7.002f, 7.0031f, 20}, (const float[]){0, 1, 0, 0});
    const uint32_t blinking = add_named_clip(bed, scene, "blink", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    const sinew_bake_options options = within(0.02f, SINEW_BAKE_VERTEX);
    sinew_bake *bake = bake_model(bed, model, &options);
    assert_near(bake_miss(bed, model, bake, spinning, 0.37f).x, 0, 0.02);
    assert_near(bake_miss(bed, model, bake, blinking, 7.002f).x, 0, 0.02);
    assert_in_range(sinew_bake_clip(bake, blinking)->frame_count, 5, 8);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

static bool is_power_of_two(uint32_t side)
{
    return (side & (side - 1)) == 0;
}

TEST(powers_of_two_are_filled_with_frames)
{
    sinew_model *model = mast_model(bed);
    for (uint32_t i = 0; i < 8; i++) {
        sinew_bake_options options =
            within(i % 2 ? 0.01f : 0, i & 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX);
        options.power_of_two = true;
        options.max_side = i & 4 ? 23 : 4096;
        sinew_bake *bake = bake_model(bed, model, &options);
        const sinew_vat *vat = sinew_bake_describe(bake)->vat;
        assert_true(is_power_of_two(vat->width) && is_power_of_two(vat->height));
        assert_true(is_power_of_two(vat->table_width) && is_power_of_two(vat->table_height));
        assert_true(vat->width <= options.max_side && vat->height <= options.max_side);
        assert_int_equal(vat->frame_count,
                         sinew_bake_describe(bake)->page_count * vat->frames_per_page);
        assert_near(bake_miss(bed, model, bake, MAST_SWAY, 0.55f).x, 0, 0.01);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

static void assert_refused(test_bed *bed, const sinew_model *model, sinew_bake_options options,
                           const char *why)
{
    assert_null(sinew_bake_write(bed->context, model, bed_path(bed, "out"), &options));
    assert_error(bed, why);
    assert_false(bed_exists(bed, "out"));
}

TEST(what_cannot_be_done_names_what_can)
{
    sinew_model *arm = arm_model(bed), *mast = mast_model(bed);
    assert_refused(bed, arm, within(0, SINEW_BAKE_BONE),
                   "as clip \"swell\" drives the morph target \"bulge\"; use `mode` vertex");
    sinew_bake_options options = within(0.01f, SINEW_BAKE_VERTEX);
    options.rate = 4;
    assert_refused(bed, arm, options, "clip \"bend\" misses the budget at 4 Hz; it holds at 8 Hz");
    options.rate = 500;
    assert_refused(bed, mast, options,
                   "clip \"hop\" misses the budget at every even rate; leave out `rate`");
    options.uneven = true;
    assert_refused(bed, mast, options, "uneven frames need `max_error`, and no `rate`");
    options = within(0.05f, SINEW_BAKE_AUTO);
    options.target = "openvat";
    assert_refused(bed, mast, options, "openvat has no uneven frames");
    options.mode = SINEW_BAKE_BONE;
    assert_refused(bed, mast, options, "openvat has only vertex textures");
    options.target = "doom";
    assert_refused(bed, mast, options, "there is no target \"doom\"");
    options = within(0, SINEW_BAKE_VERTEX);
    options.format = SINEW_BAKE_PNG8;
    options.has_texel = true;
    assert_refused(bed, mast, options, "cannot take that precision; it has png8 as unorm8");
    options = within(0, SINEW_BAKE_VERTEX);
    options.max_side = 2;
    assert_refused(bed, arm, options, "9 texels do not fit 2 by 2; raise `max_side` to 3");
    options.power_of_two = true;
    assert_refused(bed, arm, options, "raise `max_side` to 4");
    options = within(1e-6f, SINEW_BAKE_VERTEX);
    options.has_texel = true;
    options.texel = SINEW_TEXEL_HALF;
    assert_refused(bed, arm, options, "or use a finer `texel`");
    options.texel = SINEW_TEXEL_UNORM8;
    assert_refused(bed, arm, options, "or use a finer `format`");
    options.target = "unity-vat";
    assert_refused(bed, arm, options, "or use another `target`");
    sinew_model_destroy(mast);
    sinew_model_destroy(arm);
}

TEST(the_budget_that_a_refusal_suggests_can_be_met)
{
    sinew_model *model = mast_model(bed);
    for (int i = 0; i < 4; i++) {
        sinew_bake_options options = within(1e-9f, i % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX);
        options.format = i / 2 ? SINEW_BAKE_PNG8 : SINEW_BAKE_ANY_FORMAT;
        assert_refused(bed, model, options, "cannot be met with");
        options.max_error.amount =
            strtof(strstr(sinew_context_error(bed->context), "about ") + 6, NULL);
        sinew_bake_destroy(bake_model(bed, model, &options));
    }
    sinew_model_destroy(model);
}

/* Its period makes rates that no short number gives. */
TEST(the_rate_that_a_refusal_suggests_holds)
{
    sinew_scene *scene = arm_scene(bed);
    const sinew_track track =
        keyed_track(SINEW_ROTATION, 1, SINEW_LINEAR, 2, (const float[]){0, 0.737f},
                    (const float[]){0, 0, 0, 1, 0, 0, 0.8f, 0.6f});
    const uint32_t clip = add_named_clip(bed, scene, "odd", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    for (int i = 1; i <= 12; i++) {
        sinew_bake_options options = within(0.002f * (float)i, SINEW_BAKE_BONE);
        options.clips = &clip;
        options.clip_count = 1;
        options.rate = 1;
        assert_refused(bed, model, options, "it holds at ");
        options.rate = strtof(strstr(sinew_context_error(bed->context), "holds at ") + 9, NULL);
        sinew_bake *bake = bake_model(bed, model, &options);
        const float steps = (float)sinew_bake_clip(bake, 0)->frame_count - 1;
        options.rate = (steps - 1) / 0.737f;
        assert_refused(bed, model, options, "misses the budget");
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_default_rate_is_the_least_multiple_of_the_key_rate_from_48),
        BED_TEST(the_stated_error_is_that_of_a_chord_and_of_rounding),
        BED_TEST(a_jump_between_frames_shows_in_the_error),
        BED_TEST(a_budget_gets_the_fewest_steps_that_arithmetic_allows),
        BED_TEST(a_budget_holds_at_any_time_and_takes_the_coarsest_texel_that_will_do),
        BED_TEST(a_jump_is_two_frames_at_one_time),
        BED_TEST(a_brief_or_sparsely_keyed_motion_is_not_missed),
        BED_TEST(powers_of_two_are_filled_with_frames),
        BED_TEST(what_cannot_be_done_names_what_can),
        BED_TEST(the_budget_that_a_refusal_suggests_can_be_met),
        BED_TEST(the_rate_that_a_refusal_suggests_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
