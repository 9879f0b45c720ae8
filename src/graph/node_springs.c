/* The node of springs. They move in the update, on a pose that it makes of the input. Its state is
 * where the root motion has turned the character to, and then theirs. */
#include "graph/effect.h"
#include "graph/points.h"
#include "graph/schema.h"
#include "rig/springs/springs.h"

typedef struct springs_effect {
    effect effect;
    const sinew_springs *springs;
    bool placed; /* by the program, through these */
    landmark position;
    operand heading;
} springs_effect;

static bool list_colliders(const builder *b, const sinew_node *plan, const node *n,
                           sinew_spring_set *set)
{
    SINEW_LIST(sinew_collider) colliders = {0};
    SINEW_LIST(uint32_t) contacts = {0};
    for (const sinew_node_collider *each = plan->colliders; each; each = each->next) {
        const char *path = sinew_record_path(b, n, "colliders", colliders.count);
        sinew_collider c = {0, each->at, vec3_add(each->at, each->along), each->radius};
        if (!path || !sinew_build_joint(b, path, "joint", each->joint, true, &c.joint) ||
            !sinew_check_vector(b, path, "at", each->at) ||
            !sinew_check_vector(b, path, "along", each->along) ||
            !sinew_check_number(b, path, "radius", each->radius, 0, 1e9f) ||
            !SINEW_PUSH(b->scratch, &contacts, (uint32_t)colliders.count) ||
            !SINEW_PUSH(b->scratch, &colliders, c))
            return false;
    }
    *set = (sinew_spring_set){NULL, colliders.items,           contacts.items,
                              0,    (uint32_t)colliders.count, (uint32_t)contacts.count};
    return true;
}

/* Sets the chain's first joint in `settings`, which has a spring for each joint. */
static bool start_chain(const builder *b, const char *path, const sinew_node_chain *plan,
                        sinew_spring *settings)
{
    sinew_spring s = {.radius = plan->radius,
                      .stiffness = plan->stiffness,
                      .gravity = plan->gravity,
                      .drag = plan->drag};
    if (!path || !sinew_build_joint(b, path, "joint", plan->joint, true, &s.joint) ||
        !sinew_build_joint(b, path, "center", plan->center, false, &s.center) ||
        !sinew_check_number(b, path, "radius", s.radius, 0, 1e9f) ||
        !sinew_check_number(b, path, "stiffness", s.stiffness, 0, 1e6f) ||
        !sinew_check_number(b, path, "drag", s.drag, 0, 1) ||
        !sinew_check_vector(b, path, "gravity", s.gravity))
        return false;
    if (settings[s.joint].joint != SINEW_NONE)
        return FAIL_AT(b, path, "joint", "another chain starts at it");
    settings[s.joint] = s;
    return true;
}

/* A joint takes the settings of the nearest chain that starts at or above it. */
static bool list_springs(const builder *b, const sinew_node *plan, const node *n,
                         sinew_spring_set *set)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(b->graph->model);
    sinew_spring *settings = SINEW_NEW(b->scratch, sinew_spring, skeleton->joint_count);
    SINEW_LIST(sinew_spring) springs = {0};
    size_t index = 0;
    if (!settings)
        return false;
    for (uint32_t i = 0; i < skeleton->joint_count; i++)
        settings[i].joint = SINEW_NONE;
    for (const sinew_node_chain *each = plan->chains; each; each = each->next)
        if (!start_chain(b, sinew_record_path(b, n, "chains", index++), each, settings))
            return false;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        if (settings[i].joint == SINEW_NONE && skeleton->parents[i] != SINEW_NONE)
            settings[i] = settings[skeleton->parents[i]];
        if (settings[i].joint == SINEW_NONE)
            continue;
        settings[i].joint = i;
        settings[i].tail = sinew_spring_for(skeleton, i).tail;
        settings[i].contact_count = set->contact_count;
        if (!SINEW_PUSH(b->scratch, &springs, settings[i]))
            return false;
    }
    set->springs = springs.items;
    set->spring_count = (uint32_t)springs.count;
    return true;
}

static const sinew_springs *build_springs(const builder *b, const sinew_node *plan, const node *n)
{
    sinew_spring_set set = *sinew_model_springs(b->graph->model);
    bool ok = plan->chains ? list_colliders(b, plan, n, &set) && list_springs(b, plan, n, &set)
              : plan->colliders
                  ? FAIL_AT(b, n->path, "colliders",
                            "they need \"chains\"; the model's own springs have their own")
                  : set.spring_count > 0 ||
                        FAIL_AT(b, n->path, "chains",
                                "it is missing, and the model has no springs of its own");
    return ok ? sinew_springs_place(b->arena, b->graph->model, &set) : NULL;
}

static bool build(builder *b, const sinew_node *plan, node *n)
{
    if (n->may_be_nothing && sinew_lies_over_a_base(n))
        return FAIL_AT(b, n->path, "input",
                       "it may let the base beneath it show, which springs cannot follow; put them "
                       "above the layer");
    if (plan->position.joint)
        return FAIL_AT(b, n->path, "position", "it is in the world, and so has no joint");
    const sinew_springs *springs = build_springs(b, plan, n);
    springs_effect *own =
        springs ? sinew_effect_build(b, plan, n, sizeof *own,
                                     sizeof(double) + sinew_springs_state_bytes(springs))
                : NULL;
    if (!own)
        return false;
    own->springs = springs;
    own->placed =
        !point_is_unset(&plan->position) || plan->heading.parameter || plan->heading.constant != 0;
    b->graph->matrix_count = springs->skeleton->joint_count;
    return sinew_build_point(b, n->path, "position", &plan->position, &own->position) &&
           sinew_build_operand(b, n->path, "heading", plan->heading, &own->heading);
}

static void *springs_state(const site *at)
{
    return at->state + sizeof(double);
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    const springs_effect *own = at->node->own;
    double *turn = (double *)at->state;
    step within = *by;
    within.counts = by->counts || (!own->placed && r->graph->root_motion.joint != SINEW_NONE);
    const sinew_travel travel = sinew_effect_advance(r, at, &within);
    if (effect_weight(r, at) == 0) {
        sinew_springs_reset(own->springs, springs_state(at));
        return travel;
    }
    sinew_pose *pose = r->next_pose++;
    evaluate_input(r, at, pose);
    sinew_pose_to_model(pose, UINT32_MAX, r->matrices);
    r->next_pose--;

    /* Root motion leads on from the world's origin, which then comes along. */
    const ground_frame led =
        sinew_frame_then((ground_frame){.turn = *turn}, frame_of_travel(travel));
    const sinew_travel place = own->placed
                                   ? (sinew_travel){sinew_locate_point(r, &own->position, pose),
                                                    operand_value(r, own->heading)}
                                   : travel_of_frame(led);
    const sinew_affine matrix = sinew_travel_to_affine(place);
    sinew_springs_update(own->springs, springs_state(at), r->matrices, &matrix,
                         seconds_of_ticks(fabs(by->ticks)));
    if (!own->placed)
        sinew_springs_rebase(springs_state(at), place.move);
    *turn = nearest_turn(led.turn, 0);
    return travel;
}

static void render(sinew_runner *r, const site *at, sinew_pose *out)
{
    evaluate_input(r, at, out);
    sinew_springs_apply(((const springs_effect *)at->node->own)->springs, springs_state(at),
                        effect_weight(r, at), out);
}

const node_class sinew_springs_class = EFFECT_CLASS(build, advance, render);
