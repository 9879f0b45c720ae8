#include "widgets.h"

#include "../draw/paint.h"
#include "../names.h"

#include <ctype.h>

float share_of_line(uint32_t count)
{
    return floorf((ui_room().x - ui_gap() * (float)(count - 1)) / (float)count);
}

bool choose_button(uint32_t *chosen, const char *const *words, uint32_t count)
{
    const uint32_t before = *chosen;
    const float width = share_of_line(count);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            ui_same_line();
        *chosen = ui_button(words[i], width, i == before) ? i : *chosen;
    }
    return *chosen != before;
}

static const char *name_word(const void *words, uint32_t index)
{
    return ((const char *const *)words)[index];
}

bool choose_word(const char *label, uint32_t *chosen, const char *const *words, uint32_t count)
{
    return ui_choice(label, chosen, count, name_word, words);
}

/* In these lists SINEW_NONE comes first, and so each index is one less than its place. */
static bool choose_index(const char *label, uint32_t *index, uint32_t count,
                         const char *(*name)(const void *a, uint32_t place), const asset *a)
{
    uint32_t place = *index + 1;
    const bool chosen = ui_choice(label, &place, count + 1, name, a);
    *index = place - 1;
    return chosen;
}

static const char *name_clip(const void *a, uint32_t place)
{
    return asset_clip_name(a, place - 1);
}

static const char *name_joint(const void *a, uint32_t place)
{
    return place == 0 ? "Whole body"
                      : asset_joint_name(a, ((const asset *)a)->tree[place - 1].joint);
}

bool choose_clip(const char *label, uint32_t *clip, const asset *a)
{
    return choose_index(label, clip, a->subject.clip_count, name_clip, a);
}

bool choose_joint(const char *label, uint32_t *joint, const asset *a)
{
    uint32_t place = asset_tree_place(a, *joint);
    const bool chosen = choose_index(label, &place, a->subject.info->counts.joints, name_joint, a);
    *joint = place == SINEW_NONE ? SINEW_NONE : a->tree[place].joint;
    return chosen;
}

matches find_matches(const char *query, const asset *a, uint32_t count,
                     const char *(*name)(const asset *a, uint32_t index))
{
    matches m = {small_block(count, sizeof *m.items)};
    for (uint32_t i = 0; i < count; i++)
        if (text_matches(name(a, i), query))
            m.items[m.count++] = i;
    return m;
}

uint32_t place_among(matches m, uint32_t index)
{
    for (uint32_t i = 0; i < m.count; i++)
        if (m.items[i] == index)
            return i;
    return SINEW_NONE;
}

bool show_progress(task *t, const char *doing)
{
    task_progress progress = task_how_far(t);
    *progress.stage = (char)toupper((unsigned char)*progress.stage);
    ui_progress(progress.done,
                t->cancelled      ? "Cancelling"
                : *progress.stage ? progress.stage
                                  : doing,
                ui_room().x - 5 * ui_em() - ui_gap());
    ui_same_line();
    return ui_button("Cancel", -1, false);
}

void show_warnings(const text_list *warnings)
{
    for (uint32_t i = 0; i < warnings->count; i++)
        ui_text(UI_WARM, "%s", warnings->items[i]);
}

ui_box draw_tag(sinew_vec2 at, ui_color color, const char *text)
{
    const float margin = roundf(ui_em() / 4);
    const ui_box box = {at, {at.x + ui_text_width(text) + 2 * margin, at.y + ui_em() + margin}};
    ui_draw_box(box, UI_VEIL, margin, 0);
    ui_draw_text((sinew_vec2){at.x + margin, at.y + margin / 2}, INFINITY, color, text);
    ui_note(box, text);
    return box;
}

void draw_legend(ui_box box, const char *title, const char *most)
{
    const float em = ui_em(), left = box.min.x + em / 2, right = box.max.x - em / 2,
                top = box.min.y + 1.6f * em, each = (right - left) / (HEAT_STOPS - 1);
    ui_draw_box(box, UI_VEIL, em / 4, 0);
    ui_draw_text((sinew_vec2){left, box.min.y + 0.3f * em}, right - left, UI_TEXT, title);
    for (int i = 0; i + 1 < HEAT_STOPS; i++)
        ui_draw_ramp((ui_box){{left + each * (float)i, top},
                              {left + each * (float)(i + 1), top + 0.6f * em}},
                     heat_colors[i], heat_colors[i + 1]);
    ui_draw_text((sinew_vec2){left, top + 0.7f * em}, INFINITY, UI_TEXT, "0");
    ui_draw_text((sinew_vec2){right - ui_text_width(most), top + 0.7f * em}, INFINITY, UI_TEXT,
                 most);
    ui_note(box, title);
}
