/* What every add does with names, indices and refusals. */
#include "base/utf8.h"
#include "scene/scene.h"

bool sinew_keep_name(sinew_arena *arena, const char **name)
{
    const unsigned char *from = (const unsigned char *)(*name ? *name : "");
    unsigned char *copy = sinew_arena_new(arena, strlen((const char *)from) + 1, 2), *to = copy;
    if (!copy)
        return false;
    bool repaired = false;
    while (*from) {
        size_t length = utf8_character_length(from);
        if (length == 0) {
            *to++ = (unsigned char)(0xC0 | *from >> 6);
            *to++ = (unsigned char)(0x80 | (*from++ & 0x3F));
            repaired = true;
        }
        while (length--)
            *to++ = *from++;
    }
    *name = (const char *)copy;
    if (repaired)
        sinew_warn(arena->context, "the name \"%s\" is not UTF-8, and was read as Latin-1", *name);
    return true;
}

bool sinew_check_index(sinew_context *context, const char *what, uint32_t index, size_t count)
{
    if (index >= count)
        return sinew_fail(context, "it names %s %u, but there %s %zu", what, index,
                          count == 1 ? "is" : "are", count);
    return true;
}

uint32_t sinew_scene_refuse(const sinew_scene *scene, const char *kind, const char *name)
{
    if (name && *name)
        sinew_prefix_error(scene->arena.context, "%s \"%s\"", kind, name);
    return SINEW_NONE;
}
