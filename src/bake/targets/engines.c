/* The engines that bakes are written for. */
#include "bake/targets/target.h"

const bake_target *sinew_engine_target(uint32_t index)
{
    static const bake_target *const engines[] = {NULL};
    return index < SINEW_COUNT(engines) ? engines[index] : NULL;
}
