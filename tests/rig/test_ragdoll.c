#include "rig/joints.h"
#include "support/arm.h"

enum { SIDES = 24, RINGS = 9, MOST = 32 };

/* An open tube along a joint's X, from its origin. */
static void add_tube(test_bed *bed, sinew_scene *scene, uint32_t joint, float length, float radius)
{
    sinew_vec3 positions[RINGS * SIDES];
    uint32_t indices[(RINGS - 1) * SIDES][6];
    for (uint32_t i = 0; i < RINGS * SIDES; i++) {
        const uint32_t ring = i / SIDES, next = ring * SIDES + (i + 1) % SIDES;
        const double angle = 2 * SINEW_PI * (i % SIDES) / SIDES;
        positions[i] = (sinew_vec3){length * (float)ring / (RINGS - 1), radius * (float)cos(angle),
                                    radius * (float)sin(angle)};
        if (ring + 1 < RINGS)
            memcpy(indices[i], (uint32_t[]){i, next, i + SIDES, next, next + SIDES, i + SIDES},
                   sizeof indices[i]);
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = RINGS * SIDES;
    mesh.positions = positions;
    mesh.index_count = sizeof indices / sizeof(uint32_t);
    mesh.indices = indices[0];
    add_placed_mesh(bed, scene, &mesh, joint, SINEW_NONE);
}

/* A thick trunk and an arm of two bones in a line, with a finger too small for a body. A clip bends
 * the elbow 150 degrees about Z. All is in centimetres, and perhaps mirrored. */
static sinew_model *tube_model(test_bed *bed, bool mirrored)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint stage = sinew_joint_defaults();
    stage.rest.scale = (sinew_vec3){0.01f, mirrored ? -0.01f : 0.01f, 0.01f};
    assert_added(bed, sinew_scene_add_joint(scene, &stage));
    const char *const names[] = {"trunk", "upper", "lower", "finger"};
    const float lengths[] = {80, 40, 40, 1}, radii[] = {20, 5, 4, 1};
    for (uint32_t i = 0; i < 4; i++)
        add_tube(bed, scene,
                 add_bone(bed, scene, names[i], i, (sinew_vec3){i ? lengths[i - 1] : 0, 0, 0}),
                 lengths[i], radii[i]);
    const sinew_quat turns[] = {QUAT_IDENTITY,
                                sinew_quat_from_axis((sinew_vec3){0, 0, 1}, 150 * SINEW_DEGREE)};
    const sinew_track bend = keyed_track(SINEW_ROTATION, 3, SINEW_LINEAR, 2, (const float[]){0, 1},
                                         (const float *)turns);
    add_named_clip(bed, scene, "bend", &bend, 1);
    return finish_scene(bed, scene);
}

static sinew_placement then(sinew_placement body, sinew_placement within)
{
    return (sinew_placement){vec3_add(body.position, quat_rotate(body.rotation, within.position)),
                             quat_mul(body.rotation, within.rotation)};
}

/* How a body's link is turned: a twist about X, and a swing. Its two frames must be at one place.
 */
static sinew_vec2 strain_of(const sinew_ragdoll *ragdoll, const sinew_placement *bodies,
                            uint32_t index, float within)
{
    const sinew_body *body = sinew_ragdoll_body(ragdoll, index);
    const sinew_placement own = then(bodies[index], body->in_body),
                          above = then(bodies[body->parent], body->in_parent);
    const sinew_quat q = quat_mul(quat_conjugate(above.rotation), own.rotation);
    assert_vec3_same(own.position, above.position, within);
    return (sinew_vec2){2 * atanf(q.x / q.w), 2 * asinf(hypotf(q.y, q.z))};
}

TEST(capsules_fit_the_tubes_and_the_elbow_is_a_hinge)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        sinew_model *model = tube_model(bed, mirrored);
        sinew_ragdoll *ragdoll = sinew_ragdoll_create(bed->context, model, NULL);
        sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
        const double radii[] = {0.2, 0.05, 0.04}, lengths[] = {0.4, 0.3, 0.33},
                     middles[] = {0.4, 1, 1.405};
        sinew_placement bodies[3];
        double volumes[3], total = 0;
        assert_ok(bed, ragdoll);
        assert_int_equal(sinew_ragdoll_body_count(ragdoll), 3);
        sinew_ragdoll_from_pose(ragdoll, pose, NULL, bodies);
        for (uint32_t i = 0; i < 3; i++)
            total += volumes[i] = radii[i] * radii[i] * (lengths[i] + radii[i] * 4 / 3);
        for (uint32_t i = 0; i < 3; i++) {
            const sinew_body *body = sinew_ragdoll_body(ragdoll, i);
            assert_int_equal(body->parent, i ? i - 1 : SINEW_NONE);
            assert_near(body->radius, radii[i], 1e-4);
            assert_near(body->length, lengths[i], 1e-3);
            assert_near(body->mass, volumes[i] / total, 1e-3);
            assert_vec3_near(bodies[i].position, middles[i], 0, 0, 1e-4);
            assert_near(fabsf(quat_rotate(bodies[i].rotation, (sinew_vec3){0, 1, 0}).x), 1, 1e-5);
        }
        /* It goes from straight to as far as the clip does. */
        assert_near(sinew_ragdoll_body(ragdoll, 2)->swing, 0, 1e-3);
        assert_near(sinew_ragdoll_body(ragdoll, 2)->twist, 75 * SINEW_DEGREE, 1e-3);
        assert_true(sinew_ragdoll_body(ragdoll, 1)->swing > 1);
        for (int end = 0; end < 2; end++) {
            sinew_clip_sample(sinew_model_clip(model, 0), (float)end, pose);
            sinew_ragdoll_from_pose(ragdoll, pose, NULL, bodies);
            assert_near(strain_of(ragdoll, bodies, 2, 1e-5f).x, (end ? 75 : -75) * SINEW_DEGREE,
                        1e-3);
        }
        sinew_pose_destroy(pose);
        sinew_ragdoll_destroy(ragdoll);
        sinew_model_destroy(model);
    }
}

