#include "support/arm.h"
#include "support/person.h"

static sinew_vec3 image(sinew_vec3 v)
{
    return (sinew_vec3){-v.x, v.y, v.z};
}

static void assert_poses_near(const sinew_pose *got, const sinew_pose *want, uint32_t count,
                              float unit)
{
    for (uint32_t i = 0; i < count; i++) {
        const sinew_transform a = sinew_pose_joint(got, i), b = sinew_pose_joint(want, i);
        assert_vec3_same(a.translation, b.translation, 1e-5 * unit);
        assert_near(sinew_quat_angle(a.rotation, b.rotation), 0, 1e-5);
        assert_vec3_same(a.scale, b.scale, 1e-5);
    }
}

TEST(every_part_goes_to_the_image_of_its_twin_and_twice_is_the_identity)
{
    uint64_t seed = 2;
    for (uint32_t i = 0; i < 4 * STYLE_COUNT; i++) {
        const float half = 0.70710678f;
        const sinew_quat stages[] = {
            {0, 0, 0, 1}, {0, half, 0, half}, {half, 0, 0, half}, {0, 1, 0, 0}};
        person *p =
            person_open(bed, (person_build){(rig_style)(i % STYLE_COUNT), i, i % 2 ? 100 : 1,
                                            stages[i / STYLE_COUNT], 0.7f,
                                            .flips_right = i % 3 == 1, .skinned = i % 5 < 3,
                                            .rests_in_dance = i == 1 || i == 1 + STYLE_COUNT});
        const uint32_t count = sinew_model_describe(p->model)->counts.joints;
        sinew_mirror *mirror = sinew_mirror_create(bed->context, p->model, NULL);
        assert_ok(bed, mirror);
        sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(p->model)),
                   *out = sinew_pose_create(bed->context, sinew_model_skeleton(p->model));
        sinew_clip_sample(sinew_model_clip(p->model, CLIP_DANCE), 0.6f, pose);
        const long allocations = bed->allocations;
        assert_true(sinew_mirror_pose(mirror, pose, out));
        assert_int_equal(bed->allocations, allocations);
        for (uint32_t k = 0; k < 2 * PART_COUNT; k++) {
            const person_part part = (person_part)(k / 2);
            const int side = (int)k % 2, other = part >= P_COLLAR ? !side : side;
            const sinew_vec3 axis = {0.6f, 0, 0.8f};
            if (p->joints[part][side] == SINEW_NONE)
                continue;
            assert_int_equal(sinew_mirror_joint(mirror, p->joints[part][side]),
                             p->joints[part][other]);
            assert_vec3_same(person_place(bed, p, out, part, side),
                             image(person_place(bed, p, pose, part, other)), 1e-4);
            assert_vec3_same(person_axis(bed, p, out, part, side, image(axis)),
                             image(person_axis(bed, p, pose, part, other, axis)), 1e-4);
        }

        for (uint32_t joint = 0; joint < count; joint++) {
            sinew_transform local = sinew_pose_joint(pose, joint);
            local.scale = vec3_mul(local.scale, (sinew_vec3){random_between(&seed, 0.5f, 2),
                                                             random_between(&seed, 0.5f, 2), 1});
            sinew_pose_set_joint(pose, joint, &local);
        }
        assert_true(sinew_mirror_pose(mirror, pose, out) && sinew_mirror_pose(mirror, out, out));
        assert_poses_near(out, pose, count, p->build.unit);
        sinew_pose_destroy(pose);
        sinew_pose_destroy(out);
        sinew_mirror_destroy(mirror);
        person_close(p);
    }
}

/* No skin binds it, and no frame of its clips has like sides. */
TEST(a_rig_that_rests_in_a_dance_is_mirrored_by_its_axes)
{
    person *p = person_open(bed, (person_build){STYLE_ELBOWS, .rests_in_dance = true});
    sinew_scene *dance =
        sinew_scene_select_clips(bed->context, p->scene, (uint32_t[]){CLIP_DANCE}, 1);
    sinew_model *mirrored = finish_scene(bed, sinew_scene_mirror_clips(bed->context, dance, NULL));
    const sinew_affine own = bed_joint(bed, p->model, 0, 0.6f, "LeftWrist"),
                       other = bed_joint(bed, mirrored, 0, 0.6f, "RightWrist");
    assert_vec3_same(affine_column(&other, 3), image(affine_column(&own, 3)), 1e-4);
    sinew_model_destroy(mirrored);
    sinew_scene_destroy(dance);
    person_close(p);
}

