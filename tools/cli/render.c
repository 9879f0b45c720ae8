/* sinew render */
#include "subjects.h"

#include "common/interrupt.h"
#include "render/bones.h"
#include "render/film.h"
#include "render/mikktspace.h"
#include "render/vectors.h"
#include "render_request.h"

#include <errno.h>
#include <stdlib.h>

enum { LONGEST_DEFAULT_SECONDS = 20 };
#define MAX_FILM_BYTES 4e9

typedef struct job {
    app *app;
    render_request request;
    subject subject;
    sinew_deform_options deform;
    bool on_gpu;
    mikktspace mikktspace; /* open only if the CPU recomputes tangents */
    show show;
    figure figure;
    sinew_pixels *frames;
    uint8_t *rgba;
} job;

static bool out_of_memory(job *j)
{
    app_out_of_memory(j->app);
    return false;
}

static bool refuse(job *j, const char *cause)
{
    app_refuse(j->app, "%s: %s", j->subject.path, cause);
    return false;
}

/* After a call that leaves the context the reason, unless the C library ran out of memory. */
static bool fail(job *j)
{
    if (sinew_context_status(j->app->context) == SINEW_OK)
        return out_of_memory(j);
    app_blame(j->app, j->subject.path);
    return false;
}

static bool give_bones(job *j)
{
    subject *s = &j->subject;
    if (s->info->counts.joints == 0)
        return refuse(j, "it has nothing to draw");
    sinew_model *bones = bones_create(j->app->context, s->model);
    return bones ? subject_replace(j->app, s, bones, NULL) : fail(j);
}

/* The clips are then the bake's, so they are numbered anew. */
static bool bake_in_memory(job *j, uint32_t *clips, uint32_t count)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.clips = clips;
    options.clip_count = count;
    options.rate = (float)j->request.bake_rate;
    options.locals = j->request.fade > 0;
    sinew_bake *bake = sinew_bake_create(j->app->context, j->subject.model, &options);
    for (uint32_t i = 0; i < count; i++)
        clips[i] = i;
    return bake ? subject_replace(j->app, &j->subject, NULL, bake) : fail(j);
}

/* Without clips there is one motion all the same: standing at rest. */
static bool list_motions(job *j, const uint32_t *clips, uint32_t count)
{
    show *s = &j->show;
    s->motion_count = count ? count : 1;
    s->motions = calloc(s->motion_count, sizeof *s->motions);
    if (!s->motions)
        return out_of_memory(j);
    s->motions->clip = SINEW_NONE;
    for (uint32_t i = 0; i < count; i++) {
        s->motions[i].clip = clips[i];
        s->motions[i].period = subject_clip(&j->subject, clips[i]).period;
    }
    return true;
}

static bool choose_clips(job *j)
{
    const render_request *r = &j->request;
    uint32_t count = 0;
    uint32_t *clips = subject_find_clips(j->app, &j->subject, r->clips, &count);
    if (!clips)
        return false;
    if (!r->crowd && !r->animated && count > 1) {
        if (r->clips.count > 1)
            app_warn(j->app, "a .png of one character shows only the first --clip");
        count = 1;
    }
    bool needs_bake = r->crowd && count > 0 && !j->subject.bake;
    if (!needs_bake && r->bake_rate > 0)
        app_warn(j->app,
                 "nothing is baked here, and --rate has no effect; --fps sets the output's");
    bool ok = (!needs_bake || bake_in_memory(j, clips, count)) && list_motions(j, clips, count);
    free(clips);
    return ok;
}

static bool choose_times(job *j)
{
    const render_request *r = &j->request;
    show *s = &j->show;
    s->start = (float)r->time;
    s->frame_count = 1;
    if (!r->animated) {
        if (!r->crowd && s->motions->clip != SINEW_NONE)
            s->start = fminf(s->start, subject_clip(&j->subject, s->motions->clip).end);
        return true;
    }
    s->duration = r->duration > 0 ? (float)r->duration : show_natural_duration(s);
    if (r->duration == 0 && s->duration > LONGEST_DEFAULT_SECONDS) {
        app_warn(j->app, "this shows %d of %.1f seconds; --clip or --duration chooses otherwise",
                 LONGEST_DEFAULT_SECONDS, s->duration);
        s->duration = LONGEST_DEFAULT_SECONDS;
    }
    /* Rounded down, so that the rate is never above the one asked for. */
    s->frame_count = (uint32_t)fmax(s->duration * r->fps + 1e-3, 1);
    if ((double)s->frame_count * r->width * r->height * 4 <= MAX_FILM_BYTES)
        return true;
    app_refuse(j->app, "%s: %u frames of %ux%u need over 4 GB; lower --duration, --fps or --size",
               r->output, s->frame_count, r->width, r->height);
    return false;
}

static bool choose_deformation(job *j)
{
    const render_request *r = &j->request;
    bool is_baked = j->subject.bake != NULL;
    if (is_baked && !r->crowd && r->deform == DEFORM_GPU)
        return refuse(
            j, "one character of a bake is played on the CPU; --crowd 1 plays it on the GPU");
    if (is_baked && (r->skinning >= 0 || r->tangents >= 0))
        app_warn(j->app, "a bake is skinned already, and --skinning and --tangents have no effect");
    j->on_gpu = !is_baked && !r->crowd && r->deform != DEFORM_CPU;
    j->deform = sinew_deform_defaults();
    j->deform.layout = SINEW_LAYOUT_TANGENT;
    j->deform.normals = SINEW_NORMALS_EXACT;
    if (r->skinning >= 0)
        j->deform.skinning =
            r->skinning == SKINNING_DQS ? SINEW_SKINNING_DUAL_QUATERNION : SINEW_SKINNING_LINEAR;
    return true;
}

