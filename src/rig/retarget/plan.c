/* From links to the programs of a frame. Each linked joint of the target is given the frame of what
 * it follows. */
#include "rig/retarget/retarget.h"
#include "rig/transform_map.h"

static sinew_quat turn_of(const stance *s, uint32_t joint)
{
    return joint == SINEW_NONE ? QUAT_IDENTITY : s->turns[joint];
}

static uint32_t flip_of(const stance *s, uint32_t joint)
{
    return scale_flip(joint_get(s->pose.groups, joint).scale);
}

/* Of two joints, where SINEW_NONE is model space and above all. */
static bool is_later(uint32_t a, uint32_t b)
{
    return a != SINEW_NONE && (b == SINEW_NONE || a > b);
}

static bool find_path(sinew_retarget *r, uint32_t from, uint32_t to, source_path *path)
{
    const uint32_t *parents = r->source_model->skeleton->parents;
    path->count = 0;
    for (uint32_t a = from, b = to; a != b; path->count++)
        *(is_later(a, b) ? &a : &b) = parents[is_later(a, b) ? a : b];
    path_step *steps = SINEW_NEW(&r->arena, path_step, path->count);
    for (uint32_t first = 0, last = path->count; steps && from != to;) {
        const bool upward = is_later(from, to);
        uint32_t *joint = upward ? &from : &to;
        steps[upward ? first++ : --last] =
            (path_step){(uint32_t)joint_slot(*joint, ROW_ROTATION),
                        (uint8_t)flip_of(&r->source.stance, *joint), upward};
        *joint = parents[*joint];
    }
    path->steps = steps;
    return steps != NULL;
}

/* What a link follows, in its source's space: `*axes` if that is constant, and else `*shared`. */
static bool find_leading_frame(sinew_retarget *r, const sinew_retarget_link *link, sinew_quat *axes,
                               const shared_frame **shared)
{
    const stance *s = &r->source.stance;
    *axes = link->share > 0 ? QUAT_IDENTITY : stance_axes(s, link->source);
    if (!(link->share > 0))
        return true;
    shared_frame *frame = SINEW_NEW(&r->arena, shared_frame, 1);
    if (!frame)
        return false;
    *frame = (shared_frame){.near = stance_axes(s, link->source),
                            .far = stance_axes(s, link->next),
                            .share = link->share};
    *shared = frame;
    return find_path(r, link->source, link->next, &frame->path);
}

/* The nearest joint above that follows something, or SINEW_NONE. */
static uint32_t linked_above(const sinew_retarget *r, uint32_t joint)
{
    do
        joint = r->target_model->skeleton->parents[joint];
    while (joint != SINEW_NONE && r->links[joint].source == SINEW_NONE);
    return joint;
}

static bool plan_turn(sinew_retarget *r, uint32_t joint)
{
    const stance *s = &r->target.stance;
    const uint32_t above = linked_above(r, joint);
    turn_step step = {.slot = (uint32_t)joint_slot(joint, ROW_ROTATION)};
    sinew_quat before = r->info.turn, after;
    if (above != SINEW_NONE) {
        if (!find_leading_frame(r, &r->links[above], &before, &step.from))
            return false;
        before = quat_mul(s->frames[above], quat_conjugate(before));
    }
    if (!find_leading_frame(r, &r->links[joint], &after, &step.to) ||
        !find_path(r, above == SINEW_NONE ? above : r->links[above].source, r->links[joint].source,
                   &step.path))
        return false;
    before = quat_mul(quat_conjugate(turn_of(s, s->pose.skeleton->parents[joint])), before);
    after = quat_mul(quat_mul(after, quat_conjugate(stance_axes(s, joint))),
                     quat_conjugate(flip_turn(flip_of(s, joint))));
    for (uint32_t i = 0; i < 4; i++)
        quat_store(step.columns[i],
                   quat_mul(quat_mul(quat_normalize(before), flip_turn((i + 1) % 4)),
                            quat_normalize(after)));
    step.plain = !step.from && !step.to && step.path.count == 1 && !step.path.steps->upward &&
                 !step.path.steps->flip;
    return SINEW_PUSH(&r->arena, &r->turns, step);
}

static sinew_affine scaled_turn(const sinew_retarget *r, sinew_quat turn)
{
    const float scale = r->info.scale;
    return sinew_affine_from_transform(&(sinew_transform){{0, 0, 0}, turn, {scale, scale, scale}});
}

static bool plan_shift(sinew_retarget *r, uint32_t joint)
{
    const stance *from = &r->source.stance, *to = &r->target.stance;
    const uint32_t leader = r->links[joint].source;
    const sinew_affine out = stance_matrix(from, from->pose.skeleton->parents[leader]);
    const sinew_affine in = stance_undo(to, to->pose.skeleton->parents[joint]);
    sinew_affine map =
        scaled_turn(r, quat_mul(to->frames[joint], quat_conjugate(from->frames[leader])));
    map = sinew_affine_mul(&map, &out);
    map = sinew_affine_mul(&in, &map);
    map = affine_carrying(&map, joint_get(from->pose.groups, leader).translation,
                          joint_get(to->pose.groups, joint).translation);
    return SINEW_PUSH(&r->arena, &r->shifts,
                      (shift_step){map, (uint32_t)joint_slot(leader, ROW_TRANSLATION),
                                   (uint32_t)joint_slot(joint, ROW_TRANSLATION)});
}

