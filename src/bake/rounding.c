#include "bake/rounding.h"

void sinew_store_codes(const sinew_vat *vat, const quad *codes, size_t count, uint8_t *frame)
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
