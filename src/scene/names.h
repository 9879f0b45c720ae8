/* Matching two lists by name. */
#ifndef SINEW_SCENE_NAMES_H
#define SINEW_SCENE_NAMES_H

#include "base/arena.h"

#include <sinew/skeleton.h>

/* For each of `from`, its index in `to` or SINEW_NONE. Equal names pair off in order. What is left
 * then pairs by what follows a namespace ("rig:Hips", "Armature|Hips"). Empty names match nothing.
 */
uint32_t *sinew_match_names(sinew_arena *arena, const char *const *from, uint32_t from_count,
                            const char *const *to, uint32_t to_count);

/* The same for the names of joints. Bones that all lack names, as in an IQM file of animation
 * alone, match by index if they have the same parents. */
uint32_t *sinew_match_joints(sinew_arena *arena, const sinew_joint *from, uint32_t from_count,
                             const sinew_joint *to, uint32_t to_count);

#endif
