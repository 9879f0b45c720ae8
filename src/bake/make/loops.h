/* The loops that baking spends its time in. They are plain C, which is also compiled for AVX2, and
 * give the same bits either way. */
#ifndef SINEW_BAKE_MAKE_LOOPS_H
#define SINEW_BAKE_MAKE_LOOPS_H

#include "vat/table.h"

/* Points are three floats each, in whole blocks of eight. */
typedef struct bake_loops {
    /* The largest distance from `source` to a mix of two others; infinite if one is not finite. */
    float (*farthest)(const float *from, const float *to, float factor, const float *source,
                      size_t count);
    sinew_box (*bound)(const float *points, size_t count);
    void (*store_codes)(const sinew_vat *vat, const rgba *codes, size_t count, uint8_t *frame);
} bake_loops;

const bake_loops *sinew_bake_loops(sinew_simd simd);
extern const bake_loops sinew_bake_loops_avx2;

#endif
