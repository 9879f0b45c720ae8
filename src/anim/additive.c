/* Additive clips. */
#include "anim/clip.h"

typedef struct additive_clip {
    sinew_clip clip;
    sinew_pose reference;
    sinew_arena arena; /* holds all of it, this struct too */
} additive_clip;

static bool check(sinew_context *context, const sinew_clip *clip, const sinew_pose *reference)
{
    if (clip->reference)
        return sinew_fail(context, "clip \"%s\" is additive already", clip->info.name);
    return clip_fits(clip, reference->skeleton) ||
           sinew_fail(context, "clip \"%s\" is not for the reference pose's skeleton",
                      clip->info.name);
}

sinew_clip *sinew_clip_create_additive(sinew_context *context, const sinew_clip *clip,
                                       const sinew_pose *reference)
{
    sinew_arena arena = {.context = context};
    additive_clip *own =
        check(context, clip, reference) ? SINEW_NEW(&arena, additive_clip, 1) : NULL;
    if (!own || !sinew_pose_place(&arena, reference->skeleton, &own->reference)) {
        sinew_arena_release(&arena);
        return NULL;
    }
    sinew_pose_copy(reference, &own->reference);
    own->clip = *clip;
    own->clip.reference = &own->reference;
    own->arena = arena;
    return &own->clip;
}

void sinew_clip_destroy(sinew_clip *clip)
{
    if (clip) {
        sinew_arena arena = ((additive_clip *)clip)->arena;
        sinew_arena_release(&arena);
    }
}
