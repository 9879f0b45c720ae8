#include "graph/node.h"

void sinew_start_branches(sinew_runner *r, const site *at, const entry *how)
{
    branch each;
    for (uint32_t i = 0; sinew_find_branch(r, at, i, &each); i++)
        sinew_start_node(r, &each.at, how);
}

void sinew_start_node(sinew_runner *r, const site *at, const entry *how)
{
    if (at->node->bytes == 0)
        return;
    memset(at->state, 0, at->node->bytes);
    (at->node->class->start ? at->node->class->start : sinew_start_branches)(r, at, how);
}

bool sinew_find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out)
{
    if (at->node->class->branch)
        return at->node->class->branch(r, at, index, out);
    if (index < at->node->input_count)
        *out = (branch){input_site(at, index), 1};
    return index < at->node->input_count;
}

cursor sinew_locate_node(sinew_runner *r, const site *at)
{
    if (at->node->class->locate)
        return at->node->class->locate(r, at);
    cursor c = {.cycles = 1, .clip = SINEW_NONE};
    branch each;
    for (uint32_t i = 0; !c.lasts && sinew_find_branch(r, at, i, &each); i++)
        c = i == 0 ? sinew_locate_node(r, &each.at) : lasting_cursor(r, &each.at, c);
    return c;
}

presence sinew_measure_node(sinew_runner *r, const site *at)
{
    if (!at->node->may_be_nothing)
        return (presence){1, true};
    if (at->node->class->measure)
        return at->node->class->measure(r, at);
    presence sum = {0};
    branch each;
    for (uint32_t i = 0; sinew_find_branch(r, at, i, &each); i++)
        add_presence(r, &each.at, each.weight, &sum);
    return sum;
}

void sinew_pace_first_input(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum)
{
    site input = input_site(at, 0);
    pace_node(r, &input, *query, 1, sum);
}

double sinew_ticks_until(cursor c, double way, double cycles)
{
    /* Played backward, a node starts at 1. */
    const bool backward = c.rate != 0 && way != 0 ? (c.rate < 0) != (way < 0) : c.backward;
    double played = backward ? 1 - c.cycles : c.cycles;
    double left = (c.runs_on ? cycles : SINEW_MIN(cycles, 1)) - played;
    /* One that is less than a tick past it in this lap is still there. */
    if (left < 0 && c.repeats && cycles <= 1)
        left -= (double)round_down(left + SINEW_MIN(fabs(c.rate), 0.5));
    if (left <= 0)
        return 0;
    /* Rounding must not add a tick to a whole number of them. */
    return c.rate != 0 ? ceil(left / fabs(c.rate) - 0.01) : INFINITY;
}
