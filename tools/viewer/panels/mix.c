#include "panels.h"

/* Returns whether it is to stay. */
static bool show_layer(const puppet *p, layer *l)
{
    static const char *const kinds[LAYER_KINDS] = {"Blend", "Override", "Add"};
    choose_clip("Clip", &l->clip, p->asset);
    if (choose_button(&l->kind, kinds, LAYER_KINDS) && l->mask == SINEW_NONE)
        l->mask = p->joint;
    ui_slider("Weight", &l->weight, l->kind == LAYER_ADD ? -1 : 0, l->kind == LAYER_ADD ? 2 : 1,
              "%.2f");
    if (l->kind != LAYER_BLEND) {
        choose_joint("Mask", &l->mask, p->asset);
        ui_tip("It acts on this joint and all below it");
    }
    if (!l->in_step)
        ui_slider("Tempo", &l->speed, -2, 2, "%.1fx");
    const float half = share_of_line(2) + ui_gap();
    ui_check("In step", &l->in_step);
    ui_tip("It takes one cycle for each of the first layer's");
    ui_same_line_at(half);
    return !ui_button("Remove", -1, false);
}

static void show_heading(uint32_t index)
{
    char text[32];
    snprintf(text, sizeof text, "Layer %u", index + 1);
    ui_heading(text);
}

void show_mix(viewer *v)
{
    puppet *p = &v->puppet;
    playback *mix = &p->playback;
    const uint32_t clips = p->asset->subject.clip_count;
    if (puppet_graph(p))
        ui_text(UI_WARM, "The graph is playing. Choose a clip to see this mix.");
    show_heading(0);
    if (choose_clip("First clip", &mix->layers->clip, p->asset))
        puppet_choose_clip(p, mix->layers->clip);
    if (mix->layer_count > 1)
        ui_slider("First weight", &mix->layers->weight, 0, 1, "%.2f");
    else
        mix->layers->weight = 1;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < mix->layer_count; i++) {
        ui_push_id(i);
        show_heading(i);
        if (show_layer(p, &mix->layers[i]))
            mix->layers[kept++] = mix->layers[i];
        ui_pop_id();
    }
    mix->layer_count = kept;
    ui_begin_disabled(kept == MOST_LAYERS || clips == 0);
    if (ui_button("Add a layer", -1, false) && clips > 0)
        mix->layers[mix->layer_count++] = layer_of((mix->layers[kept - 1].clip + 1) % clips);
    ui_end_disabled();
    ui_text(UI_DIM,
            "Layers that blend share the pose by their weights. One that overrides goes over "
            "them. One that adds gives how its clip differs from its first frame.");
}
