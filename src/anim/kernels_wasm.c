#include "base/wide_wasm.h"

#include "anim/kernels_wide.h"

const anim_kernels *sinew_anim_kernels_wasm(void)
{
    return &wide_anim_kernels;
}
