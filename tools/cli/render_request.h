/* What the command line asks of sinew render. */
#ifndef SINEW_CLI_RENDER_REQUEST_H
#define SINEW_CLI_RENDER_REQUEST_H

#include "app.h"

typedef struct render_request {
    const char *output, *size;
    word_list clips;
    uint32_t crowd, seed, width, height;
    double time, duration, fps, bake_rate, yaw, pitch;
    int api; /* a `graphics` */
    bool animated;
} render_request;

/* Starts the app, and fills in the defaults. Returns CARRY_ON or the exit status. */
int parse_render_request(app *a, render_request *r);

#endif
