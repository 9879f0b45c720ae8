/* Small scenes of cards, and reading what the command makes of them. */
#ifndef SINEW_TESTS_STUDIO_H
#define SINEW_TESTS_STUDIO_H

#include "support/bed.h"

#define RED 0xFF0000
#define GREEN 0x00FF00
#define BLUE 0x0000FF
#define WHITE 0xFFFFFF

/* A square from -1 to 1 that faces +Z. Its UVs start at its top left. Change it, then add it. */
typedef struct card {
    sinew_joint joint;
    sinew_material material;
    sinew_geometry geometry;
} card;

/* Unlit. */
card card_of(float red, float green, float blue);
/* Returns its joint. */
uint32_t add_card(test_bed *bed, sinew_scene *scene, card c);
/* Two by two texels, by rows, as a map without filtering. */
sinew_texture add_texture(test_bed *bed, sinew_scene *scene, const uint32_t colors[4]);
/* A clip that moves a joint from the origin to `to` in a second. */
void add_slide(test_bed *bed, sinew_scene *scene, uint32_t joint, sinew_vec3 to);

/* Skips the test in a build without OpenGL. */
void need_gl(void);
/* Needs OpenGL. */
sinew_scene *start_scene(test_bed *bed);
/* Writes scene.glb and destroys the scene. */
void finish_scene(test_bed *bed, sinew_scene *scene);

/* Draws scene.glb from straight ahead, so that a card nearly fills the picture. The arguments are
 * further ones for the command, or NULL. */
#define shoot(bed, ...)                                                                            \
    read_shot(bed, bed_run(bed, "render", "scene.glb", "-o", "shot.png", "--size", "64x64",        \
                           "--pitch", "0", "--yaw", "0", __VA_ARGS__))
sinew_pixels read_shot(test_bed *bed, int status);

/* At shares of the width and height, from the top left. */
uint32_t color_at(sinew_pixels picture, double x, double y);
bool colors_match(uint32_t a, uint32_t b);
uint32_t count_color(sinew_pixels picture, uint32_t color);

#define assert_color(picture, x, y, want)                                                          \
    assert_int_equal(                                                                              \
        colors_match(color_at(picture, x, y), want) ? (want) : color_at(picture, x, y), want)

#endif
