#include "panels.h"

#include <stdlib.h>

typedef struct listing {
    puppet *puppet;
    matches found;
    uint32_t *depths; /* for each joint */
    float indent;     /* of one level */
} listing;

/* A model has its needed joints first, so a branch is not in one piece there. */
static void sort_as_tree(listing *l)
{
    const asset *a = l->puppet->asset;
    const uint32_t count = a->subject.info->counts.joints;
    uint32_t *sizes = small_block(2 * (size_t)count + 1, sizeof *sizes), *next = sizes + count;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t parent = sinew_skeleton_joint(a->skeleton, i)->parent;
        sizes[i]++;
        if (parent != SINEW_NONE)
            sizes[parent] += sizes[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = sinew_skeleton_joint(a->skeleton, i)->parent;
        uint32_t *place = &next[parent == SINEW_NONE ? count : parent];
        l->found.items[*place] = i;
        l->depths[i] = parent == SINEW_NONE ? 0 : l->depths[parent] + 1;
        l->indent = fminf(l->indent, 0.4f * ui_room().x / (float)(l->depths[i] + 1));
        next[i] = *place + 1;
        *place += sizes[i];
    }
    free(sizes);
}

static void show_joint(void *user, uint32_t index)
{
    const listing *l = user;
    puppet *p = l->puppet;
    const uint32_t joint = l->found.items[index];
    if (ui_row(asset_joint_name(p->asset, joint), "", joint == p->joint,
               l->indent * (float)l->depths[joint]))
        p->joint = joint == p->joint ? SINEW_NONE : joint;
}

void show_joints(viewer *v)
{
    panel_memory *m = &v->panels;
    const asset *a = v->puppet.asset;
    const uint32_t count = a->subject.info->counts.joints;
    if (a->subject.bake) {
        ui_text(UI_DIM, "A bake has no skeleton.");
        return;
    }
    const bool entered =
        ui_field(NULL, "Search joints", m->joint_query, sizeof m->joint_query, false);
    listing l = {&v->puppet, find_matches(m->joint_query, a, count, asset_joint_name),
                 small_block(count, sizeof *l.depths), 0.6f * ui_em()};
    if (entered && l.found.count > 0)
        v->puppet.joint = l.found.items[0];
    if (l.found.count == count)
        sort_as_tree(&l);
    ui_begin_list("joints", 0);
    ui_rows(l.found.count, m->reveals_joint ? place_among(l.found, v->puppet.joint) : SINEW_NONE,
            show_joint, &l);
    if (l.found.count == 0)
        ui_text(UI_DIM, "No joint matches.");
    ui_end_list();
    m->reveals_joint = false;
    free(l.depths);
    free(l.found.items);
}
