/* The nodes that take a weighted mean of their inputs: sets, lerps and blend spaces. */
#include "graph/build.h"
#include "graph/followers.h"
#include "graph/sync.h"
#include "graph/weights.h"

typedef struct blend {
    weigher weigher;
    const follower *followers; /* if every input is one */
    bool slerp;
    bool leads;     /* it is synced and not driven, so its state starts with a `lead` */
    bool has_state; /* some input has */
} blend;

typedef struct lead {
    double phase;
    bool fresh, backward;
} lead;

/* A phase is kept below this many rounds of its group, where it has all the digits that it needs.
 */
enum { MOST_ROUNDS = 4096 };

static bool build(builder *b, const sinew_node *plan, node *n)
{
    blend *own = SINEW_NEW(b->arena, blend, 1);
    follower *followers = SINEW_NEW(b->arena, follower, n->input_count);
    if (!own || !followers || !sinew_weigher_build(b, plan, n, &own->weigher))
        return false;
    own->slerp = plan->slerp && plan->kind == SINEW_NODE_LERP;
    own->leads = plan->sync && !n->driven;
    own->followers = followers;
    for (uint32_t i = 0; i < n->input_count; i++) {
        own->has_state = own->has_state || n->inputs[i].bytes > 0;
        if (!sinew_player_as_follower(&n->inputs[i], &followers[i]))
            own->followers = NULL;
    }
    n->own = own;
    n->most_terms++;
    n->may_be_nothing = n->may_be_nothing || sinew_weigher_may_fall_short(&own->weigher);
    return sinew_lay_out_inputs(b, n, own->leads ? sizeof(lead) : 0);
}

static const weighing *weigh(const sinew_runner *r, const site *at)
{
    return weigh_inputs(r, &((const blend *)at->node->own)->weigher);
}

static double phase_of(const site *at)
{
    return ((const blend *)at->node->own)->leads ? ((const lead *)at->state)->phase : at->phase;
}

static site site_of(const site *at, uint32_t input)
{
    site within = input_site(at, input);
    within.phase = phase_of(at);
    return within;
}

static float weight_of(const weighing *w, uint32_t input)
{
    for (uint32_t i = 0; i < w->count; i++)
        if (w->shares[i].input == input)
            return w->shares[i].weight;
    return 0;
}

static void pace(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum)
{
    const weighing *w = weigh(r, at);
    for (const portion *s = w->shares; s < w->shares + w->count; s++) {
        site input = site_of(at, s->input);
        pace_node(r, &input, *query, s->weight, sum);
    }
}

static void start(sinew_runner *r, const site *at, const entry *how)
{
    lead *own = (lead *)at->state;
    sinew_start_branches(r, at, how);
    if (!((const blend *)at->node->own)->leads)
        return;
    own->fresh = true;
    own->backward = how->backward != (group_stretch(r, at, pace, (pace_query){0}).way < 0);
    if (how->kind == ENTER_AT_SECONDS)
        own->phase =
            sinew_group_cycles(r, at, pace, (pace_query){0}, how->time * SINEW_TICKS_PER_SECOND);
    else
        own->phase = how->kind == ENTER_AFTER && own->backward ? 1 - how->time : how->time;
}

/* In a synced group the heaviest input alone fires events, or each footfall would be heard twice.
 */
static sinew_travel advance_input(sinew_runner *r, const site *at, const step *by, portion s,
                                  bool heaviest)
{
    site input = site_of(at, s.input);
    step within = step_within(by, s.weight);
    within.weight = heaviest || !input.node->driven ? within.weight : 0;
    return advance_node(r, &input, &within);
}

