/* What NEON has no one instruction for. */
#ifndef WT_SPACE_NEON_H
#define WT_SPACE_NEON_H

#include <arm_neon.h>

/* A bit for each lane in which a comparison held. */
static inline uint32_t wt_neon_bits(uint32x4_t truths)
{
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(truths, vld1q_u32(weights)));
}

#endif
