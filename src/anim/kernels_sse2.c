#include "base/wide_sse2.h"

#include "anim/kernels_wide.h"

const anim_kernels *sinew_anim_kernels_sse2(void)
{
    return &wide_anim_kernels;
}
