#include "viewer.h"

#include "common/words.h"

#include <stdlib.h>

void files_open_graph(files *f, const char *path)
{
    free(f->graph_path);
    f->graph_path = path ? text_format("%s", path) : NULL;
    f->graph_is_due = f->graph_is_new = path != NULL;
    *f->graph_error.text = '\0';
    text_list_clear(&f->graph_warnings);
    watch_clear(&f->graph_watch);
    task_cancel(&f->graph_task);
}

static void queue_path(files *f, const char *path)
{
    char *own = text_format("%s", strcmp(path, "bake.json") == 0 ? "." : path);
    size_t length =
        strlen(own) - (strcmp(base_name(own), "bake.json") == 0 ? strlen("bake.json") : 0);
    while (length > 1 && own[length - 1] == '/')
        length--;
    own[length] = '\0';
    text_list_add(&f->queued, own);
    free(own);
}

void files_request(files *f, const char *const *paths, uint32_t count, intent why)
{
    bool is_first = true;
    for (uint32_t i = 0; i < count; i++) {
        if (find_extension(paths[i], ".json") >= 0 &&
            strcmp(base_name(paths[i]), "bake.json") != 0) {
            files_open_graph(f, paths[i]);
            continue;
        }
        if (is_first && (why == INTENT_OPEN || why != f->queued_intent))
            text_list_clear(&f->queued);
        is_first = false;
        f->queued_intent = why;
        queue_path(f, paths[i]);
    }
    if (!is_first && why == INTENT_OPEN)
        task_cancel(&f->task);
}

void files_close_graph(viewer *v)
{
    files_open_graph(&v->files, NULL);
    live_graph_destroy(v->puppet.graph);
    v->puppet.graph = NULL;
    v->stage.trail.count = 0;
}

static void start_loading(viewer *v)
{
    files *f = &v->files;
    const asset *open = v->puppet.asset;
    loading *l = small_block(1, sizeof *l);
    l->intent = f->queued.count > 0 ? f->queued_intent : INTENT_RELOAD;
    l->options = f->options;
    const bool takes_clips =
        open && (l->intent == INTENT_ADD || (l->intent == INTENT_DROP && !open->is_bare));
    for (uint32_t i = 0; (takes_clips || l->intent == INTENT_RELOAD) && i < f->paths.count; i++)
        if (i == 0 || !text_list_has(&f->queued, f->paths.items[i]))
            text_list_add(&l->paths, f->paths.items[i]);
    l->first_new = l->paths.count;
    for (uint32_t i = 0; i < f->queued.count; i++)
        text_list_add(&l->paths, f->queued.items[i]);
    text_list_clear(&f->queued);
    f->needs_reload = f->needs_reload && l->intent != INTENT_RELOAD;
    task_start(&f->task, load_files, l);
}

#define EXCHANGE(type, a, b)                                                                       \
    do {                                                                                           \
        const type kept = (a);                                                                     \
        (a) = (b);                                                                                 \
        (b) = kept;                                                                                \
    } while (0)

static void choose_first_clip(viewer *v, const char *word)
{
    const uint32_t clip = asset_find_clip(v->puppet.asset, word);
    fault why;
    fault_set(&why, "There is no clip \"%s\".", word);
    if (clip != SINEW_NONE)
        puppet_choose_clip(&v->puppet, clip);
    else
        notice_complain(&v->notice, &why);
}

static void show_new_character(viewer *v)
{
    files *f = &v->files;
    char *title = text_format("%s - sinew", files_title(f));
    window_set_title(&v->window, title);
    free(title);
    v->stage.orbit = v->stage.solo_orbit = orbit_start();
    v->stage.needs_framing = true;
    v->stage.display.crowd = CROWD_NONE;
    *v->panels.clip_query = *v->panels.joint_query = *v->panels.morph_query = '\0';
    *v->bakery.folder = *v->panels.save_name = '\0';
    if (!f->graph_is_new)
        files_close_graph(v);
    if (!f->graph_path && v->puppet.asset->has_graph)
        files_open_graph(f, f->paths.items[0]);
    if (f->first_clip)
        choose_first_clip(v, f->first_clip);
    v->panels.reveals_clip = true;
    f->first_clip = NULL;
}

