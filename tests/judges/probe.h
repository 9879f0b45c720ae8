/* Runs an engine's vertex shader on OpenGL, over a bake's own files, and holds what comes out
 * against sinew's poses. */
#ifndef SINEW_TESTS_PROBE_H
#define SINEW_TESTS_PROBE_H

#include "creature.h"

typedef enum page_kind { PAGES_IN_ARRAY, PAGES_IN_BUFFER, PAGES_IN_TILES } page_kind;

/* The shader takes the inputs of libGDX's crowd.vert, by their names or at their places among them,
 * and then a clock. Its uniforms are known by words in their names: "able" for the table, and so
 * on. */
typedef struct probe {
    const char *vertex, *fragment; /* GLSL; the second may be NULL */
    const char *outputs[3];        /* the position, the normal and the tangent */
    page_kind pages;               /* tiles are read from T_Motion.exr and its like */
    sinew_affine axes;             /* what the engine's importer does to the mesh */
    bool one_clip;                 /* it cannot fade */
    bool a_frame_later;            /* Godot's clock has moved on, and its stamp too */
} probe;

void assert_probe_plays(test_bed *bed, const probe *p, const bake_list *bakes);

#endif
