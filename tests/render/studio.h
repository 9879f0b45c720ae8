/* Small scenes of cards, and reading what the command makes of them. */
#ifndef SINEW_TESTS_STUDIO_H
#define SINEW_TESTS_STUDIO_H

#include "render/film.h"
#include "support/bed.h"

/* The graphics APIs that the build has. */
#ifdef SINEW_HAVE_GL
#define FIRST_API GRAPHICS_GL
#else
#define FIRST_API GRAPHICS_VULKAN
#endif
#ifdef SINEW_HAVE_VULKAN
#define LAST_API GRAPHICS_VULKAN
#else
#define LAST_API GRAPHICS_GL
#endif
extern const char *const api_words[GRAPHICS_COUNT];

#define RED 0xFF0000
#define GREEN 0x00FF00
#define BLUE 0x0000FF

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
sinew_texture add_image(test_bed *bed, sinew_scene *scene, sinew_pixels pixels);
/* Two by two texels, by rows, as a map without filtering. */
sinew_texture add_texture(test_bed *bed, sinew_scene *scene, const uint32_t colors[4]);
/* A clip that moves a joint from the origin to `to` in a second. */
void add_slide(test_bed *bed, sinew_scene *scene, uint32_t joint, sinew_vec3 to);

/* Skips the test in a build with no graphics API, and turns Vulkan's validation on. */
void need_graphics(void);
void need_both_apis(void);
/* Needs graphics. */
sinew_scene *start_scene(test_bed *bed);
/* Writes scene.glb and destroys the scene. */
void save_scene(test_bed *bed, sinew_scene *scene);

/* Runs sinew render with these arguments on each API, whose pictures must match. */
#define render_on_each(bed, ...) render_words_on_each(bed, (const char *[]){__VA_ARGS__, NULL})
sinew_pixels render_words_on_each(test_bed *bed, const char *const *arguments);
/* Draws scene.glb so from straight ahead, where a card nearly fills the picture. The arguments are
 * further ones for the command, or NULL. */
#define shoot(bed, ...)                                                                            \
    render_on_each(bed, "scene.glb", "--size", "64x64", "--pitch", "0", "--yaw", "0", __VA_ARGS__)
/* Runs a program after some NAME=VALUE for its environment. */
#define run_with(bed, ...) bed_run_words(bed, (const char *[]){"env", __VA_ARGS__, NULL})
#define STRICT_GL                                                                                  \
    "MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=330",                              \
        "MESA_EXTENSION_OVERRIDE=-GL_ARB_texture_buffer_object_rgb32"
/* shot.png, of a run that succeeded in silence. */
sinew_pixels read_shot(test_bed *bed, int status);
sinew_pixels read_picture(test_bed *bed, const char *path);

/* Two pictures match if at most 0.5% of their pixels differ by over 4 of 255 in any channel. */
#define MATCHING_SHARE 0.005
double differing_share(sinew_pixels a, sinew_pixels b);
#define assert_pictures_match(a, b) assert_near(differing_share(a, b), 0, MATCHING_SHARE)

/* At shares of the width and height, from the top left. */
uint32_t color_at(sinew_pixels picture, double x, double y);
bool colors_match(uint32_t a, uint32_t b);
uint32_t count_color(sinew_pixels picture, uint32_t color);

#define assert_color(picture, x, y, want)                                                          \
    assert_int_equal(                                                                              \
        colors_match(color_at(picture, x, y), want) ? (want) : color_at(picture, x, y), want)

#endif
