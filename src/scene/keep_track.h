/* Checking and repairing the keys of one track. */
#ifndef SINEW_SCENE_KEEP_TRACK_H
#define SINEW_SCENE_KEEP_TRACK_H

#include "scene/scene.h"

/* What was seen over all the tracks of a clip, so that each kind of repair is one warning. */
typedef struct key_tally {
    uint64_t keys;
    float last_time;
    uint32_t repeated_times, long_handles, loose_rotations;
} key_tally;

/* Points the track at repaired copies in `scratch` where it needs them, and clears the fields that
 * its interpolation does not use. */
bool sinew_keep_track(sinew_arena *scratch, sinew_track *track, key_tally *tally);

#endif
