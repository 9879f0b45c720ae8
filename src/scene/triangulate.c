/* Ear clipping, in the plane that the polygon faces most. Only a dent, a corner that is not convex,
 * can lie inside a would-be ear, so only those are searched. */
#include "scene/triangulate.h"

#include "base/math.h"

#include <stdlib.h>

typedef struct outline_corner {
    sinew_vec2 at;
    uint32_t previous, next;
    bool clipped;
} corner;

typedef struct outline_dent {
    float x;
    uint32_t corner;
} dent;

/* Positive for a turn to the left. */
static double turn(sinew_vec2 a, sinew_vec2 b, sinew_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static double turn_at(const corner *corners, uint32_t i)
{
    return turn(corners[corners[i].previous].at, corners[i].at, corners[corners[i].next].at);
}

/* Lays the polygon out counter-clockwise. */
static void project(corner *corners, const sinew_vec3 *points, const uint32_t *corner_points,
                    uint32_t count)
{
    sinew_vec3 sum = {0};
    for (uint32_t i = 2; i < count; i++)
        sum = vec3_add(sum, triangle_normal(points[corner_points[0]], points[corner_points[i - 1]],
                                            points[corner_points[i]]));
    const float normal[3] = {sum.x, sum.y, sum.z};
    int facing = fabsf(normal[1]) > fabsf(normal[0]);
    if (fabsf(normal[2]) > fabsf(normal[facing]))
        facing = 2;
    int across = (facing + (normal[facing] < 0 ? 2 : 1)) % 3, up = 3 - facing - across;
    for (uint32_t i = 0; i < count; i++) {
        float point[3];
        vec3_store(point, points[corner_points[i]]);
        corners[i] = (corner){
            {point[across], point[up]}, i > 0 ? i - 1 : count - 1, i + 1 < count ? i + 1 : 0};
    }
}

static int compare_dents(const void *a, const void *b)
{
    const dent *left = a, *right = b;
    return (left->x > right->x) - (left->x < right->x);
}

static size_t first_dent_from(const triangulator *t, float x)
{
    size_t low = 0, high = t->dents.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (t->dents.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool same_place(sinew_vec2 a, sinew_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_ear(const triangulator *t, uint32_t tip)
{
    const corner *corners = t->corners.items;
    sinew_vec2 a = corners[corners[tip].previous].at, b = corners[tip].at;
    sinew_vec2 c = corners[corners[tip].next].at;
    if (turn(a, b, c) <= 0)
        return same_place(a, b) || same_place(b, c) || same_place(a, c);
    float left = fminf(a.x, fminf(b.x, c.x)), right = fmaxf(a.x, fmaxf(b.x, c.x));
    for (size_t i = first_dent_from(t, left); i < t->dents.count && t->dents.items[i].x <= right;
         i++) {
        const corner *other = &corners[t->dents.items[i].corner];
        sinew_vec2 p = other->at;
        /* An outline with a hole passes twice through the ends of the bridge to it. */
        if (other->clipped || same_place(p, a) || same_place(p, b) || same_place(p, c))
            continue;
        if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0)
            return false;
    }
    return true;
}

/* Writes the triangle at `tip`, and takes that corner out of the outline. */
static void clip(corner *corners, uint32_t tip, uint32_t triangle[3])
{
    corner *own = &corners[tip];
    triangle[0] = own->previous;
    triangle[1] = tip;
    triangle[2] = own->next;
    corners[own->previous].next = own->next;
    corners[own->next].previous = own->previous;
    own->clipped = true;
}

bool sinew_triangulate(triangulator *t, const sinew_vec3 *points, const uint32_t *corner_points,
                       uint32_t count, uint32_t *triangles)
{
    t->dents.count = 0;
    if (!SINEW_RESERVE(t->arena, &t->corners, count) || !SINEW_RESERVE(t->arena, &t->dents, count))
        return false;
    corner *corners = t->corners.items;
    project(corners, points, corner_points, count);
    for (uint32_t i = 0; count > 3 && i < count; i++)
        if (turn_at(corners, i) <= 0)
            t->dents.items[t->dents.count++] = (dent){corners[i].at.x, i};
    if (t->dents.count > 1)
        qsort(t->dents.items, t->dents.count, sizeof(dent), compare_dents);

    uint32_t tip = 1;
    for (uint32_t passed = 0; t->dents.count > 0 && count > 3 && passed < count;) {
        if (is_ear(t, tip)) {
            clip(corners, tip, triangles);
            triangles += 3;
            count--;
            passed = 0;
            tip = corners[tip].next; /* skipping one keeps triangles small */
        } else {
            passed++;
        }
        tip = corners[tip].next;
    }
    /* What is left is convex, or has no ear: a fan. */
    for (; count >= 3; count--, triangles += 3, tip = corners[tip].next)
        clip(corners, tip, triangles);
    return true;
}
