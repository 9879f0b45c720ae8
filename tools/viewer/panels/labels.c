/* What is written over the picture: names, IK targets, legends and the basic keys. */
#include "panels.h"

#include "../draw/marks.h"
#include "../keys.h"
#include "render/vectors.h"

enum { MOST_NAMES = 256 };

static bool overlap(ui_box a, ui_box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/* The selected joint goes first, and a name that would cover another is left out. */
static void draw_names(const viewer *v)
{
    const asset *a = v->puppet.asset;
    const float em = ui_em();
    ui_box taken[MOST_NAMES];
    uint32_t count = 0;
    for (uint32_t i = 0;
         i <= (v->stage.display.names ? a->subject.info->counts.joints : 0) && count < MOST_NAMES;
         i++) {
        const uint32_t joint = i == 0 ? v->puppet.joint : i - 1;
        sinew_vec2 at;
        if (joint == SINEW_NONE || (i > 0 && !joint_is_marked(a, joint)) ||
            !lens_project(&v->stage.lens, origin_of(&a->subject.matrices[joint]), &at))
            continue;
        const char *name = asset_joint_name(a, joint);
        const sinew_vec2 corner = {roundf(at.x + em / 3), roundf(at.y - 0.6f * em)};
        const ui_box box = {corner,
                            {corner.x + ui_text_width(name) + em / 2, corner.y + 1.25f * em}};
        bool is_free = overlap(box, v->stage.lens.box);
        for (uint32_t k = 0; k < count; k++)
            is_free = is_free && !overlap(box, taken[k]);
        if (!is_free)
            continue;
        ui_draw_circle(at, em / 5, i == 0 ? UI_WARM : UI_WELL, 0);
        taken[count++] = draw_tag(corner, i == 0 ? UI_WARM : UI_TEXT, name);
    }
}

static void draw_handle(const viewer *v, const handle *own)
{
    const asset *a = v->puppet.asset;
    const float em = ui_em();
    sinew_vec2 ends[2];
    if (!lens_project(&v->stage.lens, sum(v->puppet.anchor, own->target), &ends[0]))
        return;
    if (lens_project(&v->stage.lens, origin_of(&a->subject.matrices[own->limb.end]), &ends[1]))
        ui_draw_line(ends, 2, UI_WARM, em / 10);
    ui_draw_circle(ends[0], 0.65f * em, UI_VEIL, 0);
    ui_draw_circle(ends[0], 0.5f * em, UI_WARM, em / 6);
    char text[256];
    snprintf(text, sizeof text, "Target of %s", asset_joint_name(a, own->limb.end));
    ui_note((ui_box){ends[0], ends[0]}, text);
}

/* In the bottom right corner of a box, above the keys. */
static void place_legend(ui_box box, const char *title, const char *most)
{
    const float em = ui_em(), right = box.max.x - em / 2, bottom = box.max.y - 2.2f * em;
    draw_legend((ui_box){{right - 14 * em, bottom - 3.6f * em}, {right, bottom}}, title, most);
}

static void label_comparison(const viewer *v, ui_box box)
{
    const stage *s = &v->stage;
    const float em = ui_em(), middle = s->lens.box.max.x;
    char text[96];
    ui_draw_line((sinew_vec2[]){{middle, box.min.y}, {middle, box.max.y}}, 2, UI_WELL, em / 6);
    draw_tag((sinew_vec2){box.min.x + em / 2, box.min.y + em / 2}, UI_TEXT, "Source");
    const char *right = isnan(s->error_now) ? "The bake lacks this clip" : "The bake";
    draw_tag((sinew_vec2){box.max.x - em - ui_text_width(right), box.min.y + em / 2}, UI_TEXT,
             right);
    snprintf(text, sizeof text, "Error now: %s", format_length(s->error_now).text);
    if (s->display.error_heat && !isnan(s->error_now))
        place_legend(box, text, format_length(s->error_scale).text);
}

static float width_of_hint(const shortcut *s)
{
    return ui_text_width(s->keys) + ui_text_width(s->does) + 1.7f * ui_em();
}

/* The last of them shows the rest, so it is the one that a narrow window keeps. */
static void draw_keys(ui_box box)
{
    const float em = ui_em(), y = box.max.y - 1.35f * em;
    float x = box.min.x + em * 0.7f;
    ui_draw_box((ui_box){{box.min.x, y - 0.3f * em}, box.max}, UI_VEIL, 0, 0);
    const shortcut *last = shortcuts;
    while (last[1].is_basic)
        last++;
    for (const shortcut *s = shortcuts; s <= last; s++) {
        if (s < last && x + width_of_hint(s) + width_of_hint(last) > box.max.x + em)
            continue;
        ui_draw_text((sinew_vec2){x, y}, INFINITY, UI_TEXT, s->keys);
        ui_draw_text((sinew_vec2){x + ui_text_width(s->keys) + 0.4f * em, y}, INFINITY, 0xB4BAC3FF,
                     s->does);
        x += width_of_hint(s);
    }
}

void show_labels(viewer *v, ui_box box)
{
    const puppet *p = &v->puppet;
    const scene_kind kind = v->stage.shown;
    if (kind != SCENE_CROWD && !p->asset->subject.bake)
        draw_names(v);
    for (uint32_t i = 0; kind == SCENE_SOLO && i < p->handles.count; i++)
        draw_handle(v, &p->handles.items[i]);
    if (kind != SCENE_CROWD && v->stage.display.shading == WEIGHTS && !p->asset->subject.bake)
        place_legend(v->stage.lens.box,
                     p->joint == SINEW_NONE ? "Click a joint for its weights"
                                            : asset_joint_name(p->asset, p->joint),
                     "1");
    if (kind == SCENE_COMPARISON)
        label_comparison(v, box);
    draw_keys(box);
}
