#include "base/wide_neon.h"

#include "deform/kernels_wide.h"

const deform_kernels *sinew_deform_kernels_neon(void)
{
    return &wide_deform_kernels;
}
