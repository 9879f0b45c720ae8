/* Running a state machine. */
#include "graph/fades.h"
#include "graph/inertia.h"
#include "graph/machine.h"
#include "graph/sync.h"
#include "graph/terms.h"

static fade_stack *fades_of(const site *at)
{
    return (fade_stack *)at->state;
}

/* NULL if it has none. */
static inertia *inertia_of(const site *at)
{
    const machine *m = at->node->own;
    return m->inertia_offset ? (inertia *)(at->state + m->inertia_offset) : NULL;
}

static site site_of(const site *at, const fade *f)
{
    const machine *m = at->node->own;
    return (site){&at->node->inputs[f->what],
                  at->state + m->slots_offset + (size_t)f->slot * m->slot_bytes};
}

static site latest_site(const site *at)
{
    return site_of(at, latest_fade(fades_of(at)));
}

/* Enters the first of the entry's states, or else the initial one. */
static void enter(sinew_runner *r, const site *at, entry how, double ticks, uint8_t flags, bool cut)
{
    uint32_t state = ((const machine *)at->node->own)->initial;
    if (how.state_count > 0) {
        state = *how.states++;
        how.state_count--;
    }
    sinew_fades_push(fades_of(at), (uint16_t)state, ticks, flags, cut);
    site entered = latest_site(at);
    sinew_start_node(r, &entered, &how);
}

static void start(sinew_runner *r, const site *at, const entry *how)
{
    enter(r, at, *how, 0, 0, true);
}

static bool is_in(const site *at, const route *states)
{
    site within = *at;
    for (size_t i = 0; i < states->count; i++) {
        if (latest_fade(fades_of(&within))->what != states->items[i])
            return false;
        within = latest_site(&within);
    }
    return true;
}

static bool stays_within(const route *to, const route *held)
{
    return memcmp(to->items, held->items, SINEW_MIN(to->count, held->count) * sizeof(uint32_t)) ==
           0;
}

static bool applies(const site *at, const transition *t)
{
    return t->from.count > 0 ? is_in(at, &t->from) : t->restart || !is_in(at, &t->to);
}

/* Of those that are due at one time, the first from any state wins, and then the first listed. One
 * from any state that would lead straight back here bars the later ones that leave. */
static uint32_t find_due(sinew_runner *r, const site *at, double way, bool only_later,
                         double *ticks)
{
    const machine *m = at->node->own;
    const uint32_t *own = &m->firsts[latest_fade(fades_of(at))->what];
    const uint32_t ranges[2][2] = {{0, m->firsts[0]}, {own[0], own[1]}};
    uint32_t due = SINEW_NONE;
    for (int range = 0; range < 2; range++) {
        const route *held = NULL;
        for (uint32_t i = ranges[range][0]; i < ranges[range][1]; i++) {
            const transition *t = &m->transitions[i];
            const uint32_t clause = condition_test(r, at->node, &t->when);
            if (clause == SINEW_NONE || (held && !stays_within(&t->to, held)))
                continue;
            if (!applies(at, t)) {
                if (range == 0 && t->exit_time < 0 && !sinew_clause_uses_trigger(&t->when, clause))
                    held = &t->to;
                continue;
            }
            double wait = t->exit_time < 0
                              ? 0
                              : sinew_ticks_until(sinew_locate_node(r, at), way, t->exit_time);
            if ((wait < *ticks || (wait == *ticks && due == SINEW_NONE)) &&
                !(only_later && wait == 0) &&
                fades_allow(fades_of(at), m->capacity, t->inertial ? 0 : t->ticks, wait)) {
                *ticks = wait;
                due = i;
            }
        }
    }
    return due;
}

static void take(sinew_runner *r, const site *at, bool backward, uint32_t due)
{
    const transition *t = &((const machine *)at->node->own)->transitions[due];
    const bool inertial = t->inertial && t->ticks > 0 && fades_of(at)->begun;
    entry how = {ENTER_AFTER, t->start, backward, t->to.items, (uint32_t)t->to.count};
    if (t->flags & FADE_SYNCED) {
        double phase = sinew_locate_node(r, at).phase + t->start;
        how.kind = ENTER_AT_PHASE;
        how.time = phase - (double)round_down(phase);
    }
    sinew_condition_consume(r, at->node, &t->when);
    if (inertial)
        sinew_inertia_remember(r, at, backward);
    enter(r, at, how, t->ticks, t->flags, t->inertial);
    if (inertial) {
        /* Machines within it first go to where their parameters say. */
        site entered = latest_site(at);
        advance_node(r, &entered, &(step){.ticks = backward ? -0.0 : 0.0});
        sinew_inertia_start(r, at, backward, t->ticks, inertia_of(at));
    } else if (t->ticks == 0 && inertia_of(at)) {
        inertia_of(at)->left = 0;
    }
}

/* The latest states that synced fades join move as one group. */
static uint32_t first_synced(const fade_stack *stack)
{
    uint32_t first = stack->count - 1;
    while (first > 0 && stack->fades[first].flags & FADE_SYNCED)
        first--;
    return first;
}

static void pace_synced(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum)
{
    const fade_stack *stack = fades_of(at);
    float weights[MOST_FADES];
    sinew_fades_weigh_at(stack, query->later, weights);
    for (uint32_t i = first_synced(stack); i < stack->count; i++) {
        site state = site_of(at, &stack->fades[i]);
        pace_node(r, &state, *query, SINEW_MAX(weights[i], FLT_EPSILON), sum);
    }
}

