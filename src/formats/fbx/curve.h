/* Animation curves, from a file's keys to the scene's. */
#ifndef SINEW_FORMATS_FBX_CURVE_H
#define SINEW_FORMATS_FBX_CURVE_H

#include "formats/fbx/document.h"

#include <sinew/clip.h>

enum {
    FBX_KEY_CONSTANT = 0x2,
    FBX_KEY_LINEAR = 0x4,
    FBX_KEY_CUBIC = 0x8,
    FBX_KEY_TAKES_NEXT = 0x100, /* with CONSTANT */
    FBX_KEY_TCB = 0x200,
    FBX_KEY_USER = 0x400, /* slopes are stored; with neither this nor TCB they are automatic */
    FBX_KEY_CLAMP = 0x1000,
    FBX_KEY_TIME_INDEPENDENT = 0x2000,
    FBX_KEY_NO_OVERSHOOT = 0x4000,
    FBX_KEY_RIGHT_WEIGHT = 0x1000000,
    FBX_KEY_NEXT_WEIGHT = 0x2000000
};

typedef struct fbx_key {
    double time; /* in seconds from the take's start */
    float value;
    uint32_t flags; /* for the segment after it */
    /* Its right slope and the next key's left, or the biases of automatic ones; or tension,
     * continuity and bias. */
    float data[3];
    /* The share of that segment's time that each of its handles spans. */
    float right_weight, next_weight;
} fbx_key;

/* How a curve goes on beyond its first or last key. */
typedef struct fbx_extrapolation {
    char type; /* Repeat, Accumulate, Mirror, Keep the slope; anything else holds the value */
    int64_t repetitions; /* negative is endless */
} fbx_extrapolation;

typedef struct fbx_curve {
    fbx_key *keys;
    uint32_t key_count;
    fbx_extrapolation before, after;
} fbx_curve;

/* From an AnimationCurve of version 7 or a Channel of version 6. `start` is in ticks. */
bool sinew_fbx_read_curve(sinew_arena *arena, const fbx_document *document,
                          const fbx_record *record, int64_t start, fbx_curve *curve);

/* The slopes, per second, at which the curve reaches a key and leaves it. */
float sinew_fbx_left_slope(const fbx_curve *curve, uint32_t key);
float sinew_fbx_right_slope(const fbx_curve *curve, uint32_t key);

/* The same curve from 0 to `length` seconds, with extrapolation spelled out in keys. */
bool sinew_fbx_convert_curve(sinew_arena *arena, const fbx_curve *curve, float length,
                             sinew_curve *converted);

#endif
