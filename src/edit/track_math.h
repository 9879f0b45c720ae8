/* Arithmetic on whole tracks. */
#ifndef SINEW_EDIT_TRACK_MATH_H
#define SINEW_EDIT_TRACK_MATH_H

#include "base/math.h"
#include "rig/transform_map.h"
#include "scene/scene.h"

/* The floats of a transform that a property drives. */
static inline float *transform_part(sinew_transform *transform, sinew_property property)
{
    return property == SINEW_TRANSLATION ? (float *)&transform->translation
           : property == SINEW_ROTATION  ? (float *)&transform->rotation
                                         : (float *)&transform->scale;
}

static inline void copy_value(sinew_property property, float *to, const float *from)
{
    memcpy(to, from, (size_t)property_width(property) * sizeof *to);
}

/* Between two values of a property; an angle for rotations. */
static inline float value_distance(sinew_property property, const float *a, const float *b)
{
    return property == SINEW_CHANNEL    ? fabsf(*a - *b)
           : property == SINEW_ROTATION ? sinew_quat_angle(quat_load(a), quat_load(b))
                                        : vec3_distance(vec3_load(a), vec3_load(b));
}

/* Sets `*moves` if the track ever lies further than `tolerance` from `rest`. */
bool sinew_track_moves(sinew_arena *arena, const sinew_track *track, const float *rest,
                       float tolerance, bool *moves);

/* Gives each empty curve of a translation or a scale one key, so that it needs `rest` no more. */
bool sinew_complete_curves(sinew_arena *arena, sinew_track *track, const float *rest);

/* Points the curve at a copy of its keys, with each value made value * factor + offset. */
bool sinew_map_curve(sinew_arena *arena, sinew_curve *curve, float factor, float offset);

/* Puts a joint's track of `scene` through a map. That is exact, but for separate curves of which
 * the map mixes several: they become linear keys from 0 to `length`, within `tolerance`. */
bool sinew_map_track(sinew_arena *arena, const sinew_scene *scene, const transform_map *map,
                     float length, float tolerance, sinew_track *track);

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
