/* The nodes of IK, springs and ragdolls, and baking them. */
#include "io/json.h"
#include "rig/joints.h"
#include "support/person.h"
#include "support/puppet.h"

#include <stdlib.h>

/* Every field of these nodes, for the demo character, and none at its default. */
static const char all_json[] =
    "{'version': 1, 'parameters': {'x': -0.25, 'w': 0.5}, 'nodes': {"
    "'feet': {'type': 'feet', 'weight': 'w', 'pelvis': 'Hips', 'floor': 0.125, 'max_step': 0.25, "
    "'max_tilt': 0.5, 'input': 'walk', 'legs': [{'joint': 'LeftFoot', 'middle': 'LeftLowerLeg', "
    "'root': 'LeftUpperLeg', 'hinge': [1, 0, 0], 'ground': 'x'}, {'joint': 'RightFoot'}]},"
    "'arm': {'type': 'two_bone', 'joint': 'RightHand', 'middle': 'RightLowerArm', 'root': "
    "'RightUpperArm', 'target': ['x', 1.25, 0.25], 'pole': ['Hips', -1, 0, 'x'], 'hinge': [0, 1, "
    "0], 'softness': 0.125, 'input': 'feet'},"
    "'look': {'type': 'aim', 'joint': 'Head', 'root': 'Neck', 'target': 'RightHand', 'eye': [0, "
    "0.125, 0], 'forward': [0, 0.25, 1], 'up': [0, 1, 0], 'max_angle': 1, 'input': 'arm'},"
    "'lean': {'type': 'chain', 'joint': 'Neck', 'root': 'Spine', 'target': [0, 0, 0], "
    "'iterations': 9, 'input': 'look', 'limits': [{'joint': 'Chest', 'axis': [0, 1, 0], "
    "'min_angle': "
    "-0.25, 'max_angle': 0.5, 'swing': 0.125}]},"
    "'loose': {'type': 'springs', 'position': [0, 0, 'x'], 'heading': 'w', 'input': 'lean', "
    "'chains': [{'joint': 'LeftUpperArm', 'center': 'Hips', 'radius': 0.0625, 'stiffness': 3, "
    "'drag': 0.25, 'gravity': [0, -2, 0]}], 'colliders': [{'joint': 'Spine', 'at': [0, 0.125, 0], "
    "'along': [0, 0.25, 0], 'radius': 0.125}]}},"
    "'root': {'type': 'ragdoll', 'weight': 'w', 'input': 'loose'}}";

static puppet *open_demo(test_bed *bed, const char *json)
{
    return puppet_open(bed, sinew_scene_load(bed->context, SINEW_DEMO, NULL), json);
}

static sinew_vec3 place_of(puppet *p, const char *joint)
{
    assert_true(sinew_runner_evaluate(p->runner, p->state, &p->hooks, p->pose));
    return sinew_joint_position(p->pose, sinew_skeleton_find_joint(p->pose->skeleton, joint));
}

static void note_miss(void *user, const char *name, float miss)
{
    if (strcmp(name, "arm") == 0)
        ((puppet *)user)->latest_weight = miss;
}

TEST(targets_are_parameters_or_joints_and_the_miss_is_told)
{
    puppet *p =
        open_demo(bed, "{'parameters': {'z': 0.3, 'w': 1}, 'nodes': {'arm': {'type': 'two_bone', "
                       "'weight': 'w', 'input': 'walk', 'joint': 'RightHand', 'target': [-0.1, "
                       "1.2, 'z']}}, 'root': {'type': 'chain', 'input': 'arm', 'weight': 'w', "
                       "'joint': 'LeftHand', 'root': 'LeftShoulder', 'target': 'RightHand'}}");
    p->hooks.on_miss = note_miss;
    puppet_play(p, 0.3, 1);
    assert_vec3_near(place_of(p, "RightHand"), -0.1, 1.2, 0.3, 1e-5);
    assert_vec3_near(place_of(p, "LeftHand"), -0.1, 1.2, 0.3, 1e-4);
    puppet_set(p, "z", 5);
    const float miss = vec3_distance(place_of(p, "RightHand"), (sinew_vec3){-0.1f, 1.2f, 5});
    assert_near(p->latest_weight, miss, 1e-4);
    assert_string_equal(sinew_runner_flatten(p->runner, p->state, (sinew_layer[4]){0}).obstacle,
                        "root");
    puppet_set(p, "w", 0);
    assert_layer(p, 1, 0.3, 1);
    puppet_close(p);
}

