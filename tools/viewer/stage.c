#include "stage.h"

#include "draw/marks.h"
#include "render/vectors.h"
#include "timing/clock.h"
#include "weights.h"

#include <stdlib.h>

/* The shadow map reaches this far beyond the clips, for what mixing and IK may add. */
#define SHADOW_ROOM 1.4f

bool stage_open(stage *s, sinew_context *context, fault *why)
{
    *s = (stage){{.textures = true,
                  .grid = true,
                  .follows = true,
                  .compares = true,
                  .error_heat = true,
                  .crowd_count = 25,
                  .crowd_mixes_clips = true},
                 orbit_start(),
                 .context = context};
    return painter_open(&s->painter, why);
}

void stage_strike(stage *s)
{
    troupe_close(&s->troupe);
    body_close(&s->baked_body);
    body_close(&s->body);
    free(s->errors);
    free(s->weights);
    s->errors = s->weights = NULL;
    s->trail.count = 0;
}

void stage_close(stage *s)
{
    stage_strike(s);
    free(s->lines.ends);
    picture_close(&s->picture);
    painter_close(&s->painter);
}

static framing start_framing(const stage *s)
{
    return framing_start(s->orbit.pitch,
                         (float)s->picture.panel.width / (float)s->picture.panel.height);
}

/* `seen` is what to fit the camera to, if that is due; `lit` is all that may cast a shadow. */
static void aim_camera(stage *s, const framing *seen, const framing *lit)
{
    const sinew_affine turntable = orbit_turntable(&s->orbit);
    if (s->needs_framing)
        orbit_fit(&s->orbit, seen);
    s->needs_framing = false;
    s->lens.view = framing_look_at(lit, transformed(&turntable, s->orbit.focus), s->orbit.distance);
}

/* Returns the lens for the ground's space. */
static lens aim_at_puppet(stage *s, const puppet *p)
{
    const asset *a = p->asset;
    const sinew_affine travel = sinew_travel_to_affine(p->place);
    const sinew_vec3 anchor = transformed(&travel, p->anchor);
    if (s->display.follows || s->needs_framing)
        s->anchor = anchor;
    s->anchor.y = p->anchor.y;
    const sinew_affine ground = stand_on((sinew_vec3){0}, s->anchor, 1 / a->size, -s->orbit.yaw);
    const sinew_vec3 spot = transformed(&ground, anchor);
    framing seen = start_framing(s), lit = seen;
    motion_frame(&a->usual, spot, 1 / a->size, &seen);
    if (!puppet_graph(p))
        motion_frame(asset_motion(a, puppet_lead(p).clip), spot, 1 / a->size, &seen);
    motion_frame(&a->envelope, spot, SHADOW_ROOM / a->size, &lit);
    aim_camera(s, &seen, &lit);
    s->lens.to_world = product(&ground, &travel);
    return (lens){s->lens.view, ground};
}

static shot shot_of(const stage *s, const asset *a, const instance *instances, uint32_t count)
{
    const subject *own = &a->subject;
    return (shot){s->lens.view,
                  own->bake ? NULL : own->palette,
                  own->bake ? NULL : sinew_pose_channels(own->pose),
                  own->vertices,
                  instances,
                  count,
                  .shadeless = s->display.shading == SHADELESS,
                  .untextured = !s->display.textures};
}

/* With `heats` the surface shows those, whatever the shading. */
static bool draw_body(stage *s, body *b, const lens *l, const float *heats, fault *why)
{
    const painted what = {&b->renderer, b->vertices};
    const instance alone = {l->to_world};
    shot next = shot_of(s, b->asset, &alone, 1);
    next.only_shadows = heats || s->display.shading == WIREFRAME;
    if (!gl_renderer_draw(&b->renderer, &next, b->vertices, picture_panel(&s->picture), why))
        return false;
    if (heats)
        paint_heat(&s->painter, l, what, heats);
    else if (next.only_shadows)
        paint_wires(&s->painter, l, what);
    if (s->display.normals)
        paint_whiskers(&s->painter, l, what, SINEW_USAGE_NORMAL);
    if (s->display.tangents)
        paint_whiskers(&s->painter, l, what, SINEW_USAGE_TANGENT);
    return true;
}

