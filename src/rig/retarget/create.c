/* Choosing how two rigs match, with what a map says of them. */
#include "rig/retarget/retarget.h"

#include <stdio.h>
#include <stdlib.h>

#define HOW_TO_MAP                                                                                 \
    "A map names joints by role, as {\"motion\": {\"leftUpperArm\": \"JOINT\"}, \"character\": "   \
    "{...}}, or pairs them, as {\"joints\": {\"MOTION'S\": \"CHARACTER'S\"}}"

enum { SOURCE, TARGET };
static const char *const end_names[] = {"motion", "character"};

typedef struct joint_pair {
    uint32_t ends[2]; /* the target's may be SINEW_NONE */
} joint_pair;

typedef struct matcher {
    sinew_retarget *r;
    sinew_arena scratch;
    const sinew_model *models[2];
    retarget_end *ends[2];
    role_claims claims[2];
    SINEW_LIST(joint_pair) pairs;
    bool has_map;
} matcher;

static bool find_joint(const matcher *m, int end, const char *name, uint32_t *joint)
{
    const sinew_model *model = m->models[end];
    *joint = name ? sinew_skeleton_find_joint(model->skeleton, name) : SINEW_NONE;
    if (!name)
        return true;
    char *after = NULL;
    const uint64_t index = *name == '#' ? strtoull(name + 1, &after, 10) : 0;
    const bool numbered = after && after > name + 1 && !*after;
    for (uint32_t i = 0; *joint == SINEW_NONE && i < model->skeleton->joint_count; i++)
        if (numbered ? i == index
                     : strcmp(sinew_bare_name(model->skeleton->joints[i].name), name) == 0)
            *joint = i;
    return *joint != SINEW_NONE ||
           sinew_fail(m->scratch.context, "the map names \"%s\", which is no joint of the %s", name,
                      end_names[end]);
}

static bool claim(matcher *m, int end, uint32_t role, uint32_t joint)
{
    role_claims *claims = &m->claims[end];
    for (uint32_t other = 0; joint != SINEW_NONE && other < ROLE_COUNT; other++)
        if (other != role && claims->made[other] && claims->joints[other] == joint)
            return sinew_fail(m->scratch.context,
                              "the map makes \"%s\" both the %s's %s and its %s",
                              m->models[end]->skeleton->joints[joint].name, end_names[end],
                              sinew_role_names[other], sinew_role_names[role]);
    claims->made[role] = true;
    claims->joints[role] = joint;
    return true;
}

static bool read_roles(matcher *m, int end, sinew_name_pairs roles)
{
    for (uint32_t i = 0; i < roles.count; i++) {
        const char *name = roles.items[i].from ? roles.items[i].from : "";
        uint32_t role = 0, joint;
        while (role < ROLE_COUNT && strcmp(sinew_role_names[role], name) != 0)
            role++;
        if (role == ROLE_COUNT)
            return sinew_fail(
                m->scratch.context,
                "the map's \"%s\" is no role. They are root, hips, chest, head and jaw, "
                "and VRM's for each side, such as leftUpperArm and rightIndexDistal",
                name);
        if (!find_joint(m, end, roles.items[i].to, &joint) || !claim(m, end, role, joint))
            return false;
    }
    return true;
}

static bool read_map(matcher *m, const sinew_rig_map *given)
{
    sinew_rig_map map = sinew_rig_map_defaults();
    sinew_adopt(&map, given);
    m->has_map = map.source_roles.count || map.target_roles.count || map.joints.count;
    for (uint32_t i = 0; i < map.joints.count; i++) {
        const sinew_name_pair *names = &map.joints.items[i];
        joint_pair pair;
        if (!find_joint(m, SOURCE, names->from ? names->from : "#", &pair.ends[SOURCE]) ||
            !find_joint(m, TARGET, names->to, &pair.ends[TARGET]))
            return false;
        for (size_t k = 0; names->to && k < m->pairs.count; k++)
            if (m->pairs.items[k].ends[TARGET] == pair.ends[TARGET])
                return sinew_fail(m->scratch.context, "the map has \"%s\" follow two joints",
                                  names->to);
        if (!SINEW_PUSH(&m->scratch, &m->pairs, pair))
            return false;
    }
    return read_roles(m, SOURCE, map.source_roles) && read_roles(m, TARGET, map.target_roles);
}

