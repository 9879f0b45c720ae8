/* Retargeting one pose. */
#include "rig/retarget/retarget.h"

static sinew_quat read_step(const path_step *step, const float *source)
{
    sinew_quat q = quat_at(source, step->slot);
    q = step->flip ? quat_mul(q, flip_turn(step->flip)) : q;
    return step->upward ? quat_conjugate(q) : q;
}

static sinew_quat follow_path(source_path path, const float *source)
{
    sinew_quat q = path.count > 0 ? read_step(path.steps, source) : QUAT_IDENTITY;
    for (uint32_t i = 1; i < path.count; i++)
        q = quat_mul(q, read_step(&path.steps[i], source));
    return q;
}

static sinew_quat share_frame(const shared_frame *f, const float *source)
{
    const sinew_quat far = quat_mul(follow_path(f->path, source), f->far);
    return quat_normalize(quat_add(quat_scale(f->near, 1 - f->share),
                                   quat_scale(far, copysignf(f->share, quat_dot(f->near, far)))));
}

static SINEW_NEVER_INLINE sinew_quat follow_far(const turn_step *step, const float *source)
{
    sinew_quat q = follow_path(step->path, source);
    q = step->from ? quat_mul(quat_conjugate(share_frame(step->from, source)), q) : q;
    return step->to ? quat_mul(q, share_frame(step->to, source)) : q;
}

static void turn_joints(const sinew_retarget *r, const float *source, float *target)
{
    for (const turn_step *step = r->turns.items; step != SINEW_END(&r->turns); step++) {
        const sinew_quat q =
            step->plain ? quat_at(source, step->path.steps->slot) : follow_far(step, source);
        const float(*c)[4] = step->columns;
        float turned[4];
        for (int i = 0; i < 4; i++)
            turned[i] = c[0][i] * q.x + c[1][i] * q.y + c[2][i] * q.z + c[3][i] * q.w;
        put_at(target, step->slot, turned, 4);
    }
}

static void put_translation(float *floats, size_t slot, sinew_vec3 v)
{
    put_at(floats, slot, (const float[]){v.x, v.y, v.z}, 3);
}

/* Under a parent of no size any place is as good as another, so a failed inverse is harmless. */
static sinew_affine undo_parent(const sinew_pose *pose, uint32_t joint)
{
    sinew_affine parent = find_matrix(pose, pose->skeleton->parents[joint]), undo = AFFINE_IDENTITY;
    sinew_affine_invert(&parent, &undo);
    return undo;
}

void sinew_pull_tethers(const sinew_retarget *r, sinew_pose *target)
{
    for (size_t i = 0; i < r->tethers.count; i++) {
        const tether *t = &r->tethers.items[i];
        sinew_joint_move(target, t->joint, find_point(target, t->anchor, t->place), 1);
    }
}

static void carry(const travel_step *t, const sinew_pose *source, sinew_pose *target)
{
    const sinew_affine undo = t->parent_moves ? undo_parent(target, t->carrier) : t->undo_parent;
    const sinew_vec3 place =
        affine_point(&t->map, find_point(source, t->source_hips, t->source_point));
    const sinew_transform local = joint_get(target->groups, t->carrier);
    put_translation(pose_floats(target), joint_slot(t->carrier, ROW_TRANSLATION),
                    vec3_sub(affine_point(&undo, place),
                             quat_rotate(local.rotation, vec3_mul(local.scale, t->point))));
}

static void copy_joints(const sinew_retarget *r, const sinew_pose *source, sinew_pose *target)
{
    for (uint32_t joint = 0; joint < target->skeleton->joint_count; joint++) {
        if (r->links[joint].source != SINEW_NONE) {
            const sinew_transform local = joint_get(source->groups, r->links[joint].source);
            joint_put(target->groups, joint, &local);
        }
    }
}

bool sinew_retarget_pose(const sinew_retarget *r, const sinew_pose *source, sinew_pose *target)
{
    if (source->skeleton != r->source_model->skeleton || source == target ||
        !sinew_pose_copy(&r->target.stance.pose, target))
        return false;
    for (uint32_t i = 0; i < target->skeleton->channel_count; i++)
        if (r->channels[i] != SINEW_NONE)
            target->channels[i] = source->channels[r->channels[i]];
    if (r->info.match == SINEW_MATCH_SAME) {
        copy_joints(r, source, target);
        return true;
    }
    turn_joints(r, pose_floats(source), pose_floats(target));
    for (size_t i = 0; i < r->shifts.count; i++) {
        const shift_step *s = &r->shifts.items[i];
        put_translation(pose_floats(target), s->slot,
                        affine_point(&s->map, vec3_at(pose_floats(source), s->source_slot)));
    }
    if (r->info.match == SINEW_MATCH_BODY)
        carry(&r->travel, source, target);
    sinew_pull_tethers(r, target);
    return true;
}
