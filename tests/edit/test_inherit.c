#include "support/bed.h"

/* A hand 1 along X from an arm scaled by 2, and a triangle skinned to the arm. */
static sinew_scene *make_arm(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint arm = sinew_joint_defaults(), hand = sinew_joint_defaults();
    arm.rest.scale = (sinew_vec3){2, 2, 2};
    hand.name = "hand";
    hand.parent = assert_added(bed, sinew_scene_add_joint(scene, &arm));
    hand.rest.translation.x = 1;
    assert_added(bed, sinew_scene_add_joint(scene, &hand));

    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = 3;
    mesh.positions = (const sinew_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    mesh.influences_per_vertex = 1;
    mesh.influences = (const sinew_influence[]){{0, 1}, {0, 1}, {0, 1}};
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = 1;
    skin.joints = &hand.parent;
    sinew_part part = sinew_part_defaults();
    part.joint = hand.parent;
    part.mesh = assert_added(bed, sinew_scene_add_mesh(scene, &mesh));
    part.skin = assert_added(bed, sinew_scene_add_skin(scene, &skin));
    assert_added(bed, sinew_scene_add_part(scene, &part));
    return scene;
}

/* One second from `from` to `to`, in all three components. */
static void add_ramp(test_bed *bed, sinew_scene *scene, sinew_property property, uint32_t joint,
                     float from, float to)
{
    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.target = joint;
    track.key_count = 2;
    track.times = (const float[]){0, 1};
    track.values = (const float[]){from, from, from, to, to, to};
    assert_added(bed, sinew_scene_add_clip(scene, NULL, &track, 1));
}

TEST(a_joint_declines_its_parents_scale_in_every_clip)
{
    sinew_scene *scene = make_arm(bed);
    add_ramp(bed, scene, SINEW_SCALE, 0, 0, 8);
    add_ramp(bed, scene, SINEW_TRANSLATION, 1, 1, 5);
    assert_null(sinew_scene_decline_parent_scale(bed->context, scene, &(uint32_t){2}, 1));
    assert_error(bed, "joint");
    sinew_scene *edited = sinew_scene_decline_parent_scale(bed->context, scene, &(uint32_t){1}, 1);
    assert_ok(bed, edited);
    assert_int_equal(sinew_scene_joint(edited, 1)->kind, SINEW_JOINT_HELPER);
    assert_int_equal(sinew_scene_counts(scene)->joints, 2);

    sinew_model *model = bed_compile(bed, edited);
    const struct {
        uint32_t clip;
        float seconds, arm_scale, hand_x;
    } cases[] = {{SINEW_NONE, 0, 2, 2}, {0, 0, 0, 0}, {0, 0.5f, 4, 4}, {1, 0.5f, 2, 6}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_affine hand = bed_joint(bed, model, cases[i].clip, cases[i].seconds, "hand");
        assert_near(hand.m[0][3], cases[i].hand_x, 1e-6);
        assert_near(hand.m[0][0], 1, 1e-6);
        assert_near(bed_vertex(bed, model, cases[i].clip, cases[i].seconds, 0, 0).position.x,
                    cases[i].arm_scale, 1e-6);
    }
    assert_no_warning(bed);
    sinew_model_destroy(model);
    sinew_scene_destroy(edited);
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_joint_declines_its_parents_scale_in_every_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
