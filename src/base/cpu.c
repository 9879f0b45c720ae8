#include "base/cpu.h"

/* As it vectorises plain C, it moves loads past the calls that overwrite what they read. */
#if defined(__wasm_simd128__) && __clang_major__ <= 14
#error "This clang miscompiles sinew with -msimd128. Give that only to the files named *_wasm.c."
#endif

/* SINEW_SIMD_AVX2 includes FMA. SINEW_SIMD_AVX512 asks for VBMI2 beside the F, DQ, BW, VL and VBMI
 * that it uses, to pass over the early CPUs whose clock drops under 512-bit work. */
#if defined(SINEW_X86_64) && defined(_MSC_VER)
#include <intrin.h>

static bool has_all(unsigned long long bits, unsigned long long wanted)
{
    return (bits & wanted) == wanted;
}

static bool cpu_has(sinew_simd level)
{
    enum { FMA = 1 << 12, OSXSAVE = 1 << 27, AVX2 = 1 << 5, VBMI_AND_2 = 1 << 1 | 1 << 6 };
    const unsigned f_dq_bw_vl = 3U << 16 | 3U << 30;
    enum { YMM_STATE = 0x06, ZMM_STATE = 0xE6 };
    if (level == SINEW_SIMD_SSE2)
        return true;
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    if (!has_all(basic[2], FMA | OSXSAVE) || !has_all(extended[1], AVX2) ||
        !has_all(_xgetbv(0), YMM_STATE))
        return false;
    return level == SINEW_SIMD_AVX2 ||
           (level == SINEW_SIMD_AVX512 && has_all((unsigned)extended[1], f_dq_bw_vl) &&
            has_all(extended[2], VBMI_AND_2) && has_all(_xgetbv(0), ZMM_STATE));
}
#elif defined(SINEW_X86_64)
static bool cpu_has(sinew_simd level)
{
    if (level == SINEW_SIMD_SSE2)
        return true;
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return false;
    return level == SINEW_SIMD_AVX2 ||
           (level == SINEW_SIMD_AVX512 && __builtin_cpu_supports("avx512f") &&
            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
            __builtin_cpu_supports("avx512vbmi2"));
}
#elif defined(SINEW_ARM64)
static bool cpu_has(sinew_simd level)
{
    return level == SINEW_SIMD_NEON;
}
#elif defined(SINEW_WASM_SIMD)
static bool cpu_has(sinew_simd level)
{
    return level == SINEW_SIMD_WASM;
}
#else
static bool cpu_has(sinew_simd level)
{
    (void)level;
    return false;
}
#endif

sinew_simd sinew_cpu_choose(sinew_simd wanted)
{
    static const sinew_simd best_first[] = {SINEW_SIMD_AVX512, SINEW_SIMD_AVX2, SINEW_SIMD_SSE2,
                                            SINEW_SIMD_NEON, SINEW_SIMD_WASM};
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++)
        if ((wanted == SINEW_SIMD_BEST || wanted == best_first[i]) && cpu_has(best_first[i]))
            return best_first[i];
    return SINEW_SIMD_NONE;
}
