/* The examples of IK, springs and ragdolls, run as their users run them. */
#include "support/bed.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void run_example(test_bed *bed, const char *name)
{
    assert_int_equal(
        bed_run_words(
            bed, (const char *[]){sinew_arena_format(bed->arena, SINEW_BUILD "/examples/%s", name),
                                  SINEW_DEMO, NULL}),
        0);
}

/* The numbers that follow the label. */
static sinew_vec3 printed(test_bed *bed, const char *label)
{
    assert_contains(bed->out, label);
    char *at = strstr(bed->out, label) + strlen(label);
    const float x = strtof(at, &at), y = strtof(at, &at);
    return (sinew_vec3){x, y, strtof(at, &at)};
}

TEST(the_hand_and_the_gaze_reach_their_target)
{
    run_example(bed, "reach_and_look");
    assert_vec3_near(printed(bed, "hand:"), -0.2, 1.2, 0.3, 1e-3);
    assert_contains(bed->out, "misses by 0.000");
    run_example(bed, "lean");
    assert_vec3_near(printed(bed, "hand:"), -0.2, 1.1, 0.5, 2e-3);
}

TEST(each_foot_follows_its_ground)
{
    run_example(bed, "stairs");
    assert_vec3_near(vec3_sub(printed(bed, "left after:"), printed(bed, "left before:")), 0, 0.15,
                     0, 2e-3);
    assert_vec3_near(vec3_sub(printed(bed, "right after:"), printed(bed, "right before:")), 0, -0.1,
                     0, 2e-3);
}

TEST(the_arm_trails_and_settles)
{
    run_example(bed, "swinging_arm");
    assert_true(printed(bed, "moving:").z < printed(bed, "at first:").z - 0.1f);
    assert_vec3_same(printed(bed, "at last:"), printed(bed, "at first:"), 2e-3);
}

TEST(the_runner_falls_in_bullet_and_stands_again)
{
    if (access(SINEW_BUILD "/examples/ragdoll_bullet", X_OK) != 0) {
        puts("Skipped: the example needs libbullet-dev.");
        skip();
    }
    run_example(bed, "ragdoll_bullet");
    const float running = printed(bed, "running:").y, fallen = printed(bed, "fallen:").y,
                standing = printed(bed, "standing:").y;
    assert_true(fallen > 0 && fallen < running / 2);
    assert_near(printed(bed, "within").x, 0, 0.02);
    assert_true(printed(bed, "bodies,").x > 0.5f);
    assert_near(printed(bed, "rising:").y, (fallen + standing) / 2, 0.02);
    assert_near(standing, running, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_hand_and_the_gaze_reach_their_target),
        BED_TEST(each_foot_follows_its_ground),
        BED_TEST(the_arm_trails_and_settles),
        BED_TEST(the_runner_falls_in_bullet_and_stands_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
