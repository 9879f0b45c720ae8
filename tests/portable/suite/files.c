/* Files through standard C, in the working folder, and in no format but .sinew. */
#include "formats/sinew.h"
#include "io/read.h"
#include "io/write.h"
#include "support/bed.h"

bool bed_make_folder(test_bed *bed)
{
    strcpy(bed->folder, ".");
    return true;
}

void bed_remove_folder(test_bed *bed)
{
    (void)bed;
}

bool sinew_read_file(sinew_arena *arena, const char *path, sinew_bytes *contents)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return sinew_fail(arena->context, "cannot open it");
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    uint8_t *data = sinew_arena_take(arena, size, 1);
    assert_true(!data || fread(data, 1, size, file) == size);
    fclose(file);
    *contents = (sinew_bytes){data, size};
    return data != NULL;
}

bool sinew_write_file(sinew_context *context, const char *path, const sinew_bytes *pieces,
                      size_t piece_count)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return sinew_fail(context, "%s: cannot create it", path);
    for (size_t i = 0; i < piece_count; i++)
        assert_int_equal(fwrite(pieces[i].data, 1, pieces[i].size, file), pieces[i].size);
    assert_int_equal(fclose(file), 0);
    return true;
}

sinew_model *sinew_model_load(sinew_context *context, const char *path,
                              const sinew_load_options *options)
{
    (void)options;
    sinew_arena arena = {.context = context};
    sinew_bytes contents;
    if (sinew_read_file(&arena, path, &contents))
        return sinew_model_adopt(&arena, contents);
    sinew_arena_release(&arena);
    return NULL;
}

static sinew_scene *into_scene(sinew_context *context, sinew_model *model)
{
    sinew_scene *scene = model ? sinew_model_to_scene(context, model) : NULL;
    sinew_model_destroy(model);
    return scene;
}

sinew_scene *sinew_scene_load(sinew_context *context, const char *path,
                              const sinew_load_options *options)
{
    return into_scene(context, sinew_model_load(context, path, options));
}

sinew_scene *sinew_scene_read(sinew_context *context, sinew_bytes contents, const char *path,
                              const sinew_load_options *options)
{
    (void)path, (void)options;
    return into_scene(context, sinew_model_adopt(&(sinew_arena){.context = context}, contents));
}
