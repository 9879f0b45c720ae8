/* Saving the viewport: a frame is taken from each picture, and a task then writes the file. */
#ifndef SINEW_VIEWER_RECORDER_H
#define SINEW_VIEWER_RECORDER_H

#include "draw/picture.h"
#include "task.h"

typedef struct reel {
    char *stem;
    const char *extension;
    char *path;           /* once it is written */
    sinew_pixels *frames; /* all of one size */
    uint32_t frame_count, taken;
    float frame_seconds;
} reel;

/* Zeroed, it is idle. */
typedef struct recorder {
    reel *reel; /* while frames are being taken */
    task writing;
} recorder;

bool recorder_is_busy(const recorder *r);
/* The file will take a name that is free. `extension` must outlive the recording. */
bool recorder_start(recorder *r, const char *stem, const char *extension, uint32_t frame_count,
                    float frame_seconds, uint32_t width, uint32_t height, fault *why);
/* The picture must have the reel's size. After the last frame the writing starts. */
void recorder_take(recorder *r, const picture *p);
/* Gives up whatever it is doing. */
void recorder_cancel(recorder *r);
/* Waits for the writing, if need be, and is idle again. */
void recorder_clear(recorder *r);

#endif
