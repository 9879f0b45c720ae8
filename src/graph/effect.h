/* What the nodes share that change their one input's pose. Each one's definition starts with an
 * `effect`. */
#ifndef SINEW_GRAPH_EFFECT_H
#define SINEW_GRAPH_EFFECT_H

#include "graph/build.h"
#include "graph/terms.h"

typedef struct effect {
    operand weight;
    const char *name;
} effect;

/* Returns the node's definition, of `size` bytes, or NULL. */
void *sinew_effect_build(builder *b, const sinew_node *plan, node *n, size_t size,
                         size_t state_bytes);

static inline float effect_weight(const sinew_runner *r, const site *at)
{
    return float_clamp(operand_value(r, ((const effect *)at->node->own)->weight), 0, 1);
}

static inline void evaluate_input(sinew_runner *r, const site *at, sinew_pose *out)
{
    site input = input_site(at, 0);
    sinew_evaluate_node(r, &input, out);
}

sinew_travel sinew_effect_advance(sinew_runner *r, const site *at, const step *by);
void sinew_effect_gather(sinew_runner *r, const site *at, float weight);
presence sinew_effect_measure(sinew_runner *r, const site *at);

#define EFFECT_CLASS(build, advance, render)                                                       \
    {                                                                                              \
        build, NULL, advance, sinew_effect_gather, render, sinew_pace_first_input,                 \
            .measure = sinew_effect_measure                                                        \
    }

#endif