static void draw_grid(stage *s, const lens *ground, float size)
{
    if (s->display.grid)
        mark_grid(&s->lines, s->anchor, size);
    paint_lines(&s->painter, ground, &s->lines, false);
}

static sinew_box bounds_of(const stage *s, const puppet *p)
{
    const subject *own = &p->asset->subject;
    const uint32_t clip = p->playback.layers->clip;
    const sinew_deform_options options = deform_options_for(s->display.deforming);
    if (own->bake)
        return clip == SINEW_NONE ? own->info->bounds : sinew_bake_clip(own->bake, clip)->bounds;
    return sinew_model_bounds(own->model, own->palette, sinew_pose_channels(own->pose), &options);
}

static void draw_marks(stage *s, const puppet *p, const lens *ground)
{
    draw_grid(s, ground, p->asset->size);
    if (s->display.bounds)
        mark_box(&s->lines, bounds_of(s, p));
    paint_lines(&s->painter, &s->lens, &s->lines, false);
    if (s->display.path) {
        trail_follow(&s->trail, p);
        mark_path(&s->lines, s->trail.points, s->trail.count, s->anchor.y, p->asset->size);
    }
    paint_lines(&s->painter, ground, &s->lines, true);
    if (s->display.skeleton)
        mark_skeleton(&s->lines, p->asset, p->joint);
    paint_lines(&s->painter, &s->lens, &s->lines, true);
}

static bool weigh(stage *s, const puppet *p)
{
    const subject *own = &p->asset->subject;
    if (s->weights && s->weighed_joint == p->joint)
        return true;
    s->weights =
        s->weights ? s->weights : calloc(own->info->padded_vertex_count + 1, sizeof(float));
    s->weighed_joint = p->joint;
    return s->weights && find_weights(own->model, p->joint, s->weights);
}

static bool draw_puppet(stage *s, puppet *p, lens *ground, fault *why)
{
    const subject *own = &p->asset->subject;
    const bool weighs = s->display.shading == WEIGHTS;
    puppet_pose(p, s->context);
    if (!body_wear(&s->body, p->asset, why))
        return false;
    if (own->bake)
        body_play_bake(&s->body, puppet_lead(p).clip, puppet_lead(p).seconds);
    else if (!body_deform(&s->body, s->context, s->display.deforming, own->palette,
                          sinew_pose_channels(own->pose), 1, why))
        return false;
    if (weighs && !weigh(s, p))
        return FAULT(why, "out of memory");
    *ground = aim_at_puppet(s, p);
    if (!draw_body(s, &s->body, &s->lens, weighs ? s->weights : NULL, why))
        return false;
    draw_marks(s, p, ground);
    picture_keep_panel(&s->picture, 0);
    return true;
}

/* The scale ends at the error that the bake states for the clip. */
static void measure_error(stage *s, const baking *b, uint32_t clip, const sinew_affine *place)
{
    const subject *baked = &b->result->subject;
    const sinew_bake_error stated = sinew_bake_clip(baked->bake, clip)->error;
    s->error_now = baking_compare(b, place, s->errors);
    s->error_scale = fmaxf(fmaxf(stated.on_frames, stated.between_frames), 1e-6f * b->source->size);
    for (uint32_t i = 0; i < baked->info->padded_vertex_count; i++)
        s->errors[i] /= s->error_scale;
}

static bool draw_bake(stage *s, const puppet *p, const baking *b, const lens *ground, fault *why)
{
    const uint32_t clip = baking_clip(b, p->playback.layers->clip);
    const float seconds = playback_seconds(&p->playback, p->asset, 0);
    const sinew_affine place = baking_place(b, clip, seconds);
    const lens l = {s->lens.view, product(&s->lens.to_world, &place)};
    s->errors = s->errors ? s->errors
                          : calloc(b->result->subject.info->padded_vertex_count + 1, sizeof(float));
    if (!s->errors)
        return FAULT(why, "out of memory");
    if (!body_wear(&s->baked_body, b->result, why))
        return false;
    body_play_bake(&s->baked_body, clip, seconds);
    s->error_now = NAN;
    if (clip != SINEW_NONE)
        measure_error(s, b, clip, &place);
    if (!draw_body(s, &s->baked_body, &l,
                   clip != SINEW_NONE && s->display.error_heat ? s->errors : NULL, why))
        return false;
    draw_grid(s, ground, p->asset->size);
    picture_keep_panel(&s->picture, 1);
    return true;
}

