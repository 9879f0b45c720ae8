/* Which joint or channel is which on the other side. */
#include "base/table.h"
#include "rig/mirror/mirror.h"

/* Places within this share of the rig's size are one. */
#define SAME_PLACE 0.004f

/* Things that wait for a twin, by their words, their side and a number. */
typedef struct waiting_room {
    sinew_arena *arena;
    sinew_table table;
    uint32_t *firsts, *lasts, *nexts; /* a queue for each key */
} waiting_room;

typedef struct twin_key {
    uint32_t number, side;
    char text[sizeof((name_words *)0)->text];
} twin_key;

static bool open_room(sinew_arena *arena, uint32_t count, waiting_room *room)
{
    *room = (waiting_room){arena,
                           {0},
                           SINEW_NEW(arena, uint32_t, count),
                           SINEW_NEW(arena, uint32_t, count),
                           SINEW_NEW(arena, uint32_t, count)};
    return room->firsts && room->lasts && room->nexts;
}

static size_t spell(twin_key *key, const name_words *words, uint32_t side, uint32_t number)
{
    *key = (twin_key){number, side};
    memcpy(key->text, words->text, sizeof key->text);
    return offsetof(twin_key, text) + strlen(key->text);
}

/* Pairs a thing with the first that waits under its words, the other side and `wanted`; or else it
 * waits under its `own` number. */
static bool meet(waiting_room *room, const name_words *words, uint32_t own, uint32_t wanted,
                 uint32_t thing, uint32_t *twins)
{
    twin_key key;
    size_t bytes = spell(&key, words, words->side == SIDE_NONE ? SIDE_NONE : !words->side, wanted);
    uint32_t queue = sinew_table_find(&room->table, &key, bytes);
    if (queue != SINEW_NONE && room->firsts[queue] != SINEW_NONE) {
        twins[thing] = room->firsts[queue];
        twins[twins[thing]] = thing;
        room->firsts[queue] = room->nexts[twins[thing]];
        return true;
    }
    bytes = spell(&key, words, words->side, own);
    queue = sinew_table_intern(room->arena, &room->table, &key, bytes, thing);
    if (queue == SINEW_NONE)
        return false;
    const bool empty = queue == thing || room->firsts[queue] == SINEW_NONE;
    *(empty ? &room->firsts[queue] : &room->nexts[room->lasts[queue]]) = thing;
    room->lasts[queue] = thing;
    room->nexts[thing] = SINEW_NONE;
    return true;
}

static void pair(uint32_t *twins, uint32_t a, uint32_t b)
{
    if (a != SINEW_NONE && b != SINEW_NONE && a != b && twins[a] == SINEW_NONE &&
        twins[b] == SINEW_NONE) {
        twins[a] = b;
        twins[b] = a;
    }
}

typedef struct side_finder {
    const rig_body *body;
    const sinew_affine *matrices;
    const uint32_t *parents;
    uint32_t *twins;
    float within;
} side_finder;

static sinew_vec3 offset_of(const side_finder *f, uint32_t joint)
{
    const uint32_t parent = f->parents[joint];
    return vec3_sub(affine_column(&f->matrices[joint], 3),
                    parent == SINEW_NONE ? (sinew_vec3){0}
                                         : affine_column(&f->matrices[parent], 3));
}

/* Of the unpaired children of `parent`, the one that hangs as the joint's image would. */
static uint32_t find_image(const side_finder *f, uint32_t joint, uint32_t parent, sinew_vec3 across)
{
    const sinew_joint *joints = f->body->model->skeleton->joints;
    const sinew_vec3 own = offset_of(f, joint);
    const float aside = vec3_dot(own, across);
    const sinew_vec3 image = vec3_sub(own, vec3_scale(across, 2 * aside));
    float least = f->within + 0.15f * vec3_length(own);
    uint32_t best = SINEW_NONE;
    if (parent == f->parents[joint])
        least = fabsf(aside) > f->within ? float_min(least, fabsf(aside)) : 0;
    for (uint32_t i = 0; i < f->body->joint_count; i++) {
        if (f->parents[i] != parent || f->twins[i] != SINEW_NONE ||
            joints[i].kind != joints[joint].kind)
            continue;
        const float distance = vec3_distance(offset_of(f, i), image);
        best = distance < least ? i : best;
        least = float_min(least, distance);
    }
    return best;
}

