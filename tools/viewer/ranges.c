#include "ranges.h"

#include "render/vectors.h"

#include <stdlib.h>

typedef struct search {
    const char *name;
    sinew_vec2 range;
} search;

static void cover(search *s, const char *parameter, float from, float to)
{
    if (!parameter || strcmp(parameter, s->name) != 0)
        return;
    widen(&s->range.x, &s->range.y, from);
    widen(&s->range.x, &s->range.y, to);
}

static void cover_point(search *s, const sinew_point *point, float size)
{
    cover(s, point->x.parameter, -size, size);
    cover(s, point->y.parameter, -size, size);
    cover(s, point->z.parameter, -size, size);
}

/* Reaches well to both sides of each number that the parameter is compared with. */
static void cover_condition(search *s, const char *when)
{
    static const char apart[] = " <>=!&|";
    bool is_about_it = false;
    for (size_t length; when && *(when += strspn(when, apart)); when += length) {
        char *end;
        const float number = strtof(when, &end);
        length = strcspn(when, apart);
        if (is_about_it && end == when + length && isfinite(2 * number))
            cover(s, s->name, number == 0 ? -1 : 0, number == 0 ? 1 : 2 * number);
        is_about_it = strlen(s->name) == length && strncmp(when, s->name, length) == 0;
    }
}

sinew_vec2 find_range(const sinew_blueprint *blueprint, const sinew_parameter *parameter,
                      float size)
{
    search s = {parameter->name, {parameter->initial, parameter->initial}};
    for (const sinew_node *n = blueprint->nodes; n; n = n->next) {
        cover(&s, n->weight.parameter, 0, 1);
        cover(&s, n->value.parameter, 0, 1);
        cover(&s, n->speed.parameter, 0, 2);
        cover(&s, n->heading.parameter, -180 * DEGREE, 180 * DEGREE);
        cover(&s, n->time, 0, n->unit == SINEW_CYCLES ? 1 : 5);
        cover_point(&s, &n->target, size);
        cover_point(&s, &n->pole, size);
        cover_point(&s, &n->position, size);
        for (const sinew_input *input = n->inputs; input; input = input->next) {
            cover(&s, input->weight.parameter, 0, 1);
            cover(&s, n->x.parameter, input->at.x, input->at.x);
            cover(&s, n->y.parameter, input->at.y, input->at.y);
        }
        for (const sinew_node_leg *leg = n->legs; leg; leg = leg->next)
            cover(&s, leg->ground.parameter, -size / 4, size / 4);
        for (const sinew_transition *t = n->transitions; t; t = t->next)
            cover_condition(&s, t->when);
    }
    return s.range.x < s.range.y ? s.range : (sinew_vec2){s.range.x - 1, s.range.y + 1};
}
