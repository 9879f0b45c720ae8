/* Plain C gives the same bits on every machine, from any compiler at any level of optimisation.
 * tests/portable runs this on each of its targets. */
#include "model/model.h"
#include "rig/joints.h"
#include "support/kernels.h"
#include "support/puppet.h"
#include "walker.h"

#include <inttypes.h>

/* It changes with any arithmetic of the runtime, and with what compiling and packing make of the
 * walker. If that was meant, pin the new one, and say in the release's notes that replays break. */
static const uint64_t pinned_hash = 0x6373ACBF87F9E7AC;

enum { FRAMES = 240 };
#define FRAME_SECONDS (1 / 30.0)

/* By their indices, the walk is fast-packed, the run small, and the sidle keyed. */
enum { FAST_WALK = 2 * WALKER_CLIPS + CLIP_WALK, SMALL_RUN = WALKER_CLIPS + CLIP_RUN };
_Static_assert(FAST_WALK == 12 && SMALL_RUN == 8 && CLIP_SIDLE == 4, "the graph has these numbers");

static const char graph_json[] =
    "{'parameters': {'side': 0, 'pace': 0, 'busy': 0, 'cheer': 'trigger'},"
    " 'masks': {'top': {'spine_02': 1}}, 'root_motion': {'joint': 'pelvis', 'turn': true},"
    " 'nodes': {"
    "  'ahead': {'type': 'space1d', 'x': 'pace', 'sync': true,"
    "            'inputs': [{'x': 0, 'play': 12}, {'x': 1, 'play': 8}]},"
    "  'move': {'type': 'space2d', 'x': 'side', 'y': 'pace', 'sync': true, 'inputs': ["
    "   {'play': 12}, {'y': 1, 'play': 'ahead'}, {'x': 1, 'play': 4},"
    "   {'x': -1, 'play': {'type': 'mirror', 'input': {'clip': 4, 'start': 0.5}}}]},"
    "  'body': {'type': 'machine', 'states': {'move': 'move', 'twist': 6,"
    "   'cheer': {'type': 'lerp', 'slerp': true, 'weight': 0.3, 'from': 1, 'to': 10}},"
    "   'transitions': ["
    "    {'to': 'cheer', 'when': 'cheer', 'style': 'inertial', 'fade': 0.4},"
    "    {'from': 'cheer', 'to': 'twist', 'exit_time': 0.3, 'fade': 0.3, 'sync': true},"
    "    {'from': 'twist', 'to': 'move', 'exit_time': 0.7, 'style': 'inertial'}]}},"
    " 'root': {'type': 'springs', 'chains': [{'joint': 'neck_01', 'radius': 0.05}],"
    "  'colliders': [{'joint': 'spine_03', 'radius': 0.1}],"
    "  'input': {'type': 'additive', 'weight': 'busy', 'mask': 'top', 'base': 'body', 'over': 5}}}";

/* Every number that a run gave, in order. */
typedef SINEW_LIST(float) trace;

typedef struct game {
    test_bed *bed;
    trace *trace;
    sinew_model *model;
    sinew_graph *graph;
    sinew_runner *runner;
    void *state;
    sinew_pose *pose, *other_pose;
    sinew_limb arm, legs[2];
    sinew_mirror *mirror;
    sinew_affine *matrices, *palette;
    posed_vertex *vertices[2];

    person *twin; /* which copies the walker */
    sinew_retarget *retarget;
    sinew_pose *twins_pose;
    sinew_footing footing;
} game;

static void record(game *g, const void *floats, size_t bytes)
{
    assert_ok(g->bed,
              SINEW_RESERVE(g->bed->arena, g->trace, bytes / sizeof(float)) && g->trace->items);
    memcpy(g->trace->items + g->trace->count, floats, bytes);
    g->trace->count += bytes / sizeof(float);
}

static void record_pose(game *g, const sinew_pose *pose)
{
    sinew_pose_to_model(pose, UINT32_MAX, g->matrices);
    record(g, g->matrices, pose->skeleton->joint_count * sizeof *g->matrices);
}

