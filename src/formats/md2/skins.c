#include "base/table.h"
#include "formats/md2/reader.h"
#include "formats/picture.h"
#include "io/path.h"
#include "io/read.h"

static bool add_skin(const sinew_source *source, const char *name, sinew_bytes file,
                     uint32_t *material)
{
    const char *stem = sinew_path_stem(source->scratch, name);
    uint32_t added = stem ? sinew_add_picture_material(source, stem, file) : SINEW_NONE;
    if (*material == SINEW_NONE)
        *material = added;
    return added != SINEW_NONE;
}

static bool read_given_skin(const sinew_source *source, const char *path, uint32_t *material)
{
    sinew_bytes file;
    if (!sinew_read_file(source->scratch, path, &file))
        return sinew_blame(source->context, "skin \"%s\"", path);
    if (file.size == 0)
        return sinew_fail(source->context, "skin \"%s\": the file is empty", path);
    return add_skin(source, path, file, material);
}

/* An image named after the model, perhaps numbered, or the game's own "skin". */
static bool find_skin_beside(const sinew_source *source, uint32_t *material)
{
    static const char *const endings[] = {"", "_skin", "0", "1", "2"};
    const char *stem = sinew_path_stem(source->scratch, source->path);
    for (size_t i = 0; stem && i <= SINEW_COUNT(endings); i++) {
        const char *name = i < SINEW_COUNT(endings)
                               ? sinew_arena_format(source->scratch, "%s%s.png", stem, endings[i])
                               : "skin.png";
        sinew_bytes file;
        if (!name || !sinew_find_picture(source, name, &file))
            return false;
        if (file.size > 0)
            return add_skin(source, name, file, material);
    }
    return stem != NULL;
}

bool sinew_md2_read_skins(const sinew_source *source, const uint8_t *names, uint32_t count,
                          uint32_t *material)
{
    *material = SINEW_NONE;
    if (source->options->md2_skin)
        return read_given_skin(source, source->options->md2_skin, material);

    sinew_table seen = {0};
    const char *missing = NULL;
    for (uint32_t i = 0; i < count; i++, names += MD2_SKIN_BYTES) {
        const char *name = sinew_arena_text(source->scratch, (const char *)names, MD2_SKIN_BYTES);
        uint32_t first =
            name ? sinew_table_intern(source->scratch, &seen, name, strlen(name), i) : SINEW_NONE;
        if (first == SINEW_NONE)
            return false;
        if (first != i || !*name)
            continue;
        sinew_bytes file;
        if (!sinew_find_picture(source, name, &file) ||
            (file.size > 0 && !add_skin(source, name, file, material)))
            return false;
        if (file.size == 0 && !missing)
            missing = name;
    }
    if (missing && !sinew_warn_of_picture(source, missing))
        return false;
    if (*material == SINEW_NONE && !find_skin_beside(source, material))
        return false;
    if (*material == SINEW_NONE)
        *material = sinew_add_picture_material(source, "skin", (sinew_bytes){0});
    return *material != SINEW_NONE;
}
