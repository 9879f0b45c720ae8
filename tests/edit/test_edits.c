#include "support/oddities.h"

TEST(selecting_keeps_the_chosen_clips_in_order)
{
    sinew_scene *scene = odd_scene(bed);
    assert_null(sinew_scene_select_clips(bed->context, scene, (const uint32_t[]){4}, 1));
    sinew_model *model = finish_scene(
        bed, sinew_scene_select_clips(bed->context, scene, (const uint32_t[]){2, 0}, 2));
    assert_int_equal(sinew_model_describe(model)->counts.clips, 2);
    assert_int_equal(sinew_model_find_clip(model, "odd"), 0);
    assert_vec3_near(bed_vertex(bed, model, 1, 1, 0, 4).position, 1, 1, 0, 1e-6);
    assert_int_equal(sinew_scene_counts(scene)->clips, 4);
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
}

TEST(scaling_multiplies_every_position_in_every_clip)
{
    const sinew_curve_key keys[] = {{0, 1, {0}, {0.3f, 4}, SINEW_SEGMENT_BEZIER},
                                    {1, 2, {0.6f, -3}}};
    sinew_scene *scene = odd_scene(bed);
    sinew_track tracks[] = {keyed_track(SINEW_TRANSLATION, 0, SINEW_CURVES, 0, NULL, NULL),
                            keyed_track(SINEW_TRANSLATION, 1, SINEW_CUBIC, 2, (const float[]){0, 1},
                                        (const float[18]){[3] = 1, [7] = 5, [14] = 2})};
    tracks[0].curves[2] = (sinew_curve){keys, 2};
    add_named_clip(bed, scene, "travel", tracks, 2);
    assert_null(sinew_scene_scale(bed->context, scene, 0));
    assert_null(sinew_scene_scale(bed->context, scene, 3e38f));

    sinew_model *scaled = finish_scene(bed, sinew_scene_scale(bed->context, scene, 4)),
                *source = finish_scene(bed, scene);
    for (uint32_t clip = 0; clip < 5; clip++) {
        const posed_vertex *got = bed_deform(bed, scaled, clip, 0.4f),
                           *want = bed_deform(bed, source, clip, 0.4f);
        for (uint32_t i = 0; i < sinew_model_describe(source)->padded_vertex_count; i++)
            assert_vec3_same(got[i].position, vec3_scale(want[i].position, 4), 1e-5);
    }
    sinew_model_destroy(scaled);
    sinew_model_destroy(source);
}

/* Two bones and a tail, the first at rest a quarter turn about Z. Its clip "bend" moves the second
 * to x = 3, turns the tail, and sets "bulge". */
static sinew_scene *motion_scene(test_bed *bed, const char *first, const char *second,
                                 const char *morph)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint root = sinew_joint_defaults();
    sinew_channel channel = sinew_channel_defaults();
    root.name = first;
    root.kind = SINEW_JOINT_BONE;
    root.rest.rotation = sinew_quat_from_axis((sinew_vec3){0, 0, 1}, SINEW_PI / 2);
    channel.name = morph;
    add_bone(bed, scene, "tail", assert_added(bed, sinew_scene_add_joint(scene, &root)),
             (sinew_vec3){0});
    add_bone(bed, scene, second, 0, (sinew_vec3){1, 0, 0});
    assert_added(bed, sinew_scene_add_channel(scene, &channel));
    const float at[] = {0}, three[] = {3, 0, 0}, turn[] = {1, 0, 0, 0};
    const sinew_track tracks[] = {keyed_track(SINEW_TRANSLATION, 2, SINEW_STEP, 1, at, three),
                                  keyed_track(SINEW_ROTATION, 1, SINEW_STEP, 1, at, turn),
                                  keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 1, at, three)};
    add_named_clip(bed, scene, "bend", tracks, 3);
    return scene;
}

TEST(clips_merge_by_name_through_namespaces)
{
    sinew_scene *arm = arm_scene(bed),
                *motion = motion_scene(bed, "rig:shoulder", "elbow", "bulge");
    sinew_model *model =
        finish_scene(bed, sinew_scene_merge_clips(bed->context, arm, motion, "reach"));
    assert_int_equal(sinew_model_find_clip(model, "reach"), 2);
    assert_vec3_near(bed_vertex(bed, model, 2, 0, 0, 4).position, 0, 4, 0, 1e-6);
    assert_near(bed_channel(bed, model, 2, 0, "bulge"), 3, 0);
    assert_string_equal(bed->warnings,
                        "reach: the motion of \"tail\" is left out: the character lacks it\n");
    sinew_model_destroy(model);
    sinew_scene_destroy(motion);
    sinew_scene_destroy(arm);
}

TEST(a_clip_that_matches_nothing_shows_names_from_both_sides)
{
    sinew_scene *arm = arm_scene(bed), *motion = motion_scene(bed, "hip", "knee", "frown");
    assert_null(sinew_scene_merge_clips(bed->context, arm, motion, "kick"));
    assert_error(bed, "clip \"bend\" matches no joint: the motion has hip, tail, knee; the "
                      "character has shoulder, elbow");
    sinew_scene_destroy(motion);
    sinew_scene_destroy(arm);
}

TEST(gathered_snapshots_keep_their_shapes_under_their_names)
{
    static const char *const names[] = {"straight", "bent"};
    sinew_model *arm = arm_model(bed);
    sinew_scene *snapshots[2];
    for (int i = 0; i < 2; i++)
        snapshots[i] = sinew_model_snapshot(bed->context, arm, NULL, SINEW_LAYOUT_TANGENT,
                                            (const float *)bed_deform(bed, arm, 0, (float)i));
    sinew_model *both =
        finish_scene(bed, sinew_scene_gather_snapshots(
                              bed->context, (const sinew_scene *const *)snapshots, names, 2));
    const sinew_skeleton *skeleton = sinew_model_skeleton(both);
    for (uint32_t i = 0; i < 2; i++) {
        const sinew_joint *joint =
            sinew_skeleton_joint(skeleton, sinew_model_part(both, 2 * i)->joint);
        while (joint->parent != SINEW_NONE)
            joint = sinew_skeleton_joint(skeleton, joint->parent);
        assert_string_equal(joint->name, names[i]);
        assert_vec3_near(bed_vertex(bed, both, SINEW_NONE, 0, 2 * i, 4).position, 2 - i, i, 0,
                         1e-6);
        sinew_scene_destroy(snapshots[i]);
    }
    sinew_model_destroy(both);
    sinew_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(selecting_keeps_the_chosen_clips_in_order),
        BED_TEST(scaling_multiplies_every_position_in_every_clip),
        BED_TEST(clips_merge_by_name_through_namespaces),
        BED_TEST(a_clip_that_matches_nothing_shows_names_from_both_sides),
        BED_TEST(gathered_snapshots_keep_their_shapes_under_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
