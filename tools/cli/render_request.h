/* What the command line asks of sinew render. */
#ifndef SINEW_CLI_RENDER_REQUEST_H
#define SINEW_CLI_RENDER_REQUEST_H

#include "graphs.h"

/* A choice is its word's place, or -1 if the flag is absent. */
enum { DEFORM_CPU, DEFORM_GPU };
enum { SKINNING_LBS, SKINNING_DQS };
enum { TANGENTS_SKINNED, TANGENTS_MIKKTSPACE };

typedef struct render_request {
    const char *output, *size;
    word_list clips;
    graph_request graph;
    uint32_t crowd, seed, width, height;
    double time, duration, fps, bake_rate, fade, yaw, pitch;
    int api; /* a `graphics` */
    int deform, skinning, tangents;
    bool animated;
} render_request;

/* Starts the app, and fills in the defaults. Returns CARRY_ON or the exit status. */
int parse_render_request(app *a, render_request *r);

#endif
