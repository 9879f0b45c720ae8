#include "base/wide_avx2.h"

#include "deform/kernels_wide.h"

const deform_kernels *sinew_deform_kernels_avx2(void)
{
    return &wide_deform_kernels;
}
