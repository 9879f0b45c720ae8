/* Sampling small clips two rows at a time. The results are the same numbers as AVX2's. */
#include "base/wide_avx512.h"

#include "anim/kernels.h"
#include "anim/small_steps_wide.h"

enum { MOST_ROWS = 128, MOST_GROUPS = MOST_ROWS / 3 + 2 };

/* Each row's fields, as bit_fields has them, and the byte of a frame that they count from. */
typedef struct row_fields {
    _Alignas(64) uint64_t widths[MOST_ROWS];
    uint64_t starts[MOST_ROWS], bytes[MOST_ROWS];
} row_fields;

/* small_fields for eight rows at a time. What follows the last row's widths may be read. */
static SINEW_ALWAYS_INLINE void locate_rows(const uint8_t *nibbles, size_t count, row_fields *out)
{
    const __m512i ones = _mm512_set1_epi8(1), fifteen = _mm512_set1_epi8(15),
                  zero = _mm512_setzero_si512();
    __m512i before = zero;
    for (size_t row = 0; row == 0 || row < count; row += 8) {
        const __m512i words = _mm512_cvtepu32_epi64(
            _mm256_loadu_si256((const __m256i *)(nibbles + WIDTH_BYTES * row)));
        __m512i widths =
            _mm512_and_si512(_mm512_or_si512(words, _mm512_slli_epi64(words, 28)), fifteen);
        widths =
            _mm512_mask_set1_epi8(widths, _mm512_cmpeq_epi8_mask(widths, fifteen), WIDEST_FIELD);
        const __m512i ends = _mm512_mullo_epi64(widths, ones), sizes = _mm512_srli_epi64(ends, 56);
        __m512i sums = _mm512_add_epi64(sizes, _mm512_alignr_epi64(sizes, zero, 7));
        sums = _mm512_add_epi64(sums, _mm512_alignr_epi64(sums, zero, 6));
        sums = _mm512_add_epi64(_mm512_add_epi64(sums, before), _mm512_alignr_epi64(sums, zero, 4));
        const __m512i bits = _mm512_sub_epi64(sums, sizes);
        const __m512i within =
            _mm512_mullo_epi64(_mm512_and_si512(bits, _mm512_set1_epi64(7)), ones);
        _mm512_store_si512(out->widths + row, widths);
        _mm512_store_si512(out->starts + row,
                           _mm512_add_epi8(_mm512_sub_epi8(ends, widths), within));
        _mm512_store_si512(out->bytes + row, _mm512_srli_epi64(bits, 3));
        before = _mm512_permutexvar_epi64(_mm512_set1_epi64(7), sums);
    }
}

/* The rows for the low lanes and the high ones, and where their knots start. */
typedef struct row_pair {
    size_t rows[2], knots[2];
} row_pair;

static SINEW_ALWAYS_INLINE __m512i spread_bytes(const uint64_t *words, row_pair at)
{
    return _mm512_cvtepu8_epi32(
        _mm_set_epi64x((int64_t)words[at.rows[1]], (int64_t)words[at.rows[0]]));
}

/* In both of the interval's frames. */
static SINEW_ALWAYS_INLINE void read_pair(const small_reader *r, const row_fields *fields,
                                          row_pair at, wide *first, wide *second)
{
    const __m512i starts = spread_bytes(fields->starts, at), all = _mm512_set1_epi32(-1);
    const __m512i masks =
        _mm512_andnot_si512(_mm512_sllv_epi32(all, spread_bytes(fields->widths, at)), all);
    const __m512i each_byte =
        _mm512_broadcast_i32x4(_mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C));
    const __m512i places =
        _mm512_add_epi32(_mm512_shuffle_epi8(_mm512_srli_epi32(starts, 3), each_byte),
                         _mm512_mask_set1_epi32(_mm512_set1_epi32(0x03020100), 0xFF00, 0x23222120));
    const __m512i shifts = _mm512_and_si512(starts, _mm512_set1_epi32(7));
    const wide halves = wide_mul(_mm512_cvtepi32_ps(masks), wide_splat(0.5f));
    const small_row *low = r->row + at.rows[0], *high = r->row + at.rows[1];
    wide knots[3];
    SINEW_UNROLL
    for (size_t k = 0; k < 3; k++) {
        const int16_t *knot = r->knots + k * r->knot_stride;
        knots[k] = _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm256_loadu2_m128i(
            (const __m128i *)(knot + at.knots[1]), (const __m128i *)(knot + at.knots[0]))));
    }
    SINEW_UNROLL
    for (int i = 0; i < 2; i++) {
        const uint8_t *frame = r->frames[i].fields;
        const float *w = r->frames[i].knot_weights;
        const wide weights[3] = {wide_splat(w[0]), wide_splat(w[1]), wide_splat(w[2])};
        const __m512i bytes = _mm512_inserti64x4(
            _mm512_castsi256_si512(
                _mm256_loadu_si256((const __m256i *)(frame + fields->bytes[at.rows[0]]))),
            _mm256_loadu_si256((const __m256i *)(frame + fields->bytes[at.rows[1]])), 1);
        const __m512i words = _mm512_srlv_epi32(_mm512_permutexvar_epi8(places, bytes), shifts);
        const wide spline = wide_mul_add(wide_dot(knots, weights, 3),
                                         wide_load_halves(low->knot_scale, high->knot_scale),
                                         wide_load_halves(low->offset, high->offset));
        *(i ? second : first) =
            wide_mul_add(wide_sub(_mm512_cvtepi32_ps(_mm512_and_si512(words, masks)), halves),
                         wide_load_halves(low->step, high->step), spline);
    }
}

