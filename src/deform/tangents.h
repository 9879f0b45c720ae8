/* Tangents at rest, in plain C, so that what is compiled from them is the same everywhere. */
#ifndef SINEW_DEFORM_TANGENTS_H
#define SINEW_DEFORM_TANGENTS_H

#include "base/arena.h"

#include <sinew/tangents.h>

/* One for each group of the plan, which was made from `surface`. */
sinew_vec4 *sinew_group_tangents(sinew_arena *arena, const sinew_tangent_plan *plan,
                                 const sinew_surface *surface);

#endif
