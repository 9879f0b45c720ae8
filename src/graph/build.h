/* What the kinds of node are built with. Each call that fails puts the JSON path of the node, and
 * its `key` unless that is NULL, before the cause. */
#ifndef SINEW_GRAPH_BUILD_H
#define SINEW_GRAPH_BUILD_H

#include "graph/feet.h"
#include "graph/node.h"
#include "graph/path.h"

struct builder {
    sinew_context *context;
    sinew_arena *arena, *scratch;
    const sinew_blueprint *blueprint;
    sinew_graph *graph;

    name_list clips, joints, channels, masks, markers;
    const sinew_mask **built_masks;
    joint_list feet;
    event_list *events; /* for each clip */
    SINEW_LIST(const char *) node_names;
    SINEW_LIST(const sinew_node *) named_nodes;
    uint32_t node_count;
};

/* State is laid out in multiples of this. */
enum { STATE_ALIGNMENT = 8 };

static inline uint32_t state_size(size_t bytes)
{
    return (uint32_t)((bytes + STATE_ALIGNMENT - 1) / STATE_ALIGNMENT * STATE_ALIGNMENT);
}

/* Sets the node's `bytes`, and fails if no character should have so many. */
bool sinew_set_state_bytes(const builder *b, node *n, uint64_t bytes);
/* Puts the inputs' states one after another, after `own_bytes`. */
bool sinew_lay_out_inputs(const builder *b, node *n, size_t own_bytes);

bool sinew_check_number(const builder *b, const char *path, const char *key, float number,
                        float least, float most);
bool sinew_build_operand(const builder *b, const char *path, const char *key, sinew_value value,
                         operand *out);
/* For one that has a range: a constant must lie in it, and whoever reads a parameter clamps it. */
bool sinew_build_bounded(const builder *b, const char *path, const char *key, sinew_value value,
                         float least, float most, operand *out);
/* NULL gives NULL. */
bool sinew_find_mask(const builder *b, const char *path, const char *name, const sinew_mask **out);
bool sinew_find_clip(const builder *b, const char *path, const char *key, const char *name,
                     uint32_t *clip);

/* Whether it is within the `over` of a layer or an additive. */
bool sinew_lies_over_a_base(const node *n);

/* The parts of a blueprint that lie outside its nodes. */
bool sinew_list_model_names(builder *b);
bool sinew_build_parameters(builder *b);
bool sinew_build_masks(builder *b);
bool sinew_prepare_reels(builder *b);
/* Made when first asked for. */
const reel *sinew_build_reel(builder *b, uint32_t clip);

#endif
