#include "edit/copy.h"

sinew_scene *sinew_scene_select_clips(sinew_context *context, const sinew_scene *scene,
                                      const uint32_t *clips, uint32_t clip_count)
{
    sinew_scene *copy = sinew_scene_copy_without_clips(context, scene);
    bool ok = copy != NULL;
    for (uint32_t i = 0; ok && i < clip_count; i++)
        ok = sinew_check_index(context, "clip", clips[i], scene->counts.clips) &&
             sinew_scene_copy_clip(copy, scene->clips.items[clips[i]]);
    return scene_if(ok, copy);
}
