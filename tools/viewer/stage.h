/* Drawing the viewport's picture: one character, it beside its bake, or a crowd. */
#ifndef SINEW_VIEWER_STAGE_H
#define SINEW_VIEWER_STAGE_H

#include "baking.h"
#include "draw/body.h"
#include "draw/paint.h"
#include "draw/picture.h"
#include "trail.h"
#include "troupe.h"

enum { SHADED, SHADELESS, WIREFRAME, WEIGHTS, SHADING_COUNT };
enum { CROWD_NONE, CROWD_LIVE, CROWD_BAKED, CROWD_KINDS };

/* What the user has chosen to see. */
typedef struct display {
    uint32_t shading;
    bool textures, normals, tangents, skeleton, names, bounds, path, grid;
    bool follows; /* the camera goes along with the character */
    deforming deforming;
    bool compares, error_heat;
    uint32_t crowd, crowd_count;
    bool crowd_mixes_clips;
} display;

/* What there is to draw. */
typedef struct cast {
    scene_kind kind;
    puppet *puppet;
    const baking *baking; /* of the puppet's asset, or NULL */
} cast;

typedef struct stage {
    display display;
    orbit orbit;
    orbit solo_orbit;   /* to go back to from a crowd */
    bool needs_framing; /* the next picture fits the camera to what it shows */
    picture picture;

    /* Of the latest picture. */
    scene_kind shown;
    uint32_t shown_clip;
    float aspect;
    lens lens;       /* for the character's model space, but for its box */
    float error_now; /* the largest in a comparison, or NaN if the bake lacks the clip */
    float error_scale;
    double pose_seconds, deform_seconds;

    sinew_context *context;
    sinew_vec3 anchor; /* the point of the ground that is at the stage's origin */
    painter painter;
    line_list lines;
    body body, baked_body;
    troupe troupe;
    trail trail;
    float *weights, *errors; /* for each vertex of the one body, and of the other */
    uint32_t weighed_joint;
} stage;

/* It may be closed whether or not this succeeds. */
bool stage_open(stage *s, sinew_context *context, fault *why);
void stage_close(stage *s);
/* Lets go of all that belongs to an asset or a bake. */
void stage_strike(stage *s);

bool stage_draw(stage *s, cast c, uint32_t width, uint32_t height, fault *why);

#endif
