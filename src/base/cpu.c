#include "base/cpu.h"

/* SINEW_SIMD_AVX2 includes FMA and F16C, which every CPU with AVX2 has had. */
#if defined(SINEW_X86_64) && defined(_MSC_VER)
#include <intrin.h>

static bool has_avx2(void)
{
    enum { FMA = 1 << 12, OSXSAVE = 1 << 27, F16C = 1 << 29, AVX2 = 1 << 5, XMM_AND_YMM = 6 };
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & FMA) && (basic[2] & OSXSAVE) && (basic[2] & F16C) && (extended[1] & AVX2) &&
           (_xgetbv(0) & XMM_AND_YMM) == XMM_AND_YMM;
}
#elif defined(SINEW_X86_64)
static bool has_avx2(void)
{
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}
#else
static bool has_avx2(void)
{
    return false;
}
#endif

sinew_simd sinew_cpu_choose(sinew_simd wanted)
{
    if ((wanted == SINEW_SIMD_BEST || wanted == SINEW_SIMD_AVX2) && has_avx2())
        return SINEW_SIMD_AVX2;
    return SINEW_SIMD_NONE;
}
