#include "panels.h"

#include <stdlib.h>

static void show_work(recorder *r)
{
    bool cancels;
    if (r->reel) {
        ui_progress((float)r->reel->taken / (float)r->reel->frame_count, "Drawing",
                    ui_room().x - 5 * ui_em() - ui_gap());
        ui_same_line();
        cancels = ui_button("Cancel", -1, false);
    } else {
        cancels = show_progress(&r->writing, "Writing");
    }
    if (cancels)
        recorder_cancel(r);
}

void show_save(viewer *v)
{
    static const char *const extensions[] = {".webp", ".gif"};
    panel_memory *m = &v->panels;
    char *stem = files_stem(&v->files);
    ui_heading("Save what the viewport shows");
    ui_field("Name", stem, m->save_name, sizeof m->save_name, false);
    ui_tip("In the working folder unless it has another. A name that is "
           "taken gets a number.");
    free(stem);
    ui_begin_disabled(recorder_is_busy(&v->recorder));
    if (ui_button("Save a screenshot", -1, false))
        viewer_record(v, m->save_name, ".png", 0, 0);
    ui_heading("Animation");
    choose_button(&m->save_format, extensions, COUNT_OF(extensions));
    ui_counter("Height", &m->save_height, 120, 1440, "%u pixels");
    ui_slider("Length", &m->save_seconds, 0, 20, m->save_seconds > 0 ? "%.1f s" : "One loop");
    m->save_seconds = fminf(fmaxf(m->save_seconds, 0), 3600);
    if (ui_button("Save an animation", -1, false))
        viewer_record(v, m->save_name, extensions[m->save_format], m->save_seconds, m->save_height);
    ui_end_disabled();
    if (recorder_is_busy(&v->recorder))
        show_work(&v->recorder);
}
