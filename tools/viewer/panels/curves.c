/* A plot of the selected joint through the clip, over the timeline's own times. */
#include "panels.h"

#include "render/vectors.h"

static const ui_color axis_colors[] = {0xFF6B61FF, 0x6FD08CFF, 0x64A6FFFF};

/* About X, then Y, then Z, in degrees. Of the two answers and their whole turns it takes the
 * nearest to the one before, so that the curves do not jump. */
static sinew_vec3 angles_of(sinew_quat q, sinew_vec3 before)
{
    const sinew_vec3 first =
        scaled((sinew_vec3){atan2f(2 * (q.w * q.x + q.y * q.z), 1 - 2 * (q.x * q.x + q.y * q.y)),
                            asinf(fminf(fmaxf(2 * (q.w * q.y - q.z * q.x), -1), 1)),
                            atan2f(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))},
               1 / DEGREE);
    sinew_vec3 steps[2] = {
        difference(first, before),
        difference((sinew_vec3){first.x + 180, 180 - first.y, first.z + 180}, before)};
    for (sinew_vec3 *s = steps; s < steps + 2; s++)
        *s = (sinew_vec3){remainderf(s->x, 360), remainderf(s->y, 360), remainderf(s->z, 360)};
    return sum(before, steps[length(steps[1]) < length(steps[0])]);
}

static void sample_curves(plot *out, const puppet *p, uint32_t clip)
{
    const sinew_clip *played = sinew_model_clip(p->asset->subject.model, clip);
    const float period = asset_clip(p->asset, clip).period;
    sinew_vec3 value = {0};
    out->least = INFINITY;
    out->most = -INFINITY;
    sinew_pose_reset(p->spares[0]);
    for (int i = 0; i < CURVE_POINTS; i++) {
        if (played)
            sinew_clip_sample(played, period * (float)i / (CURVE_POINTS - 1), p->spares[0]);
        const sinew_transform local = sinew_pose_joint(p->spares[0], p->joint);
        value = out->property == SINEW_ROTATION      ? angles_of(local.rotation, value)
                : out->property == SINEW_TRANSLATION ? local.translation
                                                     : local.scale;
        for (int axis = 0; axis < 3; axis++) {
            out->values[axis][i] = axis == 0 ? value.x : axis == 1 ? value.y : value.z;
            widen(&out->least, &out->most, out->values[axis][i]);
        }
    }
    const float margin =
        fmaxf(0.08f * (out->most - out->least), 0.01f * fmaxf(fabsf(out->most), 1e-2f));
    out->least -= margin;
    out->most += margin;
}

static float height_of(const plot *shown, ui_box box, float value)
{
    return box.max.y - (value - shown->least) / (shown->most - shown->least) * size_of(box).y;
}

static void draw_levels(const plot *shown, ui_box box)
{
    const float step = round_length(4 * ui_em() * (shown->most - shown->least) / size_of(box).y),
                first = ceilf(shown->least / step);
    for (int i = 0; i < 64 && (first + (float)i) * step < shown->most; i++) {
        const float value = (first + (float)i) * step, y = roundf(height_of(shown, box, value));
        char text[32];
        snprintf(text, sizeof text, "%g", value + 0.0f);
        ui_draw_line((sinew_vec2[]){{box.min.x, y}, {box.max.x, y}}, 2, UI_FILL, 1);
        if (y - ui_em() > box.min.y)
            ui_draw_text((sinew_vec2){box.min.x + ui_em() / 4, y - ui_em()}, INFINITY, UI_DIM,
                         text);
    }
}

static void show_header(const puppet *p, plot *shown, float share)
{
    static const char *const properties[] = {"Translation", "Rotation", "Scale"};
    for (uint32_t i = 0; i < COUNT_OF(properties); i++) {
        shown->property = ui_button(properties[i], 0, shown->property == i) ? i : shown->property;
        ui_tip(i == SINEW_ROTATION ? "In degrees about X, then Y, then Z, in the parent's space"
                                   : "In the parent's space");
        ui_same_line();
    }
    ui_label(UI_TEXT, asset_joint_name(p->asset, p->joint));
    const float place = share * (CURVE_POINTS - 1), before = fminf(floorf(place), CURVE_POINTS - 2);
    for (int axis = 0; axis < 3; axis++) {
        const float *pair = &shown->values[axis][(int)before];
        char text[32];
        snprintf(text, sizeof text, " %c %.3g", "XYZ"[axis],
                 pair[0] + (pair[1] - pair[0]) * (place - before));
        ui_same_line();
        ui_label(axis_colors[axis], text);
    }
}

void show_curves(viewer *v)
{
    puppet *p = &v->puppet;
    plot *shown = &v->panels.plot;
    const sinew_layer lead = puppet_lead(p);
    const float period = asset_clip(p->asset, lead.clip).period,
                share = period > 0 ? fminf(fmaxf(lead.seconds / period, 0), 1) : 0;
    if (remake_for(&shown->key, (made_for){v->generation, lead.clip, p->joint, shown->property}))
        sample_curves(shown, p, lead.clip);
    show_header(p, shown, share);

    const ui_touch touch = ui_area("Curves", ui_room());
    const ui_box box = touch.box;
    if (touch.held && !puppet_graph(p)) {
        p->playback.playing = false;
        playback_seek(&p->playback, p->asset, (touch.at.x - box.min.x) / size_of(box).x * period);
    }
    ui_draw_box(box, UI_WELL, ui_em() / 4, 0);
    draw_levels(shown, box);
    for (int axis = 0; axis < 3; axis++) {
        sinew_vec2 points[CURVE_POINTS];
        for (int i = 0; i < CURVE_POINTS; i++)
            points[i] = (sinew_vec2){box.min.x + size_of(box).x * (float)i / (CURVE_POINTS - 1),
                                     height_of(shown, box, shown->values[axis][i])};
        ui_draw_line(points, CURVE_POINTS, axis_colors[axis], ui_em() / 8);
    }
    const float x = roundf(box.min.x + share * size_of(box).x);
    ui_draw_line((sinew_vec2[]){{x, box.min.y}, {x, box.max.y}}, 2, UI_ACCENT, ui_em() / 6);
}
