#include "base/half.h"
#include "support/bed.h"

TEST(trigonometry_agrees_with_libm)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double angle = random_between(&seed, -1, 1) * (i % 2 ? 7.0 : 100000.0), sine, cosine;
        sinew_sin_cos(angle, &sine, &cosine);
        assert_near(sine, sin(angle), 1e-10);
        assert_near(cosine, cos(angle), 1e-10);
        double y = random_between(&seed, -3, 3), x = random_between(&seed, -3, 3);
        assert_near(sinew_atan2(y, x), atan2(y, x), 1e-10);
    }
    assert_near(sinew_atan2(0, 0), 0, 0);
    assert_near(sinew_atan2(1, 0), SINEW_PI / 2, 1e-15);
}

TEST(slerp_turns_at_an_even_rate_along_the_short_arc)
{
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        sinew_quat from = random_rotation(&seed);
        sinew_vec3 axis = quat_rotate(random_rotation(&seed), (sinew_vec3){1, 0, 0});
        double angle = random_between(&seed, 0, i % 2 ? 3.1f : 0.7f);
        float t = random_between(&seed, 0, 1);
        sinew_quat to =
            quat_scale(quat_mul(from, sinew_quat_from_axis(axis, angle)), i % 3 ? 1 : -1);
        sinew_quat got = sinew_quat_slerp(from, to, t);
        assert_near(sinew_quat_angle(got, quat_mul(from, sinew_quat_from_axis(axis, t * angle))), 0,
                    2e-6);
        assert_near(quat_dot(got, got), 1, 2e-6);
        assert_near(sinew_quat_angle(from, to), angle, 2e-6);
    }
}

TEST(a_transform_scales_then_turns_then_moves)
{
    sinew_transform transform = {
        {10, 20, 30}, sinew_quat_from_axis((sinew_vec3){0, 0, 1}, SINEW_PI / 2), {2, 3, 4}};
    sinew_affine matrix = sinew_affine_from_transform(&transform), inverse;
    assert_vec3_near(affine_point(&matrix, (sinew_vec3){1, 1, 1}), 7, 22, 34, 1e-5);
    assert_true(sinew_affine_invert(&matrix, &inverse));
    assert_vec3_near(affine_point(&inverse, (sinew_vec3){7, 22, 34}), 1, 1, 1, 1e-5);
    assert_false(sinew_affine_invert(&(sinew_affine){{{0}}}, &inverse));
}

TEST(matrices_decompose_with_mirrors_and_zero_scales)
{
    static const float scales[] = {1, 0.01f, -2, 0, 70};
    uint64_t seed = 3;
    for (int i = 0; i < 1000; i++) {
        sinew_transform given = {{1, 2, 3},
                                 random_rotation(&seed),
                                 {scales[i % 5], scales[i / 5 % 5], scales[i / 25 % 5]}};
        sinew_affine matrix = sinew_affine_from_transform(&given);
        sinew_transform found = sinew_affine_to_transform(&matrix);
        sinew_affine again = sinew_affine_from_transform(&found);
        for (int column = 0; column < 4; column++)
            assert_vec3_same(affine_column(&again, column), affine_column(&matrix, column),
                             1e-5 * vec3_length(affine_column(&matrix, column)));
    }
}

TEST(every_finite_half_converts_exactly_and_ties_go_to_even)
{
    for (uint32_t bits = 0; bits < 0x7BFF; bits++) {
        int exponent = (int)(bits >> 10), fraction = (int)(bits & 0x3FF);
        float value =
            ldexpf((float)(exponent ? 1024 + fraction : fraction), SINEW_MAX(exponent, 1) - 25);
        float halfway = (value + half_to_float((uint16_t)(bits + 1))) / 2;
        assert_near(half_to_float((uint16_t)bits), value, 0);
        assert_int_equal(half_from_float(-value), bits | 0x8000);
        assert_int_equal(half_from_float(halfway), bits + bits % 2);
        assert_int_equal(half_from_float(nextafterf(halfway, 0)), bits);
        assert_int_equal(half_from_float(nextafterf(halfway, INFINITY)), bits + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(trigonometry_agrees_with_libm),
        BED_TEST(slerp_turns_at_an_even_rate_along_the_short_arc),
        BED_TEST(a_transform_scales_then_turns_then_moves),
        BED_TEST(matrices_decompose_with_mirrors_and_zero_scales),
        BED_TEST(every_finite_half_converts_exactly_and_ties_go_to_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
