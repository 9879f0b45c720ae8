/* Linear keys at even steps. */
#ifndef SINEW_EDIT_EVEN_KEYS_H
#define SINEW_EDIT_EVEN_KEYS_H

#include "scene/scene.h"

/* From 0 to `length`, whose step may be shorter. Fails if `track_count` tracks of them pass the
 * limit. */
float *sinew_even_times(sinew_arena *arena, float length, double step, size_t track_count,
                        uint32_t *count);

/* Leaves one key in a linear track that holds still. */
void sinew_shorten_still_track(sinew_track *track);

#endif
