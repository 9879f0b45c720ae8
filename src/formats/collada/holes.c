#include "formats/collada/holes.h"

#include "base/math.h"

static sinew_vec3 point_at(const corner_layout *layout, const index_list *ring, size_t corner)
{
    return layout->points[ring->items[corner * layout->stride + layout->offset]];
}

static sinew_vec3 find_facing(const corner_layout *layout, const index_list *ring)
{
    sinew_vec3 sum = {0};
    for (size_t i = 2; i < ring->count / layout->stride; i++)
        sum =
            vec3_add(sum, triangle_normal(point_at(layout, ring, 0), point_at(layout, ring, i - 1),
                                          point_at(layout, ring, i)));
    return sum;
}

/* Whether a cut from this corner toward `target` starts into the polygon. Where an earlier cut
 * doubled a corner, that is so for only one of the two. */
static bool opens_toward(const corner_layout *layout, const index_list *ring, size_t corner,
                         sinew_vec3 facing, sinew_vec3 target)
{
    size_t count = ring->count / layout->stride;
    sinew_vec3 before = point_at(layout, ring, (corner + count - 1) % count),
               here = point_at(layout, ring, corner),
               after = point_at(layout, ring, (corner + 1) % count);
    bool left_of_in = vec3_dot(triangle_normal(before, here, target), facing) >= 0;
    bool left_of_out = vec3_dot(triangle_normal(here, after, target), facing) >= 0;
    bool is_convex = vec3_dot(triangle_normal(before, here, after), facing) > 0;
    return is_convex ? left_of_in && left_of_out : left_of_in || left_of_out;
}

/* With a `facing` of zero, every corner counts. */
static size_t find_nearest(const corner_layout *layout, const index_list *ring, sinew_vec3 facing,
                           sinew_vec3 target)
{
    size_t nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < ring->count / layout->stride; i++) {
        float distance = vec3_distance(point_at(layout, ring, i), target);
        if (distance < least && opens_toward(layout, ring, i, facing, target)) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

bool sinew_dae_join_hole(sinew_arena *arena, const corner_layout *layout, index_list *outline,
                         const index_list *hole)
{
    size_t stride = layout->stride, count = hole->count / stride;
    sinew_vec3 facing = find_facing(layout, outline);
    bool reversed = vec3_dot(facing, find_facing(layout, hole)) > 0;
    size_t outer = find_nearest(layout, outline, facing, point_at(layout, hole, 0));
    size_t inner = find_nearest(layout, hole, (sinew_vec3){0}, point_at(layout, outline, outer));
    if (!SINEW_RESERVE(arena, outline, (count + 2) * stride))
        return false;
    uint32_t *cut = outline->items + outer * stride;
    memmove(cut + (count + 2) * stride, cut, (outline->count - outer * stride) * sizeof *cut);
    for (size_t i = 0; i <= count; i++) {
        size_t corner = (reversed ? inner + count - i : inner + i) % count;
        memcpy(cut + (i + 1) * stride, hole->items + corner * stride, stride * sizeof *cut);
    }
    outline->count += (count + 2) * stride;
    return true;
}
