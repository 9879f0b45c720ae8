#include "definition.h"
#include "support/arm.h"
#include "support/kernels.h"

/* Fails unless the bounds hold every deformed vertex. Returns their diagonal over the vertices'. */
static float check_bounds(test_bed *bed, const sinew_model *model, const sinew_affine *palette,
                          const float *channels, sinew_deform_options options)
{
    uint32_t count = sinew_model_describe(model)->padded_vertex_count;
    sinew_vec3 *points = sinew_allocate(bed->context, count, sizeof *points);
    options.layout = SINEW_LAYOUT_POSITION;
    sinew_model_deform(model, palette, channels, &options, (float *)points);
    sinew_box tight = BOX_EMPTY, bounds = sinew_model_bounds(model, palette, channels, &options);
    for (uint32_t i = 0; i < count; i++)
        tight = box_include(tight, points[i]);
    sinew_release(points);
    assert_vec3_same(box_union(tight, bounds).min, bounds.min, 0);
    assert_vec3_same(box_union(tight, bounds).max, bounds.max, 0);
    return box_diagonal(bounds) / box_diagonal(tight);
}

static void check_random_poses(test_bed *bed, const sinew_scene *scene, const sinew_model *model)
{
    uint64_t seed = 5;
    sinew_deform_options options = sinew_deform_defaults();
    for (uint32_t round = 0; round < 200; round++) {
        known_pose pose =
            random_pose(bed, &seed, sinew_model_describe(model)->matrix_count, round % POSE_KINDS);
        options.skinning = (sinew_skinning)random_below(&seed, 4);
        options.max_morphs = random_below(&seed, 3);
        check_bounds(bed, model, pose.palette, round % 3 ? random_weights(bed, &seed, 20) : NULL,
                     options);
    }
    (void)scene;
}

/* With few vertices the boxes are tight, and any that is too small shows. */
TEST(bounds_hold_every_vertex_under_any_pose_morph_and_method)
{
    static const uint32_t sizes[] = {1, 2, 3, 4, 5, 6, 9, 300};
    for (size_t i = 0; i < SINEW_COUNT(sizes); i++) {
        sinew_scene *scene = random_scene(bed, sizes[i], 5, SINEW_LAYOUT_POSITION);
        for_each_kernel_set(bed, scene, check_random_poses);
        sinew_scene_destroy(scene);
    }
}

TEST(a_morph_widens_them_only_the_way_it_moves)
{
    sinew_model *model = arm_model(bed);
    const sinew_mesh *arm = sinew_model_mesh(model, 0);
    const sinew_affine palette[] = {AFFINE_IDENTITY, AFFINE_IDENTITY};
    sinew_box rest = sinew_mesh_bounds(arm, palette, NULL, NULL);
    assert_vec3_near(rest.min, 0, 0, 0, 2e-4);
    assert_vec3_near(rest.max, 2, 0.5, 0, 2e-4);
    sinew_box dented = sinew_mesh_bounds(arm, palette, &(float){-3}, NULL);
    assert_vec3_near(dented.min, 0, 0, -3, 2e-4);
    assert_vec3_near(dented.max, 2, 0.5, 0, 2e-4);
    sinew_model_destroy(model);
}

TEST(dual_quaternions_may_leave_the_bounds_of_linear_skinning)
{
    /* Turned 80 degrees each way about X, the middle of the arm stays up at y = 0.5. */
    sinew_model *model = arm_model(bed);
    sinew_affine palette[2];
    for (int i = 0; i < 2; i++)
        palette[i] = sinew_affine_from_transform(&(sinew_transform){
            {0},
            sinew_quat_from_axis((sinew_vec3){1, 0, 0}, (160 * i - 80) * SINEW_DEGREE),
            {1, 1, 1}});
    sinew_deform_options options = sinew_deform_defaults();
    assert_near(sinew_mesh_bounds(sinew_model_mesh(model, 0), palette, NULL, &options).max.y,
                0.5 * cos(80 * SINEW_DEGREE), 1e-4);
    options.skinning = SINEW_SKINNING_DUAL_QUATERNION;
    assert_true(sinew_mesh_bounds(sinew_model_mesh(model, 0), palette, NULL, &options).max.y >=
                0.5f);
    sinew_model_destroy(model);
}

TEST(they_fit_a_character_closely_and_survive_its_file)
{
    sinew_model *source = bed_load(bed, SINEW_DEMO);
    assert_ok(bed, sinew_model_save(bed->context, source, bed_path(bed, "demo.sinew"), NULL));
    sinew_model *model = bed_load(bed, bed_path(bed, "demo.sinew"));
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
    sinew_affine *matrices = SINEW_NEW(bed->arena, sinew_affine, info->counts.joints);
    sinew_affine *palette = SINEW_NEW(bed->arena, sinew_affine, info->matrix_count);
    sinew_deform_options options = sinew_deform_defaults();
    for (uint32_t i = 0; i < 6 * info->counts.clips; i++) {
        sinew_clip_sample(sinew_model_clip(model, i / 6), 0.15f * (float)(i % 6), pose);
        sinew_pose_to_model(pose, info->needed_joint_count, matrices);
        sinew_model_palette(model, matrices, palette);
        options.skinning = i % 2 ? SINEW_SKINNING_DUAL_QUATERNION : SINEW_SKINNING_LINEAR;
        assert_true(check_bounds(bed, model, palette, sinew_pose_channels(pose), options) < 1.25f);
    }
    sinew_pose_destroy(pose);
    sinew_model_destroy(model);
    sinew_model_destroy(source);
}

TEST(a_model_with_no_vertices_has_an_empty_box)
{
    sinew_model *model = finish_scene(bed, sinew_scene_create(bed->context));
    assert_true(box_is_empty(sinew_model_bounds(model, NULL, NULL, NULL)));
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(bounds_hold_every_vertex_under_any_pose_morph_and_method),
        BED_TEST(a_morph_widens_them_only_the_way_it_moves),
        BED_TEST(dual_quaternions_may_leave_the_bounds_of_linear_skinning),
        BED_TEST(they_fit_a_character_closely_and_survive_its_file),
        BED_TEST(a_model_with_no_vertices_has_an_empty_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
