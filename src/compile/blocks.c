/* Vertices with one set of joints fill whole blocks. What is left over of each set is then packed
 * greedily, largest set first, with the leftovers that add the fewest joints to the block. */
#include "compile/blocks.h"

#include "base/sort.h"

enum { CANDIDATES_PER_JOINT = 32 }; /* keeps the search linear in the number of vertices */

/* The vertices of one set that are not placed yet. */
typedef struct group {
    joint_set set;
    const uint32_t *vertices;
    uint32_t left;
    struct group *next; /* among those filed under the same joint */
} group;

typedef struct planner {
    sinew_arena *arena;
    group *groups, *groups_end; /* smallest set first */
    group **filed;              /* for each joint, the groups whose last joint it is */
    uint32_t *newest_block;     /* for each joint, 1 + the latest block that uses it */
    vertex_block *blocks;
    uint32_t block_count;

    /* The block being filled. */
    uint32_t *joints;
    uint32_t joint_count, lanes;
} planner;

int sinew_compare_sets(const joint_set *a, const joint_set *b)
{
    int order = compare_indices(&a->count, &b->count);
    for (uint32_t i = 0; order == 0 && i < a->count; i++)
        order = compare_indices(&a->joints[i], &b->joints[i]);
    return order;
}

static int compare_groups(const void *a, const void *b)
{
    return sinew_compare_sets(&((const group *)a)->set, &((const group *)b)->set);
}

static int compare_blocks(const void *a, const void *b)
{
    const vertex_block *left = a, *right = b;
    int order = sinew_compare_sets(&left->set, &right->set);
    return order ? order : compare_indices(left->vertices, right->vertices);
}

static bool form_groups(planner *p, const uint32_t *set_of, uint32_t vertex_count,
                        const joint_set *sets, uint32_t set_count)
{
    uint32_t *vertices = SINEW_NEW(p->arena, uint32_t, vertex_count);
    uint32_t *ends = SINEW_NEW(p->arena, uint32_t, set_count);
    p->groups = SINEW_NEW(p->arena, group, set_count);
    if (!vertices || !ends || !p->groups)
        return false;
    p->groups_end = p->groups + set_count;

    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        p->groups[set_of[vertex]].left++;
    for (uint32_t set = 0, start = 0; set < set_count; start += p->groups[set++].left) {
        p->groups[set].set = sets[set];
        p->groups[set].vertices = vertices + start;
        ends[set] = start;
    }
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        vertices[ends[set_of[vertex]]++] = vertex;
    qsort(p->groups, set_count, sizeof *p->groups, compare_groups);
    return true;
}

static void place_whole_blocks(planner *p, group *g)
{
    for (; g->left >= SINEW_LANES; g->left -= SINEW_LANES, g->vertices += SINEW_LANES) {
        vertex_block *block = &p->blocks[p->block_count++];
        memcpy(block->vertices, g->vertices, sizeof block->vertices);
        block->set = g->set;
    }
    group **filed = &p->filed[g->set.joints[g->set.count - 1]];
    g->next = *filed;
    *filed = g;
}

static bool in_open_block(const planner *p, uint32_t joint)
{
    return p->newest_block[joint] == p->block_count + 1;
}

static uint32_t joints_added_by(const planner *p, const group *g)
{
    uint32_t added = 0;
    for (uint32_t i = 0; i < g->set.count; i++)
        added += !in_open_block(p, g->set.joints[i]);
    return added;
}

/* Of the groups that add fewest, the one with most joints, which is hardest to place elsewhere. */
static group *best_companion(planner *p)
{
    group *best = NULL;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; i < p->joint_count; i++) {
        group **link = &p->filed[p->joints[i]];
        for (int seen = 0; *link && seen < CANDIDATES_PER_JOINT;) {
            group *g = *link;
            if (g->left == 0) {
                *link = g->next;
                continue;
            }
            uint32_t added = joints_added_by(p, g);
            if (!best || added < fewest || (added == fewest && g->set.count > best->set.count)) {
                best = g;
                fewest = added;
            }
            link = &g->next;
            seen++;
        }
    }
    return best;
}

static void take_from(planner *p, group *g)
{
    for (uint32_t i = 0; i < g->set.count; i++) {
        uint32_t joint = g->set.joints[i];
        if (!in_open_block(p, joint))
            p->joints[p->joint_count++] = joint;
        p->newest_block[joint] = p->block_count + 1;
    }
    for (; g->left > 0 && p->lanes < SINEW_LANES; g->left--)
        p->blocks[p->block_count].vertices[p->lanes++] = *g->vertices++;
}

static bool close_block(planner *p)
{
    vertex_block *block = &p->blocks[p->block_count++];
    for (uint32_t lane = p->lanes; lane < SINEW_LANES; lane++)
        block->vertices[lane] = block->vertices[lane - 1];
    qsort(p->joints, p->joint_count, sizeof *p->joints, compare_indices);
    block->set = (joint_set){SINEW_COPY(p->arena, p->joints, p->joint_count), p->joint_count};
    p->lanes = p->joint_count = 0;
    return block->set.joints != NULL;
}

static bool place_leftovers(planner *p)
{
    for (group *end = p->groups_end; end > p->groups;) {
        group *largest = end - 1;
        if (largest->left == 0) {
            end--;
            continue;
        }
        group *companion = best_companion(p);
        take_from(p, companion ? companion : largest);
        if (p->lanes == SINEW_LANES && !close_block(p))
            return false;
    }
    return p->lanes == 0 || close_block(p);
}

vertex_block *sinew_plan_blocks(sinew_arena *arena, const uint32_t *set_of, uint32_t vertex_count,
                                const joint_set *sets, uint32_t set_count, uint32_t joint_count)
{
    planner p = {
        .arena = arena,
        .filed = SINEW_NEW(arena, group *, joint_count),
        .newest_block = SINEW_NEW(arena, uint32_t, joint_count),
        .blocks = SINEW_NEW(arena, vertex_block, vertex_count / SINEW_LANES + 1),
        .joints = SINEW_NEW(arena, uint32_t, joint_count),
    };
    if (!p.filed || !p.newest_block || !p.blocks || !p.joints ||
        !form_groups(&p, set_of, vertex_count, sets, set_count))
        return NULL;
    for (group *g = p.groups; g < p.groups_end; g++)
        place_whole_blocks(&p, g);
    if (!place_leftovers(&p))
        return NULL;
    qsort(p.blocks, vertex_count / SINEW_LANES, sizeof *p.blocks, compare_blocks);
    return p.blocks;
}
