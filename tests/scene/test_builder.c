#include "support/arm.h"

#define assert_refused(bed, index, part)                                                           \
    (assert_int_equal(index, SINEW_NONE), assert_error(bed, part))

TEST(a_built_character_plays)
{
    sinew_model *model = arm_model(bed);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 0, 0).position, 0, 0, 0, 1e-6);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 0, 3).position, 0.75, 0.25, 0, 1e-6);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 0, 4).position, 1, 1, 0, 1e-6);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 1, 1).position, 1, 2, 0, 1e-6);
    assert_vec3_near(bed_vertex(bed, model, 1, 0.25f, 0, 3).position, 1, 0.5, 0.5, 1e-6);
    assert_int_equal(sinew_model_find_clip(model, "swell"), 1);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(references_to_what_is_not_there_are_refused)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_joint joint = sinew_joint_defaults();
    joint.name = "tail";
    joint.parent = 3;
    assert_refused(bed, sinew_scene_add_joint(scene, &joint),
                   "joint \"tail\": it names parent joint 3, but there are 3");

    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = 1;
    skin.joints = (const uint32_t[]){7};
    assert_refused(bed, sinew_scene_add_skin(scene, &skin), "joint 7");
    skin.joints = (const uint32_t[]){0};
    sinew_part part = sinew_part_defaults();
    part.skin = assert_added(bed, sinew_scene_add_skin(scene, &skin));
    assert_refused(bed, sinew_scene_add_part(scene, &part), "names joint 1 of a skin with 1");
    part.skin = 0;
    part.first_channel = 1;
    assert_refused(bed, sinew_scene_add_part(scene, &part), "needs 1 channel from 1");

    sinew_geometry mesh = one_triangle();
    mesh.index_count = 3;
    mesh.indices = (const uint32_t[]){0, 1, 3};
    assert_refused(bed, sinew_scene_add_mesh(scene, &mesh), "index 2 names vertex 3 of 3");
    mesh.index_count = 2;
    assert_refused(bed, sinew_scene_add_mesh(scene, &mesh), "whole triangles");
    sinew_material material = sinew_material_defaults();
    material.maps[SINEW_MAP_NORMAL].image = 0;
    assert_refused(bed, sinew_scene_add_material(scene, &material), "image 0");

    assert_int_equal(sinew_scene_counts(scene)->joints, 3);
    sinew_model_destroy(finish_scene(bed, scene));
}

TEST(weights_are_merged_sorted_and_repaired)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_geometry mesh = one_triangle();
    mesh.influences_per_vertex = 4;
    mesh.influences =
        (const sinew_influence[]){{5, 0.5f},  {2, 0.75f}, {5, 0.5f}, {3, 0.25f}, {1, 1}, {9999, 0},
                                  {4, -0.5f}, {0, 0},     {7, 0},    {0, 0},     {0, 0}, {0, 0}};
    const sinew_geometry *kept =
        sinew_scene_mesh(scene, assert_added(bed, sinew_scene_add_mesh(scene, &mesh)));
    const sinew_influence want[] = {{5, 0.5f}, {2, 0.375f}, {3, 0.125f}, {1, 1}, {0},
                                    {0},       {0},         {0},         {0}};
    assert_int_equal(kept->influences_per_vertex, 3);
    assert_memory_equal(kept->influences, want, sizeof want);
    assert_warned(bed, "the weights of 1 vertex did not sum to 1");
    assert_warned(bed, "1 negative weight is");
    sinew_scene_destroy(scene);
}

TEST(bad_shading_is_repaired_and_bad_shape_refused)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_geometry mesh = one_triangle();
    mesh.name = "caf\xE9";
    mesh.normals = (const sinew_vec3[]){{0, 2, 0}, {NAN, 0, 0}, {0, 0, 0}};
    const sinew_geometry *kept =
        sinew_scene_mesh(scene, assert_added(bed, sinew_scene_add_mesh(scene, &mesh)));
    assert_string_equal(kept->name, "caf\xC3\xA9");
    assert_vec3_near(kept->normals[0], 0, 1, 0, 0);
    assert_vec3_near(kept->normals[1], 0, 0, 1, 0);
    assert_warned(bed, "2 normals had no length");
    assert_warned(bed, "Latin-1");

    mesh.positions = mesh.normals;
    assert_refused(bed, sinew_scene_add_mesh(scene, &mesh), "the position of vertex 1 is NaN");
    sinew_scene_destroy(scene);
}

