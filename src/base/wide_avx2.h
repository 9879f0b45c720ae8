/* Wide floats for AVX2 with FMA. A kernel written over these names serves every instruction set.
 *
 * `wide` holds WIDE_LANES floats, one component of several joints or vertices. Its loads and stores
 * need their natural alignment unless they say not. */
#ifndef SINEW_BASE_WIDE_AVX2_H
#define SINEW_BASE_WIDE_AVX2_H

#include "base/fields.h"
#include "base/quad_x86.h"

#include <immintrin.h>

enum { WIDE_LANES = 8, WIDE_REGISTERS = 16 };
typedef __m256 wide;

#define wide_load _mm256_load_ps
#define wide_load_unaligned _mm256_loadu_ps
#define wide_store _mm256_store_ps
#define wide_store_unaligned _mm256_storeu_ps
#define wide_stream _mm256_stream_ps
#define wide_fence _mm_sfence
#define wide_splat _mm256_set1_ps
#define wide_add _mm256_add_ps
#define wide_sub _mm256_sub_ps
#define wide_mul _mm256_mul_ps
#define wide_div _mm256_div_ps
#define wide_max _mm256_max_ps
#define wide_sqrt _mm256_sqrt_ps
#define wide_mul_add _mm256_fmadd_ps                         /* a * b + c */
#define wide_mul_sub _mm256_fmsub_ps                         /* a * b - c */
#define wide_less_product(c, a, b) _mm256_fnmadd_ps(a, b, c) /* c - a * b */

/* A `quad` holds four floats, such as one vertex's. */
typedef __m128 quad;

#define quad_store _mm_storeu_ps
#define quad_splat _mm_set1_ps
#define quad_mul _mm_mul_ps
#define quad_mul_add _mm_fmadd_ps

/* The `index`th four floats of some wides. */
static SINEW_ALWAYS_INLINE quad quad_of(const wide *wides, int index)
{
    return index % 2 ? _mm256_extractf128_ps(wides[index / 2], 1)
                     : _mm256_castps256_ps128(wides[index / 2]);
}

/* `a`, negated in the lanes where `test` is below zero. */
static inline wide wide_negate_where_negative(wide a, wide test)
{
    wide negative = _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_LT_OQ);
    return _mm256_xor_ps(a, _mm256_and_ps(negative, wide_splat(-0.0f)));
}

/* `a` in the lanes where `test` is below zero, and `b` in the others. */
static inline wide wide_where_negative(wide test, wide a, wide b)
{
    return _mm256_blendv_ps(b, a, _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_LT_OQ));
}

/* A bit for each lane that is below zero. */
static inline uint32_t wide_negative_lanes(wide test)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_LT_OQ));
}

/* Sets each lane of `rows` rows to the lane of `from` that it picks, unless its pick is negative.
 */
#define WIDE_PICK_ROWS
static SINEW_ALWAYS_INLINE void wide_pick_rows(const float *from, const int8_t picks[8], int rows,
                                               float *to)
{
    __m256i lanes = _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)picks));
    SINEW_UNROLL
    for (int i = 0; i < 8 * rows; i += 8)
        wide_store(to + i,
                   _mm256_blendv_ps(_mm256_permutevar8x32_ps(_mm256_loadu_ps(from + i), lanes),
                                    wide_load(to + i), _mm256_castsi256_ps(lanes)));
}

static inline wide wide_load_shorts(const int16_t *at)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)at)));
}

/* For each lane's two shorts, first * of_first + second * of_second, exactly. */
static inline wide wide_mix_pairs(const int16_t *pairs, int16_t of_first, int16_t of_second)
{
    __m256i factors = _mm256_set1_epi32((int32_t)((uint16_t)of_first | (uint32_t)of_second << 16));
    return _mm256_cvtepi32_ps(
        _mm256_madd_epi16(_mm256_load_si256((const __m256i *)pairs), factors));
}

