/* What differs between compilers, and a few macros that C lacks. */
#ifndef SINEW_BASE_COMPILER_H
#define SINEW_BASE_COMPILER_H

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__) /* where `printf` means one that predates C99 */
#define SINEW_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define SINEW_PRINTF(string, first) __attribute__((format(printf, string, first)))
#endif
#define SINEW_ALWAYS_INLINE inline __attribute__((always_inline))
#define SINEW_NEVER_INLINE __attribute__((noinline))
#define SINEW_LIKELY(condition) __builtin_expect(condition, 1)
#define SINEW_PREFETCH(address) __builtin_prefetch(address, 1, 2)
#if defined(__clang__) /* which would unroll by GCC's number before it knows a loop's count */
#define SINEW_UNROLL _Pragma("clang loop unroll(full)")
#else
#define SINEW_UNROLL _Pragma("GCC unroll 16")
#endif
#elif defined(_MSC_VER)
#define SINEW_PRINTF(string, first)
#define SINEW_ALWAYS_INLINE __forceinline
#define SINEW_NEVER_INLINE __declspec(noinline)
#define SINEW_LIKELY(condition) (condition)
#define SINEW_PREFETCH(address) ((void)(address))
#define SINEW_UNROLL
#else
#define SINEW_PRINTF(string, first)
#define SINEW_ALWAYS_INLINE inline
#define SINEW_NEVER_INLINE
#define SINEW_LIKELY(condition) (condition)
#define SINEW_PREFETCH(address) ((void)(address))
#define SINEW_UNROLL
#endif

/* Fusing a * b + c changes results. gcc has no pragma against it, and needs -ffp-contract=off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#define SINEW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Both evaluate an argument twice. */
#define SINEW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SINEW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* With a check at every access, a kernel that is inlined and unrolled takes minutes to compile. */
#ifdef SINEW_INSTRUMENTED
#undef SINEW_ALWAYS_INLINE
#undef SINEW_UNROLL
#define SINEW_ALWAYS_INLINE inline
#define SINEW_UNROLL
#endif

/* Joints and vertices are stored in groups of this many, one array for each component. */
enum { SINEW_LANES = 8 };

#endif
