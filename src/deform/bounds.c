/* Bounds from boxes kept for each joint.
 *
 * A linear blend is a mean of where the vertex's joints would each put it, so it lies within their
 * moved boxes. A blend of dual quaternions may not. With y_i the place that joint i's motion gives
 * the stretched vertex, q_i its rotation and q their weighted sum, it lands at
 *
 *     sum w_i y_i q_i / q  =  y_h + sum w_i (y_i - y_h) q_i / q
 *
 * for any h. Taking the heaviest, the distance from y_h is bounded by how far each partner of h
 * carries their shared vertices from it, and |q| by the cosines between their rotations. */
#include "base/math.h"
#include "deform/call.h"
#include "deform/live_morphs.h"

/* Covers the rounding of any deformer, as a share of the terms that it sums. */
#define SLACK 4e-6f

static sinew_vec3 vec3_abs(sinew_vec3 v)
{
    return (sinew_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static sinew_box box_sum(sinew_box a, sinew_box b)
{
    return (sinew_box){vec3_add(a.min, b.min), vec3_add(a.max, b.max)};
}

static sinew_box box_widen(sinew_box box, sinew_vec3 by)
{
    return (sinew_box){vec3_sub(box.min, by), vec3_add(box.max, by)};
}

static float sum_of_magnitudes(sinew_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

/* From the origin, along each axis. */
static sinew_vec3 furthest_in(sinew_box box)
{
    return vec3_max(vec3_abs(box.min), vec3_abs(box.max));
}

static sinew_box move_box(const sinew_affine *matrix, sinew_box box)
{
    sinew_vec3 centre = vec3_scale(vec3_add(box.min, box.max), 0.5f),
               half = vec3_sub(box.max, centre);
    float reach[3], gain = 0;
    for (int row = 0; row < 3; row++) {
        reach[row] = vec3_dot(vec3_abs(vec3_load(matrix->m[row])), half);
        gain += sum_of_magnitudes(vec3_load(matrix->m[row]));
    }
    float slack = SLACK * (gain * sum_of_magnitudes(furthest_in(box)) +
                           sum_of_magnitudes(affine_column(matrix, 3)));
    centre = affine_point(matrix, centre);
    return box_widen((sinew_box){centre, centre},
                     vec3_add(vec3_load(reach), (sinew_vec3){slack, slack, slack}));
}

/* The furthest apart that two matrices put a point of the box. */
static float furthest_apart(const sinew_affine *a, const sinew_affine *b, sinew_box box)
{
    sinew_affine gap;
    for (int i = 0; i < 12; i++)
        gap.m[i / 4][i % 4] = a->m[i / 4][i % 4] - b->m[i / 4][i % 4];
    return vec3_length(furthest_in(move_box(&gap, box)));
}

/* What the live targets together may add to a vertex of the joint's. */
static sinew_box morph_shift(const sinew_mesh *mesh, const joint_reach *reach,
                             const live_morphs *live)
{
    sinew_box sum = {0};
    for (uint32_t i = 0; live->listed > 0 && i < reach->shift_count; i++) {
        const morph_reach *shift = &mesh->shifts[reach->first_shift + i];
        if (!morph_is_live(live, shift->morph))
            continue;
        sinew_vec3 a = vec3_scale(shift->box.min, live->weights[shift->morph]);
        sinew_vec3 b = vec3_scale(shift->box.max, live->weights[shift->morph]);
        sum = box_sum(sum, (sinew_box){vec3_min(a, b), vec3_max(a, b)});
    }
    return sum;
}

/* Around the vertices that the joint leads and shares, under dual quaternions. */
static sinew_box dual_bounds(split_cache *splits, const sinew_mesh *mesh, uint32_t first_matrix,
                             const joint_reach *reach, sinew_box shift)
{
    const sinew_affine *matrix = &splits->palette[first_matrix + reach->joint];
    const sinew_split own = *cached_split(splits, first_matrix + reach->joint);
    sinew_box shared = BOX_EMPTY;
    float sum = 0, furthest = 0, least_cosine = 1;
    for (uint32_t i = 0; i < reach->partner_count; i++) {
        const partner_reach *partner = &mesh->partners[reach->first_partner + i];
        const sinew_affine *theirs = &splits->palette[first_matrix + partner->joint];
        const sinew_split *split = cached_split(splits, first_matrix + partner->joint);
        const sinew_box box = box_sum(partner->box, shift);
        /* A difference in stretch counts twice: it hides in the matrices, and enters the blend. */
        float apart = furthest_apart(matrix, theirs, box) +
                      2 * furthest_apart(&own.stretch, &split->stretch, box);
        float cosine = fabsf(quat_dot(own.real, split->real));
        sum += partner->weight * apart;
        furthest = SINEW_MAX(furthest, apart);
        least_cosine = SINEW_MIN(least_cosine, cosine);
        shared = box_union(shared, box);
    }
    float others = reach->partners_weight;
    float radius = SINEW_MIN(sum, others * furthest) / (1 - others + others * least_cosine);
    return box_widen(move_box(matrix, shared), (sinew_vec3){radius, radius, radius});
}

sinew_box sinew_mesh_bounds_within(deform_call *call, const sinew_mesh *mesh, uint32_t first_matrix,
                                   const float *weights)
{
    bool dual = method_for(mesh, call->options.skinning) != SINEW_SKINNING_LINEAR;
    live_morphs live;
    sinew_find_live_morphs(&live, weights, mesh->info.morph_count, call->options.max_morphs);
    sinew_box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < mesh->reach_count; i++) {
        const joint_reach *reach = &mesh->reaches[i];
        sinew_box shift = morph_shift(mesh, reach, &live);
        bounds = box_union(bounds, move_box(&call->splits.palette[first_matrix + reach->joint],
                                            box_sum(reach->box, shift)));
        if (dual && reach->partner_count > 0)
            bounds =
                box_union(bounds, dual_bounds(&call->splits, mesh, first_matrix, reach, shift));
    }
    return bounds;
}

sinew_box sinew_mesh_bounds(const sinew_mesh *mesh, const sinew_affine *palette,
                            const float *weights, const sinew_deform_options *options)
{
    deform_call call;
    sinew_open_call(&call, mesh, palette, mesh->info.matrix_count, options);
    return sinew_mesh_bounds_within(&call, mesh, 0, weights);
}
