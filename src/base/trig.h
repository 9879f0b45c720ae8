/* Trigonometry from arithmetic and square roots alone, which IEEE 754 fixes to the bit. libm's
 * functions differ between platforms in their last place. */
#ifndef SINEW_BASE_TRIG_H
#define SINEW_BASE_TRIG_H

#include <math.h>

#define SINEW_PI 3.14159265358979323846
#define SINEW_DEGREE (SINEW_PI / 180)

/* Each is within 1e-10, for angles up to 100,000 radians. */
void sinew_sin_cos(double angle, double *sine, double *cosine);
double sinew_atan2(double y, double x);

/* Unoptimised, MinGW calls a sqrt that goes through the x87, and so rounds twice. */
static inline double double_sqrt(double value)
{
#if defined(__MINGW64__) && defined(__x86_64__)
    __asm__("sqrtsd %0, %0" : "+x"(value));
    return value;
#else
    return sqrt(value);
#endif
}

#endif
