#include "panels.h"

#include "render/vectors.h"

static const char *const kinds[HANDLE_KINDS] = {"Reach", "Aim", "Chain"};

static void add_handle(viewer *v, handle_kind kind, uint32_t joint)
{
    puppet *p = &v->puppet;
    fault why;
    if (!handles_add(&p->handles, v->context, p->asset, kind, joint, p->anchor, &why))
        notice_complain(&v->notice, &why);
}

/* Offers targets for the joints whose roles have this in them. */
static void offer_roles(viewer *v, const char *label, const char *role, handle_kind kind,
                        float width)
{
    const asset *a = v->puppet.asset;
    bool has_any = false;
    for (uint32_t i = 0; i < a->subject.info->counts.joints; i++)
        has_any = has_any || strstr(a->roles[i], role);
    ui_begin_disabled(!has_any);
    if (ui_button(label, width, false))
        for (uint32_t i = 0; i < a->subject.info->counts.joints; i++)
            if (strstr(a->roles[i], role))
                add_handle(v, kind, i);
    if (!has_any)
        ui_tip("No such joints were found. Select one in the list instead.");
    ui_end_disabled();
}

static void offer_joint(viewer *v, float width)
{
    static const char *const tips[HANDLE_KINDS] = {
        "Two bones, as of an arm or a leg, end at this joint", "This joint looks at the target",
        "Several joints, as of a tail, bend to take this one there"};
    const uint32_t joint = v->puppet.joint;
    if (joint == SINEW_NONE)
        ui_text(UI_DIM, "Or select a joint, and then:");
    else
        ui_text(UI_DIM, "Or for %s:", asset_joint_name(v->puppet.asset, joint));
    ui_begin_disabled(joint == SINEW_NONE);
    for (handle_kind kind = 0; kind < HANDLE_KINDS; kind++) {
        if (kind > 0)
            ui_same_line();
        if (ui_button(kinds[kind], width, false))
            add_handle(v, kind, joint);
        ui_tip(tips[kind]);
    }
    ui_end_disabled();
}

/* Returns whether it is to stay. */
static bool show_handle(const asset *a, handle *own)
{
    char text[256];
    snprintf(text, sizeof text, "%s: %s", kinds[own->kind], asset_joint_name(a, own->limb.end));
    ui_heading(text);
    ui_slider("Weight", &own->weight, 0, 1, "%.2f");
    if (own->kind != HANDLE_REACH)
        ui_counter("Joints above", &own->span, own->kind == HANDLE_CHAIN,
                   count_ancestors(a, own->limb.end), "%u");
    if (!isfinite(own->miss))
        snprintf(text, sizeof text, "No solution");
    else if (own->kind == HANDLE_AIM)
        snprintf(text, sizeof text, "Misses by %.0f degrees", own->miss / DEGREE);
    else
        snprintf(text, sizeof text, "Misses by %s",
                 format_length(own->miss < 1e-5f * a->size ? 0 : own->miss).text);
    const float width = share_of_line(3);
    ui_label(UI_DIM, text);
    ui_same_line_at(2 * (width + ui_gap()));
    return !ui_button("Remove", -1, false);
}

void show_ik(viewer *v)
{
    handles *h = &v->puppet.handles;
    const float width = share_of_line(3);
    ui_heading("Add targets to drag");
    offer_roles(v, "Hands", "Hand", HANDLE_REACH, width);
    ui_same_line();
    offer_roles(v, "Feet", "Foot", HANDLE_REACH, width);
    ui_same_line();
    offer_roles(v, "Head", "head", HANDLE_AIM, width);
    offer_joint(v, width);
    for (uint32_t i = 0; i < h->count; i++) {
        ui_push_id(h->items[i].limb.end);
        if (!show_handle(v->puppet.asset, &h->items[i]))
            handles_remove(h, i--);
        ui_pop_id();
    }
}
