/* The tab with a bake's settings, its progress and its report. */
#include "panels.h"

#include <stdlib.h>

static const char *const formats[] = {"Automatic", "exr",  "png8", "png16",
                                      "png-split", "ktx2", "raw"};

const sinew_bake *shown_bake(const viewer *v)
{
    return v->bakery.latest ? v->bakery.latest->result->subject.bake
                            : v->puppet.asset->subject.bake;
}

static const char *name_target(const void *user, uint32_t index)
{
    (void)user;
    return index == 0 ? "None" : sinew_bake_target_name(index - 1);
}

static void show_settings(bakery *b)
{
    static const char *const modes[] = {"Automatic", "Vertices", "Bones"};
    uint32_t targets = 0;
    while (sinew_bake_target_name(targets))
        targets++;
    ui_choice("Engine", &b->target, targets + 1, name_target, NULL);
    choose_word("Textures hold", &b->mode, modes, COUNT_OF(modes));
    ui_tip("Bones are far smaller, and are chosen where they reproduce the clips");
    choose_word("Format", &b->format, formats, COUNT_OF(formats));
    ui_counter("Rate", &b->rate, 0, 100, b->rate > 0 ? "%u a second" : "Automatic");
    ui_tip("Of frames. If it is automatic, each clip gets its own.");
    ui_counter("Coarser meshes", &b->lod_count, 0, 8, "%u");
    ui_begin_disabled(!b->has_budget);
    ui_log_slider("Largest error", &b->budget_percent, 0.005f, 5, "%.3f%% of the size");
    ui_end_disabled();
    const struct {
        const char *label, *tip;
        bool *on;
    } checks[] = {
        {"Hold the error", "Choose the lowest rates and the smallest format that hold it",
         &b->has_budget},
        {"Uneven frames", "Put frames only where they are needed to hold the error", &b->uneven},
        {"Only this clip", "The one that is chosen in the list", &b->only_chosen_clip},
        {"In place", "Take the root's travel out of the clips, and keep it as a curve",
         &b->in_place},
        {"Powers of two", "For both sides of each texture", &b->power_of_two},
        {"True fades",
         "With bones, add local transforms for cross-fades between very different poses",
         &b->locals},
    };
    const float half = share_of_line(2) + ui_gap();
    for (uint32_t i = 0; i < COUNT_OF(checks); i++) {
        if (i % 2)
            ui_same_line_at(half);
        ui_check(checks[i].label, checks[i].on);
        ui_tip(checks[i].tip);
    }
}

static void show_starter(viewer *v)
{
    bakery *b = &v->bakery;
    const uint32_t clip = v->puppet.playback.layers->clip;
    char *stem = files_stem(&v->files), *wanted = text_format("%s-baked", stem),
         *usual = unused_path(wanted, "");
    ui_field("Folder", usual, b->folder, sizeof b->folder, false);
    ui_tip("It must be new, empty or an earlier bake, which is replaced");
    if (b->task.data) {
        if (show_progress(&b->task, ((const baking *)b->task.data)->source == v->puppet.asset
                                        ? "Baking"
                                        : "Baking the earlier file"))
            task_cancel(&b->task);
    } else {
        ui_begin_disabled(b->only_chosen_clip && clip == SINEW_NONE);
        if (ui_button("Bake now", -1, true)) {
            char *folder = expand_home(*b->folder ? b->folder : usual);
            snprintf(b->folder, sizeof b->folder, "%s", folder);
            bakery_write(b, v->puppet.asset, clip, folder);
            free(folder);
        }
        ui_end_disabled();
    }
    free(usual);
    free(wanted);
    free(stem);
}

static void show_report(const sinew_bake *bake)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    uint32_t worst = 0;
    float largest = 0;
    for (uint32_t i = 0; i < info->clip_count; i++) {
        const sinew_bake_error error = sinew_bake_clip(bake, i)->error;
        const float own = fmaxf(error.on_frames, error.between_frames);
        worst = own > largest ? i : worst;
        largest = fmaxf(largest, own);
    }
    char text[256];
    ui_text(UI_DIM, "%s, as %s.", info->vat->bone_count > 0 ? "Bones" : "Vertices", info->reason);
    snprintf(text, sizeof text, "%u x %u, %s", info->width, info->height, formats[info->format]);
    ui_fact("Textures", text);
    ui_fact("Frames", format_count(info->vat->frame_count, "frame", "frames").text);
    ui_fact("GPU memory", format_bytes(info->texture_bytes).text);
    ui_fact("Measured error", format_error(largest, info->source_size).text);
    if (info->clip_count > 1)
        ui_fact("Worst clip", sinew_bake_clip(bake, worst)->clip->name);
}

void show_bake(viewer *v)
{
    const asset *a = v->puppet.asset;
    const baking *latest = v->bakery.latest;
    display *d = &v->stage.display;
    ui_heading("Animation textures");
    if (a->subject.bake) {
        show_report(a->subject.bake);
        return;
    }
    if (a->is_bare || a->subject.clip_count == 0) {
        ui_text(UI_DIM, "There is nothing to bake: it has no %s.", a->is_bare ? "mesh" : "clips");
        return;
    }
    show_settings(&v->bakery);
    show_starter(v);
    if (!latest)
        return;
    ui_heading(latest->folder ? latest->folder : "Baked in memory, for the crowd");
    const float half = share_of_line(2) + ui_gap();
    ui_check("Side by side", &d->compares);
    ui_same_line_at(half);
    ui_check("Error as heat", &d->error_heat);
    show_report(latest->result->subject.bake);
    show_warnings(&v->bakery.warnings);
}
