/* T R S is (T0 R0) (T' R' S), for T' = R0^-1 (T - T0) and R' = R0^-1 R. Both are linear in the
 * keys, which they would not be if the rest node had a scale. */
#include "edit/copy.h"
#include "edit/track_math.h"
#include "scene/resample.h"

/* The share of the size within which resampled curves stay. */
#define SPLIT_TOLERANCE 2e-6f

typedef struct splitter {
    sinew_arena scratch;
    const sinew_scene *scene;
    uint32_t *joint_map;
    tolerances tolerances;
} splitter;

static bool is_split(const sinew_scene *scene, const sinew_joint *joint)
{
    const sinew_joint *parent = sinew_scene_joint(scene, joint->parent);
    const size_t length = strlen(joint->name);
    return parent && parent->kind == SINEW_JOINT_HELPER &&
           strncmp(parent->name, joint->name, length) == 0 &&
           strcmp(parent->name + length, "_REST") == 0;
}

static bool needs_split(const sinew_scene *scene, const sinew_joint *joint)
{
    return joint->kind == SINEW_JOINT_BONE && !is_split(scene, joint);
}

static bool add_joint(splitter *s, sinew_scene *split, uint32_t index)
{
    sinew_joint joint = s->scene->joints.items[index];
    const bool splits = needs_split(s->scene, &joint);
    joint.parent = joint.parent == SINEW_NONE ? SINEW_NONE : s->joint_map[joint.parent];
    if (splits) {
        sinew_joint rest = sinew_joint_defaults();
        rest.name = sinew_arena_format(&s->scratch, "%s_REST", joint.name);
        rest.kind = SINEW_JOINT_HELPER;
        rest.parent = joint.parent;
        rest.rest = (sinew_transform){joint.rest.translation, joint.rest.rotation, {1, 1, 1}};
        joint.parent = rest.name ? sinew_scene_add_joint(split, &rest) : SINEW_NONE;
        joint.rest = (sinew_transform){{0, 0, 0}, QUAT_IDENTITY, joint.rest.scale};
        if (joint.parent == SINEW_NONE)
            return false;
    }
    s->joint_map[index] = sinew_scene_add_joint(split, &joint);
    return s->joint_map[index] != SINEW_NONE;
}

static transform_map relative_to(const sinew_transform *rest)
{
    const sinew_quat undo = quat_conjugate(quat_normalize(rest->rotation));
    const sinew_affine turn =
        sinew_affine_from_transform(&(sinew_transform){{0, 0, 0}, undo, {1, 1, 1}});
    return (transform_map){affine_carrying(&turn, rest->translation, (sinew_vec3){0}), undo,
                           QUAT_IDENTITY, AFFINE_IDENTITY};
}

static bool split_clip(void *user, remade_clip *clip)
{
    const splitter *s = user;
    for (uint32_t i = 0; i < clip->source->track_count; i++) {
        sinew_track track = clip->source->tracks[i];
        if (track.property != SINEW_CHANNEL) {
            const sinew_joint *joint = &s->scene->joints.items[track.target];
            const transform_map map = relative_to(&joint->rest);
            if (track.property != SINEW_SCALE && needs_split(s->scene, joint) &&
                !sinew_map_track(clip->arena, s->scene, &map, clip->info.period,
                                 tolerance_of(&s->tolerances, track.property, track.target),
                                 &track))
                return false;
            track.target = s->joint_map[track.target];
        }
        if (!SINEW_PUSH(clip->arena, &clip->tracks, track))
            return false;
    }
    return true;
}

sinew_scene *sinew_scene_split_rest(sinew_context *context, const sinew_scene *scene)
{
    splitter s = {{.context = context}, scene};
    s.joint_map = SINEW_NEW(&s.scratch, uint32_t, scene->counts.joints);
    sinew_scene *split = sinew_scene_start_copy(context, scene);
    bool ok = split && s.joint_map &&
              sinew_find_tolerances(&s.scratch, scene, SPLIT_TOLERANCE, &s.tolerances);
    for (uint32_t i = 0; ok && i < scene->counts.joints; i++)
        ok = add_joint(&s, split, i);
    ok = ok && sinew_scene_copy_fittings(split, scene, s.joint_map) &&
         sinew_scene_copy_parts(split, scene, s.joint_map) &&
         sinew_scene_remake_clips(split, scene, split_clip, &s);
    sinew_arena_release(&s.scratch);
    return scene_if(ok, split);
}
