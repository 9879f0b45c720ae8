#include "io/folder.h"

#include "base/table.h"
#include "io/exchange.h"
#include "io/path.h"
#include "io/read.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".sinew-"

static bool is_self_or_parent(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static bool is_draft(const char *name)
{
    return strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0;
}

static bool look(staged_folder *folder)
{
    DIR *listing = opendir(folder->path);
    if (!listing)
        return errno == ENOENT || sinew_fail_file(folder->arena->context, "cannot write into it");
    folder->exists = true;
    for (const struct dirent *entry; (entry = readdir(listing));)
        folder->has_files |= entry->d_name[0] != '.';
    closedir(listing);
    return true;
}

/* A new hidden folder in `home`, which may be NULL after a failure. */
static char *make_draft(sinew_arena *arena, const char *home)
{
    for (unsigned attempt = 0; home; attempt++) {
        char *draft =
            sinew_arena_format(arena, "%s/" DRAFT_PREFIX "%ld-%u", home, (long)getpid(), attempt);
        if (!draft || mkdir(draft, 0777) == 0)
            return draft;
        if (errno != EEXIST) {
            sinew_set_file_error(arena->context, "cannot write it");
            break;
        }
    }
    return NULL;
}

/* Within a folder that exists, and beside one that does not: either way on its file system. */
static bool make_staging(staged_folder *folder)
{
    sinew_arena *arena = folder->arena;
    folder->staging =
        make_draft(arena, folder->exists ? folder->path : sinew_path_folder(arena, folder->path));
    return folder->staging != NULL;
}

bool sinew_folder_begin(sinew_arena *arena, const char *path, staged_folder *folder)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    *folder = (staged_folder){.arena = arena, .path = sinew_arena_text(arena, path, length)};
    return (folder->path && look(folder) && make_staging(folder)) ||
           sinew_blame(arena->context, "%s", path);
}

typedef struct move {
    const char *name, *from, *to;
} move;
typedef SINEW_LIST(move) move_list;

static bool plan_moves(const staged_folder *folder, const name_list *old, move_list *moves)
{
    sinew_arena *arena = folder->arena;
    for (size_t i = 0; i < old->count + folder->names.count; i++) {
        bool leaving = i < old->count;
        const char *name =
            leaving ? old->items[i] : folder->names.items[old->count + folder->names.count - 1 - i];
        const char *inside = sinew_path_join(arena, folder->path, name);
        const char *staged = sinew_arena_format(arena, "%s/%s%s", folder->staging,
                                                leaving ? DRAFT_PREFIX : "", name);
        struct stat status;
        if (!inside || !staged)
            return false;
        if (leaving && (lstat(inside, &status) != 0 || S_ISDIR(status.st_mode)))
            continue;
        if (!SINEW_PUSH(arena, moves,
                        leaving ? (move){name, inside, staged} : (move){name, staged, inside}))
            return false;
    }
    return true;
}

static bool make_move(sinew_context *context, const move *m)
{
    struct stat status;
    if (lstat(m->to, &status) == 0)
        return sinew_fail_as(context, SINEW_ERROR_FILE, "it has a \"%s\" that sinew did not write",
                             m->name);
    return rename(m->from, m->to) == 0 || sinew_fail_file(context, "cannot write into it");
}

static bool move_in_turn(staged_folder *folder, const name_list *old)
{
    move_list moves = {0};
    if (!plan_moves(folder, old, &moves))
        return false;
    size_t done = 0;
    while (done < moves.count && make_move(folder->arena->context, &moves.items[done]))
        done++;
    if (done == moves.count)
        return true;
    while (done-- > 0)
        if (rename(moves.items[done].to, moves.items[done].from) != 0)
            folder->staging = NULL; /* it holds the only copy of an old file, and must stay */
    return false;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_listed(const sinew_table *names, const char *name)
{
    return sinew_table_find(names, name, strlen(name)) != SINEW_NONE;
}

/* Gives the folder `twin` the owner and mode of the one listed, and a link to each file that stays.
 * Fails for what cannot be linked, such as a folder, and for the working folder, which must not be
 * pulled from under the caller. */
static bool make_twin(DIR *listing, const sinew_table *leaving, int twin)
{
    struct stat status, working;
    if (fstat(dirfd(listing), &status) != 0 || stat(".", &working) != 0 ||
        is_same_file(&status, &working) || fchown(twin, status.st_uid, status.st_gid) != 0 ||
        fchmod(twin, status.st_mode & 07777) != 0)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (!is_self_or_parent(name) && !is_draft(name) && !is_listed(leaving, name) &&
            linkat(dirfd(listing), name, twin, name, 0) != 0)
            return false;
    }
    return true;
}

/* Whatever stays and has no link yet, as a file saved just now has none, moves to the twin. */
static void empty_into_twin(DIR *listing, const sinew_table *leaving, int twin)
{
    rewinddir(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        /* Renaming one link of a file onto another succeeds, and leaves both. */
        if (!is_self_or_parent(name) &&
            (is_listed(leaving, name) || renameat(dirfd(listing), name, twin, name) == 0))
            unlinkat(dirfd(listing), name, 0);
    }
}

/* A folder cannot trade places with one inside it. */
static bool move_staging_beside(staged_folder *folder, const char *real_path)
{
    char *beside = make_draft(folder->arena, sinew_path_folder(folder->arena, real_path));
    if (!beside)
        return false;
    if (rename(folder->staging, beside) != 0) {
        rmdir(beside);
        return false;
    }
    folder->staging = beside;
    return true;
}

/* Replaces the whole folder in one step. If it cannot, the new files are still staged. */
static bool trade_places(staged_folder *folder, const sinew_table *leaving)
{
    char real_path[PATH_MAX]; /* a link stays a link */
    DIR *listing = realpath(folder->path, real_path) ? opendir(real_path) : NULL;
    if (!listing)
        return false;
    int twin = open(folder->staging, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool traded = twin >= 0 && make_twin(listing, leaving, twin) &&
                  move_staging_beside(folder, real_path) &&
                  sinew_exchange(folder->staging, real_path);
    if (traded) {
        empty_into_twin(listing, leaving, twin);
        rmdir(folder->staging);
        folder->staging = NULL; /* anything still in it is the user's */
    }
    if (twin >= 0)
        close(twin);
    closedir(listing);
    return traded;
}

static bool commit(staged_folder *folder, const name_list *old)
{
    sinew_context *context = folder->arena->context;
    if (!folder->exists)
        return rename(folder->staging, folder->path) == 0 ||
               sinew_fail_file(context, "cannot write it");
    sinew_table leaving = {0};
    for (size_t i = 0; i < old->count; i++) {
        const char *name = old->items[i];
        if (sinew_table_intern(folder->arena, &leaving, name, strlen(name), 0) == SINEW_NONE)
            return false;
    }
    return trade_places(folder, &leaving) || move_in_turn(folder, old);
}

bool sinew_folder_blame(const staged_folder *folder)
{
    sinew_context *context = folder->arena->context;
    size_t length = strlen(folder->staging);
    if (strncmp(context->error, folder->staging, length) != 0)
        return sinew_blame(context, "%s", folder->path);
    return sinew_fail_as(context, context->status, "%s%s", folder->path, context->error + length);
}

bool sinew_folder_commit(staged_folder *folder, const name_list *old)
{
    return commit(folder, old) || sinew_blame(folder->arena->context, "%s", folder->path);
}

void sinew_folder_end(staged_folder *folder)
{
    DIR *listing = folder->staging ? opendir(folder->staging) : NULL;
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!is_self_or_parent(entry->d_name))
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(folder->staging);
}
