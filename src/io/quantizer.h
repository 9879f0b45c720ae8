/* Reducing an animation to one table of colours. */
#ifndef SINEW_IO_QUANTIZER_H
#define SINEW_IO_QUANTIZER_H

#include "io/codecs.h"

/* The index after the last colour stands for pixels that are more clear than opaque. */
enum { QUANTIZER_COLORS = 255, QUANTIZER_CLEAR = QUANTIZER_COLORS };

typedef struct quantizer {
    uint8_t colors[QUANTIZER_COLORS][3];
    uint32_t color_count;
    bool has_clear;
    uint8_t *nearest; /* for each cell of the colour cube; QUANTIZER_CLEAR until it is needed */
} quantizer;

bool sinew_quantizer_fit(sinew_arena *arena, const film *f, quantizer *q);

/* One row as indices. The dither is tied to the place, so what stands still does not flicker. */
void sinew_quantizer_map(quantizer *q, const sinew_pixels *frame, uint32_t y, uint8_t *indices);

#endif
