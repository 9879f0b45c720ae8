/* A chain of bones to hang generated motion on, and packing for tests. */
#ifndef SINEW_TESTS_CHAIN_H
#define SINEW_TESTS_CHAIN_H

#include "support/arm.h"

/* More than one group of eight, and not two. */
enum { CHAIN_JOINTS = 11 };

/* Joint i hangs from joint i - 1 and rests at y = 1 - 0.7^i, so that the last ones are minor. If
 * `skinned`, each has a triangle that it shares with its parent, and channel 0 is the weight of a
 * morph that moves vertex 0 by 0.5 in Z. It has no clips. */
sinew_scene *chain_scene(test_bed *bed, bool skinned);

/* `count` times, evenly from 0 to `end`. */
float *even_times(test_bed *bed, uint32_t count, float end);
/* Linear keys, each turned by `angle` from the one before about a random axis. */
sinew_track wandering_rotation(test_bed *bed, uint64_t *seed, uint32_t joint, uint32_t count,
                               const float *times, float angle);
/* A second in which the chain's joints turn gently, its root slides, and any morph swells. */
uint32_t add_sway(test_bed *bed, sinew_scene *scene, uint64_t seed);

/* A `bound` of 0 is the default. Fails the test unless it gets a model. */
sinew_model *pack_scene(sinew_context *context, const sinew_scene *scene, sinew_packing packing,
                        sinew_budget bound);
/* A model whose clips are the scene's three times over: keyed, small and fast, with the kernels of
 * `simd`. It lives in the bed's arena, and is not destroyed. */
const sinew_model *pack_every_way(test_bed *bed, const sinew_scene *scene, sinew_simd simd);

#endif
