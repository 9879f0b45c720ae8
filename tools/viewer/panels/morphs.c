/* A slider for each morph weight and other channel. It follows the animation until it is moved. */
#include "panels.h"

#include <stdlib.h>

typedef struct listing {
    puppet *puppet;
    matches found;
} listing;

static void show_channel(void *user, uint32_t index)
{
    const listing *l = user;
    const asset *a = l->puppet->asset;
    const uint32_t channel = l->found.items[index];
    float *held = &l->puppet->overrides[channel],
          value = sinew_pose_channels(a->subject.pose)[channel];
    bool is_held = !isnan(*held);
    value = is_held ? *held : value;
    if (ui_check("##held", &is_held))
        *held = is_held ? value : NAN;
    ui_tip("Hold it, whatever the animation does");
    ui_same_line();
    if (ui_slider(asset_channel_name(a, channel), &value, 0, 1, "%.2f"))
        *held = value;
}

void show_morphs(viewer *v)
{
    const asset *a = v->puppet.asset;
    const uint32_t count = a->subject.info->counts.channels;
    ui_heading("Morphs");
    if (count == 0) {
        ui_text(UI_DIM, "This character has no morph targets.");
        return;
    }
    ui_field(NULL, "Search morphs", v->panels.morph_query, sizeof v->panels.morph_query, false);
    if (ui_button("Release all", -1, false))
        for (uint32_t i = 0; i < count; i++)
            v->puppet.overrides[i] = NAN;
    listing l = {&v->puppet, find_matches(v->panels.morph_query, a, count, asset_channel_name)};
    ui_begin_list("morphs", 0);
    ui_rows(l.found.count, SINEW_NONE, show_channel, &l);
    ui_end_list();
    free(l.found.items);
}