static void find_ledge(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    (void)user, (void)ankle;
    ground->height += foot == 0 ? 0.2f : 0;
}

TEST(the_models_feet_are_found_and_stand_on_the_programs_ground)
{
    puppet *p = open_demo(bed, "{'root': {'type': 'feet', 'input': 'idle'}}");
    const sinew_vec3 left = place_of(p, "LeftFoot"), right = place_of(p, "RightFoot");
    assert_vec3_same(
        left, affine_column((sinew_affine[]){bed_joint(bed, p->model, 0, 0, "LeftFoot")}, 3), 1e-5);
    p->hooks.find_ground = find_ledge;
    assert_vec3_near(place_of(p, "LeftFoot"), left.x, left.y + 0.2, left.z, 1e-5);
    assert_vec3_same(place_of(p, "RightFoot"), right, 1e-5);

    sinew_record_options options = sinew_record_defaults();
    options.hooks = &p->hooks;
    options.duration = 0;
    sinew_model *recorded = finish_scene(bed, sinew_graph_record(bed->context, p->graph, &options));
    assert_near(bed_joint(bed, recorded, 0, 0, "LeftFoot").m[1][3], left.y + 0.2, 1e-5);
    sinew_model_destroy(recorded);
    puppet_close(p);
}

/* Two legs, whose feet hang from the hips. */
static sinew_scene *loose_footed_scene(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    const uint32_t hips = add_bone(bed, scene, "Hips", SINEW_NONE, (sinew_vec3){0, 1, 0});
    for (int side = 0; side < 2; side++) {
        const float x = side ? -0.2f : 0.2f;
        add_bone(bed, scene, side ? "Shin.R" : "Shin.L",
                 add_bone(bed, scene, side ? "Thigh.R" : "Thigh.L", hips, (sinew_vec3){x, 0, 0}),
                 (sinew_vec3){0, -0.5f, 0});
        add_bone(bed, scene, side ? "Foot.R" : "Foot.L", hips, (sinew_vec3){x, -1, 0});
    }
    return scene;
}

TEST(legs_that_are_found_end_at_the_ankles)
{
    static const char json[] = "{'root': {'type': 'feet'}}";
    for (rig_style style = STYLE_NAMELESS; style < STYLE_COUNT; style++) {
        person *who = person_open(bed, (person_build){style, 3});
        puppet *p =
            puppet_open(bed, sinew_scene_select_clips(bed->context, who->scene, NULL, 0), json);
        p->hooks.find_ground = find_ledge;
        assert_true(sinew_runner_evaluate(p->runner, p->state, &p->hooks, p->pose));
        for (int side = 0; side < 2; side++)
            assert_near(person_place(bed, who, p->pose, P_FOOT, side).y, side ? 0.08 : 0.28, 1e-4);
        puppet_close(p);
        person_close(who);
    }
    sinew_model *loose = finish_scene(bed, loose_footed_scene(bed));
    sinew_limb leg = {SINEW_NONE, SINEW_NONE,
                      sinew_skeleton_find_joint(sinew_model_skeleton(loose), "Foot.R")};
    assert_false(sinew_limb_complete(bed->context, loose, &leg));
    assert_error(bed, "\"Foot.R\" does not hang from \"Shin.R\"");
    sinew_model_destroy(loose);
}

