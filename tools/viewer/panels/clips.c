#include "panels.h"

#include <stdlib.h>

typedef struct listing {
    viewer *viewer;
    matches found;
} listing;

static matches find_clips(const viewer *v)
{
    const asset *a = v->puppet.asset;
    return find_matches(v->panels.clip_query, a, a->subject.clip_count, asset_clip_name);
}

void choose_neighbouring_clip(viewer *v, int way)
{
    const matches found = find_clips(v);
    const uint32_t place = place_among(found, v->puppet.playback.layers->clip);
    if (found.count > 0)
        puppet_choose_clip(
            &v->puppet,
            found.items[place == SINEW_NONE ? 0
                                            : (place + found.count + (uint32_t)way) % found.count]);
    v->panels.reveals_clip = true;
    free(found.items);
}

/* The rest pose comes last. */
static void show_clip(void *user, uint32_t index)
{
    const listing *l = user;
    puppet *p = &l->viewer->puppet;
    const uint32_t clip = index < l->found.count ? l->found.items[index] : SINEW_NONE;
    char length[32] = "";
    if (clip != SINEW_NONE)
        snprintf(length, sizeof length, "%.3g s", asset_clip(p->asset, clip).period);
    if (ui_row(asset_clip_name(p->asset, clip), length,
               !puppet_graph(p) && clip == p->playback.layers->clip, 0))
        puppet_choose_clip(p, clip);
}

void show_clips(viewer *v)
{
    panel_memory *m = &v->panels;
    if (ui_field(NULL, "Search clips", m->clip_query, sizeof m->clip_query, false))
        choose_neighbouring_clip(v, 1);
    listing l = {v, find_clips(v)};
    ui_begin_list("clips", 0);
    ui_rows(l.found.count + !*m->clip_query,
            m->reveals_clip ? place_among(l.found, v->puppet.playback.layers->clip) : SINEW_NONE,
            show_clip, &l);
    if (l.found.count == 0)
        ui_text(UI_DIM, *m->clip_query
                            ? "No clip matches."
                            : "It has no clips. Drop a motion file here to give it some.");
    ui_end_list();
    m->reveals_clip = false;
    free(l.found.items);
}
