/* Trimming, root motion, and clips that are mirrored or retargeted. */
#include "alike.h"
#include "support/person.h"

#include <sinew/record.h>

static sinew_pose *pose_at(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds)
{
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
    assert_true(sinew_clip_sample(sinew_model_clip(model, clip), seconds, pose));
    return pose;
}

static void assert_matrices_near(sinew_affine got, sinew_affine want, double tolerance)
{
    for (int i = 0; i < 4; i++)
        assert_vec3_same(affine_column(&got, i), affine_column(&want, i), tolerance);
}

TEST(a_trimmed_clip_is_that_part_of_the_whole)
{
    sinew_scene *scene = keyed_scene(bed);
    static const uint32_t kept[] = {0, 2, 4, 5, 6};
    sinew_scene *chosen = sinew_scene_select_clips(bed->context, scene, kept, 5);
    sinew_model *cut =
                    finish_scene(bed, sinew_scene_trim_clips(bed->context, chosen, 0.25f, 0.75f)),
                *whole = bed_compile(bed, chosen);
    for (uint32_t clip = 0; clip < 5; clip++) {
        const sinew_clip_info *info = sinew_clip_describe(sinew_model_clip(cut, clip));
        assert_true(info->end == 0.5f && info->period == 0.5f && !info->loops);
        for (int i = 0; i <= 16; i++) {
            assert_matrices_near(bed_joint(bed, cut, clip, (float)i / 32, "hand"),
                                 bed_joint(bed, whole, clip, 0.25f + (float)i / 32, "hand"), 5e-5);
            assert_near(bed_channel(bed, cut, clip, (float)i / 32, "b"),
                        bed_channel(bed, whole, clip, 0.25f + (float)i / 32, "b"), 1e-5);
        }
    }
    assert_no_warning(bed);
    assert_null(sinew_scene_trim_clips(bed->context, scene, 0.6f, 1));
    assert_error(bed, "clip \"swell\": it ends at 0.5 s");
    assert_null(sinew_scene_trim_clips(bed->context, scene, 0.4f, 0.2f));
    assert_null(sinew_scene_trim_clips(bed->context, scene, NAN, 1));
    sinew_model_destroy(cut);
    sinew_model_destroy(whole);
    sinew_scene_destroy(chosen);
    sinew_scene_destroy(scene);
}

TEST(events_keep_their_moments)
{
    person *p = person_open(bed, (person_build){STYLE_ELBOWS});
    for (uint32_t late = 0; late < 2; late++) {
        sinew_scene *cut =
            sinew_scene_trim_clips(bed->context, p->scene, late ? 0.75f : 0.125f, INFINITY);
        const sinew_clip_info *info = sinew_clip_describe(sinew_scene_clip(cut, CLIP_TWIST));
        assert_near(info->end, late ? 1.25 : 1.875, 0);
        assert_int_equal(info->event_count, !late);
        assert_true(late || info->events->time == 0.375f);
        sinew_scene_destroy(cut);
    }
    person_close(p);
}

/* The dance takes the hips 0.4 along X and 1.2 along Z. */
TEST(travel_goes_to_a_new_joint_or_is_left_out)
{
    person *p = person_open(bed, (person_build){STYLE_UNREAL, 4, .skinned = true});
    for (int i = 0; i < 4; i++) {
        sinew_root_motion_options options = sinew_root_motion_defaults();
        options.turns = i % 2;
        options.in_place = i / 2;
        sinew_scene *edited = sinew_scene_extract_root_motion(bed->context, p->scene, &options);
        assert_ok(bed, edited);
        if (options.in_place) {
            assert_int_equal(sinew_scene_counts(edited)->joints,
                             sinew_scene_counts(p->scene)->joints);
        } else {
            assert_near(largest_distance(bed, p->scene, edited), 0, options.turns ? 1e-3 : 1e-5);
            assert_int_equal(sinew_scene_joint(edited, joint_named(edited, "pelvis"))->parent,
                             joint_named(edited, "root_motion"));
        }
        sinew_model *model = finish_scene(bed, edited);
        const sinew_affine carrier =
            bed_joint(bed, model, CLIP_DANCE, 1, options.in_place ? "pelvis" : "root_motion");
        assert_vec3_same(
            affine_column(&carrier, 3),
            (options.in_place ? (sinew_vec3){0, 0.95f, 0} : (sinew_vec3){0.4f, 0, 1.2f}), 1e-5);
        if (options.in_place && options.turns)
            assert_matrices_near(bed_joint(bed, model, CLIP_TWIST, 0.5f, "head"),
                                 bed_joint(bed, model, CLIP_TWIST, 0, "head"), 1e-4);
        sinew_model_destroy(model);
    }
    person_close(p);
    sinew_scene *arm = arm_scene(bed);
    assert_null(sinew_scene_extract_root_motion(bed->context, arm, NULL));
    assert_error(bed, "no joint travels");
    sinew_scene_destroy(arm);
}