/* A tail along X, on a body that goes round a circle of 2 at a radian a second. */
static sinew_scene *circling_scene(test_bed *bed)
{
    enum { KEYS = 121 };
    float times[KEYS], places[KEYS][3], turns[KEYS][4];
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "tip",
             add_bone(bed, scene, "tail", add_bone(bed, scene, "body", SINEW_NONE, (sinew_vec3){0}),
                      (sinew_vec3){0}),
             (sinew_vec3){1, 0, 0});
    for (int i = 0; i < KEYS; i++) {
        times[i] = (float)i / 60;
        vec3_store(places[i], (sinew_vec3){2 - 2 * cosf(times[i]), 0, 2 * sinf(times[i])});
        quat_store(turns[i], sinew_quat_from_axis((sinew_vec3){0, 1, 0}, times[i]));
    }
    add_named_clip(bed, scene, "go",
                   (const sinew_track[]){
                       keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, KEYS, times, places[0]),
                       keyed_track(SINEW_ROTATION, 0, SINEW_LINEAR, KEYS, times, turns[0])},
                   2);
    return scene;
}

TEST(springs_feel_the_same_travel_from_the_pose_the_root_motion_or_the_program)
{
    const char *const motion = "'root_motion': {'joint': 'body', 'turn': true},",
                      *const placed = "'position': ['x', 0, 'z'], 'heading': 'turn',";
    sinew_quat first = QUAT_IDENTITY;
    for (int way = 0; way < 3; way++) {
        puppet *p = puppet_open(
            bed, circling_scene(bed),
            sinew_arena_format(
                bed->arena,
                "{'parameters': {'x': 0, 'z': 0, 'turn': 0}, %s 'root': {'type': 'springs', %s "
                "'input': 'go', 'chains': [{'joint': 'tail', 'stiffness': 2}]}}",
                way ? motion : "", way == 2 ? placed : ""));
        for (int frame = 0; frame <= 90; frame++) {
            const float time = (float)frame / 60;
            puppet_set(p, "x", 2 - 2 * cosf(time));
            puppet_set(p, "z", 2 * sinf(time));
            puppet_set(p, "turn", time);
            puppet_play(p, frame ? 1.0 / 60 : 0, 1);
        }
        first = way == 0 ? puppet_joint(p, "tail").rotation : first;
        assert_near(sinew_quat_angle(puppet_joint(p, "tail").rotation, first), 0, 1e-3);
        puppet_close(p);
    }
    assert_true(sinew_quat_angle(first, QUAT_IDENTITY) > 0.1f);
}

/* The bodies of the pose, a metre lower. */
static const sinew_placement *sink(void *user, const sinew_pose_request *request)
{
    static sinew_placement bodies[32];
    const sinew_affine lower = {{{1, 0, 0, 0}, {0, 1, 0, -1}, {0, 0, 1, 0}}};
    assert_true(sinew_ragdoll_from_pose(sinew_graph_ragdoll(((puppet *)user)->graph), request->pose,
                                        &lower, bodies));
    return bodies;
}

TEST(a_ragdoll_node_blends_to_the_programs_bodies)
{
    puppet *p = open_demo(bed, "{'root': {'type': 'ragdoll', 'weight': 0.25, 'input': 'run'}}");
    const sinew_vec3 head = place_of(p, "Head");
    p->hooks.find_bodies = sink;
    assert_vec3_near(place_of(p, "Head"), head.x, head.y - 0.25, head.z, 1e-5);
    puppet_close(p);
}

TEST(a_state_with_all_of_them_replays_and_no_frame_allocates)
{
    puppet *p = open_demo(bed, all_json);
    const size_t bytes = sinew_graph_describe(p->graph)->state_bytes;
    void *saved = sinew_arena_take(bed->arena, bytes, 1);
    const long allocations = bed->allocations;
    uint64_t seed = 1;
    p->hooks.find_bodies = sink;
    for (int i = 0; i < 200; i++) {
        const float seconds = random_between(&seed, -0.01f, 0.05f);
        puppet_set(p, "x", i % 50 == 49 ? 3e38f : random_between(&seed, -0.5f, 0.5f));
        puppet_set(p, "w", random_between(&seed, -0.1f, 1.2f));
        memcpy(saved, p->state, bytes);
        puppet_play(p, seconds, 1);
        const sinew_vec3 first = place_of(p, "LeftHand");
        memcpy(p->state, saved, bytes);
        puppet_play(p, seconds, 1);
        assert_vec3_same(place_of(p, "LeftHand"), first, 0);
    }
    assert_int_equal(bed->allocations, allocations);
    puppet_close(p);
}