static uint32_t joint_named(const game *g, const char *name)
{
    const uint32_t joint = sinew_skeleton_find_joint(g->pose->skeleton, name);
    assert_int_not_equal(joint, SINEW_NONE);
    return joint;
}

static sinew_limb find_limb(const game *g, sinew_context *context, const char *end)
{
    sinew_limb limb = {SINEW_NONE, SINEW_NONE, joint_named(g, end)};
    assert_true(sinew_limb_complete(context, g->model, &limb));
    return limb;
}

static game open_game(test_bed *bed, sinew_context *context, sinew_bytes file, trace *numbers)
{
    game g = {bed, numbers, sinew_model_open(context, file)};
    assert_non_null(g.model);
    assert_int_equal(g.model->clips[FAST_WALK]->storage.packing, SINEW_PACK_FAST);
    assert_int_equal(g.model->clips[SMALL_RUN]->storage.packing, SINEW_PACK_SMALL);
    sinew_blueprint *blueprint = read_blueprint(bed, graph_json);
    assert_ok(bed, blueprint);
    g.graph = sinew_graph_create(context, g.model, blueprint);
    sinew_blueprint_destroy(blueprint);
    if (!g.graph)
        fail_msg("%s", sinew_context_error(context));
    g.runner = sinew_runner_create(context, g.graph);
    g.state = sinew_arena_take(bed->arena, sinew_graph_describe(g.graph)->state_bytes, 1);
    sinew_runner_reset(g.runner, g.state);

    g.pose = sinew_pose_create(context, sinew_model_skeleton(g.model));
    g.other_pose = sinew_pose_create(context, sinew_model_skeleton(g.model));
    g.arm = find_limb(&g, context, "hand_l");
    g.legs[0] = find_limb(&g, context, "foot_l");
    g.legs[1] = find_limb(&g, context, "foot_r");
    g.mirror = sinew_mirror_create(context, g.model, NULL);
    g.matrices = SINEW_NEW(bed->arena, sinew_affine, 2 * PART_COUNT);
    g.palette = SINEW_NEW(bed->arena, sinew_affine, g.model->info.matrix_count);
    for (int i = 0; i < 2; i++)
        g.vertices[i] = SINEW_NEW(bed->arena, posed_vertex, g.model->info.padded_vertex_count);

    g.twin = person_open(bed, (person_build){STYLE_CMU, .axes = 3, .arm_drop = 0.7f});
    /* Its kernels, too, must be those under test. */
    sinew_model_destroy(g.twin->model);
    g.twin->model = sinew_scene_compile(context, g.twin->scene);
    g.retarget = sinew_retarget_create(context, g.model, g.twin->model, NULL);
    g.twins_pose = sinew_pose_create(context, sinew_model_skeleton(g.twin->model));
    assert_true(g.mirror && g.retarget);
    return g;
}

static void close_game(game *g)
{
    sinew_pose_destroy(g->twins_pose);
    sinew_retarget_destroy(g->retarget);
    person_close(g->twin);
    sinew_mirror_destroy(g->mirror);
    sinew_pose_destroy(g->other_pose);
    sinew_pose_destroy(g->pose);
    sinew_runner_destroy(g->runner);
    sinew_graph_destroy(g->graph);
    sinew_model_destroy(g->model);
}

static void set(game *g, const char *parameter, float value)
{
    assert_true(sinew_graph_set(g->graph, g->state, sinew_graph_find_parameter(g->graph, parameter),
                                value));
}

/* It walks, runs and sidles each way, and then the stick is waggled. It cheers twice,
 * the second time in the middle of a fade. */
