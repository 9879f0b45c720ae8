/* The engines that bakes are written for. */
#include "bake/targets/integration.h"

const bake_target *sinew_engine_target(uint32_t index)
{
    static const bake_target *const engines[] = {
        &sinew_three_target, &sinew_godot3_target, &sinew_godot4_target,
        &sinew_unity_target, &sinew_unreal_target, &sinew_libgdx_target,
    };
    return index < SINEW_COUNT(engines) ? engines[index] : NULL;
}
