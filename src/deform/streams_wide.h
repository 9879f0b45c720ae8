/* The kernels that read the caller's streams, over wide floats; they serve plain C too. Include one
 * instruction set's wide header first. */
#ifndef SINEW_DEFORM_STREAMS_WIDE_H
#define SINEW_DEFORM_STREAMS_WIDE_H

#include "base/math.h"
#include "deform/split_cache.h"
#include "deform/streams.h"

/* Reads `count` floats for each lane, from places `stride` bytes apart, but none after the `last`. */
static SINEW_ALWAYS_INLINE void gather_spaced(const char *at, size_t stride, size_t last, int count,
                                              wide out[4])
{
    const char *places[WIDE_LANES];
    SINEW_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        places[lane] = at + SINEW_MIN(lane, last) * stride;
    wide_gather(places, count, out);
}

static SINEW_ALWAYS_INLINE void gather_as(const sinew_stream *stream, size_t first, size_t count,
                                          lanes *rows, size_t stride, int components)
{
    const char *at = stream_at(stream, first);
    const size_t step = stream->stride;
    for (size_t i = 0; i < count; i += SINEW_LANES, rows += stride) {
        SINEW_UNROLL
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            /* Four floats read faster than three, and fit wherever another vertex follows. */
            size_t next = SINEW_MIN(i + lane, count - 1);
            wide v[4];
            if (i + SINEW_LANES < count)
                gather_spaced(at + (i + lane) * step, step, WIDE_LANES, 4, v);
            else
                gather_spaced(at + next * step, step, count - 1 - next, components, v);
            SINEW_UNROLL
            for (int k = 0; k < components; k++)
                wide_store(&rows[k].at[lane], v[k]);
        }
    }
}

static void gather(const sinew_stream *stream, size_t first, size_t count, lanes *rows,
                   size_t stride)
{
    if (stream->components == 4)
        gather_as(stream, first, count, rows, stride, 4);
    else
        gather_as(stream, first, count, rows, stride, 3);
}

/* Neighbours that fill the lanes go together, and round as a lone vertex does. */
static void add_deltas(const delta_range *range, lanes *rows, size_t stride)
{
    const uint32_t *vertices = range->vertices;
    const float weight = range->weight;
    for (size_t i = 0; i < range->count;) {
        size_t vertex = vertices ? vertices[i] - range->first : i, lane = vertex % SINEW_LANES;
        lanes *own = rows + vertex / SINEW_LANES * stride;
        if (lane % WIDE_LANES != 0 || range->count - i < WIDE_LANES ||
            (vertices && vertices[i + WIDE_LANES - 1] - vertices[i] >= WIDE_LANES)) {
            lane_set(own, (uint32_t)lane,
                     vec3_add(lane_get(own, (uint32_t)lane), vec3_scale(range->deltas[i++], weight)));
            continue;
        }
        wide deltas[4];
        gather_spaced((const char *)&range->deltas[i], sizeof(sinew_vec3), WIDE_LANES, 3, deltas);
        SINEW_UNROLL
        for (int k = 0; k < 3; k++)
            wide_store(&own[k].at[lane], wide_add(wide_load(&own[k].at[lane]),
                                                  wide_mul(deltas[k], wide_splat(weight))));
        i += WIDE_LANES;
    }
}

/* Some floats side by side, such as one vertex's matrix, in as many wides as cover them. The last
 * may overlap the one before. */
#define WIDES_FOR(floats) (((floats) + WIDE_LANES - 1) / WIDE_LANES)

static SINEW_ALWAYS_INLINE int piece_start(int piece, int floats)
{
    return SINEW_MIN(piece * WIDE_LANES, floats - WIDE_LANES);
}

/* sums = weight * term if `first`, else sums += weight * term. */
static SINEW_ALWAYS_INLINE void add_pieces(wide *sums, float weight, const void *term, int floats,
                                           bool first)
{
    SINEW_UNROLL
    for (int i = 0; i < WIDES_FOR(floats); i++) {
        wide piece = wide_load_unaligned((const float *)term + piece_start(i, floats));
        sums[i] = first ? wide_mul(wide_splat(weight), piece)
                        : wide_mul_add(wide_splat(weight), piece, sums[i]);
    }
}

static SINEW_ALWAYS_INLINE void store_pieces(void *at, const wide *sums, int floats)
{
    SINEW_UNROLL
    for (int i = 0; i < WIDES_FOR(floats); i++)
        wide_store_unaligned((float *)at + piece_start(i, floats), sums[i]);
}

/* What a blending loop is specialised for. */
typedef struct blend_form {
    sinew_scalar joints, weights;
    uint32_t components;
    bool adding; /* to the matrices of an earlier set */
} blend_form;

/* A joint past the palette is harmless if it has no weight. False if it has. */
static SINEW_ALWAYS_INLINE bool read_influence(const char *joints, const char *weights,
                                               blend_form form, uint32_t nth, uint32_t matrix_count,
                                               sinew_influence *influence)
{
    *influence = (sinew_influence){read_integer(joints, form.joints, nth),
                                   read_fraction(weights, form.weights, nth)};
    if (SINEW_LIKELY(influence->joint < matrix_count))
        return true;
    influence->joint = 0;
    return influence->weight == 0;
}

