/* Staging: one character that plays its clips in turn, or a crowd that plays them all at once. */
#ifndef SINEW_RENDER_SHOW_H
#define SINEW_RENDER_SHOW_H

#include "crowd.h"
#include "motion.h"
#include "shot.h"

#include <sinew/bake.h>

/* Fill in the first group, and zero the rest. */
typedef struct show {
    actor actor;
    const sinew_bake *bake; /* that a crowd plays; NULL for one at rest */
    motion *motions;        /* one or more, with their clips and periods */
    uint32_t motion_count;
    uint32_t crowd, seed; /* a crowd of 0 is one character */
    float fade; /* above 0, a crowd plays the motions in turn, with cross-fades of these seconds */
    float yaw, pitch, aspect;
    float start, duration; /* in seconds; a still has no duration */
    uint32_t frame_count;

    float scale; /* from the model's units to the world's */
    member *members;
    instance *instances;
    view view;
} show;

/* After which it loops without a seam, if there is such a time. It needs only `motions`,
 * `crowd` and `fade`. */
float show_natural_duration(const show *s);

/* Measures, arranges and frames. False when memory runs out. `s` may be closed either way. */
bool show_open(show *s);
void show_close(show *s);

/* Valid until the next. */
shot show_shot(show *s, uint32_t frame, bool with_vertices);

#endif
