#include "io/path.h"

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
    const char *slash = strrchr(path, '/');
    if (!slash)
        return sinew_arena_string(arena, ".");
    return sinew_arena_text(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

char *sinew_path_join(sinew_arena *arena, const char *folder, const char *name)
{
    if (strcmp(folder, ".") == 0 || !*folder)
        return sinew_arena_string(arena, name);
    return sinew_arena_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                              name);
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool sinew_equal_ignoring_case(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return !*a && !*b;
}
