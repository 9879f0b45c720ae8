#include "keying.h"

#include "edits.h"
#include "print.h"

#include <math.h>

/* A graph's error is measured against keys this many times closer. */
enum { FINER = 4 };

int check_keying(keying *k)
{
    if (k->step == 0 && (k->range || k->settings.count > 0))
        return misuse("convert", "%s needs --bake-step", k->range ? "--range" : "--set");
    if (parse_range("--range", k->range ? k->range : ":", k->seconds) != CARRY_ON)
        return EXIT_USAGE;
    return check_graph_request("convert", &(graph_request){NULL, k->settings}, false);
}

static bool measure(app *a, keying *k, const sinew_scene *keyed, const sinew_scene *truth)
{
    sinew_model *first = sinew_scene_compile(a->context, keyed),
                *second = first ? sinew_scene_compile(a->context, truth) : NULL;
    bool ok = second != NULL;
    k->size = ok ? sinew_model_describe(first)->size : 0;
    for (uint32_t i = 0; ok && i < sinew_scene_counts(keyed)->clips; i++) {
        sinew_difference found = sinew_difference_defaults();
        ok = sinew_diff(a->context, &(sinew_diff_side){first, NULL, i},
                        &(sinew_diff_side){second, NULL, i}, &found);
        if (ok && found.largest > k->error) {
            k->error = found.largest;
            k->worst_clip = i;
            k->worst_time = found.time;
        }
    }
    sinew_model_destroy(first);
    sinew_model_destroy(second);
    return ok;
}

/* Destroys the scene unless `ok`, and then tells why. */
static sinew_scene *keep_if(app *a, bool ok, sinew_scene *scene)
{
    if (ok)
        return scene;
    app_blame(a, a->files.items[0]);
    sinew_scene_destroy(scene);
    return NULL;
}

static sinew_scene *key_clips(app *a, keying *k, sinew_scene **scene)
{
    if (sinew_scene_counts(*scene)->clips == 0) {
        app_refuse(a, "%s: it has no clips to bake; --graph bakes a graph", a->files.items[0]);
        return NULL;
    }
    if (k->range && !trim_scene(a, scene, "--range", k->seconds))
        return NULL;
    sinew_scene *keyed = sinew_scene_resample_clips(a->context, *scene, k->step, 0, -1);
    return keep_if(a, keyed && measure(a, k, keyed, *scene), keyed);
}

/* The source's own meshes, which a recording has only as the model kept them, with the recording's
 * clip. */
static sinew_scene *with_recording(app *a, const sinew_scene *scene, const sinew_scene *recording)
{
    const sinew_clip *clip = sinew_scene_clip(recording, 0);
    const uint32_t count = sinew_clip_track_count(clip);
    sinew_scene *keyed = sinew_scene_select_clips(a->context, scene, NULL, 0);
    return keep_if(a,
                   keyed && sinew_scene_add_clip(keyed, sinew_clip_describe(clip),
                                                 sinew_clip_track(clip, 0), count) != SINEW_NONE,
                   keyed);
}

static sinew_scene *key_graph(app *a, keying *k, const char *path, const sinew_blueprint *blueprint,
                              const sinew_scene *scene)
{
    sinew_record_options how = sinew_record_defaults();
    how.start = k->seconds[0];
    how.duration = isfinite(k->seconds[1]) ? k->seconds[1] - how.start : -1;
    how.step = k->step;
    sinew_model *model = sinew_scene_compile(a->context, scene);
    sinew_graph *graph = model ? sinew_graph_create(a->context, model, blueprint) : NULL;
    if (!graph)
        app_blame(a, path);
    sinew_scene *recording = graph ? graph_record(a, path, graph, k->settings, how) : NULL;
    how.step /= FINER;
    sinew_scene *finer = recording ? graph_record(a, path, graph, k->settings, how) : NULL;
    sinew_scene *keyed = finer ? with_recording(a, scene, recording) : NULL;
    if (keyed)
        keyed = keep_if(a, measure(a, k, recording, finer), keyed);
    sinew_scene_destroy(finer);
    sinew_scene_destroy(recording);
    sinew_graph_destroy(graph);
    sinew_model_destroy(model);
    return keyed;
}

bool key_scene(app *a, keying *k, const char *path, const sinew_blueprint **graph,
               sinew_scene **scene)
{
    if (k->step == 0)
        return true;
    sinew_scene *keyed = NULL;
    if (!path && k->settings.count == 0) {
        keyed = key_clips(a, k, scene);
    } else if (*graph) {
        keyed = key_graph(a, k, path ? path : a->files.items[0], *graph, *scene);
        *graph = NULL;
    } else {
        app_refuse(a, "%s: it holds no graph for --set; name one with --graph", a->files.items[0]);
    }
    sinew_scene_destroy(*scene);
    *scene = keyed;
    return keyed != NULL;
}

void print_keying(const keying *k)
{
    if (k->step == 0)
        return;
    printf("Baked a key every %g s. Between keys the largest error is %s", k->step,
           format_error(k->error, k->size).text);
    if (k->error > 0)
        printf(", at %.3f s of clip %u", k->worst_time, k->worst_clip);
    puts(".");
}