static bool cast_crowd(stage *s, cast c, bool baked)
{
    const display *d = &s->display;
    const bool is_own = !baked || c.puppet->asset->subject.bake;
    asset *a = is_own ? c.puppet->asset : c.baking->result;
    const uint32_t chosen = c.puppet->playback.layers->clip,
                   clip = is_own ? chosen : baking_clip(c.baking, chosen),
                   most = baked ? MOST_IN_TROUPE : troupe_most_live(a);
    const bool mixes = d->crowd_mixes_clips || (baked && clip == SINEW_NONE);
    return troupe_cast(&s->troupe, s->context, a, d->crowd_count < most ? d->crowd_count : most,
                       mixes && a->subject.clip_count > 0 ? EVERY_CLIP : clip);
}

static bool draw_crowd(stage *s, cast c, fault *why)
{
    const troupe *t = &s->troupe;
    const bool baked = s->display.crowd == CROWD_BAKED || c.puppet->asset->subject.bake;
    const sinew_affine turntable = orbit_turntable(&s->orbit);
    if (!cast_crowd(s, c, baked))
        return FAULT(why, "there is no memory for so many characters");
    body *b = t->asset == c.puppet->asset ? &s->body : &s->baked_body;
    if (!body_wear(b, t->asset, why))
        return false;

    const double start = seconds_now();
    troupe_pose(&s->troupe, c.puppet->playback.clock, &turntable);
    s->pose_seconds = seconds_now() - start;
    gl_renderer *renderer = baked ? body_crowd_renderer(b, why) : &b->renderer;
    if (!renderer || (!baked && !body_deform(b, s->context, s->display.deforming, t->palettes,
                                             t->channels, t->count, why)))
        return false;
    s->deform_seconds = seconds_now() - start - s->pose_seconds;

    framing f = start_framing(s);
    troupe_frame(t, &turntable, &f);
    aim_camera(s, &f, &f);
    shot next = shot_of(s, t->asset, t->instances, t->count);
    next.own_vertices = !baked;
    next.palette = t->palettes;
    next.channels = t->channels;
    if (!gl_renderer_draw(renderer, &next, b->vertices, picture_panel(&s->picture), why))
        return false;
    picture_keep_panel(&s->picture, 0);
    return true;
}

/* Until the user pans or zooms, the camera keeps all in sight by itself. */
static void consider_framing(stage *s, cast c, uint32_t width, uint32_t height)
{
    const uint32_t clip = c.puppet->playback.layers->clip;
    const float aspect = (float)width / (float)height;
    const bool has_changed =
        c.kind != s->shown || clip != s->shown_clip || fabsf(aspect / s->aspect - 1) > 0.01f;
    if (c.kind == SCENE_CROWD && s->shown != SCENE_CROWD) {
        s->solo_orbit = s->orbit;
        s->orbit =
            (orbit){.yaw = -8 * DEGREE, .pitch = 24 * DEGREE, .distance = 1, .is_fitted = true};
    } else if (c.kind != SCENE_CROWD && s->shown == SCENE_CROWD) {
        s->orbit = s->solo_orbit;
    }
    s->needs_framing = s->needs_framing || (s->orbit.is_fitted && has_changed);
    s->shown = c.kind;
    s->shown_clip = clip;
    s->aspect = has_changed ? aspect : s->aspect;
}

bool stage_draw(stage *s, cast c, uint32_t width, uint32_t height, fault *why)
{
    const bool compares = c.kind == SCENE_COMPARISON;
    lens ground;
    consider_framing(s, c, width, height);
    const bool ok =
        picture_resize(&s->picture, width, height, compares ? 2 : 1, why) &&
        (c.kind == SCENE_CROWD ? draw_crowd(s, c, why)
                               : draw_puppet(s, c.puppet, &ground, why) &&
                                     (!compares || draw_bake(s, c.puppet, c.baking, &ground, why)));
    /* The controls are drawn next, and expect these. */
    glDisable(GL_FRAMEBUFFER_SRGB);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    if (!ok)
        stage_strike(s);
    return ok;
}
