/* The tangents of a plan's groups, one in each lane, as <sinew/tangents.h> defines them. It serves
 * plain C too. Include one instruction set's wide header first. */
#ifndef SINEW_DEFORM_TANGENTS_WIDE_H
#define SINEW_DEFORM_TANGENTS_WIDE_H

#include "base/wide_math.h"
#include "deform/kernels.h"
#include "deform/streams.h"

static SINEW_ALWAYS_INLINE void flatten(wide v[3], const wide normal[3])
{
    wide along = wide_dot(v, normal, 3);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        v[i] = wide_less_product(v[i], along, normal[i]);
    wide_normalize(v, 3, wide_splat(1));
}

/* Between vectors of unit length or none. The arc cosine is Abramowitz and Stegun's 4.4.46, and the
 * root in it is a chord, which stays precise at a sliver's corners. */
static SINEW_ALWAYS_INLINE wide angle_between(const wide a[3], const wide b[3])
{
    static const float terms[] = {-0.0012624911f, 0.0066700901f, -0.0170881256f, 0.0308918810f,
                                  -0.0501743046f, 0.0889789874f, -0.2145988016f, 1.5707963050f};
    wide cosine = wide_dot(a, b, 3), size = wide_negate_where_negative(cosine, cosine), chord[3];
    wide series = wide_splat(terms[0]);
    SINEW_UNROLL
    for (size_t i = 1; i < SINEW_COUNT(terms); i++)
        series = wide_mul_add(series, size, wide_splat(terms[i]));
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        chord[i] = wide_sub(a[i], wide_negate_where_negative(b[i], cosine));
    wide gap = wide_where_negative(wide_sub(size, wide_splat(0.5f)), wide_sub(wide_splat(1), size),
                                   wide_mul(wide_dot(chord, chord, 3), wide_splat(0.5f)));
    wide acute = wide_mul(series, wide_sqrt(gap));
    return wide_where_negative(cosine, wide_sub(wide_splat(3.14159265f), acute), acute);
}

/* A vertex's three floats for each lane. */
static SINEW_ALWAYS_INLINE void gather_vertices(const sinew_stream *stream,
                                                const uint32_t vertices[WIDE_LANES], wide v[4])
{
    const char *places[WIDE_LANES];
    SINEW_UNROLL
    for (int lane = 0; lane < WIDE_LANES; lane++)
        places[lane] = stream_at(stream, vertices[lane]);
    wide_gather(places, 3, v);
}

/* Adds the term of each group's `nth` member. One that has fewer adds nothing. */
static SINEW_ALWAYS_INLINE void add_members(const tangent_task *task,
                                            const sinew_tangent_group *const groups[WIDE_LANES],
                                            uint32_t nth, const wide centre[3],
                                            const wide normal[3], wide sum[3])
{
    static const sinew_tangent_member nothing = {0};
    uint32_t nexts[WIDE_LANES], previouses[WIDE_LANES];
    const char *members[WIDE_LANES];
    SINEW_UNROLL
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        const sinew_tangent_group *group = groups[lane];
        bool has_one = nth < group->member_count;
        const sinew_tangent_member *member =
            has_one ? &task->plan->members[group->first_member + nth] : &nothing;
        nexts[lane] = has_one ? member->next : group->vertex;
        previouses[lane] = has_one ? member->previous : group->vertex;
        members[lane] = (const char *)member;
    }
    wide a[4], b[4], fields[4], term[3];
    gather_vertices(&task->positions, nexts, a);
    gather_vertices(&task->positions, previouses, b);
    wide_gather(members, 4, fields);
    const wide of_next = fields[2], of_previous = fields[3];
    SINEW_UNROLL
    for (int i = 0; i < 3; i++) {
        a[i] = wide_sub(a[i], centre[i]);
        b[i] = wide_sub(b[i], centre[i]);
        term[i] = wide_mul_add(of_next, a[i], wide_mul(of_previous, b[i]));
    }
    flatten(a, normal);
    flatten(b, normal);
    flatten(term, normal);
    wide angle = angle_between(a, b);
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        sum[i] = wide_mul_add(term[i], angle, sum[i]);
}

static SINEW_ALWAYS_INLINE void solve_lanes(const tangent_task *task, const uint32_t *indices,
                                            sinew_vec4 *tangents)
{
    const wide zero = wide_splat(0), one = wide_splat(1);
    const sinew_tangent_group *groups[WIDE_LANES];
    uint32_t vertices[WIDE_LANES], most = 0;
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        groups[lane] = &task->plan->groups[indices[lane]];
        vertices[lane] = groups[lane]->vertex;
        most = SINEW_MAX(most, groups[lane]->member_count);
    }
    wide centre[4], normal[4], sum[4] = {zero, zero, zero, zero};
    gather_vertices(&task->positions, vertices, centre);
    gather_vertices(&task->normals, vertices, normal);
    wide_normalize(normal, 3, one);
    for (uint32_t nth = 0; nth < most; nth++)
        add_members(task, groups, nth, centre, normal, sum);
    flatten(sum, normal);

    wide off_x = wide_mul_sub(normal[0], normal[0], wide_splat(0.999f * 0.999f));
    wide spare[3] = {wide_where_negative(off_x, one, zero), wide_where_negative(off_x, zero, one),
                     zero};
    flatten(spare, normal);
    wide has_length = wide_sub(wide_splat(0.5f), wide_dot(sum, sum, 3));
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        sum[i] = wide_where_negative(has_length, sum[i], spare[i]);
    wide_store_quads((float *)tangents, 4, sum);
    for (int lane = 0; lane < WIDE_LANES; lane++)
        tangents[lane].w = groups[lane]->sign;
}

static void solve_tangents(const tangent_task *task, const uint32_t *groups, sinew_vec4 *tangents)
{
    for (int lane = 0; lane < SINEW_LANES; lane += WIDE_LANES)
        solve_lanes(task, groups + lane, tangents + lane);
}

#endif
