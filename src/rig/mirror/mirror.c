/* A joint takes the image of its twin's frame, so the rig's own axes, and even a rest pose that is
 * not quite even, make no difference. Each map is the inverse of its twin's. */
#include "rig/mirror/mirror.h"

/* Reflecting across X, less a factor of -1, which changes no rotation. */
static const sinew_quat half_turn = {1, 0, 0, 0};

/* From a joint's T-pose frame to its own space. */
static sinew_quat axes_of(const stance *s, uint32_t joint)
{
    return joint == SINEW_NONE ? s->stage : stance_axes(s, joint);
}

/* The turn that takes axes to axes, if one is near. */
static sinew_quat squared_up(sinew_quat turn)
{
    sinew_affine axes = sinew_affine_from_transform(&(sinew_transform){{0, 0, 0}, turn, {1, 1, 1}});
    for (int row = 0; row < 3; row++) {
        const sinew_vec3 own = vec3_load(axes.m[row]), nearest = nearest_axis(own);
        if (vec3_dot(own, nearest) < 0.75f)
            return turn;
        vec3_store(axes.m[row], nearest);
    }
    return sinew_affine_to_transform(&axes).rotation;
}

/* From the space of `from` to that of `to`. Where the frames are rough, it is better to trust that
 * the rigger made each side's axes images of the other's. */
static sinew_quat crossing(const stance *s, uint32_t from, uint32_t to)
{
    const sinew_quat turn = quat_normalize(
        quat_mul(quat_mul(axes_of(s, to), half_turn), quat_conjugate(axes_of(s, from))));
    return s->is_uneven ? squared_up(turn) : turn;
}

/* Negative where it mirrors. */
static float size_of(const stance *s, uint32_t joint)
{
    const sinew_affine matrix = stance_matrix(s, joint);
    return copysignf(affine_mean_scale(&matrix), affine_determinant(&matrix));
}

/* The same for translations. */
static sinew_affine reflection(const stance *s, uint32_t from, uint32_t to)
{
    const float ratio = size_of(s, from) / size_of(s, to), scale = isnormal(ratio) ? -ratio : -1;
    return sinew_affine_from_transform(
        &(sinew_transform){{0, 0, 0}, crossing(s, from, to), {scale, scale, scale}});
}

/* Each axis takes the scale of the twin's that lies most nearly along it. A joint that is its own
 * twin may only exchange two. */
static sinew_affine map_scale(sinew_quat turn, sinew_vec3 from, sinew_vec3 to, bool own_twin)
{
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                     {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};
    const sinew_affine axes =
        sinew_affine_from_transform(&(sinew_transform){{0, 0, 0}, turn, {1, 1, 1}});
    const float froms[] = {from.x, from.y, from.z}, tos[] = {to.x, to.y, to.z};
    const int *best = orders[0];
    float most = 0;
    for (int i = 0; i < (own_twin ? 4 : 6); i++) {
        const int *order = orders[i];
        const float fit =
            fabsf(axes.m[0][order[0]]) + fabsf(axes.m[1][order[1]]) + fabsf(axes.m[2][order[2]]);
        best = fit > most + 1e-3f ? order : best;
        most = float_max(most, fit);
    }
    sinew_affine map = {{{0}}};
    for (int row = 0; row < 3; row++)
        map.m[row][best[row]] =
            tos[row] != 0 && froms[best[row]] != 0 ? tos[row] / froms[best[row]] : 1;
    return map;
}

/* A translation is mirrored whole if it `travels`, and otherwise as a change from the reference. */
static transform_map find_map(const stance *s, uint32_t joint, uint32_t twin, bool travels)
{
    const uint32_t *parents = s->pose.skeleton->parents;
    const sinew_transform from = joint_get(s->pose.groups, twin),
                          to = joint_get(s->pose.groups, joint);
    const sinew_affine linear = reflection(s, parents[twin], parents[joint]);
    const sinew_quat own = crossing(s, twin, joint);
    const sinew_vec3 kept = {0};
    transform_map map = {affine_carrying(&linear, travels ? kept : from.translation,
                                         travels ? kept : to.translation),
                         crossing(s, parents[twin], parents[joint]),
                         quat_mul(quat_mul(flip_turn(scale_flip(from.scale)), quat_conjugate(own)),
                                  quat_conjugate(flip_turn(scale_flip(to.scale)))),
                         map_scale(own, from.scale, to.scale, joint == twin)};
    /* Of the two signs, the one that leaves the reference as it is. */
    if (quat_dot(transform_mapped(&map, &from).rotation, to.rotation) < 0)
        map.after = quat_scale(map.after, -1);
    return map;
}

static void find_maps(sinew_mirror *m, const rig_body *body, const stance *s)
{
    for (uint32_t joint = 0; joint < body->joint_count; joint++) {
        const uint32_t twin = m->twins[joint];
        /* Motion capture rests anywhere, so its travel is mirrored about the origin. */
        const bool travels = twin == joint && !body->has_skin && body->carrier != SINEW_NONE &&
                             body_holds(body, joint, body->carrier);
        if (twin == SINEW_NONE)
            continue;
        m->maps[joint] = find_map(s, joint, twin, travels || s->is_uneven);
        if (twin < joint) /* a tie between axes must fall the same way for both */
            sinew_affine_invert(&m->maps[twin].scale, &m->maps[joint].scale);
    }
}

