#include "base/wide_avx2.h"

#include "deform/kernels_wide.h"

const deform_kernels *sinew_deform_kernels_avx2(void)
{
    return &wide_deform_kernels;
}

const deform_kernels *sinew_deform_kernels_avx512(void)
{
    static const deform_kernels kernels =
        DEFORM_KERNELS(sinew_skin_avx512, sinew_skin_dual_avx512, sinew_skin_directly_avx512);
    return &kernels;
}

size_t sinew_skin_columns_avx2(const checked_job *job, const float *columns, size_t first)
{
    return skin_range(job, columns, first, job->vertex_count, form_of_set(job->sets), WITH_NORMALS);
}
