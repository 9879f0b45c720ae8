#include "deform/tangent_planner.h"

enum {
    MOST_DIVIDED = 32
}; /* members; comparing each pair would let a larger group take too long */

/* glTF's v runs downward, which turns the sign round. */
static bool open_group(planner *p, uint32_t vertex, int sign)
{
    sinew_tangent_group group = {(uint32_t)p->members.count, 0, vertex, (float)-sign};
    return SINEW_PUSH(p->scratch, &p->groups, group);
}

/* Adds a corner to the newest group, unless it has one or its sign differs. */
static bool join(planner *p, uint32_t corner, int8_t sign)
{
    triangle *t = &p->triangles[corner / 3];
    if (p->corner_groups[corner] != SINEW_NONE || (t->sign != 0 && t->sign != sign))
        return false;
    t->sign = sign;
    p->corner_groups[corner] = (uint32_t)p->groups.count - 1;
    if (t->flat)
        return true;

    uint32_t next = next_corner(corner), previous = previous_corner(corner);
    float of_next = uv_step(p, corner, previous).y, of_previous = -uv_step(p, corner, next).y;
    float size = (float)sign * SINEW_MAX(SINEW_MAX(fabsf(of_next), fabsf(of_previous)), FLT_MIN);
    p->member_corners[p->members.count] = corner;
    p->members.items[p->members.count++] = (sinew_tangent_member){
        vertex_at(p, next), vertex_at(p, previous), of_next / size, of_previous / size};
    p->groups.items[p->groups.count - 1].member_count++;
    return true;
}

/* A corner has at most two neighbours round its vertex, so a group is a fan to walk both ways. */
static void spread(planner *p, uint32_t corner, int8_t sign)
{
    join(p, corner, sign);
    for (uint32_t at = corner; p->across[at] != SINEW_NONE;) {
        at = next_corner(p->across[at]);
        if (!join(p, at, sign))
            break;
    }
    for (uint32_t at = corner; p->across[previous_corner(at)] != SINEW_NONE;) {
        at = p->across[previous_corner(at)];
        if (!join(p, at, sign))
            break;
    }
}

static bool form_groups(planner *p)
{
    p->member_corners = new_indices(p->scratch, p->corner_count);
    if (!p->member_corners || !SINEW_RESERVE(p->scratch, &p->members, p->corner_count))
        return false;
    for (uint32_t corner = 0; corner < p->corner_count; corner++) {
        triangle t = p->triangles[corner / 3];
        if (t.set_aside || t.flat || p->corner_groups[corner] != SINEW_NONE)
            continue;
        if (!open_group(p, vertex_at(p, corner), t.sign))
            return false;
        spread(p, corner, t.sign);
    }
    return true;
}

static sinew_vec3 flatten(sinew_vec3 v, sinew_vec3 normal)
{
    return vec3_normalize(vec3_sub(v, vec3_scale(normal, vec3_dot(normal, v))));
}

/* Sets for each member a bit for each other whose u or v runs exactly against its own. Rounding
 * decides that, so a normal of unit length keeps its bits. */
static void find_opposites(const planner *p, sinew_tangent_group group, uint32_t *opposites)
{
    sinew_vec3 normal = stream_vec3(&p->normals, group.vertex), u[MOST_DIVIDED], v[MOST_DIVIDED];
    if (fabsf(vec3_dot(normal, normal) - 1) > 1e-5f)
        normal = vec3_normalize(normal);
    for (uint32_t i = 0; i < group.member_count; i++) {
        const triangle *t = &p->triangles[p->member_corners[group.first_member + i] / 3];
        u[i] = flatten(t->along_u, normal);
        v[i] = flatten(t->along_v, normal);
        for (uint32_t k = 0; k < i; k++) {
            if (vec3_dot(u[i], u[k]) <= -1 || vec3_dot(v[i], v[k]) <= -1) {
                opposites[i] |= 1U << k;
                opposites[k] |= 1U << i;
            }
        }
    }
}

