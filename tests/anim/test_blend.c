#include "support/arm.h"
#include "support/kernels.h"

enum { JOINTS = 13, CHANNELS = 10, POSES = 6, ROUNDS = 40 };

/* Poses to work with, of a skeleton whose joint i hangs from joint (i - 1) / 2 and owns channel i.
 */
typedef struct studio {
    test_bed *bed;
    const sinew_model *model;
    const sinew_skeleton *skeleton;
    sinew_pose *poses[POSES], *out, *other;
    uint64_t seed;
} studio;

static sinew_transform random_transform(uint64_t *seed, bool uniform)
{
    float size = random_between(seed, 0.5f, 2);
    sinew_vec3 at = {random_between(seed, -1, 1), 1, random_between(seed, -1, 1)};
    return (sinew_transform){at, random_rotation(seed),
                             uniform ? (sinew_vec3){size, size, size}
                                     : (sinew_vec3){size, -1.5f, 1}};
}

static void scramble(studio *s, sinew_pose *pose, bool uniform)
{
    for (uint32_t i = 0; i < JOINTS; i++) {
        sinew_transform local = random_transform(&s->seed, uniform);
        sinew_pose_set_joint(pose, i, &local);
    }
    for (uint32_t i = 0; i < CHANNELS; i++)
        sinew_pose_channels(pose)[i] = random_between(&s->seed, -2, 2);
}

static void assert_joints_near(sinew_transform got, sinew_transform want, double tolerance)
{
    assert_vec3_same(got.translation, want.translation, tolerance);
    assert_vec3_same(got.scale, want.scale, tolerance);
    assert_near(quat_dot(got.rotation, got.rotation), 1, 1e-5);
    if (tolerance == 0)
        assert_memory_equal(&got.rotation, &want.rotation, sizeof got.rotation);
    else
        assert_near(sinew_quat_angle(got.rotation, want.rotation), 0, tolerance);
}

static void assert_poses_near(sinew_pose *got, sinew_pose *want, double tolerance)
{
    for (uint32_t i = 0; i < JOINTS; i++)
        assert_joints_near(sinew_pose_joint(got, i), sinew_pose_joint(want, i), tolerance);
    for (uint32_t i = 0; i < CHANNELS; i++)
        assert_near(sinew_pose_channels(got)[i], sinew_pose_channels(want)[i], tolerance);
}

/* Every joint is `x` along X, turned by `degrees` about `axis` and scaled; channels are `x`. */
static sinew_transform fill(sinew_pose *pose, float x, sinew_vec3 axis, double degrees, float scale)
{
    sinew_transform local = {
        {x, 0, 0}, sinew_quat_from_axis(axis, degrees * SINEW_DEGREE), {scale, scale, scale}};
    for (uint32_t i = 0; i < JOINTS; i++)
        sinew_pose_set_joint(pose, i, &local);
    for (uint32_t i = 0; i < CHANNELS; i++)
        sinew_pose_channels(pose)[i] = x;
    return local;
}

static const sinew_vec3 x_axis = {1, 0, 0}, z_axis = {0, 0, 1};
static void (*current_check)(studio *s);

static void run_check(test_bed *bed, const sinew_scene *scene, const sinew_model *model)
{
    studio s = {bed, model, sinew_model_skeleton(model), .seed = 7};
    s.out = sinew_pose_create(bed->context, s.skeleton);
    s.other = sinew_pose_create(bed->context, s.skeleton);
    for (int i = 0; i < POSES; i++)
        s.poses[i] = sinew_pose_create(bed->context, s.skeleton);
    current_check(&s);
    for (int i = 0; i < POSES; i++)
        sinew_pose_destroy(s.poses[i]);
    sinew_pose_destroy(s.other);
    sinew_pose_destroy(s.out);
    (void)scene;
}

static void in_every_kernel(test_bed *bed, void check(studio *s))
{
    uint64_t seed = 3;
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (uint32_t i = 0; i < JOINTS; i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.parent = i ? (i - 1) / 2 : SINEW_NONE;
        joint.rest = random_transform(&seed, true);
        assert_added(bed, sinew_scene_add_joint(scene, &joint));
    }
    for (uint32_t i = 0; i < CHANNELS; i++) {
        sinew_channel channel = {sizeof channel, i % 4 == 1 ? "smile" : "other", i, 0.25f};
        assert_added(bed, sinew_scene_add_channel(scene, &channel));
    }
    sinew_track slide = keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 2, (const float[]){0, 1},
                                    (const float[]){1, 0, 0, 5, 0, 0});
    add_named_clip(bed, scene, "slide", &slide, 1);
    current_check = check;
    for_each_kernel_set(bed, scene, run_check);
    sinew_scene_destroy(scene);
}

