#include "store_floor.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

__attribute__((target("avx"))) static void stream_wide(float *at, const float *end)
{
    for (; at < end; at += 8)
        _mm256_stream_ps(at, _mm256_set1_ps(1));
}

static void stream_narrow(float *at, const float *end)
{
    for (; at < end; at += 4)
        _mm_stream_ps(at, _mm_set1_ps(1));
}

void stream_to_memory(void *memory, size_t bytes)
{
    (__builtin_cpu_supports("avx") ? stream_wide : stream_narrow)(
        memory, (float *)memory + bytes / sizeof(float));
    _mm_sfence();
}
#else
#include <string.h>

/* Other CPUs detect a streaming write by themselves. Other compilers go without. */
void stream_to_memory(void *memory, size_t bytes)
{
    memset(memory, 1, bytes);
}
#endif