/* The hips bob by far more than they travel, so the carrier hardly moves. */
static sinew_scene *bobbing_scene(test_bed *bed)
{
    static const float times[] = {0, 1}, places[] = {0, 1, 0, 0.005f, 1.25f, 0},
                       turns[] = {0, 0, 0, 1, 0, 0.6f, 0, 0.8f};
    sinew_scene *scene = sinew_scene_create(bed->context);
    const uint32_t hips = add_bone(bed, scene, "hips", SINEW_NONE, (sinew_vec3){0, 1, 0});
    add_bone(bed, scene, "head", hips, (sinew_vec3){0, 1, 0});
    const sinew_track tracks[] = {
        keyed_track(SINEW_TRANSLATION, hips, SINEW_LINEAR, 2, times, places),
        keyed_track(SINEW_ROTATION, hips, SINEW_LINEAR, 2, times, turns)};
    add_named_clip(bed, scene, "bob", tracks, 2);
    return scene;
}

TEST(travel_is_taken_a_second_time_as_if_it_were_the_first)
{
    sinew_scene *scene = bobbing_scene(bed);
    for (int i = 0; i < 16; i++) {
        sinew_root_motion_options options = sinew_root_motion_defaults();
        options.turns = i & 1;
        sinew_scene *once = sinew_scene_extract_root_motion(bed->context, scene, &options);
        assert_ok(bed, once);
        options.turns = i & 2;
        options.in_place = i & 4;
        options.joint = i & 8 ? joint_named(once, "hips") : SINEW_NONE;
        sinew_model *twice =
            finish_scene(bed, sinew_scene_extract_root_motion(bed->context, once, &options));
        assert_int_equal(sinew_model_describe(twice)->counts.joints, 3);

        const sinew_vec3 still = {1, 0, 0}, turned = {0.28f, 0, -0.96f};
        const float travel = options.in_place ? 0 : 0.005f;
        const sinew_affine carrier = bed_joint(bed, twice, 0, 1, "root_motion"),
                           hips = bed_joint(bed, twice, 0, 1, "hips");
        assert_vec3_near(affine_column(&carrier, 3), travel, 0, 0, 1e-6);
        assert_vec3_near(affine_column(&hips, 3), travel, 1.25, 0, 1e-6);
        assert_vec3_same(affine_column(&carrier, 0),
                         options.turns && !options.in_place ? turned : still, 1e-5);
        assert_vec3_same(affine_column(&hips, 0),
                         options.turns && options.in_place ? still : turned, 1e-5);
        sinew_model_destroy(twice);
        sinew_scene_destroy(once);
    }
    sinew_scene_destroy(scene);
}

