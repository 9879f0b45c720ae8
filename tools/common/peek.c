#include "peek.h"

#include "builder.h"
#include "system.h"
#include "words.h"

#include <errno.h>
#include <stdlib.h>

bool is_folder(const char *path)
{
    return facts_of(path).is_folder;
}

size_t read_start(const char *path, void *bytes, size_t size)
{
    FILE *file = facts_of(path).is_file ? open_to_read(path) : NULL;
    if (!file)
        return 0;
    const size_t count = fread(bytes, 1, size, file);
    fclose(file);
    return count;
}

bool may_create(const char *path)
{
    if (may_write(path))
        return true;
    char *folder =
        errno == ENOENT ? build_text("%.*s.", (int)(base_name(path) - path), path) : NULL;
    const bool may = folder && may_write(folder);
    free(folder);
    return may;
}
