#include "base/wide_neon.h"

#include "anim/kernels_wide.h"

const anim_kernels *sinew_anim_kernels_neon(void)
{
    return &wide_anim_kernels;
}
