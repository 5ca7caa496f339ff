/* Arithmetic that gives the same bits everywhere: only +, -, *, / and square roots, never fused. */
#ifndef WT_CORE_MATHS_H
#define WT_CORE_MATHS_H

#include "wits/base.h"

#include <math.h>

/* Coordinates beyond this are refused, so that no sum or square of them overflows. */
#define WT_MAX_COORDINATE 1e7f

static inline float wt_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float wt_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float wt_clamp(float value, float low, float high)
{
    return wt_min(wt_max(value, low), high);
}

static inline wits_vec3 wt_add(wits_vec3 a, wits_vec3 b)
{
    return (wits_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wits_vec3 wt_sub(wits_vec3 a, wits_vec3 b)
{
    return (wits_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wits_vec3 wt_scale(wits_vec3 a, float factor)
{
    return (wits_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float wt_dot(wits_vec3 a, wits_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wits_vec3 wt_cross(wits_vec3 a, wits_vec3 b)
{
    return (wits_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float wt_length(wits_vec3 a)
{
    return sqrtf(wt_dot(a, a));
}

static inline float wt_distance(wits_vec3 a, wits_vec3 b)
{
    return wt_length(wt_sub(a, b));
}

/* The vector as seen from above. */
static inline wits_vec3 wt_flat(wits_vec3 a)
{
    return (wits_vec3){a.x, 0, a.z};
}

/* The vector with this x and z. */
static inline wits_vec3 wt_at_xz(const float xz[2])
{
    return (wits_vec3){xz[0], 0, xz[1]};
}

static inline void wt_put_xz(float xz[2], wits_vec3 a)
{
    xz[0] = a.x;
    xz[1] = a.z;
}

static inline float wt_flat_distance(wits_vec3 a, wits_vec3 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/* The point `amount` times `direction` away from `start`. */
static inline wits_vec3 wt_along(wits_vec3 start, wits_vec3 direction, float amount)
{
    return wt_add(start, wt_scale(direction, amount));
}

/* A share of the way from one to another, and exactly there from 1 on. */
static inline wits_vec3 wt_blend(wits_vec3 from, wits_vec3 to, float share)
{
    return share >= 1 ? to : wt_along(from, wt_sub(to, from), share);
}

/* The vector, shortened if it is longer than `most`. One that is so only by rounding is left, since most are, and the
 * processor could not guess which. */
static inline wits_vec3 wt_limit(wits_vec3 a, float most)
{
    float square = wt_dot(a, a);
    return square > most * most * 1.000002f ? wt_scale(a, most / sqrtf(square)) : a;
}

/* The unit vector, or zero where there is no direction. */
static inline wits_vec3 wt_unit(wits_vec3 a)
{
    float length = wt_length(a);
    return length > 1e-6f ? wt_scale(a, 1 / length) : (wits_vec3){0, 0, 0};
}

/* False for NaN, infinity and anything beyond WT_MAX_COORDINATE. */
static inline bool wt_in_range(wits_vec3 a)
{
    return fabsf(a.x) <= WT_MAX_COORDINATE && fabsf(a.y) <= WT_MAX_COORDINATE && fabsf(a.z) <= WT_MAX_COORDINATE;
}

/* The sum of some counts; 0 if they are NULL. */
uint64_t wt_total(const uint32_t *counts, uint32_t count);

/* In degrees, and exact at right angles. */
float wt_sin(float degrees);
float wt_cos(float degrees);
float wt_atan2(float y, float x);

/* The same angle, from -180 to 180. */
float wt_wrap(float degrees);

/* The angle between two vectors, from 0 to 180 degrees. */
float wt_angle(wits_vec3 a, wits_vec3 b);

/* Sets round-to-nearest with subnormals kept and traps off, which games and drivers often change, and returns the
 * mode to restore. */
uint64_t wt_float_mode_enter(void);
void wt_float_mode_leave(uint64_t mode);

#endif
