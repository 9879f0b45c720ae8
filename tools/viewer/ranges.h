/* What a graph's slider should span, which its JSON does not say. */
#ifndef SINEW_VIEWER_RANGES_H
#define SINEW_VIEWER_RANGES_H

#include <sinew/blueprint.h>

/* The least and the most, from how the nodes use the parameter. `size` is the model's. */
sinew_vec2 find_range(const sinew_blueprint *blueprint, const sinew_parameter *parameter,
                      float size);

#endif
