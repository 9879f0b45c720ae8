#include "paths.h"

#include "common/words.h"
#include "texts.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

char *stem_of(const char *path)
{
    const char *name = base_name(path), *dot = strrchr(name, '.');
    return text_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
                       name);
}

char *folder_of(const char *path)
{
    const int length = (int)(base_name(path) - path);
    return length > 0 ? text_format("%.*s", length, path) : text_format(".");
}

char *expand_home(const char *typed)
{
    const char *home = strncmp(typed, "~/", 2) == 0 ? getenv("HOME") : NULL;
    return text_format("%s%s", home ? home : "", typed + (home != NULL));
}

char *unused_path(const char *stem, const char *extension)
{
    char *path = text_format("%s%s", stem, extension);
    struct stat status;
    for (uint32_t number = 2; lstat(path, &status) == 0; number++) {
        free(path);
        path = text_format("%s-%u%s", stem, number, extension);
    }
    return path;
}

char *claim_path(const char *stem, const char *extension)
{
    int cause;
    do {
        char *path = unused_path(stem, extension);
        FILE *file = fopen(path, "wx");
        if (file) {
            fclose(file);
            return path;
        }
        cause = errno;
        free(path);
    } while (cause == EEXIST);
    errno = cause;
    return NULL;
}
