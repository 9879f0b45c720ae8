/* Tracks that put a character's joints where those of a motion are, in model space, whatever other
 * nodes either hierarchy has above or between them. */
#ifndef SINEW_EDIT_FOLLOW_H
#define SINEW_EDIT_FOLLOW_H

#include "edit/copy.h"
#include "scene/resample.h"

/* What a clip does to a joint of the motion. */
typedef struct joint_motion {
    const sinew_track *tracks[3]; /* by property; NULL leaves it at rest */
    bool moves;                   /* it ever leaves its rest */
} joint_motion;

typedef struct following {
    const sinew_scene *character, *motion; /* whose joints store lengths in one unit */
    float scale;                           /* from the motion's model space to the character's */
    const tolerances *tolerances;          /* the character's */
    const uint32_t *leaders;               /* the motion's joint, or SINEW_NONE, for each of its */
    const joint_motion *motions;
    float length;
    bool keeps_lengths; /* a bone with no translation track keeps the character's */
} following;

/* Appends the tracks of a joint that has a leader: the leader's own where they mean the same, and
 * otherwise resampled ones. Sets `*shears` if no tracks can say it. */
bool sinew_follow(sinew_arena *arena, const following *job, uint32_t joint, track_list *tracks,
                  bool *shears);

#endif
