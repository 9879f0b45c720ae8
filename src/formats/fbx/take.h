/* One take, as curves in layers on the properties that they drive. */
#ifndef SINEW_FORMATS_FBX_TAKE_H
#define SINEW_FORMATS_FBX_TAKE_H

#include "formats/fbx/curve.h"
#include "formats/fbx/reader.h"
#include "scene/resample.h"

/* A property's curves. A component with none has a value instead. */
typedef struct fbx_motion {
    const fbx_record *records[3];
    sinew_curve curves[3];
    float values[3];
} fbx_motion;

typedef enum fbx_blend { FBX_BLEND_ADD, FBX_BLEND_REPLACE, FBX_BLEND_TOWARD } fbx_blend;

typedef struct fbx_layer {
    fbx_blend blend;
    bool composes_rotations, multiplies_scales; /* or else both are plain numbers */
    fbx_motion weight;                          /* a percentage */
} fbx_layer;

/* What one layer does to one property. A target's drivers are listed lowest layer first. */
typedef struct fbx_driver {
    fbx_slot slot; /* FBX_TRANSLATION for a blend channel */
    const fbx_layer *layer;
    fbx_motion motion;
    struct fbx_driver *next;
} fbx_driver;

typedef struct fbx_take {
    fbx_reader *r;
    sinew_arena *arena; /* ends with the take */
    const tolerances *tolerances;
    int64_t start; /* in ticks */
    float length;
    SINEW_LIST(fbx_layer *) layers;
    SINEW_LIST(fbx_node *) nodes; /* those with drivers */
    SINEW_LIST(fbx_weight *) weights;
    SINEW_LIST(sinew_track) tracks;
} fbx_take;

/* Each gathers the layers and drivers, with their records and values but no curves yet: from an
 * AnimationStack, or from a Take record of version 6. */
bool sinew_fbx_gather_stack(fbx_take *take, const fbx_object *stack);
bool sinew_fbx_gather_take(fbx_take *take, const fbx_record *record);

/* What a driver makes of the value that the layers below it left. */
sinew_vec3 sinew_fbx_drive(const fbx_driver *driver, float time, sinew_euler_order order,
                           sinew_vec3 below);

bool sinew_fbx_add_node_tracks(fbx_take *take, const fbx_node *node);
bool sinew_fbx_add_weight_tracks(fbx_take *take, const fbx_weight *weight);

#endif