#define BLEND_TEST(name)                                                                           \
    static void name##_check(studio *s);                                                           \
    TEST(name)                                                                                     \
    {                                                                                              \
        in_every_kernel(bed, name##_check);                                                        \
    }                                                                                              \
    static void name##_check(studio *s)

BLEND_TEST(lerp_and_slerp_take_the_short_arc)
{
    fill(s->poses[0], 1, z_axis, 0, 1);
    fill(s->poses[1], 5, z_axis, 90 + 360, 3); /* the far one of its two quaternions */
    const double mixed = 2 * atan2(0.25 * sqrt(0.5), 0.75 + 0.25 * sqrt(0.5)) / SINEW_DEGREE;
    assert_true(sinew_pose_lerp(s->poses[0], s->poses[1], 0.25f, NULL, s->out));
    fill(s->other, 2, z_axis, mixed, 1.5f);
    assert_poses_near(s->out, s->other, 1e-6);
    assert_true(sinew_pose_slerp(s->poses[0], s->poses[1], 0.25f, NULL, s->out));
    fill(s->other, 2, z_axis, 22.5, 1.5f);
    assert_poses_near(s->out, s->other, 1e-6);

    const float odd[] = {-3, NAN, INFINITY, 7};
    for (int i = 0; i < 4; i++) {
        sinew_pose_lerp(s->poses[0], s->poses[1], odd[i], NULL, s->out);
        assert_poses_near(s->out, s->poses[i == 3], 1e-6);
    }
}

BLEND_TEST(a_mask_weighs_branches_and_their_channels)
{
    const sinew_model_info *info = sinew_model_describe(s->model);
    uint32_t of_source[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++)
        of_source[info->source_joints[i]] = i;
    sinew_mask *mask = sinew_mask_create(s->bed->context, s->skeleton);
    sinew_mask_set_branch(mask, of_source[1], 1);
    sinew_mask_set_branch(mask, of_source[4], 0.5f);
    sinew_mask_set_branch(mask, SINEW_NONE, 1);
    sinew_mask_set_channel(mask, 2, 0.25f);
    const float want[JOINTS] = {0, 1, 0, 1, 0.5f, 0, 0, 1, 1, 0.5f, 0.5f, 0, 0};

    fill(s->poses[0], 0, z_axis, 0, 1);
    fill(s->poses[1], 8, z_axis, 0, 1);
    for (int way = 0; way < 3; way++) {
        (way == 0   ? sinew_pose_lerp
         : way == 1 ? sinew_pose_slerp
                    : sinew_pose_add)(s->poses[0], s->poses[1], 0.5f, mask, s->out);
        for (uint32_t i = 0; i < JOINTS; i++)
            assert_near(sinew_pose_joint(s->out, of_source[i]).translation.x, 4 * want[i], 0);
        for (uint32_t i = 0; i < CHANNELS; i++)
            assert_near(sinew_pose_channels(s->out)[i], i == 2 ? 1 : 4 * want[i], 0);
    }
    sinew_mask_destroy(mask);
}

BLEND_TEST(an_average_is_normalised_or_made_up_by_the_rest_pose)
{
    const sinew_pose *const *poses = (const sinew_pose *const *)s->poses;
    fill(s->poses[0], 1, z_axis, 170, 1);
    fill(s->poses[1], 3, z_axis, -170, 2);
    fill(s->poses[2], 99, x_axis, 40, 9);
    assert_true(sinew_pose_average(poses, (const float[]){3, 3, NAN, -1}, 4, true, s->out));
    fill(s->other, 2, z_axis, 180, 1.5f);
    assert_poses_near(s->out, s->other, 1e-6);

    sinew_pose_reset(s->other);
    assert_true(sinew_pose_average(poses, (const float[]){0, 0}, 2, true, s->out));
    assert_poses_near(s->out, s->other, 0);
    sinew_pose_average(poses, (const float[]){0.25f}, 1, false, s->out);
    sinew_pose_lerp(s->other, s->poses[0], 0.25f, NULL, s->other);
    assert_poses_near(s->out, s->other, 1e-6);
    sinew_pose_average(poses, (const float[]){1, 1}, 2, false, s->out);
    assert_near(sinew_pose_channels(s->out)[0], 1 + 3 - 0.25, 1e-6);
    assert_false(sinew_pose_average(poses, (const float[]){1, 1}, 2, true, s->poses[1]));
}

BLEND_TEST(an_average_has_the_same_bits_in_any_order)
{
    float weights[POSES] = {1, 2, 1, 0.5f, 2, 1};
    for (int i = 0; i < POSES; i++)
        scramble(s, s->poses[i], false);
    sinew_pose_average((const sinew_pose *const *)s->poses, weights, POSES, true, s->other);
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t i = random_below(&s->seed, POSES);
        sinew_pose *pose = s->poses[i];
        float weight = weights[i];
        s->poses[i] = s->poses[0], s->poses[0] = pose;
        weights[i] = weights[0], weights[0] = weight;
        sinew_pose_average((const sinew_pose *const *)s->poses, weights, POSES, true, s->out);
        assert_poses_near(s->out, s->other, 0);
    }
}

