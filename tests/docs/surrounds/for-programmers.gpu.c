#include <sinew/gpu_gl.h>

enum { COUNT = 100 };

uint32_t deform(sinew_context *context, const sinew_model *model, const sinew_affine *palettes,
                const float *channels)
{
#include "block_8.h"
    return vertex_buffer;
}
