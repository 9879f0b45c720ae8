#include "recorder.h"

#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_BYTES 2e9

static void reel_destroy(reel *r)
{
    if (!r)
        return;
    if (!r->is_written)
        unlink(r->path);
    free(r->frames->rgba);
    free(r->frames);
    free(r->path);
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
    char *path = claim_path(stem, extension);
    if (!path) {
        fault_set(why, "%s%s: cannot write it: %s", stem, extension, strerror(errno));
        free(rgba);
        return false;
    }
    r->reel = small_block(1, sizeof *r->reel);
    *r->reel =
        (reel){path, small_block(frame_count, sizeof(sinew_pixels)), frame_count, 0, frame_seconds};
    for (uint32_t i = 0; i < frame_count; i++)
        r->reel->frames[i] = (sinew_pixels){width, height, rgba + i * frame_bytes};
    return true;
}

static bool write_reel(task *t, void *data)
{
    reel *r = data;
    r->is_written =
        sinew_pixels_save(t->context, r->frames, r->frame_count, r->frame_seconds, r->path);
    return r->is_written || task_fail(t, NULL);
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
