/* When a transition applies: text such as "jump and speed > 2 or not grounded". */
#ifndef SINEW_GRAPH_CONDITIONS_H
#define SINEW_GRAPH_CONDITIONS_H

#include "graph/node.h"

/* The characters that end a parameter's name. */
#define NAME_STOPS " \t\r\n<>=!&|()"

enum { IF_BELOW = 1, IF_EQUAL = 2, IF_ABOVE = 4 };

typedef struct comparison {
    uint32_t parameter;
    operand other;
    uint8_t outcomes; /* for which it holds */
    bool ends_clause; /* "or" follows, or nothing */
    bool is_trigger;
} comparison;

/* It holds if every comparison of some clause does, or if it has none. */
typedef SINEW_LIST(comparison) condition;

/* `text` may be NULL. The error gives the cause alone. */
bool sinew_condition_parse(const builder *b, const char *text, condition *out);

/* A trigger is spent for a machine once that machine, one within it or one around it has used it. A
 * machine in a state that is fading out sees none. */
bool sinew_trigger_is_spent(const sinew_runner *r, const node *machine, uint32_t parameter);

/* Where the first clause that holds for a machine starts, or SINEW_NONE. */
static inline uint32_t condition_test(const sinew_runner *r, const node *machine,
                                      const condition *c)

{
    uint32_t clause = 0;
    bool holds = true;
    for (uint32_t i = 0; i < c->count; i++) {
        const comparison *each = &c->items[i];
        float own = r->parameters[each->parameter], other = operand_value(r, each->other);
        own = each->is_trigger && own != 0 && sinew_trigger_is_spent(r, machine, each->parameter)
                  ? 0
                  : own;
        holds = holds && each->outcomes >> ((own >= other) + (own > other)) & 1;
        if (each->ends_clause && holds)
            return clause;
        clause = each->ends_clause ? i + 1 : clause;
        holds = holds || each->ends_clause;
    }
    return c->count == 0 ? 0 : SINEW_NONE;
}

/* A range that one parameter must be in for a condition to hold: a quick first test. */
typedef struct gate {
    uint32_t parameter;
    float low, high;
} gate;

gate sinew_condition_gate(const condition *c);

static inline bool gate_is_open(const sinew_runner *r, const gate *g)
{
    return r->parameters[g->parameter] >= g->low && r->parameters[g->parameter] <= g->high;
}

bool sinew_clause_uses_trigger(const condition *c, uint32_t clause);

/* Notes that a machine has used the triggers of the clause that holds. They stay set for the
 * machines beside it, until the update ends by clearing them. */
void sinew_condition_consume(sinew_runner *r, const node *machine, const condition *c);
void sinew_clear_used_triggers(sinew_runner *r);

#endif
