#include "formats/sinew.h"

#include "compile/decompile.h"
#include "io/write.h"
#include "model/archive.h"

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

bool sinew_model_save(sinew_context *context, const sinew_model *model, const char *path)
{
    sinew_arena scratch = {.context = context};
    sinew_bytes file;
    bool ok = sinew_model_encode(&scratch, model, &file) ? sinew_write_file(context, path, &file, 1)
                                                         : sinew_blame(context, "%s", path);
    sinew_arena_release(&scratch);
    return ok;
}
