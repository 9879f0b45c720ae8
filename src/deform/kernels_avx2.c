#include "base/wide_avx2.h"

#include "deform/kernels_wide.h"

const deform_kernels *sinew_deform_kernels_avx2(void)
{
    return &wide_deform_kernels;
}

const deform_kernels *sinew_deform_kernels_avx512(void)
{
    static const deform_kernels kernels = DEFORM_KERNELS(sinew_skin_avx512);
    return &kernels;
}
