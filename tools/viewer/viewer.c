/* The window's life: it sleeps until something happens, and draws the picture only if that changed.
 */
#include "viewer.h"

#include "common/interrupt.h"
#include "common/words.h"
#include "keys.h"
#include "panels/panels.h"
#include "timing/clock.h"
#include "view.h"

#include <stdlib.h>

/* How long to sleep: before a look at the files, while a task runs, and between frames. */
#define IDLE_SECONDS 0.1
#define WORKING_SECONDS 0.03
#define SHORTEST_FRAME (1.0 / 240)
#define LONGEST_STEP 0.5
#define FRAMES_A_SECOND 25
#define LONGEST_RECORDING 20
/* Controls take a few frames to settle after an event. */
enum { SETTLING_FRAMES = 3 };

cast viewer_cast(viewer *v)
{
    const display *d = &v->stage.display;
    const baking *b = v->bakery.latest;
    const bool has_bake = b || v->puppet.asset->subject.bake;
    scene_kind kind = SCENE_SOLO;
    if (b && d->compares && v->panels.tab == TAB_BAKE && !b->source->is_bare)
        kind = SCENE_COMPARISON;
    else if (d->crowd == CROWD_LIVE || (d->crowd == CROWD_BAKED && has_bake))
        kind = SCENE_CROWD;
    return (cast){kind, &v->puppet, b};
}

static float one_loop(const puppet *p)
{
    const playback *clock = &p->playback;
    const float lap =
        playback_length(clock, p->asset) * (clock->mode == SINEW_PLAY_PING_PONG ? 2.0f : 1.0f);
    return puppet_graph(p) ? 4 : fminf(lap / fmaxf(fabsf(clock->speed), 1e-3f), LONGEST_RECORDING);
}

void viewer_record(viewer *v, const char *stem, const char *extension, float seconds,
                   uint32_t height)
{
    const picture *shown = &v->stage.picture;
    if (!v->puppet.asset || shown->height == 0 || recorder_is_busy(&v->recorder))
        return;
    const bool is_still = strcmp(extension, ".png") == 0;
    const float duration = is_still ? 0 : seconds > 0 ? seconds : one_loop(&v->puppet);
    const uint32_t count = (uint32_t)fmaxf(roundf(duration * FRAMES_A_SECOND), 1);
    height = height > 0 ? height : shown->height;
    const uint32_t width = shown->width * height / shown->height / 2 * 2;
    char *name = *stem ? expand_home(stem) : files_stem(&v->files);
    if (find_extension(name, ".png|.gif|.webp") >= 0)
        *strrchr(name, '.') = '\0';
    fault why;
    if (!recorder_start(&v->recorder, name, extension, count, duration / (float)count,
                        width > 2 ? width : 2, height, &why))
        notice_complain(&v->notice, &why);
    else if (!is_still && !puppet_graph(&v->puppet))
        playback_seek(&v->puppet.playback, v->puppet.asset,
                      v->puppet.playback.speed < 0 ? INFINITY : 0);
    free(name);
}

static bool tend_recorder(viewer *v)
{
    task *t = &v->recorder.writing;
    if (!task_has_finished(t))
        return false;
    if (t->succeeded)
        notice_tell(&v->notice, "Saved %s", ((const reel *)t->data)->path);
    else if (!t->cancelled)
        notice_complain(&v->notice, &t->why);
    recorder_clear(&v->recorder);
    return true;
}

static bool tend_bakery(viewer *v)
{
    bakery *b = &v->bakery;
    display *d = &v->stage.display;
    asset *a = v->puppet.asset;
    const bool ended = bakery_tend(b, a, &v->notice),
               lacks_bake = a && d->crowd == CROWD_BAKED && !b->latest && !a->subject.bake;
    if (ended) {
        stage_strike(&v->stage);
        v->generation++;
    }
    if (lacks_bake && ended)
        d->crowd = CROWD_NONE;
    else if (lacks_bake && !b->task.data)
        bakery_bake_in_memory(b, a);
    return ended;
}

/* Returns whether there is anything new to show. */
static bool tend(viewer *v)
{
    text_list *dropped = &v->window.dropped;
    files_request(&v->files, (const char *const *)dropped->items, dropped->count, INTENT_DROP);
    text_list_clear(dropped);
    const bool loaded = files_tend(v), baked = tend_bakery(v), saved = tend_recorder(v);
    v->is_stale = v->is_stale || loaded || baked;
    return notice_expire(&v->notice) || loaded || baked || saved;
}

