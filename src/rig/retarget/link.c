/* Which joint of the source each of the target's follows. */
#include "base/table.h"
#include "rig/retarget/retarget.h"

enum { LONGEST_SPINE = 64 };

/* Rest transforms this near are the same: an angle, or a share of a length. */
#define REST_NOISE 1e-3f

/* Things by their bare names and a number. Those that share both are taken in order. */
typedef struct name_index {
    sinew_arena *arena;
    sinew_table table;
    uint32_t *firsts, *nexts;
    SINEW_LIST(char) key;
} name_index;

static bool open_index(sinew_arena *arena, uint32_t count, name_index *index)
{
    *index = (name_index){arena, .firsts = SINEW_NEW(arena, uint32_t, count),
                          .nexts = SINEW_NEW(arena, uint32_t, count)};
    return index->firsts && index->nexts;
}

static bool spell_key(name_index *index, const char *name, uint32_t number)
{
    name = sinew_bare_name(name);
    const size_t length = strlen(name);
    index->key.count = 0;
    if (!SINEW_RESERVE(index->arena, &index->key, sizeof number + length + 1))
        return false;
    memcpy(index->key.items, &number, sizeof number);
    memcpy(index->key.items + sizeof number, name, length + 1);
    index->key.count = sizeof number + length;
    return true;
}

/* Add them last first. */
static bool add_name(name_index *index, const char *name, uint32_t number, uint32_t thing)
{
    const uint32_t group = spell_key(index, name, number)
                               ? sinew_table_intern(index->arena, &index->table, index->key.items,
                                                    index->key.count, thing)
                               : SINEW_NONE;
    if (group == SINEW_NONE)
        return false;
    index->nexts[thing] = group == thing ? SINEW_NONE : index->firsts[group];
    index->firsts[group] = thing;
    return true;
}

/* `*thing` becomes SINEW_NONE if there is none. The last of a name is given again and again. */
static bool take_name(name_index *index, const char *name, uint32_t number, uint32_t *thing)
{
    if (!spell_key(index, name, number))
        return false;
    const uint32_t group = sinew_table_find(&index->table, index->key.items, index->key.count);
    *thing = group == SINEW_NONE ? group : index->firsts[group];
    if (*thing != SINEW_NONE && index->nexts[*thing] != SINEW_NONE)
        index->firsts[group] = index->nexts[*thing];
    return true;
}

static uint32_t *in_scene_order(sinew_arena *arena, const sinew_model *model)
{
    uint32_t *order = SINEW_NEW(arena, uint32_t, model->skeleton->joint_count);
    for (uint32_t i = 0; order && i < model->skeleton->joint_count; i++)
        order[model->info.source_joints[i]] = i;
    return order;
}

static bool index_joints(sinew_arena *arena, const sinew_model *model, bool by_parent,
                         name_index *index)
{
    const sinew_joint *joints = model->skeleton->joints;
    const uint32_t *order = in_scene_order(arena, model);
    bool ok = order && open_index(arena, model->skeleton->joint_count, index);
    for (uint32_t i = model->skeleton->joint_count; ok && i-- > 0;)
        ok = add_name(index, joints[order[i]].name, by_parent ? joints[order[i]].parent : 0,
                      order[i]);
    return ok;
}

static bool near(sinew_vec3 a, sinew_vec3 b, float floor)
{
    return vec3_distance(a, b) <= REST_NOISE * float_max(vec3_length(a), floor);
}

static bool same_rest(const sinew_transform *a, const sinew_transform *b, float size)
{
    return near(a->translation, b->translation, REST_NOISE * size) && near(a->scale, b->scale, 0) &&
           sinew_quat_angle(a->rotation, b->rotation) <= REST_NOISE;
}

