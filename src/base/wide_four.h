/* The names of wide_avx2.h that every instruction set with four lanes defines alike. Its header
 * includes this after giving wide_load_unaligned, quad_read, wide_interleave_three and these
 * shuffles of (a, b):
 *
 *     wide_zip_low   a0 b0 a1 b1      wide_low_low    a0 a1 b0 b1
 *     wide_zip_high  a2 b2 a3 b3      wide_low_high   a0 a1 b2 b3
 *                                     wide_high_high  a2 a3 b2 b3
 */
#ifndef SINEW_BASE_WIDE_FOUR_H
#define SINEW_BASE_WIDE_FOUR_H

typedef wide quad;

#define quad_load wide_load_unaligned
#define quad_store wide_store_unaligned
#define quad_splat wide_splat
#define quad_mul wide_mul
#define quad_mul_add wide_mul_add
#define quad_of(wides, index) ((wides)[index])

static SINEW_ALWAYS_INLINE void affine_multiply(const float *a, const float *b, float *product)
{
    const quad b_rows[3] = {quad_load(b), quad_load(b + 4), quad_load(b + 8)};
    SINEW_UNROLL
    for (int row = 0; row < 3; row++) {
        quad sum = quad_only_w(quad_load(a + 4 * row));
        SINEW_UNROLL
        for (int k = 0; k < 3; k++)
            sum = quad_mul_add(quad_splat(a[4 * row + k]), b_rows[k], sum);
        quad_store(product + 4 * row, sum);
    }
}

static SINEW_ALWAYS_INLINE void wide_interleave(const wide *in, int count, wide *out)
{
    if (count == 3) {
        wide_interleave_three(in, out);
        return;
    }
    /* Zip components in twos; then each vertex is `pairs` 64-bit pieces to put side by side. */
    int pairs = count / 2;
    SINEW_UNROLL
    for (int high = 0; high < 2; high++) {
        wide zipped[5];
        SINEW_UNROLL
        for (int i = 0; i < pairs; i++)
            zipped[i] = high ? wide_zip_high(in[2 * i], in[2 * i + 1])
                             : wide_zip_low(in[2 * i], in[2 * i + 1]);
        SINEW_UNROLL
        for (int i = 0; i < pairs; i++) {
            wide a = zipped[2 * i % pairs], b = zipped[(2 * i + 1) % pairs];
            out[high * pairs + i] = 2 * i + 1 < pairs ? wide_low_low(a, b)
                                    : 2 * i < pairs   ? wide_low_high(a, b)
                                                      : wide_high_high(a, b);
        }
    }
}

static SINEW_ALWAYS_INLINE void wide_store_quads(float *at, size_t stride, const wide in[4])
{
    quad lanes_in_turn[4];
    wide_interleave(in, 4, lanes_in_turn);
    SINEW_UNROLL
    for (size_t i = 0; i < 4; i++)
        quad_store(at + i * stride, lanes_in_turn[i]);
}

static SINEW_ALWAYS_INLINE void wide_load_quads(const float *at, size_t stride, wide out[4])
{
    quad lanes_in_turn[4];
    SINEW_UNROLL
    for (size_t i = 0; i < 4; i++)
        lanes_in_turn[i] = quad_load(at + i * stride);
    wide_interleave(lanes_in_turn, 4, out);
}

static SINEW_ALWAYS_INLINE void wide_gather(const char *const *places, int count, wide out[4])
{
    quad lanes_in_turn[4];
    SINEW_UNROLL
    for (size_t i = 0; i < 4; i++)
        lanes_in_turn[i] = quad_read(places[i], count);
    wide_interleave(lanes_in_turn, 4, out);
}

#endif
