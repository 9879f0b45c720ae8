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
void sinew_store_codes(const sinew_vat *vat, const quad *codes, size_t count, uint8_t *frame);

#endif
