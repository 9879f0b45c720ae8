#include "base/wide_sse2.h"

#include "deform/kernels_wide.h"

const deform_kernels *sinew_deform_kernels_sse2(void)
{
    return &wide_deform_kernels;
}
