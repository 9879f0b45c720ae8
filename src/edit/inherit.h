/* Other ways to inherit scale than the plain product, spelled as helper joints. */
#ifndef SINEW_EDIT_INHERIT_H
#define SINEW_EDIT_INHERIT_H

#include "scene/scene.h"

/* In all of them the parent's scale moves the joint. */
typedef enum inherit_mode {
    INHERIT_PRODUCT,
    INHERIT_IN_OWN_AXES,    /* the parent's scale acts after the joint's rotation: no shear */
    INHERIT_NO_PARENT_SCALE /* it acts not at all, though what the parent was handed does */
} inherit_mode;

/* Rewrites the scene so that it poses as it would with one of `modes` for each joint. Where that
 * makes a difference, at rest or in a clip, the parent's scale moves to a helper joint below it,
 * and so do its parts, its place in skins and its plain children; joints are renumbered.
 *
 * A track that becomes the product of two is resampled, within `share` of the model's size. After
 * a failure the scene is fit only to be destroyed. */
bool sinew_apply_inheritance(sinew_scene *scene, const inherit_mode *modes, float share);

/* Whether the joint is such a helper. */
bool sinew_is_scale_helper(const sinew_scene *scene, uint32_t joint);

/* Gives a scene the helpers that another has, under the joints that `joint_map` matches, and enters
 * them in the map. They come last and start with no scale, so the scene poses as it did. */
bool sinew_share_scale_helpers(sinew_arena *arena, sinew_scene *scene, const sinew_scene *other,
                               uint32_t *joint_map);

#endif
