/* Which vector kernels this CPU can run. */
#ifndef SINEW_BASE_CPU_H
#define SINEW_BASE_CPU_H

#include <sinew/context.h>

#if defined(__x86_64__) || defined(_M_X64)
#define SINEW_X86_64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SINEW_ARM64 1
#elif defined(__wasm__) && !defined(SINEW_NO_WASM_SIMD)
/* An engine without SIMD refuses a module that has any, so the build chooses, not the run. */
#define SINEW_WASM_SIMD 1
#endif

/* `wanted` if the CPU has it, else SINEW_SIMD_NONE. Slow under a hypervisor: keep the answer. */
sinew_simd sinew_cpu_choose(sinew_simd wanted);

#endif