static json_t *write_graph(test_bed *bed, const char *json)
{
    char *text = sinew_arena_string(bed->arena, json);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    return sinew_json_parse_typed(bed->context, bed_read(bed, bed_write_text(bed, "g.json", text)));
}

TEST(every_field_survives_json_and_a_sinew_file)
{
    json_t *want = write_graph(bed, all_json);
    assert_int_equal(
        bed_run(bed, "convert", SINEW_DEMO, "--graph", "g.json", "--pack", "none", "-o", "a.sinew"),
        0);
    assert_int_equal(bed_run(bed, "convert", "a.sinew", "-o", "back.json"), 0);
    json_t *got = sinew_json_parse_typed(bed->context, bed_read(bed, bed_path(bed, "back.json")));
    assert_true(want && json_equal(got, want));
    json_decref(want);
    json_decref(got);
}

TEST(each_fault_is_refused_with_its_path)
{
    static const char *const cases[][2] = {
        {"'two_bone', 'joint': 'RightHnad', 'target': 'Head'",
         "root.joint: there is no joint \"RightHnad\"; the nearest is \"RightHand\""},
        {"'two_bone', 'joint': 'RightHand'", "root.target: it is missing"},
        {"'two_bone', 'joint': 'Spine', 'target': 'Head'", "root: \"Spine\" ends no limb"},
        {"'two_bone', 'joint': 'RightHand', 'target': [1, 2]",
         "root.target: it should be a joint's name, [x, y, z]"},
        {"'two_bone', 'joint': 'RightHand', 'target': [1, 2, 'z']",
         "root.target: there is no parameter \"z\""},
        {"'aim', 'joint': 'Head', 'root': 'LeftFoot', 'target': 'Hips'",
         "root.root: \"LeftFoot\" should be above \"Head\""},
        {"'aim', 'joint': 'Head', 'target': 'Hips', 'max_angle': 45",
         "root.max_angle: 45 is not from 0"},
        {"'aim', 'joint': 'Head', 'target': 'Hips', 'forward': [0, 0, 0]", "root.forward: it is 0"},
        {"'chain', 'joint': 'Head', 'target': 'Hips'", "root.root: it names no joint"},
        {"'chain', 'joint': 'Head', 'root': 'Spine', 'target': 'Hips', 'limits': [{'joint': "
         "'Hips'}]",
         "root.limits[0].joint: the chain does not turn it"},
        {"'chain', 'joint': 'Head', 'root': 'Spine', 'target': 'Hips', 'limits': [{'joint': "
         "'Neck', 'axis': [1, 0, 0], 'max_angle': 90}]",
         "root.limits[0]: its min_angle and max_angle"},
        {"'feet', 'pelvis': 'Chest'", "root.pelvis: the legs do not all hang from it"},
        {"'springs'", "root.chains: it is missing, and the model has no springs"},
        {"'springs', 'chains': [{'joint': 'Head', 'drag': 2}]",
         "root.chains[0].drag: 2 is not from 0 to 1"},
        {"'layer', 'base': 'idle', 'over': {'type': 'springs', 'chains': [{'joint': 'Head'}]}",
         "root.over.input: it may let the base beneath it show"},
    };
    sinew_model *model = bed_load(bed, SINEW_DEMO);
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_blueprint *blueprint = read_blueprint(
            bed, sinew_arena_format(bed->arena, "{'root': {'type': %s}}", cases[i][0]));
        assert_null(blueprint ? sinew_graph_create(bed->context, model, blueprint) : NULL);
        assert_error(bed, cases[i][1]);
        sinew_blueprint_destroy(blueprint);
    }
    sinew_graph *graph = NULL;
    sinew_blueprint *blueprint = read_blueprint(bed, all_json);
    for (long failing = 1; !graph; failing++) {
        bed->failing_allocation = bed->allocations + failing;
        graph = sinew_graph_create(bed->context, model, blueprint);
        assert_true(graph || sinew_context_status(bed->context) == SINEW_ERROR_MEMORY);
    }
    sinew_graph_destroy(graph);
    sinew_blueprint_destroy(blueprint);
    sinew_model_destroy(model);
}

