/* Choosing among morph targets: the largest few, and two frames. */
#include "definition.h"
#include "support/arm.h"

TEST(limiting_keeps_the_largest_by_magnitude_and_the_first_of_equals)
{
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 300; round++) {
        float given[MORPHS], kept[MORPHS], dropped = 0;
        uint32_t count = 1 + random_below(&seed, MORPHS), most = random_below(&seed, count + 2);
        for (uint32_t i = 0; i < count; i++)
            kept[i] = given[i] =
                round % 2 ? random_between(&seed, -2, 2) : (float)random_below(&seed, 7) - 3;
        float reported = sinew_limit_morphs(kept, count, most);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t rank = 0;
            for (uint32_t k = 0; k < count; k++)
                rank += fabsf(given[k]) > fabsf(given[i]) ||
                        (fabsf(given[k]) == fabsf(given[i]) && k < i);
            assert_near(kept[i], most == 0 || rank < most ? given[i] : 0, 0);
            dropped += fabsf(given[i] - kept[i]);
        }
        assert_near(reported, dropped, 1e-4);
    }
}

TEST(a_model_and_a_crowd_apply_the_limit_and_report_what_it_drops)
{
    uint64_t seed = 2;
    sinew_model *model = finish_scene(bed, random_scene(bed, 296, 4, SINEW_LAYOUT_NORMAL));
    const sinew_model_info *info = sinew_model_describe(model);
    const size_t floats = (size_t)info->padded_vertex_count * SINEW_LAYOUT_NORMAL;
    float *got = SINEW_NEW(bed->arena, float, 2 * floats),
          *want = SINEW_NEW(bed->arena, float, floats);
    known_pose pose = random_pose(bed, &seed, 2 * info->matrix_count, POSE_UNIFORM);
    float channels[2][MORPHS] = {0}, limited[MORPHS];
    memcpy(channels[0], random_weights(bed, &seed, 1), sizeof limited);
    memcpy(limited, channels[0], sizeof limited);
    sinew_deform_options options = sinew_deform_defaults();
    options.max_morphs = 5;
    float dropped = sinew_limit_morphs(limited, MORPHS, 5);
    assert_true(dropped > 1);

    assert_near(sinew_model_deform(model, pose.palette, limited, NULL, want), 0, 0);
    assert_near(sinew_model_deform(model, pose.palette, channels[0], &options, got), dropped, 0);
    assert_memory_equal(got, want, floats * sizeof *got);
    sinew_crowd *crowd = sinew_crowd_create(bed->context, model);
    assert_near(sinew_crowd_deform(crowd, pose.palette, (float *)channels, 2, &options, got),
                dropped, 0);
    assert_near(sinew_crowd_deform(crowd, pose.palette, channels[1], 1, &options, got), 0, 0);
    sinew_crowd_destroy(crowd);
    sinew_model_destroy(model);
}

/* Four frames of a triangle. The second is the rest shape if `with_rest`. */
static sinew_model *flipbook(test_bed *bed, bool are_frames, bool with_rest)
{
    const sinew_morph moved = {"", 1, NULL, &(sinew_vec3){0, 0, 1}};
    const sinew_morph morphs[] = {moved, with_rest ? (sinew_morph){""} : moved, moved, moved};
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_geometry mesh = one_triangle();
    mesh.morphs = morphs;
    mesh.morph_count = SINEW_COUNT(morphs);
    mesh.morphs_are_frames = are_frames;
    add_placed_mesh(bed, scene, &mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    return finish_scene(bed, scene);
}

TEST(two_frames_and_a_factor_stand_for_the_weights_where_they_can)
{
    static const struct {
        float weights[4];
        bool with_rest, without_rest;
        sinew_frames frames;
    } cases[] = {
        {{0, 0, 1, 0}, true, true, {2, 2, 0}},
        {{0.25f, 0, 0, 0.75f}, true, true, {0, 3, 0.75f}},
        {{0, 0.5f, 0.5f, 0}, true, true, {1, 2, 0.5f}},
        {{-1, 1e-7f, 2, 0}, true, true, {0, 2, 2}},
        {{0, 0, 0, 0}, true, false, {1, 1, 0}},
        {{0, 0, 0, 0.25f}, true, false, {1, 3, 0.25f}},
        {{0.5f, 0, 0.25f, 0}, false, false},
        {{0.5f, 0, 0.25f, 0.25f}, false, false},
    };
    for (int kind = 0; kind < 3; kind++) {
        sinew_model *model = flipbook(bed, kind < 2, kind != 1);
        for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
            sinew_frames frames;
            bool found = sinew_mesh_frames(sinew_model_mesh(model, 0), cases[i].weights, &frames);
            assert_int_equal(found,
                             kind == 0 ? cases[i].with_rest : kind == 1 && cases[i].without_rest);
            if (found)
                assert_memory_equal(&frames, &cases[i].frames, sizeof frames);
        }
        sinew_model_destroy(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(limiting_keeps_the_largest_by_magnitude_and_the_first_of_equals),
        BED_TEST(a_model_and_a_crowd_apply_the_limit_and_report_what_it_drops),
        BED_TEST(two_frames_and_a_factor_stand_for_the_weights_where_they_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
