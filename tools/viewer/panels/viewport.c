/* The picture, and what the pointer does in it. */
#include "panels.h"

#include "../draw/marks.h"
#include "render/vectors.h"

#define GRAB_LINES 1.0f

/* How far from the pointer a point of the model is seen. */
static float distance_to(const lens *l, sinew_vec3 point, sinew_vec2 pointer)
{
    sinew_vec2 at;
    return lens_project(l, point, &at) ? hypotf(at.x - pointer.x, at.y - pointer.y) : INFINITY;
}

static uint32_t find_handle(const viewer *v, sinew_vec2 pointer)
{
    const puppet *p = &v->puppet;
    uint32_t found = SINEW_NONE;
    float least = GRAB_LINES * ui_em();
    for (uint32_t i = 0; i < p->handles.count; i++) {
        const float own =
            distance_to(&v->stage.lens, sum(p->anchor, p->handles.items[i].target), pointer);
        found = own < least ? i : found;
        least = fminf(least, own);
    }
    return found;
}

static uint32_t find_joint(const viewer *v, sinew_vec2 pointer)
{
    const asset *a = v->puppet.asset;
    uint32_t found = SINEW_NONE;
    float least = 2 * GRAB_LINES * ui_em();
    for (uint32_t i = 0; i < a->subject.info->counts.joints; i++) {
        const float own =
            joint_is_marked(a, i)
                ? distance_to(&v->stage.lens, origin_of(&a->subject.matrices[i]), pointer)
                : INFINITY;
        found = own < least ? i : found;
        least = fminf(least, own);
    }
    return found;
}

static void drag_handle(viewer *v, handle *own, sinew_vec2 moved)
{
    const sinew_vec3 anchor = v->puppet.anchor;
    own->target = difference(lens_drag(&v->stage.lens, sum(anchor, own->target), moved), anchor);
}

static void obey_pointer(viewer *v, const ui_touch *touch, scene_kind kind)
{
    stage *s = &v->stage;
    puppet *p = &v->puppet;
    uint32_t *dragged = &v->panels.dragged_handle;
    const float height = size_of(touch->box).y;
    const sinew_vec2 drag = {touch->moved.x / height, touch->moved.y / height};
    const bool shows_joints = s->display.skeleton || s->display.names ||
                              s->display.shading == WEIGHTS || p->asset->is_bare;
    if (touch->pressed)
        *dragged = kind == SCENE_SOLO ? find_handle(v, touch->at) : SINEW_NONE;
    if (touch->held && *dragged < p->handles.count)
        drag_handle(v, &p->handles.items[*dragged], touch->moved);
    else if (touch->other_held || (touch->held && touch->shifted))
        orbit_pan(&s->orbit, &s->lens.view, drag);
    else if (touch->held)
        orbit_turn(&s->orbit, drag);
    orbit_zoom(&s->orbit, touch->wheel);
    if (touch->clicked && shows_joints && kind != SCENE_CROWD && *dragged == SINEW_NONE &&
        !p->asset->subject.bake) {
        const uint32_t joint = find_joint(v, touch->at);
        p->joint = joint == SINEW_NONE ? p->joint : joint;
        v->panels.reveals_joint = true;
    }
}

/* A recording has its own size, and moves on by one of its frames for each picture. */
static void draw_picture(viewer *v, cast c, sinew_vec2 size)
{
    const reel *recording = v->recorder.reel;
    const uint32_t width = recording ? recording->frames->width
                                     : (uint32_t)fmaxf(size.x * v->window.density, 2),
                   height = recording ? recording->frames->height
                                      : (uint32_t)fmaxf(size.y * v->window.density, 1);
    if (!remake_for(&v->panels.picture_key, (made_for){v->generation, width, height, c.kind}) &&
        !v->is_stale && !recording)
        return;
    fault why;
    v->is_stale = false;
    if (!stage_draw(&v->stage, c, width, height, &why)) {
        notice_complain(&v->notice, &why);
        recorder_cancel(&v->recorder);
        v->puppet.playback.playing = false;
        v->stage.display.crowd = CROWD_NONE;
    } else if (recording) {
        puppet_advance(&v->puppet, recording->frame_seconds);
        recorder_take(&v->recorder, &v->stage.picture);
        v->is_stale = true;
    }
}

void show_viewport(viewer *v)
{
    const ui_touch touch = ui_area("Viewport", ui_room());
    if (!v->puppet.asset) {
        const char *text =
            v->files.task.data ? "Loading..." : "Drop a character here, or press O to open one";
        ui_draw_text((sinew_vec2){(touch.box.max.x - ui_text_width(text)) / 2, touch.box.max.y / 2},
                     INFINITY, UI_DIM, text);
        v->is_stale = false;
        return;
    }
    const cast c = viewer_cast(v);
    v->puppet.scene = c.kind;
    obey_pointer(v, &touch, c.kind);
    draw_picture(v, c, size_of(touch.box));
    v->stage.lens.box = touch.box;
    if (c.kind == SCENE_COMPARISON)
        v->stage.lens.box.max.x -= size_of(touch.box).x / 2;
    ui_draw_image(v->stage.picture.texture, touch.box, true);
    show_labels(v, touch.box);
}
