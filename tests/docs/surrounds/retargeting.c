#include <sinew/sinew.h>

void follow(sinew_context *context, const sinew_model *motion, const sinew_model *character,
            const sinew_pose *source, sinew_pose *target, float seconds)
{
#include "block_1.h"
}
