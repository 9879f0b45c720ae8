/* A queue's state is its fades, a slot for each, the requests that wait, and then its input's. A
 * slot with no clip stands for the input, which always runs. */
#include "graph/build.h"
#include "graph/fades.h"
#include "graph/playing.h"
#include "graph/queue.h"
#include "graph/terms.h"

enum { MOST_WAITING = 1024 };

typedef struct order {
    uint32_t clip;
    sinew_play_mode mode;
    float speed, fade;
    int32_t priority;
} order;

typedef struct slot {
    sinew_clock clock;
    order order;
    uint32_t unused;
} slot;

typedef struct backlog {
    uint32_t count;
    order orders[]; /* the next first */
} backlog;

typedef struct queue {
    uint32_t max_playing, capacity;
} queue;

static bool build(builder *b, const sinew_node *plan, node *n)
{
    queue *q = SINEW_NEW(b->arena, queue, 1);
    if (!q ||
        !sinew_check_number(b, n->path, "max_playing", (float)plan->max_playing, 2, MOST_FADES) ||
        !sinew_check_number(b, n->path, "capacity", (float)plan->capacity, 1, MOST_WAITING))
        return false;
    for (uint32_t clip = 0; clip < b->clips.count; clip++)
        if (!sinew_build_reel(b, clip))
            return false;
    *q = (queue){plan->max_playing, plan->capacity};
    n->own = q;
    n->most_terms += q->max_playing;
    return sinew_lay_out_inputs(b, n,
                                fade_stack_bytes(q->max_playing) + q->max_playing * sizeof(slot) +
                                    sizeof(backlog) + q->capacity * sizeof(order));
}

static fade_stack *fades_of(const site *at)
{
    return (fade_stack *)at->state;
}

static slot *slot_at(const site *at, uint32_t index)
{
    return (slot *)(at->state + fade_stack_bytes(((const queue *)at->node->own)->max_playing)) +
           index;
}

static slot *latest_slot(const site *at)
{
    return slot_at(at, latest_fade(fades_of(at))->slot);
}

static backlog *backlog_of(const site *at)
{
    return (backlog *)slot_at(at, ((const queue *)at->node->own)->max_playing);
}

bool sinew_queue_add(const sinew_runner *r, const site *at, const sinew_request *request)
{
    backlog *waiting = backlog_of(at);
    if (waiting->count == ((const queue *)at->node->own)->capacity ||
        (request->clip != SINEW_NONE && !sinew_model_clip(r->graph->model, request->clip)) ||
        (unsigned)request->mode > SINEW_PLAY_PING_PONG || !isfinite(request->speed) ||
        !isfinite(request->fade) || request->fade < 0)
        return false;
    /* A stop goes before its own priority too, but not before the clip that is about to start. */
    const bool stops = request->clip == SINEW_NONE;
    const uint32_t starting = latest_slot(at)->order.clip == SINEW_NONE;
    uint32_t place = waiting->count++;
    for (; place > 0 && waiting->orders[place - 1].priority <
                            (int64_t)request->priority + (stops && place > starting);
         place--)
        waiting->orders[place] = waiting->orders[place - 1];
    waiting->orders[place] =
        (order){request->clip, request->mode, request->speed, request->fade, request->priority};
    return true;
}

static void begin(const sinew_runner *r, const site *at, order next, bool backward)
{
    slot *s = slot_at(
        at, sinew_fades_push(fades_of(at), 0, (double)sinew_ticks_of_float(next.fade), 0, false));
    *s = (slot){.order = next};
    backward = backward != (next.speed < 0);
    if (next.clip != SINEW_NONE)
        s->clock = clock_set(
            sinew_spot_at(&r->graph->reels[next.clip]->line, next.mode, backward, SINEW_CYCLES),
            backward);
}

static void start(sinew_runner *r, const site *at, const entry *how)
{
    site input = input_site(at, 0);
    begin(r, at, (order){.clip = SINEW_NONE}, false);
    sinew_start_node(r, &input, how);
}

static cursor locate(sinew_runner *r, const site *at)
{
    const slot *s = latest_slot(at);
    site input = input_site(at, 0);
    return s->order.clip == SINEW_NONE
               ? sinew_locate_node(r, &input)
               : locate_spot(r->graph->reels[s->order.clip], s->order.mode, clock_spot(&s->clock),
                             s->order.speed, clock_runs_back(&s->clock));
}

/* What follows the latest clip: the first that waits, or else the input. */
static order next_order(const site *at)
{
    const backlog *waiting = backlog_of(at);
    return waiting->count > 0 ? waiting->orders[0]
                              : (order){.clip = SINEW_NONE, .fade = latest_slot(at)->order.fade};
}

/* A clip that plays once gives way when the next fade can end with it, but not before its middle.
 */
