// What the stages that draw a figure share. WAY is `in` or `out`.

#include "common.glsl"

#define UV_PAIRS (1 + FEATURES / FEATURE_MORE_UV_PAIRS)

BLOCK(SET_LOOK, LOOK_SURFACE) uniform Surface {
    surface_block surface;
};

// Centroids, because values taken from outside a small triangle sparkle.
VARYING(0) centroid WAY vec4 color;
VARYING(1) WAY vec4 uvs_0_1;
VARYING(2) WAY vec4 uvs_2_3;
VARYING(3) WAY vec4 uvs_4_5;
VARYING(4) WAY vec4 uvs_6_7;
#ifndef DEPTH_ONLY
VARYING(5) WAY vec3 position;
VARYING(6) centroid WAY vec3 normal;
VARYING(7) centroid WAY vec4 tangent;
#endif
