/* The simplest nodes that change their input's pose: by setting a channel, or by calling the
 * program. */
#include "graph/effect.h"
#include "rig/ragdoll/ragdoll.h"

/* Of a channel, either way, so that sums of them stay finite. */
#define MOST_VALUE 1e9f

void *sinew_effect_build(builder *b, const sinew_node *plan, node *n, size_t size,
                         size_t state_bytes)
{
    effect *own = sinew_arena_new(b->arena, 1, size);
    if (!own)
        return NULL;
    own->name = sinew_arena_string(b->arena, plan->name);
    n->own = own;
    n->most_terms++;
    return own->name &&
                   sinew_build_bounded(b, n->path, "weight", plan->weight, 0, 1, &own->weight) &&
                   sinew_lay_out_inputs(b, n, state_bytes)
               ? own
               : NULL;
}

sinew_travel sinew_effect_advance(sinew_runner *r, const site *at, const step *by)
{
    site input = input_site(at, 0);
    return advance_node(r, &input, by);
}

void sinew_effect_gather(sinew_runner *r, const site *at, float weight)
{
    site input = input_site(at, 0);
    if (effect_weight(r, at) == 0 || !sinew_gather_whole(r, at, weight))
        gather_node(r, &input, weight);
}

presence sinew_effect_measure(sinew_runner *r, const site *at)
{
    site input = input_site(at, 0);
    const presence below = sinew_measure_node(r, &input);
    return (presence){below.share, below.any || effect_weight(r, at) > 0};
}

typedef struct channel_effect {
    effect effect;
    operand value;
    bool add;
    SINEW_LIST(uint32_t) channels;
} channel_effect;

static bool build_channel(builder *b, const sinew_node *plan, node *n)
{
    channel_effect *own = sinew_effect_build(b, plan, n, sizeof *own, 0);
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
    const channel_effect *own = at->node->own;
    const float value = float_clamp(operand_value(r, own->value), -MOST_VALUE, MOST_VALUE),
                weight = effect_weight(r, at);
    evaluate_input(r, at, out);
    for (size_t i = 0; i < own->channels.count; i++) {
        float *channel = &out->channels[own->channels.items[i]];
        *channel = *channel * (own->add ? 1 : 1 - weight) + value * weight;
    }
}

const node_class sinew_channel_class =
    EFFECT_CLASS(build_channel, sinew_effect_advance, render_channel);

/* The state of one that calls the program is the ticks since it started. */
static bool build_callback(builder *b, const sinew_node *plan, node *n)
{
    return sinew_effect_build(b, plan, n, sizeof(effect), sizeof(double)) != NULL;
}

static sinew_travel advance_callback(sinew_runner *r, const site *at, const step *by)
{
    *(double *)at->state += by->ticks;
    return sinew_effect_advance(r, at, by);
}

static sinew_pose_request request_for(const site *at, sinew_pose *pose)
{
    return (sinew_pose_request){((const effect *)at->node->own)->name,
                                seconds_of_ticks(*(const double *)at->state), pose};
}

static void render_callback(sinew_runner *r, const site *at, sinew_pose *out)
{
    const float weight = effect_weight(r, at);
    evaluate_input(r, at, out);
    if (!r->hooks || !r->hooks->on_pose)
        return;
    const sinew_pose_request request = request_for(at, weight < 1 ? r->next_pose : out);
    sinew_pose_copy(out, request.pose);
    r->hooks->on_pose(r->hooks->user, &request);
    if (weight < 1)
        sinew_pose_lerp(out, request.pose, weight, NULL, out);
}

const node_class sinew_callback_class =
    EFFECT_CLASS(build_callback, advance_callback, render_callback);

static bool build_ragdoll(builder *b, const sinew_node *plan, node *n)
{
    if (!b->graph->ragdoll)
        b->graph->ragdoll = sinew_ragdoll_place(b->arena, b->graph->model, NULL);
    return b->graph->ragdoll ? build_callback(b, plan, n) : BLAME_AT(b, n->path, NULL);
}

static void render_ragdoll(sinew_runner *r, const site *at, sinew_pose *out)
{
    const sinew_pose_request request = request_for(at, out);
    evaluate_input(r, at, out);
    const sinew_placement *bodies =
        r->hooks && r->hooks->find_bodies ? r->hooks->find_bodies(r->hooks->user, &request) : NULL;
    if (bodies)
        sinew_ragdoll_to_pose(r->graph->ragdoll, bodies, NULL, effect_weight(r, at), out);
}

const node_class sinew_ragdoll_class =
    EFFECT_CLASS(build_ragdoll, advance_callback, render_ragdoll);

typedef struct retarget_effect {
    effect effect;
    const sinew_mask *mask;
} retarget_effect;

static bool build_retarget(builder *b, const sinew_node *plan, node *n)
{
    retarget_effect *own = sinew_effect_build(b, plan, n, sizeof *own, sizeof(double));
    return own && sinew_find_mask(b, n->path, plan->mask, &own->mask);
}

static void render_retarget(sinew_runner *r, const site *at, sinew_pose *out)
{
    const sinew_pose_request request = request_for(at, out);
    evaluate_input(r, at, out);
    const sinew_foreign_pose source = r->hooks && r->hooks->find_source
                                          ? r->hooks->find_source(r->hooks->user, &request)
                                          : (sinew_foreign_pose){0};
    if (source.retarget && source.pose &&
        sinew_retarget_pose(source.retarget, source.pose, r->next_pose))
        sinew_pose_lerp(out, r->next_pose, effect_weight(r, at),
                        ((const retarget_effect *)at->node->own)->mask, out);
}

const node_class sinew_retarget_class =
    EFFECT_CLASS(build_retarget, advance_callback, render_retarget);
