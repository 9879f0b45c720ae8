/* A character with no symmetry, its bakes, and what a crowd of it must show in any engine.
 *
 * It is a textured, normal-mapped tube on the bones "hip", "chest" and "tip", with a rigid fin of a
 * second material on the tip, which is its socket. Its clips are:
 *
 *     0  loops in 1 s, bending and stretching; has the events "step" at 0.25 and HOSTILE at 0.75
 *     1  plays once in 1 s and jumps at 0.4, so its frames are uneven; is named HOSTILE
 *     2  loops in 2 s, in which the hip travels and turns
 */
#ifndef SINEW_TESTS_CREATURE_H
#define SINEW_TESTS_CREATURE_H

#include "bake/targets/target.h"
#include "support/bed.h"

#define HOSTILE                                                                                    \
    "</script><img src=x onerror=document.title='owned'>\"');*/ ${owned} %s\\\n#owned \xc3\xa9"

/* Writes creature.glb. With `flat` the tube is pure red and the fin pure green, and both are unlit.
 */
void write_creature(test_bed *bed, bool flat);

/* Each character of the crowd starts `first`. Then come the updates of SCRIPT_BEFORE; then, where
 * it has a `fade`, it starts `second`; and then come those of SCRIPT_AFTER. That takes the clock
 * through a day and more, and restarts it in the middle of a fade. */
typedef struct start {
    uint32_t clip;
    float phase, speed;
} start;

typedef struct role {
    start first, second;
    float fade;
} role;

enum { ROLES = 8, FADING_ROLE = 5 /* and all after it */ };
extern const role roles[ROLES];

typedef struct baked {
    const char *folder; /* in the bed's */
    sinew_bake *bake;
    float error; /* the largest that it states */
    /* In the order of mesh.glb: */
    uint32_t vertex_count;
    const sinew_vec2 *addresses;
    const posed_vertex *rest;
    const posed_vertex *posed; /* for each role, at the script's end */
} baked;

typedef struct bake_list {
    baked items[32];
    uint32_t count;
} bake_list;

/* Bakes the creature in both modes and each of the target's storages, on several pages, in place,
 * and with a LOD; some have local transforms. The first two are one of each mode. Each folder also
 * gets posed.bin, and script.json has the roles, the updates and the folders. */
bake_list *bake_every_way(test_bed *bed, const char *target);
void destroy_bakes(bake_list *bakes);

/* At the script's end. */
sinew_vat_moment role_moment(const baked *b, const role *r);

/* Holds what an engine made of a role, in glTF's axes, against sinew_bake_deform. If it does not
 * fade, then also against `sinew pose` on the source. */
void assert_plays(test_bed *bed, const baked *b, uint32_t role_index, const posed_vertex *got);

/* Holds answers.json in the bake's folder against the library's answers. Its "answers" have, for
 * each role, the "events" of the last update, and its "travel" and "socket" as the twelve numbers
 * of four columns.
 */
void assert_answers(test_bed *bed, const baked *b);

/* In the bake's folder, crowd.png must match still.png, which is of ordinary meshes; later.png must
 * not; and lod.png must be near it. */
void assert_draws_as_still_life(test_bed *bed, const baked *b);

const char *in_bake(test_bed *bed, const baked *b, const char *name);
sinew_pixels read_png(test_bed *bed, const char *name);
/* The share of the pixels that are not the colour of the top left one in either picture, that
 * differ by more than `tolerance` in a channel. */
double share_that_differs(sinew_pixels a, sinew_pixels b, int tolerance);

/* Pixels that are far from grey. */
uint32_t count_vivid(sinew_pixels picture);

#endif
