/* Rounding codes to what a kind of texel holds. */
#ifndef SINEW_BAKE_ROUNDING_H
#define SINEW_BAKE_ROUNDING_H

#include "base/half.h"
#include "vat/table.h"

/* A whole number is kept from 0 to `ceiling`. */
static inline float round_code(sinew_texel texel, float code, float ceiling)
{
    if (texel == SINEW_TEXEL_HALF)
        return half_to_float(half_from_float(code));
    return texel == SINEW_TEXEL_FLOAT ? code
                                      : (float)(int32_t)(float_clamp(code, 0, ceiling) + 0.5f);
}

/* Into the texels of `vat`, of which it needs only the kind unless they are split. */
static inline void store_codes(const sinew_vat *vat, const rgba *codes, size_t count,
                               uint8_t *frame)
{
    const float *in = (const float *)codes, levels = texel_levels(vat->texel);
    uint16_t *shorts = (uint16_t *)frame;
    uint8_t *low = frame + vat_layer_bytes(vat) * (layers_per_page(vat->texel) - 1);
    switch (vat->texel) {
    case SINEW_TEXEL_FLOAT:
        memcpy(frame, codes, count * sizeof *codes);
        break;
    case SINEW_TEXEL_HALF:
        for (size_t i = 0; i < 4 * count; i++)
            shorts[i] = half_from_float(in[i]);
        break;
    case SINEW_TEXEL_UNORM16:
        for (size_t i = 0; i < 4 * count; i++)
            shorts[i] = (uint16_t)round_code(SINEW_TEXEL_UNORM16, in[i], levels);
        break;
    default:
        for (size_t i = 0; i < 4 * count; i++) {
            int32_t code = (int32_t)round_code(SINEW_TEXEL_UNORM16, in[i], levels);
            frame[i] = (uint8_t)(code >> 8);
            low[i] = (uint8_t)code; /* the same byte, unless they are split */
        }
    }
}

#endif
