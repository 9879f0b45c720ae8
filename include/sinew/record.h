/* Recording what a graph does as plain keys. Part of sinew-assets. */
#ifndef SINEW_RECORD_H
#define SINEW_RECORD_H

#include "graph.h"
#include "scene.h"

/* A parameter starts toward `value` at `start`, from wherever it is, and gets there at `end`. */
typedef struct sinew_cue {
    uint32_t parameter;
    float value;
    float start, end;
} sinew_cue;

typedef struct sinew_record_options {
    size_t size;
    const char *name; /* of the clip */
    const sinew_cue *cues;
    uint32_t cue_count;
    float duration; /* negative: to the last cue's end, and then one cycle of what is playing */
    float rate;     /* keys a second, raised as little as makes whole steps fit */
    bool in_place;  /* root motion is left out, and not put back on the hierarchy's roots */
    const sinew_hooks *hooks; /* for the nodes that call the program, or NULL */
    float start; /* what plays before this is left out, and `duration` counts from here */
    double step; /* if above 0, the seconds between keys, in place of `rate`; the last may be
                    shorter */
} sinew_record_options;

static inline sinew_record_options sinew_record_defaults(void)
{
    sinew_record_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.name = "graph";
    options.duration = -1;
    options.rate = 60;
    return options;
}

/* The graph's model as a scene with one clip: a new character, played through the cues. The clip
 * has the events that fired, and is marked as a loop if it ends as it starts. */
SINEW_API sinew_scene *sinew_graph_record(sinew_context *context, const sinew_graph *graph,
                                          const sinew_record_options *options);

#endif
