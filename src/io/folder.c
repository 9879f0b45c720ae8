/* The draft lies within a folder that exists, and beside one that does not: either way on its file
 * system. Whoever holds the lock in a draft may change it. */
#include "io/folder.h"

#include "base/crc32.h"
#include "base/table.h"
#include "io/path.h"
#include "io/system/errors.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#define LOCK "lock"

/* Any name in any folder of the draft must fit in a path. */
enum { ROOM_FOR_NAMES = 1024 };

static bool fail_as(int cause)
{
    errno = cause;
    return false;
}

static bool place_within(swap_site *site, const char *path)
{
    if (!sinew_os_resolve(path, &site->folder))
        return false;
    site->draft = sinew_path_in(site->folder.text, SWAP_DRAFT);
    return strlen(site->folder.text) + ROOM_FOR_NAMES < sizeof(os_path) || fail_as(ENAMETOOLONG);
}

/* Each folder has a draft of its own, whose name is short however long the folder's is. */
static bool place_beside(swap_site *site, const char *parent, const char *name)
{
    char draft[sizeof SWAP_DRAFT "-12345678"];
    if (!place_within(site, parent))
        return false;
    snprintf(draft, sizeof draft, SWAP_DRAFT "-%08" PRIx32,
             sinew_crc32((const uint8_t *)name, strlen(name)));
    site->draft = sinew_path_in(site->folder.text, draft);
    site->folder = site->draft; /* so that settling it moves nothing into the parent */
    return true;
}

/* Fails as EBUSY if another holds it. */
static bool claim(staged_folder *folder)
{
    const char *draft = folder->site.draft.text;
    const os_path lock = sinew_path_in(draft, LOCK);
    if (!sinew_os_make_folder(draft) && errno != EEXIST)
        return false;
    if (sinew_os_own_kind(draft) != OS_FOLDER)
        return fail_as(EBUSY);
    sinew_os_remove_abandoned(lock.text);
    folder->lock = sinew_os_create(lock.text);
    folder->is_claimed = folder->lock != OS_NO_FILE;
    if (folder->is_claimed)
        return true;
    const int cause = errno == EEXIST ? EBUSY : errno;
    sinew_os_remove_folder(draft);
    return fail_as(cause);
}

void sinew_folder_end(staged_folder *folder)
{
    if (!folder->is_claimed)
        return;
    sinew_swap_settle(&folder->site);
    sinew_os_remove(sinew_path_in(folder->site.draft.text, LOCK).text);
    sinew_os_close(folder->lock);
    sinew_os_remove_folder(folder->site.draft.text);
    folder->is_claimed = false;
}

static void clear_abandoned_draft(staged_folder *folder)
{
    if (sinew_os_own_kind(folder->site.draft.text) == OS_FOLDER && claim(folder))
        sinew_folder_end(folder);
}

void sinew_folder_recover(const char *path, const char *key)
{
    staged_folder folder = {.site.key = key};
    if (place_within(&folder.site, path) &&
        sinew_os_own_kind(sinew_path_in(folder.site.folder.text, key).text) == OS_ABSENT)
        clear_abandoned_draft(&folder);
}

static bool place_draft(staged_folder *folder, const char *parent)
{
    const os_kind kind = sinew_os_kind(folder->path);
    folder->exists = kind != OS_ABSENT;
    if (folder->exists && kind != OS_FOLDER)
        return fail_as(ENOTDIR);
    if (!folder->exists && errno != ENOENT)
        return false;
    const bool has_parent = place_beside(&folder->site, parent, sinew_path_name(folder->path));
    if (!folder->exists)
        return has_parent;
    if (has_parent)
        clear_abandoned_draft(folder);
    return place_within(&folder->site, folder->path);
}

static bool note_file(void *user, const char *name)
{
    ((staged_folder *)user)->has_files |= *name != '.';
    return true;
}

static bool fail(const staged_folder *folder)
{
    return sinew_fail_file(folder->arena->context,
                           folder->exists ? "cannot write into it" : "cannot write it");
}

static bool begin(staged_folder *folder)
{
    sinew_context *context = folder->arena->context;
    const char *parent = sinew_path_folder(folder->arena, folder->path),
               *draft = folder->site.draft.text;
    if (!parent)
        return false;
    if (!place_draft(folder, parent) || !claim(folder))
        return errno != EBUSY
                   ? fail(folder)
                   : sinew_fail_as(context, SINEW_ERROR_FILE,
                                   "another process is writing it; if none is, remove %s", draft);
    if (!sinew_swap_settle(&folder->site)) {
        sinew_set_file_error(context, "cannot clear up after an earlier write");
        return sinew_blame(context, "%s", draft);
    }
    folder->staging = sinew_path_join(folder->arena, draft, SWAP_NEW);
    return folder->staging &&
           ((sinew_os_make_folder(folder->staging) &&
             (!folder->exists || sinew_os_list(folder->path, note_file, folder))) ||
            fail(folder));
}

bool sinew_folder_begin(sinew_arena *arena, const char *path, const char *key,
                        staged_folder *folder)
{
    *folder = (staged_folder){arena, sinew_path_trim(arena, path), .site.key = key};
    return (folder->path && begin(folder)) || sinew_blame(arena->context, "%s", path);
}

static os_kind kind_within(const staged_folder *folder, const char *name)
{
    return sinew_os_own_kind(sinew_path_in(folder->site.folder.text, name).text);
}

static bool is_listed(const sinew_table *names, const char *name)
{
    return sinew_table_find(names, name, strlen(name)) != SINEW_NONE;
}

/* Lists, once each, the old files that are there. Fails if a new name is another file's. */
static bool list_leaving(const staged_folder *folder, const name_list *old, name_list *leaving)
{
    sinew_table listed = {0};
    for (size_t i = 0; i < old->count; i++) {
        const char *name = old->items[i];
        const os_kind kind = kind_within(folder, name);
        if ((kind == OS_FILE || kind == OS_LINK) && !is_listed(&listed, name) &&
            (sinew_table_intern(folder->arena, &listed, name, strlen(name), 0) == SINEW_NONE ||
             !SINEW_PUSH(folder->arena, leaving, name)))
            return false;
    }
    for (size_t i = 0; i < folder->names.count; i++) {
        const char *name = folder->names.items[i];
        if (!is_listed(&listed, name) && kind_within(folder, name) != OS_ABSENT)
            return sinew_fail_as(folder->arena->context, SINEW_ERROR_FILE,
                                 "it has a \"%s\" that sinew did not write", name);
    }
    return true;
}

static bool commit(staged_folder *folder, const name_list *old)
{
    sinew_os_sync_folder(folder->staging);
    if (!folder->exists)
        return sinew_os_rename(folder->staging, folder->path) || fail(folder);
    name_list leaving = {0};
    return list_leaving(folder, old, &leaving) &&
           (sinew_swap(&folder->site, &leaving, &folder->names) || fail(folder));
}

bool sinew_folder_commit(staged_folder *folder, const name_list *old)
{
    return commit(folder, old) || sinew_blame(folder->arena->context, "%s", folder->path);
}

bool sinew_folder_blame(const staged_folder *folder)
{
    sinew_context *context = folder->arena->context;
    size_t length = strlen(folder->staging);
    if (strncmp(context->error, folder->staging, length) != 0)
        return sinew_blame(context, "%s", folder->path);
    return sinew_fail_as(context, context->status, "%s%s", folder->path, context->error + length);
}
