/* The many properties that place a model, and the one transform that they come to. */
#ifndef SINEW_FORMATS_FBX_PLACEMENT_H
#define SINEW_FORMATS_FBX_PLACEMENT_H

#include "formats/fbx/document.h"

#include <sinew/clip.h>

/* The first three are numbered as sinew_property. */
typedef enum fbx_slot {
    FBX_TRANSLATION,
    FBX_ROTATION,
    FBX_SCALING,
    FBX_PRE_ROTATION,
    FBX_POST_ROTATION,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_SLOTS
} fbx_slot;

typedef struct fbx_placement {
    sinew_vec3 slots[FBX_SLOTS]; /* angles are in degrees */
    sinew_euler_order order;
    bool has_rotation_space; /* pre- and post-rotation apply */
} fbx_placement;

/* FBX_SLOTS for any other property. */
fbx_slot sinew_fbx_slot(const char *property);

fbx_placement sinew_fbx_placement(const fbx_object *model);

sinew_quat sinew_fbx_euler(sinew_vec3 degrees, sinew_euler_order order);
/* What stands to the left of the model's own rotation, and to the right. */
sinew_quat sinew_fbx_pre_rotation(const fbx_placement *placement);
sinew_quat sinew_fbx_post_rotation(const fbx_placement *placement);
sinew_quat sinew_fbx_rotation(const fbx_placement *placement);

/* From the rotation pivot to the model's origin, before rotating. */
sinew_vec3 sinew_fbx_pivot_arm(const fbx_placement *placement);
sinew_vec3 sinew_fbx_translation(const fbx_placement *placement);

/* What moves the model's mesh and not its children. */
sinew_transform sinew_fbx_geometric_transform(const fbx_object *model);

#endif
