/* Drawing a show without a display. */
#ifndef SINEW_RENDER_FILM_H
#define SINEW_RENDER_FILM_H

#include "device/fault.h"
#include "figure.h"
#include "show.h"

#include <sinew/gpu.h>

#define GRAPHICS_WORDS "gl|vulkan"
typedef enum graphics { GRAPHICS_ANY = -1, GRAPHICS_GL, GRAPHICS_VULKAN, GRAPHICS_COUNT } graphics;

typedef struct film {
    sinew_pixels *frames; /* to be filled: one for each of the show's, all of one size */
    graphics api;         /* GRAPHICS_ANY tries each that the build has, in turn */
    /* For sinew-gpu to deform a show of one character; NULL leaves that to its actor. */
    const sinew_gpu_options *gpu;
    sinew_context *context;

    void (*progress)(void *user, float done);
    /* Hears, in one line, when another API or the CPU took over, and why. */
    void (*notice)(void *user, const char *text);
    void *user;
} film;

bool film_show(const figure *f, show *s, const film *out, fault *why);

#endif
