#include "panels.h"

#define MARKER_COLOR 0x6FD08CFFU

static void show_transport(viewer *v)
{
    static const char *const modes[] = {"Loop", "Once", "Ping-pong"};
    puppet *p = &v->puppet;
    const float em = ui_em();
    const bool is_graph = puppet_graph(p), is_roomy = ui_room().x > 36 * em;
    if (ui_button("|<", 0, false))
        puppet_rewind(p);
    ui_tip("Go to the start (Home)");
    ui_same_line();
    ui_begin_disabled(is_graph);
    if (ui_button("<", 0, false))
        puppet_step(p, -1);
    ui_tip("Step back (Left)");
    ui_end_disabled();
    ui_same_line();
    if (ui_button(p->playback.playing ? "Pause" : "Play", 4 * em, !p->playback.playing))
        playback_toggle(&p->playback, p->asset);
    ui_same_line();
    if (ui_button(">", 0, false))
        puppet_step(p, 1);
    ui_tip("Step on (Right)");

    ui_same_line();
    ui_next_width((is_roomy ? 8.0f : 4.0f) * em);
    if (ui_slider("Speed", &p->playback.speed, is_graph ? 0 : -2, 2, "%.1fx"))
        p->playback.speed = fminf(fmaxf(p->playback.speed, -100), 100);
    if (is_graph)
        return;
    const float seconds = puppet_lead(p).seconds;
    ui_same_line();
    ui_next_width((is_roomy ? 7.0f : 5.0f) * em);
    if (choose_word("Mode", &p->playback.mode, modes, COUNT_OF(modes)))
        playback_seek(&p->playback, p->asset, seconds);
}

typedef struct ruler {
    ui_box box;
    float length;
} ruler;

static float place_of(const ruler *r, float seconds)
{
    const float share = r->length > 0 ? fminf(fmaxf(seconds / r->length, 0), 1) : 0;
    return r->box.min.x + share * size_of(r->box).x;
}

static void draw_upright(const ruler *r, float seconds, float from, float to, ui_color color,
                         float thickness)
{
    const float x = roundf(place_of(r, seconds)), top = r->box.min.y, height = size_of(r->box).y;
    ui_draw_line((sinew_vec2[]){{x, top + from * height}, {x, top + to * height}}, 2, color,
                 thickness);
}

static void draw_ticks(const ruler *r, float rate)
{
    const float em = ui_em(), width = size_of(r->box).x,
                step = round_length(9 * em * r->length / width);
    for (int i = 0; r->length * rate < 2 * width / em && (float)i <= r->length * rate; i++)
        draw_upright(r, (float)i / rate, 0, 0.12f, 0x555C68FF, 1);
    for (int i = 0; r->length > 0 && (float)i * step < r->length; i++) {
        char text[32];
        const float x = place_of(r, (float)i * step) + em / 4;
        snprintf(text, sizeof text, "%g", (double)i * step);
        draw_upright(r, (float)i * step, 0, 0.45f, 0x555C68FF, 1);
        if (x + ui_text_width(text) < r->box.max.x)
            ui_draw_text((sinew_vec2){x, r->box.min.y + em / 3}, INFINITY, UI_DIM, text);
    }
}

/* A graph knows the clip's own events, and the markers that it found. */
static const sinew_event *event_of(const puppet *p, uint32_t clip, uint32_t index)
{
    const sinew_graph *graph = puppet_graph(p) ? p->graph->graph : p->asset->markers;
    const sinew_clip_info info = asset_clip(p->asset, clip);
    if (graph && sinew_graph_event(graph, clip, 0))
        return sinew_graph_event(graph, clip, index);
    return index < info.event_count ? &info.events[index] : NULL;
}

static void draw_events(const ruler *r, const puppet *p, uint32_t clip)
{
    const float em = ui_em(), y = r->box.max.y - 0.7f * em;
    const sinew_event *event;
    float taken = r->box.min.x; /* by the name before */
    for (uint32_t i = 0; (event = event_of(p, clip, i)); i++) {
        const sinew_event *next = event_of(p, clip, i + 1);
        const bool is_marker =
            sinew_skeleton_find_joint(p->asset->skeleton, event->name) != SINEW_NONE;
        const ui_color color = is_marker ? MARKER_COLOR : UI_WARM;
        const float x = place_of(r, event->time),
                    end = next ? place_of(r, next->time) : r->box.max.x;
        ui_draw_circle((sinew_vec2){x, y}, em / 4, color, is_marker ? em / 8 : 0);
        const float width = ui_text_width(event->name), before = x - em / 2 - width;
        const bool turns_back = !next && x + em + width > end && before > taken;
        ui_draw_text((sinew_vec2){turns_back ? before : x + em / 2, y - em / 2},
                     turns_back ? width : end - x - em, color, event->name);
        taken = x + em + width;
        ui_note((ui_box){{x, y}, {x, y}}, event->name);
    }
}

void show_timeline(viewer *v)
{
    puppet *p = &v->puppet;
    const bool is_graph = puppet_graph(p);
    const uint32_t clip = puppet_lead(p).clip;
    const float rate = asset_frame_rate(p->asset, clip),
                length = is_graph ? asset_clip(p->asset, clip).period
                                  : playback_length(&p->playback, p->asset);
    char text[96];
    show_transport(v);
    snprintf(text, sizeof text, "%.2f s, frame %.0f", puppet_lead(p).seconds,
             floorf(puppet_lead(p).seconds * rate + 0.05f));
    const bool fits_in_line = ui_room().x > 40 * ui_em();
    if (fits_in_line) {
        ui_same_line();
        ui_label(UI_TEXT, text);
    }

    const ui_touch touch = ui_area("Timeline", ui_room());
    const ruler r = {touch.box, length};
    if (touch.held && !is_graph) {
        p->playback.playing = false;
        playback_seek(&p->playback, p->asset,
                      (touch.at.x - r.box.min.x) / size_of(r.box).x * length);
    }
    if (is_graph)
        ui_tip("The clip that leads in the graph. A graph only runs forward.");
    ui_draw_box(r.box, UI_WELL, ui_em() / 4, 0);
    draw_ticks(&r, rate);
    draw_events(&r, p, clip);
    draw_upright(&r, puppet_lead(p).seconds, 0, 1, UI_ACCENT, ui_em() / 6);
    if (!fits_in_line)
        draw_tag((sinew_vec2){r.box.max.x - ui_text_width(text) - ui_em() / 2, r.box.min.y},
                 UI_TEXT, text);
}
