#include "panels.h"

#include <stdlib.h>

typedef struct listing {
    puppet *puppet;
    matches found;
    float indent; /* of one level */
} listing;

static const char *name_in_tree(const asset *a, uint32_t place)
{
    return asset_joint_name(a, a->tree[place].joint);
}

static void show_joint(void *user, uint32_t index)
{
    const listing *l = user;
    puppet *p = l->puppet;
    const tree_place place = p->asset->tree[l->found.items[index]];
    const uint32_t joint = place.joint;
    if (ui_row(asset_joint_name(p->asset, joint), "", joint == p->joint,
               l->indent * (float)place.depth))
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
    listing l = {&v->puppet, find_matches(m->joint_query, a, count, name_in_tree)};
    if (entered && l.found.count > 0)
        v->puppet.joint = a->tree[l.found.items[0]].joint;
    if (l.found.count == count)
        l.indent = fminf(0.6f * ui_em(), 0.4f * ui_room().x / (float)(a->tree_depth + 1));
    ui_begin_list("joints", 0);
    ui_rows(l.found.count,
            m->reveals_joint ? place_among(l.found, asset_tree_place(a, v->puppet.joint))
                             : SINEW_NONE,
            show_joint, &l);
    if (l.found.count == 0)
        ui_text(UI_DIM, "No joint matches.");
    ui_end_list();
    m->reveals_joint = false;
    free(l.found.items);
}