static double find_wait(sinew_runner *r, const site *at, double way, double fade_ticks)
{
    const order now = latest_slot(at)->order, next = next_order(at);
    const bool any = backlog_of(at)->count > 0;
    if (now.clip == SINEW_NONE)
        return any ? 0 : INFINITY;
    const bool repeats = now.mode != SINEW_PLAY_ONCE;
    if (any && (repeats || next.clip == SINEW_NONE ? next.priority >= now.priority
                                                   : next.priority > now.priority))
        return 0;
    if (repeats)
        return INFINITY;
    cursor c = locate(r, at);
    double before_end = sinew_ticks_until(c, way, 1) - fade_ticks,
           middle = sinew_ticks_until(c, way, 0.5);
    /* Even a clip of no length plays, so that its events fire. */
    return SINEW_MAX(SINEW_MAX(before_end, middle), latest_slot(at)->clock.fraction & CLOCK_FRESH);
}

static uint32_t find_due(sinew_runner *r, const site *at, double way, bool only_later,
                         double *ticks)
{
    (void)only_later; /* it runs out of requests instead */
    const double fade_ticks = (double)sinew_ticks_of_float(next_order(at).fade),
                 wait = find_wait(r, at, way, fade_ticks);
    if (wait > *ticks ||
        !fades_allow(fades_of(at), ((const queue *)at->node->own)->max_playing, fade_ticks, wait))
        return SINEW_NONE;
    *ticks = wait;
    return 0;
}

static void take(sinew_runner *r, const site *at, bool backward, uint32_t due)
{
    backlog *waiting = backlog_of(at);
    (void)due;
    begin(r, at, next_order(at), backward);
    if (waiting->count > 0)
        memmove(waiting->orders, waiting->orders + 1, --waiting->count * sizeof(order));
}

static float weight_of_input(const site *at, const float *weights)
{
    const fade_stack *stack = fades_of(at);
    float weight = 0;
    for (uint32_t i = 0; i < stack->count; i++)
        weight += slot_at(at, stack->fades[i].slot)->order.clip == SINEW_NONE ? weights[i] : 0;
    return weight;
}

static sinew_travel play(sinew_runner *r, const site *at, const step *by, const float *weights)
{
    const fade_stack *stack = fades_of(at);
    const site input = input_site(at, 0);
    const float of_input = weight_of_input(at, weights);
    step within = step_within(by, of_input);
    sinew_travel travel = travel_add(NO_TRAVEL, advance_node(r, &input, &within), of_input);
    for (uint32_t i = 0; i < stack->count; i++) {
        slot *s = slot_at(at, stack->fades[i].slot);
        const reel *played = s->order.clip == SINEW_NONE ? NULL : r->graph->reels[s->order.clip];
        passage covered;
        within = step_within(by, weights[i]);
        if (played && sinew_clock_advance(&s->clock, &played->line, s->order.mode,
                                          by->ticks * s->order.speed, &covered))
            travel = travel_add(travel, report_passage(r, played, s->order.mode, &covered, &within),
                                weights[i]);
    }
    return travel;
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    return advance_switcher(r, at, by, (switcher){find_due, take, play}, UINT32_MAX);
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    const fade_stack *stack = fades_of(at);
    const site input = input_site(at, 0);
    float weights[MOST_FADES];
    sinew_fades_weigh(stack, weights);
    gather_node(r, &input, weight * weight_of_input(at, weights));
    for (uint32_t i = 0; i < stack->count; i++) {
        const slot *s = slot_at(at, stack->fades[i].slot);
        if (s->order.clip != SINEW_NONE)
            gather_layer(r, s->order.clip,
                         spot_seconds(&r->graph->reels[s->order.clip]->line, s->order.mode,
                                      clock_spot(&s->clock)),
                         weight * weights[i]);
    }
}

static bool find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out)
{
    float weights[MOST_FADES];
    (void)r;
    sinew_fades_weigh(fades_of(at), weights);
    *out = (branch){input_site(at, 0), weight_of_input(at, weights)};
    return index == 0;
}

static void inspect(const site *at, sinew_node_status *status)
{
    status->fade = fade_progress(latest_fade(fades_of(at)), 0);
    status->waiting = backlog_of(at)->count;
}

static presence measure(sinew_runner *r, const site *at)
{
    branch input;
    find_branch(r, at, 0, &input);
    presence sum = {1 - input.weight, false};
    for (uint32_t i = 0; i < fades_of(at)->count; i++)
        sum.any = sum.any || slot_at(at, fades_of(at)->fades[i].slot)->order.clip != SINEW_NONE;
    add_presence(r, &input.at, input.weight, &sum);
    return sum;
}

const node_class sinew_queue_class = {build, start,  advance,     gather,  NULL,
                                      NULL,  locate, find_branch, inspect, measure};
