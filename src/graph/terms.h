/* The terms of a weighted mean, which nodes gather. Most are clips, and those are sampled and
 * summed in one pass, however deep the blends that they came from. */
#ifndef SINEW_GRAPH_TERMS_H
#define SINEW_GRAPH_TERMS_H

#include "graph/node.h"

/* How many poses of the runner's stack a level of nodes may hold at once. */
enum { POSES_PER_LEVEL = 2 };

/* A clip of SINEW_NONE is nothing playing. */
static inline void gather_layer(sinew_runner *r, uint32_t clip, float seconds, float weight)
{
    if (weight > 0)
        r->layers[r->terms.layers++] = (sinew_layer){clip, seconds, weight};
}

/* Gathers a node that has to be rendered. While flattening, it is the obstacle instead and this
 * returns false: the node then gathers the nearest thing that it can. */
bool sinew_gather_whole(sinew_runner *r, const site *at, float weight);

/* Drops the terms since `mark` that are nothing playing, and returns their weight. */
float sinew_drop_nothing(sinew_runner *r, term_mark mark);

/* Whether a whole term since `mark` may need the pose beneath it. */
bool sinew_wholes_may_be_nothing(const sinew_runner *r, term_mark mark);

/* Makes the mean of the terms since `mark`, and drops them. */
void sinew_blend_terms(sinew_runner *r, term_mark mark, sinew_pose *out);

void sinew_evaluate_node(sinew_runner *r, const site *at, sinew_pose *out);

/* With `beneath` showing wherever it plays nothing. */
void sinew_evaluate_over(sinew_runner *r, const site *at, const sinew_pose *beneath,
                         sinew_pose *out);

#endif
