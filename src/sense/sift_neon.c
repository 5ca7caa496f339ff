/* Shape tests four points at a time, on 64-bit Arm. */
#include "sense/solid.h"
#include "space/bvh.h"

#ifdef WT_ARM64

#include "space/neon.h"

#define SIFT wt_sift_neon
#define WIDTH 4
#define V(operation) wt_neon_##operation
#define TARGET
#define KERNEL static inline

#define wt_neon_add vaddq_f32
#define wt_neon_sub vsubq_f32
#define wt_neon_mul vmulq_f32
#define wt_neon_sqrt vsqrtq_f32
#define wt_neon_set1 vdupq_n_f32
#define wt_neon_loadu vld1q_f32
#define wt_neon_and(a, b) vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))
#define wt_neon_andnot(a, b) vreinterpretq_f32_u32(vbicq_u32(vreinterpretq_u32_f32(b), vreinterpretq_u32_f32(a)))
#define wt_neon_movemask(a) wt_neon_bits(vreinterpretq_u32_f32(a))

typedef float32x4_t lanes;

KERNEL lanes at_most(lanes a, lanes b)
{
    return vreinterpretq_f32_u32(vcleq_f32(a, b));
}

#include "sense/sift.h"

#endif
