/* The node that exchanges left and right, in its input's pose and root motion. */
#include "graph/effect.h"
#include "rig/joints.h"

/* Where mirroring takes the root motion's joint from a place in model space. */
static sinew_vec3 find_image(const sinew_graph *graph, sinew_pose *pose, sinew_vec3 place)
{
    sinew_pose_reset(pose);
    sinew_joint_move(pose, graph->root_motion.joint, place, 1);
    sinew_mirror_pose(graph->mirror, pose, pose);
    return sinew_joint_position(pose, graph->root_motion.joint);
}

static bool find_reflection(const builder *b, const node *n, sinew_affine *reflection)
{
    const sinew_graph *graph = b->graph;
    const float size = SINEW_MAX(sinew_model_describe(graph->model)->size, 1e-6f);
    sinew_pose pose;
    if (sinew_mirror_joint(graph->mirror, graph->root_motion.joint) != graph->root_motion.joint)
        return FAIL_AT(
            b, n->path, NULL,
            "the joint of the root motion is to one side, so its travel has no mirror image");
    if (!sinew_pose_place(b->scratch, sinew_model_skeleton(graph->model), &pose))
        return false;
    const sinew_vec3 origin = find_image(graph, &pose, (sinew_vec3){0});
    sinew_vec3 axes[] = {{size, 0, 0}, {0, size, 0}, {0, 0, size}};
    for (int i = 0; i < 3; i++)
        axes[i] = vec3_scale(vec3_sub(find_image(graph, &pose, axes[i]), origin), 1 / size);
    *reflection = affine_from_columns(axes[0], axes[1], axes[2], origin);
    return true;
}

static bool build(builder *b, const sinew_node *plan, node *n)
{
    sinew_affine *reflection = SINEW_NEW(b->arena, sinew_affine, 1);
    (void)plan;
    n->own = reflection;
    n->most_terms++;
    if (!b->graph->mirror)
        b->graph->mirror = sinew_mirror_create(b->context, b->graph->model, NULL);
    if (!b->graph->mirror)
        return BLAME_AT(b, n->path, NULL);
    return reflection && sinew_lay_out_inputs(b, n, 0) &&
           (b->graph->root_motion.joint == SINEW_NONE || find_reflection(b, n, reflection));
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    const sinew_affine *reflection = at->node->own;
    const sinew_travel travel = sinew_effect_advance(r, at, by);
    if (!by->counts)
        return NO_TRAVEL;
    /* The plane need not pass through the origin, about which the turn is. */
    return sinew_travel_then((sinew_travel){affine_point(reflection, travel.move), -travel.turn},
                             (sinew_travel){vec3_scale(affine_column(reflection, 3), -1), 0});
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    site input = input_site(at, 0);
    if (!sinew_measure_node(r, &input).any || !sinew_gather_whole(r, at, weight))
        gather_node(r, &input, weight);
}

/* What lies beneath, or else the rest pose, is mirrored first, so that it shows as it is. */
static void render(sinew_runner *r, const site *at, sinew_pose *out)
{
    const site input = input_site(at, 0);
    sinew_pose *beneath = r->next_pose++;
    if (input.node->may_be_nothing) {
        sinew_pose_reset(beneath);
        sinew_mirror_pose(r->graph->mirror, r->beneath ? r->beneath : beneath, beneath);
    }
    sinew_evaluate_over(r, &input, beneath, out);
    sinew_mirror_pose(r->graph->mirror, out, out);
    r->next_pose--;
}

const node_class sinew_mirror_class = {build,  NULL,   advance,
                                       gather, render, sinew_pace_first_input};
