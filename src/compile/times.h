/* The times at which an animation may bend, and where to look at it. */
#ifndef SINEW_COMPILE_TIMES_H
#define SINEW_COMPILE_TIMES_H

#include "scene/resample.h"

/* Appends where to look besides `knots`, the times at which either version may bend: three places
 * between each two, and just before each, in case it is a jump. Sorts `knots`. */
bool sinew_append_times_between(sinew_arena *arena, time_list *knots, time_list *times);

/* Appends the times of a clip's frames, and of its keys that lie within it. Sorts `times`. */
bool sinew_append_clip_times(sinew_arena *arena, time_list *times, const sinew_clip *clip);

bool sinew_append_packed_times(sinew_arena *arena, time_list *times, const packed_frames *frames,
                               float period);

/* The most steps worth taking through a clip with that many key times. It keeps the work on a long
 * clip with few keys in step with its keys, and not its length. */
static inline double sinew_most_steps(size_t key_count)
{
    return 32768 + 64 * (double)key_count;
}

/* The fewest equal steps of `period` that land on every key, or 0 if the keys follow no rate. */
uint32_t sinew_count_key_steps(const time_list *keys, double period);

#endif
