/* Geometry as seen from above. Doubles hold the difference of two float coordinates exactly and rounding keeps the
 * order of products, so a side test on mesh vertices never has the wrong sign. */
#ifndef WT_NAV_PLANE_H
#define WT_NAV_PLANE_H

#include "core/maths.h"

typedef struct wt_xz {
    double x, z;
} wt_xz;

static inline wt_xz wt_xz_of(wits_vec3 a)
{
    return (wt_xz){a.x, a.z};
}

/* Rounds to floats. Without `volatile`, GCC 12 drops the rounding where both are widened again. */
static inline wits_vec3 wt_xz_at_height(wt_xz a, float y)
{
    volatile float x = (float)a.x;
    return (wits_vec3){x, y, (float)a.z};
}

static inline wt_xz wt_xz_sub(wt_xz a, wt_xz b)
{
    return (wt_xz){a.x - b.x, a.z - b.z};
}

/* The point `amount` times `direction` away from `start`. */
static inline wt_xz wt_xz_along(wt_xz start, wt_xz direction, double amount)
{
    return (wt_xz){start.x + direction.x * amount, start.z + direction.z * amount};
}

static inline double wt_xz_dot(wt_xz a, wt_xz b)
{
    return a.x * b.x + a.z * b.z;
}

/* Positive when `b` points left of `a`. Throughout this module, left is the turn from +X towards +Z. */
static inline double wt_xz_cross(wt_xz a, wt_xz b)
{
    return a.x * b.z - a.z * b.x;
}

/* Positive when `point` is left of the line from `a` to `b`. */
static inline double wt_xz_side(wt_xz a, wt_xz b, wt_xz point)
{
    return wt_xz_cross(wt_xz_sub(b, a), wt_xz_sub(point, a));
}

static inline double wt_xz_square(wt_xz a, wt_xz b)
{
    wt_xz between = wt_xz_sub(a, b);
    return wt_xz_dot(between, between);
}

static inline double wt_xz_distance(wt_xz a, wt_xz b)
{
    return sqrt(wt_xz_square(a, b));
}

/* The point between `a` and `b` that is nearest to `point`. */
static inline wt_xz wt_xz_nearest(wt_xz a, wt_xz b, wt_xz point)
{
    wt_xz direction = wt_xz_sub(b, a);
    double along = wt_xz_dot(wt_xz_sub(point, a), direction), whole = wt_xz_dot(direction, direction);
    if (along <= 0)
        return a;
    return along >= whole ? b : wt_xz_along(a, direction, along / whole);
}

#endif
