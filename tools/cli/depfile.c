#include "depfile.h"

#include "common/builder.h"
#include "common/peek.h"
#include "common/system.h"

#include <errno.h>
#include <stdlib.h>

#define TARGET "bake.json:"

/* By its first line, as write_depfile writes it. */
static bool is_depfile(const char *path)
{
    char line[8192] = "";
    read_start(path, line, sizeof line - 1);
    line[strcspn(line, "\r\n")] = '\0';
    const char *end = strrchr(line, '/');
    return end && (strcmp(end, "/" TARGET) == 0 || strcmp(end, "/" TARGET " \\") == 0);
}

bool check_depfile(app *a, const char *path, const char *folder)
{
    const bool lies_within = strncmp(path, folder, strlen(folder)) == 0;
    if (is_folder(path) || (facts_of(path).size > 0 && !is_depfile(path)))
        app_refuse(a, "%s: it is left alone, as it is no depfile of sinew's", path);
    else if (!may_create(path) && !(errno == ENOENT && lies_within))
        app_refuse(a, "%s: cannot write it: %s", path, strerror(errno));
    else
        return true;
    return false;
}

static bool is_separator(char c)
{
    return c != ':' && strchr(PATH_SEPARATORS, c);
}

/* With slashes on any system. The colon of a drive stays as it is. */
static void add_escaped(builder *rule, const char *path)
{
    for (const char *c = path; *c; c++) {
        const bool is_drive = c == path + 1 && *c == ':' && strchr(PATH_SEPARATORS, ':');
        const char *escape = *c == '$' ? "$" : strchr(" \t#:", *c) && !is_drive ? "\\" : "";
        builder_add(rule, "%s%c", escape, is_separator(*c) ? '/' : *c);
    }
}

/* Absolute, since build systems differ on where a relative one starts. Fails for a name with a line
 * break, which the syntax lacks. */
static bool add_input(builder *rule, json_t *listed, const char *path)
{
    char *real = absolute_path(path);
    const bool is_new = real && !json_object_get(listed, real), ok = !real || !strchr(real, '\n');
    if (is_new) {
        json_object_set_new_nocheck(listed, real, json_null());
        builder_add(rule, " \\\n  ");
        add_escaped(rule, real);
    }
    free(real);
    return ok;
}

static bool add_rule(builder *rule, const app *a, const char *folder)
{
    json_t *listed = json_object();
    add_escaped(rule, folder);
    builder_add(rule, "%s" TARGET, is_separator(folder[strlen(folder) - 1]) ? "" : "/");
    bool ok = !strchr(folder, '\n');
    for (uint32_t i = 0; ok && i < a->files.count; i++)
        ok = add_input(rule, listed, a->files.items[i]);
    for (size_t i = 0; ok && i < json_array_size(a->inputs); i++)
        ok = add_input(rule, listed, json_string_value(json_array_get(a->inputs, i)));
    builder_add(rule, "\n");
    json_decref(listed);
    return ok;
}

bool write_depfile(app *a, const char *path, const char *folder)
{
    if (!check_depfile(a, path, folder)) /* the bake may have a file of that name */
        return false;
    builder rule = {0};
    int status = EXIT_OK;
    if (!add_rule(&rule, a, folder))
        status = app_refuse(a, "%s: it cannot list a name that has a line break", path);
    else if (!rule.text)
        status = app_out_of_memory(a);
    else if (!sinew_bytes_save(a->context, (sinew_bytes){(uint8_t *)rule.text, rule.length}, path))
        status = app_fail(a);
    free(rule.text);
    return status == EXIT_OK;
}
