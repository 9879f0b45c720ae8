/* Root motion as a graph takes it, written into the clips. */
#include "edit/carrier.h"
#include "edit/take.h"
#include "edit/track_math.h"
#include "graph/travel.h"

#include <sinew/compile.h>

/* A joint travels if it goes this share of the size from its rest. */
#define LEAST_TRAVEL 0.01f

typedef struct extractor {
    sinew_arena scratch;
    const sinew_scene *scene;
    const sinew_model *model;
    sinew_root_motion_options options;
    uint32_t in_model; /* the joint */
    bool adds_carrier; /* in the place of the one that travels */
    uint32_t carrier;  /* in the copy */
    uint32_t *joint_map;
} extractor;

static bool find_traveller(extractor *e)
{
    const sinew_scene *scene = e->scene;
    const sinew_affine *matrices = sinew_scene_rest_matrices(&e->scratch, scene);
    uint32_t *loads = SINEW_NEW(&e->scratch, uint32_t, scene->counts.joints),
             *best = &e->options.joint;
    if (!matrices || !loads)
        return false;
    for (uint32_t i = scene->counts.joints; i-- > 0;)
        if (scene->joints.items[i].parent != SINEW_NONE)
            loads[scene->joints.items[i].parent] += loads[i] + 1;
    for (uint32_t i = 0; i < scene->counts.clips; i++) {
        const sinew_clip *clip = scene->clips.items[i];
        for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++) {
            if (t->property != SINEW_TRANSLATION ||
                (*best != SINEW_NONE && loads[t->target] <= loads[*best]))
                continue;
            const sinew_joint *joint = &scene->joints.items[t->target];
            const float unit = joint->parent == SINEW_NONE
                                   ? 1
                                   : vec3_length(affine_column(&matrices[joint->parent], 0));
            bool moves = false;
            if (!sinew_track_moves(&e->scratch, t, &joint->rest.translation.x,
                                   LEAST_TRAVEL * e->model->info.size / unit, &moves))
                return false;
            *best = moves ? t->target : *best;
        }
    }
    return *best != SINEW_NONE || sinew_fail(e->scratch.context, "no joint travels in its clips");
}

static bool add_joints(extractor *e, sinew_scene *copy)
{
    for (uint32_t i = 0; i < e->scene->counts.joints; i++) {
        sinew_joint joint = e->scene->joints.items[i], root = sinew_joint_defaults();
        root.parent = joint.parent =
            joint.parent == SINEW_NONE ? SINEW_NONE : e->joint_map[joint.parent];
        root.name = CARRIER_NAME;
        root.kind = joint.kind;
        if (i == e->options.joint && e->adds_carrier) {
            joint.parent = sinew_scene_add_joint(copy, &root);
            if (joint.parent == SINEW_NONE)
                return false;
        }
        e->carrier = i == e->options.joint ? joint.parent : e->carrier;
        e->joint_map[i] = sinew_scene_add_joint(copy, &joint);
        if (e->joint_map[i] == SINEW_NONE)
            return false;
        e->in_model = e->model->info.source_joints[i] == e->options.joint ? i : e->in_model;
    }
    return true;
}