TEST(a_baked_graph_matches_the_live_one_at_its_keys)
{
    puppet *p = open_demo(bed, all_json);
    json_decref(write_graph(bed, all_json));
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--graph", "g.json", "--set", "x=0.125",
                             "--bake-step", "0.075", "--range", "0.5:1.3", "-o", "a.glb"),
                     0);
    assert_string_equal(bed->err, "");
    assert_contains(bed->out, "Baked a key every 0.075 s. Between keys the largest error is");
    sinew_model *baked = bed_load(bed, bed_path(bed, "a.glb"));
    assert_int_equal(sinew_model_describe(baked)->counts.clips, 1);
    assert_near(sinew_clip_describe(sinew_model_clip(baked, 0))->end, 0.8, 1e-6);
    puppet_set(p, "x", 0.125f);
    puppet_play(p, 0, 1);
    puppet_play(p, 0.5, 60);
    for (int key = 0; key <= 10; key++) {
        for (uint32_t i = 0; i < p->pose->skeleton->joint_count; i++) {
            const char *name = p->pose->skeleton->joints[i].name;
            const sinew_affine got = bed_joint(bed, baked, 0, 0.075f * (float)key, name);
            assert_vec3_same(affine_column(&got, 3), place_of(p, name), 2e-5);
        }
        puppet_play(p, 0.075, 9);
    }
    sinew_model_destroy(baked);
    puppet_close(p);
}

static void save_arm(test_bed *bed)
{
    sinew_scene *scene = arm_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "arm.glb"), NULL));
    sinew_scene_destroy(scene);
}

TEST(an_object_that_is_no_bone_is_baked_too)
{
    save_arm(bed);
    json_decref(write_graph(bed, "{'parameters': {'x': 0}, 'root': {'type': 'aim', 'joint': "
                                 "'hand', 'target': ['x', 0, 2]}}"));
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--graph", "g.json", "--set", "x=4@0:1",
                             "--bake-step", "0.5", "--range", "0:1", "-o", "a.sinew"),
                     0);
    sinew_model *baked = bed_load(bed, bed_path(bed, "a.sinew"));
    assert_false(sinew_model_describe(baked)->has_graph);
    for (int key = 0; key < 3; key++)
        assert_near(bed_joint(bed, baked, 0, 0.5f * (float)key, "hand").m[0][2],
                    (key - 1) * sqrt(0.5), 1e-3);
    sinew_model_destroy(baked);
}