TEST(a_pose_comes_back_from_its_bodies_and_a_weight_blends_it)
{
    uint64_t seed = 1;
    sinew_model *model = tube_model(bed, true);
    sinew_ragdoll *ragdoll = sinew_ragdoll_create(bed->context, model, NULL);
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model)),
               *back = sinew_pose_create(bed->context, pose->skeleton);
    sinew_placement bodies[3];
    const long allocations = bed->allocations;
    for (int i = 0; i < 300; i++) {
        const sinew_affine place = sinew_affine_from_transform(
            &(sinew_transform){{1, 2, 3}, random_rotation(&seed), {2, 2, 2}});
        const float weight = (float)(i % 3) / 2;
        for (uint32_t joint = 1; joint <= 3; joint++)
            joint_set_rotation(pose, joint, random_rotation(&seed));
        sinew_joint_move(pose, 1, (sinew_vec3){0, 1, 0}, 1);
        assert_true(sinew_ragdoll_from_pose(ragdoll, pose, &place, bodies));
        sinew_pose_reset(back);
        assert_true(sinew_ragdoll_to_pose(ragdoll, bodies, &place, weight, back));
        assert_vec3_near(sinew_joint_position(back, 1), 0, weight, 0, 1e-5);
        for (uint32_t joint = 1; joint <= 3; joint++)
            assert_near(sinew_quat_angle(
                            joint_rotation(back, joint),
                            sinew_quat_slerp(QUAT_IDENTITY, joint_rotation(pose, joint), weight)),
                        0, 1e-4);
    }
    bodies[1].position.y = NAN;
    assert_false(sinew_ragdoll_to_pose(ragdoll, bodies, NULL, 1, back));
    assert_int_equal(bed->allocations, allocations);
    sinew_pose_destroy(pose);
    sinew_pose_destroy(back);
    sinew_ragdoll_destroy(ragdoll);
    sinew_model_destroy(model);
}

TEST(the_demo_has_four_hinges_and_runs_within_its_limits)
{
    sinew_model *model = bed_load(bed, SINEW_DEMO);
    sinew_ragdoll *ragdoll = sinew_ragdoll_create(bed->context, model, NULL);
    sinew_pose *pose = sinew_pose_create(bed->context, sinew_model_skeleton(model));
    sinew_placement bodies[MOST];
    int hinges = 0;
    assert_in_range(sinew_ragdoll_body_count(ragdoll), 11, 20);
    for (uint32_t i = 1; sinew_ragdoll_body(ragdoll, i); i++) {
        const sinew_body *body = sinew_ragdoll_body(ragdoll, i);
        const bool bends_far = body->twist > 1.2f && body->swing < 0.3f;
        assert_int_equal(bends_far,
                         strstr(pose->skeleton->joints[body->joint].name, "Lower") != NULL);
        hinges += bends_far;
        for (int frame = 0; frame < 20; frame++) {
            sinew_clip_sample(sinew_model_clip(model, sinew_model_find_clip(model, "run")),
                              0.033f * (float)frame, pose);
            sinew_ragdoll_from_pose(ragdoll, pose, NULL, bodies);
            const sinew_vec2 strain = strain_of(ragdoll, bodies, i, 0.03f);
            assert_true(fabsf(strain.x) < body->twist + 0.03f && strain.y < body->swing + 0.03f);
        }
    }
    assert_int_equal(hinges, 4);
    sinew_pose_destroy(pose);
    sinew_ragdoll_destroy(ragdoll);
    sinew_model_destroy(model);
}

TEST(joints_may_be_chosen_and_a_model_without_faces_is_refused)
{
    sinew_model *model = tube_model(bed, false);
    sinew_ragdoll_options options = sinew_ragdoll_defaults();
    options.joints = (const uint32_t[]){2, 1, 9};
    options.joint_count = 3;
    assert_null(sinew_ragdoll_create(bed->context, model, &options));
    assert_error(bed, "there is no joint 9");
    options.joint_count = 2;
    sinew_ragdoll *ragdoll = NULL;
    for (long failing = 1; !ragdoll; failing++) {
        bed->failing_allocation = bed->allocations + failing;
        ragdoll = sinew_ragdoll_create(bed->context, model, &options);
    }
    bed->failing_allocation = 0;
    assert_near(sinew_ragdoll_body(ragdoll, 1)->length + 2 * sinew_ragdoll_body(ragdoll, 1)->radius,
                0.81, 1e-4);
    assert_null(sinew_ragdoll_body(ragdoll, 2));
    sinew_ragdoll_destroy(ragdoll);
    sinew_model_destroy(model);

    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "alone", SINEW_NONE, (sinew_vec3){0});
    model = finish_scene(bed, scene);
    assert_null(sinew_ragdoll_create(bed->context, model, NULL));
    assert_error(bed, "a ragdoll is fitted to faces");
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(capsules_fit_the_tubes_and_the_elbow_is_a_hinge),
        BED_TEST(a_pose_comes_back_from_its_bodies_and_a_weight_blends_it),
        BED_TEST(the_demo_has_four_hinges_and_runs_within_its_limits),
        BED_TEST(joints_may_be_chosen_and_a_model_without_faces_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
