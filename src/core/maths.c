#include "core/maths.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

static const double RADIANS = 3.14159265358979323846 / 180;

/* Taylor series, good to 1e-11 within 45 degrees of zero. */
static double sine_near_zero(double x)
{
    double s = x * x;
    return x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110)))));
}

static double cosine_near_zero(double x)
{
    double s = x * x;
    return 1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56 * (1 - s / 90 * (1 - s / 132)))));
}

static float sine_after_quarters(float degrees, unsigned quarters)
{
    if (!(fabsf(degrees) < 1e9f))
        degrees = 0;
    double nearest = floor((double)degrees / 90 + 0.5);
    double rest = ((double)degrees - nearest * 90) * RADIANS;
    unsigned quadrant = ((unsigned)(int32_t)nearest + quarters) & 3;
    double value = quadrant & 1 ? cosine_near_zero(rest) : sine_near_zero(rest);
    return (float)(quadrant & 2 ? 0 - value : value);
}

float wt_sin(float degrees)
{
    return sine_after_quarters(degrees, 0);
}

float wt_cos(float degrees)
{
    return sine_after_quarters(degrees, 1);
}

/* For 0 <= t <= 1. Two halvings of the angle bring t under 0.2, where five terms are enough. */
static double arctangent(double t)
{
    t /= 1 + sqrt(1 + t * t);
    t /= 1 + sqrt(1 + t * t);
    double s = t * t;
    return 4 * t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s / 11))))) / RADIANS;
}

float wt_atan2(float y, float x)
{
    double across = fabs((double)y);
    double along = fabs((double)x);
    if (!(across + along > 0 && across + along < 1e300))
        return 0;
    double angle = across <= along ? arctangent(across / along) : 90 - arctangent(along / across);
    if (x < 0)
        angle = 180 - angle;
    return (float)(y < 0 ? -angle : angle);
}

uint64_t wt_total(const uint32_t *counts, uint32_t count)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; counts && i < count; i++)
        sum += counts[i];
    return sum;
}

float wt_wrap(float degrees)
{
    return degrees - 360 * floorf(degrees / 360 + 0.5f);
}

float wt_angle(wits_vec3 a, wits_vec3 b)
{
    return wt_atan2(wt_length(wt_cross(a, b)), wt_dot(a, b));
}

wits_vec3 wits_heading_direction(float heading)
{
    return (wits_vec3){wt_sin(heading), 0, wt_cos(heading)};
}

float wits_direction_heading(wits_vec3 direction)
{
    return wt_atan2(direction.x, direction.z);
}

#if defined(__SSE2__) || defined(_M_X64)

enum {
    CONTROL_BITS = 0xffc0, /* the rest are sticky flags, which change no result */
    DEFAULT_CONTROL = 0x1f80
};

uint64_t wt_float_mode_enter(void)
{
    unsigned mode = _mm_getcsr();
    if ((mode & CONTROL_BITS) != DEFAULT_CONTROL)
        _mm_setcsr(DEFAULT_CONTROL);
    return mode;
}

void wt_float_mode_leave(uint64_t mode)
{
    if ((mode & CONTROL_BITS) != DEFAULT_CONTROL)
        _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

uint64_t wt_float_mode_enter(void)
{
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    if (mode != 0)
        __asm__ volatile("msr fpcr, xzr");
    return mode;
}

void wt_float_mode_leave(uint64_t mode)
{
    if (mode != 0)
        __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

/* WebAssembly has one mode. Elsewhere the game must keep the default. */
uint64_t wt_float_mode_enter(void)
{
    return 0;
}

void wt_float_mode_leave(uint64_t mode)
{
    (void)mode;
}

#endif