TEST(a_mirrored_clip_plays_as_mirrored_poses_and_twice_is_the_clip)
{
    person *p =
        person_open(bed, (person_build){STYLE_BIPED, 6, .flips_right = true, .skinned = true});
    sinew_scene *scenes[] = {p->scene, keyed_scene(bed)};
    for (int k = 0; k < 2; k++) {
        sinew_scene *once = sinew_scene_mirror_clips(bed->context, scenes[k], NULL),
                    *twice = sinew_scene_mirror_clips(bed->context, once, NULL);
        assert_near(largest_distance(bed, scenes[k], twice), 0, 2e-4);
        sinew_model *own = bed_compile(bed, scenes[k]), *mirrored = finish_scene(bed, once);
        sinew_mirror *mirror = sinew_mirror_create(bed->context, own, NULL);
        const sinew_counts *counts = &sinew_model_describe(own)->counts;
        sinew_affine *matrices = SINEW_NEW(bed->arena, sinew_affine, 2 * counts->joints);
        for (uint32_t clip = 0; clip < counts->clips; clip++) {
            sinew_pose *want = pose_at(bed, own, clip, 0.6f),
                       *got = pose_at(bed, mirrored, clip, 0.6f);
            assert_true(sinew_mirror_pose(mirror, want, want));
            sinew_pose_to_model(want, counts->joints, matrices);
            sinew_pose_to_model(got, counts->joints, matrices + counts->joints);
            for (uint32_t i = 0; i < counts->joints; i++)
                assert_matrices_near(matrices[counts->joints + i], matrices[i], 2e-4);
            sinew_pose_destroy(want);
            sinew_pose_destroy(got);
        }
        sinew_mirror_destroy(mirror);
        sinew_model_destroy(own);
        sinew_model_destroy(mirrored);
        sinew_scene_destroy(twice);
    }
    sinew_scene_destroy(scenes[1]);
    person_close(p);
}

TEST(a_wink_and_a_footfall_change_sides)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "Foot.L", SINEW_NONE, (sinew_vec3){1, 0, 0});
    add_bone(bed, scene, "Foot.R", SINEW_NONE, (sinew_vec3){-1, 0, 0});
    const uint32_t prop = add_bone(bed, scene, "spur", 0, (sinew_vec3){0, 0, 1});
    for (int i = 0; i < 2; i++)
        assert_added(bed, sinew_scene_add_channel(
                              scene, &(sinew_channel){sizeof(sinew_channel),
                                                      i ? "eyeBlinkRight" : "eyeBlinkLeft",
                                                      SINEW_NONE, 0.25f * (float)i}));
    static const float times[] = {0, 1}, places[] = {0, 0, 1, 0, 0, 2};
    const sinew_track tracks[] = {
        keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, times, times),
        keyed_track(SINEW_TRANSLATION, prop, SINEW_LINEAR, 2, times, places)};
    sinew_clip_info info = sinew_clip_defaults();
    info.events = (sinew_event[]){
        {"Foot.L", 0}, {"step_left", 0.2f}, {"step_right", 0.4f}, {"left over", 0.6f}};
    info.event_count = 4;
    assert_added(bed, sinew_scene_add_clip(scene, &info, tracks, 2));
    sinew_model *model = finish_scene(bed, sinew_scene_mirror_clips(bed->context, scene, NULL));
    assert_near(bed_channel(bed, model, 0, 0.75f, "eyeBlinkRight"), 0.75, 1e-6);
    assert_near(bed_channel(bed, model, 0, 0.75f, "eyeBlinkLeft"), 0.25, 0);
    static const char *const names[] = {"Foot.R", "step_right", "step_left", "left over"};
    for (int i = 0; i < 4; i++)
        assert_string_equal(sinew_clip_describe(sinew_model_clip(model, 0))->events[i].name,
                            names[i]);
    assert_warned(bed, "\"spur\" has no twin");
    assert_near(bed_joint(bed, model, 0, 1, "spur").m[2][3], 2, 1e-6);
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
}

TEST(a_clip_with_no_sides_is_left_with_a_warning)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_added(bed, sinew_scene_add_channel(
                          scene, &(sinew_channel){sizeof(sinew_channel), "frame1", SINEW_NONE}));
    static const float times[] = {0, 1};
    const sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, times, times);
    const sinew_clip_info info = sinew_clip_defaults();
    assert_added(bed, sinew_scene_add_clip(scene, &info, &track, 1));
    sinew_model *model = finish_scene(bed, sinew_scene_mirror_clips(bed->context, scene, NULL));
    assert_warned(bed, "nothing is mirrored");
    assert_near(bed_channel(bed, model, 0, 0.75f, "frame1"), 0.75, 1e-6);
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
}

