#include "base/wide_avx2.h"

#include "anim/kernels_wide.h"

const anim_kernels *sinew_anim_kernels_avx2(void)
{
    return &wide_anim_kernels;
}