/* A triangle goes up by 1 and down again within a second. */
TEST(without_a_graph_clips_are_resampled_and_the_error_is_told)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    const sinew_geometry triangle = one_triangle();
    add_placed_mesh(bed, scene, &triangle, add_bone(bed, scene, "it", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    const sinew_track hop =
        keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 3, (const float[]){0, 0.5f, 1},
                    (const float[]){0, 0, 0, 0, 1, 0, 0, 0, 0});
    sinew_clip_info info = sinew_clip_defaults();
    info.events = (const sinew_event[]){{"early", 0.1f}, {"top", 0.5f}};
    info.event_count = 2;
    assert_added(bed, sinew_scene_add_clip(scene, &info, &hop, 1));
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "hop.glb"), NULL));
    sinew_scene_destroy(scene);

    /* Keys at 0.4 and 0.8 are 0.8 and 0.4 high, and so 0.7 at the top. */
    assert_int_equal(bed_run(bed, "convert", "hop.glb", "--bake-step", "0.4", "-o", "a.glb"), 0);
    assert_near(strtod(strstr(bed->out, "error is") + 8, NULL), 300, 0.5);
    assert_contains(bed->out, "at 0.500 s of clip 0");
    assert_int_equal(bed_run(bed, "convert", "hop.glb", "--bake-step", "0.25", "--range", "0.25:9",
                             "-o", "a.glb"),
                     0);
    assert_contains(bed->err, "ends at 1 s, before --range does");
    sinew_model *cut = bed_load(bed, bed_path(bed, "a.glb"));
    const sinew_clip_info *kept = sinew_clip_describe(sinew_model_clip(cut, 0));
    assert_near(kept->end, 0.75, 0);
    assert_int_equal(kept->event_count, 1);
    assert_near(kept->events->time, 0.25, 0);
    assert_near(bed_joint(bed, cut, 0, 0, "it").m[1][3], 0.5, 1e-6);
    sinew_model_destroy(cut);
    /* Keys at 0.43 and 0.83 are 0.86 and 0.34 high, and so 0.769 at the top. */
    assert_int_equal(
        bed_run(bed, "convert", "hop.glb", "--bake-step", "0.4", "--range", "0.43:", "-o", "a.glb"),
        0);
    assert_near(strtod(strstr(bed->out, "error is") + 8, NULL), 231, 0.5);

    assert_int_equal(
        bed_run(bed, "convert", "hop.glb", "--bake-step", "0.1", "--range", "2:3", "-o", "b.glb"),
        1);
    assert_contains(bed->err, "it ends at 1 s, before the range starts");
    assert_int_equal(
        bed_run(bed, "convert", "hop.glb", "--bake-step", "0.1", "--set", "x=1", "-o", "b.glb"), 1);
    assert_int_equal(
        bed_run(bed, "convert", "hop.glb", "--bake-step", "0.1", "--range", "3:2", "-o", "b.glb"),
        2);
    assert_int_equal(bed_run(bed, "convert", "hop.glb", "--range", "0:1", "-o", "b.glb"), 2);
    assert_int_equal(bed_run(bed, "convert", "hop.glb", "--bake-step", "0", "-o", "b.glb"), 2);
    assert_false(bed_exists(bed, "b.glb"));
}

TEST(the_graphs_of_the_manual_and_the_example_bake)
{
    const char *manual = (const char *)bed_read(bed, SINEW_ROOT "/docs/ik.md").data,
               *start = strstr(manual, "```json\n") + 8;
    bed_write(bed, "g.json", start, (size_t)(strstr(start, "```") - start));
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--graph", "g.json", "--bake-step", "0.1",
                             "-o", "a.glb"),
                     0);
    assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--graph",
                             (SINEW_ROOT "/examples/rigs/reach.json"), "--set", "y=1.5@0:1",
                             "--bake-step", "0.05", "--range", "0:1", "-o", "a.glb"),
                     0);
    sinew_model *baked = bed_load(bed, bed_path(bed, "a.glb"));
    assert_near(bed_joint(bed, baked, 0, 0.5f, "RightHand").m[1][3], 1.35, 1e-4);
    sinew_model_destroy(baked);
}

static sinew_vec3 flipped(sinew_vec3 v)
{
    return (sinew_vec3){-v.x, v.y, v.z};
}

TEST(a_mirror_exchanges_the_sides_and_leaves_what_shows_through_it)
{
    puppet *plain = open_demo(bed, "{'root': 'wave'}"),
           *walking = open_demo(bed, "{'root': 'walk'}");
    puppet *p =
        open_demo(bed, "{'masks': {'arm': {'RightShoulder': 1}}, 'parameters': {'w': 1}, 'root': "
                       "{'type': 'layer', 'base': 'walk', 'over': {'type': 'mirror', 'input': "
                       "{'type': 'lerp', 'weight': 'w', 'to': 'wave', 'from': {'type': 'layer', "
                       "'mask': 'arm', 'base': null, 'over': 'wave'}}}}}");
    puppet_play(plain, 0.8, 1);
    puppet_play(walking, 0.8, 1);
    puppet_play(p, 0.8, 1);
    assert_vec3_same(place_of(p, "LeftHand"), flipped(place_of(plain, "RightHand")), 1e-4);
    puppet_set(p, "w", 0);
    assert_vec3_same(place_of(p, "LeftFoot"), place_of(walking, "LeftFoot"), 1e-5);
    assert_vec3_same(place_of(p, "RightHand"), place_of(walking, "RightHand"), 1e-5);
    assert_true(place_of(p, "LeftHand").y > place_of(walking, "LeftHand").y + 0.3f);
    puppet_close(plain);
    puppet_close(walking);
    puppet_close(p);
}