static bool add_subgroup(planner *p, sinew_tangent_group whole, uint32_t left_out)
{
    sinew_tangent_group part = {(uint32_t)p->members.count, 0, whole.vertex, whole.sign};
    if (!sinew_within_limit(p->scratch->context, p->members.count, INT32_MAX, "corners") ||
        !SINEW_RESERVE(p->scratch, &p->members, whole.member_count))
        return false;
    for (uint32_t i = 0; i < whole.member_count; i++)
        if (!(left_out >> i & 1))
            p->members.items[part.first_member + part.member_count++] =
                p->members.items[whole.first_member + i];
    p->members.count += part.member_count;
    return SINEW_PUSH(p->scratch, &p->groups, part);
}

/* A corner leaves its opposites out of its sum. */
static bool divide(planner *p, sinew_tangent_group group)
{
    const uint32_t *corners = p->member_corners + group.first_member;
    uint32_t opposites[MOST_DIVIDED] = {0};
    find_opposites(p, group, opposites);
    for (uint32_t i = 0; i < group.member_count; i++) {
        if (opposites[i] == 0)
            continue;
        uint32_t alike = 0;
        while (alike < i && opposites[alike] != opposites[i])
            alike++;
        if (alike == i && !add_subgroup(p, group, opposites[i]))
            return false;
        p->corner_groups[corners[i]] =
            alike == i ? (uint32_t)p->groups.count - 1 : p->corner_groups[corners[alike]];
    }
    return true;
}

static bool divide_groups(planner *p)
{
    for (size_t i = 0, count = p->groups.count; i < count; i++)
        if (p->groups.items[i].member_count <= MOST_DIVIDED && !divide(p, p->groups.items[i]))
            return false;
    return true;
}

/* A welded vertex's group of no members, made when first asked for. SINEW_NONE on failure. */
static uint32_t empty_group(planner *p, uint32_t *empties, uint32_t vertex)
{
    uint32_t *group = &empties[p->welded[vertex]];
    if (*group == SINEW_NONE && open_group(p, vertex, -1))
        *group = (uint32_t)p->groups.count - 1;
    return *group;
}

/* A corner that was set aside takes the group of the first kept one at its vertex, and so does a
 * vertex with no corner. Whatever is left gets a group of no members. */
static bool group_the_rest(planner *p)
{
    uint32_t *empties = new_indices(p->scratch, p->vertex_count);
    uint32_t *firsts = new_indices(p->scratch, p->vertex_count);
    if (!empties || !firsts)
        return false;
    for (uint32_t corner = p->corner_count; corner-- > 0;) {
        uint32_t *group = &p->corner_groups[corner], vertex = vertex_at(p, corner);
        if (p->triangles[corner / 3].set_aside)
            continue;
        if (*group != SINEW_NONE)
            p->vertex_groups[vertex] = *group;
        else
            *group = empty_group(p, empties, vertex);
        if (*group == SINEW_NONE)
            return false;
        firsts[p->welded[vertex]] = *group;
    }
    for (uint32_t vertex = 0; vertex < p->vertex_count; vertex++) {
        uint32_t *first = &firsts[p->welded[vertex]];
        if (*first == SINEW_NONE)
            *first = empty_group(p, empties, vertex);
        if (*first == SINEW_NONE)
            return false;
    }
    for (uint32_t corner = 0; corner < p->corner_count; corner++) {
        if (p->corner_groups[corner] == SINEW_NONE)
            p->corner_groups[corner] = firsts[welded_at(p, corner)];
        if (p->vertex_groups[vertex_at(p, corner)] == SINEW_NONE)
            p->vertex_groups[vertex_at(p, corner)] = p->corner_groups[corner];
    }
    for (uint32_t vertex = 0; vertex < p->vertex_count; vertex++)
        if (p->vertex_groups[vertex] == SINEW_NONE)
            p->vertex_groups[vertex] = firsts[p->welded[vertex]];
    return true;
}

bool sinew_group_corners(planner *p)
{
    return form_groups(p) && divide_groups(p) && group_the_rest(p);
}
