#include "support/puppet.h"

enum { STRAIGHT, ARC, KEYS = 31 };
#define RADIUS 2.0
static const sinew_vec3 up = {0, 1, 0};

/* The hips hang from a rig with Z up, in centimetres, and rest a metre high. In a second "straight"
 * goes 3 m along Z, at a rising speed, and "arc" walks a quarter circle to the left. Both bob. */
static sinew_scene *walker_scene(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint rig = sinew_joint_defaults();
    rig.name = "rig";
    rig.rest.rotation = sinew_quat_from_axis((sinew_vec3){1, 0, 0}, -SINEW_PI / 2);
    rig.rest.scale = (sinew_vec3){0.01f, 0.01f, 0.01f};
    assert_added(bed, sinew_scene_add_joint(scene, &rig));
    add_bone(bed, scene, "hips", 0, (sinew_vec3){0, 0, 100});
    add_bone(bed, scene, "nose", 1, (sinew_vec3){0, -50, 50});
    for (int clip = STRAIGHT; clip <= ARC; clip++) {
        float times[KEYS], places[KEYS][3], turns[KEYS][4];
        for (int i = 0; i < KEYS; i++) {
            double t = i / 30.0, angle = clip == ARC ? t * SINEW_PI / 2 : 0;
            times[i] = (float)t;
            places[i][0] = (float)(100 * RADIUS * (1 - cos(angle)));
            places[i][1] = (float)(-100 * (clip == ARC ? RADIUS * sin(angle) : 3 * t * t));
            places[i][2] = (float)(100 + 10 * sin(2 * SINEW_PI * t));
            quat_store(turns[i], sinew_quat_from_axis((sinew_vec3){0, 0, 1}, angle));
        }
        const sinew_track tracks[] = {
            keyed_track(SINEW_TRANSLATION, 1, SINEW_LINEAR, KEYS, times, places[0]),
            keyed_track(SINEW_ROTATION, 1, SINEW_LINEAR, KEYS, times, turns[0])};
        add_named_clip(bed, scene, clip == ARC ? "arc" : "straight", tracks, 2);
    }
    return scene;
}

static puppet *open_walker(test_bed *bed, const char *root)
{
    return puppet_open(
        bed, walker_scene(bed),
        sinew_arena_format(bed->arena,
                           "{'parameters': {'go': false}, 'masks': {'face': {'nose': 1}}, "
                           "'root_motion': {'joint': 'hips', 'turn': true}, 'root': %s}",
                           root));
}

static sinew_vec3 nose_in_place(puppet *p)
{
    sinew_affine matrices[3];
    sinew_runner_evaluate(p->runner, p->state, NULL, p->pose);
    sinew_pose_to_model(p->pose, 3, matrices);
    return affine_column(&matrices[2], 3);
}

TEST(travel_follows_the_circle_for_any_step_lap_and_direction)
{
    const double totals[] = {0.3, 1, 6.5, -0.4, -9.1};
    for (size_t i = 0; i < SINEW_COUNT(totals); i++) {
        for (int steps = 1; steps <= 500; steps = steps * 7 + 2) {
            puppet *p = open_walker(bed, "'arc'");
            const double angle = totals[i] * SINEW_PI / 2;
            puppet_play(p, totals[i], steps);
            assert_vec3_near(p->place.move, RADIUS * (1 - cos(angle)), 0, RADIUS * sin(angle),
                             1e-4);
            assert_near(p->place.turn, angle, 1e-4);
            assert_vec3_near(nose_in_place(p), 0, 1.5 + 0.1 * sin(2 * SINEW_PI * totals[i]), 0.5,
                             1e-5);
            puppet_close(p);
        }
    }
}

TEST(travel_and_the_pose_together_are_the_clip_between_keys_too)
{
    uint64_t seed = 4;
    for (uint32_t clip = STRAIGHT; clip <= ARC; clip++) {
        puppet *p =
            open_walker(bed, clip == ARC ? "'arc'" : "{'clip': 'straight', 'mode': 'ping-pong'}");
        for (int i = 0; i < 20; i++) {
            puppet_play(p, random_between(&seed, 0, clip == ARC ? 0.05f : 0.5f), 1);
            sinew_affine want =
                             bed_joint(bed, p->model, clip, puppet_status(p, NULL).seconds, "nose"),
                         place = sinew_travel_to_affine(p->place);
            assert_vec3_same(affine_point(&place, nose_in_place(p)), affine_column(&want, 3), 1e-5);
        }
        puppet_close(p);
    }
}

TEST(a_seek_goes_nowhere_and_a_huge_step_all_the_way)
{
    puppet *p = open_walker(bed, "'straight'");
    assert_true(sinew_runner_seek(p->runner, p->state, 0, 0.5, SINEW_SECONDS));
    puppet_play(p, 0.5, 4);
    assert_vec3_near(p->place.move, 0, 0, 2.25, 1e-6);
    assert_vec3_near(sinew_runner_update(p->runner, p->state, 1e6, NULL).move, 0, 0, 3e6, 1);
    puppet_close(p);
}

