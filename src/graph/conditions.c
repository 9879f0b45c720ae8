#include "graph/conditions.h"

#include "graph/build.h"

typedef struct parser {
    const builder *b;
    const char *at;
} parser;

static void skip_space(parser *p)
{
    p->at += strspn(p->at, " \t\r\n");
}

static bool take_symbol(parser *p, const char *symbol)
{
    skip_space(p);
    bool there = strncmp(p->at, symbol, strlen(symbol)) == 0;
    p->at += there ? strlen(symbol) : 0;
    return there;
}

static bool take_word(parser *p, const char *word)
{
    skip_space(p);
    return strcspn(p->at, NAME_STOPS) == strlen(word) && take_symbol(p, word);
}

static bool fail_before(parser *p, const char *wanted)
{
    skip_space(p);
    return *p->at ? sinew_fail(p->b->context, "%s should come before \"%s\"", wanted, p->at)
                  : sinew_fail(p->b->context, "%s should come at its end", wanted);
}

static bool take_parameter(parser *p, uint32_t *parameter)
{
    skip_space(p);
    size_t length = strcspn(p->at, NAME_STOPS);
    if (length == 0)
        return fail_before(p, "a parameter");
    const char *name = sinew_arena_text(p->b->scratch, p->at, length);
    p->at += length;
    return name &&
           sinew_look_up(p->b->context, p->b->graph->parameter_names, "parameter", name, parameter);
}

/* The power of ten that text such as "e-3" stands for, or NaN. */
static double read_exponent(const char *at, const char *end)
{
    if (at == end)
        return 1;
    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    if ((*at != 'e' && *at != 'E') || digits >= end || digits + strspn(digits, "0123456789") != end)
        return NAN;
    int count = 0;
    for (; digits < end; digits++)
        count = SINEW_MIN(count * 10 + (*digits - '0'), DBL_MAX_10_EXP);
    double power = 1;
    while (count-- > 0)
        power *= 10;
    return at[1] == '-' ? 1 / power : power;
}

/* Decimals, read without the locale. */
static bool take_number(parser *p, float *number)
{
    skip_space(p);
    const char *at = p->at + (*p->at == '-' || *p->at == '+'), *end = at + strcspn(at, NAME_STOPS);
    double digits = 0, divisor = 1;
    bool fraction = false, any = false;
    for (; at < end && ((*at >= '0' && *at <= '9') || (*at == '.' && !fraction)); at++) {
        digits = *at == '.' ? digits : digits * 10 + (*at - '0');
        divisor *= fraction ? 10 : 1;
        any = any || *at != '.';
        fraction = fraction || *at == '.';
    }
    const double size = digits / divisor * read_exponent(at, end);
    if (!any || !(size <= FLT_MAX))
        return false;
    *number = (float)(*p->at == '-' ? -size : size);
    p->at = end;
    return true;
}

static uint8_t take_operator(parser *p)
{
    static const struct {
        const char *symbol;
        uint8_t outcomes;
    } operators[] = {{"<=", IF_BELOW | IF_EQUAL},
                     {">=", IF_ABOVE | IF_EQUAL},
                     {"!=", IF_BELOW | IF_ABOVE},
                     {"==", IF_EQUAL},
                     {"<", IF_BELOW},
                     {">", IF_ABOVE}};
    for (size_t i = 0; i < SINEW_COUNT(operators); i++)
        if (take_symbol(p, operators[i].symbol))
            return operators[i].outcomes;
    return 0;
}

static bool check_type(const parser *p, uint32_t index, bool compared)
{
    const sinew_parameter *parameter = &p->b->graph->parameters[index];
    if (compared && parameter->type != SINEW_PARAMETER_NUMBER)
        return sinew_fail(p->b->context,
                          "\"%s\" is no number to compare; write it alone, or after not",
                          parameter->name);
    return compared || parameter->type != SINEW_PARAMETER_NUMBER ||
           sinew_fail(p->b->context, "\"%s\" is a number, to compare as in \"%s > 0\"",
                      parameter->name, parameter->name);
}