BLEND_TEST(an_additive_pose_turns_in_the_joints_own_axes_and_multiplies_scale)
{
    sinew_transform base = fill(s->poses[0], 1, z_axis, 90, 2);
    fill(s->poses[1], 4, x_axis, 90, 3);
    sinew_pose_add(s->poses[0], s->poses[1], 0.5f, NULL, s->out);
    sinew_transform got = sinew_pose_joint(s->out, JOINTS - 1);
    assert_vec3_near(got.translation, 3, 0, 0, 1e-6);
    assert_vec3_near(got.scale, 4, 4, 4, 1e-6);
    /* Y turns 45 degrees toward Z, and then all turns 90 about Z. */
    assert_vec3_near(quat_rotate(got.rotation, (sinew_vec3){0, 1, 0}), -sqrt(0.5), 0, sqrt(0.5),
                     1e-6);
    sinew_pose_add(s->poses[0], s->poses[1], 0, NULL, s->out);
    assert_joints_near(sinew_pose_joint(s->out, 0), base, 0);
}

BLEND_TEST(subtracting_and_adding_undo_each_other)
{
    for (int round = 0; round < ROUNDS; round++) {
        sinew_pose *pose = s->poses[0], *reference = s->poses[1], *change = s->poses[2];
        scramble(s, pose, false);
        scramble(s, reference, false);
        sinew_pose_subtract(pose, reference, change);
        sinew_pose_add(reference, change, 1, NULL, s->out);
        assert_poses_near(s->out, pose, 3e-6);

        float weight = random_between(&s->seed, 0, 1);
        sinew_pose_add(pose, change, weight, NULL, s->out);
        sinew_pose_add(s->out, change, -weight, NULL, s->out);
        assert_poses_near(s->out, pose, 3e-6);
    }
    fill(s->poses[1], 0, z_axis, 0, 0);
    sinew_pose_subtract(s->poses[0], s->poses[1], s->out);
    assert_vec3_near(sinew_pose_joint(s->out, 3).scale, 1, 1, 1, 0);
}

BLEND_TEST(an_additive_clip_is_its_source_less_the_reference)
{
    const sinew_clip *slide = sinew_model_clip(s->model, 0);
    sinew_clip_sample(slide, 0, s->other);
    sinew_clip *additive = sinew_clip_create_additive(s->bed->context, slide, s->other);
    sinew_transform still = fill(s->other, 0, z_axis, 0, 1);
    assert_true(sinew_clip_sample(additive, 0.5f, s->out));
    still.translation.x = 2;
    sinew_pose_set_joint(s->other, 0, &still);
    assert_poses_near(s->out, s->other, 1e-6);
    assert_null(sinew_clip_create_additive(s->bed->context, additive, s->other));
    assert_error(s->bed, "clip \"slide\" is additive already");
    sinew_clip_destroy(additive);
}

