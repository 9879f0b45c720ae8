/* A mirror from inside. */
#ifndef SINEW_RIG_MIRROR_MIRROR_H
#define SINEW_RIG_MIRROR_MIRROR_H

#include "rig/body/stance.h"
#include "rig/transform_map.h"

#include <sinew/mirror.h>

struct sinew_mirror {
    sinew_arena arena; /* holds all of it, this struct too */
    const sinew_model *model;
    uint32_t *twins, *channel_twins;
    transform_map *maps; /* for each joint that has a twin: from that one's transform to its own */
};

/* Sets `twins`. `across` comes in as 0, and is then found, or with unit length. */
bool sinew_pair_sides(sinew_mirror *m, sinew_arena *scratch, const rig_body *body, const stance *s,
                      sinew_vec3 *across);
bool sinew_pair_channels(sinew_mirror *m, sinew_arena *scratch);

#endif
