/* Channels, and what they do to a node in a clip. */
#ifndef SINEW_FORMATS_COLLADA_ANIMATION_H
#define SINEW_FORMATS_COLLADA_ANIMATION_H

#include "formats/collada/stack.h"
#include "scene/resample.h"

/* Keys that hold a whole transform, and interpolate as its translation, rotation and scale. */
typedef struct pose_keys {
    uint32_t count;
    float *times;
    float *values[3]; /* by property */
} pose_keys;

/* A channel's `made`. */
typedef struct dae_channel {
    xml_element *target; /* a transform, a <morph>, or NULL for anything else */
    uint32_t first;      /* the first of the target's numbers that it drives */
    bool is_checked;
    float last_time;
    /* In the document's time: a curve for each number from `first`, or else poses. */
    uint32_t curve_count;
    sinew_curve *curves;
    pose_keys poses;
    pose_keys twists; /* none, unless the poses are of matrices that shear */
} dae_channel;

/* What moves a step, in a clip's time. */
typedef struct dae_drive {
    sinew_curve curves[STEP_MOST_VALUES];
    pose_keys poses;
} dae_drive;

/* The stretch of the document's time that a clip plays. */
typedef struct time_window {
    float start, length;
} time_window;

/* keys.c */
bool sinew_dae_read_keys(dae_reader *r, const xml_element *element, dae_channel *channel);

/* poses.c */

/* Room for `most` keys, which are then appended. */
bool sinew_dae_start_poses(sinew_arena *arena, size_t most, pose_keys *poses);
void sinew_dae_append_pose(pose_keys *poses, float time, const sinew_transform *pose);
sinew_track sinew_dae_pose_track(const pose_keys *poses, sinew_property property);
sinew_transform sinew_dae_pose_at(const pose_keys *poses, float time);

/* window.c: each keeps what shapes the window, moved so that it starts at 0. */
bool sinew_dae_crop_curve(sinew_arena *arena, const sinew_curve *whole, time_window window,
                          sinew_curve *cropped);
bool sinew_dae_crop_poses(sinew_arena *arena, const pose_keys *whole, time_window window,
                          pose_keys *cropped);

/* tracks.c */
typedef struct clip_maker {
    dae_reader *reader;
    sinew_arena *arena;     /* lasts as long as the clip is being made */
    tolerances *tolerances; /* zeroed until they are first needed */
    time_window window;
    SINEW_LIST(dae_link *) links; /* those that are driven */
    SINEW_LIST(sinew_track) tracks;
} clip_maker;

bool sinew_dae_add_tracks(clip_maker *clip, const dae_link *link);

#endif