BLEND_TEST(model_space_converts_back_unless_it_shears)
{
    sinew_affine matrices[JOINTS];
    scramble(s, s->other, true);
    sinew_pose_to_model(s->other, JOINTS, matrices);
    assert_true(sinew_pose_from_model(s->out, UINT32_MAX, matrices));
    for (uint32_t i = 0; i < JOINTS; i++)
        assert_joints_near(sinew_pose_joint(s->out, i), sinew_pose_joint(s->other, i), 2e-5);
    matrices[JOINTS - 1].m[0][1] += 1;
    assert_false(sinew_pose_from_model(s->out, JOINTS, matrices));
    matrices[0] = (sinew_affine){{{0}}};
    assert_false(sinew_pose_from_model(s->out, 2, matrices));
    assert_joints_near(sinew_pose_joint(s->out, 1), sinew_pose_joint(s->other, 1), 2e-5);
}

BLEND_TEST(binding_space_is_what_the_rest_matrix_is_multiplied_by)
{
    scramble(s, s->other, false);
    sinew_pose_copy(s->other, s->out);
    sinew_pose_to_binding(s->out);
    for (uint32_t i = 0; i < JOINTS; i++) {
        sinew_transform bound = sinew_pose_joint(s->out, i), local = sinew_pose_joint(s->other, i);
        sinew_affine rest =
                         sinew_affine_from_transform(&sinew_skeleton_joint(s->skeleton, i)->rest),
                     own = sinew_affine_from_transform(&bound),
                     want = sinew_affine_from_transform(&local);
        const sinew_vec3 point = {0.3f, -0.7f, 0.5f};
        assert_vec3_same(affine_point(&rest, affine_point(&own, point)), affine_point(&want, point),
                         1e-5);
    }
    assert_near(sinew_pose_channels(s->out)[1], sinew_pose_channels(s->other)[1] - 0.25, 1e-6);
    sinew_pose_from_binding(s->out);
    assert_poses_near(s->out, s->other, 3e-6);
}

BLEND_TEST(every_channel_of_a_name_is_driven)
{
    float *channels = sinew_pose_channels(s->out);
    assert_int_equal(sinew_skeleton_channel_count(s->skeleton), CHANNELS);
    assert_int_equal(sinew_skeleton_drive_channel(s->skeleton, "smile", 0.5f, true, channels), 3);
    assert_int_equal(sinew_skeleton_drive_channel(s->skeleton, "other", 2, false, channels), 7);
    assert_int_equal(sinew_skeleton_drive_channel(s->skeleton, "frown", 9, false, channels), 0);
    for (uint32_t i = 0; i < CHANNELS; i++)
        assert_near(channels[i], i % 4 == 1 ? 0.75 : 2, 0);
}

BLEND_TEST(poses_of_another_skeleton_are_refused)
{
    sinew_model *arm = arm_model(s->bed);
    sinew_pose *foreign = sinew_pose_create(s->bed->context, sinew_model_skeleton(arm));
    sinew_mask *mask = sinew_mask_create(s->bed->context, sinew_model_skeleton(arm));
    assert_false(sinew_pose_copy(foreign, s->out));
    assert_false(sinew_pose_lerp(s->other, foreign, 1, NULL, s->out));
    assert_false(sinew_pose_slerp(s->other, s->other, 1, mask, s->out));
    assert_false(sinew_pose_add(foreign, s->other, 1, NULL, s->out));
    assert_false(sinew_pose_subtract(s->other, s->other, foreign));
    assert_false(
        sinew_pose_average((const sinew_pose *[]){foreign}, (const float[]){1}, 1, true, s->out));
    sinew_mask_destroy(mask);
    sinew_pose_destroy(foreign);
    sinew_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(lerp_and_slerp_take_the_short_arc),
        BED_TEST(a_mask_weighs_branches_and_their_channels),
        BED_TEST(an_average_is_normalised_or_made_up_by_the_rest_pose),
        BED_TEST(an_average_has_the_same_bits_in_any_order),
        BED_TEST(an_additive_pose_turns_in_the_joints_own_axes_and_multiplies_scale),
        BED_TEST(subtracting_and_adding_undo_each_other),
        BED_TEST(an_additive_clip_is_its_source_less_the_reference),
        BED_TEST(model_space_converts_back_unless_it_shears),
        BED_TEST(binding_space_is_what_the_rest_matrix_is_multiplied_by),
        BED_TEST(every_channel_of_a_name_is_driven),
        BED_TEST(poses_of_another_skeleton_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
