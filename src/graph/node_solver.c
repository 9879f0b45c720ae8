/* The nodes of inverse kinematics. Each keeps its solver's goal, and fills in the rest for each
 * pose. */
#include "graph/effect.h"
#include "graph/points.h"
#include "graph/schema.h"
#include "rig/ik/limits.h"
#include "rig/ik/strand.h"

enum { MOST_ITERATIONS = 10000 };
#define HALF_TURN 3.1416f

typedef struct solver {
    effect effect;
    sinew_node_kind kind;
    landmark target, pole;
    union {
        sinew_two_bone two_bone;
        sinew_aim aim;
        sinew_chain chain;
        sinew_feet feet;
    } goal;
    const operand *grounds; /* for each leg */
} solver;

static bool build_limb(const builder *b, const char *path, const sinew_node_leg *plan,
                       sinew_limb *limb)
{
    limb->hinge = plan->hinge;
    return sinew_build_joint(b, path, "joint", plan->joint, true, &limb->end) &&
           sinew_build_joint(b, path, "middle", plan->middle, false, &limb->middle) &&
           sinew_build_joint(b, path, "root", plan->root, false, &limb->root) &&
           sinew_check_vector(b, path, "hinge", plan->hinge) &&
           (sinew_limb_complete(b->context, b->graph->model, limb) || BLAME_AT(b, path, NULL));
}

static bool build_two_bone(const builder *b, const sinew_node *plan, const node *n, solver *own)
{
    sinew_two_bone *goal = &own->goal.two_bone;
    *goal = sinew_two_bone_defaults();
    goal->has_pole = !point_is_unset(&plan->pole);
    goal->softness = plan->softness;
    return build_limb(b, n->path,
                      &(sinew_node_leg){NULL, plan->joint, plan->middle, plan->root, plan->hinge},
                      &goal->limb) &&
           sinew_build_point(b, n->path, "pole", &plan->pole, &own->pole) &&
           sinew_check_number(b, n->path, "softness", plan->softness, 0, 1);
}

/* Without a root, one that may be `alone` is its own. */
static bool build_strand(const builder *b, const sinew_node *plan, const node *n, bool alone,
                         uint32_t *root, uint32_t *end)
{
    if (!sinew_build_joint(b, n->path, "joint", plan->joint, true, end) ||
        !sinew_build_joint(b, n->path, "root", plan->root, !alone, root))
        return false;
    *root = plan->root ? *root : *end;
    return sinew_strand_count(sinew_model_skeleton(b->graph->model), *root, *end) > !alone ||
           FAIL_AT(b, n->path, "root", "\"%s\" should be above \"%s\", by fewer than %d joints",
                   plan->root, plan->joint, SINEW_MAX_CHAIN_JOINTS);
}

static bool build_aim(const builder *b, const sinew_node *plan, const node *n, sinew_aim *goal)
{
    *goal = (sinew_aim){sizeof *goal, .eye = plan->eye, .forward = plan->forward, .up = plan->up,
                        .max_angle = plan->max_angle};
    return build_strand(b, plan, n, true, &goal->root, &goal->joint) &&
           sinew_check_vector(b, n->path, "eye", plan->eye) &&
           sinew_check_vector(b, n->path, "up", plan->up) &&
           sinew_check_vector(b, n->path, "forward", plan->forward) &&
           (!vec3_is_zero(plan->forward) || FAIL_AT(b, n->path, "forward", "it is 0")) &&
           sinew_check_number(b, n->path, "max_angle", plan->max_angle, 0, HALF_TURN);
}

static bool check_limit(const builder *b, const char *path, const sinew_chain *goal,
                        const sinew_joint_limit *limit)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(b->graph->model);
    if (limit->joint < goal->root || !joint_is_above(skeleton, limit->joint, goal->end))
        return FAIL_AT(b, path, "joint", "the chain does not turn it");
    for (uint32_t i = 0; i < goal->limit_count; i++)
        if (goal->limits[i].joint == limit->joint)
            return FAIL_AT(b, path, "joint", "it has a limit already");
    return !sinew_limit_fault(limit) || FAIL_AT(b, path, NULL, "%s", sinew_limit_fault(limit));
}

static bool build_chain(const builder *b, const sinew_node *plan, const node *n, sinew_chain *goal)
{
    SINEW_LIST(sinew_joint_limit) limits = {0};
    *goal = (sinew_chain){sizeof *goal, .iterations = plan->iterations};
    if (!build_strand(b, plan, n, false, &goal->root, &goal->end) ||
        !sinew_check_number(b, n->path, "iterations", (float)plan->iterations, 1, MOST_ITERATIONS))
        return false;
    for (const sinew_node_limit *each = plan->limits; each; each = each->next) {
        const char *path = sinew_record_path(b, n, "limits", limits.count);
        sinew_joint_limit limit = {0, each->axis, each->min_angle, each->max_angle, each->swing};
        if (!path || !sinew_build_joint(b, path, "joint", each->joint, true, &limit.joint) ||
            !check_limit(b, path, goal, &limit) || !SINEW_PUSH(b->arena, &limits, limit))
            return false;
        goal->limits = limits.items;
        goal->limit_count++;
    }
    return true;
}

