#include "edit/null_bone.h"

#include "base/math.h"
#include "edit/copy.h"
#include "edit/mesh_math.h"
#include "edit/track_math.h"

#define NULL_BONE "NULL_BONE"

/* Keys this near to rest hold still. */
#define STILL_WITHIN 1e-5f

typedef struct nuller {
    sinew_arena scratch;
    const sinew_scene *scene;
    sinew_scene *copy;
    uint32_t bone;
    const sinew_affine *matrices;
    const bool *moving;
} nuller;

/* Always, with all that is above it. */
static bool is_at_origin(const sinew_scene *scene, uint32_t joint)
{
    for (; joint != SINEW_NONE; joint = scene->joints.items[joint].parent) {
        const sinew_affine local = sinew_affine_from_transform(&scene->joints.items[joint].rest);
        if (!affine_is_identity(&local) || sinew_joint_is_driven(scene, joint))
            return false;
    }
    return true;
}

bool sinew_joint_is_driven(const sinew_scene *scene, uint32_t joint)
{
    for (uint32_t i = 0; i < scene->counts.clips; i++) {
        const sinew_clip *clip = scene->clips.items[i];
        for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++)
            if (t->property != SINEW_CHANNEL && t->target == joint)
                return true;
    }
    return false;
}

uint32_t sinew_find_null_bone(const sinew_scene *scene)
{
    for (uint32_t i = 0; i < scene->counts.joints; i++)
        if (strcmp(scene->joints.items[i].name, NULL_BONE) == 0 && is_at_origin(scene, i))
            return i;
    return SINEW_NONE;
}

static bool *find_moving_joints(sinew_arena *arena, const sinew_scene *scene)
{
    bool *moving = SINEW_NEW(arena, bool, scene->counts.joints);
    for (uint32_t i = 0; moving && i < scene->counts.clips; i++) {
        const sinew_clip *clip = scene->clips.items[i];
        for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++) {
            if (t->property == SINEW_CHANNEL || moving[t->target])
                continue;
            sinew_transform rest = scene->joints.items[t->target].rest;
            if (!sinew_track_moves(arena, t, transform_part(&rest, t->property), STILL_WITHIN,
                                   &moving[t->target]))
                return NULL;
        }
    }
    for (uint32_t i = 0; moving && i < scene->counts.joints; i++)
        moving[i] |=
            scene->joints.items[i].parent != SINEW_NONE && moving[scene->joints.items[i].parent];
    return moving;
}

static bool starts_null(const nuller *n, const sinew_skin *skin)
{
    return skin->joints[0] == n->bone && affine_is_identity(skin->inverse_binds);
}

static bool add_skin(nuller *n, const sinew_skin *own)
{
    const uint32_t added = !starts_null(n, own);
    uint32_t *joints = SINEW_NEW(&n->scratch, uint32_t, own->joint_count + added);
    sinew_affine *inverse_binds = SINEW_NEW(&n->scratch, sinew_affine, own->joint_count + added);
    if (!joints || !inverse_binds)
        return false;
    joints[0] = n->bone;
    inverse_binds[0] = AFFINE_IDENTITY;
    memcpy(joints + added, own->joints, own->joint_count * sizeof *joints);
    memcpy(inverse_binds + added, own->inverse_binds, own->joint_count * sizeof *inverse_binds);
    return sinew_scene_add_skin(n->copy,
                                &(sinew_skin){sizeof *own, own->name, own->joint_count + added,
                                              joints, inverse_binds}) != SINEW_NONE;
}

/* A vertex with no weight followed the part's joint, so it is put where that rests. */
static bool add_skinned_part(const nuller *n, sinew_arena *arena, const sinew_part *part)
{
    sinew_geometry mesh = *sinew_scene_mesh(n->scene, part->mesh);
    const uint32_t added = !starts_null(n, sinew_scene_skin(n->scene, part->skin));
    uint32_t loose = 0;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        loose += !vertex_is_weighted(&mesh, i);
    if (loose > 0 && !sinew_move_vertices(arena, &mesh, false, &n->matrices[part->joint]))
        return false;
    if (loose > 0 && n->moving[part->joint])
        sinew_warn(
            arena->context,
            "mesh \"%s\": its vertices with no weight (%u) moved with \"%s\", and now hold still",
            mesh.name, loose, n->scene->joints.items[part->joint].name);
    sinew_influence *influences = sinew_own_influences(arena, &mesh);
    for (size_t i = 0; influences && i < (size_t)mesh.vertex_count * mesh.influences_per_vertex;
         i++) {
        if (influences[i].weight > 0)
            influences[i].joint += added;
        else
            influences[i] = (sinew_influence){0, i % mesh.influences_per_vertex == 0 ? 1 : 0};
    }
    return influences && sinew_scene_place_mesh(n->copy, &mesh, *part, part->skin);
}

static bool add_null_bone(nuller *n)
{
    const sinew_scene *scene = n->scene;
    uint32_t *meshes = SINEW_NEW(&n->scratch, uint32_t, scene->counts.meshes);
    n->matrices = sinew_scene_rest_matrices(&n->scratch, scene);
    n->moving = find_moving_joints(&n->scratch, scene);
    if (!meshes || !n->matrices || !n->moving || !sinew_scene_copy_joints(n->copy, scene))
        return false;
    sinew_joint joint = sinew_joint_defaults();
    joint.name = NULL_BONE;
    joint.kind = SINEW_JOINT_BONE;
    n->bone = sinew_find_null_bone(scene);
    n->bone = n->bone == SINEW_NONE ? sinew_scene_add_joint(n->copy, &joint) : n->bone;
    bool ok = n->bone != SINEW_NONE && sinew_scene_copy_fittings(n->copy, scene, NULL);
    for (uint32_t i = 0; ok && i < scene->counts.skins; i++)
        ok = add_skin(n, sinew_scene_skin(scene, i));
    for (uint32_t i = 0; ok && i < scene->counts.parts; i++) {
        const sinew_part *part = &scene->parts.items[i];
        sinew_arena arena = {.context = n->scratch.context};
        ok = part_is_skinned(scene, part) ? add_skinned_part(n, &arena, part)
                                          : sinew_scene_copy_part(n->copy, scene, *part, meshes);
        sinew_arena_release(&arena);
    }
    return ok && sinew_scene_copy_clips(n->copy, scene);
}

sinew_scene *sinew_scene_add_null_bone(sinew_context *context, const sinew_scene *scene)
{
    nuller n = {{.context = context}, scene, sinew_scene_start_copy(context, scene)};
    const bool ok = n.copy && add_null_bone(&n);
    sinew_arena_release(&n.scratch);
    return scene_if(ok, n.copy);
}
