/* Where edits start. */
#ifndef SINEW_EDIT_COPY_H
#define SINEW_EDIT_COPY_H

#include "scene/scene.h"

#include <sinew/edit.h>

/* Everything but the clips, with the same indices. */
sinew_scene *sinew_scene_copy_without_clips(sinew_context *context, const sinew_scene *scene);

bool sinew_scene_copy_clip(sinew_scene *scene, const sinew_clip *clip);

/* The scene if `ok`; otherwise it is destroyed, and NULL. */
static inline sinew_scene *scene_if(bool ok, sinew_scene *scene)
{
    if (!ok)
        sinew_scene_destroy(scene);
    return ok ? scene : NULL;
}

#endif
