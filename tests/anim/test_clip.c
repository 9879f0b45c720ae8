#include "anim/curve.h"
#include "support/arm.h"

/* One joint resting at (7, 8, 9) and one channel resting at 5, under a single track. */
static sinew_model *model_with(test_bed *bed, const sinew_track *track)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_channel channel = sinew_channel_defaults();
    channel.name = "value";
    channel.rest = 5;
    add_bone(bed, scene, "joint", SINEW_NONE, (sinew_vec3){7, 8, 9});
    assert_added(bed, sinew_scene_add_channel(scene, &channel));
    add_named_clip(bed, scene, "clip", track, 1);
    return finish_scene(bed, scene);
}

static float value_at(test_bed *bed, sinew_track track, float seconds)
{
    sinew_model *model = model_with(bed, &track);
    float value = bed_channel(bed, model, 0, seconds, "value");
    sinew_model_destroy(model);
    return value;
}

/* Column 0 is where the joint's X axis points, and column 3 where it is. */
static sinew_vec3 column_at(test_bed *bed, sinew_track track, float seconds, int column)
{
    sinew_model *model = model_with(bed, &track);
    sinew_affine matrix = bed_joint(bed, model, 0, seconds, "joint");
    sinew_model_destroy(model);
    return affine_column(&matrix, column);
}

static sinew_track curve_track(sinew_property property, int component, const sinew_curve_key *keys,
                               uint32_t count)
{
    sinew_track track = keyed_track(property, 0, SINEW_CURVES, 0, NULL, NULL);
    track.curves[component] = (sinew_curve){keys, count};
    return track;
}

static const float times[] = {1, 2, 4}, values[] = {10, 20, 0};

TEST(linear_keys_hold_their_ends_and_odd_times_are_safe)
{
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 3, times, values);
    const float cases[][2] = {{0, 10}, {1.25f, 12.5f}, {2, 20},   {3.5f, 5},
                              {4, 0},  {-1, 10},       {NAN, 10}, {INFINITY, 0}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++)
        assert_near(value_at(bed, track, cases[i][0]), cases[i][1], 0);
}

TEST(a_step_applies_from_its_own_time)
{
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 3, times, values);
    assert_near(value_at(bed, track, nextafterf(2, 0)), 10, 0);
    assert_near(value_at(bed, track, 2), 20, 0);
    assert_near(value_at(bed, track, 4), 0, 0);
}

TEST(uneven_keys_are_found)
{
    enum { COUNT = 200 };
    float at[COUNT], index[COUNT];
    for (int i = 0; i < COUNT; i++) {
        index[i] = (float)i;
        at[i] = i < 100 ? 0.001f * (float)(i * i) : 9.9f + 0.01f * (float)(i - 99);
    }
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, COUNT, at, index);
    sinew_model *model = model_with(bed, &track);
    for (int i = 0; i + 1 < COUNT; i++)
        assert_near(bed_channel(bed, model, 0, (at[i] + at[i + 1]) / 2, "value"), i + 0.5, 1e-3);
    sinew_model_destroy(model);
}

TEST(cubic_keys_reproduce_a_cubic)
{
    /* t^3 at 1 and 3, with its slopes 3 t^2. The outer slopes are unused. */
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_CUBIC, 2, (const float[]){1, 3},
                                    (const float[]){99, 1, 3, 27, 27, 99});
    assert_near(value_at(bed, track, 1.5f), 3.375, 1e-5);
    assert_near(value_at(bed, track, 2.5f), 15.625, 1e-5);
    assert_near(value_at(bed, track, 3), 27, 0);
}

TEST(rotations_slerp_the_short_way_and_cubic_ones_are_normalised)
{
    const float sine = sinf(1.5f), cosine = cosf(1.5f), unit[] = {0, 1};
    const float negated[] = {0, 0, 0, 1, 0, 0, -sine, -cosine}; /* 3 radians about Z */
    assert_vec3_near(
        column_at(bed, keyed_track(SINEW_ROTATION, 0, SINEW_LINEAR, 2, unit, negated), 0.25f, 0),
        cos(0.75), sin(0.75), 0, 1e-6);
    const float cubic[24] = {[7] = 1, [18] = sine, [19] = cosine};
    assert_vec3_near(
        column_at(bed, keyed_track(SINEW_ROTATION, 0, SINEW_CUBIC, 2, unit, cubic), 0.5f, 0),
        cos(1.5), sin(1.5), 0, 1e-6);
}

