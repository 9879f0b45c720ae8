#include "io/write.h"

#include "io/path.h"
#include "io/read.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BYTES_PER_WRITE = 1 << 24 }; /* between two reports of progress */

static bool write_pieces(sinew_context *context, int file, const sinew_bytes *pieces, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t done = 0, size = pieces[i].size; done < size;) {
            ssize_t written =
                write(file, pieces[i].data + done, SINEW_MIN(size - done, BYTES_PER_WRITE));
            if (written < 0 && errno != EINTR)
                return sinew_fail_file(context, "cannot write it");
            done += written > 0 ? (size_t)written : 0;
            if (!sinew_progress(context, "writing", (float)done / (float)size))
                return false;
        }
    }
    return true;
}

/* Closes the file in any case. */
static bool fill(sinew_context *context, int file, const sinew_bytes *pieces, size_t count)
{
    if (file < 0)
        return sinew_fail_file(context, "cannot write it");
    bool written = write_pieces(context, file, pieces, count);
    if (close(file) != 0 && written)
        return sinew_fail_file(context, "cannot write it");
    return written;
}

/* `old` is the file that is there now, or NULL. */
static bool replace(sinew_arena *scratch, const char *path, const struct stat *old,
                    const sinew_bytes *pieces, size_t count)
{
    sinew_context *context = scratch->context;
    const char *folder = sinew_path_folder(scratch, path), *draft = NULL;
    int file = -1;
    for (unsigned attempt = 0; folder && file < 0; attempt++) {
        draft =
            sinew_arena_format(scratch, "%s/.sinew-%ld-%u.tmp", folder, (long)getpid(), attempt);
        if (!draft)
            return false;
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST)
            return sinew_fail_file(context, "cannot write it");
    }
    if (!folder)
        return false;
    if (old)
        fchmod(file, old->st_mode & 0777);
    bool ok = fill(context, file, pieces, count) &&
              (rename(draft, path) == 0 || sinew_fail_file(context, "cannot write it"));
    if (!ok)
        unlink(draft);
    return ok;
}

static bool write_file(sinew_arena *scratch, const char *path, const sinew_bytes *pieces,
                       size_t count)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(scratch, path, NULL, pieces, count);
    /* A pipe or a device has nothing to keep, and must not be replaced. */
    if (!S_ISREG(old.st_mode))
        return fill(scratch->context, open(path, O_WRONLY | O_CLOEXEC), pieces, count);
    char real_path[PATH_MAX]; /* a link stays a link */
    if (access(path, W_OK) != 0 || !realpath(path, real_path))
        return sinew_fail_file(scratch->context, "cannot write it");
    return replace(scratch, real_path, &old, pieces, count);
}

bool sinew_write_file(sinew_context *context, const char *path, const sinew_bytes *pieces,
                      size_t piece_count)
{
    sinew_arena scratch = {.context = context};
    bool ok = write_file(&scratch, path, pieces, piece_count) || sinew_blame(context, "%s", path);
    sinew_arena_release(&scratch);
    return ok;
}
