/* Searching a changing subset of fixed points in a plane. */
#ifndef SINEW_SCENE_POINT_TREE_H
#define SINEW_SCENE_POINT_TREE_H

#include "base/arena.h"

/* Start one with its arena alone. Building it again reuses its memory. */
typedef struct point_tree {
    sinew_arena *arena;
    const sinew_vec2 *points;
    size_t first_leaf;
    SINEW_LIST(struct point_leaf) leaves;
    SINEW_LIST(uint32_t) leaf_of_point;
    SINEW_LIST(struct point_box) boxes;
    /* What searches may still take, so that all of them together take a time in step with the
     * number of points. Below 0, the caller should give up. */
    int64_t steps_left;
} point_tree;

/* `points` must outlive the searches. None of them is present at first. */
bool sinew_point_tree_build(point_tree *tree, const sinew_vec2 *points, uint32_t count);
void sinew_point_tree_set(point_tree *tree, uint32_t point, bool present);
/* Makes a point present, and has it stand for a box that also holds `reach`. */
void sinew_point_tree_stretch(point_tree *tree, uint32_t point, sinew_vec2 reach);

typedef bool point_filter(void *user, uint32_t point);

/* Whether a point that the filter accepts lies in a counter-clockwise triangle or on its edges, but
 * not at a corner. A NULL filter accepts all. */
bool sinew_point_tree_touches(point_tree *tree, const sinew_vec2 triangle[3], point_filter *accepts,
                              void *user);

/* The nearest point that the filter accepts, or SINEW_NONE. */
uint32_t sinew_point_tree_nearest(point_tree *tree, sinew_vec2 target, point_filter *accepts,
                                  void *user);

#endif
