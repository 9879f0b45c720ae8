/* The tab with a graph's parameters, its machines' states, and any error in its file. */
#include "panels.h"

static void show_parameter(live_graph *g, uint32_t index)
{
    const sinew_parameter *p = sinew_graph_parameter(g->graph, index);
    float value = sinew_graph_get(g->graph, g->state, index);
    bool is_set = value != 0;
    bool used;
    if (p->type == SINEW_PARAMETER_NUMBER)
        used = ui_slider(p->name, &value, g->ranges[index].x, g->ranges[index].y, "%.2f");
    else
        used = ui_switch(p->name,
                         p->type == SINEW_PARAMETER_TRIGGER ? "Fire"
                         : is_set                           ? "On"
                                                            : "Off",
                         is_set);
    if (used)
        sinew_graph_set(g->graph, g->state, index,
                        p->type == SINEW_PARAMETER_NUMBER ? value : (float)!is_set);
}

static bool leaves(const sinew_transition *t, const char *state)
{
    const size_t length = strlen(state);
    if (!t->from)
        return t->restart || strcmp(t->to, state) != 0;
    return strncmp(t->from, state, length) == 0 &&
           (t->from[length] == '\0' || t->from[length] == '/');
}

static void show_machine(const graph_node *n)
{
    const char *name = n->plan->name                 ? n->plan->name
                       : n->input && n->input->state ? n->input->state
                                                     : "Machine";
    char text[256];
    snprintf(text, sizeof text, "%s is in %s", name, n->status.state);
    ui_heading(text);
    for (const sinew_transition *t = n->plan->transitions; t; t = t->next) {
        char exit[48] = "";
        if (t->exit_time >= 0)
            snprintf(exit, sizeof exit, " at %.0f%%", 100 * t->exit_time);
        if (leaves(t, n->status.state))
            ui_text(UI_DIM, "To %s%s%s%s", t->to, exit, t->when ? " when " : "",
                    t->when ? t->when : "");
    }
}

void show_graph(viewer *v)
{
    const files *f = &v->files;
    live_graph *g = v->puppet.graph;
    ui_heading(f->graph_path ? base_name(f->graph_path) : "Graph");
    if (!f->graph_path) {
        ui_text(UI_DIM,
                "Drop a graph's JSON on the window, or open one. It reloads whenever you save it.");
        if (ui_button("Open a graph...", -1, false))
            start_browsing(v);
        return;
    }
    if (*f->graph_error.text)
        ui_text(UI_ERROR, "%s", f->graph_error.text);
    const bool fits = puppet_fits_graph(&v->puppet);
    if (*f->graph_error.text && g)
        ui_text(UI_DIM, fits ? "This is the last good graph."
                             : "This graph was for the character as it was, so a clip plays.");
    else if (g && v->puppet.scene == SCENE_CROWD)
        ui_text(UI_DIM, "A crowd plays clips. The graph waits until it is turned off.");
    show_warnings(&f->graph_warnings);
    const float half = share_of_line(2) + ui_gap();
    if (fits) {
        ui_check("Play it", &v->puppet.plays_graph);
        ui_same_line_at(half);
    }
    if (ui_button("Close", -1, false)) {
        files_close_graph(v);
        return;
    }
    if (g && sinew_graph_parameter(g->graph, 0))
        ui_heading("Parameters");
    for (uint32_t i = 0; g && sinew_graph_parameter(g->graph, i); i++)
        show_parameter(g, i);
    if (g)
        live_graph_inspect(g);
    for (uint32_t i = 0; g && i < g->node_count; i++)
        if (g->nodes[i].is_running && g->nodes[i].status.state)
            show_machine(&g->nodes[i]);
}
