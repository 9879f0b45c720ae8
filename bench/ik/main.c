/* sinew-bench-ik: what each solver costs, on a rig made here. With a row's number it runs that row
 * alone and once, for counting instructions. */
#include "../require.h"
#include "timing/clock.h"

#include <math.h>
#include <sinew/assets.h>

enum { CALLS = 1000, ROUNDS = 200, TAIL_BONES = 8, JOINTS = 1 + 2 * 3 + TAIL_BONES + 1 };

typedef struct rig {
    sinew_model *model;
    sinew_limb legs[2];
    uint32_t tail[TAIL_BONES + 1];
    sinew_joint_limit limits[TAIL_BONES];
    sinew_pose *poses[CALLS];
    sinew_affine matrices[JOINTS];
    sinew_vec3 targets[CALLS];
    sinew_springs *springs;
    void *state;
} rig;

static uint32_t add_bone(sinew_scene *scene, uint32_t parent, sinew_vec3 at)
{
    sinew_joint joint = sinew_joint_defaults();
    joint.parent = parent;
    joint.rest.translation = at;
    return sinew_scene_add_joint(scene, &joint);
}

static uint32_t find_compiled(const sinew_model *model, uint32_t source)
{
    uint32_t joint = 0;
    while (sinew_model_describe(model)->source_joints[joint] != source)
        joint++;
    return joint;
}

/* Hips with two bent legs and a tail. */
static void build_rig(sinew_context *context, rig *r)
{
    sinew_scene *scene = require(sinew_scene_create(context));
    uint32_t joint = add_bone(scene, SINEW_NONE, (sinew_vec3){0, 1, 0});
    for (int i = 0; i <= TAIL_BONES; i++)
        joint = r->tail[i] = add_bone(scene, joint, (sinew_vec3){0, 0.01f * (float)i, -0.1f});
    for (int i = 0; i < 2; i++) {
        joint = add_bone(scene, 0, (sinew_vec3){i ? -0.1f : 0.1f, 0, 0});
        joint = add_bone(scene, joint, (sinew_vec3){0, -0.45f, 0.15f});
        r->legs[i] = (sinew_limb){SINEW_NONE, SINEW_NONE,
                                  add_bone(scene, joint, (sinew_vec3){0, -0.45f, -0.15f})};
    }
    r->model = require(sinew_scene_compile(context, scene));
    sinew_scene_destroy(scene);
    for (int i = 0; i < 2; i++) {
        r->legs[i].end = find_compiled(r->model, r->legs[i].end);
        if (!sinew_limb_complete(context, r->model, &r->legs[i]))
            give_up("the rig", sinew_context_error(context));
    }
    for (int i = 0; i <= TAIL_BONES; i++)
        r->tail[i] = find_compiled(r->model, r->tail[i]);
    sinew_spring springs[TAIL_BONES];
    for (int i = 0; i < TAIL_BONES; i++) {
        r->limits[i] = (sinew_joint_limit){r->tail[i], {0, 0, 1}, -0.2f, 0.2f, 0.7f};
        springs[i] = sinew_spring_for(sinew_model_skeleton(r->model), r->tail[i]);
        springs[i].contact_count = 1;
    }
    const sinew_collider body = {0, {0, 0, 0}, {0, 0.5f, 0}, 0.15f};
    r->springs = require(sinew_springs_create(
        context, r->model, &(sinew_spring_set){springs, &body, &(uint32_t){0}, TAIL_BONES, 1, 1}));
    r->state = allocate(1, sinew_springs_state_bytes(r->springs));
    sinew_springs_reset(r->springs, r->state);
    for (int i = 0; i < CALLS; i++) {
        r->poses[i] = require(sinew_pose_create(context, sinew_model_skeleton(r->model)));
        r->targets[i] = (sinew_vec3){0.3f * sinf((float)i), 0.45f + 0.2f * sinf(1.7f * (float)i),
                                     0.3f * cosf(2.3f * (float)i)};
    }
    sinew_pose_to_model(r->poses[0], JOINTS, r->matrices);
}

