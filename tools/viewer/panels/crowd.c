#include "panels.h"

static void show_milliseconds(const char *label, double seconds)
{
    char text[32];
    snprintf(text, sizeof text, "%.*f ms", seconds < 0.01 ? 2 : 1, 1000 * seconds);
    ui_fact(label, text);
}

static void show_costs(const viewer *v)
{
    const troupe *t = &v->stage.troupe;
    const subject *s = &t->asset->subject;
    ui_heading(format_count(t->count, "character", "characters").text);
    if (v->puppet.playback.playing)
        show_milliseconds("Frame time", v->frame_seconds);
    else
        ui_fact("Frame time", "play to measure");
    show_milliseconds(s->bake ? "Placing" : "Posing", v->stage.pose_seconds);
    if (s->bake) {
        ui_fact("Textures", format_bytes(sinew_bake_describe(s->bake)->texture_bytes).text);
        ui_fact("Instances", format_bytes(t->count * sizeof(instance)).text);
    } else {
        show_milliseconds("Deforming", v->stage.deform_seconds);
        ui_tip("With the upload. On the GPU, only the time to ask for it.");
        ui_fact(
            "Palettes",
            format_bytes((uint64_t)t->count * s->info->matrix_count * sizeof(sinew_affine)).text);
        ui_fact("Vertices", format_bytes(t->count * figure_deformed_size(&t->asset->figure)).text);
    }
    ui_fact("Drawn by", (const char *)glGetString(GL_RENDERER));
}

void show_crowd(viewer *v)
{
    static const char *const kinds[CROWD_KINDS] = {"Off", "Live", "Baked"};
    const asset *a = v->puppet.asset;
    display *d = &v->stage.display;
    const bool is_baked = d->crowd == CROWD_BAKED || a->subject.bake;
    const uint32_t most = is_baked ? MOST_IN_TROUPE : troupe_most_live(a);
    ui_heading("Crowd");
    choose_button(&d->crowd, kinds, CROWD_KINDS);
    if (a->subject.bake && d->crowd == CROWD_LIVE)
        d->crowd = CROWD_BAKED;
    d->crowd_count = d->crowd_count < most ? d->crowd_count : most;
    const bool resized = ui_counter("Count", &d->crowd_count, 1, most, "%u");
    const bool recast = ui_check("Play every clip", &d->crowd_mixes_clips);
    ui_tip("Otherwise all play the clip that is chosen");
    if ((resized || recast) && v->stage.orbit.is_fitted)
        v->stage.needs_framing = true;

    if (d->crowd == CROWD_NONE)
        ui_text(UI_DIM,
                "A live crowd is posed and skinned in every frame, as the View tab says. A baked "
                "one plays the latest bake's textures in the vertex shader.");
    else if (viewer_cast(v).kind != SCENE_CROWD && v->bakery.task.data &&
             show_progress(&v->bakery.task, "Baking"))
        task_cancel(&v->bakery.task);
    else if (viewer_cast(v).kind == SCENE_CROWD && v->stage.troupe.asset)
        show_costs(v);
}
