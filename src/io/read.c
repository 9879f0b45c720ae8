#include "io/read.h"

#include "io/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void sinew_set_file_error(sinew_context *context, const char *action)
{
    char words[256] = "";
    strerror_r(errno, words, sizeof words);
    sinew_set_error(context, SINEW_ERROR_FILE, "%s: %s", action, words);
}

static void announce(const sinew_context *context, const char *path)
{
    if (context->options.reading)
        context->options.reading(context->options.user, path);
}

static bool read_by_callback(sinew_arena *arena, const char *path, sinew_bytes *contents)
{
    const sinew_files *files = &arena->context->options.files;
    sinew_bytes lent = {0};
    if (!files->open(files->user, path, &lent))
        return sinew_fail_as(arena->context, SINEW_ERROR_FILE, "cannot open it");
    announce(arena->context, path);
    *contents = (sinew_bytes){SINEW_COPY(arena, lent.data, lent.size), lent.size};
    if (files->close)
        files->close(files->user, lent);
    return contents->data != NULL;
}

/* Reads to the end and not to the stated size, which a pipe lacks. */
static bool read_to_end(sinew_arena *arena, int file, sinew_bytes room, sinew_bytes *contents)
{
    sinew_context *context = arena->context;
    struct stat status;
    if (fstat(file, &status) != 0)
        return sinew_fail_file(context, "cannot read it");
    uint64_t expected = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    if (!sinew_within_limit(context, expected, context->options.max_bytes, "bytes"))
        return false;

    const bool fills_room = room.size > 0 && expected == room.size;
    SINEW_LIST(uint8_t) bytes = {(uint8_t *)room.data, 0, fills_room ? room.size : 0};
    for (size_t more = (size_t)expected + 1;; more = 1) {
        if (!fills_room && !SINEW_RESERVE(arena, &bytes, more))
            return false;
        ssize_t got = read(file, bytes.items + bytes.count, bytes.capacity - bytes.count);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return sinew_fail_file(context, "cannot read it");
        bytes.count += got > 0 ? (size_t)got : 0;
    }
    *contents = (sinew_bytes){bytes.items, bytes.count};
    return true;
}

static bool read_file(sinew_arena *arena, const char *path, sinew_bytes room, sinew_bytes *contents)
{
    if (arena->context->options.files.open)
        return read_by_callback(arena, path, contents);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return sinew_fail_file(arena->context, "cannot open it");
    announce(arena->context, path);
    bool ok = read_to_end(arena, file, room, contents);
    close(file);
    return ok;
}

bool sinew_read_file(sinew_arena *arena, const char *path, sinew_bytes *contents)
{
    return read_file(arena, path, (sinew_bytes){0}, contents);
}

static bool lies_under(const char *real_path, const char *folder)
{
    char real_folder[PATH_MAX];
    if (!folder || !realpath(folder, real_folder))
        return false;
    size_t length = strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 &&
           (length == 1 || real_path[length] == '/');
}

/* The first in byte order of the names in `folder` that are `name` in some case; else `name`. */
static const char *match_case(sinew_arena *arena, const char *folder, const char *name)
{
    DIR *listing = arena->context->options.files.open ? NULL : opendir(folder);
    if (!listing)
        return name;
    const char *best = name;
    for (const struct dirent *entry; best && (entry = readdir(listing));)
        if (sinew_equal_ignoring_case(entry->d_name, name) &&
            (best == name || strcmp(entry->d_name, best) < 0))
            best = sinew_arena_string(arena, entry->d_name);
    closedir(listing);
    return best;
}

typedef struct linked_search {
    sinew_arena *arena;
    const char *folder, *root;
    sinew_bytes room;
    bool forbidden; /* a file was found, but outside the allowed folders */
    bool failed;    /* something went wrong other than not finding it */
} linked_search;

static bool try_name(linked_search *search, const char *name, sinew_bytes *contents)
{
    sinew_arena *arena = search->arena;
    const char *path =
        !name || name[0] == '/' ? name : sinew_path_join(arena, search->folder, name);
    if (search->failed || !path) {
        search->failed = true;
        return false;
    }
    if (arena->context->options.files.open) {
        bool found = read_by_callback(arena, path, contents);
        search->failed = !found && arena->context->status != SINEW_ERROR_FILE;
        return found;
    }
    char real_path[PATH_MAX];
    struct stat status;
    if (!realpath(path, real_path) || stat(real_path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (!lies_under(real_path, search->folder) && !lies_under(real_path, ".") &&
        !lies_under(real_path, search->root)) {
        search->forbidden = true;
        return false;
    }
    search->failed = !read_file(arena, real_path, search->room, contents);
    return !search->failed;
}

bool sinew_read_linked_file(sinew_arena *arena, const char *asset_path, const char *name,
                            const char *root, sinew_bytes *contents)
{
    return sinew_read_linked_into(arena, asset_path, name, root, (sinew_bytes){0}, contents);
}

bool sinew_read_linked_into(sinew_arena *arena, const char *asset_path, const char *name,
                            const char *root, sinew_bytes room, sinew_bytes *contents)
{
    linked_search search = {arena, sinew_path_folder(arena, asset_path), root, room};
    char *portable = sinew_arena_string(arena, name);
    if (!search.folder || !portable)
        return false;
    for (char *c = portable; (c = strchr(c, '\\'));)
        *c = '/';

    const char *base_name = sinew_path_name(portable);
    if (try_name(&search, portable, contents) || try_name(&search, base_name, contents) ||
        try_name(&search, match_case(arena, search.folder, base_name), contents))
        return true;
    if (search.failed)
        return sinew_blame(arena->context, "\"%s\"", name);
    return sinew_fail_as(arena->context, SINEW_ERROR_FILE, "\"%s\" %s", name,
                         search.forbidden ? "lies outside the asset's folder and the working "
                                            "folder; name a root folder (--root) to allow it"
                                          : "was not found");
}
