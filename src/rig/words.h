/* The words of a joint's or a channel's name, however its rig spells them. */
#ifndef SINEW_RIG_WORDS_H
#define SINEW_RIG_WORDS_H

#include <sinew/base.h>

typedef enum body_side { SIDE_LEFT, SIDE_RIGHT, SIDE_NONE } body_side;

/* "mixamorig:LeftUpLeg2" and "up_leg.2.L" are both "up leg 2 ", on the left. */
typedef struct name_words {
    char text[128]; /* in lower case, each before a space; empty if they do not fit */
    body_side side;
} name_words;

/* What follows a namespace ("rig:Hips", "Armature|Hips"). */
const char *sinew_bare_name(const char *name);

name_words sinew_split_name(const char *name);

/* Whether one of `keys`, which spaces part, is a word or a run of words: "upleg" is in "up leg ".
 */
bool sinew_words_have(const name_words *words, const char *keys);

#endif
