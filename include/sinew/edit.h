/* Edits: each makes a new scene, and leaves its source as it was. Part of sinew-assets. */
#ifndef SINEW_EDIT_H
#define SINEW_EDIT_H

#include "mirror.h"
#include "retarget.h"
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

/* Every clip from `start` to `end` seconds, or to its own end if that is sooner. It is exact. */
SINEW_API sinew_scene *sinew_scene_trim_clips(sinew_context *context, const sinew_scene *scene,
                                              float start, float end);

/* The scene with each track of each clip as linear keys, `step` seconds apart; the last step may be
 * shorter. Clips are cut to the seconds from `start` to `end`, or to their own end if that is
 * earlier or `end` negative. */
SINEW_API sinew_scene *sinew_scene_resample_clips(sinew_context *context, const sinew_scene *scene,
                                                  double step, float start, float end);

/* Every clip with its sides exchanged, as sinew_mirror_pose does, and so are events' names. */
SINEW_API sinew_scene *sinew_scene_mirror_clips(sinew_context *context, const sinew_scene *scene,
                                                const sinew_mirror_options *options);

typedef struct sinew_root_motion_options {
    size_t size;
    uint32_t joint; /* that travels; SINEW_NONE is the one with the most on it */
    bool turns;     /* its turning about Y is travel too */
    bool in_place;  /* the travel is left out, and not given to a new joint */
} sinew_root_motion_options;

static inline sinew_root_motion_options sinew_root_motion_defaults(void)
{
    sinew_root_motion_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.joint = SINEW_NONE;
    return options;
}

/* Takes travel over the ground from a joint, and gives it to a new one above that, "root_motion".
 * If that is there already, what it has first goes back to the joint. */
SINEW_API sinew_scene *sinew_scene_extract_root_motion(sinew_context *context,
                                                       const sinew_scene *scene,
                                                       const sinew_root_motion_options *options);

/* Each bone NAME gets a still parent, NAME_REST, with its rest translation and rotation. Its keys
 * become relative to those. */
SINEW_API sinew_scene *sinew_scene_split_rest(sinew_context *context, const sinew_scene *scene);

/* Every skin starts with a root bone, "NULL_BONE", which never moves and takes the vertices that
 * have no weight. */
SINEW_API sinew_scene *sinew_scene_add_null_bone(sinew_context *context, const sinew_scene *scene);

/* Each vertex keeps its `max_count` heaviest influences, which then sum to 1. sinew_diff gives the
 * error. */
SINEW_API sinew_scene *sinew_scene_limit_influences(sinew_context *context,
                                                    const sinew_scene *scene, uint32_t max_count);

/* Splits meshes until no skin has over `max_count` joints. A face that needs more is an error. */
SINEW_API sinew_scene *sinew_scene_limit_joints(sinew_context *context, const sinew_scene *scene,
                                                uint32_t max_count);

/* One skin for all, with a null bone first, in which each mesh uses a span. Skinned parts go to
 * roots with no transform. Joints are repeated where a span would be longer than `max_span`. */
SINEW_API sinew_scene *sinew_scene_join_skins(sinew_context *context, const sinew_scene *scene,
                                              uint32_t max_span);

/* Snapshots of one model as one scene, each under a root of its own name. They share materials. */
SINEW_API sinew_scene *sinew_scene_gather_snapshots(sinew_context *context,
                                                    const sinew_scene *const *snapshots,
                                                    const char *const *names, uint32_t count);

typedef struct sinew_retarget_clip_options {
    size_t size;
    const uint32_t *clips; /* of the source; NULL means all */
    uint32_t clip_count;
    bool keep_own; /* the character's clips stay, before the new ones */
    bool plant_feet;
} sinew_retarget_clip_options;

/* How well a clip fits. All are 0 unless two bodies were matched. */
typedef struct sinew_retarget_fit {
    /* The largest angle between a limb's bone and the source's, before and after planting. */
    float limb_error, planted_limb_error;
    /* The furthest that a planted ankle goes beyond the scaled source's, as a share of the leg's
     * length; before and after planting. */
    float slide, planted_slide;
} sinew_retarget_fit;

static inline sinew_retarget_clip_options sinew_retarget_clip_defaults(void)
{
    sinew_retarget_clip_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.plant_feet = true;
    return options;
}

/* The character, from which the retarget's target was compiled, with clips of its source. They keep
 * their names, timing and events. `fits` gets one for each clip, and may be NULL. */
SINEW_API sinew_scene *sinew_scene_retarget(sinew_context *context, const sinew_scene *character,
                                            const sinew_retarget *retarget,
                                            const sinew_retarget_clip_options *options,
                                            sinew_retarget_fit *fits);

#endif
