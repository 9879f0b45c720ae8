/* The triangulation is the greedy one, shortest edges first. Unlike Delaunay's it needs no care for
 * four points on a circle, which every grid has. */
#include "graph/plane.h"

#include <stdlib.h>

/* Twice the area below which three points are in line. */
#define FLAT 1e-5

static double area(sinew_vec2 a, sinew_vec2 b, sinew_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

/* How far along from `a` to `b` the nearest point of their line lies. */
static double project(sinew_vec2 a, sinew_vec2 b, sinew_vec2 at)
{
    double x = (double)b.x - a.x, y = (double)b.y - a.y, square = x * x + y * y;
    return square > 0 ? (((double)at.x - a.x) * x + ((double)at.y - a.y) * y) / square : 0;
}

typedef struct candidate {
    plane_edge edge;
    double square;
} candidate;

static int compare_candidates(const void *a, const void *b)
{
    const candidate *left = a, *right = b;
    if (left->square != right->square)
        return left->square < right->square ? -1 : 1;
    if (left->edge.from != right->edge.from)
        return left->edge.from < right->edge.from ? -1 : 1;
    return (left->edge.to > right->edge.to) - (left->edge.to < right->edge.to);
}

static bool is_free(const sinew_vec2 *points, uint32_t count, plane_edge edge,
                    const candidate *taken, size_t taken_count)
{
    const sinew_vec2 a = points[edge.from], b = points[edge.to];
    for (size_t i = 0; i < taken_count; i++) {
        sinew_vec2 c = points[taken[i].edge.from], d = points[taken[i].edge.to];
        if (area(a, b, c) * area(a, b, d) < -FLAT * FLAT * FLAT &&
            area(c, d, a) * area(c, d, b) < -FLAT * FLAT * FLAT)
            return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        double along = project(a, b, points[i]);
        if (i != edge.from && i != edge.to && fabs(area(a, b, points[i])) < FLAT && along > 0 &&
            along < 1)
            return false;
    }
    return true;
}

/* Leaves the edges at the start of `edges`, and returns how many there are. */
static size_t choose_edges(const sinew_vec2 *points, uint32_t count, candidate *edges)
{
    size_t total = 0, taken = 0;
    for (uint32_t to = 0; to < count; to++) {
        for (uint32_t from = 0; from < to; from++) {
            double x = (double)points[to].x - points[from].x,
                   y = (double)points[to].y - points[from].y;
            edges[total++] = (candidate){{from, to}, x * x + y * y};
        }
    }
    qsort(edges, total, sizeof *edges, compare_candidates);
    for (size_t i = 0; i < total; i++)
        if (is_free(points, count, edges[i].edge, edges, taken))
            edges[taken++] = edges[i];
    return taken;
}

/* The corner of the smallest triangle on one side of an edge, or SINEW_NONE. */
static uint32_t find_corner(const sinew_vec2 *points, uint32_t count, const bool *joined,
                            plane_edge edge, double side)
{
    uint32_t corner = SINEW_NONE;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double size = side * area(points[edge.from], points[edge.to], points[i]);
        if (joined[edge.from * count + i] && joined[edge.to * count + i] && size > 0 &&
            size < least) {
            least = size;
            corner = i;
        }
    }
    return corner;
}

static plane_triangle make_triangle(const sinew_vec2 *points, plane_edge edge, uint32_t corner)
{
    sinew_vec2 a = points[edge.from], b = points[edge.to], c = points[corner];
    float size = (float)area(a, b, c);
    return (plane_triangle){{edge.from, edge.to, corner},
                            {(c.y - a.y) / size, (a.x - c.x) / size},
                            {(a.y - b.y) / size, (b.x - a.x) / size}};
}

static bool triangulate(sinew_arena *arena, sinew_arena *scratch, uint32_t count, plane *p)
{
    candidate *edges = SINEW_NEW(scratch, candidate, (size_t)count * count / 2);
    bool *joined = SINEW_NEW(scratch, bool, (size_t)count *count);
    if (!edges || !joined)
        return false;
    size_t edge_count = choose_edges(p->points, count, edges);
    for (const candidate *c = edges; c < edges + edge_count; c++)
        joined[c->edge.from * count + c->edge.to] = joined[c->edge.to * count + c->edge.from] =
            true;
    for (const candidate *c = edges; c < edges + edge_count; c++) {
        int sides = 0;
        for (int side = -1; side <= 1; side += 2) {
            uint32_t corner = find_corner(p->points, count, joined, c->edge, side);
            sides += corner != SINEW_NONE;
            if (corner != SINEW_NONE && corner > c->edge.to &&
                !SINEW_PUSH(arena, &p->triangles, make_triangle(p->points, c->edge, corner)))
                return false;
        }
        if (sides < 2 && !SINEW_PUSH(arena, &p->rim, c->edge))
            return false;
    }
    return true;
}

