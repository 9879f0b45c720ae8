/* The dialog that opens a file. Its list follows the path that is typed. */
#include "panels.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define KNOWN ".glb|.gltf|.vrm|.fbx|.dae|.md2|.iqm|.bvh|.sinew|.blend|.json"

static bool ends_in_slash(const char *text)
{
    return *text && text[strlen(text) - 1] == '/';
}

static int folders_first(const void *a, const void *b)
{
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    const int order = ends_in_slash(right) - ends_in_slash(left);
    return order ? order : strcasecmp(left, right);
}

static void list_folder(browser *b)
{
    DIR *listing = opendir(*b->folder ? b->folder : ".");
    text_list_clear(&b->entries);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = text_format("%s%s/", b->folder, entry->d_name);
        if (entry->d_name[0] != '.' && is_folder(path))
            text_list_add(&b->entries, path + strlen(b->folder));
        else if (entry->d_name[0] != '.' && find_extension(entry->d_name, KNOWN) >= 0)
            text_list_add(&b->entries, entry->d_name);
        free(path);
    }
    if (listing)
        closedir(listing);
    if (b->entries.count > 0)
        qsort(b->entries.items, b->entries.count, sizeof *b->entries.items, folders_first);
}

static void follow_path(browser *b)
{
    char *folder = text_format("%.*s", (int)(base_name(b->path) - b->path), b->path);
    const bool differs = !b->folder || strcmp(folder, b->folder) != 0;
    free(b->folder);
    b->folder = folder;
    if (differs || b->is_fresh)
        list_folder(b);
}

static void go_to_folder(browser *b, const char *folder, const char *within)
{
    char *path = text_format("%s%s", folder, within), *real = realpath(*path ? path : ".", NULL);
    if (real)
        snprintf(b->path, sizeof b->path, "%s%s", real, ends_in_slash(real) ? "" : "/");
    free(real);
    free(path);
}

void start_browsing(viewer *v)
{
    browser *b = &v->panels.browser;
    snprintf(b->path, sizeof b->path, "%s",
             v->files.paths.count > 0 ? v->files.paths.items[0] : "");
    follow_path(b);
    go_to_folder(b, b->folder, "");
    b->is_open = b->is_fresh = true;
}

static bool is_openable(const char *path)
{
    char *manifest = text_format("%s/bake.json", path);
    const bool is = *path && (!is_folder(path) || access(manifest, F_OK) == 0);
    free(manifest);
    return is;
}

static void accept(viewer *v, intent why)
{
    browser *b = &v->panels.browser;
    char *path = expand_home(b->path);
    snprintf(b->path, sizeof b->path, "%s", path);
    free(path);
    b->is_open = !is_openable(b->path);
    if (b->is_open)
        go_to_folder(b, b->path, "");
    else
        files_request(&v->files, (const char *[]){b->path}, 1, why);
}

/* A second click on a file opens it. */
static void show_entry(void *user, uint32_t index)
{
    viewer *v = user;
    browser *b = &v->panels.browser;
    const char *name = index == 0 ? "../" : b->entries.items[index - 1];
    const bool is_chosen = strcmp(base_name(b->path), name) == 0;
    if (!ui_row(name, "", is_chosen, 0))
        return;
    if (ends_in_slash(name))
        go_to_folder(b, b->folder, name);
    else if (is_chosen)
        accept(v, INTENT_OPEN);
    else
        snprintf(b->path, sizeof b->path, "%s%s", b->folder, name);
}

void show_browser(viewer *v)
{
    browser *b = &v->panels.browser;
    const float em = ui_em();
    const sinew_vec2 size = {fminf(44 * em, 0.9f * v->window.size.x),
                             fminf(34 * em, 0.9f * v->window.size.y)};
    if (!ui_begin_dialog("open", &b->is_open, size))
        return;
    ui_text(UI_TEXT, "Open a character, a motion, a graph's JSON or a bake's folder");
    if (ui_field(NULL, "Path", b->path, sizeof b->path, b->is_fresh))
        accept(v, INTENT_OPEN);
    follow_path(b);
    b->is_fresh = false;
    ui_begin_list("entries", -2 * em);
    ui_rows(b->entries.count + 1, SINEW_NONE, show_entry, v);
    ui_end_list();

    const float width = share_of_line(3);
    ui_begin_disabled(!is_openable(b->path));
    if (ui_button("Open", width, true))
        accept(v, INTENT_OPEN);
    ui_same_line();
    if (ui_button("Add its clips", width, false))
        accept(v, INTENT_ADD);
    ui_tip("To the character that is open, retargeted if their rigs differ");
    ui_end_disabled();
    ui_same_line();
    if (ui_button("Cancel", width, false))
        b->is_open = false;
    ui_end_dialog();
}