TEST(bezier_handles_act_in_time_and_in_value)
{
    /* Points (0,0) (1.8,3) (1.9,-1) (2,4), and then handles whose times cross. */
    static const float handles[][2] = {{1.8f, 1.9f}, {2, 0}, {0, 2}};
    for (size_t i = 0; i < SINEW_COUNT(handles); i++) {
        const sinew_curve_key keys[] = {{0, 0, {0, 0}, {handles[i][0], 3}, SINEW_SEGMENT_BEZIER},
                                        {2, 4, {handles[i][1], -1}}};
        for (int step = 1; step < 16; step += 2) {
            double u = step / 16.0, b1 = 3 * (1 - u) * (1 - u) * u, b2 = 3 * (1 - u) * u * u,
                   b3 = u * u * u;
            float time = (float)(b1 * handles[i][0] + b2 * handles[i][1] + b3 * 2);
            assert_near(value_at(bed, curve_track(SINEW_CHANNEL, 0, keys, 2), time),
                        3 * b1 - b2 + 4 * b3, 2e-5);
        }
    }
    assert_no_warning(bed);
}

TEST(components_have_their_own_curves_and_the_others_rest)
{
    const sinew_curve_key keys[] = {{0, 1, .segment = SINEW_SEGMENT_CONSTANT}, {1, 2}, {3, 6}};
    sinew_track track = curve_track(SINEW_TRANSLATION, 1, keys, 3);
    assert_vec3_near(column_at(bed, track, 0.9f, 3), 7, 1, 9, 0);
    assert_vec3_near(column_at(bed, track, 2, 3), 7, 4, 9, 0);
}

TEST(a_spin_of_720_degrees_between_two_keys_survives)
{
    const sinew_curve_key keys[] = {{0, 0}, {1, (float)(4 * SINEW_PI)}};
    for (int eighth = 0; eighth <= 8; eighth++)
        assert_vec3_near(
            column_at(bed, curve_track(SINEW_ROTATION, 2, keys, 2), (float)eighth / 8, 0),
            cos(eighth * SINEW_PI / 2), sin(eighth * SINEW_PI / 2), 0, 2e-6);
}

TEST(the_first_letter_of_an_order_acts_first)
{
    /* Where quarter turns about all three axes take (1, 2, 3). X: (x,-z,y). Y: (z,y,-x). Z:
     * (-y,x,z). */
    const sinew_vec3 want[] = {{3, 2, -1}, {2, 1, -3}, {-2, 1, 3},
                               {-1, 3, 2}, {1, -3, 2}, {3, -2, 1}};
    const float quarter = (float)(SINEW_PI / 2);
    for (int order = SINEW_EULER_XYZ; order <= SINEW_EULER_ZYX; order++)
        assert_vec3_same(
            quat_rotate(sinew_quat_from_euler((sinew_vec3){quarter, quarter, quarter}, order),
                        (sinew_vec3){1, 2, 3}),
            want[order], 1e-5);

    const sinew_curve_key key = {0, quarter};
    sinew_track track = curve_track(SINEW_ROTATION, 0, &key, 1);
    track.post_rotation =
        sinew_quat_from_axis((sinew_vec3){0, 0, 1}, quarter); /* X to Y; the curve takes Y to Z */
    track.pre_rotation = sinew_quat_from_axis((sinew_vec3){0, 1, 0}, -quarter); /* Z to -X */
    assert_vec3_near(column_at(bed, track, 0, 0), -1, 0, 0, 1e-6);
}

TEST(sampling_leaves_nothing_of_the_last_clip_and_refuses_a_smaller_pose)
{
    sinew_model *arm = arm_model(bed);
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(arm));
    assert_true(sinew_clip_sample(sinew_model_clip(arm, 0), 1, pose));
    assert_near(sinew_pose_joint(pose, 1).rotation.z, sqrt(0.5), 1e-6);
    assert_true(sinew_clip_sample(sinew_model_clip(arm, 1), 0.25f, pose));
    assert_near(sinew_pose_joint(pose, 1).rotation.z, 0, 0);
    assert_near(sinew_pose_channels(pose)[0], 0.5, 0);

    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 1, times, values);
    sinew_model *small = model_with(bed, &track);
    sinew_pose *other = sinew_pose_create(bed->context, sinew_model_skeleton(small));
    assert_false(sinew_clip_sample(sinew_model_clip(arm, 0), 1, other));
    assert_false(sinew_clip_sample(sinew_model_clip(arm, SINEW_NONE), 1, other));
    sinew_pose_destroy(other);
    sinew_pose_destroy(pose);
    sinew_model_destroy(small);
    sinew_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(linear_keys_hold_their_ends_and_odd_times_are_safe),
        BED_TEST(a_step_applies_from_its_own_time),
        BED_TEST(uneven_keys_are_found),
        BED_TEST(cubic_keys_reproduce_a_cubic),
        BED_TEST(rotations_slerp_the_short_way_and_cubic_ones_are_normalised),
        BED_TEST(bezier_handles_act_in_time_and_in_value),
        BED_TEST(components_have_their_own_curves_and_the_others_rest),
        BED_TEST(a_spin_of_720_degrees_between_two_keys_survives),
        BED_TEST(the_first_letter_of_an_order_acts_first),
        BED_TEST(sampling_leaves_nothing_of_the_last_clip_and_refuses_a_smaller_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
