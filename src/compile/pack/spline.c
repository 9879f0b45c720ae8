#include "compile/pack/spline.h"

#include <math.h>

bool sinew_spline_prepare(sinew_arena *arena, uint32_t frame_count, uint32_t shift,
                          spline_fitter *fitter)
{
    /* A slight pull between neighbours settles the last knots, on which few frames lie. */
    const double pull = 1e-6;
    uint32_t count = small_knot_count(frame_count, shift);
    double(*band)[3] = sinew_arena_new(arena, count, sizeof *band);
    *fitter = (spline_fitter){frame_count, shift, count, band, SINEW_NEW(arena, double, count)};
    if (!band || !fitter->knots)
        return false;

    for (uint32_t frame = 0; frame < frame_count; frame++) {
        float weights[3];
        uint32_t first = spline_locate(fitter, frame, weights);
        for (int i = 0; i < 3; i++)
            for (int k = 0; k <= i; k++)
                band[first + i][i - k] += (double)weights[i] * weights[k];
    }
    for (uint32_t i = 1; i < count; i++) {
        band[i - 1][0] += pull;
        band[i][0] += pull;
        band[i][1] -= pull;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i > 1)
            band[i][2] /= band[i - 2][0];
        if (i > 0)
            band[i][1] = (band[i][1] - band[i][2] * band[i - 1][1]) / band[i - 1][0];
        band[i][0] = sqrt(band[i][0] - band[i][1] * band[i][1] - band[i][2] * band[i][2]);
    }
    return true;
}

void sinew_spline_fit(const spline_fitter *fitter, const float *values)
{
    double *x = fitter->knots, (*band)[3] = fitter->factors;
    uint32_t count = fitter->knot_count;
    memset(x, 0, count * sizeof *x);
    for (uint32_t frame = 0; frame < fitter->frame_count; frame++) {
        float weights[3];
        uint32_t first = spline_locate(fitter, frame, weights);
        for (int i = 0; i < 3; i++)
            x[first + i] += (double)weights[i] * values[frame];
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 1; k < 3 && k <= i; k++)
            x[i] -= band[i][k] * x[i - k];
        x[i] /= band[i][0];
    }
    for (uint32_t i = count; i-- > 0;) {
        for (uint32_t k = 1; k < 3 && i + k < count; k++)
            x[i] -= band[i + k][k] * x[i + k];
        x[i] /= band[i][0];
    }
}