static sinew_travel play_graph(game *g, int frame, uint64_t *seed)
{
    static const struct {
        float side, pace;
        sinew_vec3 velocity;
    } gaits[] = {{0, 0, {0, 0, WALK_SPEED}},
                 {0, 1, {0, 0, RUN_SPEED}},
                 {1, 0, {SIDLE_SPEED, 0, 0}},
                 {-1, 0, {-SIDLE_SPEED, 0, 0}}};
    const size_t gait = (size_t)frame / 20;
    const bool pure = gait < SINEW_COUNT(gaits);
    set(g, "side", pure ? gaits[gait].side : random_between(seed, -0.6f, 0.6f));
    set(g, "pace", pure ? gaits[gait].pace : random_between(seed, 0, 0.8f));
    set(g, "busy", (float)frame / (4 * FRAMES));
    set(g, "cheer", frame == 120 || frame == 142 ? 1 : 0);
    const sinew_travel step = sinew_runner_update(g->runner, g->state, FRAME_SECONDS, NULL);
    if (pure)
        assert_vec3_same(vec3_scale(step.move, (float)(1 / FRAME_SECONDS)), gaits[gait].velocity,
                         0.01);
    assert_true(sinew_runner_evaluate(g->runner, g->state, NULL, g->pose));
    record_pose(g, g->pose);
    return step;
}

static const char *state_of(game *g)
{
    sinew_node_status status = sinew_node_status_defaults();
    assert_true(sinew_runner_inspect(g->runner, g->state, sinew_graph_find_node(g->graph, "body"),
                                     &status));
    return status.state;
}

static void find_slope(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    (void)user, (void)foot;
    *ground = (sinew_ground){0.2f * ankle.x, {-0.2f, 1, 0}};
}

/* Within 0.1 of a point `offset` from a joint. */
static sinew_vec3 random_target(game *g, uint32_t joint, sinew_vec3 offset, uint64_t *seed)
{
    return vec3_add(vec3_add(sinew_joint_position(g->pose, joint), offset),
                    quat_rotate(random_rotation(seed), (sinew_vec3){0.1f, 0, 0}));
}

static void solve(game *g, uint64_t *seed)
{
    sinew_feet feet = sinew_feet_defaults();
    feet.legs = g->legs;
    feet.leg_count = 2;
    feet.find_ground = find_slope;
    assert_near(sinew_ik_feet(g->pose, &feet), 0, 1e-3);

    sinew_two_bone arm = sinew_two_bone_defaults();
    arm.limb = g->arm;
    arm.target = random_target(g, g->arm.root, (sinew_vec3){0.2f, -0.1f, 0.25f}, seed);
    sinew_ik_two_bone(g->pose, NULL, &arm);
    assert_vec3_same(sinew_joint_position(g->pose, g->arm.end), arm.target, 1e-5);

    sinew_chain chain = sinew_chain_defaults();
    chain.root = joint_named(g, "clavicle_r");
    chain.end = joint_named(g, "hand_r");
    chain.limits = &(sinew_joint_limit){chain.root, {1, 0, 0}, -0.2f, 0.2f, 0.3f};
    chain.limit_count = 1;
    const sinew_vec3 reach = vec3_sub(sinew_joint_position(g->pose, joint_named(g, "lowerarm_r")),
                                      sinew_joint_position(g->pose, chain.root));
    chain.target = random_target(g, chain.root, vec3_add(reach, (sinew_vec3){0, 0, 0.15f}), seed);
    sinew_ik_chain(g->pose, &chain);
    assert_vec3_same(sinew_joint_position(g->pose, chain.end), chain.target, 1e-3);

    sinew_aim aim = sinew_aim_defaults();
    aim.root = joint_named(g, "neck_01");
    aim.joint = joint_named(g, "head");
    aim.target = random_target(g, aim.joint, (sinew_vec3){0.3f, 0, 1}, seed);
    sinew_ik_aim(g->pose, &aim);
    record_pose(g, g->pose);
    const sinew_affine *head = &g->matrices[aim.joint];
    assert_vec3_same(affine_column(head, 2),
                     vec3_normalize(vec3_sub(aim.target, affine_column(head, 3))), 1e-3);
}

