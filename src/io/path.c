#include "io/path.h"

#include "io/system/files.h"

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool is_separator(char c)
{
    return c == '/' || (OS_HAS_DRIVES && c == '\\');
}

/* Of the "/", "C:" or "C:/" at its start; or 0. */
static size_t root_length(const char *path)
{
    const size_t drive =
        OS_HAS_DRIVES && lower(path[0]) >= 'a' && lower(path[0]) <= 'z' && path[1] == ':' ? 2 : 0;
    return drive + is_separator(path[drive]);
}

bool sinew_path_is_relative(const char *path)
{
    return root_length(path) == 0;
}

bool sinew_path_is_remote(const char *path)
{
    return OS_HAS_DRIVES && is_separator(path[0]) && (is_separator(path[1]) || path[1] == '?');
}

const char *sinew_path_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

const char *sinew_path_extension(const char *path)
{
    const char *name = sinew_path_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool sinew_path_has_extension(const char *path, const char *extension)
{
    return sinew_equal_ignoring_case(sinew_path_extension(path), extension);
}

char *sinew_path_stem(sinew_arena *arena, const char *path)
{
    const char *name = sinew_path_name(path);
    return sinew_arena_text(arena, name, (size_t)(sinew_path_extension(path) - name));
}

char *sinew_path_folder(sinew_arena *arena, const char *path)
{
    const size_t root = root_length(path);
    size_t length = strlen(path);
    while (length > root && !is_separator(path[length - 1]))
        length--;
    return length == 0 ? sinew_arena_string(arena, ".")
                       : sinew_arena_text(arena, path, length - (length > root));
}

char *sinew_path_trim(sinew_arena *arena, const char *path)
{
    size_t length = strlen(path);
    while (length > root_length(path) && is_separator(path[length - 1]))
        length--;
    return sinew_arena_text(arena, path, length);
}

char *sinew_path_join(sinew_arena *arena, const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    if (strcmp(folder, ".") == 0)
        return sinew_arena_string(arena, name);
    const bool is_parted = length == root_length(folder) || is_separator(folder[length - 1]);
    return sinew_arena_format(arena, "%s%s%s", folder, is_parted ? "" : "/", name);
}

bool sinew_equal_ignoring_case(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return !*a && !*b;
}
