/* All that the window holds. */
#ifndef SINEW_VIEWER_VIEWER_H
#define SINEW_VIEWER_VIEWER_H

#include "bakery.h"
#include "files.h"
#include "names.h"
#include "notice.h"
#include "panels/memory.h"
#include "paths.h"
#include "recorder.h"
#include "stage.h"
#include "window.h"

typedef struct viewer {
    sinew_context *context; /* for the window's own thread */
    window window;
    notice notice;
    files files;
    puppet puppet;
    stage stage;
    bakery bakery;
    recorder recorder;
    panel_memory panels;

    uint32_t generation;  /* counts the assets and bakes that have come */
    bool is_stale;        /* the picture must be drawn again */
    double frame_seconds; /* lately, while playing */
} viewer;

/* What the viewport shows now. */
cast viewer_cast(viewer *v);

/* A .png, or an animation of so many seconds, or of one loop for 0. A height of 0 is the
 * viewport's, and an empty stem the character's name. It never replaces a file. */
void viewer_record(viewer *v, const char *stem, const char *extension, float seconds,
                   uint32_t height);

#endif
