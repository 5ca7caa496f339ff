/* Four floats at once. Each operation is exact, so the plain form gives the same bits as the processor's. */
#ifndef WT_CORE_QUAD_H
#define WT_CORE_QUAD_H

#include "core/maths.h"

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(WT_PLAIN_QUADS)
#include <emmintrin.h>

typedef __m128 wt_quad;

#define WT_QUAD_OP(name, instruction, plain)                                                                           \
    static inline wt_quad wt_quad_##name(wt_quad a, wt_quad b)                                                         \
    {                                                                                                                  \
        return instruction;                                                                                            \
    }

static inline wt_quad wt_quad_load(const float *from)
{
    return _mm_loadu_ps(from);
}

static inline void wt_quad_store(float *to, wt_quad a)
{
    _mm_storeu_ps(to, a);
}

/* The four sign bits. */
static inline uint32_t wt_quad_signs(wt_quad a)
{
    return (uint32_t)_mm_movemask_ps(a);
}

/* A bit for each that is below `low` or above `high`. */
static inline uint32_t wt_quad_outside(wt_quad a, wt_quad low, wt_quad high)
{
    return wt_quad_signs(_mm_or_ps(_mm_cmplt_ps(a, low), _mm_cmplt_ps(high, a)));
}
#else
#include <string.h>

typedef struct wt_quad {
    float lanes[4];
} wt_quad;

#define WT_QUAD_OP(name, instruction, plain)                                                                           \
    static inline wt_quad wt_quad_##name(wt_quad a, wt_quad b)                                                         \
    {                                                                                                                  \
        for (int i = 0; i < 4; i++) {                                                                                  \
            const float x = a.lanes[i], y = b.lanes[i];                                                                \
            a.lanes[i] = plain;                                                                                        \
        }                                                                                                              \
        return a;                                                                                                      \
    }

static inline wt_quad wt_quad_load(const float *from)
{
    return (wt_quad){{from[0], from[1], from[2], from[3]}};
}

static inline void wt_quad_store(float *to, wt_quad a)
{
    memcpy(to, a.lanes, sizeof a.lanes);
}

static inline uint32_t wt_quad_signs(wt_quad a)
{
    uint32_t signs = 0;
    for (int i = 0; i < 4; i++)
        signs |= signbit(a.lanes[i]) ? 1u << i : 0;
    return signs;
}

static inline uint32_t wt_quad_outside(wt_quad a, wt_quad low, wt_quad high)
{
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (uint32_t)((a.lanes[i] < low.lanes[i]) | (high.lanes[i] < a.lanes[i])) << i;
    return bits;
}
#endif

WT_QUAD_OP(add, _mm_add_ps(a, b), x + y)
WT_QUAD_OP(sub, _mm_sub_ps(a, b), x - y)
WT_QUAD_OP(mul, _mm_mul_ps(a, b), (x * y))
WT_QUAD_OP(div, _mm_div_ps(a, b), x / y)
WT_QUAD_OP(min, _mm_min_ps(a, b), wt_min(x, y))
WT_QUAD_OP(max, _mm_max_ps(a, b), wt_max(x, y))

/* The square root of the greater. */
WT_QUAD_OP(root, _mm_sqrt_ps(_mm_max_ps(a, b)), sqrtf(wt_max(x, y)))

/* 1 where `a` is less than `b`, and 0 elsewhere. */
WT_QUAD_OP(less, _mm_and_ps(_mm_cmplt_ps(a, b), _mm_set1_ps(1)), x < y ? 1.0f : 0.0f)

/* `a`, negated where `b` has its sign bit set. */
WT_QUAD_OP(signed_by, _mm_xor_ps(a, _mm_and_ps(b, _mm_set1_ps(-0.0f))), signbit(y) ? -x : x)

static inline wt_quad wt_quad_of(float value)
{
    return wt_quad_load((const float[]){value, value, value, value});
}

/* a * b + c * d, in two roundings and a third. */
static inline wt_quad wt_quad_dot(wt_quad a, wt_quad b, wt_quad c, wt_quad d)
{
    return wt_quad_add(wt_quad_mul(a, b), wt_quad_mul(c, d));
}

#endif
