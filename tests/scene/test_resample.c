#include "scene/resample.h"
#include "support/arm.h"

static void wave_with_jump(const void *user, float time, float value[4])
{
    value[0] = sinf(5 * time) + (time >= 1 ? 10.0f : 0.0f);
    (void)user;
}

static void four_turns(const void *user, float time, float value[4])
{
    quat_store(value, sinew_quat_from_axis((sinew_vec3){0, 1, 0}, 4 * SINEW_PI * time));
    (void)user;
}

static void still(const void *user, float time, float value[4])
{
    value[0] = 3;
    (void)user, (void)time;
}

static sinew_track resample(test_bed *bed, sinew_property property,
                            void evaluate(const void *, float, float[4]))
{
    sinew_track track = keyed_track(property, 0, SINEW_CURVES, 0, NULL, NULL);
    resampling job = {evaluate, NULL, (const float[]){7, 1, -3}, 3, 2, 1e-3f};
    assert_true(sinew_resample(bed->arena, &job, &track));
    return track;
}

TEST(a_curve_is_followed_within_the_tolerance_and_its_jump_kept)
{
    sinew_track track = resample(bed, SINEW_CHANNEL, wave_with_jump);
    for (int i = 0; i <= 2001; i++) {
        float time = i <= 2000 ? (float)i / 1000 : nextafterf(1, 0), got[4], want[4];
        sinew_track_evaluate(&track, time, got);
        wave_with_jump(NULL, time, want);
        assert_near(got[0], want[0], 1e-3);
    }
    /* A chord of length h misses by up to 25 h^2 / 8, so about 110 are needed. */
    assert_in_range(track.key_count, 60, 260);
}

TEST(whole_turns_between_keys_are_seen)
{
    sinew_track track = resample(bed, SINEW_ROTATION, four_turns);
    for (int i = 0; i <= 200; i++) {
        float got[4], want[4];
        sinew_track_evaluate(&track, (float)i / 100, got);
        four_turns(NULL, (float)i / 100, want);
        assert_near(sinew_quat_angle(quat_load(got), quat_load(want)), 0, 1e-3);
    }
}

TEST(what_never_changes_gets_one_key)
{
    sinew_track track = resample(bed, SINEW_CHANNEL, still);
    assert_int_equal(track.key_count, 1);
    assert_near(track.values[0], 3, 0);
}

TEST(tolerances_along_a_chain_add_up_to_no_more_than_the_budget)
{
    sinew_scene *scene = arm_scene(bed);
    tolerances found;
    assert_true(
        sinew_find_tolerances_within(bed->arena, scene, (sinew_budget){0.003f, false}, &found));
    double worst = 0;
    for (uint32_t joint = 0; joint < 3;
         joint++) { /* the prop's corner at x = 3 is 3 - joint away */
        double reach = 3.0 - joint;
        worst += tolerance_of(&found, SINEW_TRANSLATION, joint) +
                 reach * tolerance_of(&found, SINEW_ROTATION, joint) +
                 reach * tolerance_of(&found, SINEW_SCALE, joint);
    }
    assert_near(worst, 0.003, 1e-6);
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_curve_is_followed_within_the_tolerance_and_its_jump_kept),
        BED_TEST(whole_turns_between_keys_are_seen),
        BED_TEST(what_never_changes_gets_one_key),
        BED_TEST(tolerances_along_a_chain_add_up_to_no_more_than_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
