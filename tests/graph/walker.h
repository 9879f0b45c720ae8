/* A person with gaits, skin and a morph, made by arithmetic that is the same on every machine. */
#ifndef SINEW_TESTS_GRAPH_WALKER_H
#define SINEW_TESTS_GRAPH_WALKER_H

#include "support/person.h"

/* They follow the person's own clips. */
enum { CLIP_WALK = CLIP_TWIST + 1, CLIP_RUN, CLIP_SIDLE, WALKER_CLIPS };

/* Metres a second: walking and running toward +Z, and sidling toward +X. */
#define WALK_SPEED 1.25f
#define RUN_SPEED 3.0f
#define SIDLE_SPEED 0.5f

/* Its .sinew file, in the bed's arena. That has the clips keyed, then small, then fast. */
sinew_bytes walker_file(test_bed *bed);

#endif
