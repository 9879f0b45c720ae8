/* The clock, and the clips that are mixed by it. */
#ifndef SINEW_VIEWER_PLAYBACK_H
#define SINEW_VIEWER_PLAYBACK_H

#include "asset.h"

enum { MOST_LAYERS = 8 };

/* Those that blend make one weighted mean. The others then act on it in turn. */
typedef enum layer_kind { LAYER_BLEND, LAYER_OVERRIDE, LAYER_ADD, LAYER_KINDS } layer_kind;

typedef struct layer {
    uint32_t clip; /* or SINEW_NONE for the rest pose */
    uint32_t kind;
    uint32_t mask; /* the highest joint that it acts on, or SINEW_NONE for all */
    float weight, speed;
    bool in_step; /* it takes one cycle for each of the first layer's */
} layer;

typedef struct playback {
    layer layers[MOST_LAYERS]; /* the first leads: it is the clip on the timeline, and blends */
    uint32_t layer_count;
    double clock; /* runs on over laps */
    float speed;
    uint32_t mode; /* a sinew_play_mode */
    bool playing;
} playback;

playback playback_start(const asset *a);
layer layer_of(uint32_t clip);
/* For a later version of the file. Layers whose clips are gone go too. */
void playback_carry_over(playback *p, const asset *from, const asset *to);

/* Of the timeline, and the place on it. */
float playback_length(const playback *p, const asset *a);
float playback_seconds(const playback *p, const asset *a, uint32_t layer_index);

void playback_choose(playback *p, uint32_t clip);
void playback_toggle(playback *p, const asset *a);
void playback_advance(playback *p, const asset *a, double seconds);
/* Pauses, and goes to the next frame, or the one before for a `way` of -1. */
void playback_step(playback *p, const asset *a, int way);
/* Within the timeline. */
void playback_seek(playback *p, const asset *a, float seconds);

/* Mixes the layers into `out`, with a spare pose for each. Returns the floor beneath it. */
sinew_vec3 playback_mix(const playback *p, sinew_context *context, const asset *a,
                        sinew_pose *const *spares, sinew_pose *out);

#endif
