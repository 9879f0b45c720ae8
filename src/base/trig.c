#include "base/trig.h"

#include <math.h>
#include <stdint.h>

/* Taylor series, on the angle's distance from the nearest quarter turn. */
void sinew_sin_cos(double angle, double *sine, double *cosine)
{
    if (!(fabs(angle) < 1e15)) /* no bit of the fraction of a turn is left */
        angle = 0;
    int64_t quarters = (int64_t)(angle * (2 / SINEW_PI) + (angle < 0 ? -0.5 : 0.5));
    double x = angle - (double)quarters * (SINEW_PI / 2), xx = x * x;

    double s = -1.0 / 39916800;
    s = s * xx + 1.0 / 362880;
    s = s * xx - 1.0 / 5040;
    s = s * xx + 1.0 / 120;
    s = s * xx - 1.0 / 6;
    s = s * xx * x + x;

    double c = 1.0 / 479001600;
    c = c * xx - 1.0 / 3628800;
    c = c * xx + 1.0 / 40320;
    c = c * xx - 1.0 / 720;
    c = c * xx + 1.0 / 24;
    c = c * xx - 1.0 / 2;
    c = c * xx + 1;

    const double around[5] = {s, c, -s, -c, s};
    *sine = around[(uint64_t)quarters % 4];
    *cosine = around[(uint64_t)quarters % 4 + 1];
}

/* For 0 <= t <= 1: Gregory's series, after turning back by 30 degrees if t is above tan(15). */
static double arctangent(double t)
{
    const double root3 = 1.7320508075688772;
    double turned = 0;
    if (t > 2 - root3) {
        t = (t * root3 - 1) / (t + root3);
        turned = SINEW_PI / 6;
    }
    static const double terms[] = {-1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9,
                                   -1.0 / 7,  1.0 / 5,  -1.0 / 3,  1};
    double sum = 0;
    for (int i = 0; i < 8; i++)
        sum = sum * (t * t) + terms[i];
    return turned + sum * t;
}

double sinew_atan2(double y, double x)
{
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up <= across ? arctangent(up / across) : SINEW_PI / 2 - arctangent(across / up);
    if (x < 0)
        angle = SINEW_PI - angle;
    return y < 0 ? -angle : angle;
}
