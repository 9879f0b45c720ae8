#include "bake/make/loops_body.h"
#include "base/cpu.h"

const bake_loops *sinew_bake_loops(sinew_simd simd)
{
    static const bake_loops plain = {farthest, bound, store_codes};
#ifdef SINEW_X86_64
    if (simd == SINEW_SIMD_AVX2 || simd == SINEW_SIMD_AVX512)
        return &sinew_bake_loops_avx2;
#endif
    (void)simd;
    return &plain;
}
