/* The sections INFO, SKEL and PART. */
#include "base/math.h"
#include "model/archive.h"

bool sinew_transfer_info(archive *a)
{
    sinew_model_info *info = &a->model->info;
    if (!TRANSFER(a, info->counts) || !TRANSFER(a, info->detail_joint_counts) ||
        !TRANSFER(a, info->matrix_count) || !TRANSFER(a, info->bounds) ||
        !sinew_transfer_text(a, &info->copyright))
        return false;
    info->needed_joint_count = info->detail_joint_counts[0];
    info->size = box_diagonal(info->bounds);
    for (int level = 0; level < SINEW_DETAIL_LEVELS; level++)
        if (info->detail_joint_counts[level] >
            (level ? info->detail_joint_counts[level - 1] : info->counts.joints))
            return sinew_fail(a->context, "level of detail %d has too many joints", level);
    return REQUIRE(a, floats_are_finite(&info->bounds, 6) && isfinite(info->size),
                   "its bounds are not finite") &&
           sinew_within(a->context, info->counts.joints, max_joints, "joints") &&
           sinew_within(a->context, info->counts.channels, max_joints, "channels");
}

static bool transfer_joint(archive *a, void *item, uint32_t index)
{
    const sinew_model_info *info = &a->model->info;
    bool minor = index >= info->detail_joint_counts[SINEW_DETAIL_LEVELS - 1] &&
                 index < info->needed_joint_count;
    sinew_joint *joint = item;
    joint->size = sizeof *joint;
    return sinew_transfer_text(a, &joint->name) && sinew_transfer_text(a, &joint->humanoid) &&
           sinew_transfer_index(a, &joint->parent, index, !minor) &&
           sinew_transfer_enum(a, &joint->kind, SINEW_JOINT_HELPER) && TRANSFER(a, joint->rest) &&
           REQUIRE(a, floats_are_finite(&joint->rest, TRANSFORM_ROWS),
                   "its transform is not finite");
}

static bool transfer_channel(archive *a, void *item, uint32_t index)
{
    sinew_channel *channel = item;
    channel->size = sizeof *channel;
    (void)index;
    return sinew_transfer_text(a, &channel->name) &&
           sinew_transfer_index(a, &channel->joint, a->model->info.counts.joints, true) &&
           TRANSFER(a, channel->rest) &&
           REQUIRE(a, isfinite(channel->rest), "its value is not finite");
}

/* The source's order names each joint once, and has parents first too. */
static bool check_source_order(archive *a, const sinew_joint *joints)
{
    const sinew_model_info *info = &a->model->info;
    sinew_arena scratch = {.context = a->context};
    bool *seen = SINEW_NEW(&scratch, bool, info->counts.joints), ok = seen != NULL;
    for (uint32_t i = 0; ok && i < info->counts.joints; i++) {
        uint32_t source = info->source_joints[i];
        ok = REQUIRE(a,
                     !seen[source] && (joints[i].parent == SINEW_NONE ||
                                       info->source_joints[joints[i].parent] < source),
                     "the source's order of joints is impossible");
        seen[source] = true;
    }
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_transfer_skeleton(archive *a)
{
    sinew_model *model = a->model;
    const sinew_counts *counts = &model->info.counts;
    const sinew_joint *joints = a->arena ? NULL : model->skeleton->joints;
    const sinew_channel *channels = a->arena ? NULL : model->skeleton->channels;
    if (!TRANSFER_LIST(a, joints, counts->joints, "joint", transfer_joint) ||
        !TRANSFER_LIST(a, channels, counts->channels, "channel", transfer_channel) ||
        !sinew_transfer_indices(a, &model->info.source_joints, counts->joints, counts->joints) ||
        !check_source_order(a, joints))
        return false;
    if (a->arena)
        model->skeleton =
            sinew_skeleton_build(a->arena, joints, counts->joints, channels, counts->channels);
    return model->skeleton != NULL;
}

static bool transfer_skin(archive *a, void *item, uint32_t index)
{
    sinew_skin *skin = item;
    skin->size = sizeof *skin;
    (void)index;
    return sinew_transfer_text(a, &skin->name) && TRANSFER(a, skin->joint_count) &&
           sinew_transfer_indices(a, &skin->joints, skin->joint_count,
                                  a->model->info.counts.joints) &&
           TRANSFER_ARRAY(a, skin->inverse_binds, skin->joint_count);
}

/* Vertices follow one another by part, so their places and totals are not stored. */
static bool transfer_part(archive *a, void *item, uint32_t index)
{
    sinew_model_info *info = &a->model->info;
    sinew_part *part = item;
    part->size = sizeof *part;
    (void)index;
    if (!sinew_transfer_index(a, &part->joint, info->counts.joints, false) ||
        !sinew_transfer_index(a, &part->mesh, info->counts.meshes, false) ||
        !sinew_transfer_index(a, &part->skin, info->counts.skins, true) ||
        !TRANSFER(a, part->first_channel) || !TRANSFER(a, part->first_matrix))
        return false;
    const sinew_mesh_info *mesh = &a->model->meshes[part->mesh].info;
    if (!REQUIRE(a, (uint64_t)part->first_matrix + mesh->matrix_count <= info->matrix_count,
                 "its matrices are not all in the palette") ||
        !REQUIRE(a,
                 mesh->morph_count == 0 ||
                     (uint64_t)part->first_channel + mesh->morph_count <= info->counts.channels,
                 "its morph weights are not all channels"))
        return false;
    return sinew_model_place_part(a->context, info, mesh, part);
}

bool sinew_transfer_parts(archive *a)
{
    sinew_model *model = a->model;
    sinew_model_info *info = &model->info;
    info->vertex_count = info->padded_vertex_count = 0;
    return TRANSFER_LIST(a, model->skins, info->counts.skins, "skin", transfer_skin) &&
           TRANSFER_LIST(a, model->parts, info->counts.parts, "part", transfer_part) &&
           sinew_transfer_indices(a, &model->palette_joints, info->matrix_count,
                                  info->needed_joint_count) &&
           TRANSFER_ARRAY(a, model->inverse_binds, info->matrix_count);
}
