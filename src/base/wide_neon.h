/* The names of wide_avx2.h for ARM64's NEON, four lanes wide. */
#ifndef SINEW_BASE_WIDE_NEON_H
#define SINEW_BASE_WIDE_NEON_H

#include "base/fields.h"

#include <arm_neon.h>
#include <string.h>

enum { WIDE_LANES = 4, WIDE_REGISTERS = 32 };
typedef float32x4_t wide;

#define wide_load vld1q_f32
#define wide_load_unaligned vld1q_f32
#define wide_store vst1q_f32
#define wide_store_unaligned vst1q_f32
#define wide_stream vst1q_f32 /* these CPUs detect a streaming write by themselves */
#define wide_fence() ((void)0)
#define wide_splat vdupq_n_f32
#define wide_add vaddq_f32
#define wide_sub vsubq_f32
#define wide_mul vmulq_f32
#define wide_div vdivq_f32
#define wide_max vmaxnmq_f32
#define wide_sqrt vsqrtq_f32
#define wide_mul_add(a, b, c) vfmaq_f32(c, a, b)
#define wide_mul_sub(a, b, c) vfmaq_f32(vnegq_f32(c), a, b)
#define wide_less_product(c, a, b) vfmsq_f32(c, a, b)

#define wide_zip_low vzip1q_f32
#define wide_zip_high vzip2q_f32
#define wide_low_low(a, b) vcombine_f32(vget_low_f32(a), vget_low_f32(b))
#define wide_low_high(a, b) vcombine_f32(vget_low_f32(a), vget_high_f32(b))
#define wide_high_high(a, b) vcombine_f32(vget_high_f32(a), vget_high_f32(b))

static inline wide wide_negate_where_negative(wide a, wide test)
{
    return vbslq_f32(vcltzq_f32(test), vnegq_f32(a), a);
}

static inline wide wide_where_negative(wide test, wide a, wide b)
{
    return vbslq_f32(vcltzq_f32(test), a, b);
}

static inline uint32_t wide_negative_lanes(wide test)
{
    static const uint32_t bits[WIDE_LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcltzq_f32(test), vld1q_u32(bits)));
}

static inline wide wide_load_shorts(const int16_t *at)
{
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(at)));
}

static inline wide wide_mix_pairs(const int16_t *pairs, int16_t of_first, int16_t of_second)
{
    int16x4x2_t ends = vld2_s16(pairs);
    return vcvtq_f32_s32(vmlal_n_s16(vmull_n_s16(ends.val[0], of_first), ends.val[1], of_second));
}

/* The lanes pick their bytes from a load of sixteen at `offset`. A negative shift is rightward. */
typedef struct wide_fields {
    uint8x16_t bytes;
    int32x4_t shifts;
    uint32x4_t masks;
    wide halves;
    size_t offset;
} wide_fields;

static inline int32x4_t wide_spread_bytes(uint64_t bytes)
{
    return vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(bytes)))));
}

static SINEW_ALWAYS_INLINE wide_fields wide_locate_fields(bit_fields fields, size_t lane)
{
    fields = fields_from(fields, lane);
    uint64_t first_start = fields.starts & 0xF8;
    int32x4_t starts = wide_spread_bytes(fields.starts - first_start * 0x01010101);
    int32x4_t bytes = vmlaq_n_s32(vdupq_n_s32(0x03020100), vshrq_n_s32(starts, 3), 0x01010101);
    uint32x4_t masks =
        vmvnq_u32(vshlq_u32(vdupq_n_u32(UINT32_MAX), wide_spread_bytes(fields.widths)));
    return (wide_fields){vreinterpretq_u8_s32(bytes), vnegq_s32(vandq_s32(starts, vdupq_n_s32(7))),
                         masks, vcvtq_n_f32_u32(masks, 1), first_start / 8};
}

static SINEW_ALWAYS_INLINE wide wide_read_fields(wide_fields fields, const uint8_t *bytes)
{
    uint8x16_t picked = vqtbl1q_u8(vld1q_u8(bytes + fields.offset), fields.bytes);
    uint32x4_t words = vshlq_u32(vreinterpretq_u32_u8(picked), fields.shifts);
    return wide_sub(vcvtq_f32_u32(vandq_u32(words, fields.masks)), fields.halves);
}

static SINEW_ALWAYS_INLINE wide quad_read(const char *at, int count)
{
    const uint8_t *bytes = (const uint8_t *)at;
    if (count == 4)
        return vreinterpretq_f32_u8(vld1q_u8(bytes));
    uint8x8_t last_two = vld1_u8(bytes + sizeof(float));
    return vreinterpretq_f32_u8(vcombine_u8(vld1_u8(bytes), vext_u8(last_two, last_two, 4)));
}

static SINEW_ALWAYS_INLINE void quad_write_three(char *at, wide a)
{
    float third = vgetq_lane_f32(a, 2);
    vst1_u8((uint8_t *)at, vreinterpret_u8_f32(vget_low_f32(a)));
    memcpy(at + 2 * sizeof third, &third, sizeof third);
}

static SINEW_ALWAYS_INLINE void quad_store_columns(float *columns, const float *rows)
{
    float32x4x4_t four = {
        {vld1q_f32(rows), vld1q_f32(rows + 4), vld1q_f32(rows + 8), wide_splat(0)}};
    vst4q_f32(columns, four);
}

static inline wide quad_only_w(wide a)
{
    return vcopyq_laneq_f32(wide_splat(0), 3, a, 3);
}

static SINEW_ALWAYS_INLINE void wide_interleave_three(const wide in[3], wide out[3])
{
    wide xy = vtrn1q_f32(in[0], in[1]);              /* x0 y0 x2 y2 */
    wide yz = vtrn2q_f32(in[1], in[2]);              /* y1 z1 y3 z3 */
    wide zx = vtrn1q_f32(in[2], vrev64q_f32(in[0])); /* z0 x1 z2 x3 */
    out[0] = wide_low_low(xy, zx);
    out[1] = wide_low_high(yz, xy);
    out[2] = wide_high_high(zx, yz);
}

#include "base/wide_four.h"

#endif