static void play(void *user, uint32_t clip, float seconds, need wanted)
{
    job *j = user;
    if (wanted == NEED_POSE)
        subject_pose(&j->subject, clip, seconds);
    else
        subject_play(&j->subject, clip, seconds, &j->deform);
    if (wanted == NEED_VERTICES && j->mikktspace.plans)
        mikktspace_apply(&j->mikktspace, j->subject.vertices);
}

static void warn_of_image(void *user, uint32_t image, const char *why)
{
    job *j = user;
    const char *name = sinew_model_image(j->subject.model, image)->name;
    app_warn(j->app, "%s: image %u%s%s is left out: %s", j->subject.path, image, *name ? " " : "",
             name, why);
}

static bool stage(job *j)
{
    const subject *s = &j->subject;
    j->show.actor = (actor){play, j, s->vertices, s->info->padded_vertex_count, j->deform.layout};
    if (!s->bake) {
        j->show.actor.palette = s->palette;
        j->show.actor.channels = sinew_pose_channels(s->pose);
    }
    j->show.bake = j->request.crowd && s->clip_count > 0 ? s->bake : NULL;
    figure_options options = {j->deform.layout,
                              j->show.bake ? sinew_bake_describe(j->show.bake) : NULL, open_air,
                              warn_of_image, j};
    if (!show_open(&j->show) || !figure_open(j->app->context, s->model, &options, &j->figure))
        return out_of_memory(j);
    return j->on_gpu || j->request.tangents != TANGENTS_MIKKTSPACE ||
           mikktspace_open(&j->mikktspace, j->app->context, &j->figure) || fail(j);
}

static void show_progress(void *user, float done)
{
    app_progress(user, "drawing", done);
}

static void show_notice(void *user, const char *text)
{
    app_warn(user, "%s", text);
}

static bool shoot(job *j)
{
    const render_request *r = &j->request;
    size_t frame_bytes = (size_t)r->width * r->height * 4;
    j->frames = calloc(j->show.frame_count, sizeof *j->frames);
    j->rgba = calloc(j->show.frame_count, frame_bytes);
    if (!j->frames || !j->rgba)
        return out_of_memory(j);
    for (uint32_t i = 0; i < j->show.frame_count; i++)
        j->frames[i] = (sinew_pixels){r->width, r->height, j->rgba + i * frame_bytes};
    sinew_gpu_options gpu = sinew_gpu_defaults();
    gpu.deform = &j->deform;
    gpu.cpu_fallback = r->deform != DEFORM_GPU;
    gpu.mikktspace = r->tangents == TANGENTS_MIKKTSPACE;
    fault why;
    film out = {j->frames,   r->api, j->on_gpu ? &gpu : NULL, j->app->context, show_progress,
                show_notice, j->app};
    return film_show(&j->figure, &j->show, &out, &why) || refuse(j, why.text);
}

/* Drawing can take minutes, so a mistyped folder is refused before it. */
static bool check_output(job *j)
{
    const char *path = j->request.output;
    const bool writable = may_create(path);
    if (!writable)
        app_refuse(j->app, "%s: cannot write it: %s", path, strerror(errno));
    return writable;
}

/* One character's graph is recorded to the end of what is drawn. A crowd shares one recording. */
static bool record_graph(job *j)
{
    const render_request *r = &j->request;
    sinew_record_options recording = sinew_record_defaults();
    if (r->duration > 0 || (!r->animated && !r->crowd))
        recording.duration = (float)(fmax(r->time, 0) + r->duration);
    recording.in_place = r->crowd > 0;
    return subject_record_graph(j->app, &j->subject, &r->graph, recording);
}

static int render(job *j)
{
    const render_request *r = &j->request;
    j->show = (show){.crowd = r->crowd,
                     .seed = r->seed,
                     .fade = (float)r->fade,
                     .yaw = (float)r->yaw * DEGREE,
                     .pitch = (float)r->pitch * DEGREE,
                     .aspect = (float)r->width / (float)r->height};
    if (!check_output(j) || !subject_open(j->app, j->app->files.items[0], &j->subject) ||
        !record_graph(j) || (j->subject.info->vertex_count == 0 && !give_bones(j)) ||
        !choose_clips(j) || !choose_times(j) || !choose_deformation(j) || !stage(j) || !shoot(j))
        return EXIT_FAILED;
    float frame_seconds = j->show.duration / (float)j->show.frame_count;
    defer_interrupts();
    return sinew_pixels_save(j->app->context, j->frames, j->show.frame_count, frame_seconds,
                             r->output)
               ? EXIT_OK
               : app_fail(j->app);
}

int command_render(app *a)
{
    job j = {.app = a};
    int status = parse_render_request(a, &j.request);
    if (status == CARRY_ON)
        status = render(&j);
    free(j.rgba);
    free(j.frames);
    mikktspace_close(&j.mikktspace);
    figure_close(&j.figure);
    show_close(&j.show);
    free(j.show.motions);
    subject_close(&j.subject);
    return status;
}
