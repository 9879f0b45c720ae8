#include <sinew/sinew.h>

float solve(sinew_context *context, const sinew_model *model, uint32_t hand, sinew_vec3 handle,
            sinew_pose *pose, const sinew_affine *matrices)
{
#include "block_1.h"
    return miss;
}
