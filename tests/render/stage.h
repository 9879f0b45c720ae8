/* Drawing a show within the test's own process, where its light and view can be changed. */
#ifndef SINEW_TESTS_STAGE_H
#define SINEW_TESTS_STAGE_H

#include "studio.h"

sinew_deform_options deform_as_the_command(void);

/* Plays the bake, if there is one, whose model `model` then is. */
actor hire(test_bed *bed, const sinew_model *model, const sinew_bake *bake);

/* How to draw. Pictures are square. */
typedef struct take {
    uint32_t side;
    environment *light; /* NULL for the open air */
    const sinew_gpu_options *gpu;
} take;

/* The show's frames, or NULL if the renderer fails. */
const sinew_pixels *try_to_draw(test_bed *bed, graphics api, const sinew_model *model, show *s,
                                take t, fault *why);
/* These must succeed, and each API must match the others. */
const sinew_pixels *draw_on(test_bed *bed, graphics api, const sinew_model *model, show *s, take t);
const sinew_pixels *draw_on_each(test_bed *bed, const sinew_model *model, show *s, take t);

#endif
