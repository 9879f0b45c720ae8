/* The boxes that a mesh's bounds are made from. */
#include "base/math.h"
#include "base/table.h"
#include "compile/mesh.h"

typedef struct joint_lists {
    joint_reach reach;
    SINEW_LIST(morph_reach) shifts;
    SINEW_LIST(partner_reach) partners;
} joint_lists;

typedef struct surveyor {
    sinew_arena *scratch;
    sinew_mesh *mesh;
    joint_lists *joints; /* for each matrix */
    sinew_table pairs;   /* from two joints to the second's place among the first's partners */
    size_t shift_count, partner_count;
} surveyor;

static bool add_partner(surveyor *s, uint32_t leader, sinew_influence partner, sinew_vec3 position)
{
    joint_lists *own = &s->joints[leader];
    const uint32_t key[] = {leader, partner.joint};
    uint32_t place =
        sinew_table_intern(s->scratch, &s->pairs, key, sizeof key, (uint32_t)own->partners.count);
    if (place == SINEW_NONE)
        return false;
    if (place == own->partners.count) {
        if (!SINEW_PUSH(s->scratch, &own->partners, (partner_reach){partner.joint, 0, BOX_EMPTY}))
            return false;
        s->partner_count++;
    }
    partner_reach *known = &own->partners.items[place];
    known->weight = SINEW_MAX(known->weight, partner.weight);
    known->box = box_include(known->box, position);
    return true;
}

static bool survey_vertex(surveyor *s, uint32_t block, uint32_t lane)
{
    const sinew_mesh *mesh = s->mesh;
    const uint32_t *starts = &mesh->influence_starts[block];
    const uint32_t heaviest = heaviest_influence(mesh, block, lane),
                   leader = mesh->joints[heaviest];
    const sinew_vec3 position = lane_get(mesh->vertices + (size_t)block * mesh->rows, lane);
    float others = 0;
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        sinew_influence influence = {mesh->joints[i], mesh->weights[i].at[lane]};
        joint_reach *reach = &s->joints[influence.joint].reach;
        if (influence.weight == 0)
            continue;
        reach->box = box_include(reach->box, position);
        if (i != heaviest && !add_partner(s, leader, influence, position))
            return false;
        others += i != heaviest ? influence.weight : 0;
    }
    joint_reach *reach = &s->joints[leader].reach;
    reach->partners_weight = SINEW_MAX(reach->partners_weight, others);
    return true;
}

/* Each box starts at 0, which is what the target adds to the joint's other vertices. */
static bool survey_deltas(surveyor *s, uint32_t morph, uint32_t block, const lanes *deltas)
{
    const sinew_mesh *mesh = s->mesh;
    for (uint32_t i = mesh->influence_starts[block]; i < mesh->influence_starts[block + 1]; i++) {
        joint_lists *own = &s->joints[mesh->joints[i]];
        if (own->shifts.count == 0 || own->shifts.items[own->shifts.count - 1].morph != morph) {
            if (!SINEW_PUSH(s->scratch, &own->shifts, (morph_reach){morph}))
                return false;
            s->shift_count++;
        }
        sinew_box *box = &own->shifts.items[own->shifts.count - 1].box;
        for (uint32_t lane = 0; lane < SINEW_LANES; lane++)
            if (mesh->weights[i].at[lane] != 0)
                *box = box_include(*box, lane_get(deltas, lane));
    }
    return true;
}

static bool survey_morph(surveyor *s, uint32_t morph)
{
    uint32_t block;
    const lanes *deltas;
    for (delta_walk walk = {s->mesh, morph}; (deltas = sinew_next_deltas(&walk, &block));)
        if (!survey_deltas(s, morph, block, deltas))
            return false;
    return true;
}

static bool store(sinew_arena *arena, const surveyor *s)
{
    sinew_mesh *mesh = s->mesh;
    uint32_t used = 0;
    for (uint32_t joint = 0; joint < mesh->info.matrix_count; joint++)
        used += !box_is_empty(s->joints[joint].reach.box);
    joint_reach *reaches = SINEW_NEW(arena, joint_reach, used);
    morph_reach *shifts = SINEW_NEW(arena, morph_reach, s->shift_count);
    partner_reach *partners = SINEW_NEW(arena, partner_reach, s->partner_count);
    if (!reaches || !shifts || !partners)
        return false;
    for (const joint_lists *own = s->joints; own < s->joints + mesh->info.matrix_count; own++) {
        if (box_is_empty(own->reach.box))
            continue;
        joint_reach *reach = &reaches[mesh->reach_count++];
        *reach = own->reach;
        reach->first_shift = mesh->shift_count;
        reach->first_partner = mesh->partner_count;
        for (; reach->shift_count < own->shifts.count; reach->shift_count++)
            shifts[mesh->shift_count++] = own->shifts.items[reach->shift_count];
        for (; reach->partner_count < own->partners.count; reach->partner_count++)
            partners[mesh->partner_count++] = own->partners.items[reach->partner_count];
    }
    mesh->reaches = reaches;
    mesh->shifts = shifts;
    mesh->partners = partners;
    return true;
}

bool sinew_compile_reaches(sinew_arena *arena, sinew_arena *scratch, sinew_mesh *mesh)
{
    surveyor s = {scratch, mesh, SINEW_NEW(scratch, joint_lists, mesh->info.matrix_count)};
    if (!s.joints)
        return false;
    for (uint32_t joint = 0; joint < mesh->info.matrix_count; joint++)
        s.joints[joint].reach = (joint_reach){joint, BOX_EMPTY};
    for (uint32_t vertex = 0; vertex < mesh->info.vertex_count; vertex++)
        if (!survey_vertex(&s, vertex / SINEW_LANES, vertex % SINEW_LANES))
            return false;
    for (uint32_t morph = 0; morph < mesh->info.morph_count; morph++)
        if (!survey_morph(&s, morph))
            return false;
    return store(arena, &s);
}
