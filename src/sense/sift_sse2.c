/* Shape tests four points at a time. */
#include "sense/solid.h"
#include "space/bvh.h"

#ifdef WT_X86_64

#include <immintrin.h>

#define SIFT wt_sift_sse2
#define WIDTH 4
#define V(operation) _mm_##operation##_ps
#define TARGET
#define KERNEL static inline

typedef __m128 lanes;

KERNEL lanes at_most(lanes a, lanes b)
{
    return _mm_cmple_ps(a, b);
}

#include "sense/sift.h"

#endif
