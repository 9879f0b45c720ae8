#include "depfile.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static void put_escaped(FILE *file, const char *path)
{
    for (; *path; path++) {
        if (strchr(" \t#:$", *path))
            fputc(*path == '$' ? '$' : '\\', file);
        fputc(*path, file);
    }
}

/* Absolute, since build systems differ on where a relative one starts. */
static bool put_input(FILE *file, json_t *listed, const char *path)
{
    char real[PATH_MAX];
    if (!realpath(path, real) || json_object_get(listed, real))
        return true;
    errno = EINVAL; /* the syntax has no line break in a name */
    if (strchr(real, '\n') || json_object_set_new_nocheck(listed, real, json_null()) != 0)
        return false;
    fputs(" \\\n  ", file);
    put_escaped(file, real);
    return true;
}

static bool put_rule(const app *a, FILE *file, const char *folder, const char *name)
{
    json_t *listed = json_object();
    put_escaped(file, folder);
    fprintf(file, "%s%s:", folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    bool ok = true;
    for (uint32_t i = 0; ok && i < a->files.count; i++)
        ok = put_input(file, listed, a->files.items[i]);
    for (size_t i = 0; ok && i < json_array_size(a->inputs); i++)
        ok = put_input(file, listed, json_string_value(json_array_get(a->inputs, i)));
    fputc('\n', file);
    json_decref(listed);
    return ok && !ferror(file);
}

bool write_depfile(app *a, const char *path, const char *folder, const char *name)
{
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.sinew-%ld", path, (long)getpid());
    FILE *file = fopen(draft, "wx");
    bool ok = file && put_rule(a, file, folder, name);
    ok = file && fclose(file) == 0 && ok && rename(draft, path) == 0;
    if (!ok)
        app_refuse(a, "%s: cannot write it: %s", path, strerror(errno));
    if (!ok && file)
        unlink(draft);
    return ok;
}