static bool find_legs(const builder *b, const node *n, sinew_limb *legs, uint32_t *count)
{
    joint_list feet = {0};
    if (!sinew_find_feet(b->scratch, b->graph->model, &feet))
        return false;
    if (feet.count == 0 || feet.count > SINEW_MAX_FEET)
        return FAIL_AT(b, n->path, "legs", "the model's feet cannot be found; list them here");
    for (; *count < feet.count; ++*count) {
        legs[*count] = (sinew_limb){SINEW_NONE, SINEW_NONE, feet.items[*count]};
        if (!sinew_limb_complete(b->context, b->graph->model, &legs[*count]))
            return BLAME_AT(b, n->path, "legs");
    }
    return true;
}

static bool build_feet(const builder *b, const sinew_node *plan, const node *n, solver *own)
{
    sinew_feet *goal = &own->goal.feet;
    sinew_limb *legs = SINEW_NEW(b->arena, sinew_limb, SINEW_MAX_FEET);
    operand *grounds = SINEW_NEW(b->arena, operand, SINEW_MAX_FEET);
    *goal = (sinew_feet){sizeof *goal, legs, .floor = plan->floor, .max_step = plan->max_step,
                         .max_tilt = plan->max_tilt};
    if (!legs || !grounds || (!plan->legs && !find_legs(b, n, legs, &goal->leg_count)))
        return false;
    own->grounds = plan->legs ? grounds : NULL;
    for (const sinew_node_leg *leg = plan->legs; leg; leg = leg->next, goal->leg_count++) {
        const char *path = sinew_record_path(b, n, "legs", goal->leg_count);
        if (goal->leg_count == SINEW_MAX_FEET)
            return FAIL_AT(b, n->path, "legs", "there are more than %d", SINEW_MAX_FEET);
        if (!path || !build_limb(b, path, leg, &legs[goal->leg_count]) ||
            !sinew_build_operand(b, path, "ground", leg->ground, &grounds[goal->leg_count]))
            return false;
    }
    if (!sinew_build_joint(b, n->path, "pelvis", plan->pelvis, false, &goal->pelvis) ||
        !sinew_check_number(b, n->path, "floor", plan->floor, -1e9f, 1e9f) ||
        !sinew_check_number(b, n->path, "max_step", plan->max_step, 0, 100) ||
        !sinew_check_number(b, n->path, "max_tilt", plan->max_tilt, 0, HALF_TURN))
        return false;
    /* With no weight, this only checks. */
    sinew_pose rest = rest_pose_of(sinew_model_skeleton(b->graph->model));
    return isfinite(sinew_ik_feet(&rest, goal)) ||
           FAIL_AT(b, n->path, "pelvis", "the legs do not all hang from %s",
                   plan->pelvis ? "it" : "one joint");
}

static bool build(builder *b, const sinew_node *plan, node *n)
{
    solver *own = sinew_effect_build(b, plan, n, sizeof *own, 0);
    if (!own || !sinew_build_point(b, n->path, "target", &plan->target, &own->target))
        return false;
    own->kind = plan->kind;
    switch (plan->kind) {
    case SINEW_NODE_TWO_BONE:
        return build_two_bone(b, plan, n, own);
    case SINEW_NODE_AIM:
        return build_aim(b, plan, n, &own->goal.aim);
    case SINEW_NODE_CHAIN:
        return build_chain(b, plan, n, &own->goal.chain);
    default:
        return build_feet(b, plan, n, own);
    }
}

typedef struct terrain {
    const sinew_runner *r;
    const operand *grounds;
} terrain;

static void find_ground(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    const terrain *t = user;
    ground->height += t->grounds ? operand_value(t->r, t->grounds[foot]) : 0;
    if (t->r->hooks && t->r->hooks->find_ground)
        t->r->hooks->find_ground(t->r->hooks->user, foot, ankle, ground);
}

static float solve(const sinew_runner *r, solver own, float weight, sinew_pose *pose)
{
    const sinew_vec3 target = sinew_locate_point(r, &own.target, pose);
    switch (own.kind) {
    case SINEW_NODE_TWO_BONE:
        own.goal.two_bone.target = target;
        own.goal.two_bone.pole = sinew_locate_point(r, &own.pole, pose);
        own.goal.two_bone.weight = weight;
        return sinew_ik_two_bone(pose, NULL, &own.goal.two_bone);
    case SINEW_NODE_AIM:
        own.goal.aim.target = target;
        own.goal.aim.weight = weight;
        return sinew_ik_aim(pose, &own.goal.aim);
    case SINEW_NODE_CHAIN:
        own.goal.chain.target = target;
        own.goal.chain.weight = weight;
        return sinew_ik_chain(pose, &own.goal.chain);
    default:
        own.goal.feet.find_ground = find_ground;
        own.goal.feet.user = &(terrain){r, own.grounds};
        own.goal.feet.weight = weight;
        return sinew_ik_feet(pose, &own.goal.feet);
    }
}

static void render(sinew_runner *r, const site *at, sinew_pose *out)
{
    const solver *own = at->node->own;
    evaluate_input(r, at, out);
    const float miss = solve(r, *own, effect_weight(r, at), out);
    if (r->hooks && r->hooks->on_miss)
        r->hooks->on_miss(r->hooks->user, own->effect.name, miss);
}

const node_class sinew_solver_class = EFFECT_CLASS(build, sinew_effect_advance, render);
