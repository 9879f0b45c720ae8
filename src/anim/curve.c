#include "anim/curve.h"

#include "base/math.h"

static double bezier(double p0, double p1, double p2, double p3, double u)
{
    double v = 1 - u;
    return v * v * v * p0 + 3 * v * u * (v * p1 + u * p2) + u * u * u * p3;
}

/* The parameter at which a Bezier from 0 to 1, with inner points x1 and x2 between them, reaches
 * `x`. Newton's steps, kept within a shrinking bracket since the slope may vanish. */
static double bezier_parameter(double x1, double x2, double x)
{
    double low = 0, high = 1, u = x;
    for (int step = 0; step < 60; step++) {
        double miss = bezier(0, x1, x2, 1, u) - x;
        if (fabs(miss) < 1e-12)
            break;
        *(miss < 0 ? &low : &high) = u;
        double v = 1 - u, slope = 3 * (v * v * x1 + 2 * v * u * (x2 - x1) + u * u * (1 - x2));
        double next = slope > 0 ? u - miss / slope : low;
        u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
}

static float evaluate_segment(const sinew_curve_key *from, const sinew_curve_key *to, float time)
{
    double start = from->time, span = to->time - start, along = (time - start) / span;
    switch (from->segment) {
    case SINEW_SEGMENT_CONSTANT:
        return from->value;
    case SINEW_SEGMENT_BEZIER:
        along = bezier_parameter((from->out.x - start) / span, (to->in.x - start) / span, along);
        return (float)bezier(from->value, from->out.y, to->in.y, to->value, along);
    default:
        return float_lerp(from->value, to->value, (float)along);
    }
}

float sinew_curve_evaluate(const sinew_curve *curve, float time, float absent)
{
    if (curve->key_count == 0)
        return absent;
    const sinew_curve_key *keys = curve->keys;
    uint32_t low = 0, high = curve->key_count - 1;
    if (!(time > keys[low].time))
        return keys[low].value;
    if (time >= keys[high].time)
        return keys[high].value;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(keys[middle].time <= time ? &low : &high) = middle;
    }
    return evaluate_segment(&keys[low], &keys[high], time);
}

sinew_quat sinew_quat_from_euler(sinew_vec3 angles, sinew_euler_order order)
{
    static const uint8_t axes[][3] = {
        [SINEW_EULER_XYZ] = {0, 1, 2}, [SINEW_EULER_XZY] = {0, 2, 1}, [SINEW_EULER_YZX] = {1, 2, 0},
        [SINEW_EULER_YXZ] = {1, 0, 2}, [SINEW_EULER_ZXY] = {2, 0, 1}, [SINEW_EULER_ZYX] = {2, 1, 0},
    };
    const sinew_quat about[3] = {sinew_quat_from_axis((sinew_vec3){1, 0, 0}, angles.x),
                                 sinew_quat_from_axis((sinew_vec3){0, 1, 0}, angles.y),
                                 sinew_quat_from_axis((sinew_vec3){0, 0, 1}, angles.z)};
    return quat_mul(about[axes[order][2]], quat_mul(about[axes[order][1]], about[axes[order][0]]));
}
