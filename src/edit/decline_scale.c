#include "edit/copy.h"
#include "edit/inherit.h"

/* How near, as a share of the size, a track that has to be resampled stays. */
#define RESAMPLED_WITHIN 2e-5f

sinew_scene *sinew_scene_decline_parent_scale(sinew_context *context, const sinew_scene *scene,
                                              const uint32_t *joints, uint32_t joint_count)
{
    sinew_arena scratch = {.context = context};
    inherit_mode *modes = SINEW_NEW(&scratch, inherit_mode, scene->counts.joints);
    bool ok = modes != NULL;
    for (uint32_t i = 0; ok && i < joint_count; i++) {
        ok = sinew_check_index(context, "joint", joints[i], scene->counts.joints);
        if (ok)
            modes[joints[i]] = INHERIT_NO_PARENT_SCALE;
    }
    sinew_scene *copy = ok ? sinew_scene_copy_without_clips(context, scene) : NULL;
    ok = copy != NULL;
    for (uint32_t i = 0; ok && i < scene->counts.clips; i++)
        ok = sinew_scene_copy_clip(copy, scene->clips.items[i]);
    ok = ok && sinew_apply_inheritance(copy, modes, RESAMPLED_WITHIN);
    sinew_arena_release(&scratch);
    return scene_if(ok, copy);
}
