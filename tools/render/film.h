/* Drawing a show without a display. */
#ifndef SINEW_RENDER_FILM_H
#define SINEW_RENDER_FILM_H

#include "figure.h"
#include "show.h"

typedef struct film {
    sinew_pixels *frames; /* to be filled: one for each of the show's, all of one size */
    void (*progress)(void *user, float done);
    void *user;
} film;

/* Fails, naming the package, in a build without OpenGL. */
bool film_with_gl(const figure *f, show *s, const film *out, fault *why);

#endif