/* The axis that parts the pairs most; with none, the one that most siblings are images across. */
static sinew_vec3 find_across(const side_finder *f)
{
    static const sinew_vec3 axes[] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    float scores[3] = {0};
    bool paired = false;
    for (uint32_t i = 0; i < f->body->joint_count; i++)
        paired = paired || f->twins[i] != SINEW_NONE;
    for (uint32_t k = 0; k < 3 * f->body->joint_count; k++) {
        const uint32_t i = k / 3,
                       twin = paired ? f->twins[i] : find_image(f, i, f->parents[i], axes[k % 3]);
        if (twin != SINEW_NONE)
            scores[k % 3] +=
                fabsf(vec3_dot(axes[k % 3], vec3_sub(affine_column(&f->matrices[i], 3),
                                                     affine_column(&f->matrices[twin], 3))));
    }
    return axes[scores[0] >= float_max(scores[1], scores[2]) ? 0 : scores[1] >= scores[2] ? 1 : 2];
}

bool sinew_pair_sides(sinew_mirror *m, sinew_arena *scratch, const rig_body *body, const stance *s,
                      sinew_vec3 *across)
{
    const uint32_t count = body->joint_count;
    const side_finder f = {body, s->matrices, m->model->skeleton->parents, m->twins,
                           SAME_PLACE * m->model->info.size};
    waiting_room room;
    if (!open_room(scratch, count, &room))
        return false;
    memset(m->twins, 0xFF, count * sizeof *m->twins);
    /* Roles come first where they are sure, since a number in a name may differ between sides. */
    for (uint32_t role = ROLE_EYE; sinew_body_is_whole(body) && role < ROLE_EYE + SIDED_ROLES;
         role++)
        pair(m->twins, body_at(body, role, SIDE_LEFT), body_at(body, role, SIDE_RIGHT));
    for (uint32_t i = 0; i < count; i++)
        if (m->twins[i] == SINEW_NONE && body->joints[i].words.side != SIDE_NONE &&
            !meet(&room, &body->joints[i].words, m->model->skeleton->joints[i].kind,
                  m->model->skeleton->joints[i].kind, i, m->twins))
            return false;
    for (uint32_t i = count; i-- > 0;)
        if (m->twins[i] != SINEW_NONE && f.parents[i] != SINEW_NONE &&
            f.parents[m->twins[i]] != SINEW_NONE && !body_holds(body, f.parents[i], m->twins[i]) &&
            !body_holds(body, f.parents[m->twins[i]], i))
            pair(m->twins, f.parents[i], f.parents[m->twins[i]]);
    if (vec3_is_zero(*across))
        *across = find_across(&f);

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = f.parents[i],
                       other = parent == SINEW_NONE ? parent : m->twins[parent];
        if (m->twins[i] != SINEW_NONE || (parent != SINEW_NONE && other == SINEW_NONE))
            continue;
        /* A sword and a shield are no pair, though they are held alike. */
        if (m->model->skeleton->joints[i].kind != SINEW_JOINT_PLAIN || other == parent)
            pair(m->twins, i, find_image(&f, i, other, *across));
        if (m->twins[i] == SINEW_NONE && other == parent)
            m->twins[i] = i;
    }
    return true;
}

bool sinew_pair_channels(sinew_mirror *m, sinew_arena *scratch)
{
    const sinew_skeleton *skeleton = m->model->skeleton;
    uint32_t *twins = m->channel_twins;
    memset(twins, 0xFF, skeleton->channel_count * sizeof *twins);
    /* First with those of the joint's twin, and then with its own. */
    for (int own_joint = 0; own_joint < 2; own_joint++) {
        waiting_room room;
        if (!open_room(scratch, skeleton->channel_count, &room))
            return false;
        for (uint32_t i = 0; i < skeleton->channel_count; i++) {
            const name_words words = sinew_split_name(skeleton->channels[i].name);
            const uint32_t joint = skeleton->channels[i].joint;
            const uint32_t other =
                own_joint || sinew_mirror_joint(m, joint) == SINEW_NONE ? joint : m->twins[joint];
            if (twins[i] == SINEW_NONE && (words.side != SIDE_NONE || other != joint) &&
                !meet(&room, &words, joint, other, i, twins))
                return false;
        }
    }
    for (uint32_t i = 0; i < skeleton->channel_count; i++)
        twins[i] = twins[i] == SINEW_NONE ? i : twins[i];
    return true;
}
