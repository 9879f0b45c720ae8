/* A crowd: who stands where, and what each plays now. */
#ifndef SINEW_VIEWER_TROUPE_H
#define SINEW_VIEWER_TROUPE_H

#include "asset.h"
#include "render/crowd.h"
#include "render/shot.h"

enum { MOST_IN_TROUPE = 10000 };
#define EVERY_CLIP (SINEW_NONE - 1)

/* Zeroed, it is empty. */
typedef struct troupe {
    asset *asset;
    uint32_t count;
    uint32_t only_clip; /* or EVERY_CLIP, or SINEW_NONE for the rest pose */
    member *members;
    instance *instances;

    /* For one that is posed. */
    sinew_crowd *crowd;
    sinew_layer *layers;
    sinew_character *characters;
    sinew_affine *palettes;
    float *channels;
} troupe;

/* The most of a model whose deformed vertices fit in a fair share of memory. */
uint32_t troupe_most_live(const asset *a);

/* Does nothing if it is so already. False when memory runs out; it may be closed either way. */
bool troupe_cast(troupe *t, sinew_context *context, asset *a, uint32_t count, uint32_t only_clip);
void troupe_close(troupe *t);

/* Sets the instances for a time, and for a model the palettes and channels. */
void troupe_pose(troupe *t, double clock, const sinew_affine *turntable);
void troupe_frame(const troupe *t, const sinew_affine *turntable, framing *f);

#endif