TEST(a_mirror_walks_the_circle_the_other_way)
{
    sinew_scene *scene = circling_scene(bed);
    add_bone(bed, scene, "arm.L", 0, (sinew_vec3){1, 1, 0});
    add_bone(bed, scene, "arm.R", 0, (sinew_vec3){-1, 1, 0});
    puppet *p = puppet_open(bed, scene,
                            "{'root_motion': {'joint': 'body', 'turn': true}, 'root': {'type': "
                            "'mirror', 'input': 'go'}}");
    puppet_play(p, 1.5, 7);
    assert_vec3_near(p->place.move, 2 * cos(1.5) - 2, 0, 2 * sin(1.5), 1e-4);
    assert_near(p->place.turn, -1.5, 1e-4);
    puppet_close(p);
}

typedef struct dancer {
    const sinew_clip *clip;
    sinew_pose *pose;
    sinew_retarget *retarget;
} dancer;

static sinew_foreign_pose dance(void *user, const sinew_pose_request *request)
{
    const dancer *d = user;
    sinew_clip_sample(d->clip, (float)request->seconds, d->pose);
    return (sinew_foreign_pose){d->retarget, d->pose};
}

TEST(a_retarget_node_takes_another_rigs_pose_within_its_mask)
{
    person *source = person_open(bed, (person_build){STYLE_MIXAMO, .axes = 3});
    puppet *p = open_demo(bed, "{'masks': {'top': {'Spine': 1}}, 'root': {'type': 'retarget', "
                               "'mask': 'top', 'input': 'walk'}}");
    dancer d = {sinew_model_clip(source->model, CLIP_DANCE),
                sinew_pose_create(bed->context, sinew_model_skeleton(source->model)),
                sinew_retarget_create(bed->context, source->model, p->model, NULL)};
    assert_ok(bed, d.retarget);
    puppet_play(p, 0.5, 1);
    const sinew_vec3 foot = place_of(p, "LeftFoot");
    p->hooks = sinew_hooks_defaults();
    p->hooks.find_source = dance;
    p->hooks.user = &d;
    assert_vec3_same(place_of(p, "LeftFoot"), foot, 1e-5);
    const sinew_quat elbow = puppet_joint(p, "LeftLowerArm").rotation;
    sinew_clip_sample(d.clip, 0.5f, d.pose);
    assert_true(sinew_retarget_pose(d.retarget, d.pose, p->pose));
    assert_near(
        sinew_quat_angle(elbow, joint_rotation(p->pose, sinew_skeleton_find_joint(p->pose->skeleton,
                                                                                  "LeftLowerArm"))),
        0, 1e-5);
    sinew_retarget_destroy(d.retarget);
    sinew_pose_destroy(d.pose);
    puppet_close(p);
    person_close(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(targets_are_parameters_or_joints_and_the_miss_is_told),
        BED_TEST(legs_that_are_found_end_at_the_ankles),
        BED_TEST(the_models_feet_are_found_and_stand_on_the_programs_ground),
        BED_TEST(springs_feel_the_same_travel_from_the_pose_the_root_motion_or_the_program),
        BED_TEST(a_ragdoll_node_blends_to_the_programs_bodies),
        BED_TEST(a_state_with_all_of_them_replays_and_no_frame_allocates),
        BED_TEST(every_field_survives_json_and_a_sinew_file),
        BED_TEST(each_fault_is_refused_with_its_path),
        BED_TEST(a_baked_graph_matches_the_live_one_at_its_keys),
        BED_TEST(an_object_that_is_no_bone_is_baked_too),
        BED_TEST(without_a_graph_clips_are_resampled_and_the_error_is_told),
        BED_TEST(the_graphs_of_the_manual_and_the_example_bake),
        BED_TEST(a_mirror_exchanges_the_sides_and_leaves_what_shows_through_it),
        BED_TEST(a_mirror_walks_the_circle_the_other_way),
        BED_TEST(a_retarget_node_takes_another_rigs_pose_within_its_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
