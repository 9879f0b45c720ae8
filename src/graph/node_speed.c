/* The node that scales its input's time. */
#include "graph/build.h"

static bool build(builder *b, const sinew_node *plan, node *n)
{
    operand *speed = SINEW_NEW(b->arena, operand, 1);
    n->own = speed;
    return speed && sinew_build_operand(b, n->path, "speed", plan->speed, speed) &&
           sinew_lay_out_inputs(b, n, 0);
}

static float speed_of(const sinew_runner *r, const site *at)
{
    return operand_value(r, *(const operand *)at->node->own);
}

static bool mirrors(const site *at)
{
    return mirrors_phase(*(const operand *)at->node->own);
}

static site site_of(const site *at)
{
    site input = input_site(at, 0);
    input.phase = mirrors(at) ? 1 - input.phase : input.phase;
    return input;
}

static void start(sinew_runner *r, const site *at, const entry *how)
{
    site input = site_of(at);
    entry within = *how;
    within.backward = how->backward != (speed_of(r, at) < 0);
    sinew_start_node(r, &input, &within);
}

static sinew_travel advance(sinew_runner *r, const site *at, const step *by)
{
    site input = site_of(at);
    step within = *by;
    within.ticks = limit_ticks(by->ticks * speed_of(r, at));
    within.cycles = mirrors(at) ? -by->cycles : by->cycles;
    return advance_node(r, &input, &within);
}

static void gather(sinew_runner *r, const site *at, float weight)
{
    site input = site_of(at);
    gather_node(r, &input, weight);
}

static void pace(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum)
{
    const bool mirrored = mirrors(at);
    const pace_sum before = *sum;
    site input = site_of(at);
    pace_node(r, &input,
              (pace_query){mirrored ? -query->ahead : query->ahead, query->backward != mirrored,
                           query->weight,
                           query->speed * speed_in_group(r, *(const operand *)at->node->own)},
              1, sum);
    if (mirrored)
        sum->total.elapsed = before.total.elapsed + (sum->total.mean - before.total.mean) -
                             (sum->total.elapsed - before.total.elapsed);
}

static cursor locate(sinew_runner *r, const site *at)
{
    site input = site_of(at);
    cursor c = sinew_locate_node(r, &input);
    c.rate = limit_ticks(c.rate * speed_of(r, at));
    return c;
}

static bool find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out)
{
    (void)r;
    *out = (branch){site_of(at), 1};
    return index == 0;
}

const node_class sinew_speed_class = {build, start, advance, gather,
                                      NULL,  pace,  locate,  find_branch};
