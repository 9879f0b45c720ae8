/* The one character on the stage: what moves it, and where that leaves it. Its pose, matrices and
 * palette are those of the asset's subject. */
#ifndef SINEW_VIEWER_PUPPET_H
#define SINEW_VIEWER_PUPPET_H

#include "handles.h"
#include "live_graph.h"
#include "playback.h"

/* Beside its bake or in a crowd, only the chosen clip counts, and a graph waits. */
typedef enum scene_kind { SCENE_SOLO, SCENE_COMPARISON, SCENE_CROWD } scene_kind;

typedef struct puppet {
    asset *asset; /* or NULL, and then nothing else counts */
    playback playback;
    live_graph *graph; /* or NULL */
    bool plays_graph;  /* in place of the layers */
    float *overrides;  /* for each channel: what the user holds it at, or NaN */
    handles handles;
    uint32_t joint; /* that is selected, or SINEW_NONE */
    scene_kind scene;

    sinew_vec3 anchor;  /* the floor beneath it, in the model's space */
    sinew_travel place; /* from there to the ground's */
    sinew_pose *spares[MOST_LAYERS];
} puppet;

/* Takes over the asset. With `carry_over` it is a later version of the one before, and whatever has
 * a namesake in it stays. False when memory runs out, and then nothing has changed. */
bool puppet_wear(puppet *p, sinew_context *context, asset *a, bool carry_over);
void puppet_release(puppet *p);

/* False too for a graph that was built for an earlier version of the file. */
bool puppet_fits_graph(const puppet *p);
/* The graph if it plays now, or else NULL. */
live_graph *puppet_graph(const puppet *p);
/* The clip that leads, and the time in it. */
sinew_layer puppet_lead(const puppet *p);
/* Whether time would change anything. */
bool puppet_moves(const puppet *p);

void puppet_choose_clip(puppet *p, uint32_t clip);
void puppet_advance(puppet *p, double seconds);
void puppet_step(puppet *p, int way);
void puppet_rewind(puppet *p);

void puppet_pose(puppet *p, sinew_context *context);

#endif
