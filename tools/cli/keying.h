/* convert's --bake-step: a graph, or else the clips, as plain keys. */
#ifndef SINEW_CLI_KEYING_H
#define SINEW_CLI_KEYING_H

#include "graphs.h"

typedef struct keying {
    double step; /* 0 unless it is wanted */
    const char *range;
    float seconds[2]; /* of that */
    word_list settings;
    /* What was found: the largest error between keys, and the model's size. */
    float error, size;
    uint32_t worst_clip;
    float worst_time;
} keying;

/* clang-format off */
#define KEYING_FLAGS(request) \
    {"--bake-step", "S", "bake --graph, or else each clip, into linear keys S seconds apart", \
     .number = &(request).step, .least = 1e-4, .most = 3600}, \
    {"--range", "A:B", "the seconds to bake (default: each clip, or one cycle of a graph)", \
     .text = &(request).range}, \
    {"--set", "NAME=VALUE", "a baked graph's parameter; add @S to set it then, or @S:S to ramp", \
     .texts = &(request).settings}
/* clang-format on */

/* Returns CARRY_ON, or the exit status after a complaint. */
int check_keying(keying *k);

/* If a step was asked for, replaces the scene by one with the keys. `graph` is the one of --graph,
 * whose `path` is given, or one that the file holds, which only --set bakes; either way it is NULL
 * afterwards if it was baked. Prints its own error. */
bool key_scene(app *a, keying *k, const char *path, const sinew_blueprint **graph,
               sinew_scene **scene);

/* After the output has been written. */
void print_keying(const keying *k);

#endif
