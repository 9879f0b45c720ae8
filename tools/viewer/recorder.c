#include "recorder.h"

#include "common/peek.h"
#include "common/words.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_BYTES 2e9

static void reel_destroy(reel *r)
{
    if (!r)
        return;
    free(r->frames->rgba);
    free(r->frames);
    free(r->path);
    free(r->stem);
    free(r);
}

bool recorder_is_busy(const recorder *r)
{
    return r->reel || r->writing.data;
}

bool recorder_start(recorder *r, const char *stem, const char *extension, uint32_t frame_count,
                    float frame_seconds, uint32_t width, uint32_t height, fault *why)
{
    const size_t frame_bytes = (size_t)width * height * 4;
    uint8_t *rgba = (double)frame_count * (double)frame_bytes <= MOST_BYTES
                        ? calloc(frame_count, frame_bytes)
                        : NULL;
    if (!rgba)
        return FAULT(
            why, "%u frames of %ux%u take too much memory; choose a shorter or smaller animation",
            frame_count, width, height);
    char *path = unused_path(stem, extension);
    const bool may_be_written =
        may_create(path) || FAULT(why, "%s: cannot write it: %s", path, strerror(errno));
    free(path);
    if (!may_be_written) {
        free(rgba);
        return false;
    }
    r->reel = small_block(1, sizeof *r->reel);
    *r->reel = (reel){text_format("%s", stem),
                      extension,
                      NULL,
                      small_block(frame_count, sizeof(sinew_pixels)),
                      frame_count,
                      0,
                      frame_seconds};
    for (uint32_t i = 0; i < frame_count; i++)
        r->reel->frames[i] = (sinew_pixels){width, height, rgba + i * frame_bytes};
    return true;
}

/* Is false, and gives the context's error with the user's name in place of the draft's. */
static bool blame_reel(task *t, const reel *r, const char *draft)
{
    const char *error = sinew_context_error(t->context);
    return strncmp(error, draft, strlen(draft)) == 0
               ? FAULT(&t->why, "%s%s%s", r->stem, r->extension, error + strlen(draft))
               : task_fail(t, NULL);
}

/* The name is claimed only when the file is whole, so that a kill leaves no empty one. */
static bool write_reel(task *t, void *data)
{
    reel *r = data;
    char *draft = text_format("%.*s.sinew-%ld%s", (int)(base_name(r->stem) - r->stem), r->stem,
                              (long)getpid(), r->extension);
    const bool saved =
        sinew_pixels_save(t->context, r->frames, r->frame_count, r->frame_seconds, draft) ||
        blame_reel(t, r, draft);
    r->path = saved ? claim_path(r->stem, r->extension) : NULL;
    const bool ok = r->path && rename(draft, r->path) == 0;
    if (saved && !ok) {
        fault_set(&t->why, "%s%s: cannot write it: %s", r->stem, r->extension, strerror(errno));
        unlink(draft);
    }
    if (r->path && !ok)
        unlink(r->path);
    free(draft);
    return ok;
}

void recorder_take(recorder *r, const picture *p)
{
    picture_read(p, &r->reel->frames[r->reel->taken++]);
    if (r->reel->taken < r->reel->frame_count)
        return;
    task_start(&r->writing, write_reel, r->reel);
    r->reel = NULL;
}

void recorder_cancel(recorder *r)
{
    reel_destroy(r->reel);
    r->reel = NULL;
    task_cancel(&r->writing);
}

void recorder_clear(recorder *r)
{
    reel_destroy(r->reel);
    r->reel = NULL;
    reel_destroy(task_clear(&r->writing));
}