TEST(resampling_a_range_keeps_that_part_at_each_key)
{
    person *p = person_open(bed, (person_build){STYLE_MIXAMO});
    sinew_model *cut =
        finish_scene(bed, sinew_scene_resample_clips(bed->context, p->scene, 0.2, 0.3f, -1));
    assert_near(sinew_clip_describe(sinew_model_clip(cut, CLIP_DANCE))->end, 0.7, 1e-6);
    for (int key = 0; key < 4; key++) {
        sinew_pose *got = pose_at(bed, cut, CLIP_DANCE, 0.2f * (float)key),
                   *want = pose_at(bed, p->model, CLIP_DANCE, 0.3f + 0.2f * (float)key);
        assert_vec3_same(person_place(bed, p, got, P_HAND, 0),
                         person_place(bed, p, want, P_HAND, 0), 1e-4);
        sinew_pose_destroy(got);
        sinew_pose_destroy(want);
    }
    sinew_model_destroy(cut);
    person_close(p);
}

static sinew_scene *retarget(test_bed *bed, const person *from, const person *to,
                             sinew_retarget_clip_options options, sinew_retarget_fit *fits)
{
    sinew_retarget *r = sinew_retarget_create(bed->context, from->model, to->model, NULL);
    assert_ok(bed, r);
    sinew_scene *scene = sinew_scene_retarget(bed->context, to->scene, r, &options, fits);
    assert_ok(bed, scene);
    sinew_retarget_destroy(r);
    return scene;
}

/* How far its ankles stray during the twist, and how far they are from their height at rest. */
static float find_slide(test_bed *bed, const person *p, sinew_scene *scene)
{
    sinew_model *model = finish_scene(bed, scene);
    sinew_vec3 firsts[2];
    float slide = 0;
    for (int i = 0; i <= 16; i++) {
        /* Between its keys the source's own feet stray a little. */
        sinew_pose *pose = pose_at(bed, model, CLIP_TWIST, 0.25f * (float)(i / 2 % 9));
        const sinew_vec3 ankle = person_place(bed, p, pose, P_FOOT, i % 2);
        firsts[i % 2] = i < 2 ? (sinew_vec3){ankle.x, 0.08f, ankle.z} : firsts[i % 2];
        slide = fmaxf(slide, vec3_distance(ankle, firsts[i % 2]));
        sinew_pose_destroy(pose);
    }
    sinew_model_destroy(model);
    return slide;
}

TEST(planted_feet_stay_planted_on_another_build)
{
    static const float z_up = 0.70710678f;
    person *from = person_open(bed, (person_build){STYLE_CMU, .unit = 17});
    for (rig_style style = 0; style < STYLE_COUNT; style++) {
        person *to = person_open(bed, (person_build){style,
                                                     2 + style,
                                                     100,
                                                     {style % 2 ? z_up : 0, 0, 0, z_up},
                                                     0.7f,
                                                     0.12f,
                                                     -0.15f,
                                                     style % 3 == 0,
                                                     true});
        sinew_retarget_clip_options options = sinew_retarget_clip_defaults();
        sinew_retarget_fit fits[2];
        assert_near(find_slide(bed, to, retarget(bed, from, to, options, fits)), 0, 1e-3);
        assert_near(fits[CLIP_TWIST].planted_slide, 0, 1e-3);
        assert_near(fits[CLIP_DANCE].limb_error, 0, 1e-3);
        /* Hips 0.13 wider to a side, turning half a radian, carry the ankle 0.065 along. */
        options.plant_feet = false;
        const float slide = find_slide(bed, to, retarget(bed, from, to, options, fits));
        assert_near(slide, 0.07, 0.03);
        assert_near(fits[CLIP_TWIST].planted_slide * 0.71, slide, 0.02);
        person_close(to);
    }
    person_close(from);
}