static sinew_travel advance_inputs(sinew_runner *r, const site *at, const step *by)
{
    const bool has_state = ((const blend *)at->node->own)->has_state;
    sinew_travel travel = NO_TRAVEL;
    const weighing *w = weigh(r, at);
    for (const portion *s = w->shares; s < w->shares + w->count; s++)
        travel = travel_add(travel, advance_input(r, at, by, *s, s == w->shares), s->weight);
    for (uint32_t i = 0; has_state && i < at->node->input_count; i++)
        if (at->node->inputs[i].bytes > 0 && weight_of(w, i) == 0)
            advance_input(r, at, by, (portion){i, 0}, false);
    return travel;
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    const blend *own = at->node->own;
    if (!own->leads)
        return advance_inputs(r, at, by);
    lead *group = (lead *)at->state;
    double cycles = by->cycles;
    if (!by->synced && !(own->followers && pace_followers(own->followers, weigh(r, at),
                                                          group->phase, by->ticks, &cycles)))
        cycles = sinew_group_cycles(r, at, pace, (pace_query){0}, by->ticks);
    sinew_travel travel = NO_TRAVEL;
    if (own->has_state || by->counts || r->listening)
        travel = advance_inputs(
            r, at, &(step){by->ticks, by->weight, by->counts, true, group->fresh, cycles});

    const double round = at->node->cycles, most = MOST_ROUNDS * round;
    group->fresh = group->fresh && cycles == 0;
    group->backward = cycles != 0 ? cycles < 0 : group->backward;
    group->phase += cycles;
    if (fabs(group->phase) > most)
        group->phase = fmod(group->phase, round) + copysign(most / 2, group->phase);
    return travel;
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    const blend *own = at->node->own;
    const weighing *w = weigh(r, at);
    if (own->slerp && w->count == 2 && sinew_gather_whole(r, at, weight))
        return;
    if (own->followers)
        gather_followers(r, own->followers, w, phase_of(at), weight);
    for (const portion *s = w->shares; !own->followers && s < w->shares + w->count; s++) {
        site input = site_of(at, s->input);
        gather_node(r, &input, weight * s->weight);
    }
    gather_layer(r, SINEW_NONE, 0, weight * w->unfilled);
}

static void render(sinew_runner *r, const site *at, sinew_pose *out)
{
    site from = site_of(at, 0), to = site_of(at, 1);
    sinew_evaluate_node(r, &from, out);
    sinew_pose *other = r->next_pose++;
    sinew_evaluate_node(r, &to, other);
    sinew_pose_slerp(out, other, weight_of(weigh(r, at), 1), NULL, out);
    r->next_pose--;
}

static cursor locate(sinew_runner *r, const site *at)
{
    const weighing *w = weigh(r, at);
    site heaviest = site_of(at, w->count > 0 ? w->shares->input : 0);
    cursor c = sinew_locate_node(r, &heaviest);
    for (uint32_t i = 1; !c.lasts && i < w->count; i++) {
        site next = site_of(at, w->shares[i].input);
        c = lasting_cursor(r, &next, c);
    }
    if (!((const blend *)at->node->own)->leads)
        return c;
    const group_pace now = group_stretch(r, at, pace, (pace_query){0});
    c.phase = heaviest.phase;
    c.cycles = now.clips.mean > 0 ? now.clips.elapsed / now.clips.mean : 1;
    c.rate = now.clips.mean > 0 ? now.way / now.clips.mean : 0;
    c.backward = now.clips.mean > 0 && ((const lead *)at->state)->backward;
    return c;
}

static bool find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out)
{
    if (index < at->node->input_count)
        *out = (branch){site_of(at, index), weight_of(weigh(r, at), index)};
    return index < at->node->input_count;
}

static presence measure(sinew_runner *r, const site *at)
{
    const weighing *w = weigh(r, at);
    presence sum = {0};
    for (const portion *s = w->shares; s < w->shares + w->count; s++) {
        site input = site_of(at, s->input);
        add_presence(r, &input, s->weight, &sum);
    }
    return sum;
}

const node_class sinew_blend_class = {build, start,  advance,     gather, render,
                                      pace,  locate, find_branch, NULL,   measure};
