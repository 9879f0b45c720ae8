/* A mast with all that makes bones hard to bake, and no morph.
 *
 * Bones "0" to "5" stand on one another, each 0.5 up, and rest bent away from their bind pose. A
 * strip with normals and tangents runs up them, with up to six influences on a vertex. A rigid
 * triangle hangs on the last bone, and another on the joint "post", which never moves.
 *
 * Each clip lasts a second.
 * - "sway": every bone wanders, one is squashed, and the root moves by (3, 0.1, -2) and turns 90
 *   degrees about Y. An event "creak" is at 0.25.
 * - "bow": bone 1 is held at 120 degrees about Z.
 * - "hop": the root jumps up by 1 at 0.3 seconds, while bone 2 turns. */
#ifndef SINEW_TESTS_MAST_H
#define SINEW_TESTS_MAST_H

#include "support/chain.h"

enum { MAST_SWAY, MAST_BOW, MAST_HOP };

sinew_scene *mast_scene(test_bed *bed);
sinew_model *mast_model(test_bed *bed);

/* Each fails the test unless it gets a bake. The second writes into the bed's folder. */
sinew_bake *bake_model(test_bed *bed, const sinew_model *model, const sinew_bake_options *options);
sinew_bake *write_bake(test_bed *bed, const sinew_model *model, const sinew_bake_options *options,
                       const char *name);

/* The vertices of the bake's model; at rest for NULL. */
const posed_vertex *play_bake(test_bed *bed, const sinew_bake *bake,
                              const sinew_vat_moment *moment);
/* How far the bake's vertex that is nearest to one of the source's lies from it, at most; and how
 * far its normal and tangent then are. */
sinew_vec3 bake_miss(test_bed *bed, const sinew_model *model, const sinew_bake *bake, uint32_t clip,
                     float seconds);

#endif
