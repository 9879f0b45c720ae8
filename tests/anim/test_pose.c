#include "support/arm.h"
#include "support/kernels.h"

/* Carries a point up the hierarchy one transform at a time, with no matrix. */
static sinew_vec3 carry(const sinew_scene *scene, uint32_t joint, sinew_vec3 point)
{
    for (; joint != SINEW_NONE; joint = sinew_scene_joint(scene, joint)->parent) {
        const sinew_transform *local = &sinew_scene_joint(scene, joint)->rest;
        point = vec3_add(quat_rotate(local->rotation, vec3_mul(point, local->scale)),
                         local->translation);
    }
    return point;
}

static void check_hierarchy(test_bed *bed, const sinew_scene *scene, const sinew_model *model)
{
    const sinew_model_info *info = sinew_model_describe(model);
    const sinew_vec3 point = {0.3f, -0.7f, 0.5f};
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
    for (uint32_t count = 0; count <= info->counts.joints; count++) {
        sinew_affine *matrices = SINEW_NEW(bed->arena, sinew_affine, count + 1);
        matrices[count].m[0][0] = 42;
        sinew_pose_to_model(pose, count == info->counts.joints ? UINT32_MAX : count, matrices);
        for (uint32_t joint = 0; joint < count; joint++)
            assert_vec3_same(affine_point(&matrices[joint], point),
                             carry(scene, info->source_joints[joint], point), 2e-5);
        assert_near(matrices[count].m[0][0], 42, 0);
    }
    sinew_pose_destroy(pose);
}

TEST(every_prefix_of_a_shearing_hierarchy_is_right_in_every_kernel)
{
    uint64_t seed = 1;
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (uint32_t i = 0; i < 43; i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.parent = i % 17 == 0 ? SINEW_NONE : random_below(&seed, i);
        joint.rest = (sinew_transform){
            {random_between(&seed, -1, 1), 1, random_between(&seed, -1, 1)},
            random_rotation(&seed),
            {random_between(&seed, -1.5f, 1.5f), random_between(&seed, 0.5f, 1.5f), 1}};
        assert_added(bed, sinew_scene_add_joint(scene, &joint));
    }
    for_each_kernel_set(bed, scene, check_hierarchy);
    sinew_scene_destroy(scene);
}

TEST(a_program_can_pose_a_joint_itself)
{
    sinew_model *model = arm_model(bed);
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    sinew_pose *pose = sinew_pose_create(bed->context, skeleton);
    sinew_affine matrices[3];
    uint32_t elbow = sinew_skeleton_find_joint(skeleton, "elbow");
    sinew_transform local = sinew_pose_joint(pose, elbow);
    local.scale.x = 3;
    sinew_pose_set_joint(pose, elbow, &local);
    sinew_pose_set_joint(pose, sinew_skeleton_find_joint(skeleton, "tail"), &local);
    sinew_pose_to_model(pose, 3, matrices);
    assert_vec3_near(affine_column(&matrices[sinew_skeleton_find_joint(skeleton, "hand")], 3), 4, 0,
                     0, 0);
    assert_null(sinew_skeleton_joint(skeleton, 3));
    sinew_pose_destroy(pose);
    sinew_model_destroy(model);
}

TEST(a_frame_allocates_nothing)
{
    sinew_model *model = arm_model(bed);
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
    sinew_affine matrices[3], palette[3];
    float vertices[16 * SINEW_LAYOUT_NORMAL];
    assert_int_equal(sinew_model_describe(model)->padded_vertex_count, 16);
    assert_int_equal(sinew_model_describe(model)->matrix_count, 3);

    long before = bed->allocations;
    sinew_clip_sample(sinew_model_clip(model, 1), 0.3f, pose);
    sinew_pose_to_model(pose, 3, matrices);
    sinew_model_palette(model, matrices, palette);
    sinew_model_deform(model, palette, sinew_pose_channels(pose), NULL, vertices);
    assert_int_equal(bed->allocations, before);
    sinew_pose_destroy(pose);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(every_prefix_of_a_shearing_hierarchy_is_right_in_every_kernel),
        BED_TEST(a_program_can_pose_a_joint_itself),
        BED_TEST(a_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
