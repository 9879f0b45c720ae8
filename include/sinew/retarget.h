/* Retargeting: the poses of one rig on another, whatever their names, axes, units and rest poses.
 * A retarget is immutable, and threads may share it. Only creating one allocates.
 * docs/retargeting.md says how joints are matched. */
#ifndef SINEW_RETARGET_H
#define SINEW_RETARGET_H

#include "model.h"

typedef struct sinew_retarget sinew_retarget;

typedef struct sinew_name_pair {
    const char *from, *to;
} sinew_name_pair;

typedef struct sinew_name_pairs {
    const sinew_name_pair *items;
    uint32_t count;
} sinew_name_pairs;

/* What overrides the automatic match. A joint is its name, or "#7" for its index in the model. */
typedef struct sinew_rig_map {
    size_t size;
    /* From a role, such as "leftUpperArm", to the joint that has it, or to NULL for none. */
    sinew_name_pairs source_roles, target_roles;
    /* From a joint of the source to the target's that follows it, or to NULL to leave it out. */
    sinew_name_pairs joints;
} sinew_rig_map;

typedef struct sinew_retarget_options {
    size_t size;
    const sinew_rig_map *map; /* or NULL */
    /* A pose in which each stands upright, feet flat. NULL finds one: at rest, bound, or in a clip.
     */
    const sinew_pose *source_reference, *target_reference;
} sinew_retarget_options;

typedef enum sinew_rig_match {
    SINEW_MATCH_BODY,  /* two bodies, by the roles of their joints */
    SINEW_MATCH_NAMES, /* joints with equal names, and those that the map pairs */
    SINEW_MATCH_SAME   /* one rig, whose poses are copied */
} sinew_rig_match;

typedef struct sinew_retarget_info {
    sinew_rig_match match;
    float scale;     /* of travel: the target's leg over the source's */
    sinew_quat turn; /* from the source's up and front to the target's */
    const char *source_reference, *target_reference; /* which poses those were, in words */
} sinew_retarget_info;

/* What moves a joint of the target. */
typedef struct sinew_retarget_link {
    uint32_t source; /* the joint that it follows, or SINEW_NONE if it holds still */
    /* In a spine or a neck it may lie `share` of the way from there to `next`. */
    uint32_t next;
    float share;
    const char *role; /* or empty */
} sinew_retarget_link;

/* What one character's feet remember. Zero it to start, and after a cut. */
typedef struct sinew_footing {
    float opaque[32];
} sinew_footing;

static inline sinew_rig_map sinew_rig_map_defaults(void)
{
    sinew_rig_map map;
    memset(&map, 0, sizeof map);
    map.size = sizeof map;
    return map;
}

static inline sinew_retarget_options sinew_retarget_defaults(void)
{
    sinew_retarget_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

/* Writes each joint's role in a body, such as "leftHand", or an empty string. The strings last for
 * good. */
SINEW_API bool sinew_model_find_roles(sinew_context *context, const sinew_model *model,
                                      const char **roles);

/* Both models must outlive it. Rigs that cannot be matched are an error that says what is missing.
 */
SINEW_API sinew_retarget *sinew_retarget_create(sinew_context *context, const sinew_model *source,
                                                const sinew_model *target,
                                                const sinew_retarget_options *options);
SINEW_API void sinew_retarget_destroy(sinew_retarget *retarget);

SINEW_API const sinew_retarget_info *sinew_retarget_describe(const sinew_retarget *retarget);
SINEW_API const sinew_retarget_link *sinew_retarget_joint(const sinew_retarget *retarget,
                                                          uint32_t target_joint);
/* The source's channel that one of the target's copies, or SINEW_NONE. */
SINEW_API uint32_t sinew_retarget_channel(const sinew_retarget *retarget, uint32_t target_channel);

/* Sets the whole of `target`: its limbs point as the source's do, and keep their lengths. Returns
 * false, and writes nothing, for poses of other skeletons, or for one pose given twice. */
SINEW_API bool sinew_retarget_pose(const sinew_retarget *retarget, const sinew_pose *source,
                                   sinew_pose *target);

/* Then holds each foot of `target` to the ground while the source's is, by bending the legs and,
 * where they cannot reach, moving the hips. `seconds` have passed since the last call with this
 * footing. It does nothing unless two bodies were matched. */
SINEW_API bool sinew_retarget_plant(const sinew_retarget *retarget, const sinew_pose *source,
                                    float seconds, sinew_footing *footing, sinew_pose *target);

#endif