static void take_character(viewer *v, loading *l)
{
    files *f = &v->files;
    const bool is_new = !v->puppet.asset || l->intent == INTENT_OPEN,
               stays_paused = !v->puppet.asset && !v->puppet.playback.playing;
    if (!puppet_wear(&v->puppet, v->context, asset_share(l->result), !is_new)) {
        notice_complain(&v->notice, &(fault){"There is no memory to play it in."});
        return;
    }
    EXCHANGE(text_list, f->paths, l->paths);
    EXCHANGE(text_list, f->warnings, f->task.warnings);
    EXCHANGE(watch, f->watch, f->task.inputs);
    stage_strike(&v->stage);
    bakery_forget(&v->bakery);
    notice_dismiss(&v->notice);
    v->generation++;
    v->puppet.playback.playing = v->puppet.playback.playing && !stays_paused;
    f->graph_is_due = f->graph_path != NULL;
    if (l->intent != INTENT_RELOAD && f->paths.count > 1 &&
        l->newest_clip < v->puppet.asset->subject.clip_count) {
        puppet_choose_clip(&v->puppet, l->newest_clip);
        v->panels.reveals_clip = true;
    }
    if (is_new)
        show_new_character(v);
    if (l->intent == INTENT_RELOAD)
        notice_tell(&v->notice, "Reloaded %s", files_title(f));
    else if (*l->note && !v->notice.is_error)
        notice_tell(&v->notice, "%s", l->note);
}

/* A file that failed is watched, so that mending it opens it, unless another is open. */
static void finish_loading(viewer *v)
{
    files *f = &v->files;
    loading *l = f->task.data;
    if (f->task.succeeded && !f->task.cancelled)
        take_character(v, l);
    else if (!f->task.cancelled)
        notice_complain(&v->notice, &f->task.why);
    if (!v->puppet.asset)
        EXCHANGE(text_list, f->paths, l->paths);
    if (!v->puppet.asset || (l->intent == INTENT_RELOAD && !f->task.succeeded))
        EXCHANGE(watch, f->watch, f->task.inputs);
    loading_destroy(task_clear(&f->task));
}

static void finish_graph(viewer *v)
{
    files *f = &v->files;
    task *t = &f->graph_task;
    live_graph *g = t->data;
    if (!t->cancelled && g->asset == v->puppet.asset) {
        EXCHANGE(watch, f->graph_watch, t->inputs);
        EXCHANGE(text_list, f->graph_warnings, t->warnings);
        f->graph_error = t->succeeded ? (fault){0} : t->why;
        if (t->succeeded) {
            live_graph_restart(g, v->puppet.graph && !f->graph_is_new ? v->puppet.graph : g);
            v->puppet.plays_graph = v->puppet.plays_graph || !v->puppet.graph || f->graph_is_new;
            live_graph *before = v->puppet.graph;
            v->puppet.graph = g;
            v->stage.trail.count = 0;
            g = before;
        }
        if (f->graph_is_new || !t->succeeded)
            v->panels.tab = TAB_GRAPH;
        f->graph_is_new = false;
    }
    task_clear(t);
    live_graph_destroy(g);
}

bool files_tend(viewer *v)
{
    files *f = &v->files;
    const bool may_change = !v->recorder.reel; /* or the film would show two characters */
    const bool loaded = may_change && task_has_finished(&f->task),
               built = task_has_finished(&f->graph_task);
    if (loaded)
        finish_loading(v);
    if (built)
        finish_graph(v);
    f->needs_reload = watch_poll(&f->watch) || f->needs_reload;
    f->graph_is_due = watch_poll(&f->graph_watch) || f->graph_is_due;
    if (!f->task.data && (f->queued.count > 0 || f->needs_reload))
        start_loading(v);
    if (f->graph_is_due && !f->task.data && !f->graph_task.data && v->puppet.asset) {
        f->graph_is_due = false;
        task_start(&f->graph_task, load_graph, live_graph_create(v->puppet.asset, f->graph_path));
    }
    return loaded || built;
}

void files_close(files *f)
{
    task_cancel(&f->task);
    files_open_graph(f, NULL);
    loading_destroy(task_clear(&f->task));
    live_graph_destroy(task_clear(&f->graph_task));
    text_list_clear(&f->queued);
    text_list_clear(&f->warnings);
    text_list_clear(&f->paths);
    watch_clear(&f->watch);
}

const char *files_title(const files *f)
{
    return f->paths.count > 0 && *f->paths.items[0] ? base_name(f->paths.items[0]) : "demo";
}

char *files_stem(const files *f)
{
    return stem_of(files_title(f));
}