TEST(blends_fades_and_layers_weigh_the_moves)
{
    const struct {
        const char *root;
        double distance;
    } cases[] = {{"{'type': 'lerp', 'weight': 0.25, 'from': 'straight', 'to': null}", 4.5},
                 {"{'type': 'lerp', 'weight': 0.5, 'sync': true, 'from': 'straight', 'to': "
                  "{'clip': 'straight', "
                  "'speed': 0.3333333333}}",
                  3},
                 {"{'type': 'layer', 'mask': 'face', 'base': 'straight', 'over': 'arc'}", 6},
                 {"{'type': 'additive', 'base': 'straight', 'over': 'arc'}", 6},
                 {"{'type': 'layer', 'weight': 0.5, 'base': 'straight', 'over': {'clip': "
                  "'straight', 'speed': -1}}",
                  0},
                 {"{'type': 'layer', 'base': 'straight', 'over': {'type': 'queue'}}", 6},
                 /* The second lap's speed of 6 t, faded by 1 - t. */
                 {"{'type': 'machine', 'states': {'a': 'straight', 'b': null}, 'transitions': "
                  "[{'from': 'a', 'to': "
                  "'b', 'exit_time': 1, 'fade': 1, 'style': 'linear'}]}",
                  3 + 1}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        puppet *p = open_walker(bed, cases[i].root);
        puppet_play(p, 2, 120);
        assert_vec3_near(p->place.move, 0, 0, cases[i].distance, 1e-3);
        puppet_close(p);
    }
}

TEST(a_turn_that_fades_into_a_walk_keeps_facing_front)
{
    puppet *p = open_walker(
        bed, "{'type': 'machine', 'states': {'a': {'clip': 'arc', 'mode': 'once'}, 'b': "
             "'straight'}, 'transitions': [{'from': 'a', 'to': 'b', 'exit_time': 1}]}");
    puppet_play(p, 1.1, 11);
    assert_near(nose_in_place(p).x, 0, 1e-5);
    assert_near(nose_in_place(p).z, 0.5, 1e-5);
    assert_near(p->place.turn, SINEW_PI / 2, 1e-5);
    puppet_close(p);
}

TEST(height_goes_along_on_request_and_flattening_gives_the_anchor)
{
    puppet *p = puppet_open(bed, walker_scene(bed),
                            "{'root_motion': {'joint': 'hips', 'rise': true}, 'root': "
                            "{'type': 'lerp', 'weight': 0.5, 'from': 'straight', 'to': null}}");
    sinew_layer layers[3];
    puppet_play(p, 1.2, 3);
    const double bob = 0.05 * sin(2 * SINEW_PI * 0.2);
    assert_vec3_near(p->place.move, 0, bob, 1.56, 1e-5);
    assert_vec3_near(nose_in_place(p), 0, 1.5, 0.5, 1e-5);
    assert_vec3_near(sinew_runner_flatten(p->runner, p->state, layers).anchor.move, 0, bob, 0.06,
                     1e-5);
    puppet_close(p);
}

TEST(travels_compose_and_invert_like_their_matrices)
{
    const sinew_travel a = {{1, 2, 3}, 0.7f}, b = {{-2, 0, 1}, 2.9f};
    const sinew_vec3 point = {0.5f, 1, -1};
    sinew_affine both = sinew_travel_to_affine(sinew_travel_then(a, b));
    sinew_vec3 after_b = vec3_add(quat_rotate(sinew_quat_from_axis(up, b.turn), point), b.move);
    assert_vec3_same(affine_point(&both, point),
                     vec3_add(quat_rotate(sinew_quat_from_axis(up, a.turn), after_b), a.move),
                     1e-5);
    assert_vec3_near(sinew_travel_then(a, sinew_travel_invert(a)).move, 0, 0, 0, 1e-6);
}

TEST(a_joint_below_one_that_moves_is_refused)
{
    sinew_model *model = finish_scene(bed, walker_scene(bed));
    sinew_blueprint *blueprint =
        read_blueprint(bed, "{'root_motion': {'joint': 'nose'}, 'root': 'arc'}");
    assert_null(sinew_graph_create(bed->context, model, blueprint));
    assert_error(bed, "root_motion.joint: clip \"arc\": \"hips\" moves above the joint");
    sinew_blueprint_destroy(blueprint);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(travel_follows_the_circle_for_any_step_lap_and_direction),
        BED_TEST(travel_and_the_pose_together_are_the_clip_between_keys_too),
        BED_TEST(a_seek_goes_nowhere_and_a_huge_step_all_the_way),
        BED_TEST(blends_fades_and_layers_weigh_the_moves),
        BED_TEST(a_turn_that_fades_into_a_walk_keeps_facing_front),
        BED_TEST(height_goes_along_on_request_and_flattening_gives_the_anchor),
        BED_TEST(travels_compose_and_invert_like_their_matrices),
        BED_TEST(a_joint_below_one_that_moves_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
