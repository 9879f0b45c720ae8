/* How much a joint weighs on each vertex. */
#ifndef SINEW_VIEWER_WEIGHTS_H
#define SINEW_VIEWER_WEIGHTS_H

#include <sinew/model.h>

/* Writes one for each of the model's padded vertices. False when memory runs out. */
bool find_weights(const sinew_model *model, uint32_t joint, float *weights);

#endif
