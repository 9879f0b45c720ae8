#include "formats/bvh/bvh.h"
#include "formats/collada/collada.h"
#include "formats/fbx/fbx.h"
#include "formats/gltf/gltf.h"
#include "formats/iqm/iqm.h"
#include "formats/md2/md2.h"
#include "formats/sinew.h"
#include "io/path.h"
#include "io/read.h"
#include "io/text.h"
#include "model/archive.h"

#include <sinew/compile.h>

typedef struct format {
    bool (*detect)(sinew_bytes start);
    bool (*read)(const sinew_source *source);
    const char *extensions[3];
    bool may_swell; /* as packed clips rightly do, so that max_keys is its only bound */
} format;

static const format formats[] = {
    {sinew_is_model_file, sinew_model_file_read, {".sinew"}, true},
    {sinew_gltf_detect, sinew_gltf_read, {".gltf", ".glb", ".vrm"}},
    {sinew_fbx_detect, sinew_fbx_read, {".fbx"}},
    {sinew_md2_detect, sinew_md2_read, {".md2"}},
    {sinew_iqm_detect, sinew_iqm_read, {".iqm"}},
    {sinew_bvh_detect, sinew_bvh_read, {".bvh"}},
    {sinew_collada_detect, sinew_collada_read, {".dae"}},
};

#define FORMAT_NAMES "glTF, FBX, MD2, IQM, BVH, COLLADA, .sinew"

/* By content; failing that by extension, so that a damaged file hears its own reader's reason. */
static const format *recognise(const sinew_source *source)
{
    for (size_t i = 0; i < SINEW_COUNT(formats); i++)
        if (formats[i].detect(source->bytes))
            return &formats[i];
    for (size_t i = 0; i < SINEW_COUNT(formats); i++)
        for (size_t k = 0; k < SINEW_COUNT(formats[i].extensions); k++)
            if (formats[i].extensions[k] &&
                sinew_path_has_extension(source->path, formats[i].extensions[k]))
                return &formats[i];
    return NULL;
}

static bool read_source(sinew_source *source)
{
    if (!sinew_decode_text(source->scratch, source->bytes, &source->bytes))
        return false;
    if (source->bytes.size == 0)
        return sinew_fail(source->context, "the file is empty");
    const format *found = recognise(source);
    if (!found)
        return sinew_fail_as(source->context, SINEW_ERROR_UNSUPPORTED,
                             "it is not in a format that sinew reads (" FORMAT_NAMES ")");
    return found->may_swell ? found->read(source) : sinew_source_run(*source, found->read);
}

sinew_scene *sinew_scene_read(sinew_context *context, sinew_bytes contents, const char *path,
                              const sinew_load_options *options)
{
    sinew_load_options own = sinew_load_defaults();
    sinew_adopt(&own, options);
    sinew_arena scratch = {.context = context};
    sinew_source source = {context, &scratch, sinew_scene_create(context), path, contents, &own};

    context->file = path;
    bool ok = (source.scene && read_source(&source)) || sinew_blame(context, "%s", path);
    context->file = NULL;
    sinew_arena_release(&scratch);
    if (!ok)
        sinew_scene_destroy(source.scene);
    return ok ? source.scene : NULL;
}

sinew_scene *sinew_scene_load(sinew_context *context, const char *path,
                              const sinew_load_options *options)
{
    sinew_arena scratch = {.context = context};
    sinew_bytes contents;
    sinew_scene *scene = NULL;
    if (sinew_read_file(&scratch, path, &contents))
        scene = sinew_scene_read(context, contents, path, options);
    else
        sinew_prefix_error(context, "%s", path);
    sinew_arena_release(&scratch);
    return scene;
}

sinew_model *sinew_model_load(sinew_context *context, const char *path,
                              const sinew_load_options *options)
{
    sinew_arena arena = {.context = context};
    sinew_bytes contents;
    sinew_model *model = NULL;
    if (!sinew_read_file(&arena, path, &contents)) {
        sinew_arena_release(&arena);
    } else if (sinew_is_model_file(contents)) {
        model = sinew_model_adopt(&arena, contents);
    } else {
        sinew_scene *scene = sinew_scene_read(context, contents, path, options);
        sinew_arena_release(&arena);
        if (!scene)
            return NULL;
        model = sinew_scene_compile(context, scene);
        sinew_scene_destroy(scene);
    }
    if (!model)
        sinew_prefix_error(context, "%s", path);
    return model;
}
