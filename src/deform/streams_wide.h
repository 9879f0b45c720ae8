/* The kernels that read the caller's streams, over wide floats; they serve plain C too. Include one
 * instruction set's wide header first. */
#ifndef SINEW_DEFORM_STREAMS_WIDE_H
#define SINEW_DEFORM_STREAMS_WIDE_H

#include "base/math.h"
#include "deform/forms.h"
#include "deform/split_cache.h"

/* Reads `count` floats for each lane, from places `stride` bytes apart, but none after the `last`.
 */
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
            lane_set(
                own, (uint32_t)lane,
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

/* A joint past the palette is harmless if it has no weight. False if it has. */
static SINEW_ALWAYS_INLINE bool read_influence(const char *joints, const char *weights,
                                               blend_form form, uint32_t nth, uint32_t matrix_count,
                                               sinew_influence *influence)
{
    *influence = (sinew_influence){read_integer(joints, form.joints, nth),
                                   form.unweighted ? 1 : read_fraction(weights, form.weights, nth)};
    if (SINEW_LIKELY(influence->joint < matrix_count))
        return true;
    influence->joint = 0;
    return influence->weight == 0;
}

/* What a vertex's influences index: entries of `floats` each. */
typedef struct blend_table {
    const float *entries;
    int floats;
    uint32_t count;
    bool strict; /* give up at any joint past it, which is quicker than asking for its weight */
} blend_table;

static SINEW_ALWAYS_INLINE bool add_influence(wide *sums, blend_table table, const char *joints,
                                              const char *weights, blend_form form, uint32_t nth)
{
    sinew_influence influence;
    if (table.strict && !SINEW_LIKELY(read_integer(joints, form.joints, nth) < table.count))
        return false;
    if (!read_influence(joints, weights, form, nth, table.count, &influence))
        return false;
    add_pieces(sums, influence.weight, table.entries + (size_t)influence.joint * table.floats,
               table.floats, nth == 0);
    return true;
}

/* One vertex's blend. Most vertices leave their later influences unused, so it passes over those in
 * pairs: a test for each would be mispredicted too often. */
static SINEW_ALWAYS_INLINE bool add_influences(wide *sums, blend_table table, const char *joints,
                                               const char *weights, blend_form form)
{
    const uint32_t paired = form.components / 2 * 2;
    if (!add_influence(sums, table, joints, weights, form, 0) ||
        (paired > 0 && !add_influence(sums, table, joints, weights, form, 1)))
        return false;
    for (uint32_t k = 2; k < paired; k += 2)
        if (!pair_is_unused(weights, form.weights, k) &&
            (!add_influence(sums, table, joints, weights, form, k) ||
             !add_influence(sums, table, joints, weights, form, k + 1)))
            return false;
    return paired == 0 || paired == form.components ||
           read_fraction(weights, form.weights, paired) == 0 ||
           add_influence(sums, table, joints, weights, form, paired);
}

/* If `adding`, to the matrices that are there. */
static SINEW_ALWAYS_INLINE size_t blend_as(const blend_range *range, const influence_set *set,
                                           blend_form form, bool adding, sinew_affine *matrices)
{
    const blend_range own = *range;
    const sinew_stream joints = set->joints, weights = set->weights;
    for (size_t i = 0; i < own.count; i++) {
        wide sums[WIDES_FOR(MATRIX_FLOATS)];
        if (!add_influences(
                sums, (blend_table){(const float *)own.palette, MATRIX_FLOATS, own.matrix_count},
                stream_at(&joints, own.first + i), stream_at(&weights, own.first + i), form))
            return i;
        if (adding)
            add_pieces(sums, 1, &matrices[i], MATRIX_FLOATS, false);
        store_pieces(&matrices[i], sums, MATRIX_FLOATS);
    }
    return own.count;
}

static size_t blend_set(const blend_range *range, const influence_set *set, sinew_affine *matrices)
{
    const blend_form own = form_of_set(set);
    const bool adding = set != range->sets;
    blend_form form;
#define TRY(...)                                                                                   \
    if (form = (blend_form){__VA_ARGS__}, covers(&form, own))                                      \
        return blend_as(range, set, form, adding, matrices);
    COMMON_FORMS(TRY)
#undef TRY
    return blend_as(range, set, own, adding, matrices);
}

static size_t blend(const blend_range *range, sinew_affine *matrices)
{
    blend_range left = *range;
    for (const influence_set *set = left.sets; set < left.sets + left.set_count; set++)
        left.count = blend_set(&left, set, matrices);
    return left.count;
}

/* A `form` that is not NULL is that of the range's only set. */
static SINEW_ALWAYS_INLINE blend_form form_in(const influence_set *set, const blend_form *form)
{
    return form ? *form : form_of_set(set);
}

/* The first of equal ones. SINEW_NONE if the vertex weighs a joint past the palette. */
static SINEW_ALWAYS_INLINE uint32_t heaviest_joint(const blend_range *range, size_t vertex,
                                                   const blend_form *form)
{
    sinew_influence heaviest = {0, -INFINITY}, own;
    for (const influence_set *set = range->sets; set < range->sets + range->set_count; set++) {
        for (uint32_t k = 0; k < form_in(set, form).components; k++) {
            if (!read_influence(stream_at(&set->joints, vertex), stream_at(&set->weights, vertex),
                                form_in(set, form), k, range->matrix_count, &own))
                return SINEW_NONE;
            heaviest.joint = own.weight > heaviest.weight ? own.joint : heaviest.joint;
            heaviest.weight = SINEW_MAX(own.weight, heaviest.weight);
        }
    }
    return heaviest.joint;
}

static SINEW_ALWAYS_INLINE void sum_splits(const blend_range *range, split_cache *cache,
                                           size_t vertex, uint32_t heaviest, const blend_form *form,
                                           sinew_split *sum)
{
    enum { MOTION_FLOATS = SPLIT_FLOATS - MATRIX_FLOATS };
    const sinew_quat pivot = cached_split(cache, heaviest)->real;
    wide motion[WIDES_FOR(MOTION_FLOATS)] = {0}, stretch[WIDES_FOR(MATRIX_FLOATS)] = {0};
    for (const influence_set *set = range->sets; set < range->sets + range->set_count; set++) {
        for (uint32_t k = 0; k < form_in(set, form).components; k++) {
            sinew_influence own;
            read_influence(stream_at(&set->joints, vertex), stream_at(&set->weights, vertex),
                           form_in(set, form), k, range->matrix_count, &own);
            if (own.weight == 0)
                continue;
            const sinew_split *term = cached_split(cache, own.joint);
            add_pieces(motion, quat_dot(term->real, pivot) < 0 ? -own.weight : own.weight, term,
                       MOTION_FLOATS, false);
            add_pieces(stretch, own.weight, &term->stretch, MATRIX_FLOATS, false);
        }
    }
    store_pieces(sum, motion, MOTION_FLOATS);
    store_pieces(&sum->stretch, stretch, MATRIX_FLOATS);
}

static SINEW_ALWAYS_INLINE size_t blend_splits_as(const blend_range *range, split_cache *cache,
                                                  const blend_form *form, sinew_split *sums)
{
    blend_range own = *range;
    const influence_set only = *range->sets;
    if (form) {
        own.sets = &only;
        own.set_count = 1;
    }
    for (size_t i = 0; i < own.count; i++) {
        uint32_t heaviest = heaviest_joint(&own, own.first + i, form);
        if (heaviest == SINEW_NONE)
            return i;
        sum_splits(&own, cache, own.first + i, heaviest, form, &sums[i]);
    }
    return own.count;
}

static size_t blend_splits(const blend_range *range, split_cache *cache, sinew_split *sums)
{
    const blend_form own = form_of_set(range->sets);
    if (range->set_count == 1 && own.weights == SINEW_FLOAT32 && own.joints == SINEW_UINT8)
        return blend_splits_as(range, cache,
                               &(blend_form){SINEW_UINT8, SINEW_FLOAT32, own.components}, sums);
    if (range->set_count == 1 && own.weights == SINEW_FLOAT32 && own.joints == SINEW_UINT16)
        return blend_splits_as(range, cache,
                               &(blend_form){SINEW_UINT16, SINEW_FLOAT32, own.components}, sums);
    return blend_splits_as(range, cache, NULL, sums);
}

#endif
