/* Ear clipping, in the plane that the polygon faces most. Only a dent, a corner that is not convex,
 * can lie inside a would-be ear, so only those are searched. A corner that is no ear is not tried
 * again until a neighbour has been clipped. */
#include "scene/triangulate.h"

#include "scene/flat.h"

typedef struct outline_corner {
    uint32_t previous, next;
    uint32_t behind; /* in the queue */
    bool queued;
} corner;

typedef struct outline {
    const sinew_vec2 *places;
    corner *corners;
    point_tree *dents;
    uint32_t count;       /* of the corners that are left */
    uint32_t start;       /* one of them */
    uint32_t front, back; /* of the queue of corners to try, which keeps the outline's order */
    uint32_t *triangles;  /* where the next goes */
} outline;

static void enqueue(outline *o, uint32_t i)
{
    if (o->corners[i].queued)
        return;
    o->corners[i].queued = true;
    o->corners[i].behind = SINEW_NONE;
    *(o->front == SINEW_NONE ? &o->front : &o->corners[o->back].behind) = i;
    o->back = i;
}

static uint32_t dequeue(outline *o)
{
    const uint32_t i = o->front;
    o->corners[i].queued = false;
    o->front = o->corners[i].behind;
    return i;
}

static bool is_dent(const outline *o, uint32_t i)
{
    const corner *own = &o->corners[i];
    return flat_turn(o->places[own->previous], o->places[i], o->places[own->next]) <= 0;
}

static bool runs_straight(const outline *o, uint32_t i)
{
    const sinew_vec2 a = o->places[o->corners[i].previous], b = o->places[i],
                     c = o->places[o->corners[i].next];
    return flat_turn(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
}

/* Of a straight run, only the ends need be searched. */
static void file_dent(outline *o, uint32_t i)
{
    const corner *own = &o->corners[i];
    sinew_point_tree_set(o->dents, i,
                         is_dent(o, i) &&
                             !(runs_straight(o, i) && runs_straight(o, own->previous) &&
                               runs_straight(o, own->next)));
}

/* A dent at one of the ear's own corners does not count: an outline with a hole passes twice
 * through the ends of the bridge to it. */
static bool is_ear(const outline *o, uint32_t tip)
{
    const sinew_vec2 a = o->places[o->corners[tip].previous], b = o->places[tip],
                     c = o->places[o->corners[tip].next];
    if (is_dent(o, tip))
        return flat_same(a, b) || flat_same(b, c) || flat_same(a, c);
    return !sinew_point_tree_touches(o->dents, (sinew_vec2[]){a, b, c}, NULL, NULL);
}

/* Writes the triangle at `tip`, and takes that corner out of the outline. */
static void clip(outline *o, uint32_t tip)
{
    const corner *own = &o->corners[tip];
    *o->triangles++ = own->previous;
    *o->triangles++ = tip;
    *o->triangles++ = own->next;
    o->corners[own->previous].next = own->next;
    o->corners[own->next].previous = own->previous;
    o->count--;
}

static bool can_go_on(const outline *o)
{
    return o->count > 3 && o->dents->steps_left >= 0;
}

/* Tries every corner, and then those whose neighbours went. Returns whether it found an ear. */
static bool clip_ears(outline *o)
{
    const uint32_t count = o->count;
    for (uint32_t i = o->start; !o->corners[i].queued; i = o->corners[i].next)
        enqueue(o, i);
    while (o->front != SINEW_NONE && can_go_on(o)) {
        const uint32_t tip = dequeue(o), previous = o->corners[tip].previous,
                       next = o->corners[tip].next;
        o->dents->steps_left--;
        if (!is_ear(o, tip))
            continue;
        clip(o, tip);
        sinew_point_tree_set(o->dents, tip, false);
        const uint32_t changed[] = {o->corners[previous].previous, previous, next,
                                    o->corners[next].next};
        for (size_t i = 0; i < SINEW_COUNT(changed); i++)
            file_dent(o, changed[i]);
        enqueue(o, previous);
        if (o->front == next) /* it waits a lap, which keeps triangles small */
            dequeue(o);
        enqueue(o, next);
        o->start = o->corners[next].next;
    }
    return o->count < count;
}

/* Leaves a triangle, unless the outline crosses itself or takes too long. */
static bool clip_concave(outline *o)
{
    const uint32_t count = o->count;
    if (!sinew_point_tree_build(o->dents, o->places, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        file_dent(o, i);
    /* Where an outline touches itself, clipping a corner can free an ear far from it. */
    while (can_go_on(o) && clip_ears(o))
        continue;
    if (o->count > 3 && o->dents->steps_left < 0)
        sinew_warn(o->dents->arena->context,
                   "a polygon of %u corners is too intricate to cut up in time, so %u of its "
                   "triangles may overlap or leave it",
                   count, o->count - 2);
    return true;
}

bool sinew_triangulate(triangulator *t, const sinew_vec3 *points, const uint32_t *corner_points,
                       uint32_t count, uint32_t *triangles)
{
    if (!SINEW_RESERVE(t->arena, &t->places, count) || !SINEW_RESERVE(t->arena, &t->corners, count))
        return false;
    t->dents.arena = t->arena;
    outline o = {t->places.items,     t->corners.items,      &t->dents, count, .start = 1,
                 .front = SINEW_NONE, .triangles = triangles};
    const flat_view view = flat_view_of(points, corner_points, 1, count);
    for (uint32_t i = 0; i < count; i++) {
        t->places.items[i] = flat_place(view, points[corner_points[i]]);
        o.corners[i] = (corner){i > 0 ? i - 1 : count - 1, i + 1 < count ? i + 1 : 0};
    }
    bool is_concave = false;
    for (uint32_t i = 0; !is_concave && i < count; i++)
        is_concave = is_dent(&o, i);
    if (is_concave && !clip_concave(&o))
        return false;
    /* What is left becomes a fan. */
    for (uint32_t tip = o.start; o.count >= 3; tip = o.corners[tip].next)
        clip(&o, tip);
    return true;
}
