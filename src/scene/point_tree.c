/* The points are sorted along Morton's curve, and are the leaves of a complete binary tree whose
 * box `i` bounds boxes `2i` and `2i + 1`. The box of an absent point is empty. */
#include "scene/point_tree.h"

#include "scene/flat.h"

#include <stdlib.h>

enum { ROOT = 1, STEPS_PER_POINT = 1024 };

typedef struct point_leaf {
    uint64_t order;
    uint32_t point;
} leaf;

typedef struct point_box {
    sinew_vec2 min, max;
} box;

static const box empty = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static box box_of(sinew_vec2 point)
{
    return (box){point, point};
}

static box unite(box a, box b)
{
    return (box){{SINEW_MIN(a.min.x, b.min.x), SINEW_MIN(a.min.y, b.min.y)},
                 {SINEW_MAX(a.max.x, b.max.x), SINEW_MAX(a.max.y, b.max.y)}};
}

/* A share from 0 to 1 as 32 bits, with a zero after each. */
static uint64_t spread(double share)
{
    uint64_t bits = share > 0 ? (uint64_t)(SINEW_MIN(share, 1) * UINT32_MAX) : 0;
    for (int shift = 16; shift > 0; shift /= 2)
        bits = (bits | bits << shift) & UINT64_MAX / ((1u << shift) + 1);
    return bits;
}

static int compare_leaves(const void *a, const void *b)
{
    const leaf *left = a, *right = b;
    if (left->order != right->order)
        return left->order > right->order ? 1 : -1;
    return (left->point > right->point) - (left->point < right->point);
}

static void sort_leaves(leaf *leaves, const sinew_vec2 *points, uint32_t count)
{
    box all = empty;
    for (uint32_t i = 0; i < count; i++)
        all = unite(all, box_of(points[i]));
    const double left = all.min.x, bottom = all.min.y,
                 side = fmax(fmax(all.max.x - left, all.max.y - bottom), FLT_MIN);
    for (uint32_t i = 0; i < count; i++)
        leaves[i] = (leaf){
            spread((points[i].x - left) / side) << 1 | spread((points[i].y - bottom) / side), i};
    qsort(leaves, count, sizeof *leaves, compare_leaves);
}

bool sinew_point_tree_build(point_tree *tree, const sinew_vec2 *points, uint32_t count)
{
    if (!SINEW_RESERVE(tree->arena, &tree->leaves, count) ||
        !SINEW_RESERVE(tree->arena, &tree->leaf_of_point, count))
        return false;
    for (tree->first_leaf = ROOT; tree->first_leaf < count;)
        tree->first_leaf *= 2;
    if (!SINEW_RESERVE(tree->arena, &tree->boxes, 2 * tree->first_leaf))
        return false;
    tree->points = points;
    tree->steps_left = (int64_t)count * STEPS_PER_POINT;
    sort_leaves(tree->leaves.items, points, count);
    for (uint32_t i = 0; i < count; i++)
        tree->leaf_of_point.items[tree->leaves.items[i].point] = i;
    for (size_t i = 0; i < 2 * tree->first_leaf; i++)
        tree->boxes.items[i] = empty;
    return true;
}

static void refit(box *boxes, size_t i, box own)
{
    for (; i >= ROOT && !(flat_same(own.min, boxes[i].min) && flat_same(own.max, boxes[i].max));
         i /= 2) {
        boxes[i] = own;
        own = unite(own, boxes[i ^ 1]);
    }
}

void sinew_point_tree_set(point_tree *tree, uint32_t point, bool present)
{
    refit(tree->boxes.items, tree->first_leaf + tree->leaf_of_point.items[point],
          present ? box_of(tree->points[point]) : empty);
}

void sinew_point_tree_stretch(point_tree *tree, uint32_t point, sinew_vec2 reach)
{
    box *boxes = tree->boxes.items;
    const size_t i = tree->first_leaf + tree->leaf_of_point.items[point];
    refit(boxes, i, unite(boxes[i], unite(box_of(tree->points[point]), box_of(reach))));
}

typedef struct triangle_search {
    const sinew_vec2 *corners;
    box bounds;
    point_filter *accepts;
    void *user;
} triangle_search;

/* For a box that is one point, the answer is exact. */
static bool may_touch(box b, const triangle_search *s)
{
    if (b.min.x > s->bounds.max.x || b.max.x < s->bounds.min.x || b.min.y > s->bounds.max.y ||
        b.max.y < s->bounds.min.y)
        return false;
    for (int i = 0; i < 3; i++) {
        const sinew_vec2 from = s->corners[i], to = s->corners[(i + 1) % 3];
        const sinew_vec2 innermost = {to.y > from.y ? b.min.x : b.max.x,
                                      to.x > from.x ? b.max.y : b.min.y};
        if (!(flat_turn(from, to, innermost) >= 0) ||
            (flat_same(b.min, from) && flat_same(b.max, from)))
            return false;
    }
    return true;
}

static bool touches(point_tree *tree, size_t i, const triangle_search *s)
{
    tree->steps_left--;
    if (!may_touch(tree->boxes.items[i], s))
        return false;
    if (i < tree->first_leaf)
        return touches(tree, 2 * i, s) || touches(tree, 2 * i + 1, s);
    return !s->accepts || s->accepts(s->user, tree->leaves.items[i - tree->first_leaf].point);
}

bool sinew_point_tree_touches(point_tree *tree, const sinew_vec2 triangle[3], point_filter *accepts,
                              void *user)
{
    const box bounds = unite(box_of(triangle[0]), unite(box_of(triangle[1]), box_of(triangle[2])));
    return touches(tree, ROOT, &(triangle_search){triangle, bounds, accepts, user});
}

typedef struct nearest_search {
    sinew_vec2 target;
    point_filter *accepts;
    void *user;
    uint32_t point;
    double squared_distance;
} nearest_search;

/* Infinite for an empty box. */
static double squared_distance(box b, sinew_vec2 p)
{
    const double x = SINEW_MAX(SINEW_MAX((double)b.min.x - p.x, (double)p.x - b.max.x), 0),
                 y = SINEW_MAX(SINEW_MAX((double)b.min.y - p.y, (double)p.y - b.max.y), 0);
    return x * x + y * y;
}

static void approach(point_tree *tree, size_t i, nearest_search *s)
{
    const box *boxes = tree->boxes.items;
    const double own = squared_distance(boxes[i], s->target);
    if (--tree->steps_left < 0 || !(own < s->squared_distance))
        return;
    if (i < tree->first_leaf) {
        const size_t nearer = 2 * i + (squared_distance(boxes[2 * i + 1], s->target) <
                                       squared_distance(boxes[2 * i], s->target));
        approach(tree, nearer, s);
        approach(tree, nearer ^ 1, s);
        return;
    }
    const uint32_t point = tree->leaves.items[i - tree->first_leaf].point;
    if (s->accepts(s->user, point)) {
        s->point = point;
        s->squared_distance = own;
    }
}

uint32_t sinew_point_tree_nearest(point_tree *tree, sinew_vec2 target, point_filter *accepts,
                                  void *user)
{
    nearest_search s = {target, accepts, user, SINEW_NONE, INFINITY};
    approach(tree, ROOT, &s);
    return s.point;
}
