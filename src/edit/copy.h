/* Where edits start. */
#ifndef SINEW_EDIT_COPY_H
#define SINEW_EDIT_COPY_H

#include "scene/scene.h"

#include <sinew/edit.h>

/* Everything but the clips, with the same indices. */
sinew_scene *sinew_scene_copy_without_clips(sinew_context *context, const sinew_scene *scene);

/* The steps of copying, in order, into a scene that has none of that kind yet. `joint_map`
 * renumbers joints, and may be NULL. The first makes the scene, with the images, materials and
 * copyright. */
sinew_scene *sinew_scene_start_copy(sinew_context *context, const sinew_scene *scene);
bool sinew_scene_copy_joints(sinew_scene *copy, const sinew_scene *scene);
/* Channels and springs. */
bool sinew_scene_copy_fittings(sinew_scene *copy, const sinew_scene *scene,
                               const uint32_t *joint_map);
/* Meshes, skins and parts. */
bool sinew_scene_copy_parts(sinew_scene *copy, const sinew_scene *scene, const uint32_t *joint_map);
bool sinew_scene_copy_clips(sinew_scene *copy, const sinew_scene *scene);

bool sinew_scene_copy_clip(sinew_scene *scene, const sinew_clip *clip);

typedef SINEW_LIST(sinew_track) track_list;

/* One clip on its way to a copy: `info` starts as the source's, and `tracks` empty. */
typedef struct remade_clip {
    sinew_arena *arena; /* for this clip alone */
    uint32_t index;
    const sinew_clip *source;
    sinew_clip_info info;
    track_list tracks;
} remade_clip;

typedef bool clip_remaker(void *user, remade_clip *clip);
bool sinew_scene_remake_clips(sinew_scene *copy, const sinew_scene *scene, clip_remaker *remake,
                              void *user);

/* The scene if `ok`; otherwise it is destroyed, and NULL. */
static inline sinew_scene *scene_if(bool ok, sinew_scene *scene)
{
    if (!ok)
        sinew_scene_destroy(scene);
    return ok ? scene : NULL;
}

#endif
