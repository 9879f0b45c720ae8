/* The bake panel's settings, the bake that is being made, and the latest that was. */
#ifndef SINEW_VIEWER_BAKERY_H
#define SINEW_VIEWER_BAKERY_H

#include "baking.h"
#include "notice.h"

#include <limits.h>

typedef struct bakery {
    /* Each choice counts from 0 as its enum does; a target's 0 is none. */
    uint32_t mode, format, target, lod_count;
    bool only_chosen_clip, has_budget, uneven, power_of_two, locals, in_place;
    float budget_percent;
    uint32_t rate; /* or 0 */
    char folder[PATH_MAX];

    task task;
    baking *latest; /* or NULL */
    text_list warnings;
} bakery;

/* With the settings, into a folder; or in memory, for a crowd to play. */
void bakery_write(bakery *b, asset *source, uint32_t chosen_clip, const char *folder);
void bakery_bake_in_memory(bakery *b, asset *source);

/* Takes in a bake that has ended, and says how it did. Returns whether one did. */
bool bakery_tend(bakery *b, const asset *shown, notice *n);
/* Lets go of the latest. */
void bakery_forget(bakery *b);
void bakery_close(bakery *b);

#endif
