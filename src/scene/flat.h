/* A polygon as seen along the axis that it faces most, where it runs counter-clockwise. */
#ifndef SINEW_SCENE_FLAT_H
#define SINEW_SCENE_FLAT_H

#include "base/math.h"

/* The axes that become x and y. */
typedef struct flat_view {
    int across, up;
} flat_view;

/* Corner `i` is at `points[indices[i * stride]]`. */
static inline flat_view flat_view_of(const sinew_vec3 *points, const uint32_t *indices,
                                     size_t stride, size_t count)
{
    sinew_vec3 sum = {0};
    for (size_t i = 2; i < count; i++)
        sum = vec3_add(sum, triangle_normal(points[indices[0]], points[indices[(i - 1) * stride]],
                                            points[indices[i * stride]]));
    const float normal[3] = {sum.x, sum.y, sum.z};
    int facing = fabsf(normal[1]) > fabsf(normal[0]);
    if (fabsf(normal[2]) > fabsf(normal[facing]))
        facing = 2;
    const int across = (facing + (normal[facing] < 0 ? 2 : 1)) % 3;
    return (flat_view){across, 3 - facing - across};
}

static inline sinew_vec2 flat_place(flat_view view, sinew_vec3 point)
{
    float axes[3];
    vec3_store(axes, point);
    return (sinew_vec2){axes[view.across], axes[view.up]};
}

/* Twice the triangle's area: positive for a turn to the left. */
static inline double flat_turn(sinew_vec2 a, sinew_vec2 b, sinew_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static inline bool flat_same(sinew_vec2 a, sinew_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

#endif
