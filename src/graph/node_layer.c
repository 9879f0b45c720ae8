/* The nodes that put one input over another: masked layers and additives. */
#include "graph/build.h"
#include "graph/terms.h"

enum { BASE, OVER };

/* Of an additive, either way. */
#define MOST_WEIGHT 100.0f

typedef struct layer {
    operand weight;
    const sinew_mask *mask;      /* or NULL */
    const sinew_pose *reference; /* of an additive; NULL for a layer */
    float of_root;               /* the share of its weight that the root motion's joint gets */
} layer;

/* It is in place, like the clips that it is subtracted from. */
static bool build_reference(builder *b, const sinew_node *plan, const node *n, layer *own)
{
    const sinew_model *model = b->graph->model;
    sinew_pose *pose = SINEW_NEW(b->arena, sinew_pose, 1);
    uint32_t clip;
    own->reference = pose;
    if (!pose || !sinew_pose_place(b->arena, sinew_model_skeleton(model), pose))
        return false;
    if (!plan->reference)
        return plan->reference_time == 0 ||
               FAIL_AT(b, n->path, "reference_time", "it needs a \"reference\" clip");
    if (!sinew_find_clip(b, n->path, "reference", plan->reference, &clip) ||
        !sinew_check_number(b, n->path, "reference_time", plan->reference_time, 0,
                            sinew_clip_describe(sinew_model_clip(model, clip))->period))
        return false;
    const reel *played = sinew_build_reel(b, clip);
    sinew_clip_sample(sinew_model_clip(model, clip), plan->reference_time, pose);
    if (played && b->graph->root_motion.joint != SINEW_NONE)
        sinew_trail_remove(&played->trail, &played->line, plan->reference_time,
                           b->graph->root_motion.joint, pose);
    return played != NULL;
}

static bool build(builder *b, const sinew_node *plan, node *n)
{
    const uint32_t root = b->graph->root_motion.joint;
    layer *own = SINEW_NEW(b->arena, layer, 1);
    const bool additive = plan->kind == SINEW_NODE_ADDITIVE;
    n->own = own;
    n->may_be_nothing = n->inputs[BASE].may_be_nothing;
    if (!own ||
        !sinew_build_bounded(b, n->path, "weight", plan->weight, additive ? -MOST_WEIGHT : 0,
                             additive ? MOST_WEIGHT : 1, &own->weight) ||
        !sinew_find_mask(b, n->path, plan->mask, &own->mask) ||
        (additive && !build_reference(b, plan, n, own)))
        return false;
    own->of_root = additive             ? 0
                   : !own->mask         ? 1
                   : root == SINEW_NONE ? 0
                                        : own->mask->weights[root];
    n->most_terms++;
    return sinew_lay_out_inputs(b, n, 0);
}

static float weight_of(const sinew_runner *r, const layer *own)
{
    float weight = operand_value(r, own->weight);
    return own->reference ? float_clamp(weight, -MOST_WEIGHT, MOST_WEIGHT)
                          : float_clamp(weight, 0, 1);
}

static bool covers_all(const layer *own)
{
    return !own->reference && !own->mask;
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    const layer *own = at->node->own;
    const site base = input_site(at, BASE), over = input_site(at, OVER);
    const float weight = weight_of(r, own), of_travel = weight * own->of_root;

    step within = step_within(by, SINEW_MIN(fabsf(weight), 1));
    within.counts = within.counts && of_travel > 0;
    bool matters = within.counts || (r->listening && covers_all(own));
    float present = matters ? sinew_measure_node(r, &over).share : 0;
    sinew_travel travel = travel_add(NO_TRAVEL, advance_node(r, &over, &within), of_travel);
    present = matters ? (present + sinew_measure_node(r, &over).share) / 2 : 0;

    within = step_within(by, covers_all(own) ? 1 - weight * present : 1);
    return travel_add(travel, advance_node(r, &base, &within), 1 - of_travel * present);
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    const layer *own = at->node->own;
    const site base = input_site(at, BASE), over = input_site(at, OVER);
    const float over_weight = weight_of(r, own);
    if (covers_all(own)) {
        term_mark mark = r->terms;
        gather_node(r, &over, weight * over_weight);
        if (sinew_wholes_may_be_nothing(r, mark)) {
            r->terms = mark;
            sinew_gather_whole(r, at, weight);
            return;
        }
        weight = weight * (1 - over_weight) + sinew_drop_nothing(r, mark);
    } else if (over_weight != 0 && sinew_measure_node(r, &over).any &&
               sinew_gather_whole(r, at, weight)) {
        return;
    }
    gather_node(r, &base, weight);
}

static void render(sinew_runner *r, const site *at, sinew_pose *out)
{
    const layer *own = at->node->own;
    const site base = input_site(at, BASE), over = input_site(at, OVER);
    sinew_evaluate_node(r, &base, out);
    sinew_pose *other = r->next_pose++;
    const float weight = weight_of(r, own);
    sinew_evaluate_over(r, &over, own->reference ? own->reference : out, other);
    if (own->reference) {
        sinew_pose_subtract(other, own->reference, other);
        sinew_pose_add(out, other, weight, own->mask, out);
    } else {
        sinew_pose_lerp(out, other, weight, own->mask, out);
    }
    r->next_pose--;
}

static bool find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out)
{
    if (index <= OVER)
        *out = (branch){input_site(at, index), index == OVER ? weight_of(r, at->node->own) : 1};
    return index <= OVER;
}

static presence measure(sinew_runner *r, const site *at)
{
    const layer *own = at->node->own;
    const site base = input_site(at, BASE), over = input_site(at, OVER);
    const float weight = weight_of(r, own);
    const presence below = sinew_measure_node(r, &base), above = sinew_measure_node(r, &over);
    return (presence){float_lerp(below.share, 1, weight * own->of_root * above.share),
                      below.any || (weight != 0 && above.any)};
}

bool sinew_lies_over_a_base(const node *n)
{
    while (n->above && !(n->above->class == &sinew_layer_class && n == &n->above->inputs[OVER]))
        n = n->above;
    return n->above != NULL;
}

const node_class sinew_layer_class = {
    build, NULL, advance, gather, render, sinew_pace_first_input, NULL, find_branch, NULL, measure};
