/* How the rig of a motion stands to that of a character. */
#ifndef SINEW_EDIT_FIT_RIG_H
#define SINEW_EDIT_FIT_RIG_H

#include "scene/scene.h"

typedef struct rig_fit {
    /* What the motion's lengths must be multiplied by: as its joints store them, and as they come
     * out in model space, through every unit and scale above. */
    float stored_factor, model_factor;
    /* Of the bones that could be compared, how many then differ in direction, and in length. */
    uint32_t compared, turned, resized;
} rig_fit;

/* `joint_map` gives the character's joint, or SINEW_NONE, for each of the motion's. */
bool sinew_fit_rig(sinew_arena *arena, const sinew_scene *character, const sinew_scene *motion,
                   const uint32_t *joint_map, rig_fit *fit);

#endif
