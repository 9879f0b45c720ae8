/* sinew retarget */
#include "clips.h"
#include "common/builder.h"
#include "common/interrupt.h"
#include "retarget_report.h"

#include <stdlib.h>

typedef struct request {
    const char *character, *output, *map;
    const char *references[2]; /* the motion's and the character's */
    word_list clips;
    bool keep_clips, no_plant, json;
} request;

/* All that the command makes, in order. */
typedef struct work {
    sinew_rig_map *map;
    sinew_scene *character;
    sinew_model *models[2]; /* the motion and the character */
    sinew_pose *references[2];
    uint32_t *clips, clip_count;
    sinew_retarget_fit *fits;
    sinew_retarget *retarget;
    sinew_scene *result;
} work;

static const char *name_clip(const void *model, uint32_t clip)
{
    return sinew_clip_describe(sinew_model_clip(model, clip))->name;
}

static clip_list list_clips(const char *path, const sinew_model *model)
{
    return (clip_list){path, sinew_model_describe(model)->counts.clips, name_clip, model};
}

/* From "CLIP" or "CLIP@SECONDS". */
static sinew_pose *make_reference(app *a, const char *path, const sinew_model *model,
                                  const char *word)
{
    const clip_list clips = list_clips(path, model);
    const char *at = strrchr(word, '@');
    char *end = NULL;
    const float seconds = at ? strtof(at + 1, &end) : 0;
    const bool timed = at && end > at + 1 && !*end;
    char *name = build_text("%.*s", timed ? (int)(at - word) : (int)strlen(word), word);
    uint32_t index;
    const bool found = name && find_clip(a, &clips, name, &index);
    if (!name)
        app_out_of_memory(a);
    free(name);
    if (!found)
        return NULL;
    const sinew_clip *clip = sinew_model_clip(model, index);
    const float last = sinew_clip_describe(clip)->end;
    if (timed && !(seconds >= 0 && seconds <= last + 1e-3f)) {
        app_refuse(a, "%s: the reference '%s' is outside its clip, which ends at %g s", path, word,
                   (double)last);
        return NULL;
    }
    sinew_pose *pose = sinew_pose_create(a->context, sinew_model_skeleton(model));
    if (pose)
        sinew_clip_sample(clip, timed ? seconds : 0, pose);
    else
        app_out_of_memory(a);
    return pose;
}

static int load(app *a, const request *r, work *w)
{
    const char *paths[] = {a->files.items[0], r->character};
    w->map = r->map ? sinew_rig_map_load(a->context, r->map) : NULL;
    if (r->map && !w->map)
        return app_fail(a);
    w->models[0] = app_load_model(a, paths[0]);
    w->character = w->models[0] ? app_load_scene(a, paths[1]) : NULL;
    if (!w->character)
        return EXIT_FAILED;
    w->models[1] = sinew_scene_compile(a->context, w->character);
    if (!w->models[1])
        return app_blame(a, paths[1]);
    for (int i = 0; i < 2; i++) {
        w->references[i] =
            r->references[i] ? make_reference(a, paths[i], w->models[i], r->references[i]) : NULL;
        if (r->references[i] && !w->references[i])
            return EXIT_FAILED;
    }
    const clip_list clips = list_clips(paths[0], w->models[0]);
    if (clips.count == 0)
        return app_refuse(a, "%s: it has no clips to retarget", paths[0]);
    w->clips = find_clips(a, &clips, r->clips, &w->clip_count);
    return w->clips ? CARRY_ON : EXIT_FAILED;
}

static bool save(app *a, const sinew_scene *scene, const char *path)
{
    if (find_extension(path, ".sinew") < 0)
        return sinew_scene_save(a->context, scene, path, NULL);
    sinew_model *model = sinew_scene_pack(a->context, scene, NULL);
    app_progress(a, "", 1);
    const bool ok = model && sinew_model_save(a->context, model, path, NULL);
    sinew_model_destroy(model);
    return ok;
}

static int retarget(app *a, const request *r, work *w)
{
    sinew_retarget_options options = sinew_retarget_defaults();
    options.map = w->map;
    options.source_reference = w->references[0];
    options.target_reference = w->references[1];
    sinew_retarget_clip_options clips = sinew_retarget_clip_defaults();
    clips.clips = w->clips;
    clips.clip_count = w->clip_count;
    clips.keep_own = r->keep_clips;
    clips.plant_feet = !r->no_plant;

    w->fits = calloc((size_t)w->clip_count + 1, sizeof *w->fits);
    if (!w->fits)
        return app_out_of_memory(a);
    w->retarget = sinew_retarget_create(a->context, w->models[0], w->models[1], &options);
    if (!w->retarget)
        return app_refuse(a, "%s to %s: %s%s", a->files.items[0], r->character,
                          sinew_context_error(a->context),
                          r->map || sinew_context_status(a->context) != SINEW_ERROR_DATA
                              ? ""
                              : "; pass it with --map FILE");
    w->result = sinew_scene_retarget(a->context, w->character, w->retarget, &clips, w->fits);
    if (!w->result)
        return app_blame(a, a->files.items[0]);
    defer_interrupts();
    if (!save(a, w->result, r->output))
        return app_fail(a);
    const retarget_report report = {w->models[0], w->models[1],  w->retarget, w->result,
                                    w->fits,      w->clip_count, r->output,   a->warnings};
    return print_retarget_report(&report, r->json) ? EXIT_OK : app_out_of_memory(a);
}

static void release(work *w)
{
    sinew_scene_destroy(w->result);
    sinew_retarget_destroy(w->retarget);
    free(w->fits);
    free(w->clips);
    for (int i = 0; i < 2; i++) {
        sinew_pose_destroy(w->references[i]);
        sinew_model_destroy(w->models[i]);
    }
    sinew_scene_destroy(w->character);
    sinew_rig_map_destroy(w->map);
}

int command_retarget(app *a)
{
    request r = {0};
    const flag flags[] = {
        {"--to", "CHARACTER", "the file whose rig is to move", .required = true,
         .text = &r.character},
        {"-o", "OUT", "the .glb, .gltf or .sinew to write", .required = true, .text = &r.output},
        {"--clip", "C", "a clip, by name or 0-based index; repeat for more (default: all)",
         .texts = &r.clips},
        {"--map", "FILE", "JSON that names joints by role or pairs them, where the match is wrong",
         .text = &r.map},
        {"--keep-clips", NULL, "keep the character's own clips too", .on = &r.keep_clips},
        {"--no-plant", NULL, "do not bend the legs to keep planted feet planted",
         .on = &r.no_plant},
        {"--reference", "C[@S]", "a frame in which the motion stands upright (default: found)",
         .text = &r.references[0]},
        {"--to-reference", "C[@S]", "the same for the character", .text = &r.references[1]},
        {"--json", NULL, "print the report as JSON", .on = &r.json},
        {0},
    };
    int status = app_start(
        a, &(usage){"retarget", "MOTION", 1, 1,
                    "Writes a character with the clips of another rig, and says how well they fit.",
                    "sinew retarget jump.bvh --to hero.glb -o hero_jump.glb", flags});
    if (status != CARRY_ON)
        return status;
    if (find_extension(r.output, ".glb|.gltf|.sinew") < 0)
        return misuse("retarget", "-o takes a name that ends in .glb, .gltf or .sinew, not '%s'",
                      r.output);
    work w = {0};
    status = load(a, &r, &w);
    status = status == CARRY_ON ? retarget(a, &r, &w) : status;
    release(&w);
    return status;
}
