/* What every add does with names, indices and refusals. */
#include "scene/scene.h"

/* The length of the UTF-8 character at `text`, or 0 if there is none. */
static size_t character_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return 1;
    size_t length = text[0] >= 0xF8 ? 0 : text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    if (text[0] < 0xC0 || length == 0)
        return 0;
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool sinew_keep_name(sinew_arena *arena, const char **name)
{
    const unsigned char *from = (const unsigned char *)(*name ? *name : "");
    unsigned char *copy = sinew_arena_new(arena, strlen((const char *)from) + 1, 2), *to = copy;
    if (!copy)
        return false;
    bool repaired = false;
    while (*from) {
        size_t length = character_length(from);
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
