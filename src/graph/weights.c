#include "graph/weights.h"

#include "graph/points.h"

#include <stdlib.h>

static bool build_set(builder *b, const sinew_node *plan, const node *n, weigher *w)
{
    operand *weights = SINEW_NEW(b->arena, operand, w->count);
    uint32_t i = 0;
    w->weights = weights;
    for (const sinew_input *input = plan->inputs; weights && input; input = input->next, i++) {
        const char *path = sinew_record_path(b, n, "inputs", i);
        if (!path ||
            !sinew_build_bounded(b, path, "weight", input->weight, 0, FLT_MAX, &weights[i]))
            return false;
    }
    return weights != NULL;
}

static int compare_stations(const void *a, const void *b)
{
    const station *left = a, *right = b;
    return (left->x > right->x) - (left->x < right->x);
}

static bool build_space(builder *b, const sinew_node *plan, const node *n, weigher *w)
{
    if (w->count > MOST_PLANE_POINTS)
        return FAIL_AT(b, n->path, "inputs", "there are more than %d", MOST_PLANE_POINTS);
    sinew_vec2 points[MOST_PLANE_POINTS];
    const sinew_input *input = plan->inputs;
    for (uint32_t i = 0; i < w->count; i++, input = input->next) {
        const char *path = sinew_record_path(b, n, "inputs", i);
        points[i] = plan->kind == SINEW_NODE_LERP       ? (sinew_vec2){(float)i, 0}
                    : plan->kind == SINEW_NODE_SPACE_1D ? (sinew_vec2){input->at.x, 0}
                                                        : input->at;
        if (!path || !sinew_check_number(b, path, "x", points[i].x, -1e9f, 1e9f) ||
            !sinew_check_number(b, path, "y", points[i].y, -1e9f, 1e9f))
            return false;
        for (uint32_t other = 0; other < i; other++)
            if (points[other].x == points[i].x && points[other].y == points[i].y)
                return FAIL_AT(b, path, NULL, "input %u is at the same place", other);
    }
    if (plan->kind == SINEW_NODE_SPACE_2D)
        return sinew_plane_build(b->arena, points, w->count, &w->plane);
    station *stations = SINEW_NEW(b->arena, station, w->count);
    if (!stations)
        return false;
    for (uint32_t i = 0; i < w->count; i++)
        stations[i] = (station){points[i].x, i};
    qsort(stations, w->count, sizeof *stations, compare_stations);
    w->stations = stations;
    return true;
}

bool sinew_weigher_build(builder *b, const sinew_node *plan, const node *n, weigher *out)
{
    const bool lerp = plan->kind == SINEW_NODE_LERP, set = plan->kind == SINEW_NODE_SET;
    *out = (weigher){.count = n->input_count,
                     .weighing = (uint32_t)b->graph->blend_widths.count,
                     .x = {0, SINEW_NONE},
                     .y = {0, SINEW_NONE},
                     .normalize = plan->normalize};
    if (!SINEW_PUSH(b->arena, &b->graph->blend_widths, set ? n->input_count : 3))
        return false;
    if (set)
        return build_set(b, plan, n, out);
    return (lerp ? sinew_build_bounded(b, n->path, "weight", plan->weight, 0, 1, &out->x)
                 : sinew_build_operand(b, n->path, "x", plan->x, &out->x)) &&
           (plan->kind != SINEW_NODE_SPACE_2D ||
            sinew_build_operand(b, n->path, "y", plan->y, &out->y)) &&
           build_space(b, plan, n, out);
}

bool sinew_weigher_may_fall_short(const weigher *w)
{
    double least = 0;
    for (uint32_t i = 0; w->weights && i < w->count; i++)
        least += w->weights[i].parameter == SINEW_NONE ? w->weights[i].constant : 0;
    return w->weights && least <= (w->normalize ? 0 : 1 - FLT_EPSILON);
}

static uint32_t weigh_set(const sinew_runner *r, const weigher *w, weighing *out)
{
    portion *shares = out->shares;
    double total = 0;
    for (uint32_t i = 0; i < w->count; i++) {
        shares[i] = (portion){i, operand_value(r, w->weights[i])};
        total += SINEW_MAX(shares[i].weight, 0);
    }
    for (uint32_t i = 0; total > !w->normalize && i < w->count; i++)
        shares[i].weight = (float)(SINEW_MAX(shares[i].weight, 0) / total);
    out->unfilled = total > !w->normalize || total > 1 - FLT_EPSILON ? 0 : (float)(1 - total);
    return w->count;
}

static uint32_t weigh_line(const weigher *w, float x, portion shares[2])
{
    const station *low = w->stations, *last = low + w->count - 1;
    while (low < last && low[1].x <= x)
        low++;
    shares[0] = (portion){low->input, 1};
    if (low == last || x <= low->x)
        return 1;
    shares[1] = (portion){low[1].input, (x - low->x) / (low[1].x - low->x)};
    shares[0].weight -= shares[1].weight;
    return 2;
}

void sinew_weigh_anew(const sinew_runner *r, const weigher *w, sinew_vec2 at, weighing *latest)
{
    portion *shares = latest->shares;
    uint32_t count = w->weights    ? weigh_set(r, w, latest)
                     : w->stations ? weigh_line(w, at.x, shares)
                                   : sinew_plane_weigh(&w->plane, at, shares);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        portion next = shares[i];
        if (!(next.weight > 0))
            continue;
        uint32_t place = kept++;
        for (; place > 0 && shares[place - 1].weight < next.weight; place--)
            shares[place] = shares[place - 1];
        shares[place] = next;
    }
    latest->at = at;
    latest->count = kept;
}
