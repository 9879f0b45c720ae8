/* Something to see of a model that has no mesh. */
#ifndef SINEW_RENDER_BONES_H
#define SINEW_RENDER_BONES_H

#include <sinew/assets.h>

/* A model with the same skeleton and clips, and a skinned mesh of its bones. On failure the context
 * has the reason, unless the C library ran out of memory. */
sinew_model *bones_create(sinew_context *context, const sinew_model *model);

#endif
