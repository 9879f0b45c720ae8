/* Holes are joined from left to right, each by a cut from its leftmost corner to the nearest one in
 * sight on its left. There always is one, and such a cut cannot cross a hole that is yet to come.
 */
#include "formats/collada/holes.h"

#include "scene/flat.h"
#include "scene/point_tree.h"

#include <stdlib.h>

/* One passage of the outline through a corner. Passage `i` is the first through corner `i`, and
 * each end of a cut adds another. */
typedef struct passage {
    uint32_t corner, previous, next;
    uint32_t twin; /* another through the same corner, or SINEW_NONE */
} passage;

typedef struct corner_state {
    uint32_t spokes[2]; /* where its edges lead: along its ring, and by the cut that starts here */
    uint32_t hidden_from; /* the latest corner that was found not to see it */
} corner_state;

typedef struct hole {
    uint32_t first, end;
    sinew_vec2 leftmost;
} hole;

typedef struct joiner {
    sinew_vec2 *places;
    passage *passages;
    corner_state *corners;
    uint32_t passage_count;
    point_tree joined;     /* the corners that the outline has so far */
    point_tree edges;      /* the same, each stretched over its spokes */
    uint32_t inner, outer; /* the corners at the ends of the cut in question */
} joiner;

static bool lies_before(sinew_vec2 a, sinew_vec2 b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static int compare_holes(const void *a, const void *b)
{
    const hole *left = a, *right = b;
    if (flat_same(left->leftmost, right->leftmost))
        return (left->first > right->first) - (left->first < right->first);
    return lies_before(left->leftmost, right->leftmost) ? -1 : 1;
}

static void link_ring(joiner *j, uint32_t first, uint32_t end, bool reversed)
{
    for (uint32_t i = first; i < end; i++) {
        const uint32_t before = (i > first ? i : end) - 1, after = i + 1 < end ? i + 1 : first;
        j->passages[i] =
            (passage){i, reversed ? after : before, reversed ? before : after, SINEW_NONE};
        j->corners[i] = (corner_state){{after, i}, SINEW_NONE};
    }
}

/* Makes it run clockwise, against the outline. */
static hole link_hole(joiner *j, uint32_t first, uint32_t end)
{
    hole h = {first, end, j->places[first]};
    double area = 0;
    for (uint32_t i = first + 1; i < end; i++) {
        area += flat_turn(j->places[first], j->places[i - 1], j->places[i]);
        if (lies_before(j->places[i], h.leftmost))
            h.leftmost = j->places[i];
    }
    link_ring(j, first, end, area > 0);
    return h;
}

/* The passage through a corner from which a cut toward the hole starts into the polygon, or
 * SINEW_NONE. */
static uint32_t find_opening(joiner *j, uint32_t corner)
{
    for (uint32_t i = corner; i != SINEW_NONE; i = j->passages[i].twin) {
        const sinew_vec2 before = j->places[j->passages[j->passages[i].previous].corner],
                         here = j->places[corner],
                         after = j->places[j->passages[j->passages[i].next].corner];
        const bool left_of_in = flat_turn(before, here, j->places[j->inner]) >= 0,
                   left_of_out = flat_turn(here, after, j->places[j->inner]) >= 0;
        j->joined.steps_left--;
        if (flat_turn(before, here, after) > 0 ? left_of_in && left_of_out
                                               : left_of_in || left_of_out)
            return i;
    }
    return SINEW_NONE;
}

static bool separates(sinew_vec2 from, sinew_vec2 to, sinew_vec2 a, sinew_vec2 b)
{
    return flat_turn(from, to, a) * flat_turn(from, to, b) < 0;
}

static bool blocks_cut(void *user, uint32_t corner)
{
    const joiner *j = user;
    const sinew_vec2 inner = j->places[j->inner], outer = j->places[j->outer];
    for (int i = 0; i < 2; i++) {
        const sinew_vec2 from = j->places[corner], to = j->places[j->corners[corner].spokes[i]];
        if (separates(from, to, inner, outer) && separates(inner, outer, from, to))
            return true;
    }
    return false;
}

static bool may_end_cut(void *user, uint32_t corner)
{
    joiner *j = user;
    return !lies_before(j->places[j->inner], j->places[corner]) &&
           j->corners[corner].hidden_from != j->inner && find_opening(j, corner) != SINEW_NONE;
}

/* The passage that the cut ends at. A hole that lies outside the outline may see none. */
static uint32_t find_outer(joiner *j)
{
    while (j->edges.steps_left >= 0) {
        j->outer = sinew_point_tree_nearest(&j->joined, j->places[j->inner], may_end_cut, j);
        if (j->outer == SINEW_NONE)
            break;
        const sinew_vec2 cut[3] = {j->places[j->inner], j->places[j->outer], j->places[j->outer]};
        if (!sinew_point_tree_touches(&j->edges, cut, blocks_cut, j))
            return find_opening(j, j->outer);
        j->corners[j->outer].hidden_from = j->inner;
    }
    return 0;
}

static void lead(joiner *j, uint32_t from, uint32_t to)
{
    j->passages[from].next = to;
    j->passages[to].previous = from;
}

static uint32_t add_twin(joiner *j, uint32_t original)
{
    j->passages[j->passage_count] = j->passages[original];
    return j->passages[original].twin = j->passage_count++;
}

static void admit(joiner *j, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        sinew_point_tree_set(&j->joined, i, true);
        for (int k = 0; k < 2; k++)
            sinew_point_tree_stretch(&j->edges, i, j->places[j->corners[i].spokes[k]]);
    }
}

