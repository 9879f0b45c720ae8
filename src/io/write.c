#include "io/write.h"

#include "io/path.h"
#include "io/system/errors.h"
#include "io/system/files.h"

#include <errno.h>
#include <sinew/load.h>
#include <stdio.h>

enum { BYTES_PER_WRITE = 1 << 24 }; /* between two reports of progress */

typedef struct contents {
    const sinew_bytes *pieces;
    size_t count;
} contents;

typedef struct draft {
    const char *folder;
    os_file file;
    bool has_name;
    os_path path;
} draft;

static bool fail(sinew_context *context)
{
    return sinew_fail_file(context, "cannot write it");
}

static bool fill(sinew_context *context, os_file file, contents c)
{
    for (const sinew_bytes *piece = c.pieces; piece < c.pieces + c.count; piece++) {
        for (size_t done = 0, written; done < piece->size;) {
            if (!sinew_os_write(file, piece->data + done,
                                SINEW_MIN(piece->size - done, BYTES_PER_WRITE), &written))
                return fail(context);
            done += written;
            if (!sinew_progress(context, "writing", (float)done / (float)piece->size))
                return false;
        }
    }
    return true;
}

/* Drafts take the lowest number that is free, so that abandoned ones are found without a search. */
static bool number_draft(draft *d, unsigned number)
{
    errno = ENAMETOOLONG;
    return snprintf(d->path.text, sizeof d->path.text, "%s/.sinew-%u.tmp", d->folder, number) <
           (int)sizeof d->path.text;
}

static void remove_abandoned_drafts(draft *d)
{
    for (unsigned i = 0; number_draft(d, i) && sinew_os_own_kind(d->path.text) != OS_ABSENT; i++)
        sinew_os_remove_abandoned(d->path.text);
}

/* Creates the file too, unless it is open already. */
static bool name_draft(draft *d)
{
    const bool is_open = d->file != OS_NO_FILE;
    for (unsigned i = 0; number_draft(d, i); i++) {
        if (!is_open)
            d->file = sinew_os_create(d->path.text);
        d->has_name = is_open ? sinew_os_give_name(d->file, d->path.text) : d->file != OS_NO_FILE;
        if (d->has_name || errno != EEXIST)
            break;
    }
    return d->has_name;
}

/* A draft stays nameless for as long as the system lets it, so that a kill leaves nothing. */
static bool open_draft(draft *d)
{
    remove_abandoned_drafts(d);
    d->file = sinew_os_create_nameless(d->folder);
    return d->file != OS_NO_FILE || name_draft(d);
}

static bool publish(draft *d, const char *path)
{
    if (!sinew_os_sync(d->file))
        return false;
    if (!d->has_name && sinew_os_give_name(d->file, path))
        return true;
    return (d->has_name || name_draft(d)) && sinew_os_rename(d->path.text, path);
}

static bool replace(sinew_arena *scratch, const char *path, bool exists, contents c)
{
    sinew_context *context = scratch->context;
    draft d = {sinew_path_folder(scratch, path), OS_NO_FILE};
    if (!d.folder)
        return false;
    if (!open_draft(&d))
        return fail(context);
    const bool ok = (!exists || sinew_os_inherit_access(d.file, path) || fail(context)) &&
                    fill(context, d.file, c) && (publish(&d, path) || fail(context));
    if (!ok && d.has_name)
        sinew_os_remove(d.path.text);
    sinew_os_close(d.file);
    return ok;
}

/* A pipe or a device has nothing to keep, and must not be replaced. */
static bool pour(sinew_context *context, const char *path, contents c)
{
    const os_file stream = sinew_os_open_stream_to_write(path);
    if (stream == OS_NO_FILE)
        return fail(context);
    const bool ok = fill(context, stream, c);
    sinew_os_close(stream);
    return ok;
}

static bool write_file(sinew_arena *scratch, const char *path, contents c)
{
    os_path real; /* a link stays a link */
    switch (sinew_os_kind(path)) {
    case OS_ABSENT:
        return replace(scratch, path, false, c);
    case OS_FILE:
        if (sinew_os_own_kind(path) != OS_LINK)
            return replace(scratch, path, true, c);
        return sinew_os_resolve(path, &real) ? replace(scratch, real.text, true, c)
                                             : fail(scratch->context);
    default:
        return pour(scratch->context, path, c);
    }
}

bool sinew_write_file(sinew_context *context, const char *path, const sinew_bytes *pieces,
                      size_t piece_count)
{
    sinew_arena scratch = {.context = context};
    const bool ok = write_file(&scratch, path, (contents){pieces, piece_count}) ||
                    sinew_blame(context, "%s", path);
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_bytes_save(sinew_context *context, sinew_bytes bytes, const char *path)
{
    return sinew_write_file(context, path, &bytes, 1);
}
