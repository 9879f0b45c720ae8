/* Where a clip takes a character, so that it can be stood on a spot and given room. */
#ifndef SINEW_RENDER_MOTION_H
#define SINEW_RENDER_MOTION_H

#include "camera.h"

#include <sinew/mesh.h>

/* How much of a moment is wanted. Each includes those before it. */
typedef enum need { NEED_POSE, NEED_POSITIONS, NEED_VERTICES } need;

/* A character that can be posed, and deformed on the CPU. */
typedef struct actor {
    /* Leaves the arrays at `seconds` of a clip, or at rest for SINEW_NONE. */
    void (*play)(void *user, uint32_t clip, float seconds, need wanted);
    void *user;
    const float *vertices;
    uint32_t vertex_count;
    sinew_layout layout;
    /* The pose. Both are NULL for a bake. */
    const sinew_affine *palette;
    const float *channels;
} actor;

enum { MAX_MOTION_SAMPLES = 256 };

typedef struct motion {
    uint32_t clip; /* or SINEW_NONE */
    float period;
    float size;           /* the largest diagonal of the character's bounds */
    float radius, height; /* of the cylinder, on the anchor, that holds it throughout */
    float depth;          /* how far it dips below the anchor */
    uint32_t sample_count;
    sinew_vec3 anchors[MAX_MOTION_SAMPLES];
} motion;

/* Fills in all but `clip` and `period`, from 2 to MAX_MOTION_SAMPLES samples. */
void motion_measure(motion *m, const actor *a, uint32_t most_samples);

/* The point of the floor beneath the character. It moves only if the clip travels. */
sinew_vec3 motion_anchor(const motion *m, float seconds);

/* Scales the character, turns it about Y, and puts `anchor` on `spot`. */
sinew_affine stand_on(sinew_vec3 spot, sinew_vec3 anchor, float scale, float angle);

/* Shows the framing the cylinder that holds the motion, standing on a spot. */
void motion_frame(const motion *m, sinew_vec3 spot, float scale, framing *f);

#endif
