/* The boxes that come and go over the viewport: the notice, the file's warnings, and the keys. */
#include "panels.h"

#include "../keys.h"

enum { MOST_WARNINGS = 12 };

static void show_notice(notice *n)
{
    ui_text(n->is_error ? UI_ERROR : UI_TEXT, "%s", n->message.text);
    if (n->is_error && ui_button("Dismiss", 0, false))
        notice_dismiss(n);
}

static void show_file_warnings(viewer *v)
{
    text_list shown = v->files.warnings;
    shown.count = shown.count < MOST_WARNINGS ? shown.count : MOST_WARNINGS;
    show_warnings(&shown);
    if (shown.count < v->files.warnings.count)
        ui_text(UI_DIM, "sinew info lists them all.");
    v->panels.shows_warnings = !ui_button("Hide", 0, false) && shown.count > 0;
}

void show_cards(viewer *v, ui_box box)
{
    const float em = ui_em(), room = size_of(box).x - 2 * em, middle = (box.min.x + box.max.x) / 2;
    const bool has_notice = *v->notice.message.text;
    if (has_notice || v->panels.shows_warnings) {
        const float wanted = v->panels.shows_warnings
                                 ? INFINITY
                                 : ui_text_width(v->notice.message.text) + 2 * em,
                    width = roundf(fminf(fminf(wanted, 44 * em), room));
        ui_begin_card("notice", (sinew_vec2){middle - width / 2, box.min.y + em / 2}, width);
        if (has_notice)
            show_notice(&v->notice);
        if (v->panels.shows_warnings)
            show_file_warnings(v);
        ui_end_card();
    }
    if (v->panels.shows_keys) {
        ui_begin_card("keys", (sinew_vec2){middle - 14 * em, box.min.y + em / 2}, 28 * em);
        for (const shortcut *s = shortcuts; s->keys; s++)
            ui_fact(s->keys, s->does);
        ui_end_card();
    }
}
