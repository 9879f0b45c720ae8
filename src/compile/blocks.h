/* Sorting vertices into blocks of eight that need as few joints as possible. */
#ifndef SINEW_COMPILE_BLOCKS_H
#define SINEW_COMPILE_BLOCKS_H

#include "base/arena.h"

/* Joints in rising order. */
typedef struct joint_set {
    const uint32_t *joints;
    uint32_t count;
} joint_set;

/* By size, then by their joints. */
int sinew_compare_sets(const joint_set *a, const joint_set *b);

typedef struct vertex_block {
    uint32_t vertices[SINEW_LANES];
    joint_set set; /* holds every vertex's */
} vertex_block;

/* Places each of `vertex_count` vertices once. Vertex v uses `sets[set_of[v]]`, whose joints are
 * below `joint_count`. Blocks with equal sets are neighbours, the smallest sets first. If the count
 * is no multiple of eight, the last block repeats its last vertex. */
vertex_block *sinew_plan_blocks(sinew_arena *arena, const uint32_t *set_of, uint32_t vertex_count,
                                const joint_set *sets, uint32_t set_count, uint32_t joint_count);

#endif
