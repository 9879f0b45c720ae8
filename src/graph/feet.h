/* Finding feet, and the moments at which they touch the ground. */
#ifndef SINEW_GRAPH_FEET_H
#define SINEW_GRAPH_FEET_H

#include "base/arena.h"

#include <sinew/model.h>

typedef SINEW_LIST(uint32_t) joint_list;
typedef SINEW_LIST(sinew_event) event_list;

/* Fills an empty list with the ankles: a body's left and right, and then its wrists if it is on all
 * fours. Another creature's are where each limb that ends near the ground at rest comes down to it,
 * from its left to its right. A rig that does not stand has none. */
bool sinew_find_feet(sinew_arena *arena, const sinew_model *model, joint_list *feet);

/* Appends an event, named after the joint, for each time that a foot lands in a loop of the clip.
 * There are none unless every foot lands equally often. */
bool sinew_find_footfalls(sinew_arena *arena, const sinew_model *model, uint32_t clip,
                          const joint_list *feet, event_list *events);

#endif
