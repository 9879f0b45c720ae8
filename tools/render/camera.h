/* The camera and the sun, fitted to what they must see. The ground is at y = 0, the camera looks
 * along -Z, and a character's size is about 1. */
#ifndef SINEW_RENDER_CAMERA_H
#define SINEW_RENDER_CAMERA_H

#include "shaders.h"

/* The colour of the air, and of the sky at the horizon. */
#define HAZE ((sinew_vec3){0.74f, 0.79f, 0.85f})

sinew_vec3 to_sun(void);

typedef struct axes {
    sinew_vec3 right, up, forward;
} axes;

typedef struct framing {
    axes camera, sun;
    sinew_vec2 slope; /* the tangents of half the field of view */
    /* In the camera's axes: where the planes of the picture's edges must cross z = 0, and depth. */
    sinew_box seen;
    sinew_box lit; /* in the sun's axes */
} framing;

/* `pitch` is how far the camera looks down; `aspect` is width over height. */
framing framing_start(float pitch, float aspect);
void framing_add(framing *f, sinew_vec3 point);
/* The closest view that holds every point, with a margin. */
view framing_finish(const framing *f);
/* A view from `distance` before a point. The points decide only its shadows and its depth. */
view framing_look_at(const framing *f, sinew_vec3 focus, float distance);

#endif
