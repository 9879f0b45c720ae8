#include "formats/picture.h"

#include "io/path.h"

static bool try_picture(const sinew_source *source, const char *name, sinew_bytes *file)
{
    *file = (sinew_bytes){0};
    return name && (sinew_source_read_linked(source, name, file) ||
                    source->context->status == SINEW_ERROR_FILE);
}

bool sinew_find_picture(const sinew_source *source, const char *name, sinew_bytes *file)
{
    static const char *const extensions[] = {".png", ".tga", ".pcx", ".bmp", ".jpg", ".jpeg"};
    const char *extension = sinew_path_extension(name);
    int stem = (int)(strlen(name) - strlen(extension));
    *file = (sinew_bytes){0};
    if (*extension && !try_picture(source, name, file))
        return false;
    for (size_t i = 0; file->size == 0 && i < SINEW_COUNT(extensions); i++) {
        const char *other =
            sinew_arena_format(source->scratch, "%.*s%s", stem, name, extensions[i]);
        if (!try_picture(source, other, file))
            return false;
    }
    return true;
}

uint32_t sinew_add_picture_material(const sinew_source *source, const char *name, sinew_bytes file)
{
    sinew_material material = sinew_material_defaults();
    material.name = name;
    material.metallic = 0;
    if (file.size > 0) {
        sinew_image image = sinew_image_defaults();
        image.name = sinew_path_stem(source->scratch, name);
        image.file = file;
        uint32_t index = image.name ? sinew_scene_add_image(source->scene, &image) : SINEW_NONE;
        if (index == SINEW_NONE)
            return SINEW_NONE;
        material.maps[SINEW_MAP_BASE_COLOR].image = index;
    }
    return sinew_scene_add_material(source->scene, &material);
}

bool sinew_warn_of_picture(const sinew_source *source, const char *name)
{
    uint32_t none;
    return sinew_source_add_linked_image(source, name, NULL, &none);
}