bool sinew_link_same_rig(sinew_retarget *r, sinew_arena *scratch, bool *same)
{
    const sinew_skeleton *from = r->source_model->skeleton, *to = r->target_model->skeleton;
    const uint32_t *order = in_scene_order(scratch, r->target_model);
    bool *taken = SINEW_NEW(scratch, bool, from->joint_count);
    name_index index;
    if (!order || !taken || !index_joints(scratch, r->source_model, true, &index))
        return false;
    for (uint32_t i = 0, twin; i < to->joint_count; i++) {
        const sinew_joint *own = &to->joints[order[i]];
        const uint32_t parent =
            own->parent == SINEW_NONE ? SINEW_NONE : r->links[own->parent].source;
        if (!take_name(&index, own->name, parent, &twin))
            return false;
        if (twin != SINEW_NONE && !taken[twin] &&
            (parent == SINEW_NONE) == (own->parent == SINEW_NONE) &&
            same_rest(&own->rest, &from->joints[twin].rest, r->target_model->info.size)) {
            r->links[order[i]].source = twin;
            taken[twin] = true;
        }
    }
    /* Meshes and props may differ, unless there is nothing else; and so may bones that end a chain
     * and move nothing, which exporters add and drop. */
    uint32_t bones = 0, lost_bones = 0, lost = 0;
    for (uint32_t i = 0; i < from->joint_count; i++) {
        const name_words words = sinew_split_name(from->joints[i].name);
        const bool bone =
            from->joints[i].kind == SINEW_JOINT_BONE && !sinew_words_have(&words, "end");
        bones += bone;
        lost_bones += bone && !taken[i];
        lost += !taken[i];
    }
    *same = (bones > 0 ? lost_bones : lost) == 0;
    return true;
}

bool sinew_link_channels(sinew_retarget *r, sinew_arena *scratch)
{
    const sinew_skeleton *from = r->source_model->skeleton, *to = r->target_model->skeleton;
    name_index index;
    bool ok = open_index(scratch, from->channel_count, &index);
    for (uint32_t i = from->channel_count; ok && i-- > 0;)
        if (*from->channels[i].name || r->info.match == SINEW_MATCH_SAME)
            ok = add_name(&index, from->channels[i].name, 0, i);
    for (uint32_t i = 0; ok && i < to->channel_count; i++)
        ok = take_name(&index, to->channels[i].name, 0, &r->channels[i]);
    return ok;
}

/* Whether a joint is above the hips, where only the root follows anything; or has a part to play.
 */
static bool is_spoken_for(const retarget_end *end, uint32_t joint)
{
    const rig_body *body = &end->body;
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        for (uint32_t i = body->roles[role]; i != SINEW_NONE; i = body->model->skeleton->parents[i])
            if (i == joint)
                return true;
    return false;
}

bool sinew_link_namesakes(sinew_retarget *r, sinew_arena *scratch)
{
    const sinew_skeleton *to = r->target_model->skeleton;
    const bool bodies = r->info.match == SINEW_MATCH_BODY;
    name_index index;
    if (!index_joints(scratch, r->source_model, bodies, &index))
        return false;
    for (uint32_t joint = 0, twin; joint < to->joint_count; joint++) {
        const sinew_joint *own = &to->joints[joint];
        const uint32_t parent =
            own->parent == SINEW_NONE ? SINEW_NONE : r->links[own->parent].source;
        if (r->links[joint].source != SINEW_NONE || !*own->name || own->kind != SINEW_JOINT_BONE ||
            (bodies && (parent == SINEW_NONE || is_spoken_for(&r->target, joint))))
            continue;
        if (!take_name(&index, own->name, bodies ? parent : 0, &twin))
            return false;
        if (twin != SINEW_NONE && !(bodies && is_spoken_for(&r->source, twin)))
            r->links[joint].source = twin;
    }
    return true;
}

/* The joints from one role to another, and where the middle of each one's bone is: the first is at
 * 0 and the last at 1. */
typedef struct spine {
    uint32_t joints[LONGEST_SPINE], count;
    float places[LONGEST_SPINE];
} spine;

