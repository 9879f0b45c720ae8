#include "scene/names.h"

#include "base/table.h"

typedef struct matcher {
    sinew_arena *arena;
    const char *const *from, *const *to;
    uint32_t from_count, to_count;
    uint32_t *matches;
    bool *taken;
    /* Free namesakes in `to`, as lists: `first` is indexed by the table's value for their name. */
    uint32_t *first, *next;
} matcher;

static const char *whole(const char *name)
{
    return name;
}

static const char *without_namespace(const char *name)
{
    for (const char *mark; (mark = strpbrk(name, ":|"));)
        name = mark + 1;
    return name;
}

static bool match_by(const matcher *m, const char *key_of(const char *name))
{
    sinew_table lists = {0};
    for (uint32_t i = m->to_count; i-- > 0;) {
        const char *key = key_of(m->to[i]);
        if (m->taken[i] || !*key)
            continue;
        uint32_t list = sinew_table_intern(m->arena, &lists, key, strlen(key), i);
        if (list == SINEW_NONE)
            return false;
        m->next[i] = list == i ? SINEW_NONE : m->first[list];
        m->first[list] = i;
    }
    for (uint32_t i = 0; i < m->from_count; i++) {
        const char *key = key_of(m->from[i]);
        uint32_t list = sinew_table_find(&lists, key, strlen(key));
        if (m->matches[i] != SINEW_NONE || list == SINEW_NONE || m->first[list] == SINEW_NONE)
            continue;
        m->matches[i] = m->first[list];
        m->taken[m->matches[i]] = true;
        m->first[list] = m->next[m->matches[i]];
    }
    return true;
}

uint32_t *sinew_match_names(sinew_arena *arena, const char *const *from, uint32_t from_count,
                            const char *const *to, uint32_t to_count)
{
    matcher m = {arena,
                 from,
                 to,
                 from_count,
                 to_count,
                 .matches = SINEW_NEW(arena, uint32_t, from_count),
                 .taken = SINEW_NEW(arena, bool, to_count),
                 .first = SINEW_NEW(arena, uint32_t, to_count),
                 .next = SINEW_NEW(arena, uint32_t, to_count)};
    if (!m.matches || !m.taken || !m.first || !m.next)
        return NULL;
    memset(m.matches, 0xFF, from_count * sizeof *m.matches);
    return match_by(&m, whole) && match_by(&m, without_namespace) ? m.matches : NULL;
}

static const char **list_names(sinew_arena *arena, const sinew_joint *joints, uint32_t count)
{
    const char **names = SINEW_NEW(arena, const char *, count);
    for (uint32_t i = 0; names && i < count; i++)
        names[i] = joints[i].name;
    return names;
}

static bool is_nameless_copy(const sinew_joint *from, uint32_t from_count, const sinew_joint *to,
                             uint32_t to_count)
{
    for (uint32_t i = 0; i < from_count; i++)
        if (*from[i].name || i >= to_count || from[i].parent != to[i].parent ||
            from[i].kind != SINEW_JOINT_BONE || to[i].kind != SINEW_JOINT_BONE)
            return false;
    return true;
}

uint32_t *sinew_match_joints(sinew_arena *arena, const sinew_joint *from, uint32_t from_count,
                             const sinew_joint *to, uint32_t to_count)
{
    if (is_nameless_copy(from, from_count, to, to_count)) {
        uint32_t *matches = SINEW_NEW(arena, uint32_t, from_count);
        for (uint32_t i = 0; matches && i < from_count; i++)
            matches[i] = i;
        return matches;
    }
    const char **from_names = list_names(arena, from, from_count);
    const char **to_names = list_names(arena, to, to_count);
    return from_names && to_names
               ? sinew_match_names(arena, from_names, from_count, to_names, to_count)
               : NULL;
}
