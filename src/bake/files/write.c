/* Writing a bake's folder whole: into a hidden one, from which it is read back and measured. */
#include "bake/files/files.h"
#include "bake/make/baker.h"
#include "formats/gltf/gltf.h"
#include "io/path.h"

typedef struct bake_writer {
    sinew_context *context;
    sinew_arena scratch;
    staged_folder folder;
    name_list old; /* the files of the bake that is there now */
    bake_files files;
    const char *manifest; /* its path in the staging folder */
} bake_writer;

static bool append_names(sinew_arena *arena, name_list *names, const name_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (!SINEW_PUSH(arena, names, more->items[i]))
            return false;
    return true;
}

/* The manifest comes first: a folder that has one has the whole bake. */
static bool list_files(sinew_arena *arena, const sinew_bake *bake, const bake_files *files,
                       name_list *names)
{
    bool ok = SINEW_PUSH(arena, names, BAKE_MANIFEST) && SINEW_PUSH(arena, names, files->mesh) &&
              SINEW_PUSH(arena, names, files->table) && append_names(arena, names, &files->extras);
    for (int i = 0; ok && i < SINEW_VAT_TEXTURES; i++)
        ok = append_names(arena, names, &files->layers[i]);
    for (uint32_t i = 0; ok && i < bake->info.lod_count; i++) {
        const char *name = sinew_arena_string(arena, bake->info.lods[i].file);
        ok = name && SINEW_PUSH(arena, names, name);
    }
    return ok;
}

static bool find_old_files(bake_writer *w)
{
    if (!w->folder.has_files)
        return true;
    const char *manifest = sinew_path_join(&w->scratch, w->folder.path, BAKE_MANIFEST);
    sinew_bake *old = manifest ? sinew_bake_begin(w->context) : NULL;
    bake_files files;
    bool ok = old && sinew_manifest_read(&w->scratch, (bake_origin){manifest}, old, &files) &&
              list_files(&w->scratch, old, &files, &w->old);
    sinew_bake_destroy(old);
    return ok || sinew_blame(w->context, "%s: it is left alone, as it has files and is no bake",
                             w->folder.path);
}

static bool write_files(bake_writer *w, const baker *b, const draft *d)
{
    w->files = (bake_files){.mesh = "mesh.glb"};
    w->manifest = sinew_path_join(&w->scratch, w->folder.staging, BAKE_MANIFEST);
    const char *mesh_path =
        w->manifest ? sinew_bake_path(&w->scratch, w->manifest, w->files.mesh) : NULL;
    if (b->target) {
        d->bake->info.target = b->target->name;
        d->bake->axes = b->target->axes;
    }
    if (!mesh_path ||
        !sinew_gltf_write(w->context, d->mesh, true, sinew_save_defaults().max_error, mesh_path) ||
        !sinew_lods_write(d->bake, d->mesh, b->options.lod_count, w->manifest))
        return false;
    sinew_vat_change_axes(&d->bake->vat, d->bake->axes);
    /* This manifest only serves to read the rest back. */
    return sinew_texels_write(&w->scratch, d->bake, &w->files, w->manifest) &&
           (!b->foreign ||
            sinew_foreign_write(&w->scratch, d->bake, d->mesh, &w->files, w->manifest)) &&
           sinew_manifest_write(d->bake, &w->files, w->manifest);
}

static verdict stage(bake_writer *w, baker *b, sinew_bake **bake)
{
    draft d;
    bool written =
        sinew_baker_draft(b, &d) && (write_files(w, b, &d) || sinew_folder_blame(&w->folder));
    sinew_scene_destroy(d.mesh);
    *bake = written ? sinew_bake_read(w->context, w->folder.staging, NULL, d.bake) : NULL;
    sinew_bake_destroy(d.bake);
    if (written && !*bake && w->context->status != SINEW_ERROR_CANCELLED)
        sinew_prefix_error(w->context, "%s: cannot read back the bake", w->folder.path);
    return sinew_baker_judge(b, &d, *bake);
}

static bool finish(bake_writer *w, const bake_target *target, const sinew_bake *bake)
{
    const target_job job = {&w->scratch, bake, &w->files, w->folder.staging};
    return (((!target || !target->add_files || target->add_files(&job)) &&
             sinew_manifest_write(bake, &w->files, w->manifest)) ||
            sinew_folder_blame(&w->folder)) &&
           list_files(&w->scratch, bake, &w->files, &w->folder.names) &&
           sinew_folder_commit(&w->folder, &w->old);
}

static verdict attempt(baker *b, const char *folder, sinew_bake **bake)
{
    bake_writer w = {b->context, {.context = b->context}};
    *bake = NULL;
    verdict outcome =
        sinew_folder_begin(&w.scratch, folder, BAKE_MANIFEST, &w.folder) && find_old_files(&w)
            ? stage(&w, b, bake)
            : BAKE_FAILS;
    if (outcome == BAKE_HOLDS && !finish(&w, b->target, *bake))
        outcome = BAKE_FAILS;
    if (outcome != BAKE_HOLDS)
        sinew_bake_destroy(*bake);
    sinew_folder_end(&w.folder);
    sinew_arena_release(&w.scratch);
    return outcome;
}

sinew_bake *sinew_bake_write(sinew_context *context, const sinew_model *model, const char *folder,
                             const sinew_bake_options *options)
{
    const char *name = options && options->target ? options->target : "none";
    const bake_target *target = sinew_find_target(name);
    if (!target && strcmp(name, "none") != 0) {
        sinew_set_error(context, SINEW_ERROR_DATA, "there is no target \"%s\"", name);
        return NULL;
    }
    /* Files go to the file system, so they are read back from it and not through callbacks. */
    const sinew_context_options usual = context->options;
    context->options.files = (sinew_files){0};
    context->options.reading = NULL;
    baker b;
    sinew_bake *bake = NULL;
    verdict outcome =
        sinew_baker_open(context, model, options, target, &b) ? BAKE_AGAIN : BAKE_FAILS;
    while (outcome == BAKE_AGAIN)
        outcome = attempt(&b, folder, &bake);
    sinew_baker_close(&b);
    context->options = usual;
    return outcome == BAKE_HOLDS ? bake : NULL;
}