/* False for a place outside it. Rounding may neither open a gap
 * between triangles nor leave a trace of weight. */
static inline bool weigh_in(const plane *p, size_t triangle, sinew_vec2 at, portion shares[3])
{
    const float margin = 1e-5f;
    const plane_triangle *t = &p->triangles.items[triangle];
    float x = at.x - p->points[t->corners[0]].x, y = at.y - p->points[t->corners[0]].y;
    float second = x * t->of_second.x + y * t->of_second.y,
          third = x * t->of_third.x + y * t->of_third.y;
    const float weights[3] = {1 - second - third, second, third};
    if (weights[0] < -margin || weights[1] < -margin || weights[2] < -margin)
        return false;
    for (int k = 0; k < 3; k++)
        shares[k] = (portion){t->corners[k], weights[k] > margin ? weights[k] : 0};
    return true;
}

static void choose_first_tries(plane *p)
{
    portion unused[3];
    for (int row = 0; row < PLANE_CELLS; row++) {
        for (int column = 0; column < PLANE_CELLS; column++) {
            sinew_vec2 middle = {((float)column + 0.5f) / PLANE_CELLS,
                                 ((float)row + 0.5f) / PLANE_CELLS};
            for (size_t i = 0; i < p->triangles.count; i++)
                if (weigh_in(p, i, middle, unused))
                    p->first_tries[row][column] = (uint16_t)i;
        }
    }
}

static sinew_vec2 to_unit_square(const plane *p, sinew_vec2 at)
{
    const float far = 1e6f;
    return (sinew_vec2){float_clamp((at.x - p->origin.x) * p->scale.x, -far, far),
                        float_clamp((at.y - p->origin.y) * p->scale.y, -far, far)};
}

static float scale_for(float low, float high)
{
    double spread = (double)high - low;
    return spread >= FLT_MIN ? (float)(1 / spread) : 1;
}

bool sinew_plane_build(sinew_arena *arena, const sinew_vec2 *points, uint32_t count, plane *out)
{
    sinew_vec2 *scaled = SINEW_NEW(arena, sinew_vec2, count);
    if (!scaled)
        return false;
    sinew_box box = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        box = box_include(box, (sinew_vec3){points[i].x, points[i].y, 0});
    *out = (plane){{box.min.x, box.min.y},
                   {scale_for(box.min.x, box.max.x), scale_for(box.min.y, box.max.y)},
                   scaled};
    for (uint32_t i = 0; i < count; i++)
        scaled[i] = to_unit_square(out, points[i]);
    sinew_arena scratch = {.context = arena->context};
    bool ok = triangulate(arena, &scratch, count, out);
    sinew_arena_release(&scratch);
    choose_first_tries(out);
    return ok;
}

static uint32_t weigh_on_rim(const plane *p, sinew_vec2 at, portion shares[2])
{
    double least = INFINITY;
    shares[0] = (portion){0, 1};
    shares[1] = (portion){0, 0};
    for (size_t i = 0; i < p->rim.count; i++) {
        const plane_edge *edge = &p->rim.items[i];
        sinew_vec2 a = p->points[edge->from], b = p->points[edge->to];
        float along = float_clamp((float)project(a, b, at), 0, 1);
        double x = (double)float_lerp(a.x, b.x, along) - at.x,
               y = (double)float_lerp(a.y, b.y, along) - at.y;
        if (x * x + y * y < least) {
            least = x * x + y * y;
            shares[0] = (portion){edge->from, 1 - along};
            shares[1] = (portion){edge->to, along};
        }
    }
    return 2;
}

uint32_t sinew_plane_weigh(const plane *p, sinew_vec2 at, portion shares[3])
{
    at = to_unit_square(p, at);
    int column = (int)float_clamp(at.x * PLANE_CELLS, 0, PLANE_CELLS - 1),
        row = (int)float_clamp(at.y * PLANE_CELLS, 0, PLANE_CELLS - 1);
    if (p->triangles.count > 0 && weigh_in(p, p->first_tries[row][column], at, shares))
        return 3;
    for (size_t i = 0; i < p->triangles.count; i++)
        if (weigh_in(p, i, at, shares))
            return 3;
    return weigh_on_rim(p, at, shares);
}