/* Tracks for what stays with the joint, and for what leaves it: translation, then rotation. */
static bool divide_travel(const extractor *e, remade_clip *clip, sinew_track made[4])
{
    const timeline line = sinew_timeline_of(e->model, clip->index);
    const sinew_clip *own = e->model->clips[clip->index];
    time_list times = {0};
    sinew_pose pose;
    trail path;
    if (!sinew_trail_build(clip->arena, e->model, &line,
                           (root_motion){e->in_model, e->options.turns}, &path) ||
        !sinew_find_take_times(clip->arena, own, 4, &times) ||
        !sinew_pose_place(clip->arena, e->model->skeleton, &pose))
        return false;
    float *values[4];
    for (uint32_t i = 0; i < 4; i++) {
        values[i] = SINEW_NEW(clip->arena, float, 4 * times.count);
        made[i] = (sinew_track){sizeof *made,
                                (sinew_property)(i % 2),
                                i < 2 ? e->joint_map[e->options.joint] : e->carrier,
                                SINEW_LINEAR,
                                (uint32_t)times.count,
                                times.items,
                                values[i]};
        if (!values[i])
            return false;
    }
    for (size_t key = 0; key < times.count; key++) {
        sinew_clip_sample(own, times.items[key], &pose);
        const sinew_transform whole = joint_get(pose.groups, e->in_model);
        sinew_trail_remove(&path, &line, times.items[key], e->in_model, &pose);
        const sinew_transform left = joint_get(pose.groups, e->in_model);
        const sinew_quat turn =
            quat_normalize(quat_mul(whole.rotation, quat_conjugate(left.rotation)));
        vec3_store(values[0] + 3 * key, left.translation);
        quat_store(values[1] + 4 * key, left.rotation);
        vec3_store(values[2] + 3 * key,
                   vec3_sub(whole.translation, quat_rotate(turn, left.translation)));
        quat_store(values[3] + 4 * key, turn);
    }
    return true;
}

static bool extract_from_clip(void *user, remade_clip *clip)
{
    const extractor *e = user;
    sinew_track made[4];
    bool ok = divide_travel(e, clip, made);
    for (uint32_t i = 0; ok && i < (e->options.in_place ? 2 : 4); i++)
        ok = (i % 2 && !e->options.turns) || SINEW_PUSH(clip->arena, &clip->tracks, made[i]);
    for (uint32_t i = 0; ok && i < clip->source->track_count; i++) {
        sinew_track track = clip->source->tracks[i];
        if (track.target == e->options.joint &&
            (track.property == SINEW_TRANSLATION ||
             (track.property == SINEW_ROTATION && e->options.turns)))
            continue;
        track.target = track.property == SINEW_CHANNEL ? track.target : e->joint_map[track.target];
        ok = SINEW_PUSH(clip->arena, &clip->tracks, track);
    }
    return ok;
}

static sinew_scene *extract(sinew_context *context, const sinew_scene *scene,
                            sinew_root_motion_options options, bool has_carrier)
{
    sinew_model *model = sinew_scene_compile(context, scene);
    extractor e = {{.context = context},
                   scene,
                   model,
                   options,
                   .adds_carrier = !has_carrier && !options.in_place};
    sinew_scene *copy = model ? sinew_scene_start_copy(context, scene) : NULL;
    e.joint_map = copy ? SINEW_NEW(&e.scratch, uint32_t, scene->counts.joints) : NULL;
    const bool ok =
        e.joint_map &&
        (e.options.joint == SINEW_NONE
             ? find_traveller(&e)
             : sinew_check_index(context, "joint", e.options.joint, scene->counts.joints)) &&
        add_joints(&e, copy) && sinew_scene_copy_fittings(copy, scene, e.joint_map) &&
        sinew_scene_copy_parts(copy, scene, e.joint_map) &&
        sinew_scene_remake_clips(copy, scene, extract_from_clip, &e);
    sinew_arena_release(&e.scratch);
    sinew_model_destroy(model);
    return scene_if(ok, copy);
}

sinew_scene *sinew_scene_extract_root_motion(sinew_context *context, const sinew_scene *scene,
                                             const sinew_root_motion_options *options)
{
    sinew_root_motion_options own = sinew_root_motion_defaults();
    sinew_adopt(&own, options);
    const uint32_t rider = sinew_find_rider(scene);
    if (rider == SINEW_NONE || (own.joint != SINEW_NONE && own.joint != rider))
        return extract(context, scene, own, false);

    own.joint = rider;
    sinew_scene *whole = sinew_scene_unload_carrier(context, scene, rider);
    sinew_scene *copy = whole ? extract(context, whole, own, true) : NULL;
    sinew_scene_destroy(whole);
    return copy;
}
