#include "base/wide_wasm.h"

#include "deform/kernels_wide.h"

const deform_kernels *sinew_deform_kernels_wasm(void)
{
    return &wide_deform_kernels;
}
