/* Drawing a show within the test's own process, where its light and view can be changed. */
#ifndef SINEW_TESTS_STAGE_H
#define SINEW_TESTS_STAGE_H

#include "studio.h"

/* Plays the bake, if there is one, whose model `model` then is. */
actor hire(test_bed *bed, const sinew_model *model, const sinew_bake *bake);

/* A square picture of a show's one frame. It has no pixels if the renderer fails. */
sinew_pixels draw_on(test_bed *bed, graphics api, const sinew_model *model, show *s,
                     environment *light, uint32_t side, fault *why);
/* Each API must succeed, and match the others. */
sinew_pixels draw_on_each(test_bed *bed, const sinew_model *model, show *s, environment *light,
                          uint32_t side);

#endif
