/* Arithmetic on whole tracks. */
#ifndef SINEW_EDIT_TRACK_MATH_H
#define SINEW_EDIT_TRACK_MATH_H

#include "scene/scene.h"

/* Points the curve at a copy of its keys, with each value made value * factor + offset. */
bool sinew_map_curve(sinew_arena *arena, sinew_curve *curve, float factor, float offset);

/* A translation or a scale through a clip. */
typedef struct vec3_motion {
    const sinew_track *track; /* or NULL */
    sinew_vec3 rest;
} vec3_motion;

/* The componentwise product from 0 to `length`, as a track in `arena` with no target yet, or NULL
 * if neither has one. It is exact unless both change, and then within `tolerance`. */
bool sinew_multiply_motions(sinew_arena *arena, vec3_motion a, vec3_motion b, float length,
                            float tolerance, vec3_motion *product);

#endif