static spine find_spine(const rig_body *body, uint32_t base, uint32_t top)
{
    spine s = {{base}, 1};
    uint32_t between = 0;
    for (uint32_t i = top; i != SINEW_NONE && !body_holds(body, i, base);
         i = body->joints[i].parent)
        between++;
    s.count += SINEW_MIN(between, LONGEST_SPINE - 1);
    for (uint32_t i = s.count - 1; i > 0; i--, top = body->joints[top].parent)
        s.joints[i] = top;
    float length = 0;
    for (uint32_t i = 1; i + 1 < s.count; i++) {
        /* The little more keeps joints apart that lie together. */
        const float bone =
            body_span(body, s.joints[i], s.joints[i + 1]) + 0.02f * sinew_body_leg(body);
        s.places[i] = length + bone / 2;
        length += bone;
    }
    /* The ends have bones too, taken to be of the mean length. */
    const float half = length / 2 / (float)SINEW_MAX(s.count - 2, 1);
    for (uint32_t i = 1; i < s.count; i++)
        s.places[i] = i + 1 < s.count ? (half + s.places[i]) / (length + 2 * half) : 1;
    return s;
}

static void link_spine(sinew_retarget *r, uint32_t base, uint32_t top, const char *role)
{
    const rig_body *source = &r->source.body, *target = &r->target.body;
    if (source->roles[top] == SINEW_NONE || target->roles[top] == SINEW_NONE)
        return;
    const spine from =
        find_spine(source, source->roles[source->roles[base] == SINEW_NONE ? ROLE_HIPS : base],
                   source->roles[top]);
    const spine to =
        find_spine(target, target->roles[target->roles[base] == SINEW_NONE ? ROLE_HIPS : base],
                   target->roles[top]);
    for (uint32_t i = 1, k = 1; i + 1 < to.count && from.count > 1; i++) {
        while (from.places[k] < to.places[i] && k + 1 < from.count)
            k++;
        const float share =
            (to.places[i] - from.places[k - 1]) / (from.places[k] - from.places[k - 1]);
        sinew_retarget_link link = {from.joints[k - 1], from.joints[k], share, role};
        if (from.count == to.count || share > 0.95f || share < 0.05f)
            link = (sinew_retarget_link){
                from.joints[from.count == to.count ? i : k - (share < 0.5f)], SINEW_NONE, 0, role};
        if (!*r->links[to.joints[i]].role)
            r->links[to.joints[i]] = link;
    }
}

/* A foot with a bone for each toe bends them together. */
static void link_each_toe(sinew_retarget *r, uint32_t side)
{
    const rig_body *body = &r->target.body;
    const uint32_t foot = body_at(body, ROLE_FOOT, side),
                   toes = body_at(&r->source.body, ROLE_TOES, side);
    for (uint32_t i = 0; body_at(body, ROLE_TOES, side) == SINEW_NONE && i < body->joint_count; i++)
        if (body->joints[foot].forks > 1 && body->joints[i].parent == foot &&
            body->joints[i].usable && toes != SINEW_NONE)
            r->links[i] = (sinew_retarget_link){toes, SINEW_NONE, 0,
                                                sinew_role_names[role_on(ROLE_TOES, side)]};
}

void sinew_link_bodies(sinew_retarget *r)
{
    const rig_body *from = &r->source.body, *to = &r->target.body;
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        if (to->roles[role] != SINEW_NONE)
            r->links[to->roles[role]] =
                (sinew_retarget_link){from->roles[role], SINEW_NONE, 0, sinew_role_names[role]};
    r->links[to->carrier] = r->links[to->roles[ROLE_HIPS]];
    link_spine(r, ROLE_HIPS, ROLE_CHEST, "spine");
    link_spine(r, ROLE_CHEST, ROLE_HEAD, "neck");
    link_each_toe(r, SIDE_LEFT);
    link_each_toe(r, SIDE_RIGHT);
}
