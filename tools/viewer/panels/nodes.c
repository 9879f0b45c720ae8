/* A graph as nodes, from its root on the left. Each fills with its weight in the pose. */
#include "panels.h"

/* In lines of text. */
#define ROW_HEIGHT 3.0f
#define NODE_HEIGHT 2.55f
#define NODE_WIDTH 10.0f
#define COLUMN_WIDTH 12.5f

static const struct {
    const char *name, *inputs[2];
} kinds[] = {
    [SINEW_NODE_PLAYER] = {"clip"},
    [SINEW_NODE_REST] = {"nothing"},
    [SINEW_NODE_SET] = {"set"},
    [SINEW_NODE_LERP] = {"lerp", {"from", "to"}},
    [SINEW_NODE_SPACE_1D] = {"1D space"},
    [SINEW_NODE_SPACE_2D] = {"2D space"},
    [SINEW_NODE_ADDITIVE] = {"additive", {"base", "over"}},
    [SINEW_NODE_LAYER] = {"layer", {"base", "over"}},
    [SINEW_NODE_SPEED] = {"speed"},
    [SINEW_NODE_CHANNEL] = {"channel"},
    [SINEW_NODE_CALLBACK] = {"callback"},
    [SINEW_NODE_QUEUE] = {"queue"},
    [SINEW_NODE_MACHINE] = {"machine"},
    [SINEW_NODE_TWO_BONE] = {"two-bone IK"},
    [SINEW_NODE_AIM] = {"aim"},
    [SINEW_NODE_CHAIN] = {"chain"},
    [SINEW_NODE_FEET] = {"feet"},
    [SINEW_NODE_SPRINGS] = {"springs"},
    [SINEW_NODE_RAGDOLL] = {"ragdoll"},
    [SINEW_NODE_RETARGET] = {"retarget"},
    [SINEW_NODE_MIRROR] = {"mirror"},
};

typedef struct board {
    const live_graph *graph;
    ui_box box;
    sinew_vec2 scroll;
} board;

static float weight_of(const graph_node *n)
{
    return n->is_running ? n->status.weight : 0;
}

/* A node keeps to the middle of the sight while any of its leaves is in it. */
static ui_box box_of(const board *b, const graph_node *n)
{
    const float em = ui_em(), top = b->box.min.y + em / 3 - b->scroll.y,
                first = top + ROW_HEIGHT * em * (float)n->first_row,
                last = top + ROW_HEIGHT * em * (float)n->last_row,
                middle =
                    (fmaxf(first, b->box.min.y) + fminf(last, b->box.max.y - NODE_HEIGHT * em)) / 2;
    const sinew_vec2 at = {
        roundf(b->box.min.x + em / 2 - b->scroll.x + COLUMN_WIDTH * em * (float)n->depth),
        roundf(fminf(fmaxf(middle, first), last))};
    return (ui_box){at, {at.x + NODE_WIDTH * em, at.y + NODE_HEIGHT * em}};
}

/* What it is to its owner. */
static short_text place_in(const sinew_node *owner, const graph_node *n)
{
    short_text out = {""};
    if (owner->kind == SINEW_NODE_SPACE_1D)
        snprintf(out.text, sizeof out.text, " at %g", n->input->at.x);
    else if (owner->kind == SINEW_NODE_SPACE_2D)
        snprintf(out.text, sizeof out.text, " at %g, %g", n->input->at.x, n->input->at.y);
    else if (kinds[owner->kind].inputs[0])
        snprintf(out.text, sizeof out.text, ", %s", kinds[owner->kind].inputs[n->place]);
    return out;
}

/* A graph may give a clip by its index, unless a clip has that for a name. */
static const char *name_clip(const asset *a, const char *word)
{
    const uint32_t clip = parse_index(word, a->subject.clip_count);
    const bool is_name = sinew_model_find_clip(a->subject.model, word) != SINEW_NONE;
    return is_name || clip == SINEW_NONE ? word : asset_clip_name(a, clip);
}

