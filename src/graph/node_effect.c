/* The nodes that change their input's pose: by setting a channel, or by calling the program. */
#include "graph/build.h"
#include "graph/terms.h"

/* Of a channel, either way, so that sums of them stay finite. */
#define MOST_VALUE 1e9f

typedef struct effect {
    operand weight;
    const char *name; /* of a callback */
    /* Of a channel node. */
    operand value;
    bool add;
    SINEW_LIST(uint32_t) channels;
} effect;

static effect *build_effect(builder *b, const sinew_node *plan, node *n, size_t state_bytes)
{
    effect *own = SINEW_NEW(b->arena, effect, 1);
    n->own = own;
    n->most_terms++;
    return own && sinew_build_bounded(b, n->path, "weight", plan->weight, 0, 1, &own->weight) &&
                   sinew_lay_out_inputs(b, n, state_bytes)
               ? own
               : NULL;
}

static float weight_of(const sinew_runner *r, const site *at)
{
    return float_clamp(operand_value(r, ((const effect *)at->node->own)->weight), 0, 1);
}

static sinew_travel advance_input(sinew_runner *r, const site *at, const step *by)
{
    site input = input_site(at, 0);
    return advance_node(r, &input, by);
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    site input = input_site(at, 0);
    if (weight_of(r, at) == 0 || !sinew_gather_whole(r, at, weight))
        gather_node(r, &input, weight);
}

static presence measure(sinew_runner *r, const site *at)
{
    site input = input_site(at, 0);
    const presence below = sinew_measure_node(r, &input);
    return (presence){below.share, below.any || weight_of(r, at) > 0};
}

static bool build_channel(builder *b, const sinew_node *plan, node *n)
{
    effect *own = build_effect(b, plan, n, 0);
    uint32_t first;
    if (!own || !sinew_build_bounded(b, n->path, "value", plan->value, -MOST_VALUE, MOST_VALUE,
                                     &own->value))
        return false;
    if (!sinew_look_up(b->context, b->channels, "channel", plan->channel, &first))
        return BLAME_AT(b, n->path, "channel");
    own->add = plan->add;
    for (uint32_t i = first; i < b->channels.count; i++)
        if (strcmp(b->channels.names[i], plan->channel) == 0 &&
            !SINEW_PUSH(b->arena, &own->channels, i))
            return false;
    return true;
}

static void render_channel(sinew_runner *r, const site *at, sinew_pose *out)
{
    const effect *own = at->node->own;
    const float value = float_clamp(operand_value(r, own->value), -MOST_VALUE, MOST_VALUE),
                weight = weight_of(r, at);
    site input = input_site(at, 0);
    sinew_evaluate_node(r, &input, out);
    for (size_t i = 0; i < own->channels.count; i++) {
        float *channel = &out->channels[own->channels.items[i]];
        *channel = *channel * (own->add ? 1 : 1 - weight) + value * weight;
    }
}

const node_class sinew_channel_class = {
    build_channel,     NULL, advance_input, gather, render_channel, sinew_pace_first_input,
    .measure = measure};

/* A callback's state is the ticks since it started. */
static bool build_callback(builder *b, const sinew_node *plan, node *n)
{
    effect *own = build_effect(b, plan, n, sizeof(double));
    if (own)
        own->name = sinew_arena_string(b->arena, plan->name);
    return own && own->name;
}

static sinew_travel advance_callback(sinew_runner *r, const site *at, const step *by)
{
    *(double *)at->state += by->ticks;
    return advance_input(r, at, by);
}

static void render_callback(sinew_runner *r, const site *at, sinew_pose *out)
{
    const float weight = weight_of(r, at);
    site input = input_site(at, 0);
    sinew_evaluate_node(r, &input, out);
    if (!r->hooks || !r->hooks->on_pose)
        return;
    sinew_pose *changed = weight < 1 ? r->next_pose : out;
    sinew_pose_copy(out, changed);
    r->hooks->on_pose(r->hooks->user,
                      &(sinew_pose_request){((const effect *)at->node->own)->name,
                                            seconds_of_ticks(*(const double *)at->state), changed});
    if (weight < 1)
        sinew_pose_lerp(out, changed, weight, NULL, out);
}

const node_class sinew_callback_class = {
    build_callback,    NULL, advance_callback, gather, render_callback, sinew_pace_first_input,
    .measure = measure};
