/* What compilers for x86-64 spell differently. */
#ifndef WT_SPACE_X86_H
#define WT_SPACE_X86_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)

#include <cpuid.h>

static inline uint32_t highest_bit(uint32_t mask)
{
    return 31 ^ (uint32_t)__builtin_clz(mask);
}

static inline void identify(uint32_t leaf, uint32_t registers[4])
{
    __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

static inline uint32_t saved_registers(void)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#else

#include <intrin.h>

static inline uint32_t highest_bit(uint32_t mask)
{
    unsigned long index;
    _BitScanReverse(&index, mask);
    return index;
}

static inline void identify(uint32_t leaf, uint32_t registers[4])
{
    __cpuidex((int *)registers, (int)leaf, 0);
}

static inline uint32_t saved_registers(void)
{
    return (uint32_t)_xgetbv(0);
}

#endif

/* Asks the processor itself, since the compilers' helpers keep the answer in a global. The system must also save the
 * wide registers when it switches threads. */
static inline bool has_avx2(void)
{
    const uint32_t xsave_and_avx = 3U << 27, sse_and_avx_state = 6, avx2 = 1U << 5;
    uint32_t basic[4], features[4], extended[4];
    identify(0, basic);
    identify(1, features);
    if (basic[0] < 7 || (features[2] & xsave_and_avx) != xsave_and_avx)
        return false;
    identify(7, extended);
    return (saved_registers() & sse_and_avx_state) == sse_and_avx_state && (extended[1] & avx2);
}

#endif