/* How to read WIDE_LANES bit fields, from the `lane`th on, wherever they are. Each half of the
 * lanes picks its bytes from a load of sixteen. */
typedef struct wide_fields {
    __m256i bytes, shifts, masks;
    wide halves;
    size_t high_offset;
} wide_fields;

static SINEW_ALWAYS_INLINE wide_fields wide_locate_fields(bit_fields fields, size_t lane)
{
    uint64_t high_start = fields.starts >> 32 & 0xF8;
    __m256i starts = _mm256_cvtepu8_epi32(
        _mm_cvtsi64_si128((int64_t)(fields.starts - high_start * 0x0101010100000000)));
    __m256i widths = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)fields.widths));
    __m256i spread = _mm256_shuffle_epi8(_mm256_srli_epi32(starts, 3),
                                         _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C, 0,
                                                           0x04040404, 0x08080808, 0x0C0C0C0C));
    __m256i masks =
        _mm256_xor_si256(_mm256_sllv_epi32(_mm256_set1_epi32(-1), widths), _mm256_set1_epi32(-1));
    (void)lane;
    return (wide_fields){_mm256_add_epi32(spread, _mm256_set1_epi32(0x03020100)),
                         _mm256_and_si256(starts, _mm256_set1_epi32(7)), masks,
                         wide_mul(_mm256_cvtepi32_ps(masks), wide_splat(0.5f)), high_start / 8};
}

/* As field_read. */
static SINEW_ALWAYS_INLINE wide wide_read_fields(wide_fields fields, const uint8_t *bytes)
{
    __m256i both =
        _mm256_loadu2_m128i((const __m128i *)(bytes + fields.high_offset), (const __m128i *)bytes);
    __m256i words = _mm256_srlv_epi32(_mm256_shuffle_epi8(both, fields.bytes), fields.shifts);
    return wide_sub(_mm256_cvtepi32_ps(_mm256_and_si256(words, fields.masks)), fields.halves);
}

/* The product of two unaligned 3x4 matrices, neither of which it may overlap. Each row is its
 * translation, plus the rows of `b` in turn. */
static SINEW_ALWAYS_INLINE void affine_multiply(const float *a, const float *b, float *product)
{
    wide two = _mm256_loadu_ps(a), two_sums = _mm256_blend_ps(_mm256_setzero_ps(), two, 0x88);
    __m128 last = _mm_loadu_ps(a + 8), last_sum = _mm_blend_ps(_mm_setzero_ps(), last, 0x8);
    const wide twos[] = {_mm256_shuffle_ps(two, two, 0x00), _mm256_shuffle_ps(two, two, 0x55),
                         _mm256_shuffle_ps(two, two, 0xAA)};
    const __m128 lasts[] = {_mm_shuffle_ps(last, last, 0x00), _mm_shuffle_ps(last, last, 0x55),
                            _mm_shuffle_ps(last, last, 0xAA)};
    SINEW_UNROLL
    for (int k = 0; k < 3; k++) {
        wide row = _mm256_broadcast_ps((const __m128 *)(b + 4 * k));
        two_sums = _mm256_fmadd_ps(twos[k], row, two_sums);
        last_sum = _mm_fmadd_ps(lasts[k], _mm256_castps256_ps128(row), last_sum);
    }
    _mm256_storeu_ps(product, two_sums);
    _mm_storeu_ps(product + 8, last_sum);
}

