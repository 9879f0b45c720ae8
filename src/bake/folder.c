/* A bake's folder: reading it, and writing it whole. */
#include "bake/bake.h"
#include "formats/gltf/gltf.h"
#include "io/path.h"
#include "io/read.h"

#include <sinew/compile.h>

static bool read_mesh(sinew_arena *scratch, sinew_bake *bake, const char *name,
                      const char *manifest_path)
{
    sinew_context *context = scratch->context;
    sinew_load_options options = sinew_load_defaults();
    sinew_source source = {
        .context = context, .scratch = scratch, .path = manifest_path, .options = &options};
    if (!sinew_source_read_linked(&source, name, &source.bytes))
        return false;
    source.scene = sinew_scene_create(context);
    bool ok = source.scene && sinew_gltf_read(&source) &&
              sinew_bake_attach(bake, sinew_scene_compile(context, source.scene));
    sinew_scene_destroy(source.scene);
    return ok || sinew_blame(context, "%s", name);
}

static sinew_bake *read_folder(sinew_context *context, const char *folder)
{
    sinew_arena scratch = {.context = context};
    const char *manifest = sinew_path_join(&scratch, folder, BAKE_MANIFEST);
    sinew_bake *bake = manifest ? sinew_bake_begin(context) : NULL;
    bake_files files;
    bool ok = bake && sinew_manifest_read(&scratch, manifest, bake, &files) &&
              read_mesh(&scratch, bake, files.mesh, manifest) &&
              sinew_bake_allocate_textures(bake) && sinew_pages_read(bake, &files, manifest);
    sinew_arena_release(&scratch);
    if (!ok)
        sinew_bake_destroy(bake);
    return ok ? bake : NULL;
}

sinew_bake *sinew_bake_load(sinew_context *context, const char *folder)
{
    sinew_bake *bake = read_folder(context, folder);
    if (!bake)
        sinew_prefix_error(context, "%s", folder);
    return bake;
}

typedef struct bake_writer {
    sinew_context *context;
    sinew_arena scratch;
    const sinew_model *model;
    sinew_bake_options options;
    staged_folder folder;
    name_list old; /* the files of the bake that is there now */
    bake_files files;
    const char *manifest; /* its path in the staging folder */
} bake_writer;

/* The manifest comes first: a folder that has one has the whole bake. */
static bool list_files(sinew_arena *arena, const bake_files *files, name_list *names)
{
    bool ok = SINEW_PUSH(arena, names, BAKE_MANIFEST) && SINEW_PUSH(arena, names, files->mesh);
    for (int i = 0; i < BAKE_TEXTURE_COUNT; i++)
        for (size_t page = 0; ok && page < files->pages[i].count; page++)
            ok = SINEW_PUSH(arena, names, files->pages[i].items[page]);
    return ok;
}

static bool find_old_files(bake_writer *w)
{
    if (!w->folder.has_files)
        return true;
    const char *manifest = sinew_path_join(&w->scratch, w->folder.path, BAKE_MANIFEST);
    sinew_bake *old = manifest ? sinew_bake_begin(w->context) : NULL;
    bake_files files;
    bool ok = old && sinew_manifest_read(&w->scratch, manifest, old, &files) &&
              list_files(&w->scratch, &files, &w->old);
    sinew_bake_destroy(old);
    return ok || sinew_blame(w->context, "%s: it is left alone, as it has files and is no bake",
                             w->folder.path);
}

static bool name_files(bake_writer *w, const sinew_vat *vat)
{
    static const char *const stems[BAKE_TEXTURE_COUNT] = {"offsets", "normals"};
    const char *extension = w->options.format == SINEW_BAKE_EXR ? "exr" : "bin";
    w->files = (bake_files){.format = w->options.format, .mesh = "mesh.glb"};
    for (int i = 0; i < BAKE_TEXTURE_COUNT; i++) {
        for (uint32_t page = 0, count = vat_page_count(vat); page < count; page++) {
            const char *name =
                count == 1 ? sinew_arena_format(&w->scratch, "%s.%s", stems[i], extension)
                           : sinew_arena_format(&w->scratch, "%s-%u.%s", stems[i], page, extension);
            if (!name || !SINEW_PUSH(&w->scratch, &w->files.pages[i], name))
                return false;
        }
    }
    w->manifest = sinew_path_join(&w->scratch, w->folder.staging, BAKE_MANIFEST);
    return w->manifest && list_files(&w->scratch, &w->files, &w->folder.names);
}

static bool write_files(bake_writer *w, const sinew_bake *bake, const sinew_scene *mesh)
{
    const char *mesh_path = name_files(w, &bake->vat)
                                ? sinew_path_join(&w->scratch, w->folder.staging, w->files.mesh)
                                : NULL;
    return (mesh_path &&
            sinew_gltf_write(w->context, mesh, true, sinew_save_defaults().max_error, mesh_path) &&
            sinew_pages_write(bake, &w->files, w->manifest) &&
            sinew_manifest_write(bake, &w->files, w->manifest)) ||
           sinew_folder_blame(&w->folder);
}

/* What was baked is freed here, before the files are read back. */
static bool stage(bake_writer *w)
{
    sinew_bake *bake = sinew_bake_begin(w->context);
    sinew_scene *mesh = bake && sinew_bake_plan(bake, w->model, &w->options)
                            ? sinew_bake_sample(bake, w->model, &w->options)
                            : NULL;
    bool ok = mesh && write_files(w, bake, mesh);
    sinew_scene_destroy(mesh);
    sinew_bake_destroy(bake);
    return ok;
}

static sinew_bake *verify_and_commit(bake_writer *w)
{
    sinew_bake *bake = read_folder(w->context, w->folder.staging);
    if (!bake && w->context->status != SINEW_ERROR_CANCELLED)
        sinew_prefix_error(w->context, "%s: cannot read back the bake", w->folder.path);
    if (bake && sinew_bake_measure(bake, w->model, &w->options) &&
        (sinew_manifest_write(bake, &w->files, w->manifest) || sinew_folder_blame(&w->folder)) &&
        sinew_folder_commit(&w->folder, &w->old))
        return bake;
    sinew_bake_destroy(bake);
    return NULL;
}

sinew_bake *sinew_bake_write(sinew_context *context, const sinew_model *model,
                             const sinew_bake_options *options, const char *folder)
{
    bake_writer w = {.context = context,
                     .scratch = {.context = context},
                     .model = model,
                     .options = sinew_bake_defaults()};
    sinew_adopt(&w.options, options);
    /* Files go to the file system, so they are read back from it and not through callbacks. */
    sinew_files callbacks = context->options.files;
    context->options.files = (sinew_files){0};

    sinew_bake *bake = NULL;
    if (sinew_folder_begin(&w.scratch, folder, &w.folder) && find_old_files(&w) && stage(&w))
        bake = verify_and_commit(&w);
    sinew_folder_end(&w.folder);
    sinew_arena_release(&w.scratch);
    context->options.files = callbacks;
    return bake;
}
