/* A take: a model's poses at a list of times, kept as the tracks of its scene. */
#ifndef SINEW_EDIT_TAKE_H
#define SINEW_EDIT_TAKE_H

#include "edit/copy.h"
#include "model/model.h"
#include "scene/resample.h"

typedef struct take {
    sinew_arena *arena;
    const sinew_model *model;
    time_list times;
    float **values; /* for each track that the model could have; NULL until it leaves its rest */
} take;

/* The clip's keys, with more where those are over 1/60 s apart, and one just before each jump.
 * Fails if that many tracks would pass the limit on keys. */
bool sinew_find_take_times(sinew_arena *arena, const sinew_clip *clip, uint32_t track_count,
                           time_list *times);

/* At those times. */
bool sinew_take_open(sinew_arena *arena, const sinew_model *model, const sinew_clip *clip, take *t);
bool sinew_take_keep(take *t, size_t key, const sinew_pose *pose);
/* Appends a track for all that left its rest, with one key if it then held still. */
bool sinew_take_tracks(const take *t, track_list *tracks);

#endif