/* A role on one side alone would give twins unlike frames. A skin that is bound unevenly is taken
 * as it rests, like any rig that is no body. */
static bool measure(sinew_arena *scratch, rig_body *body, stance *s)
{
    for (uint32_t role = ROLE_EYE; role < ROLE_EYE + SIDED_ROLES; role++)
        if (body_at(body, role, SIDE_LEFT) == SINEW_NONE ||
            body_at(body, role, SIDE_RIGHT) == SINEW_NONE)
            body->roles[role] = body->roles[role_on(role, SIDE_RIGHT)] = SINEW_NONE;
    if (!sinew_body_is_whole(body))
        return true;
    if (!sinew_stance_measure(scratch, body, false, s))
        return false;
    if (!s->is_uneven || !body->has_skin)
        return true;
    body->roles[ROLE_HIPS] = SINEW_NONE;
    return sinew_stance_open(scratch, body->model, NULL, s);
}

static bool build(sinew_mirror *m, sinew_arena *scratch, sinew_vec3 across)
{
    const sinew_skeleton *skeleton = m->model->skeleton;
    rig_body body;
    stance s;
    m->twins = SINEW_NEW(&m->arena, uint32_t, skeleton->joint_count);
    m->channel_twins = SINEW_NEW(&m->arena, uint32_t, skeleton->channel_count);
    m->maps = SINEW_NEW(&m->arena, transform_map, skeleton->joint_count);
    if (!floats_are_finite(&across, 3))
        return sinew_fail(scratch->context, "the direction across a mirror holds NaN or infinity");
    if (!m->twins || !m->channel_twins || !m->maps ||
        !sinew_within_limit(scratch->context, skeleton->joint_count, MOST_BODY_JOINTS,
                            "joints in a rig to mirror") ||
        !sinew_find_body(scratch, m->model, &(role_claims){{false}}, &body) ||
        !sinew_stance_open(scratch, m->model, NULL, &s))
        return false;
    if (!measure(scratch, &body, &s))
        return false;
    const bool whole = sinew_body_is_whole(&body);
    across = whole ? quat_rotate(s.stage, (sinew_vec3){1, 0, 0}) : vec3_normalize(across);
    if (!sinew_pair_sides(m, scratch, &body, &s, &across) || !sinew_pair_channels(m, scratch))
        return false;
    s.stage = whole ? s.stage : sinew_quat_arc((sinew_vec3){1, 0, 0}, across);
    for (uint32_t i = 0; !whole && i < skeleton->joint_count; i++)
        s.frames[i] = s.stage;
    find_maps(m, &body, &s);
    return true;
}

sinew_mirror *sinew_mirror_create(sinew_context *context, const sinew_model *model,
                                  const sinew_mirror_options *options)
{
    sinew_mirror_options own = sinew_mirror_defaults();
    sinew_adopt(&own, options);
    sinew_arena arena = {.context = context}, scratch = {.context = context};
    sinew_mirror *m = SINEW_NEW(&arena, sinew_mirror, 1);
    if (!m)
        return NULL;
    *m = (sinew_mirror){arena, model};
    const bool ok = build(m, &scratch, own.across);
    sinew_arena_release(&scratch);
    if (!ok)
        sinew_mirror_destroy(m);
    return ok ? m : NULL;
}

void sinew_mirror_destroy(sinew_mirror *mirror)
{
    if (mirror) {
        sinew_arena arena = mirror->arena;
        sinew_arena_release(&arena);
    }
}

uint32_t sinew_mirror_joint(const sinew_mirror *mirror, uint32_t joint)
{
    return joint < mirror->model->skeleton->joint_count ? mirror->twins[joint] : SINEW_NONE;
}

uint32_t sinew_mirror_channel(const sinew_mirror *mirror, uint32_t channel)
{
    return channel < mirror->model->skeleton->channel_count ? mirror->channel_twins[channel]
                                                            : SINEW_NONE;
}

bool sinew_mirror_pose(const sinew_mirror *m, const sinew_pose *pose, sinew_pose *out)
{
    if (pose->skeleton != m->model->skeleton || !sinew_pose_copy(pose, out))
        return false;
    for (uint32_t joint = 0; joint < out->skeleton->joint_count; joint++) {
        const uint32_t twin = m->twins[joint];
        if (twin < joint || twin == SINEW_NONE)
            continue;
        const sinew_transform own = joint_get(out->groups, joint),
                              other = joint_get(out->groups, twin);
        const sinew_transform images[] = {transform_mapped(&m->maps[joint], &other),
                                          transform_mapped(&m->maps[twin], &own)};
        joint_put(out->groups, joint, &images[0]);
        joint_put(out->groups, twin, &images[1]);
    }
    for (uint32_t i = 0; i < out->skeleton->channel_count; i++) {
        const uint32_t twin = m->channel_twins[i];
        const float own = out->channels[i];
        if (twin > i) {
            out->channels[i] = out->channels[twin];
            out->channels[twin] = own;
        }
    }
    return true;
}
