/* The panels, one to a file. Each draws into the pane that is current, and acts on what is done in
 * it. All but the first three need an asset. */
#ifndef SINEW_VIEWER_PANELS_H
#define SINEW_VIEWER_PANELS_H

#include "../viewer.h"
#include "widgets.h"

/* Lays them all out. */
void show_panels(viewer *v);

typedef void panel(viewer *v);

panel show_top_bar, show_browser, show_viewport;
panel show_clips, show_joints, show_timeline;
/* The tabs. */
panel show_view, show_mix, show_morphs, show_ik, show_graph, show_bake, show_crowd, show_save;
/* In the drawer beneath the viewport. */
panel show_curves, show_nodes, show_textures;

/* Over the viewport, which has this box. */
void show_cards(viewer *v, ui_box box);
void show_labels(viewer *v, ui_box box);

void start_browsing(viewer *v);
/* The next of those that the search finds, or the one before for a `way` of -1. */
void choose_neighbouring_clip(viewer *v, int way);

/* The one that the textures panel shows, or NULL. */
const sinew_bake *shown_bake(const viewer *v);

#endif
