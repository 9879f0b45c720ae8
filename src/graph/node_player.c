/* The nodes that play one clip, or nothing. A player's state is its clock, unless it is driven. */
#include "graph/build.h"
#include "graph/followers.h"
#include "graph/playing.h"

typedef struct player {
    reel reel;
    sinew_play_mode mode;
    float start;
    operand speed;
    uint32_t time; /* the parameter that is its clock, or SINEW_NONE */
    sinew_time_unit unit;
} player;

/* The speeds that a group's clips are weighed at, so that its sums stay finite. */
#define SLOWEST 1e-30
#define FASTEST 1e30

static bool check_clock(const builder *b, const sinew_node *plan, const node *n)
{
    const char *idle = plan->speed.parameter || plan->speed.constant != 1 ? "speed"
                       : plan->start != 0                                 ? "start"
                                                                          : NULL;
    if (plan->time)
        return !idle || FAIL_AT(b, n->path, idle, "it can do nothing, since \"time\" is the clock");
    return plan->unit == SINEW_SECONDS || FAIL_AT(b, n->path, "unit", "it needs a \"time\"");
}

static bool build(builder *b, const sinew_node *plan, node *n)
{
    player *p = SINEW_NEW(b->arena, player, 1);
    uint32_t clip;
    operand time;
    if (!p || !sinew_find_clip(b, n->path, NULL, plan->clip, &clip) ||
        !sinew_build_operand(b, n->path, "speed", plan->speed, &p->speed) ||
        !sinew_build_operand(b, n->path, "time", (sinew_value){0, plan->time}, &time) ||
        !sinew_check_number(b, n->path, "start", plan->start, 0, 1) || !check_clock(b, plan, n))
        return false;
    const reel *played = sinew_build_reel(b, clip);
    if (!played)
        return false;
    *p = (player){*played, plan->mode, plan->start, p->speed, time.parameter, plan->unit};
    n->own = p;
    n->driven = n->driven && !plan->time;
    n->cycles = plan->mode == SINEW_PLAY_PING_PONG ? 2 : played->gait.cycles;
    n->most_terms = 1;
    return sinew_lay_out_inputs(b, n, n->driven ? 0 : sizeof(sinew_clock));
}

static sinew_clock *clock_of(const site *at)
{
    return (sinew_clock *)at->state;
}

/* That it goes through a group's phase. */
static double way_of(const player *p)
{
    return mirrors_phase(p->speed) ? -1 : 1;
}

static spot spot_at_phase(const player *p, double phase)
{
    return sinew_gait_spot(&p->reel.gait, &p->reel.line, p->mode, phase);
}

static spot spot_of_parameter(const sinew_runner *r, const player *p)
{
    return sinew_spot_at(&p->reel.line, p->mode, r->parameters[p->time], p->unit);
}

static double own_phase(const site *at)
{
    const player *p = at->node->own;
    if (!at->node->driven)
        return sinew_gait_phase(&p->reel.gait, &p->reel.line, p->mode, clock_spot(clock_of(at)));
    return (way_of(p) < 0 ? 1 - at->phase : at->phase) + p->start;
}

static spot own_spot(const site *at)
{
    return at->node->driven ? spot_at_phase(at->node->own, own_phase(at))
                            : clock_spot(clock_of(at));
}

static void start(sinew_runner *r, const site *at, const entry *how)
{
    const player *p = at->node->own;
    double time = how->time;
    const bool backward = how->backward != (operand_value(r, p->speed) < 0);
    if (how->kind == ENTER_AFTER)
        time = backward ? 1 - (time + p->start) : time + p->start;
    *clock_of(at) =
        clock_set(p->time != SINEW_NONE ? spot_of_parameter(r, p)
                  : how->kind == ENTER_AT_PHASE
                      ? spot_at_phase(p, time)
                      : sinew_spot_at(&p->reel.line, p->mode, time,
                                      how->kind == ENTER_AT_SECONDS ? SINEW_SECONDS : SINEW_CYCLES),
                  backward);
}

