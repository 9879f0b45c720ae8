/* A normal-mapped sleeve whose UVs are mirrored down its front. In its pose three joints bend and
 * twist it, and a morph target swells and wrings it. */
#ifndef SINEW_TESTS_SLEEVE_H
#define SINEW_TESTS_SLEEVE_H

#include "studio.h"

enum { SLEEVE_RINGS = 17, SLEEVE_SPOKES = 26, SLEEVE_VERTICES = SLEEVE_RINGS * SLEEVE_SPOKES };

/* One holds the pose, and the other takes a second to reach it. */
enum { CLIP_HELD, CLIP_MOVING };

typedef struct sleeve {
    sinew_vec3 positions[SLEEVE_VERTICES], normals[SLEEVE_VERTICES];
    sinew_vec4 tangents[SLEEVE_VERTICES];
    sinew_vec2 uvs[SLEEVE_VERTICES];
} sleeve;

/* From its equation, at a weight of the morph target. */
sleeve *sleeve_shape(test_bed *bed, float weight);
/* Its pose, worked out here. Its tangents follow the joints. */
sleeve *sleeve_posed(test_bed *bed, sinew_skinning method);

typedef enum finish { FINISH_METAL, FINISH_LAYERED } finish;

/* Each writes scene.glb: the whole character, or one shape with no joints or clip. */
void write_sleeve(test_bed *bed, finish f, bool with_tangents);
void write_still_sleeve(test_bed *bed, finish f, const sleeve *s, bool with_tangents);

#endif
