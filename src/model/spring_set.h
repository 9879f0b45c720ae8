/* The springs of a scene or a model, as data. */
#ifndef SINEW_MODEL_SPRING_SET_H
#define SINEW_MODEL_SPRING_SET_H

#include "base/arena.h"

#include <sinew/model.h>

bool sinew_spring_set_check(sinew_context *context, const sinew_spring_set *set,
                            uint32_t joint_count);

/* Copies a valid one into `arena`, with its joints renumbered by `joint_map` unless that is NULL.
 * `out` may be `set`, and is left alone by a failure. */
bool sinew_spring_set_copy(sinew_arena *arena, const sinew_spring_set *set,
                           const uint32_t *joint_map, sinew_spring_set *out);

/* The way from a joint's parent to it, in its own space. */
sinew_vec3 sinew_spring_tail_onward(const sinew_transform *rest);

#endif