static void join(joiner *j, const hole *h)
{
    uint32_t inner = h->first;
    while (inner + 1 < h->end && !flat_same(j->places[inner], h->leftmost))
        inner++;
    j->inner = inner;
    const uint32_t outer = find_outer(j);
    const uint32_t inner_again = add_twin(j, inner), outer_again = add_twin(j, outer);
    lead(j, outer_again, j->passages[outer].next);
    lead(j, j->passages[inner].previous, inner_again);
    lead(j, inner_again, outer_again);
    lead(j, outer, inner);
    j->corners[inner].spokes[1] = j->passages[outer].corner;
    admit(j, h->first, h->end);
}

bool sinew_dae_join_holes(sinew_arena *arena, const corner_layout *layout, index_list *corners,
                          const index_list *hole_starts)
{
    const size_t stride = layout->stride, hole_count = hole_starts->count,
                 total = corners->count / stride + 2 * hole_count;
    if (!sinew_within(arena->context, total, max_vertices, "corners"))
        return false;
    const uint32_t count = (uint32_t)(corners->count / stride), *starts = hole_starts->items,
                   *points = corners->items + layout->offset;
    joiner j = {SINEW_NEW(arena, sinew_vec2, count),
                SINEW_NEW(arena, passage, total),
                SINEW_NEW(arena, corner_state, count),
                count,
                .joined = {arena},
                .edges = {arena}};
    hole *holes = SINEW_NEW(arena, hole, hole_count);
    uint32_t *outline = SINEW_NEW(arena, uint32_t, total * stride);
    if (!j.places || !j.passages || !j.corners || !holes || !outline)
        return false;

    const flat_view view = flat_view_of(layout->points, points, stride, starts[0]);
    for (uint32_t i = 0; i < count; i++)
        j.places[i] = flat_place(view, layout->points[points[i * stride]]);
    if (!sinew_point_tree_build(&j.joined, j.places, count) ||
        !sinew_point_tree_build(&j.edges, j.places, count))
        return false;
    link_ring(&j, 0, starts[0], false);
    admit(&j, 0, starts[0]);
    for (size_t i = 0; i < hole_count; i++)
        holes[i] = link_hole(&j, starts[i], i + 1 < hole_count ? starts[i + 1] : count);
    qsort(holes, hole_count, sizeof *holes, compare_holes);
    for (size_t i = 0; i < hole_count; i++) {
        join(&j, &holes[i]);
        if (j.joined.steps_left < 0 || j.edges.steps_left < 0)
            return sinew_fail_as(arena->context, SINEW_ERROR_LIMIT,
                                 "its %zu holes are too intricate to join in time", hole_count);
    }

    for (size_t i = 0, at = 0; i < total; i++, at = j.passages[at].next)
        memcpy(outline + i * stride, corners->items + j.passages[at].corner * stride,
               stride * sizeof *outline);
    *corners = (index_list){outline, total * stride, total * stride};
    return true;
}