static SINEW_ALWAYS_INLINE size_t blend_as(const blend_range *range, const influence_set *set,
                                           blend_form form, sinew_affine *matrices)
{
    const blend_range own = *range;
    const sinew_stream joints = set->joints, weights = set->weights;
    for (size_t i = 0; i < own.count; i++) {
        wide sums[WIDES_FOR(MATRIX_FLOATS)] = {0};
        if (form.adding)
            add_pieces(sums, 1, &matrices[i], MATRIX_FLOATS, true);
        SINEW_UNROLL_FOUR
        for (uint32_t k = 0; k < form.components; k++) {
            sinew_influence influence;
            if (!read_influence(stream_at(&joints, own.first + i), stream_at(&weights, own.first + i),
                                form, k, own.matrix_count, &influence))
                return i;
            add_pieces(sums, influence.weight, &own.palette[influence.joint], MATRIX_FLOATS,
                       k == 0 && !form.adding);
        }
        store_pieces(&matrices[i], sums, MATRIX_FLOATS);
    }
    return own.count;
}

static SINEW_ALWAYS_INLINE size_t blend_by_count(const blend_range *range, const influence_set *set,
                                                 sinew_scalar joints, sinew_scalar weights,
                                                 sinew_affine *matrices)
{
    const uint32_t count = set->joints.components;
    const bool adding = set != range->sets;
    if (!adding && count == 1)
        return blend_as(range, set, (blend_form){joints, weights, 1}, matrices);
    if (!adding && count == 2)
        return blend_as(range, set, (blend_form){joints, weights, 2}, matrices);
    if (!adding && count == 4)
        return blend_as(range, set, (blend_form){joints, weights, 4}, matrices);
    return blend_as(range, set, (blend_form){joints, weights, count, adding}, matrices);
}

static SINEW_ALWAYS_INLINE size_t blend_by_weights(const blend_range *range,
                                                   const influence_set *set, sinew_scalar joints,
                                                   sinew_affine *matrices)
{
    if (set->weights.type == SINEW_FLOAT32)
        return blend_by_count(range, set, joints, SINEW_FLOAT32, matrices);
    if (set->weights.type == SINEW_UNORM8)
        return blend_by_count(range, set, joints, SINEW_UNORM8, matrices);
    return blend_by_count(range, set, joints, SINEW_UNORM16, matrices);
}

static size_t blend(const blend_range *range, sinew_affine *matrices)
{
    blend_range left = *range;
    for (const influence_set *set = left.sets; set < left.sets + left.set_count; set++) {
        if (set->joints.type == SINEW_UINT8)
            left.count = blend_by_weights(&left, set, SINEW_UINT8, matrices);
        else if (set->joints.type == SINEW_UINT16)
            left.count = blend_by_weights(&left, set, SINEW_UINT16, matrices);
        else
            left.count = blend_by_weights(&left, set, SINEW_UINT32, matrices);
    }
    return left.count;
}

static SINEW_ALWAYS_INLINE bool read_from_set(const blend_range *range, const influence_set *set,
                                              size_t vertex, uint32_t nth, sinew_influence *influence)
{
    return read_influence(stream_at(&set->joints, vertex), stream_at(&set->weights, vertex),
                          (blend_form){set->joints.type, set->weights.type}, nth,
                          range->matrix_count, influence);
}

/* The first of equal ones. SINEW_NONE if the vertex weighs a joint past the palette. */
static uint32_t heaviest_joint(const blend_range *range, size_t vertex)
{
    sinew_influence heaviest = {0, -INFINITY}, influence;
    for (const influence_set *set = range->sets; set < range->sets + range->set_count; set++) {
        for (uint32_t k = 0; k < set->joints.components; k++) {
            if (!read_from_set(range, set, vertex, k, &influence))
                return SINEW_NONE;
            if (influence.weight > heaviest.weight)
                heaviest = influence;
        }
    }
    return heaviest.joint;
}

static size_t blend_splits(const blend_range *range, split_cache *cache, sinew_split *sums)
{
    enum { MOTION_FLOATS = SPLIT_FLOATS - MATRIX_FLOATS };
    for (size_t i = 0; i < range->count; i++) {
        uint32_t heaviest = heaviest_joint(range, range->first + i);
        if (heaviest == SINEW_NONE)
            return i;
        const sinew_quat pivot = cached_split(cache, heaviest)->real;
        wide motion[WIDES_FOR(MOTION_FLOATS)] = {0}, stretch[WIDES_FOR(MATRIX_FLOATS)] = {0};
        for (const influence_set *set = range->sets; set < range->sets + range->set_count; set++) {
            for (uint32_t k = 0; k < set->joints.components; k++) {
                sinew_influence own;
                if (!read_from_set(range, set, range->first + i, k, &own) || own.weight == 0)
                    continue;
                const sinew_split *term = cached_split(cache, own.joint);
                add_pieces(motion, quat_dot(term->real, pivot) < 0 ? -own.weight : own.weight, term,
                           MOTION_FLOATS, false);
                add_pieces(stretch, own.weight, &term->stretch, MATRIX_FLOATS, false);
            }
        }
        store_pieces(&sums[i], motion, MOTION_FLOATS);
        store_pieces(&sums[i].stretch, stretch, MATRIX_FLOATS);
    }
    return range->count;
}

#endif
