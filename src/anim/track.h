/* Evaluating one keyed track. */
#ifndef SINEW_ANIM_TRACK_H
#define SINEW_ANIM_TRACK_H

#include <sinew/clip.h>

/* The floats in one value of a property. */
static inline int property_width(sinew_property property)
{
    return property == SINEW_ROTATION ? 4 : property == SINEW_CHANNEL ? 1 : 3;
}

/* The floats in one key of a track that is not made of curves. */
static inline size_t track_key_width(const sinew_track *track)
{
    return (size_t)property_width(track->property) * (track->interpolation == SINEW_CUBIC ? 3 : 1);
}

/* How many of `curves` are in use. */
static inline int track_curve_count(const sinew_track *track)
{
    return track->interpolation != SINEW_CURVES ? 0 : track->property == SINEW_CHANNEL ? 1 : 3;
}

/* A moment among key times: `factor` of the way from `key` to the next, and 0 outside the keys. */
typedef struct key_place {
    uint32_t key;
    float factor;
} key_place;

key_place sinew_keys_locate(const float *times, uint32_t count, float time);

/* For tracks that are not made of curves, at a place among their own times. */
void sinew_track_interpolate(const sinew_track *track, key_place place, float value[4]);

/* For any valid track. `value` comes in holding the target's rest value, which a component with no
 * curve keeps. */
void sinew_track_evaluate(const sinew_track *track, float time, float value[4]);

#endif
