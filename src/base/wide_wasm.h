/* The names of wide_avx2.h for WebAssembly's SIMD, four lanes wide. Multiplying and adding round
 * separately. Each step is one that engines turn into an instruction or two on x86-64 and ARM64. */
#ifndef SINEW_BASE_WIDE_WASM_H
#define SINEW_BASE_WIDE_WASM_H

#include "base/fields.h"

#include <wasm_simd128.h>

enum { WIDE_LANES = 4, WIDE_REGISTERS = 16 };
typedef v128_t wide;

#define wide_load wasm_v128_load
#define wide_load_unaligned wasm_v128_load
#define wide_store wasm_v128_store
#define wide_store_unaligned wasm_v128_store
#define wide_stream wasm_v128_store /* no store passes the cache by */
#define wide_fence() ((void)0)
#define wide_splat wasm_f32x4_splat
#define wide_add wasm_f32x4_add
#define wide_sub wasm_f32x4_sub
#define wide_mul wasm_f32x4_mul
#define wide_div wasm_f32x4_div
#define wide_max(a, b) wasm_f32x4_pmax(b, a) /* a > b ? a : b */
#define wide_sqrt wasm_f32x4_sqrt
#define wide_mul_add(a, b, c) wide_add(wide_mul(a, b), c)
#define wide_mul_sub(a, b, c) wide_sub(wide_mul(a, b), c)
#define wide_less_product(c, a, b) wide_sub(c, wide_mul(a, b))

#define wide_zip_low(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define wide_zip_high(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)
#define wide_low_low(a, b) wasm_i32x4_shuffle(a, b, 0, 1, 4, 5)
#define wide_low_high(a, b) wasm_i32x4_shuffle(a, b, 0, 1, 6, 7)
#define wide_high_high(a, b) wasm_i32x4_shuffle(a, b, 2, 3, 6, 7)

static inline v128_t wide_is_negative(wide test)
{
    return wasm_f32x4_lt(test, wide_splat(0));
}

static inline wide wide_negate_where_negative(wide a, wide test)
{
    return wasm_v128_xor(a, wasm_i32x4_shl(wide_is_negative(test), 31));
}

static inline wide wide_where_negative(wide test, wide a, wide b)
{
    return wasm_v128_bitselect(a, b, wide_is_negative(test));
}

static inline uint32_t wide_negative_lanes(wide test)
{
    return (uint32_t)wasm_i32x4_bitmask(wide_is_negative(test));
}

static inline wide wide_load_shorts(const int16_t *at)
{
    return wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(at));
}

static inline wide wide_mix_pairs(const int16_t *pairs, int16_t of_first, int16_t of_second)
{
    v128_t factors = wasm_u32x4_splat((uint16_t)of_first | (uint32_t)of_second << 16);
    return wasm_f32x4_convert_i32x4(wasm_i32x4_dot_i16x8(wasm_v128_load(pairs), factors));
}

/* The lanes pick their bytes from a load of sixteen at `offset`. They cannot shift by their own
 * counts, so a field is masked where it lies in its word, and scaled down as a float, which is
 * exact. */
typedef struct wide_fields {
    v128_t bytes, masks;
    wide scales, halves;
    size_t offset;
} wide_fields;

static inline v128_t wide_spread_bytes(uint32_t bytes)
{
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_u32x4_splat(bytes)));
}

static inline wide wide_powers_of_two(v128_t exponents)
{
    return wasm_i32x4_shl(wasm_i32x4_add(exponents, wasm_i32x4_splat(127)), 23);
}

static SINEW_ALWAYS_INLINE wide_fields wide_locate_fields(bit_fields fields, size_t lane)
{
    fields = fields_from(fields, lane);
    uint32_t first_start = fields.starts & 0xF8;
    v128_t starts = wide_spread_bytes((uint32_t)fields.starts - first_start * 0x01010101);
    v128_t bytes = wasm_i32x4_mul(wasm_u32x4_shr(starts, 3), wasm_i32x4_splat(0x01010101));
    v128_t shifts = wasm_v128_and(starts, wasm_i32x4_splat(7));
    wide largest =
        wide_sub(wide_powers_of_two(wide_spread_bytes((uint32_t)fields.widths)), wide_splat(1));
    return (wide_fields){wasm_i32x4_add(bytes, wasm_i32x4_splat(0x03020100)),
                         wasm_i32x4_trunc_sat_f32x4(wide_mul(largest, wide_powers_of_two(shifts))),
                         wide_powers_of_two(wasm_i32x4_neg(shifts)),
                         wide_mul(largest, wide_splat(0.5f)), first_start / 8};
}

static SINEW_ALWAYS_INLINE wide wide_read_fields(wide_fields fields, const uint8_t *bytes)
{
    v128_t words = wasm_i8x16_swizzle(wasm_v128_load(bytes + fields.offset), fields.bytes);
    return wide_mul_sub(wasm_f32x4_convert_i32x4(wasm_v128_and(words, fields.masks)), fields.scales,
                        fields.halves);
}

static SINEW_ALWAYS_INLINE wide quad_read(const char *at, int count)
{
    return count == 4 ? wasm_v128_load(at)
                      : wasm_v128_load32_lane(at + 2 * sizeof(float), wasm_v128_load64_zero(at), 2);
}

static SINEW_ALWAYS_INLINE void quad_write_three(char *at, wide a)
{
    wasm_v128_store64_lane(at, a, 0);
    wasm_v128_store32_lane(at + 2 * sizeof(float), a, 2);
}

static inline wide quad_only_w(wide a)
{
    return wasm_v128_and(a, wasm_i32x4_make(0, 0, 0, -1));
}

static SINEW_ALWAYS_INLINE void wide_interleave_three(const wide in[3], wide out[3])
{
    wide xy = wasm_i32x4_shuffle(in[0], in[1], 0, 2, 4, 6); /* x0 x2 y0 y2 */
    wide yz = wasm_i32x4_shuffle(in[1], in[2], 1, 3, 5, 7); /* y1 y3 z1 z3 */
    wide zx = wasm_i32x4_shuffle(in[2], in[0], 0, 2, 5, 7); /* z0 z2 x1 x3 */
    out[0] = wasm_i32x4_shuffle(xy, zx, 0, 2, 4, 6);
    out[1] = wasm_i32x4_shuffle(yz, xy, 0, 2, 5, 7);
    out[2] = wasm_i32x4_shuffle(zx, yz, 1, 3, 5, 7);
}

#include "base/wide_four.h"

static SINEW_ALWAYS_INLINE void quad_store_columns(float *columns, const float *rows)
{
    const wide four[4] = {wide_load(rows), wide_load(rows + 4), wide_load(rows + 8), wide_splat(0)};
    wide_store_quads(columns, 4, four);
}

#endif
