/* A character as the viewer holds it: a model or a bake, and what was measured of it. A task makes
 * it. Then other tasks may read its model, and all the rest is the window's thread's. */
#ifndef SINEW_VIEWER_ASSET_H
#define SINEW_VIEWER_ASSET_H

#include "common/subject.h"
#include "render/figure.h"
#include "render/motion.h"
#include "task.h"

typedef struct tree_place {
    uint32_t joint, depth;
} tree_place;

typedef struct asset {
    uint32_t users;
    subject subject;
    const sinew_skeleton *skeleton;
    bool is_bare;   /* the file has no mesh, and this one only shows its bones */
    bool has_bones; /* among its joints */
    bool has_graph; /* in its file */
    figure figure;
    figure crowd_figure; /* that plays a bake in the vertex shader */

    motion *motions;  /* for each clip, and then for the rest pose */
    motion envelope;  /* that holds them all */
    motion usual;     /* that holds most of them */
    float size;       /* which the stage scales to 1 */
    tree_place *tree; /* the joints, with each branch in one piece */
    uint32_t tree_depth;
    const char **roles;
    sinew_graph *markers; /* that has found where feet land, or NULL */
} asset;

/* Takes over a model or else a bake, even if it fails. */
asset *asset_create(task *t, sinew_model *model, sinew_bake *bake);
asset *asset_share(asset *a);
void asset_release(asset *a);

/* Each takes SINEW_NONE for the rest pose. */
const motion *asset_motion(const asset *a, uint32_t clip);
sinew_clip_info asset_clip(const asset *a, uint32_t clip);
/* The rate of its keys or frames, if they have one; otherwise 30. */
float asset_frame_rate(const asset *a, uint32_t clip);

/* Where a joint is in the tree; SINEW_NONE for that. */
uint32_t asset_tree_place(const asset *a, uint32_t joint);

#endif
