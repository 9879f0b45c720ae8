#include "graph/build.h"
#include "graph/fades.h"
#include "graph/inertia.h"
#include "graph/machine.h"

#define LONGEST_FADE 3600

static bool name_states(const builder *b, const sinew_node *plan, const node *n, machine *m)
{
    const char **names = SINEW_NEW(b->arena, const char *, n->input_count);
    m->states.names = names;
    for (const sinew_input *input = plan->inputs; names && input; input = input->next) {
        if (!input->state || !*input->state)
            return FAIL_AT(b, n->path, "states", "state %u has no name", m->states.count);
        if (sinew_name_index(m->states, input->state) != SINEW_NONE)
            return FAIL_AT(b, n->path, "states", "two are named \"%s\"", input->state);
        names[m->states.count] = sinew_arena_string(b->arena, input->state);
        if (!names[m->states.count++])
            return false;
    }
    return names && (!plan->initial ||
                     sinew_look_up(b->context, m->states, "state", plan->initial, &m->initial) ||
                     BLAME_AT(b, n->path, "initial"));
}

static bool find_route(const builder *b, const node *n, const char *name, route *out)
{
    const machine *m = n->own;
    const char *slash =
        name && sinew_name_index(m->states, name) == SINEW_NONE ? strchr(name, '/') : NULL;
    const char *first = slash ? sinew_arena_text(b->scratch, name, (size_t)(slash - name)) : name;
    uint32_t state;
    if ((slash && !first) || !sinew_look_up(b->context, m->states, "state", first, &state) ||
        !SINEW_PUSH(b->arena, out, state))
        return false;
    if (slash && n->inputs[state].class != &sinew_machine_class)
        return sinew_fail(b->context, "\"%s\" is no machine, so it has no states", first);
    return !slash || find_route(b, &n->inputs[state], slash + 1, out);
}

/* Where nothing plays, what lies below shows, and the machine cannot know that pose. */
static bool check_inertial(const builder *b, const node *n, const char *path)
{
    for (uint32_t i = 0; i < n->input_count; i++)
        if (n->inputs[i].may_be_nothing && sinew_lies_over_a_base(n))
            return FAIL_AT(
                b, path, "style",
                "state \"%s\" may let the base beneath it show, so its machine only fades",
                ((const machine *)n->own)->states.names[i]);
    return true;
}

static bool build_transition(const builder *b, const node *n, const sinew_transition *plan,
                             uint32_t index, transition *t)
{
    const char *path = sinew_arena_format(b->scratch, "%s.transitions[%u]", n->path, index);
    if (!path || !sinew_check_number(b, path, "fade", plan->fade, 0, LONGEST_FADE) ||
        !sinew_check_number(b, path, "start", plan->start, 0, 1) ||
        (plan->exit_time != -1 &&
         !sinew_check_number(b, path, "exit_time", plan->exit_time, 0, 1000)))
        return false;
    if ((unsigned)plan->style > SINEW_FADE_INERTIAL)
        return FAIL_AT(b, path, "style", "it is unknown");
    *t = (transition){
        .ticks = (double)sinew_ticks_of_float(plan->fade),
        .exit_time = plan->exit_time,
        .start = plan->start,
        .flags =
            (uint8_t)((plan->style == SINEW_FADE_LINEAR ? FADE_LINEAR : 0) |
                      (plan->interruptible ? 0 : FADE_LOCKED) | (plan->sync ? FADE_SYNCED : 0)),
        .inertial = plan->style == SINEW_FADE_INERTIAL,
        .restart = plan->restart,
    };
    if (plan->from && !find_route(b, n, plan->from, &t->from))
        return BLAME_AT(b, path, "from");
    if (!find_route(b, n, plan->to, &t->to))
        return BLAME_AT(b, path, "to");
    if (!sinew_condition_parse(b, plan->when, &t->when))
        return BLAME_AT(b, path, "when");
    return !t->inertial || check_inertial(b, n, path);
}

/* Sorts them by the state that they leave, and otherwise keeps their order. */
static bool build_transitions(const builder *b, const sinew_node *plan, const node *n, machine *m)
{
    SINEW_LIST(transition) listed = {0};
    uint32_t *firsts = SINEW_NEW(b->arena, uint32_t, (size_t)n->input_count + 2);
    for (const sinew_transition *each = plan->transitions; firsts && each; each = each->next) {
        transition t;
        if (!build_transition(b, n, each, (uint32_t)listed.count, &t) ||
            !SINEW_PUSH(b->scratch, &listed, t))
            return false;
        firsts[t.from.count ? t.from.items[0] + 2 : 1]++;
    }
    transition *sorted = firsts ? SINEW_NEW(b->arena, transition, listed.count) : NULL;
    gate *gates = sorted ? SINEW_NEW(b->arena, gate, listed.count) : NULL;
    if (!gates)
        return false;
    for (uint32_t i = 0; i < n->input_count; i++)
        firsts[i + 1] += firsts[i];
    for (size_t i = 0; i < listed.count; i++) {
        const route *from = &listed.items[i].from;
        sorted[firsts[from->count ? from->items[0] + 1 : 0]++] = listed.items[i];
    }
    for (size_t i = 0; i < listed.count; i++)
        gates[i] = sinew_condition_gate(&sorted[i].when);
    m->gates = gates;
    m->transitions = sorted;
    m->firsts = firsts;
    return true;
}

static bool lay_out(const builder *b, const sinew_node *plan, node *n, machine *m)
{
    bool fades = false, inertial = false;
    for (const transition *t = m->transitions; t < m->transitions + m->firsts[n->input_count];
         t++) {
        fades = fades || (t->ticks > 0 && !t->inertial);
        inertial = inertial || (t->ticks > 0 && t->inertial);
    }
    uint32_t most_history = 0, most_terms = 0;
    for (const node *state = n->inputs; state < n->inputs + n->input_count; state++) {
        m->slot_bytes = SINEW_MAX(m->slot_bytes, state->bytes);
        most_history = SINEW_MAX(most_history, state->history_bytes);
        most_terms = SINEW_MAX(most_terms, state->most_terms);
    }
    size_t history = inertial ? inertia_history_bytes(sinew_model_skeleton(b->graph->model)) : 0;
    m->capacity = fades ? plan->max_playing : 1;
    m->inertia_offset = inertial ? (uint32_t)fade_stack_bytes(m->capacity) : 0;
    m->slots_offset =
        (uint32_t)(fade_stack_bytes(m->capacity) + (inertial ? sizeof(inertia) : 0) + history);
    n->history_bytes = (uint32_t)history + m->capacity * most_history;
    n->most_terms = m->capacity * most_terms + 1;
    return sinew_set_state_bytes(b, n, m->slots_offset + (uint64_t)m->capacity * m->slot_bytes);
}

bool sinew_machine_build(builder *b, const sinew_node *plan, node *n)
{
    machine *m = SINEW_NEW(b->arena, machine, 1);
    n->own = m;
    return m &&
           sinew_check_number(b, n->path, "max_playing", (float)plan->max_playing, 2, MOST_FADES) &&
           name_states(b, plan, n, m) && build_transitions(b, plan, n, m) && lay_out(b, plan, n, m);
}
