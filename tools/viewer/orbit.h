/* The camera. The stage turns under it, as on a turntable, so that the light stays on the side that
 * is seen. On the stage a character's size is 1, and it stands at the origin. */
#ifndef SINEW_VIEWER_ORBIT_H
#define SINEW_VIEWER_ORBIT_H

#include "render/camera.h"
#include "ui.h"

typedef struct orbit {
    sinew_vec3 focus; /* on the stage */
    float yaw, pitch, distance;
    bool is_fitted; /* the user has not panned or zoomed since */
} orbit;

orbit orbit_start(void);

/* From the stage to the world that the renderer draws. */
sinew_affine orbit_turntable(const orbit *o);

/* Drags are in heights of the picture, with y down. */
void orbit_turn(orbit *o, sinew_vec2 drag);
void orbit_pan(orbit *o, const view *seen, sinew_vec2 drag);
void orbit_zoom(orbit *o, float notches);
/* Keeps its angles, and shows all that `f` was given in the world. */
void orbit_fit(orbit *o, const framing *f);

/* How a model's points fall on the window. */
typedef struct lens {
    view view;
    sinew_affine to_world; /* which only scales, turns and moves */
    ui_box box;
} lens;

/* False for one behind the camera. */
bool lens_project(const lens *l, sinew_vec3 point, sinew_vec2 *at);
/* Where the point goes if it is dragged so far across the window. */
sinew_vec3 lens_drag(const lens *l, sinew_vec3 point, sinew_vec2 drag);

#endif