static bool take_comparison(parser *p, comparison *c)
{
    const bool negated = take_word(p, "not") || take_symbol(p, "!");
    *c = (comparison){.other = {0, SINEW_NONE}};
    if (!take_parameter(p, &c->parameter))
        return false;
    c->outcomes = take_operator(p);
    if (!check_type(p, c->parameter, c->outcomes != 0))
        return false;
    if (c->outcomes && !take_number(p, &c->other.constant) &&
        !(take_parameter(p, &c->other.parameter) && check_type(p, c->other.parameter, true)))
        return false;
    c->outcomes = c->outcomes ? c->outcomes : IF_ABOVE;
    c->outcomes ^= negated ? IF_BELOW | IF_EQUAL | IF_ABOVE : 0;
    c->is_trigger = p->b->graph->parameters[c->parameter].type == SINEW_PARAMETER_TRIGGER;
    p->b->graph->most_trigger_uses += c->is_trigger;
    return true;
}

bool sinew_condition_parse(const builder *b, const char *text, condition *out)
{
    parser p = {b, text ? text : ""};
    skip_space(&p);
    for (bool more = *p.at; more;) {
        comparison c;
        if (!take_comparison(&p, &c))
            return false;
        c.ends_clause = !take_word(&p, "and") && !take_symbol(&p, "&&");
        more = !c.ends_clause || take_word(&p, "or") || take_symbol(&p, "||");
        if (!SINEW_PUSH(b->arena, out, c))
            return false;
    }
    return !*p.at || fail_before(&p, "\"and\" or \"or\"");
}

/* "not hit" uses none. */
static bool uses_trigger(const comparison *c)
{
    return c->is_trigger && c->outcomes == IF_ABOVE;
}

/* From the first comparison, if there is one clause. Every state has room for a parameter 0. */
gate sinew_condition_gate(const condition *c)
{
    const comparison *first = c->items;
    bool usable = c->count > 0 && first->other.parameter == SINEW_NONE &&
                  (!first->is_trigger || uses_trigger(first));
    for (size_t i = 0; i + 1 < c->count; i++)
        usable = usable && !c->items[i].ends_clause;
    if (!usable)
        return (gate){0, -INFINITY, INFINITY};
    const float edge = first->other.constant;
    const bool closed = first->outcomes & IF_EQUAL;
    return (gate){first->parameter,
                  first->outcomes & IF_BELOW ? -INFINITY
                  : closed                   ? edge
                                             : nextafterf(edge, INFINITY),
                  first->outcomes & IF_ABOVE ? INFINITY
                  : closed                   ? edge
                                             : nextafterf(edge, -INFINITY)};
}

static bool is_within(const node *inner, const node *outer)
{
    while (inner && inner != outer)
        inner = inner->above;
    return inner != NULL;
}

bool sinew_trigger_is_spent(const sinew_runner *r, const node *machine, uint32_t parameter)
{
    for (const trigger_use *use = r->trigger_uses; use < r->trigger_uses + r->trigger_use_count;
         use++)
        if (use->parameter == parameter &&
            (is_within(machine, use->machine) || is_within(use->machine, machine)))
            return true;
    return r->leaving;
}

static uint32_t clause_end(const condition *c, uint32_t clause)
{
    while (clause < c->count && !c->items[clause++].ends_clause)
        continue;
    return clause;
}

bool sinew_clause_uses_trigger(const condition *c, uint32_t clause)
{
    for (const uint32_t end = clause_end(c, clause); clause < end; clause++)
        if (uses_trigger(&c->items[clause]))
            return true;
    return false;
}

void sinew_condition_consume(sinew_runner *r, const node *machine, const condition *c)
{
    for (uint32_t i = condition_test(r, machine, c), end = clause_end(c, i); i < end; i++)
        if (uses_trigger(&c->items[i]))
            r->trigger_uses[r->trigger_use_count++] = (trigger_use){machine, c->items[i].parameter};
}

void sinew_clear_used_triggers(sinew_runner *r)
{
    while (r->trigger_use_count > 0)
        r->parameters[r->trigger_uses[--r->trigger_use_count].parameter] = 0;
}
