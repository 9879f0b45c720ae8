/* Least-squares fits of a small clip's quadratic B-splines. */
#ifndef SINEW_COMPILE_PACK_SPLINE_H
#define SINEW_COMPILE_PACK_SPLINE_H

#include "anim/packed.h"

/* The equations for one spacing of knots, which every value shares. */
typedef struct spline_fitter {
    uint32_t frame_count, shift, knot_count;
    double (*factors)[3]; /* each row of their Cholesky factor: its diagonal, and the two before */
    double *knots;        /* of the latest fit */
} spline_fitter;

bool sinew_spline_prepare(sinew_arena *arena, uint32_t frame_count, uint32_t shift,
                          spline_fitter *fitter);

/* Sets `knots` from a value for each frame. */
void sinew_spline_fit(const spline_fitter *fitter, const float *values);

/* The first of the three knots that a frame lies on, and their weights. */
static inline uint32_t spline_locate(const spline_fitter *fitter, uint32_t frame, float weights[3])
{
    uint32_t first = SINEW_MIN(frame >> fitter->shift, fitter->knot_count - 3);
    spline_weights((float)(frame - (first << fitter->shift)) / (float)(1U << fitter->shift),
                   weights);
    return first;
}

#endif