/* Transposes each 128-bit half of four wides. */
static SINEW_ALWAYS_INLINE void wide_transpose_halves(const wide in[4], wide out[4])
{
    wide ab_low = _mm256_unpacklo_ps(in[0], in[1]), ab_high = _mm256_unpackhi_ps(in[0], in[1]);
    wide cd_low = _mm256_unpacklo_ps(in[2], in[3]), cd_high = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

/* Writes each lane's four floats together, the lanes `stride` floats apart. */
static SINEW_ALWAYS_INLINE void wide_store_quads(float *at, size_t stride, const wide in[4])
{
    wide pairs[4];
    wide_transpose_halves(in, pairs);
    SINEW_UNROLL
    for (size_t i = 0; i < 4; i++)
        _mm256_storeu2_m128(at + (i + 4) * stride, at + i * stride, pairs[i]);
}

static SINEW_ALWAYS_INLINE void wide_load_quads(const float *at, size_t stride, wide out[4])
{
    wide pairs[4];
    SINEW_UNROLL
    for (size_t i = 0; i < 4; i++)
        pairs[i] = _mm256_loadu2_m128(at + (i + 4) * stride, at + i * stride);
    wide_transpose_halves(pairs, out);
}

/* Reads `count` floats, 3 or 4, from each lane's place, at any alignment. */
static SINEW_ALWAYS_INLINE void wide_gather(const char *const *places, int count, wide out[4])
{
    wide pairs[4];
    SINEW_UNROLL
    for (size_t i = 0; i < 4; i++)
        pairs[i] = _mm256_set_m128(quad_read(places[i + 4], count), quad_read(places[i], count));
    wide_transpose_halves(pairs, out);
}

/* Shuffles stay within 128-bit halves. This lays all the low halves, then all the high ones. */
static SINEW_ALWAYS_INLINE void wide_gather_halves(const wide *in, int count, wide *out)
{
    SINEW_UNROLL
    for (int i = 0; i + 1 < count; i += 2)
        out[i / 2] = _mm256_insertf128_ps(in[i], _mm256_castps256_ps128(in[i + 1]), 1);
    int odd = count % 2;
    if (odd)
        out[count / 2] = _mm256_permute2f128_ps(in[count - 1], in[0], 0x30);
    SINEW_UNROLL
    for (int i = odd; i < count; i += 2)
        out[(count + i) / 2] = _mm256_permute2f128_ps(in[i], in[i + 1], 0x31);
}

/* From one wide for each of `count` components (3 or even, up to 10) to whole vertices in turn. */
static SINEW_ALWAYS_INLINE void wide_interleave(const wide *in, int count, wide *out)
{
    wide halves[10];
    if (count == 3) {
        wide xy = _mm256_shuffle_ps(in[0], in[1], 0x88); /* x0 x2 y0 y2 */
        wide yz = _mm256_shuffle_ps(in[1], in[2], 0xDD); /* y1 y3 z1 z3 */
        wide zx = _mm256_shuffle_ps(in[2], in[0], 0xD8); /* z0 z2 x1 x3 */
        halves[0] = _mm256_shuffle_ps(xy, zx, 0x88);
        halves[1] = _mm256_shuffle_ps(yz, xy, 0xD8);
        halves[2] = _mm256_shuffle_ps(zx, yz, 0xDD);
    } else {
        /* Zip components in twos; then each vertex is `pairs` 64-bit pieces to put side by side. */
        int pairs = count / 2;
        SINEW_UNROLL
        for (int high = 0; high < 2; high++) {
            wide zipped[5];
            SINEW_UNROLL
            for (int i = 0; i < pairs; i++)
                zipped[i] = high ? _mm256_unpackhi_ps(in[2 * i], in[2 * i + 1])
                                 : _mm256_unpacklo_ps(in[2 * i], in[2 * i + 1]);
            SINEW_UNROLL
            for (int i = 0; i < pairs; i++) {
                wide a = zipped[2 * i % pairs], b = zipped[(2 * i + 1) % pairs];
                halves[high * pairs + i] = 2 * i + 1 < pairs ? _mm256_shuffle_ps(a, b, 0x44)
                                           : 2 * i < pairs   ? _mm256_blend_ps(a, b, 0xCC)
                                                             : _mm256_shuffle_ps(a, b, 0xEE);
            }
        }
    }
    wide_gather_halves(halves, count, out);
}

#endif
