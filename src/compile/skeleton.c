/* Joints that move a vertex come first, so that a frame computes only a prefix. Within each class
 * they go by depth, so that neighbours seldom wait for each other's matrices. */
#include "base/sort.h"
#include "compile/compiler.h"

typedef struct joint_rank {
    uint32_t unneeded, depth, joint;
} joint_rank;

static int compare_ranks(const void *a, const void *b)
{
    const joint_rank *left = a, *right = b;
    int order = compare_indices(&left->unneeded, &right->unneeded);
    order = order ? order : compare_indices(&left->depth, &right->depth);
    return order ? order : compare_indices(&left->joint, &right->joint);
}

static bool order_joints(model_compiler *c)
{
    const sinew_joint *joints = c->scene->joints.items;
    sinew_model_info *info = &c->model->info;
    uint32_t count = info->counts.joints;
    joint_rank *ranks = SINEW_NEW(c->scratch, joint_rank, count);
    uint32_t *sources = SINEW_NEW(c->arena, uint32_t, count);
    c->joint_map = SINEW_NEW(c->scratch, uint32_t, count);
    if (!ranks || !sources || !c->joint_map)
        return false;

    for (uint32_t joint = 0; joint < count; joint++) {
        uint32_t parent = joints[joint].parent;
        ranks[joint] =
            (joint_rank){true, parent == SINEW_NONE ? 0 : ranks[parent].depth + 1, joint};
    }
    for (uint32_t i = 0; i < info->matrix_count; i++) {
        uint32_t joint = c->palette_joints[i];
        for (; joint != SINEW_NONE && ranks[joint].unneeded; joint = joints[joint].parent) {
            ranks[joint].unneeded = false;
            info->needed_joint_count++;
        }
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
    return model->skeleton != NULL;
}