static bool find_bodies(matcher *m)
{
    for (int end = SOURCE; end <= TARGET; end++)
        if (!sinew_within_limit(m->scratch.context, m->models[end]->skeleton->joint_count,
                                MOST_BODY_JOINTS, "joints in a rig to retarget") ||
            !sinew_find_body(&m->r->arena, m->models[end], &m->claims[end], &m->ends[end]->body))
            return false;
    return true;
}

/* A joint that is paired with one that has a role has that role too. */
static bool share_roles(matcher *m)
{
    const int surer = sinew_body_is_whole(&m->ends[TARGET]->body) ? TARGET : SOURCE;
    for (size_t i = 0; i < m->pairs.count; i++) {
        const uint32_t *ends = m->pairs.items[i].ends;
        const int giver =
            sinew_body_role(&m->ends[surer]->body, ends[surer]) != SINEW_NONE ? surer : !surer;
        const uint32_t role = sinew_body_role(&m->ends[giver]->body, ends[giver]);
        if (role != SINEW_NONE && ends[TARGET] != SINEW_NONE && !m->claims[!giver].made[role] &&
            !claim(m, !giver, role, ends[!giver]))
            return false;
    }
    return m->pairs.count == 0 || find_bodies(m);
}

static void link_pairs(matcher *m)
{
    sinew_retarget_link *links = m->r->links;
    for (size_t i = 0; i < m->pairs.count; i++) {
        const uint32_t *ends = m->pairs.items[i].ends;
        for (uint32_t k = 0;
             ends[TARGET] == SINEW_NONE && k < m->models[TARGET]->skeleton->joint_count; k++)
            if (links[k].source == ends[SOURCE] || links[k].next == ends[SOURCE])
                links[k] = (sinew_retarget_link){SINEW_NONE, SINEW_NONE, 0, links[k].role};
        if (ends[TARGET] != SINEW_NONE)
            links[ends[TARGET]] =
                (sinew_retarget_link){ends[SOURCE], SINEW_NONE, 0, links[ends[TARGET]].role};
    }
}

static bool match_bodies(matcher *m, const sinew_retarget_options *options)
{
    sinew_retarget *r = m->r;
    const stance *from = &r->source.stance, *to = &r->target.stance;
    if (!sinew_stance_measure(&r->arena, &r->source.body, options->source_reference,
                              &r->source.stance) ||
        !sinew_stance_measure(&r->arena, &r->target.body, options->target_reference,
                              &r->target.stance))
        return false;
    if (from->on_all_fours != to->on_all_fours && !m->has_map)
        return sinew_fail(
            m->scratch.context,
            "the rigs cannot be matched: the %s stands on four legs, and lacks the %s's "
            "arms and upright spine. To match them anyway, write a map. " HOW_TO_MAP,
            end_names[to->on_all_fours], end_names[from->on_all_fours]);
    r->info.match = SINEW_MATCH_BODY;
    r->info.scale = to->leg / from->leg;
    r->info.turn = quat_normalize(quat_mul(to->stage, quat_conjugate(from->stage)));
    sinew_link_bodies(r);
    link_pairs(m);
    return sinew_link_namesakes(r, &m->scratch);
}

static bool fail_for_missing_roles(const matcher *m)
{
    char text[400] = "";
    for (int end = SOURCE; end <= TARGET; end++) {
        const rig_body *body = &m->ends[end]->body;
        size_t start = strlen(text), at = start;
        for (uint32_t role = 0; role < ROLE_COUNT; role++) {
            if (!sinew_role_is_vital(role) || body->roles[role] != SINEW_NONE)
                continue;
            if (at == start)
                at += (size_t)snprintf(text + at, sizeof text - at, "%sthe %s has no %s",
                                       start ? "; " : "", end_names[end], sinew_role_names[role]);
            else
                at += (size_t)snprintf(text + at, sizeof text - at, ", %s", sinew_role_names[role]);
        }
    }
    return sinew_fail(
        m->scratch.context,
        "the rigs cannot be matched: their bones have other names, and %s. " HOW_TO_MAP,
        *text ? text : "one has legs or a trunk of no length");
}

/* The diagonal of a box around one end's linked joints. */
static float linked_size(const matcher *m, int end)
{
    sinew_box box = BOX_EMPTY;
    for (uint32_t i = 0; i < m->models[TARGET]->skeleton->joint_count; i++)
        if (m->r->links[i].source != SINEW_NONE)
            box = box_include(
                box,
                affine_column(
                    &m->ends[end]->stance.matrices[end == TARGET ? i : m->r->links[i].source], 3));
    return box_diagonal(box);
}