static bool is_playing(const viewer *v)
{
    return v->puppet.playback.playing && !v->recorder.reel && !window_is_hidden(&v->window) &&
           (puppet_moves(&v->puppet) || (v->puppet.asset && v->stage.display.crowd != CROWD_NONE));
}

static bool is_working(const viewer *v)
{
    return v->files.task.data || v->files.graph_task.data || v->bakery.task.data ||
           recorder_is_busy(&v->recorder);
}

static void show_frame(viewer *v)
{
    window *w = &v->window;
    window_begin_frame(w);
    for (const input *event = w->inputs; event < w->inputs + w->taken; event++) {
        const bool may_change_picture = event->kind != INPUT_MOVE || w->buttons_held;
        v->is_stale = v->is_stale || (may_change_picture && !v->panels.browser.is_open);
        obey_key(v, event);
    }
    show_panels(v);
    window_end_frame(w);
}

static void run(viewer *v)
{
    uint32_t frames_owed = 0;
    bool was_playing = false;
    for (double before = seconds_now(); !window_is_closing(&v->window) && !was_interrupted();) {
        const bool hurries = is_playing(v) || v->recorder.reel || frames_owed > 0;
        const bool touched =
            window_wait(&v->window, hurries         ? before + SHORTEST_FRAME - seconds_now()
                                    : is_working(v) ? WORKING_SECONDS
                                                    : IDLE_SECONDS);
        if (tend(v) || touched)
            frames_owed = SETTLING_FRAMES;
        const double now = seconds_now();
        if (is_playing(v) && was_playing) {
            puppet_advance(&v->puppet, fmin(now - before, LONGEST_STEP));
            v->frame_seconds += (now - before - v->frame_seconds) * fmin(4 * (now - before), 1);
            v->is_stale = true;
        }
        was_playing = is_playing(v);
        before = now;
        if (was_playing || v->is_stale || is_working(v) || frames_owed > 0)
            show_frame(v);
        frames_owed -= frames_owed > 0;
    }
}

static void take_request(viewer *v, const view_request *r)
{
    v->files.options = r->load;
    v->files.first_clip = r->clip;
    v->files.task.thread_count = v->bakery.task.thread_count = r->thread_count;
    v->recorder.writing.thread_count = r->thread_count;
    v->files.graph_task.thread_count = 1;
    v->files.task.limits = v->files.graph_task.limits = v->bakery.task.limits =
        v->recorder.writing.limits = &r->limits;
    v->puppet.playback.playing = !r->paused;
    v->bakery.budget_percent = 0.1f;
    v->bakery.has_budget = true;
    v->panels = panel_memory_start();
    files_request(&v->files, r->paths, r->path_count, INTENT_OPEN);
    if (v->files.queued.count == 0)
        files_request(&v->files, (const char *[]){""}, 1, INTENT_OPEN);
    if (r->graph)
        files_open_graph(&v->files, r->graph);
}

static void hear_warning(void *user, const char *message)
{
    text_list_add_new(&((viewer *)user)->files.warnings, message);
}

bool view_in_window(const view_request *request, fault *why)
{
    viewer *v = small_block(1, sizeof *v);
    sinew_context_options options = request->limits;
    options.workers = request->workers;
    options.warn = hear_warning;
    options.user = v;
    v->context = sinew_context_create(&options);
    defer_interrupts();
    take_request(v, request);
    bool ok = v->context ? window_connect(why) : FAULT(why, "out of memory");
    if (ok) {
        files_tend(v); /* so that it loads while the driver starts */
        ok = window_open(&v->window, request->width, request->height, request->scale, why);
    }
    if (ok) {
        ok = stage_open(&v->stage, v->context, why);
        if (ok)
            run(v);
        panel_memory_close(&v->panels);
        stage_close(&v->stage);
    }
    window_close(&v->window);
    recorder_clear(&v->recorder);
    bakery_close(&v->bakery);
    files_close(&v->files);
    puppet_release(&v->puppet);
    sinew_context_destroy(v->context);
    free(v);
    return ok;
}
