/* The carrier is the joint to which root motion was extracted, and its rider the one below it. */
#ifndef SINEW_EDIT_CARRIER_H
#define SINEW_EDIT_CARRIER_H

#include "scene/scene.h"

#define CARRIER_NAME "root_motion"

/* The only child of a joint of that name which rests where its parent is and is never scaled; or
 * SINEW_NONE. */
uint32_t sinew_find_rider(const sinew_scene *scene);

/* A copy in which the carrier holds still, and the rider makes all of the motion of both. */
sinew_scene *sinew_scene_unload_carrier(sinew_context *context, const sinew_scene *scene,
                                        uint32_t rider);

#endif
