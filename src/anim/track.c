#include "anim/track.h"

#include "anim/curve.h"
#include "base/math.h"

key_place sinew_keys_locate(const float *times, uint32_t count, float time)
{
    uint32_t low = 0, high = count - 1;
    if (!(time > times[low]))
        return (key_place){low, 0};
    if (time >= times[high])
        return (key_place){high, 0};

    /* Most keys are evenly spaced, and then this guess leaves nothing to search. */
    float along = float_clamp((time - times[low]) / (times[high] - times[low]), 0, 1);
    uint32_t guess = (uint32_t)((double)along * high);
    if (guess < high &&
        times[guess + 1] <= time) /* rounding leaves it one out at a key's own time */
        guess++;
    else if (guess > 0 && times[guess] > time)
        guess--;
    if (guess < high && times[guess] <= time) {
        low = guess;
        if (time < times[guess + 1])
            high = guess + 1;
    }
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return (key_place){low, (time - times[low]) / (times[high] - times[low])};
}

static void interpolate_cubic(const sinew_track *track, key_place place, float value[4])
{
    size_t width = (size_t)property_width(track->property);
    const float *from = track->values + (3 * (size_t)place.key + 1) * width;
    memcpy(value, from, width * sizeof *value);
    if (place.factor > 0) {
        const float *out_slope = from + width, *in_slope = from + 2 * width, *to = from + 3 * width;
        float t = place.factor, u = 1 - t;
        float span = track->times[place.key + 1] - track->times[place.key];
        for (size_t i = 0; i < width; i++)
            value[i] = float_lerp(from[i], to[i], t * t * (3 - 2 * t)) +
                       span * t * u * (u * out_slope[i] - t * in_slope[i]);
    }
    if (track->property == SINEW_ROTATION)
        quat_store(value, quat_normalize(quat_load(value)));
}

void sinew_track_interpolate(const sinew_track *track, key_place place, float value[4])
{
    if (track->interpolation == SINEW_CUBIC) {
        interpolate_cubic(track, place, value);
        return;
    }
    float t = track->interpolation == SINEW_STEP ? 0 : place.factor;
    size_t width = (size_t)property_width(track->property);
    const float *from = track->values + place.key * width, *to = t > 0 ? from + width : from;
    if (track->property == SINEW_CHANNEL)
        value[0] = float_lerp(*from, *to, t);
    else if (track->property != SINEW_ROTATION)
        vec3_store(value, vec3_lerp(vec3_load(from), vec3_load(to), t));
    else
        quat_store(value,
                   t > 0 ? sinew_quat_slerp(quat_load(from), quat_load(to), t) : quat_load(from));
}

void sinew_track_evaluate(const sinew_track *track, float time, float value[4])
{
    if (track->interpolation != SINEW_CURVES) {
        sinew_track_interpolate(track, sinew_keys_locate(track->times, track->key_count, time),
                                value);
        return;
    }
    bool angles = track->property == SINEW_ROTATION;
    for (int i = 0; i < track_curve_count(track); i++)
        value[i] = sinew_curve_evaluate(&track->curves[i], time, angles ? 0 : value[i]);
    if (angles) {
        sinew_quat euler = sinew_quat_from_euler(vec3_load(value), track->euler_order);
        quat_store(value, quat_mul(quat_mul(track->pre_rotation, euler), track->post_rotation));
    }
}
