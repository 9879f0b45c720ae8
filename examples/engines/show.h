/* What the examples show, and their command line: NAME [FILE [CLIP [SECONDS PICTURE.png]]] */
#ifndef SHOW_H
#define SHOW_H

#include "character.h"

/* The window, the camera and the sun, in sinew's axes. */
struct stage {
    static constexpr uint32_t width = 640, height = 480;
    static constexpr float field_of_view = 0.7F; /* vertical */
    static constexpr float ambient = 0.4F, sunlight = 0.6F;
    static constexpr sinew_vec3 to_sun = {0, 0.6F, 0.8F}, background = {0.2F, 0.2F, 0.4F};

    /* Looks at the model's rest bounds from the front, a little to the right and above. */
    explicit stage(const sinew_model_info &model);

    sinew_vec3 target, eye;
    float nearest, farthest;
};

/* Plays until the window is closed. Given a picture's path, it instead draws the start, moves on by
 * `seconds`, and saves the frame that follows. */
using show = void(character &hero, double seconds, const char *picture);

/* Makes the pixels opaque, as a window's are, and writes them whole or not at all. */
void save_picture(sinew_pixels pixels, const char *path);

/* Returns the exit status, after printing any failure. */
int run_show(int argc, char **argv, show *in_engine);

#endif