static sinew_vec3 between_hips(const retarget_end *end, uint32_t joint)
{
    const sinew_affine inverse = stance_undo(&end->stance, joint);
    return affine_point(&inverse,
                        middle_of((posed_body){&end->body, end->stance.matrices}, ROLE_UPPER_LEG));
}

static void plan_travel(sinew_retarget *r)
{
    const uint32_t hips = r->source.body.roles[ROLE_HIPS], carrier = r->target.body.carrier;
    const sinew_affine linear = scaled_turn(r, r->info.turn);
    r->travel =
        (travel_step){hips,
                      carrier,
                      between_hips(&r->source, hips),
                      between_hips(&r->target, carrier),
                      affine_carrying(&linear, r->source.stance.origin, r->target.stance.origin),
                      stance_undo(&r->target.stance, r->target_model->skeleton->parents[carrier]),
                      linked_above(r, carrier) != SINEW_NONE};
}

static sinew_limb plan_leg(const retarget_end *end, uint32_t side)
{
    const rig_body *body = &end->body;
    const uint32_t knee = body_at(body, ROLE_LOWER_LEG, side);
    const sinew_quat axes =
        quat_mul(flip_turn(flip_of(&end->stance, knee)), stance_axes(&end->stance, knee));
    return (sinew_limb){body_at(body, ROLE_UPPER_LEG, side), knee, body_at(body, ROLE_FOOT, side),
                        quat_rotate(axes, (sinew_vec3){1, 0, 0})};
}

/* What a joint belongs to, if the hierarchy does not carry it with that; else SINEW_NONE. */
static uint32_t anchor_of(const sinew_retarget *r, uint32_t joint)
{
    const rig_body *body = &r->target.body;
    const uint32_t anchor = body->joints[joint].parent;
    if (!body->joints[joint].usable || !body_holds(body, body->carrier, anchor))
        return SINEW_NONE;
    return joint_is_above(r->target_model->skeleton, anchor, joint) ? SINEW_NONE : anchor;
}

static uint32_t depth_of(const rig_body *body, uint32_t joint)
{
    uint32_t depth = 0;
    for (; joint != SINEW_NONE; joint = body->joints[joint].parent)
        depth++;
    return depth;
}

/* A tethered joint that follows nothing turns with what it belongs to. */
static bool plan_tether(sinew_retarget *r, uint32_t joint, uint32_t anchor)
{
    const rig_body *body = &r->target.body;
    const sinew_affine inverse = stance_undo(&r->target.stance, anchor);
    const tether own = {
        joint, anchor, affine_point(&inverse, affine_column(&r->target.stance.matrices[joint], 3))};
    for (uint32_t i = anchor; i != SINEW_NONE && r->links[joint].source == SINEW_NONE;
         i = body->joints[i].parent)
        r->links[joint] =
            (sinew_retarget_link){r->links[i].source, r->links[i].next, r->links[i].share, ""};
    if (!SINEW_PUSH(&r->arena, &r->tethers, own))
        return false;
    tether *place = &r->tethers.items[r->tethers.count - 1];
    for (; place > r->tethers.items && depth_of(body, place[-1].joint) > depth_of(body, joint);
         place--)
        place[0] = place[-1];
    *place = own;
    return true;
}

/* Bones of the body keep their lengths. Others move as their leaders do on their parents. */
static bool shifts(const sinew_retarget *r, uint32_t joint)
{
    const char *role = r->links[joint].role;
    return r->info.match == SINEW_MATCH_NAMES || joint == r->target.body.roles[ROLE_ROOT] ||
           (!*role && anchor_of(r, joint) == SINEW_NONE);
}

bool sinew_plan_retarget(sinew_retarget *r)
{
    const uint32_t count = r->target_model->skeleton->joint_count;
    bool ok = true;
    for (uint32_t joint = 0; ok && r->info.match == SINEW_MATCH_BODY && joint < count; joint++)
        ok = anchor_of(r, joint) == SINEW_NONE || plan_tether(r, joint, anchor_of(r, joint));
    for (uint32_t joint = 0; ok && joint < count; joint++)
        ok = r->links[joint].source == SINEW_NONE ||
             (plan_turn(r, joint) && (!shifts(r, joint) || plan_shift(r, joint)));
    if (r->info.match == SINEW_MATCH_BODY) {
        plan_travel(r);
        r->legs[SIDE_LEFT] = plan_leg(&r->target, SIDE_LEFT);
        r->legs[SIDE_RIGHT] = plan_leg(&r->target, SIDE_RIGHT);
    }
    return ok;
}
