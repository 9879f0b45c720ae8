/* Where each panel goes. */
#include "panels.h"

/* In lines of text. */
#define BAR_HEIGHT 2.6f
#define TIMELINE_HEIGHT 6.1f
#define LISTS_WIDTH 15.0f
#define TABS_WIDTH 20.5f
#define LEAST_DRAWER 6.0f
#define LEAST_VIEWPORT 8.0f

enum { TABS_IN_ROW = TAB_COUNT / 2 };

static const struct {
    const char *name;
    panel *show;
    bool needs_rig; /* which a bake does not have */
} tabs[TAB_COUNT] = {
    {"View", show_view},   {"Mix", show_mix, true},     {"Morphs", show_morphs, true},
    {"IK", show_ik, true}, {"Graph", show_graph, true}, {"Bake", show_bake},
    {"Crowd", show_crowd}, {"Save", show_save},
};

static void show_pane(viewer *v, const char *name, ui_box box, panel *show)
{
    ui_begin_pane(name, box, show != show_viewport);
    show(v);
    ui_end_pane();
}

static void show_tabs(viewer *v)
{
    const float width = share_of_line(TABS_IN_ROW);
    for (tab i = 0; i < TAB_COUNT; i++) {
        if (i % TABS_IN_ROW > 0)
            ui_same_line();
        if (ui_button(tabs[i].name, width, i == v->panels.tab))
            v->panels.tab = i;
    }
    ui_begin_list(tabs[v->panels.tab].name, 0);
    if (tabs[v->panels.tab].needs_rig && v->puppet.asset->subject.bake)
        ui_text(
            UI_DIM,
            "This is a bake, which has only its clips. Open the character's own file for this.");
    else
        tabs[v->panels.tab].show(v);
    ui_end_list();
}

static panel *choose_drawer(const viewer *v)
{
    if (v->panels.tab == TAB_GRAPH && puppet_fits_graph(&v->puppet))
        return show_nodes;
    if (v->panels.tab == TAB_BAKE && shown_bake(v))
        return show_textures;
    return v->puppet.joint != SINEW_NONE && !v->puppet.asset->subject.bake ? show_curves : NULL;
}

static void show_grip(viewer *v, ui_box box)
{
    ui_begin_pane("grip", box, false);
    const ui_touch touch = ui_area("Drawer's edge", size_of(box));
    const float middle = (box.min.x + box.max.x) / 2, em = ui_em(), third = size_of(box).y / 3;
    v->panels.drawer_height -= touch.moved.y / em;
    ui_draw_box(
        (ui_box){{middle - 2 * em, box.min.y + third}, {middle + 2 * em, box.max.y - third}},
        touch.hovered || touch.held ? UI_ACCENT : UI_DIM, 0, 0);
    ui_end_pane();
}

/* Returns what is left for the viewport. */
static ui_box show_around_viewport(viewer *v, ui_box all)
{
    const float em = ui_em(), width = size_of(all).x,
                left = roundf(fminf(LISTS_WIDTH * em, 0.22f * width)),
                right = all.max.x - roundf(fminf(TABS_WIDTH * em, 0.36f * width)),
                split = roundf(all.min.y + size_of(all).y / 2),
                timeline = all.max.y - roundf(TIMELINE_HEIGHT * em);
    show_pane(v, "clips", (ui_box){all.min, {left, split}}, show_clips);
    show_pane(v, "joints", (ui_box){{0, split}, {left, all.max.y}}, show_joints);
    show_pane(v, "tabs", (ui_box){{right, all.min.y}, all.max}, show_tabs);
    show_pane(v, "timeline", (ui_box){{left, timeline}, {right, all.max.y}}, show_timeline);

    panel *drawer = choose_drawer(v);
    if (!drawer)
        return (ui_box){{left, all.min.y}, {right, timeline}};
    float *lines = &v->panels.drawer_height;
    *lines =
        fminf(fmaxf(*lines, LEAST_DRAWER), fmaxf((timeline - all.min.y) / em - LEAST_VIEWPORT, 1));
    const float top = timeline - roundf(*lines * em), grip = top - roundf(em / 2);
    show_pane(v, "drawer", (ui_box){{left, top}, {right, timeline}}, drawer);
    show_grip(v, (ui_box){{left, grip}, {right, top}});
    return (ui_box){{left, all.min.y}, {right, grip}};
}

void show_panels(viewer *v)
{
    const float top = roundf(BAR_HEIGHT * ui_em());
    ui_box box = {{0, top}, v->window.size};
    show_pane(v, "bar", (ui_box){{0, 0}, {box.max.x, top}}, show_top_bar);
    if (v->puppet.asset)
        box = show_around_viewport(v, box);
    show_pane(v, "viewport", box, show_viewport);
    show_cards(v, box);
    show_browser(v);
}
