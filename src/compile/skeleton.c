/* Joints that move a vertex come first, and the major ones of those, so that a frame at any level
 * of detail computes a prefix. Within each class they go by depth, so that neighbours seldom wait
 * for each other's matrices. */
#include "base/sort.h"
#include "compile/compiler.h"
#include "scene/resample.h"

typedef struct joint_rank {
    uint32_t levels; /* of detail that animate it; 0 if it moves no vertex */
    uint32_t depth, joint;
} joint_rank;

static int compare_ranks(const void *a, const void *b)
{
    const joint_rank *left = a, *right = b;
    int order = compare_indices(&right->levels, &left->levels);
    order = order ? order : compare_indices(&left->depth, &right->depth);
    return order ? order : compare_indices(&left->joint, &right->joint);
}

static uint32_t count_levels(const sinew_joint *joint, float reach)
{
    static const float least_reaches[SINEW_DETAIL_LEVELS] = {0, 0.05f, 0.12f};
    uint32_t levels = 1;
    while (levels < SINEW_DETAIL_LEVELS &&
           (joint->parent == SINEW_NONE || reach >= least_reaches[levels]))
        levels++;
    return levels;
}

static bool order_joints(model_compiler *c)
{
    const sinew_joint *joints = c->scene->joints.items;
    sinew_model_info *info = &c->model->info;
    uint32_t count = info->counts.joints;
    joint_rank *ranks = SINEW_NEW(c->scratch, joint_rank, count);
    uint32_t *sources = SINEW_NEW(c->arena, uint32_t, count);
    tolerances leverage;
    c->joint_map = SINEW_NEW(c->scratch, uint32_t, count);
    if (!ranks || !sources || !c->joint_map ||
        !sinew_find_tolerances(c->scratch, c->scene, 1, &leverage))
        return false;

    for (uint32_t i = 0; i < info->matrix_count; i++)
        ranks[c->palette_joints[i]].levels = 1;
    for (uint32_t joint = count; joint-- > 0;) {
        joint_rank *rank = &ranks[joint];
        if (rank->levels == 0)
            continue;
        rank->levels =
            SINEW_MAX(rank->levels, count_levels(&joints[joint], leverage.reaches[joint]));
        for (uint32_t level = 0; level < rank->levels; level++)
            info->detail_joint_counts[level]++;
        if (joints[joint].parent != SINEW_NONE)
            ranks[joints[joint].parent].levels =
                SINEW_MAX(ranks[joints[joint].parent].levels, rank->levels);
    }
    info->needed_joint_count = info->detail_joint_counts[0];
    for (uint32_t joint = 0; joint < count; joint++) {
        ranks[joint].depth =
            joints[joint].parent == SINEW_NONE ? 0 : ranks[joints[joint].parent].depth + 1;
        ranks[joint].joint = joint;
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (uint32_t joint = 0; joint < count; joint++) {
        sources[joint] = ranks[joint].joint;
        c->joint_map[ranks[joint].joint] = joint;
    }
    info->source_joints = sources;
    return true;
}

static uint32_t renumber(const model_compiler *c, uint32_t joint)
{
    return joint == SINEW_NONE ? SINEW_NONE : c->joint_map[joint];
}

static sinew_joint *copy_joints(const model_compiler *c)
{
    sinew_joint *joints = SINEW_NEW(c->arena, sinew_joint, c->scene->joints.count);
    for (size_t i = 0; joints && i < c->scene->joints.count; i++) {
        sinew_joint *joint = &joints[c->joint_map[i]];
        *joint = c->scene->joints.items[i];
        joint->parent = renumber(c, joint->parent);
        joint->name = sinew_arena_string(c->arena, joint->name);
        joint->humanoid = sinew_arena_string(c->arena, joint->humanoid);
        if (!joint->name || !joint->humanoid)
            return NULL;
    }
    return joints;
}

static sinew_channel *copy_channels(const model_compiler *c)
{
    sinew_channel *channels =
        SINEW_COPY(c->arena, c->scene->channels.items, c->scene->channels.count);
    for (size_t i = 0; channels && i < c->scene->channels.count; i++) {
        channels[i].joint = renumber(c, channels[i].joint);
        channels[i].name = sinew_arena_string(c->arena, channels[i].name);
        if (!channels[i].name)
            return NULL;
    }
    return channels;
}

bool sinew_compile_skeleton(model_compiler *c)
{
    sinew_model *model = c->model;
    const sinew_counts *counts = &model->info.counts;
    if (!order_joints(c))
        return false;
    for (uint32_t i = 0; i < model->info.matrix_count; i++)
        c->palette_joints[i] = renumber(c, c->palette_joints[i]);
    for (uint32_t i = 0; i < counts->parts; i++)
        c->parts[i].joint = renumber(c, c->parts[i].joint);

    const sinew_joint *joints = copy_joints(c);
    const sinew_channel *channels = copy_channels(c);
    if (joints && channels)
        model->skeleton =
            sinew_skeleton_build(c->arena, joints, counts->joints, channels, counts->channels);
    return model->skeleton && sinew_model_derive_recipes(c->arena, model);
}
