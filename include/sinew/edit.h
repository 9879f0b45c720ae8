/* Edits: each makes a new scene, and leaves its source as it was. Part of sinew-assets. */
#ifndef SINEW_EDIT_H
#define SINEW_EDIT_H

#include "scene.h"

/* Only these clips, in this order. */
SINEW_API sinew_scene *sinew_scene_select_clips(sinew_context *context, const sinew_scene *scene,
                                                const uint32_t *clips, uint32_t clip_count);

/* Every length multiplied by `factor`, which is above 0. No joint gains a scale. */
SINEW_API sinew_scene *sinew_scene_scale(sinew_context *context, const sinew_scene *scene,
                                         float factor);

/* These joints no longer take their parent's scale, though it still moves them, as with Maya's
 * segment scale compensation. The scale goes to a helper joint, so joints may be renumbered. */
SINEW_API sinew_scene *sinew_scene_decline_parent_scale(sinew_context *context,
                                                        const sinew_scene *scene,
                                                        const uint32_t *joints,
                                                        uint32_t joint_count);

/* The character with the clips of `motion` after its own. Joints and channels match by name, or
 * else by what follows a namespace ("rig:Hips"). Each joint goes where its match is, so the two may
 * differ in unit, up axis and the nodes between their bones: see docs/formats/README.md. A clip
 * whose name is empty or taken is named after `title`. A clip that matches nothing is an error. */
SINEW_API sinew_scene *sinew_scene_merge_clips(sinew_context *context, const sinew_scene *character,
                                               const sinew_scene *motion, const char *title);

#endif
