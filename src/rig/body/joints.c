/* What each joint of a rig is, before any has a role. */
#include "rig/body/body.h"

static const char controls[] =
    "ik fk ctrl ctl control controller pole target goal mch org tweak vis";

static bool has_bones(const sinew_skeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->joint_count; i++)
        if (skeleton->joints[i].kind == SINEW_JOINT_BONE)
            return true;
    return false;
}

/* A skin may list controls too, so this asks the vertices. */
static void find_live_joints(rig_body *body)
{
    const sinew_model *model = body->model;
    for (const sinew_part *part = model->parts; part < model->parts + model->info.counts.parts;
         part++) {
        const sinew_mesh *mesh = &model->meshes[part->mesh];
        for (uint32_t i = 0; i < mesh->reach_count; i++)
            body->joints[model->palette_joints[part->first_matrix + mesh->reaches[i].joint]]
                .weighs = true;
    }
    for (uint32_t joint = body->joint_count; joint-- > 0;) {
        const uint32_t parent = model->skeleton->parents[joint];
        body->joints[joint].live |= body->joints[joint].weighs || !body->has_skin;
        if (parent != SINEW_NONE)
            body->joints[parent].live |= body->joints[joint].live;
    }
}

static void classify(rig_body *body, uint32_t joint, sinew_joint_kind wanted)
{
    const sinew_joint *own = &body->model->skeleton->joints[joint];
    body_joint *j = &body->joints[joint];
    const bool live = j->live;
    const bool ends_live = own->parent != SINEW_NONE && body->joints[own->parent].live;
    j->words = sinew_split_name(own->name);
    j->tip = !live || sinew_words_have(&j->words, "end nub tip leaf null site effector");
    /* A bone that moves nothing is still a hand, if the mesh has none, or marks where one ends. */
    j->usable = *own->humanoid ||
                ((j->weighs || !sinew_words_have(&j->words, controls)) && (live || ends_live) &&
                 (own->kind == wanted || (!live && sinew_words_have(&j->words, "end"))));
    j->heir = j->parent = SINEW_NONE;
}

/* For Rigify's "ORG-spine", its "DEF-spine". */
static uint32_t find_deforming_twin(const rig_body *body, uint32_t joint)
{
    const name_words *own = &body->joints[joint].words;
    for (uint32_t i = 0; strncmp(own->text, "org ", 4) == 0 && i < body->joint_count; i++) {
        const body_joint *other = &body->joints[i];
        if (other->usable && other->words.side == own->side &&
            strncmp(other->words.text, "def ", 4) == 0 &&
            strcmp(other->words.text + 4, own->text + 4) == 0)
            return i;
    }
    return SINEW_NONE;
}

static uint32_t find_parent(const rig_body *body, const uint32_t *stand_ins, uint32_t joint)
{
    const uint32_t *parents = body->model->skeleton->parents;
    for (uint32_t above = parents[joint]; above != SINEW_NONE; above = parents[above])
        if (stand_ins[above] != SINEW_NONE && !body_holds(body, joint, stand_ins[above]))
            return stand_ins[above];
    return SINEW_NONE;
}

static void extend_reach(rig_body *body, uint32_t leaf)
{
    float length = 0;
    for (uint32_t joint = leaf, parent; (parent = body->joints[joint].parent) != SINEW_NONE;
         joint = parent) {
        body_joint *above = &body->joints[parent];
        length += body_span(body, parent, joint);
        if (above->heir != SINEW_NONE && above->reach >= length)
            return;
        above->heir = joint;
        above->reach = length;
    }
}

bool sinew_survey_joints(sinew_arena *arena, rig_body *body)
{
    const sinew_skeleton *skeleton = body->model->skeleton;
    const uint32_t count = body->joint_count = skeleton->joint_count;
    const sinew_joint_kind wanted = has_bones(skeleton) ? SINEW_JOINT_BONE : SINEW_JOINT_PLAIN;
    sinew_affine *matrices = SINEW_NEW(arena, sinew_affine, count);
    uint32_t *stand_ins = SINEW_NEW(arena, uint32_t, count);
    sinew_pose rest;
    body->joints = SINEW_NEW(arena, body_joint, count);
    if (!matrices || !stand_ins || !body->joints || !sinew_pose_place(arena, skeleton, &rest))
        return false;
    find_live_joints(body);
    sinew_pose_to_model(&rest, count, matrices);
    for (uint32_t i = 0; i < count; i++) {
        body->joints[i].place = affine_column(&matrices[i], 3);
        classify(body, i, wanted);
    }
    for (uint32_t i = 0; i < count; i++)
        stand_ins[i] = body->joints[i].usable ? i : find_deforming_twin(body, i);
    for (uint32_t i = 0; i < count; i++)
        body->joints[i].parent = find_parent(body, stand_ins, i);
    for (uint32_t i = 0; i < count; i++)
        if (body->joints[i].usable)
            extend_reach(body, i);
    for (body_joint *j = body->joints; j < body->joints + count; j++) {
        j->tip = j->tip && j->heir == SINEW_NONE;
        if (j->heir != SINEW_NONE && j->parent != SINEW_NONE)
            body->joints[j->parent].forks++;
    }
    return true;
}
