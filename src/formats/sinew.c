#include "formats/sinew.h"

#include "compile/decompile.h"
#include "graph/schema.h"
#include "io/write.h"
#include "model/archive.h"

#include <sinew/graph.h>

sinew_model *sinew_model_adopt(sinew_arena *arena, sinew_bytes file)
{
    if ((uintptr_t)file.data % FILE_ALIGNMENT != 0) {
        void *aligned = sinew_arena_take(arena, file.size / FILE_ALIGNMENT + 1, FILE_ALIGNMENT);
        if (!aligned) {
            sinew_arena_release(arena);
            return NULL;
        }
        file.data = memcpy(aligned, file.data, file.size);
    }
    return sinew_model_decode(arena, file);
}

bool sinew_model_file_read(const sinew_source *source)
{
    sinew_model *model =
        sinew_model_adopt(&(sinew_arena){.context = source->context}, source->bytes);
    bool ok = model && sinew_decompile(source->scene, model);
    sinew_model_destroy(model);
    return ok;
}

static bool attach_graph(sinew_arena *arena, sinew_model *model, const sinew_blueprint *blueprint)
{
    sinew_graph *graph = sinew_graph_create(arena->context, model, blueprint);
    model->info.has_graph = graph && sinew_blueprint_encode(arena, blueprint, &model->graph);
    sinew_graph_destroy(graph);
    return model->info.has_graph || sinew_blame(arena->context, "its graph");
}

bool sinew_model_save(sinew_context *context, const sinew_model *model, const char *path,
                      const sinew_save_options *options)
{
    sinew_save_options own = sinew_save_defaults();
    sinew_adopt(&own, options);
    sinew_arena scratch = {.context = context};
    sinew_model whole = *model;
    sinew_bytes file;
    bool ok = (!own.graph || attach_graph(&scratch, &whole, own.graph)) &&
              sinew_model_encode(&scratch, &whole, &file);
    ok = ok ? sinew_write_file(context, path, &file, 1) : sinew_blame(context, "%s", path);
    sinew_arena_release(&scratch);
    return ok;
}