TEST(keys_at_one_time_become_a_jump)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 4, (const float[]){0, 1, 1, 2},
                                    (const float[]){0, 1, 5, 6});
    uint32_t clip = add_named_clip(bed, scene, "jump", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    assert_near(bed_channel(bed, model, clip, 0.99f, "bulge"), 0.99, 1e-6);
    assert_near(bed_channel(bed, model, clip, 1, "bulge"), 5, 0);
    assert_warned(bed, "clip \"jump\": 1 key shares its time");
    sinew_model_destroy(model);
}

TEST(bad_keys_are_refused_with_their_place)
{
    const float rising[] = {0, 1}, falling[] = {1, 0}, nan[] = {0, NAN};
    sinew_scene *scene = arm_scene(bed);
    sinew_clip_info info = sinew_clip_defaults();
    info.name = "bad";
    sinew_track tracks[] = {keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, rising, nan),
                            keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, nan, rising),
                            keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, falling, rising),
                            keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, rising, rising),
                            keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 2, rising, rising)};
    assert_refused(bed, sinew_scene_add_clip(scene, &info, &tracks[0], 1),
                   "clip \"bad\": channel \"bulge\": the value of key 1 is NaN");
    assert_refused(bed, sinew_scene_add_clip(scene, &info, &tracks[1], 1),
                   "the time of key 1 is NaN");
    assert_refused(bed, sinew_scene_add_clip(scene, &info, &tracks[2], 1),
                   "key 1 comes earlier than key 0");
    assert_refused(bed, sinew_scene_add_clip(scene, &info, &tracks[3], 2),
                   "tracks 0 and 1 both drive it");
    sinew_scene_destroy(scene);
}

TEST(limits_are_held)
{
    sinew_context_options options = bed_options(bed);
    options.max_joints = 1;
    sinew_context *context = sinew_context_create(&options);
    sinew_scene *scene = sinew_scene_create(context);
    assert_int_equal(sinew_scene_add_joint(scene, NULL), 0);
    assert_int_equal(sinew_scene_add_joint(scene, NULL), SINEW_NONE);
    assert_int_equal(sinew_context_status(context), SINEW_ERROR_LIMIT);
    sinew_scene_destroy(scene);
    sinew_context_destroy(context);
}

TEST(springs_are_checked_and_copied)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_spring spring = {1, SINEW_NONE, {1, 0, 0}, .stiffness = 5};
    const sinew_spring_set set = {&spring, .spring_count = 1};
    assert_ok(bed, sinew_scene_set_springs(scene, &set));
    spring.joint = 3;
    assert_false(sinew_scene_set_springs(scene, &set));
    assert_error(bed, "spring 0: ");
    sinew_model *model = finish_scene(bed, scene);
    const sinew_spring_set *kept = sinew_model_springs(model);
    assert_int_equal(kept->spring_count, 1);
    assert_int_equal(kept->springs->joint,
                     sinew_skeleton_find_joint(sinew_model_skeleton(model), "elbow"));
    assert_near(kept->springs->stiffness, 5, 0);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_built_character_plays),
        BED_TEST(references_to_what_is_not_there_are_refused),
        BED_TEST(weights_are_merged_sorted_and_repaired),
        BED_TEST(bad_shading_is_repaired_and_bad_shape_refused),
        BED_TEST(keys_at_one_time_become_a_jump),
        BED_TEST(bad_keys_are_refused_with_their_place),
        BED_TEST(limits_are_held),
        BED_TEST(springs_are_checked_and_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
