#include "io/folder.h"

#include "io/path.h"
#include "io/read.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".sinew-"

static bool is_self_or_parent(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static bool look(staged_folder *folder)
{
    DIR *listing = opendir(folder->path);
    if (!listing)
        return errno == ENOENT || sinew_fail_file(folder->arena->context, "cannot write into it");
    folder->exists = true;
    for (const struct dirent *entry; (entry = readdir(listing));)
        folder->has_files |= !is_self_or_parent(entry->d_name) &&
                             strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) != 0;
    closedir(listing);
    return true;
}

/* Within a folder that exists, and beside one that does not: either way on its file system. */
static bool make_staging(staged_folder *folder)
{
    const char *home =
        folder->exists ? folder->path : sinew_path_folder(folder->arena, folder->path);
    for (unsigned attempt = 0; home; attempt++) {
        char *staging = sinew_arena_format(folder->arena, "%s/" DRAFT_PREFIX "%ld-%u", home,
                                           (long)getpid(), attempt);
        if (!staging)
            return false;
        if (mkdir(staging, 0777) == 0) {
            folder->staging = staging;
            return true;
        }
        if (errno != EEXIST)
            return sinew_fail_file(folder->arena->context, "cannot write it");
    }
    return false;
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
        const char *staged =
            sinew_arena_format(arena, "%s/%s%s", folder->staging, leaving ? "old-" : "", name);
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

static bool commit(staged_folder *folder, const name_list *old)
{
    sinew_context *context = folder->arena->context;
    if (!folder->exists)
        return rename(folder->staging, folder->path) == 0 ||
               sinew_fail_file(context, "cannot write it");
    move_list moves = {0};
    if (!plan_moves(folder, old, &moves))
        return false;
    size_t done = 0;
    while (done < moves.count && make_move(context, &moves.items[done]))
        done++;
    if (done == moves.count)
        return true;
    while (done-- > 0)
        if (rename(moves.items[done].to, moves.items[done].from) != 0)
            folder->staging = NULL; /* it holds the only copy of an old file, and must stay */
    return false;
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