static void reach(rig *r, bool has_pole, const sinew_affine *matrices)
{
    sinew_two_bone goal = sinew_two_bone_defaults();
    goal.limb = r->legs[0];
    goal.has_pole = has_pole;
    goal.pole = (sinew_vec3){0, 1, 2};
    goal.softness = 0.05f;
    for (int i = 0; i < CALLS; i++) {
        goal.target = r->targets[i];
        sinew_ik_two_bone(r->poses[i], matrices, &goal);
    }
}

static void reach_by_pole(rig *r)
{
    reach(r, true, r->matrices);
}

static void reach_plainly(rig *r)
{
    reach(r, false, r->matrices);
}

static void reach_without_matrices(rig *r)
{
    reach(r, true, NULL);
}

static void aim(rig *r)
{
    sinew_aim goal = sinew_aim_defaults();
    goal.root = r->tail[0];
    goal.joint = r->tail[2];
    for (int i = 0; i < CALLS; i++) {
        goal.target = r->targets[i];
        sinew_ik_aim(r->poses[i], &goal);
    }
}

static void curl(rig *r, uint32_t limit_count)
{
    sinew_chain goal = sinew_chain_defaults();
    goal.root = r->tail[0];
    goal.end = r->tail[TAIL_BONES];
    goal.limits = r->limits;
    goal.limit_count = limit_count;
    for (int i = 0; i < CALLS; i++) {
        goal.target = (sinew_vec3){r->targets[i].x, r->targets[i].y + 0.7f, -0.65f};
        sinew_ik_chain(r->poses[i], &goal);
    }
}

static void curl_freely(rig *r)
{
    curl(r, 0);
}

static void curl_within_limits(rig *r)
{
    curl(r, TAIL_BONES);
}

static void find_slope(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    const float rise = ((const sinew_vec3 *)user)->x;
    (void)foot;
    *ground = (sinew_ground){rise * ankle.x, {-rise, 1, 0}};
}

static void stand(rig *r)
{
    sinew_feet goal = sinew_feet_defaults();
    goal.legs = r->legs;
    goal.leg_count = 2;
    goal.find_ground = find_slope;
    for (int i = 0; i < CALLS; i++) {
        goal.user = &r->targets[i];
        sinew_ik_feet(r->poses[i], &goal);
    }
}

static void sway(rig *r)
{
    for (int i = 0; i < CALLS; i++) {
        const sinew_affine place = {
            {{1, 0, 0, 0.1f * r->targets[i].x}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
        sinew_springs_update(r->springs, r->state, r->matrices, &place, 1.0 / 60);
        sinew_springs_apply(r->springs, r->state, 1, r->poses[i]);
    }
}

static const struct {
    const char *name;
    void (*run)(rig *r);
} rows[] = {{"two bones, with a pole", reach_by_pole},
            {"two bones, without one", reach_plainly},
            {"two bones, without matrices", reach_without_matrices},
            {"aim over 3 joints", aim},
            {"chain of 8", curl_freely},
            {"chain of 8, with limits", curl_within_limits},
            {"two feet", stand},
            {"8 springs and a capsule", sway}};

/* Its best round. Each starts from the rest pose. */
static double time_row(rig *r, size_t row, int rounds)
{
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < CALLS; i++)
            sinew_pose_reset(r->poses[i]);
        const double start = seconds_now();
        rows[row].run(r);
        best = fmin(best, seconds_now() - start);
    }
    return best * 1e9 / CALLS;
}

int main(int argc, char **argv)
{
    sinew_context *context = require(sinew_context_create(NULL));
    rig *r = allocate(1, sizeof *r);
    build_rig(context, r);
    printf("  %-29s %8s\n", "", "ns a call");
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++)
        if (argc < 2 || strtoul(argv[1], NULL, 10) == row)
            printf("  %-29s %9.0f\n", rows[row].name, time_row(r, row, argc < 2 ? ROUNDS : 1));
    for (int i = 0; i < CALLS; i++)
        sinew_pose_destroy(r->poses[i]);
    release_aligned(r->state);
    sinew_springs_destroy(r->springs);
    sinew_model_destroy(r->model);
    release_aligned(r);
    sinew_context_destroy(context);
}
