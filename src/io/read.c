#include "io/read.h"

#include "io/path.h"
#include "io/system/errors.h"
#include "io/system/files.h"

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
static bool read_to_end(sinew_arena *arena, os_file file, sinew_bytes room, sinew_bytes *contents)
{
    sinew_context *context = arena->context;
    const uint64_t expected = sinew_os_size(file);
    if (!sinew_within(context, expected, max_bytes, "bytes"))
        return false;

    const bool fills_room = room.size > 0 && expected == room.size;
    SINEW_LIST(uint8_t) bytes = {(uint8_t *)room.data, 0, fills_room ? room.size : 0};
    for (size_t more = (size_t)expected + 1;; more = 1) {
        if (!fills_room && !SINEW_RESERVE(arena, &bytes, more))
            return false;
        size_t got;
        if (!sinew_os_read(file, bytes.items + bytes.count, bytes.capacity - bytes.count, &got))
            return sinew_fail_file(context, "cannot read it");
        if (got == 0)
            break;
        bytes.count += got;
    }
    *contents = (sinew_bytes){bytes.items, bytes.count};
    return true;
}

static bool read_file(sinew_arena *arena, const char *path, sinew_bytes room, sinew_bytes *contents)
{
    if (arena->context->options.files.open)
        return read_by_callback(arena, path, contents);
    const os_file file = sinew_os_open_to_read(path);
    if (file == OS_NO_FILE)
        return sinew_fail_file(arena->context, "cannot open it");
    announce(arena->context, path);
    bool ok = read_to_end(arena, file, room, contents);
    sinew_os_close(file);
    return ok;
}

bool sinew_read_file(sinew_arena *arena, const char *path, sinew_bytes *contents)
{
    return read_file(arena, path, (sinew_bytes){0}, contents);
}

static bool lies_under(const os_path *real, const char *folder)
{
    os_path real_folder;
    if (!folder || !sinew_os_resolve(folder, &real_folder))
        return false;
    const size_t length = strlen(real_folder.text);
    return strncmp(real->text, real_folder.text, length) == 0 &&
           (real_folder.text[length - 1] == '/' || real->text[length] == '/');
}

typedef struct case_search {
    sinew_arena *arena;
    const char *name, *best;
} case_search;

static bool weigh_case(void *user, const char *name)
{
    case_search *search = user;
    if (sinew_equal_ignoring_case(name, search->name) &&
        (search->best == search->name || strcmp(name, search->best) < 0))
        search->best = sinew_arena_string(search->arena, name);
    return search->best != NULL;
}

/* The first in byte order of the names in `folder` that are `name` in some case; else `name`. */
static const char *match_case(sinew_arena *arena, const char *folder, const char *name)
{
    case_search search = {arena, name, name};
    if (!arena->context->options.files.open)
        sinew_os_list(folder, weigh_case, &search);
    return search.best;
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
    const char *path = !name || !sinew_path_is_relative(name)
                           ? name
                           : sinew_path_join(arena, search->folder, name);
    if (search->failed || !path) {
        search->failed = true;
        return false;
    }
    if (arena->context->options.files.open) {
        bool found = read_by_callback(arena, path, contents);
        search->failed = !found && arena->context->status != SINEW_ERROR_FILE;
        return found;
    }
    os_path real;
    if (sinew_path_is_remote(name) || sinew_os_kind(path) != OS_FILE ||
        !sinew_os_resolve(path, &real))
        return false;
    if (!lies_under(&real, search->folder) && !lies_under(&real, ".") &&
        !lies_under(&real, search->root)) {
        search->forbidden = true;
        return false;
    }
    search->failed = !read_file(arena, real.text, search->room, contents);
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
                                            "folder; name a root folder (`root`) to allow it"
                                          : "was not found");
}