static void add_channel(test_bed *bed, sinew_scene *scene, const char *name, uint32_t joint)
{
    assert_added(bed, sinew_scene_add_channel(
                          scene, &(sinew_channel){sizeof(sinew_channel), name, joint, 0}));
}

/* It flies along X, and no name gives a side. */
TEST(a_bird_is_paired_by_its_shape_and_its_channels_by_name)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    const uint32_t body = add_bone(bed, scene, "body", SINEW_NONE, (sinew_vec3){0, 1, 0});
    add_bone(bed, scene, "beak", body, (sinew_vec3){1, 0, 0});
    const uint32_t wings[] = {add_bone(bed, scene, "one", body, (sinew_vec3){0, 0, 1}),
                              add_bone(bed, scene, "two", body, (sinew_vec3){0, 0, -1})};
    add_bone(bed, scene, "one tip", wings[0], (sinew_vec3){-0.5f, 0, 1});
    add_bone(bed, scene, "two tip", wings[1], (sinew_vec3){-0.5f, 0, -1});
    static const char *const names[] = {"blink_L", "Blink.R", "mouthLeft", "mouthRight",
                                        "fluff",   "fluff",   "leftover",  "tilt_R"};
    for (uint32_t i = 0; i < 8; i++)
        add_channel(bed, scene, names[i], i / 2 == 2 ? wings[i % 2] : body);
    sinew_model *model = finish_scene(bed, scene), *other = arm_model(bed);
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    sinew_mirror *mirror = sinew_mirror_create(bed->context, model, NULL);
    assert_ok(bed, mirror);
    sinew_pose *pose = sinew_pose_create(bed->context, skeleton),
               *strange = sinew_pose_create(bed->context, sinew_model_skeleton(other));
    sinew_pose_set_joint(
        pose, sinew_skeleton_find_joint(skeleton, "one"),
        &(sinew_transform){{0, 0, 1}, {-0.70710678f, 0, 0, 0.70710678f}, {1, 1, 3}});
    for (int i = 0; i < 8; i++)
        sinew_pose_channels(pose)[i] = (float)i;
    assert_true(sinew_mirror_pose(mirror, pose, pose));
    sinew_affine matrices[6];
    sinew_pose_to_model(pose, 6, matrices);
    assert_vec3_near(affine_column(&matrices[sinew_skeleton_find_joint(skeleton, "two tip")], 3),
                     -0.5, 4, -1, 1e-5);
    assert_vec3_near(affine_column(&matrices[sinew_skeleton_find_joint(skeleton, "one tip")], 3),
                     -0.5, 1, 2, 1e-5);
    for (int i = 0; i < 8; i++)
        assert_near(sinew_pose_channels(pose)[i], i < 6 ? i ^ 1 : i, 0);
    assert_false(sinew_mirror_pose(mirror, strange, pose) ||
                 sinew_mirror_pose(mirror, pose, strange));
    assert_int_equal(sinew_mirror_joint(mirror, 6), SINEW_NONE);
    assert_null(sinew_mirror_create(
        bed->context, model, &(sinew_mirror_options){sizeof(sinew_mirror_options), {NAN, 0, 0}}));
    sinew_pose_destroy(pose);
    sinew_pose_destroy(strange);
    sinew_mirror_destroy(mirror);
    sinew_model_destroy(model);
    sinew_model_destroy(other);
}

TEST(channels_pair_by_the_side_in_their_names)
{
    static const char *const names[] = {"blink_left", "smile", "blink_right"};
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "head", SINEW_NONE, (sinew_vec3){0, 1, 0});
    for (size_t i = 0; i < SINEW_COUNT(names); i++)
        assert_added(bed, sinew_scene_add_channel(scene, &(sinew_channel){sizeof(sinew_channel),
                                                                          names[i], SINEW_NONE}));
    sinew_model *model = finish_scene(bed, scene);
    const sinew_mirror_options options = sinew_mirror_defaults();
    sinew_mirror *mirror = sinew_mirror_create(bed->context, model, &options);
    assert_ok(bed, mirror);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(sinew_mirror_channel(mirror, i), 2 - i);
    assert_int_equal(sinew_mirror_channel(mirror, 3), SINEW_NONE);
    sinew_mirror_destroy(mirror);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(every_part_goes_to_the_image_of_its_twin_and_twice_is_the_identity),
        BED_TEST(a_rig_that_rests_in_a_dance_is_mirrored_by_its_axes),
        BED_TEST(a_bird_is_paired_by_its_shape_and_its_channels_by_name),
        BED_TEST(channels_pair_by_the_side_in_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