static void mirror_and_retarget(game *g)
{
    const sinew_vec3 hand = sinew_joint_position(g->pose, g->arm.end);
    assert_true(sinew_mirror_pose(g->mirror, g->pose, g->other_pose));
    assert_vec3_near(sinew_joint_position(g->other_pose, joint_named(g, "hand_r")), -hand.x, hand.y,
                     hand.z, 1e-4);
    record_pose(g, g->other_pose);

    const sinew_vec3 elbow = sinew_joint_position(g->pose, g->arm.middle);
    assert_true(sinew_retarget_pose(g->retarget, g->pose, g->twins_pose));
    assert_true(sinew_retarget_plant(g->retarget, g->pose, (float)FRAME_SECONDS, &g->footing,
                                     g->twins_pose));
    const sinew_vec3 forearm =
        vec3_sub(sinew_joint_position(g->twins_pose, g->twin->joints[P_HAND][0]),
                 sinew_joint_position(g->twins_pose, g->twin->joints[P_LOWER_ARM][0]));
    assert_vec3_same(vec3_normalize(forearm), vec3_normalize(vec3_sub(hand, elbow)), 1e-3);
    record_pose(g, g->twins_pose);
}

/* The two ways to skin part only where joints are bent, and by less than a vertex's reach. */
static void skin(game *g)
{
    const uint32_t count = g->model->info.padded_vertex_count;
    sinew_pose_to_model(g->pose, UINT32_MAX, g->matrices);
    sinew_model_palette(g->model, g->matrices, g->palette);
    for (int dual = 0; dual < 2; dual++) {
        sinew_deform_options options = sinew_deform_defaults();
        options.layout = SINEW_LAYOUT_TANGENT;
        options.normals = SINEW_NORMALS_EXACT;
        options.skinning = dual ? SINEW_SKINNING_DUAL_QUATERNION : SINEW_SKINNING_LINEAR;
        sinew_model_deform(g->model, g->palette, sinew_pose_channels(g->pose), &options,
                           (float *)g->vertices[dual]);
        record(g, g->vertices[dual], count * sizeof(posed_vertex));
    }
    float furthest = 0;
    for (uint32_t v = 0; v < count; v++) {
        furthest = float_max(furthest,
                             vec3_distance(g->vertices[0][v].position, g->vertices[1][v].position));
        assert_near(vec3_length(g->vertices[1][v].normal), 1, 1e-5);
    }
    assert_true(furthest > 1e-3f && furthest < 0.5f);
}

typedef struct match {
    sinew_bytes file;
    trace *plain;
} match;

static void play_and_compare(test_bed *bed, sinew_context *context, const void *data)
{
    const match *m = data;
    const bool plain = sinew_context_simd(context) == SINEW_SIMD_NONE;
    trace own = {0};
    game g = open_game(bed, context, m->file, plain ? m->plain : &own);
    const char *states = "", *latest = "";
    sinew_travel place = {0};
    uint64_t seed = 7;
    for (int frame = 0; frame < FRAMES; frame++) {
        place = sinew_travel_then(place, play_graph(&g, frame, &seed));
        record(&g, &place, sizeof place);
        solve(&g, &seed);
        mirror_and_retarget(&g);
        skin(&g);
        if (strcmp(state_of(&g), latest) != 0) {
            latest = state_of(&g);
            states = sinew_arena_format(bed->arena, "%s%s ", states, latest);
        }
    }
    assert_string_equal(states, "move cheer twist cheer twist move ");
    close_game(&g);

    assert_true(plain || own.count == m->plain->count);
    for (size_t i = 0; i < own.count; i++)
        assert_near(own.items[i], m->plain->items[i], 1e-3);
}

/* FNV-1a, a word at a time. */
static uint64_t hash_of(const trace *numbers)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < numbers->count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers->items[i], sizeof bits);
        hash = (hash ^ bits) * 0x100000001B3;
    }
    return hash;
}

TEST(plain_c_gives_the_pinned_bits)
{
    trace plain = {0};
    for_each_context(bed, &(match){walker_file(bed), &plain}, play_and_compare);
    assert_true(floats_are_finite(plain.items, plain.count));
    assert_no_warning(bed);
    if (hash_of(&plain) != pinned_hash)
        fail_msg("the hash is 0x%016" PRIX64 ", not the pinned one", hash_of(&plain));
}

int main(void)
{
    const struct CMUnitTest tests[] = {BED_TEST(plain_c_gives_the_pinned_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