/* Returns false if it does not move. */
static bool move(const sinew_runner *r, const site *at, const step *by, passage *covered)
{
    const player *p = at->node->own;
    if (p->time != SINEW_NONE)
        return sinew_clock_move_to(clock_of(at), spot_of_parameter(r, p), covered);
    if (!by->synced)
        return sinew_clock_advance(clock_of(at), &p->reel.line, p->mode,
                                   by->ticks * operand_value(r, p->speed), covered);
    double from = own_phase(at), cycles = by->cycles * way_of(p);
    spot to = spot_at_phase(p, from + cycles);
    if (!at->node->driven)
        return cycles != 0 && sinew_clock_move_to(clock_of(at), to, covered);
    *covered = (passage){spot_at_phase(p, from), to, by->fresh, cycles < 0};
    return cycles != 0;
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    const player *p = at->node->own;
    passage covered;
    return move(r, at, by, &covered) ? report_passage(r, &p->reel, p->mode, &covered, by)
                                     : NO_TRAVEL;
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    const player *p = at->node->own;
    gather_layer(r, p->reel.line.clip, spot_seconds(&p->reel.line, p->mode, own_spot(at)), weight);
}

/* One that has no length has no say in the group's pace. */
static void pace(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum)
{
    const player *p = at->node->own;
    const double way = way_of(p), speed = query->speed * speed_in_group(r, p->speed);
    if (p->time != SINEW_NONE || lap_ticks(&p->reel.line, p->mode) == 0)
        return;
    const double phase = own_phase(at) + way * query->ahead;
    stretch own = sinew_gait_stretch(&p->reel.gait, &p->reel.line, p->mode, phase,
                                     query->backward != (way < 0));
    if (at->node->driven && p->start != 0)
        own.elapsed -=
            sinew_gait_stretch(&p->reel.gait, &p->reel.line, p->mode, p->start, false).elapsed;
    const double pace = fabs(speed) > SLOWEST ? SINEW_MIN(fabs(speed), FASTEST) : SLOWEST;
    const double factor = speed == 1 ? query->weight : query->weight / pace;
    sum->total.slope += factor * own.slope;
    sum->total.mean += factor * own.mean;
    sum->total.elapsed += factor * (way < 0 ? own.mean - own.elapsed : own.elapsed);
    sum->total.room = SINEW_MIN(sum->total.room, own.room);
    sum->weight += query->weight;
    sum->reversed += speed < 0 ? query->weight : 0;
    sum->halted = sum->halted || !(fabs(speed) > 0);
}

static cursor locate(sinew_runner *r, const site *at)
{
    const player *p = at->node->own;
    bool owned = p->time != SINEW_NONE;
    cursor c = locate_spot(&p->reel, p->mode, own_spot(at), owned ? 0 : operand_value(r, p->speed),
                           !at->node->driven && clock_runs_back(clock_of(at)));
    c.repeats = c.repeats && !owned;
    c.backward = c.backward && !owned;
    return c;
}

const node_class sinew_player_class = {build, start, advance, gather, NULL, pace, locate};

bool sinew_player_as_follower(const node *n, follower *out)
{
    enum { MOST_BEATS = 8 }; /* which are searched one by one */
    const player *p = n->own;
    if (n->class != &sinew_player_class || !n->driven || p->mode != SINEW_PLAY_LOOP ||
        p->start != 0 || p->speed.parameter != SINEW_NONE || !(p->speed.constant > 0) ||
        p->reel.line.period == 0 || p->reel.gait.cycles != 1 ||
        p->reel.gait.beat_count > MOST_BEATS)
        return false;
    *out = (follower){p->reel.gait.beats, (double)p->reel.line.period, 1.0 / p->speed.constant,
                      p->reel.line.clip};
    return true;
}

static bool build_rest(builder *b, const sinew_node *plan, node *n)
{
    (void)b, (void)plan;
    n->may_be_nothing = true;
    n->most_terms = 1;
    return true;
}

static sinew_travel advance_rest(sinew_runner *r, const site *at, const step *by)
{
    (void)r, (void)at, (void)by;
    return NO_TRAVEL;
}

static void gather_rest(sinew_runner *r, const site *at, float weight)
{
    (void)at;
    gather_layer(r, SINEW_NONE, 0, weight);
}

const node_class sinew_rest_class = {build_rest, NULL, advance_rest, gather_rest};
