/* Turning any function of time into linear keys, to a tolerance. */
#ifndef SINEW_SCENE_RESAMPLE_H
#define SINEW_SCENE_RESAMPLE_H

#include "scene/scene.h"

typedef struct resampling {
    /* Writes a value of the track's property. */
    void (*evaluate)(const void *user, float time, float value[4]);
    const void *user;
    /* Where the function may bend or jump, in any order: usually its own keys. Those outside
     * 0..length are passed over, and both ends get a key. */
    const float *times;
    size_t time_count;
    float length;
    /* The largest distance between values; an angle for rotations. */
    float tolerance;
} resampling;

/* Gives `track`, whose property is set, linear keys in `arena` that follow the function. A jump at
 * one of `times` stays a jump; elsewhere keys come no closer than 0.1 ms. A function that never
 * changes gets one key. */
bool sinew_resample(sinew_arena *arena, const resampling *job, sinew_track *track);

/* The same for a valid track of `scene`, whose keys it replaces. */
bool sinew_resample_track(sinew_arena *arena, const sinew_scene *scene, float length,
                          float tolerance, sinew_track *track);

/* A joint that moves no vertex is judged by points this far from it, as a share of the size. */
#define STAND_IN_REACH 0.015f

/* How far each track of a scene may be off while no vertex is further off than a given share of the
 * model's size. The budget is divided along each chain of joints, as measured at rest. */
typedef struct tolerances {
    const float *of_joints; /* translation, rotation and scale for each */
    const float *of_channels;
    const float
        *reaches; /* from each joint to the furthest thing that it carries, as shares of the size */
} tolerances;

bool sinew_find_tolerances(sinew_arena *arena, const sinew_scene *scene, float share,
                           tolerances *found);
bool sinew_find_tolerances_within(sinew_arena *arena, const sinew_scene *scene, sinew_budget budget,
                                  tolerances *found);

static inline float tolerance_of(const tolerances *found, sinew_property property, uint32_t target)
{
    return property == SINEW_CHANNEL ? found->of_channels[target]
                                     : found->of_joints[3 * (size_t)target + property];
}

/* Sorts times, drops repeats, and returns how many are left. */
size_t sinew_sort_times(float *times, size_t count);

/* Appends the times of all a track's keys. */
typedef SINEW_LIST(float) time_list;
bool sinew_append_key_times(sinew_arena *arena, time_list *times, const sinew_track *track);

#endif
