/* Reading a bake's folder. */
#include "io/read.h"
#include "bake/files/files.h"
#include "bake/targets/foreign.h"
#include "formats/gltf/gltf.h"
#include "io/path.h"

#include <sinew/compile.h>

static sinew_model *read_mesh(sinew_context *context, const char *name, bake_origin origin)
{
    sinew_arena scratch = {.context = context};
    sinew_load_options options = sinew_load_defaults();
    options.root = origin.root;
    sinew_source source = {
        .context = context, .scratch = &scratch, .path = origin.manifest, .options = &options};
    sinew_model *model = NULL;
    if (sinew_source_read_linked(&source, name, &source.bytes)) {
        source.scene = sinew_scene_create(context);
        model = source.scene && sinew_source_run(source, sinew_gltf_read)
                    ? sinew_scene_compile(context, source.scene)
                    : NULL;
        if (!model)
            sinew_prefix_error(context, "%s", name);
    }
    sinew_scene_destroy(source.scene);
    sinew_arena_release(&scratch);
    return model;
}

/* Engines read these from the manifest in scripts, and from the table in shaders. NULL for none. */
static const char *find_difference(const sinew_bake_clip_info *stated, const vat_clip *own)
{
    return stated->first_frame != (uint32_t)own->first_frame   ? "first_frame"
           : stated->frame_count != (uint32_t)own->frame_count ? "frames"
           : stated->clip->end != own->end                     ? "end"
           : stated->clip->period != own->period               ? "period"
           : stated->clip->loops != (own->loops != 0)          ? "loops"
           : stated->uneven != (own->uneven != 0)              ? "times"
                                                               : NULL;
}

/* The textures were allocated by what the manifest says, so the table must say the same. */
static bool open_table(sinew_bake *bake)
{
    const sinew_vat stated = bake->vat, *vat = &bake->vat;
    if (!sinew_vat_open(bake->arena.context, &bake->vat))
        return false;
    if (vat->socket_count != stated.socket_count || vat->clip_count != bake->info.clip_count)
        return sinew_fail(bake->arena.context,
                          "the table and " BAKE_MANIFEST " are of different bakes");
    for (uint32_t i = 0; i < vat->clip_count; i++) {
        const char *field = find_difference(&bake->clips[i], vat_clip_of(vat, i));
        if (field)
            return sinew_fail(bake->arena.context,
                              BAKE_MANIFEST ": clip %u: \"%s\" is not as in the table, which is "
                                            "what plays; bake again to change it",
                              i, field);
    }
    return true;
}

static bool attach_mesh(sinew_bake *bake, const char *name, bake_origin origin)
{
    bake->model = read_mesh(bake->arena.context, name, origin);
    if (!bake->model || (bake->foreign && !sinew_foreign_read(bake, bake->model, origin)))
        return false;
    sinew_vat_change_axes(&bake->vat, sinew_axes_invert(bake->axes));
    return sinew_bake_attach(bake, bake->model) || sinew_blame(bake->arena.context, "%s", name);
}

static bool allocate(sinew_bake *bake, sinew_bake *spent)
{
    if (spent && vat_textures_bytes(&spent->vat) == vat_textures_bytes(&bake->vat)) {
        bake->texels = spent->texels;
        spent->texels = NULL;
    }
    return sinew_bake_allocate_texels(bake);
}

sinew_bake *sinew_bake_read(sinew_context *context, const char *folder, const char *root,
                            sinew_bake *spent)
{
    sinew_arena scratch = {.context = context};
    const bake_origin origin = {sinew_path_join(&scratch, folder, BAKE_MANIFEST), root};
    sinew_bake *bake = origin.manifest ? sinew_bake_begin(context) : NULL;
    bake_files files;
    bool ok = bake && sinew_manifest_read(&scratch, origin, bake, &files) &&
              allocate(bake, spent) && sinew_texels_read(bake, &files, origin) &&
              open_table(bake) && attach_mesh(bake, files.mesh, origin);
    sinew_arena_release(&scratch);
    if (!ok)
        sinew_bake_destroy(bake);
    return ok ? bake : NULL;
}

sinew_bake *sinew_bake_load(sinew_context *context, const char *folder,
                            const sinew_load_options *options)
{
    sinew_load_options own = sinew_load_defaults();
    sinew_adopt(&own, options);
    if (!context->options.files.open)
        sinew_folder_recover(folder, BAKE_MANIFEST);
    sinew_bake *bake = sinew_bake_read(context, folder, own.root, NULL);
    if (!bake)
        sinew_prefix_error(context, "%s", folder);
    return bake;
}