TEST(wide_hips_roll_less_and_a_straight_knee_is_bent_forward)
{
    person *from = person_open(bed, (person_build){STYLE_MIXAMO});
    person *to =
        person_open(bed, (person_build){STYLE_UNREAL, 8, .wider_hips = 0.1f, .flips_right = true});
    sinew_retarget *r = sinew_retarget_create(bed->context, from->model, to->model, NULL);
    sinew_pose *source = sinew_pose_create(bed->context, sinew_model_skeleton(from->model));
    sinew_pose *target = sinew_pose_create(bed->context, sinew_model_skeleton(to->model));
    for (int side = 0; side < 2; side++) {
        /* Rolling wide hips pushes one foot into the floor, and lifts the other. */
        const sinew_quat roll = sinew_quat_from_axis((sinew_vec3){0, 0, 1}, side ? 0.1 : -0.1);
        sinew_pose_reset(source);
        for (int i = 0; i < 3; i++) {
            const uint32_t joint = i < 2 ? from->joints[P_UPPER_LEG][i] : from->joints[P_HIPS][0];
            sinew_transform local = sinew_pose_joint(source, joint);
            local.rotation = i < 2 ? quat_conjugate(roll) : roll;
            sinew_pose_set_joint(source, joint, &local);
        }
        sinew_footing footing = {{0}};
        const long allocations = bed->allocations;
        assert_true(sinew_retarget_pose(r, source, target) &&
                    sinew_retarget_plant(r, source, NAN, &footing, target));
        assert_int_equal(bed->allocations, allocations);
        for (int foot = 0; foot < 2; foot++)
            assert_near(person_place(bed, to, target, P_FOOT, foot).y,
                        person_place(bed, from, source, P_FOOT, foot).y, 1e-4);
        assert_true(person_place(bed, to, target, P_LOWER_LEG, side).z > 0.05f);
        /* Of the roll, the extra width's share is too much; the hips give up that share of it. */
        const float extra = 1 - person_place(bed, from, source, P_UPPER_LEG, 0).x /
                                    (person_place(bed, from, source, P_UPPER_LEG, 0).x + 0.1f);
        const sinew_vec3 left = {1, 0, 0};
        assert_near(person_axis(bed, to, target, P_HIPS, 0, left).y,
                    (side ? 0.1 : -0.1) * (1 - extra * extra), 0.005);
        assert_near(person_axis(bed, to, target, P_CHEST, 0, left).y, sin(side ? 0.1 : -0.1), 1e-4);
        assert_vec3_near(person_axis(bed, to, target, P_FOOT, side, (sinew_vec3){0, 1, 0}), 0, 1, 0,
                         1e-4);
    }
    sinew_pose_destroy(source);
    sinew_pose_destroy(target);
    sinew_retarget_destroy(r);
    person_close(from);
    person_close(to);
}

TEST(clips_keep_their_timing_and_on_their_own_rig_their_keys)
{
    person *p = person_open(bed, (person_build){STYLE_RIGIFY, 1, .skinned = true}),
           *other = person_open(bed, (person_build){STYLE_VRM});
    sinew_retarget_clip_options options = sinew_retarget_clip_defaults();
    sinew_scene *same = retarget(bed, p, p, options, NULL);
    assert_near(largest_distance(bed, p->scene, same), 0, 0);
    options.keep_own = true;
    options.clips = (uint32_t[]){CLIP_TWIST};
    options.clip_count = 1;
    sinew_scene *both = retarget(bed, other, p, options, NULL);
    assert_int_equal(sinew_scene_counts(both)->clips, 3);
    const sinew_clip_info *info = sinew_clip_describe(sinew_scene_clip(both, 2));
    assert_string_equal(info->name, "twist (retargeted)");
    assert_true(info->end == 2 && info->event_count == 1 && info->events->time == 0.5f);
    assert_no_warning(bed);
    sinew_scene_destroy(same);
    sinew_scene_destroy(both);
    person_close(other);
    person_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_trimmed_clip_is_that_part_of_the_whole),
        BED_TEST(events_keep_their_moments),
        BED_TEST(travel_goes_to_a_new_joint_or_is_left_out),
        BED_TEST(travel_is_taken_a_second_time_as_if_it_were_the_first),
        BED_TEST(a_mirrored_clip_plays_as_mirrored_poses_and_twice_is_the_clip),
        BED_TEST(a_wink_and_a_footfall_change_sides),
        BED_TEST(a_clip_with_no_sides_is_left_with_a_warning),
        BED_TEST(resampling_a_range_keeps_that_part_at_each_key),
        BED_TEST(planted_feet_stay_planted_on_another_build),
        BED_TEST(wide_hips_roll_less_and_a_straight_knee_is_bent_forward),
        BED_TEST(clips_keep_their_timing_and_on_their_own_rig_their_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
