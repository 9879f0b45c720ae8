/* Paths as text. Nothing here touches the file system. */
#ifndef SINEW_IO_PATH_H
#define SINEW_IO_PATH_H

#include "base/arena.h"

bool sinew_path_is_relative(const char *path);
/* Whether merely looking at it could call on a server, as "//host/share" does on Windows. */
bool sinew_path_is_remote(const char *path);

/* What follows the last slash or backslash. */
const char *sinew_path_name(const char *path);
/* The name's last dot and what follows it, or an empty string. */
const char *sinew_path_extension(const char *path);
/* Whether the path ends in `extension` (".glb"), in any case. */
bool sinew_path_has_extension(const char *path, const char *extension);
/* The name without its extension. */
char *sinew_path_stem(sinew_arena *arena, const char *path);
/* The folder that holds it; "." for a bare name. */
char *sinew_path_folder(sinew_arena *arena, const char *path);
/* Without the slashes at its end. */
char *sinew_path_trim(sinew_arena *arena, const char *path);
char *sinew_path_join(sinew_arena *arena, const char *folder, const char *name);

/* Equality that ignores the case of ASCII letters, in any locale. */
bool sinew_equal_ignoring_case(const char *a, const char *b);

#endif
