/* Adding joints, channels, skins and parts. */
#include "base/math.h"
#include "io/counted.h"
#include "scene/scene.h"

static bool check_joint(sinew_scene *scene, sinew_joint *joint)
{
    sinew_context *context = scene->arena.context;
    if (!sinew_within(context, scene->joints.count + 1, max_joints, "joints"))
        return false;
    if (joint->parent != SINEW_NONE &&
        !sinew_check_index(context, "parent joint", joint->parent, scene->joints.count))
        return false;
    if ((unsigned)joint->kind > SINEW_JOINT_HELPER)
        return sinew_fail(context, "%d is not a kind of joint", (int)joint->kind);
    if (!floats_are_finite(&joint->rest, TRANSFORM_ROWS))
        return sinew_fail(context, "its transform holds NaN or infinity");

    if (!sinew_keep_name(&scene->arena, &joint->name) ||
        !sinew_keep_name(&scene->arena, &joint->humanoid))
        return false;
    if (sinew_quat_repair(&joint->rest.rotation))
        sinew_warn(context, "joint \"%s\": its rotation was not of unit length, and was normalised",
                   joint->name);
    return true;
}

uint32_t sinew_scene_add_joint(sinew_scene *scene, const sinew_joint *joint)
{
    sinew_joint own = sinew_joint_defaults();
    sinew_adopt(&own, joint);
    if (!check_joint(scene, &own) || !SINEW_PUSH(&scene->arena, &scene->joints, own))
        return sinew_scene_refuse(scene, "joint", own.name);
    return scene->counts.joints++;
}

static bool check_channel(sinew_scene *scene, sinew_channel *channel)
{
    sinew_context *context = scene->arena.context;
    if (channel->joint != SINEW_NONE &&
        !sinew_check_index(context, "joint", channel->joint, scene->joints.count))
        return false;
    if (!isfinite(channel->rest))
        return sinew_fail(context, "its value is NaN or infinite");
    return sinew_within(context, scene->channels.count + 1, max_joints, "channels") &&
           sinew_keep_name(&scene->arena, &channel->name);
}

uint32_t sinew_scene_add_channel(sinew_scene *scene, const sinew_channel *channel)
{
    sinew_channel own = sinew_channel_defaults();
    sinew_adopt(&own, channel);
    if (!check_channel(scene, &own) || !SINEW_PUSH(&scene->arena, &scene->channels, own))
        return sinew_scene_refuse(scene, "channel", own.name);
    return scene->counts.channels++;
}

static bool check_skin(sinew_scene *scene, sinew_skin *skin)
{
    sinew_context *context = scene->arena.context;
    if (skin->joint_count == 0 || !skin->joints)
        return sinew_fail(context, "the skin has no joints");
    sinew_affine *inverse_binds = SINEW_NEW(&scene->arena, sinew_affine, skin->joint_count);
    if (!inverse_binds)
        return false;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        if (!sinew_check_index(context, "joint", skin->joints[i], scene->joints.count))
            return false;
        inverse_binds[i] = skin->inverse_binds ? skin->inverse_binds[i] : AFFINE_IDENTITY;
        if (!floats_are_finite(&inverse_binds[i], 12))
            return sinew_fail(context, "inverse bind matrix %u holds NaN or infinity", i);
    }
    skin->inverse_binds = inverse_binds;
    skin->joints = SINEW_COPY(&scene->arena, skin->joints, skin->joint_count);
    return skin->joints && sinew_keep_name(&scene->arena, &skin->name);
}

uint32_t sinew_scene_add_skin(sinew_scene *scene, const sinew_skin *skin)
{
    sinew_skin own = sinew_skin_defaults();
    sinew_adopt(&own, skin);
    if (!check_skin(scene, &own) || !SINEW_PUSH(&scene->arena, &scene->skins, own))
        return sinew_scene_refuse(scene, "skin", own.name);
    return scene->counts.skins++;
}

static bool add_morph_channels(sinew_scene *scene, const sinew_geometry *mesh, sinew_part *part)
{
    part->first_channel = scene->counts.channels;
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        sinew_channel channel = sinew_channel_defaults();
        channel.name = mesh->morphs[i].name;
        channel.joint = part->joint;
        if (sinew_scene_add_channel(scene, &channel) == SINEW_NONE)
            return false;
    }
    return true;
}

static bool check_part(sinew_scene *scene, sinew_part *part)
{
    sinew_context *context = scene->arena.context;
    if (!sinew_check_index(context, "joint", part->joint, scene->joints.count) ||
        !sinew_check_index(context, "mesh", part->mesh, scene->meshes.count))
        return false;
    const scene_mesh *mesh = &scene->meshes.items[part->mesh];
    const sinew_geometry *geometry = &mesh->geometry;

    if (part->skin != SINEW_NONE) {
        if (!sinew_check_index(context, "skin", part->skin, scene->skins.count))
            return false;
        uint32_t joint_count = scene->skins.items[part->skin].joint_count;
        if (mesh->skin_size > joint_count)
            return sinew_fail(context, "a vertex of mesh \"%s\" names joint %u of a skin with %u",
                              geometry->name, mesh->skin_size - 1, joint_count);
    }
    if (!sinew_within(context, scene->placed_vertices + geometry->vertex_count, max_vertices,
                      "vertices") ||
        !sinew_spend(context, geometry->vertex_count * (uint64_t)sizeof(sinew_vec4))) /* posed */
        return false;

    if (geometry->morph_count == 0)
        part->first_channel = SINEW_NONE;
    else if (part->first_channel == SINEW_NONE)
        return add_morph_channels(scene, geometry, part);
    else if ((uint64_t)part->first_channel + geometry->morph_count > scene->channels.count)
        return sinew_fail(context, "mesh \"%s\" needs %u %s from %u, but the scene has %zu",
                          geometry->name, COUNTED(geometry->morph_count, "channel", "channels"),
                          part->first_channel, scene->channels.count);
    return true;
}

uint32_t sinew_scene_add_part(sinew_scene *scene, const sinew_part *part)
{
    sinew_part own = sinew_part_defaults();
    sinew_adopt(&own, part);
    own.first_matrix = own.first_vertex = 0;
    if (!check_part(scene, &own) || !SINEW_PUSH(&scene->arena, &scene->parts, own))
        return SINEW_NONE;
    scene->placed_vertices += scene->meshes.items[own.mesh].geometry.vertex_count;
    return scene->counts.parts++;
}
