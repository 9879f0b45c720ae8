/* The window of sinew view. This is all that the command knows of it. */
#ifndef SINEW_VIEWER_VIEW_H
#define SINEW_VIEWER_VIEW_H

#include "device/fault.h"

#include <sinew/assets.h>

typedef struct view_request {
    const char *const *paths; /* a character and its motions; with none, the demo character */
    uint32_t path_count;
    const char *clip, *graph; /* to start with, or NULL */
    bool paused;
    sinew_load_options load;
    sinew_context_options limits; /* from which every context starts */
    sinew_workers workers;        /* for the window's own thread */
    uint32_t thread_count;        /* for work in the background; 0 is every core */
    uint32_t width, height;       /* or 0 */
    float scale;                  /* of the controls, or 0 */
} view_request;

/* Returns when the window is closed. It fails only if there can be no window. */
bool view_in_window(const view_request *request, fault *why);

#endif