/* A group with no partner is read twice. */
static SINEW_ALWAYS_INLINE void read_rotations(const small_tracks *small, const small_reader *r,
                                               const row_fields *fields, float t, float *pose)
{
    const size_t count = small->rotation_count, groups = groups_for(small->rotation_count);
    wide points[MOST_GROUPS / 2][2][3];
    _Alignas(64) float mixed[MOST_GROUPS * 4 * SINEW_LANES];
    for (size_t low = 0; low < groups; low += 2) {
        const size_t high = SINEW_MIN(low + 1, groups - 1);
        const size_t used[2] = {SINEW_MIN(count - low * SINEW_LANES, SINEW_LANES),
                                SINEW_MIN(count - high * SINEW_LANES, SINEW_LANES)};
        SINEW_UNROLL
        for (size_t i = 0; i < 3; i++)
            read_pair(r, fields,
                      (row_pair){{3 * low + i, 3 * high + i},
                                 {3 * low * SINEW_LANES + i * used[0],
                                  3 * high * SINEW_LANES + i * used[1]}},
                      &points[low / 2][0][i], &points[low / 2][1][i]);
    }
    for (size_t low = 0; low < groups; low += 2) {
        wide q[4];
        float *out = mixed + low * 4 * SINEW_LANES;
        mix_rotations(points[low / 2], t, q);
        SINEW_UNROLL
        for (size_t i = 0; i < 2; i++) {
            _mm512_store_ps(out + i * WIDE_LANES,
                            _mm512_shuffle_f32x4(q[2 * i], q[2 * i + 1], 0x44));
            _mm512_store_ps(out + (2 + i) * WIDE_LANES,
                            _mm512_shuffle_f32x4(q[2 * i], q[2 * i + 1], 0xEE));
        }
    }
    const small_patch *end = small->patches + small->patch_count;
    apply_patches(apply_patches(small->patches, end, 0, groups, mixed, pose), end, groups,
                  groups_for(small->still_count), small->stills, pose);
}

static SINEW_ALWAYS_INLINE void read_scalars(const small_tracks *small, const small_reader *r,
                                             const row_fields *fields, float t, float *pose)
{
    const size_t count = small->scalar_count,
                 first_row = 3 * (size_t)groups_for(small->rotation_count);
    for (size_t first = 0; first < count; first += WIDE_LANES) {
        const size_t row = first_row + first / SINEW_LANES,
                     knot = 3 * (size_t)small->rotation_count + first;
        const size_t more = count - first > SINEW_LANES;
        _Alignas(64) float mixed[WIDE_LANES];
        wide from, to;
        read_pair(r, fields, (row_pair){{row, row + more}, {knot, knot + more * SINEW_LANES}},
                  &from, &to);
        _mm512_store_ps(mixed, wide_mul_add(wide_sub(to, from), wide_splat(t), from));
        for (size_t i = 0; i < WIDE_LANES && first + i < count; i++)
            pose[small->slots[first + i]] = mixed[i];
    }
}

void sinew_sample_small_avx512(const small_tracks *small, key_place place, float *pose)
{
    if (!is_one_segment(place) || small_row_count(small) > MOST_ROWS) {
        sinew_anim_kernels_avx2()->sample_small(small, place, pose);
        return;
    }
    const small_reader reader = open_small(small, place, pose);
    row_fields fields;
    locate_rows(reader.frames[0].widths, small_row_count(small), &fields);
    read_rotations(small, &reader, &fields, place.factor, pose);
    read_scalars(small, &reader, &fields, place.factor, pose);
}
