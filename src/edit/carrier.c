#include "edit/carrier.h"

#include "base/math.h"
#include "edit/take.h"

#include <sinew/compile.h>

static bool is_driven(const sinew_clip *clip, uint32_t joint, sinew_property property)
{
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (clip->tracks[i].target == joint && clip->tracks[i].property == property)
            return true;
    return false;
}

static bool is_carrier(const sinew_scene *scene, uint32_t index)
{
    const sinew_joint *joint = &scene->joints.items[index];
    bool is = strcmp(joint->name, CARRIER_NAME) == 0 && vec3_length(joint->rest.translation) == 0 &&
              fabsf(joint->rest.rotation.w) == 1 &&
              vec3_distance(joint->rest.scale, (sinew_vec3){1, 1, 1}) == 0;
    for (uint32_t i = 0; is && i < scene->counts.clips; i++)
        is = !is_driven(scene->clips.items[i], index, SINEW_SCALE);
    return is;
}

uint32_t sinew_find_rider(const sinew_scene *scene)
{
    uint32_t rider = SINEW_NONE;
    for (uint32_t i = 0; i < scene->counts.joints; i++) {
        const uint32_t parent = scene->joints.items[i].parent;
        if (parent == SINEW_NONE || !is_carrier(scene, parent))
            continue;
        if (rider != SINEW_NONE)
            return SINEW_NONE;
        rider = i;
    }
    return rider;
}

typedef struct unloader {
    const sinew_model *model;
    uint32_t rider, carrier; /* in the scene */
    uint32_t rider_in_model;
} unloader;

/* Appends the rider's translation, and its rotation if the carrier `turns`. */
static bool join_motions(const unloader *u, remade_clip *clip, bool turns)
{
    const sinew_clip *own = u->model->clips[clip->index];
    time_list times = {0};
    sinew_pose pose;
    if (!sinew_find_take_times(clip->arena, own, 2, &times) ||
        !sinew_pose_place(clip->arena, u->model->skeleton, &pose))
        return false;
    float *places = SINEW_NEW(clip->arena, float, 3 * times.count),
          *rotations = SINEW_NEW(clip->arena, float, 4 * times.count);
    if (!places || !rotations)
        return false;
    for (size_t key = 0; key < times.count; key++) {
        sinew_clip_sample(own, times.items[key], &pose);
        const sinew_transform rider = joint_get(pose.groups, u->rider_in_model),
                              carrier =
                                  joint_get(pose.groups, pose.skeleton->parents[u->rider_in_model]);
        vec3_store(places + 3 * key,
                   vec3_add(carrier.translation, quat_rotate(carrier.rotation, rider.translation)));
        quat_store(rotations + 4 * key, quat_mul(carrier.rotation, rider.rotation));
    }
    sinew_track track = {sizeof track,          SINEW_TRANSLATION, u->rider, SINEW_LINEAR,
                         (uint32_t)times.count, times.items,       places};
    if (!SINEW_PUSH(clip->arena, &clip->tracks, track))
        return false;
    track.property = SINEW_ROTATION;
    track.values = rotations;
    return !turns || SINEW_PUSH(clip->arena, &clip->tracks, track);
}

static bool unload_clip(void *user, remade_clip *clip)
{
    const unloader *u = user;
    const bool turns = is_driven(clip->source, u->carrier, SINEW_ROTATION);
    bool ok = join_motions(u, clip, turns);
    for (uint32_t i = 0; ok && i < clip->source->track_count; i++) {
        const sinew_track *t = &clip->source->tracks[i];
        const bool joined =
            (t->target == u->rider || t->target == u->carrier) &&
            (t->property == SINEW_TRANSLATION || (t->property == SINEW_ROTATION && turns));
        ok = joined || SINEW_PUSH(clip->arena, &clip->tracks, *t);
    }
    return ok;
}

sinew_scene *sinew_scene_unload_carrier(sinew_context *context, const sinew_scene *scene,
                                        uint32_t rider)
{
    sinew_model *model = sinew_scene_compile(context, scene);
    if (!model)
        return NULL;
    unloader u = {model, rider, scene->joints.items[rider].parent, 0};
    while (model->info.source_joints[u.rider_in_model] != rider)
        u.rider_in_model++;
    sinew_scene *copy = sinew_scene_copy_without_clips(context, scene);
    const bool ok = copy && sinew_scene_remake_clips(copy, scene, unload_clip, &u);
    sinew_model_destroy(model);
    return scene_if(ok, copy);
}
