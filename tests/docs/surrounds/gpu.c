#include <sinew/crowd.h>
#include <sinew/gpu_gl.h>

enum { GL_ARRAY_BUFFER = 0x8892 };
void glBindBuffer(unsigned target, unsigned buffer);

void deform(sinew_context *context, const sinew_model *model, sinew_crowd *crowd,
            const sinew_character *characters, uint32_t count, sinew_affine *palettes,
            float *channels)
{
#include "block_1.h"
}