static void draw_node(const board *b, const graph_node *n)
{
    const graph_node *owner = n->owner == SINEW_NONE ? NULL : &b->graph->nodes[n->owner];
    const sinew_node *plan = n->plan;
    const char *state = n->input ? n->input->state : NULL, *kind = kinds[plan->kind].name,
               *detail = plan->clip          ? name_clip(b->graph->asset, plan->clip)
                         : plan->x.parameter ? plan->x.parameter
                         : plan->mask        ? plan->mask
                         : plan->joint       ? plan->joint
                                             : plan->channel,
               *title = state        ? state
                        : plan->name ? plan->name
                        : detail     ? detail
                                     : kind;
    const bool is_active =
        state && owner && owner->is_running && strcmp(owner->status.state, state) == 0;
    const ui_box box = box_of(b, n);
    const float em = ui_em(), weight = weight_of(n), left = box.min.x + em / 3;
    char share[16], about[256];
    snprintf(share, sizeof share, "%.0f%%", 100 * weight);
    snprintf(about, sizeof about, "%s%s%s%s", title == kind ? "" : kind,
             detail && detail != title ? " " : "", detail && detail != title ? detail : "",
             owner ? place_in(owner->plan, n).text : "");

    ui_draw_box(box, n->is_running ? UI_FILL : 0x24272DFF, em / 4, 0);
    if (weight > 0.005f)
        ui_draw_box((ui_box){box.min, {box.min.x + size_of(box).x * fminf(weight, 1), box.max.y}},
                    0x2A5C8FFF, em / 4, 0);
    if (is_active)
        ui_draw_box(box, UI_WARM, em / 4, em / 7);
    const float end = box.max.x - em / 3 - (n->is_running ? ui_text_width(share) : 0);
    ui_draw_text((sinew_vec2){left, box.min.y + 0.2f * em}, end - left - em / 4,
                 n->is_running ? UI_TEXT : UI_DIM, title);
    ui_draw_text((sinew_vec2){end, box.min.y + 0.2f * em}, box.max.x - em / 3 - end, UI_TEXT,
                 share);
    ui_draw_text((sinew_vec2){left, box.min.y + 1.3f * em}, size_of(box).x - em / 2,
                 weight > 0 ? 0xC3CAD4FF : UI_DIM, about + strspn(about, ", "));
    snprintf(about, sizeof about, "%s %s%s", title, share, is_active ? " active" : "");
    ui_note(box, about);
}

static void draw_link(const board *b, const graph_node *n)
{
    const ui_box from = box_of(b, &b->graph->nodes[n->owner]), to = box_of(b, n);
    const float em = ui_em(), weight = fminf(weight_of(n), 1), half = NODE_HEIGHT * em / 2;
    ui_draw_link((sinew_vec2){from.max.x, from.min.y + half},
                 (sinew_vec2){to.min.x, to.min.y + half}, weight > 0 ? UI_ACCENT : 0x454B56FF,
                 em * (0.08f + 0.14f * weight));
}

/* The sight follows the state that was entered last. */
static void follow_states(viewer *v, float height)
{
    const live_graph *g = v->puppet.graph;
    uint32_t leading = 0;
    for (uint32_t i = 1; i < g->node_count; i++) {
        const graph_node *n = &g->nodes[i], *owner = &g->nodes[n->owner];
        if (n->input->state && owner->is_running &&
            strcmp(owner->status.state, n->input->state) == 0)
            leading = i;
    }
    const float row = ROW_HEIGHT * ui_em(), top = row * (float)g->nodes[leading].first_row,
                bottom = row * ((float)g->nodes[leading].last_row + 1.1f);
    float *scroll = &v->panels.node_scroll.y;
    if (leading != v->panels.leading_node)
        *scroll = fminf(top, fmaxf(*scroll, bottom - height));
    v->panels.leading_node = leading;
}

void show_nodes(viewer *v)
{
    const live_graph *g = v->puppet.graph;
    const ui_touch touch = ui_area("Nodes", ui_room());
    const float em = ui_em();
    uint32_t depth = 0;
    for (uint32_t i = 0; i < g->node_count; i++)
        depth = g->nodes[i].depth > depth ? g->nodes[i].depth : depth;
    const sinew_vec2 room = size_of(touch.box),
                     beyond = {em * (COLUMN_WIDTH * (float)depth + NODE_WIDTH + 1) - room.x,
                               em * (ROW_HEIGHT * (float)g->row_count + 0.3f) - room.y};
    sinew_vec2 *scroll = &v->panels.node_scroll;
    follow_states(v, room.y);
    scroll->x = fmaxf(fminf(scroll->x - touch.moved.x, beyond.x), 0);
    scroll->y =
        fmaxf(fminf(scroll->y - touch.moved.y - ROW_HEIGHT * em * touch.wheel, beyond.y), 0);

    const board b = {g, touch.box, *scroll};
    ui_draw_box(b.box, UI_WELL, em / 4, 0);
    ui_begin_clip(b.box);
    for (const graph_node *n = g->nodes; n < g->nodes + g->node_count; n++) {
        const ui_box box = box_of(&b, n);
        if (box.max.y < b.box.min.y - 2 * room.y || box.min.y > b.box.max.y + 2 * room.y)
            continue;
        if (n->owner != SINEW_NONE)
            draw_link(&b, n);
        draw_node(&b, n);
    }
    if (beyond.x > 0 || beyond.y > 0)
        draw_tag((sinew_vec2){b.box.min.x + em / 4, b.box.max.y - 1.5f * em}, UI_DIM,
                 "Drag to see more");
    ui_end_clip();
}
