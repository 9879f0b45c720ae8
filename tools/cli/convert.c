/* sinew convert */
#include "clips.h"
#include "common/interrupt.h"
#include "common/system.h"
#include "edits.h"
#include "graphs.h"
#include "info.h"
#include "keying.h"
#include "print.h"

#include <stdlib.h>

typedef struct request {
    const char *output, *graph;
    word_list clips;
    edit_request edits;
    sinew_budget max_error; /* 0 until given */
    int pack;               /* its place in "small|fast|none", or -1 */
    keying keying;
} request;

static bool add_motion(app *a, sinew_scene **scene, const char *path)
{
    sinew_scene *motion = app_load_scene(a, path);
    if (!motion)
        return false;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
               *dot = strrchr(name, '.');
    char title[256];
    snprintf(title, sizeof title, "%.*s",
             (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
    bool ok =
        replace_scene(a, scene, sinew_scene_merge_clips(a->context, *scene, motion, title), path);
    sinew_scene_destroy(motion);
    return ok;
}

static const char *name_clip(const void *scene, uint32_t clip)
{
    return sinew_clip_describe(sinew_scene_clip(scene, clip))->name;
}

static bool select_clips(app *a, sinew_scene **scene, word_list words)
{
    const char *path = a->files.items[0];
    uint32_t count;
    uint32_t *clips = find_clips(
        a, &(clip_list){path, sinew_scene_counts(*scene)->clips, name_clip, *scene}, words, &count);
    bool ok =
        clips &&
        replace_scene(a, scene, sinew_scene_select_clips(a->context, *scene, clips, count), path);
    free(clips);
    return ok;
}

static void print_summary(const sinew_scene *scene, const char *output)
{
    const sinew_counts *counts = sinew_scene_counts(scene);
    printf("Wrote ");
    print_text(stdout, output);
    printf(", %s: %s, %s, %s, %s.\n", format_bytes(facts_of(output).size).text,
           format_count(counts->joints, "joint", "joints").text,
           format_count(counts->meshes, "mesh", "meshes").text,
           format_count(counts->materials, "material", "materials").text,
           format_count(counts->clips, "clip", "clips").text);
}

static void print_clips(const sinew_model *model)
{
    const sinew_model_info *info = sinew_model_describe(model);
    int width = text_width("clip");
    for (uint32_t i = 0; i < info->counts.clips; i++) {
        int own = text_width(sinew_clip_describe(sinew_model_clip(model, i))->name);
        width = own > width ? own : width;
    }
    if (info->counts.clips > 0)
        printf("\n  %-*s  %-5s  %8s  %7s  %s\n", width, "clip", "form", "size", "ratio",
               "largest error");
    for (uint32_t i = 0; i < info->counts.clips; i++) {
        const sinew_clip *clip = sinew_model_clip(model, i);
        const sinew_clip_storage *storage = sinew_clip_describe_storage(clip);
        printf("  ");
        print_column(*sinew_clip_describe(clip)->name ? sinew_clip_describe(clip)->name : "-",
                     width);
        printf("  %-5s  %8s  %5.1f:1  %s", packing_names[storage->packing],
               format_bytes(storage->bytes).text,
               storage->bytes ? (double)storage->source_bytes / (double)storage->bytes : 1,
               format_error(storage->error, info->size).text);
        if (storage->packing != SINEW_PACK_NONE && sinew_clip_track_count(clip) > 0)
            printf("; %s keyed",
                   format_count(sinew_clip_track_count(clip), "track stays", "tracks stay").text);
        putchar('\n');
    }
}

static int write_model(app *a, const sinew_scene *scene, const sinew_blueprint *graph,
                       const request *r)
{
    sinew_pack_options options = sinew_pack_defaults();
    options.packing = r->pack == 2   ? SINEW_PACK_NONE
                      : r->pack == 1 ? SINEW_PACK_FAST
                                     : SINEW_PACK_SMALL;
    options.max_error = r->max_error;
    sinew_model *model = sinew_scene_pack(a->context, scene, &options);
    if (!model)
        return app_blame(a, a->files.items[0]);
    app_progress(a, "", 1);
    sinew_save_options saving = sinew_save_defaults();
    saving.graph = graph;
    int status = sinew_model_save(a->context, model, r->output, &saving) ? EXIT_OK : app_fail(a);
    if (status == EXIT_OK) {
        print_summary(scene, r->output);
        print_edit_report(&r->edits);
        print_clips(model);
    }
    sinew_model_destroy(model);
    return status;
}

static int write_gltf(app *a, const sinew_scene *scene, const request *r)
{
    sinew_save_options options = sinew_save_defaults();
    if (r->max_error.amount > 0)
        options.max_error = r->max_error;
    options.per_bone_clips = r->edits.per_bone_clips;
    if (!sinew_scene_save(a->context, scene, r->output, &options))
        return app_fail(a);
    print_summary(scene, r->output);
    print_edit_report(&r->edits);
    return EXIT_OK;
}

static int convert(app *a, sinew_scene **scene, const sinew_blueprint *graph, request *r)
{
    for (uint32_t i = 1; i < a->files.count; i++)
        if (!add_motion(a, scene, a->files.items[i]))
            return EXIT_FAILED;
    if (r->clips.count > 0 && !select_clips(a, scene, r->clips))
        return EXIT_FAILED;
    if (!key_scene(a, &r->keying, r->graph, &graph, scene))
        return EXIT_FAILED;
    if (!make_edits(a, scene, &r->edits))
        return EXIT_FAILED;
    defer_interrupts();
    const bool as_model = find_extension(r->output, ".sinew") == 0;
    if (graph && !as_model)
        app_warn(a, "glTF holds no graph, so this one is left out; -o NAME.json writes it");
    else if (graph && r->edits.scale != 1)
        app_warn(a, "--scale leaves any lengths and speeds in the graph as they are");
    return as_model ? write_model(a, *scene, graph, r) : write_gltf(a, *scene, r);
}

/* The one of --graph, or else any that the first file holds. */
static bool find_graph(app *a, const request *r, loaded_graph *g)
{
    const char *path = a->files.items[0];
    if (r->graph || find_extension(path, ".sinew") < 0)
        return !r->graph || graph_load(a, r->graph, g);
    g->holder = app_load_model(a, path);
    if (!g->holder || !sinew_model_describe(g->holder)->has_graph)
        return g->holder != NULL;
    g->blueprint = sinew_model_to_blueprint(a->context, g->holder);
    if (!g->blueprint)
        app_blame(a, path);
    return g->blueprint != NULL;
}

static int write_graph(app *a, const request *r)
{
    loaded_graph g;
    int status = EXIT_FAILED;
    if (graph_load(a, a->files.items[0], &g)) {
        defer_interrupts();
        status = sinew_blueprint_save(a->context, g.blueprint, r->output) ? EXIT_OK : app_fail(a);
    }
    graph_close(&g);
    return status;
}

int command_convert(app *a)
{
    request r = {.edits = no_edits, .pack = -1};
    const flag flags[] = {
        {"-o", "OUT", "the .glb, .gltf or .sinew to write, or the .json of a .sinew's graph",
         .required = true, .text = &r.output},
        {"--clip", "C", "keep a clip, by name or 0-based index; repeat for more (default: all)",
         .texts = &r.clips},
        EDIT_FLAGS(r.edits),
        {"--max-error", "E", "as 0.1mm or 0.01% (default: 0.005% for small clips, else 0.01%)",
         .budget = &r.max_error},
        {"--pack", "small|fast|none",
         "the clips of a .sinew: for size, for speed, or exact (default: small)",
         .choice = &r.pack},
        {"--graph", "FILE", "a graph to bake, or for the .sinew to hold (default: any of FILE's)",
         .text = &r.graph},
        KEYING_FLAGS(r.keying),
        {0},
    };
    int status =
        app_start(a, &(usage){"convert", "FILE [MORE_CLIPS...]", 1, UINT32_MAX,
                              "Writes a character as one glTF or .sinew file.\nFurther files add "
                              "their clips, by joint name.",
                              "sinew convert hero.fbx walk.fbx run.fbx -o hero.glb", flags});
    status = status == CARRY_ON ? check_keying(&r.keying) : status;
    status = status == CARRY_ON ? check_edit_request(&r.edits, r.output) : status;
    if (status != CARRY_ON)
        return status;
    if (find_extension(r.output, ".json") == 0 && find_extension(a->files.items[0], ".sinew") == 0)
        return a->files.count == 1 && !r.graph && !r.clips.count && r.keying.step == 0 &&
                       !wants_edits(&r.edits)
                   ? write_graph(a, &r)
                   : misuse("convert", "a graph is written whole and unedited, from one file");
    if (find_extension(r.output, ".glb|.gltf|.sinew") < 0)
        return misuse("convert", "-o takes a name that ends in .glb, .gltf or .sinew, not '%s'",
                      r.output);
    if ((r.pack >= 0 || (r.graph && r.keying.step == 0)) && find_extension(r.output, ".sinew") < 0)
        return misuse("convert", "%s is for a .sinew file",
                      r.pack >= 0 ? "--pack" : "without --bake-step, --graph");

    loaded_graph g = {0};
    sinew_scene *scene = find_graph(a, &r, &g) ? app_load_scene(a, a->files.items[0]) : NULL;
    status = scene ? convert(a, &scene, g.blueprint, &r) : EXIT_FAILED;
    if (status == EXIT_OK)
        print_keying(&r.keying);
    sinew_scene_destroy(scene);
    graph_close(&g);
    return status;
}
