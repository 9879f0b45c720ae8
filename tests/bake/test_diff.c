#include "support/arm.h"

static sinew_difference compare(test_bed *bed, const sinew_model *a, uint32_t a_clip,
                                const sinew_model *b, uint32_t b_clip)
{
    sinew_difference difference = sinew_difference_defaults();
    assert_ok(bed, sinew_diff(bed->context, &(sinew_diff_side){a, NULL, a_clip},
                              &(sinew_diff_side){b, NULL, b_clip}, &difference));
    return difference;
}

TEST(the_worst_vertex_and_moment_are_found)
{
    sinew_model *model = arm_model(bed);
    assert_near(compare(bed, model, 0, model, 0).largest, 0, 0);
    sinew_difference bend = compare(bed, model, 0, model, SINEW_NONE);
    assert_near(bend.largest, 2 * sqrt(2), 1e-5);
    assert_true(bend.time == 1 && bend.part == 1 && bend.vertex == 1 && bend.joint == SINEW_NONE);

    /* One vertex of nine is off by 0, 1/4, 1/2, 3/4, nearly 1 and 1. */
    sinew_difference swell = compare(bed, model, SINEW_NONE, model, 1);
    assert_true(swell.part == 0 && swell.vertex == 3);
    assert_near(swell.mean, 3.5 / 6 / 9, 1e-5);
    sinew_model_destroy(model);
}

TEST(a_difference_between_keys_is_seen)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_track arch = keyed_track(SINEW_CHANNEL, 0, SINEW_CUBIC, 2, (const float[]){0, 0.5f},
                                   (const float[]){0, 0, 6, -2, 1, 0});
    uint32_t clip = add_named_clip(bed, scene, "", &arch, 1);
    sinew_model *model = finish_scene(bed, scene);
    sinew_difference difference = compare(bed, model, clip, model, 1);
    assert_near(difference.largest, 0.5 * 8 / 8, 1e-6);
    assert_near(difference.time, 0.25, 0);
    sinew_model_destroy(model);
}

/* A mesh, if any, on a joint that a clip lifts. */
static sinew_model *lifted(test_bed *bed, const char *joint, float mirror, float lift,
                           const sinew_geometry *mesh)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint holder = sinew_joint_defaults();
    holder.name = joint;
    holder.rest.scale.x = mirror;
    assert_added(bed, sinew_scene_add_joint(scene, &holder));
    if (mesh)
        add_placed_mesh(bed, scene, mesh, 0, SINEW_NONE);
    sinew_track track = keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 2, (const float[]){0, 1},
                                    (const float[]){0, 0, 0, 0, 0, lift});
    add_named_clip(bed, scene, "", &track, 1);
    return finish_scene(bed, scene);
}

TEST(reordered_vertices_pair_by_place_and_other_meshes_by_joint)
{
    sinew_geometry mesh = one_triangle(), shuffled = one_triangle();
    shuffled.positions = (const sinew_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    sinew_model *models[] = {
        lifted(bed, "hip", 1, 1, &mesh), lifted(bed, "other", 1, 1.25f, &shuffled),
        lifted(bed, "rig:hip", 1, 1.5f, NULL), lifted(bed, "other", 1, 1, NULL)};
    assert_near(compare(bed, models[0], 0, models[1], 0).largest, 0.25, 1e-6);
    sinew_difference by_joint = compare(bed, models[0], 0, models[2], 0);
    assert_near(by_joint.largest, 0.5, 1e-6);
    assert_true(by_joint.joint == 0 && by_joint.part == SINEW_NONE);
    assert_false(sinew_diff(bed->context, &(sinew_diff_side){models[0], NULL, 0},
                            &(sinew_diff_side){models[3], NULL, 0}, &by_joint));
    assert_error(bed, "neither the same mesh nor a joint's name");

    uint32_t partners[8];
    const sinew_diff_side versions[] = {{models[0]}, {models[1]}, {models[2]}};
    assert_ok(bed, sinew_diff_pair(bed->context, &versions[0], &versions[1], partners));
    for (int i = 0; i < 3; i++)
        assert_vec3_same(bed_deform(bed, models[1], SINEW_NONE, 0)[partners[i]].position,
                         bed_deform(bed, models[0], SINEW_NONE, 0)[i].position, 0);
    assert_int_equal(partners[3], SINEW_NONE);
    assert_false(sinew_diff_pair(bed->context, &versions[0], &versions[2], partners));
    for (size_t i = 0; i < SINEW_COUNT(models); i++)
        sinew_model_destroy(models[i]);
}

/* Two triangles that meet at the origin, of which the upper lifts by `gape` late in the clip. */
static sinew_model *lips(test_bed *bed, uint32_t first_corner, float gape)
{
    static const sinew_vec3 corners[2][5] = {
        {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {1, 0, 0}},
        {{0, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 0}, {-1, 0, 0}}};
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (int i = 0; i < 2; i++) {
        sinew_geometry mesh = one_triangle();
        mesh.positions = corners[i] + first_corner;
        add_placed_mesh(bed, scene, &mesh,
                        add_bone(bed, scene, i ? "lower" : "upper", SINEW_NONE, (sinew_vec3){0}),
                        SINEW_NONE);
    }
    const float times[] = {0, 0.8f, 0.9f, 1};
    const sinew_vec3 places[] = {{0}, {0}, {0, gape, 0}, {0}};
    sinew_track track =
        keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 4, times, (const float *)places);
    add_named_clip(bed, scene, "", &track, 1);
    return finish_scene(bed, scene);
}

TEST(vertices_in_one_place_pair_by_their_whole_motion)
{
    sinew_model *models[] = {lips(bed, 0, 0.5f), lips(bed, 1, 0.5f), lips(bed, 2, 0.625f)};
    assert_near(compare(bed, models[0], 0, models[1], 0).largest, 0, 0);
    assert_near(compare(bed, models[1], 0, models[0], 0).largest, 0, 0);
    assert_near(compare(bed, models[0], 0, models[2], 0).largest, 0.125, 1e-6);
    for (size_t i = 0; i < SINEW_COUNT(models); i++)
        sinew_model_destroy(models[i]);
}

TEST(a_mirrored_part_pairs_with_its_bake)
{
    sinew_geometry mesh = one_triangle();
    sinew_model *model = lifted(bed, "", -1, 1, &mesh);
    sinew_bake *bake = sinew_bake_create(bed->context, model, NULL);
    sinew_difference difference = sinew_difference_defaults();
    assert_ok(bed, sinew_diff(bed->context, &(sinew_diff_side){model, NULL, 0},
                              &(sinew_diff_side){NULL, bake, 0}, &difference));
    assert_near(difference.largest, 0, 1.0 / 4096);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_worst_vertex_and_moment_are_found),
        BED_TEST(a_difference_between_keys_is_seen),
        BED_TEST(reordered_vertices_pair_by_place_and_other_meshes_by_joint),
        BED_TEST(vertices_in_one_place_pair_by_their_whole_motion),
        BED_TEST(a_mirrored_part_pairs_with_its_bake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
