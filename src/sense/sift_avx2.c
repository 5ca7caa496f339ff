/* Shape tests eight points at a time. Only the kernel is compiled for AVX2, so the library still loads without it. */
#include "sense/solid.h"
#include "space/bvh.h"

#ifdef WT_X86_64

#include <immintrin.h>

#define SIFT wt_sift_avx2
#define WIDTH 8
#define V(operation) _mm256_##operation##_ps
#if defined(__GNUC__) || defined(__clang__)
#define TARGET __attribute__((target("avx2")))
#else
#define TARGET
#endif
#define KERNEL static inline TARGET

typedef __m256 lanes;

KERNEL lanes at_most(lanes a, lanes b)
{
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

#include "sense/sift.h"

#endif