static bool match_names(matcher *m)
{
    sinew_retarget *r = m->r;
    r->info.match = SINEW_MATCH_NAMES;
    if (!sinew_link_namesakes(r, &m->scratch))
        return false;
    uint32_t linked = 0, bones[2] = {0};
    for (int end = SOURCE; end <= TARGET; end++) {
        for (uint32_t i = 0; i < m->models[end]->skeleton->joint_count; i++) {
            bones[end] += m->models[end]->skeleton->joints[i].kind == SINEW_JOINT_BONE;
            linked += end == TARGET && r->links[i].source != SINEW_NONE;
        }
    }
    if (m->pairs.count == 0 && 2 * linked <= bones[SOURCE])
        return fail_for_missing_roles(m);
    link_pairs(m);
    const float scale = linked_size(m, TARGET) / linked_size(m, SOURCE);
    r->info.scale = scale > 0 && scale <= FLT_MAX ? scale : 1;
    return true;
}

static void unlink_all(sinew_retarget *r)
{
    for (uint32_t i = 0; i < r->target_model->skeleton->joint_count; i++)
        r->links[i] = (sinew_retarget_link){SINEW_NONE, SINEW_NONE, 0, ""};
}

static bool match(matcher *m, const sinew_retarget_options *options)
{
    sinew_retarget *r = m->r;
    bool same;
    unlink_all(r);
    if (!read_map(m, options->map) || !sinew_link_same_rig(r, &m->scratch, &same))
        return false;
    if (same && !m->has_map) {
        r->info.match = SINEW_MATCH_SAME;
        sinew_pose_reset(&r->target.stance.pose);
        return true;
    }
    unlink_all(r);
    if (!find_bodies(m) || !share_roles(m))
        return false;
    const bool whole = sinew_body_is_whole(&r->source.body) && sinew_body_is_whole(&r->target.body);
    if (!(whole ? match_bodies(m, options) : match_names(m)))
        return false;
    link_pairs(m);
    /* Channels that nothing drives are at rest, whatever the reference has. */
    for (uint32_t i = 0; i < m->models[TARGET]->skeleton->channel_count; i++)
        r->target.stance.pose.channels[i] = m->models[TARGET]->skeleton->channels[i].rest;
    return sinew_plan_retarget(r);
}

sinew_retarget *sinew_retarget_create(sinew_context *context, const sinew_model *source,
                                      const sinew_model *target,
                                      const sinew_retarget_options *options)
{
    sinew_retarget_options own = sinew_retarget_defaults();
    sinew_adopt(&own, options);
    sinew_arena arena = {.context = context};
    sinew_retarget *r = SINEW_NEW(&arena, sinew_retarget, 1);
    if (!r)
        return NULL;
    *r = (sinew_retarget){arena, {.scale = 1, .turn = QUAT_IDENTITY}, source, target};
    r->links = SINEW_NEW(&r->arena, sinew_retarget_link, target->skeleton->joint_count);
    r->channels = SINEW_NEW(&r->arena, uint32_t, target->skeleton->channel_count);
    matcher m = {r, {.context = context}, {source, target}, {&r->source, &r->target}};
    const bool ok = r->links && r->channels &&
                    sinew_stance_open(&r->arena, source, own.source_reference, &r->source.stance) &&
                    sinew_stance_open(&r->arena, target, own.target_reference, &r->target.stance) &&
                    match(&m, &own) && sinew_link_channels(r, &m.scratch);
    sinew_arena_release(&m.scratch);
    if (!ok) {
        sinew_retarget_destroy(r);
        return NULL;
    }
    r->info.source_reference = r->source.stance.pose_name;
    r->info.target_reference = r->target.stance.pose_name;
    return r;
}

void sinew_retarget_destroy(sinew_retarget *retarget)
{
    if (retarget) {
        sinew_arena arena = retarget->arena;
        sinew_arena_release(&arena);
    }
}

const sinew_retarget_info *sinew_retarget_describe(const sinew_retarget *retarget)
{
    return &retarget->info;
}

const sinew_retarget_link *sinew_retarget_joint(const sinew_retarget *retarget,
                                                uint32_t target_joint)
{
    return target_joint < retarget->target_model->skeleton->joint_count
               ? &retarget->links[target_joint]
               : NULL;
}

uint32_t sinew_retarget_channel(const sinew_retarget *retarget, uint32_t target_channel)
{
    return target_channel < retarget->target_model->skeleton->channel_count
               ? retarget->channels[target_channel]
               : SINEW_NONE;
}