/* The weights that set the pace hold over each of a fixed number of parts of the latest fade, so
 * the phase does not depend on the steps. */
static double synced_cycles(sinew_runner *r, const site *at, double ticks)
{
    enum { PARTS = 32 };
    const fade *latest = latest_fade(fades_of(at));
    const double part = (double)latest->length / PARTS;
    double cycles = 0, done = 0;
    for (int64_t parts_left = round_down(latest->left / part); done < fabs(ticks); parts_left--) {
        const double part_end = latest->left - (double)parts_left * part,
                     until = SINEW_MIN(part_end, fabs(ticks));
        if (until > done)
            cycles += sinew_group_cycles(r, at, pace_synced,
                                         (pace_query){cycles, .later = part_end - part / 2},
                                         copysign(until - done, ticks));
        done = SINEW_MAX(done, until);
    }
    return cycles;
}

static sinew_travel play(sinew_runner *r, const site *at, const step *by, const float *weights)
{
    const fade_stack *stack = fades_of(at);
    const uint32_t first = first_synced(stack);
    const bool any_synced = first + 1 < stack->count;
    const double cycles = any_synced ? synced_cycles(r, at, by->ticks) : 0;
    uint32_t heaviest = first;
    for (uint32_t i = first + 1; i < stack->count; i++)
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;

    const bool leaving = r->leaving;
    sinew_travel travel = NO_TRAVEL;
    for (uint32_t i = 0; i < stack->count; i++) {
        site state = site_of(at, &stack->fades[i]);
        step within = step_within(by, weights[i]);
        within.synced = any_synced && i >= first;
        within.cycles = cycles;
        within.weight = within.synced && i != heaviest ? 0 : within.weight;
        r->leaving = leaving || i + 1 < stack->count;
        travel = travel_add(travel, advance_node(r, &state, &within), weights[i]);
    }
    inertia *own = inertia_of(at);
    if (own)
        own->left = SINEW_MAX(own->left - fabs(by->ticks), 0);
    return travel;
}

static SINEW_NEVER_INLINE sinew_travel advance_in_pieces(sinew_runner *r, const site *at,
                                                         const step *by)
{
    return advance_switcher(r, at, by, (switcher){find_due, take, play}, at->node->input_count);
}

/* One state plays, with no fade and no inertia left. */
static bool is_settled(const site *at)
{
    const fade_stack *stack = fades_of(at);
    const inertia *own = inertia_of(at);
    return stack->count == 1 && stack->fades->left == 0 && (!own || own->left == 0);
}

static bool any_gate_is_open(const sinew_runner *r, const gate *first, const gate *end)
{
    while (first < end && !gate_is_open(r, first))
        first++;
    return first < end;
}

/* In most frames nothing happens, and the step goes straight through. */
static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    const machine *m = at->node->own;
    const fade_stack *stack = fades_of(at);
    const uint32_t *own = &m->firsts[stack->fades->what];
    if (by->synced || !stack->begun || !is_settled(at) ||
        any_gate_is_open(r, m->gates, m->gates + m->firsts[0]) ||
        any_gate_is_open(r, m->gates + own[0], m->gates + own[1]))
        return advance_in_pieces(r, at, by);
    site only = site_of(at, stack->fades);
    return advance_node(r, &only, by);
}

static SINEW_NEVER_INLINE void gather_states(sinew_runner *r, const site *at, float weight)
{
    const fade_stack *stack = fades_of(at);
    float weights[MOST_FADES];
    sinew_fades_weigh(stack, weights);
    for (uint32_t i = 0; i < stack->count; i++) {
        site state = site_of(at, &stack->fades[i]);
        gather_node(r, &state, weight * weights[i]);
    }
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    const inertia *own = inertia_of(at);
    if (is_settled(at)) {
        site only = site_of(at, fades_of(at)->fades);
        gather_node(r, &only, weight);
    } else if (!own || own->left == 0 || !sinew_gather_whole(r, at, weight)) {
        gather_states(r, at, weight);
    }
}

static void render(sinew_runner *r, const site *at, sinew_pose *out)
{
    term_mark mark = r->terms;
    gather_states(r, at, 1);
    sinew_blend_terms(r, mark, out);
    sinew_inertia_apply(r, inertia_of(at), out);
}

/* The latest first. */
static bool find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out)
{
    const fade_stack *stack = fades_of(at);
    float weights[MOST_FADES];
    (void)r;
    if (index >= stack->count)
        return false;
    sinew_fades_weigh(stack, weights);
    index = stack->count - 1 - index;
    *out = (branch){site_of(at, &stack->fades[index]), weights[index]};
    return true;
}

static cursor locate(sinew_runner *r, const site *at)
{
    site latest = latest_site(at);
    return sinew_locate_node(r, &latest);
}

static void inspect(const site *at, sinew_node_status *status)
{
    const fade *latest = latest_fade(fades_of(at));
    status->state = ((const machine *)at->node->own)->states.names[latest->what];
    status->fade = fade_progress(latest, 0);
}

const node_class sinew_machine_class = {
    sinew_machine_build, start, advance, gather, render, NULL, locate, find_branch, inspect};
