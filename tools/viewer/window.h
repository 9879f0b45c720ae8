/* The window, its OpenGL context, and what the user does in it. */
#ifndef SINEW_VIEWER_WINDOW_H
#define SINEW_VIEWER_WINDOW_H

#include "device/fault.h"
#include "input.h"
#include "texts.h"

enum { MOST_INPUTS = 1024 };

typedef struct window {
    struct GLFWwindow *handle;
    float chosen_scale, scale; /* of the controls; with none chosen, the screen's */
    sinew_vec2 size;
    float density; /* pixels in a unit of `size` */

    /* A slow frame must not lose a quick click, so each frame takes only the first `taken`. */
    input inputs[MOST_INPUTS];
    uint32_t input_count, taken;
    text_list dropped;
    bool needs_drawing;
    uint32_t buttons_held; /* a bit for each */

    FILE *layout; /* this frame's, if SINEW_VIEW_LAYOUT asks for it */
    char *layout_text;
    size_t layout_size;
} window;

/* To the display. Close a zeroed window afterwards, whether or not this succeeds. */
bool window_connect(fault *why);
/* A size or a scale of 0 suits the screen. It may be closed whether or not this succeeds. */
bool window_open(window *w, uint32_t width, uint32_t height, float scale, fault *why);
void window_close(window *w);

bool window_is_closing(const window *w);
bool window_is_hidden(const window *w);
void window_request_close(const window *w);
void window_set_title(const window *w, const char *title);

/* Waits at most so long for something to happen. Returns whether a frame is called for. */
bool window_wait(window *w, double seconds);

void window_begin_frame(window *w);
void window_end_frame(window *w);

#endif
