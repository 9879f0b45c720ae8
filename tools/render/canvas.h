/* A figure on a device without a display, and a picture to draw it in. This is all that the rest of
 * the program knows of a graphics API. */
#ifndef SINEW_RENDER_CANVAS_H
#define SINEW_RENDER_CANVAS_H

#include "device/fault.h"
#include "figure.h"
#include "shot.h"

#include <sinew/gpu.h>

enum { SAMPLES_PER_PIXEL = 4 };

/* What it points to must outlive the canvas. */
typedef struct canvas_options {
    const figure *figure;
    uint32_t width, height;
    /* For sinew-gpu to deform each shot. With NULL, shots bring their vertices. */
    const sinew_gpu_options *gpu;
    sinew_context *context;
} canvas_options;

typedef struct canvas_calls {
    size_t size; /* of a canvas, which starts zeroed, and must be closed even if it fails to open */
    bool (*open)(void *canvas, const canvas_options *options, fault *why);
    /* Writes sRGB pixels, the bottom row first. */
    bool (*draw)(void *canvas, const shot *s, uint8_t *rgba, fault *why);
    /* Only with `gpu`. */
    const sinew_gpu_report *(*report)(const void *canvas);
    /* Fails if the API's own checks found a fault. `why` is written only then. */
    bool (*close)(void *canvas, fault *why);
} canvas_calls;

/* Each exists only in a build with its API. */
extern const canvas_calls gl_canvas_calls, vk_canvas_calls;

#endif
