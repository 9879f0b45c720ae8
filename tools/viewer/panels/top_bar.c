#include "panels.h"

static void show_summary(const viewer *v)
{
    const asset *a = v->puppet.asset;
    const sinew_model_info *info = a->subject.info;
    const short_text clips = format_count(a->subject.clip_count, "clip", "clips"),
                     joints = format_count(info->counts.joints, "joint", "joints"),
                     vertices = format_count(info->vertex_count, "vertex", "vertices");
    ui_same_line();
    ui_label(UI_TEXT, files_title(&v->files));
    ui_tip(v->files.paths.items[0]);
    char text[256];
    snprintf(text, sizeof text, " %s, %s, %s", a->subject.bake ? "a bake" : joints.text,
             a->is_bare ? "no mesh" : vertices.text, clips.text);
    ui_same_line();
    ui_label(UI_DIM, text);
}

void show_top_bar(viewer *v)
{
    const files *f = &v->files;
    if (ui_button("Open...", 0, false))
        start_browsing(v);
    ui_tip("Or drop a character, a motion, a graph's JSON or a bake on the window");
    if (v->puppet.asset)
        show_summary(v);
    if (f->warnings.count > 0) {
        ui_same_line();
        v->panels.shows_warnings ^=
            ui_button(format_count(f->warnings.count, "warning", "warnings").text, 0,
                      v->panels.shows_warnings);
    }
    const char *doing = f->task.data                     ? "Loading..."
                        : v->bakery.task.data            ? "Baking..."
                        : recorder_is_busy(&v->recorder) ? "Saving..."
                                                         : NULL;
    if (doing) {
        ui_same_line();
        ui_label(UI_WARM, doing);
    }
}
