/* The work of baking an asset, and how far the result is from it. */
#ifndef SINEW_VIEWER_BAKING_H
#define SINEW_VIEWER_BAKING_H

#include "asset.h"

typedef struct baking {
    asset *source;
    sinew_bake_options options;
    uint32_t only_clip; /* or SINEW_NONE for all */
    char *folder;       /* or NULL to bake in memory */

    asset *result;
    uint32_t *partners; /* the source's vertex for each of the result's */

} baking;

/* For a task of `make_bake` to complete. */
baking *baking_create(asset *source, sinew_bake_options options, uint32_t only_clip,
                      const char *folder);
task_work make_bake;
void baking_destroy(baking *b);

/* The bake's clip for one of the source's, or SINEW_NONE. */
uint32_t baking_clip(const baking *b, uint32_t source_clip);

/* From the bake's space to the source's, which differ where the root's travel was taken out. */
sinew_affine baking_place(const baking *b, uint32_t clip, float seconds);

/* With the source posed and the result deformed to one moment: the distance for each of the
 * result's vertices. Returns the largest. */
float baking_compare(const baking *b, const sinew_affine *place, float *distances);

#endif
