/* A shape worked out for testing points. Every kind comes down to one of two formulas without branches, which run
 * several points at a time; curves and maps then cut the survivors one by one. */
#ifndef WT_SENSE_SOLID_H
#define WT_SENSE_SOLID_H

#include "wits/events.h"
#include "wits/shape.h"

/* at + slope * distance */
typedef struct wt_line {
    float at, slope;
} wt_line;

typedef struct wt_solid {
    bool straight; /* a box or a coffin */
    bool is_cut;   /* it has a curve or a map */
    float near_distance, limit;
    float far_distance; /* `limit` before modifiers, which shorten a shape without squeezing it */
    float angle, edge;  /* the second is the cosine of half the first */
    float vertical;     /* 1 if height counts towards distance, else 0 */
    wt_line top, bottom, widening, narrowing;
    wits_curve sides, heights;
    const float *map;
    uint32_t map_rows, map_columns;
} wt_solid;

/* Takes any finite measures, and keeps the definition's pointers. `factor` shortens it. */
wt_solid wt_solid_of(const wits_shape_def *def, float factor);

/* What makes no sense in a definition, or NULL; `*key` gets its name in the data. */
const char *wt_shape_fault(const wits_shape_def *def, const char **key);

/* No point of it is farther from its origin; or without height, from the axis that goes up through that. */
float wt_solid_reach(const wt_solid *solid, bool with_height);

static inline wits_vec3 wt_to_local(const wits_basis *b, wits_vec3 point)
{
    float x = point.x - b->origin.x, y = point.y - b->origin.y, z = point.z - b->origin.z;
    return (wits_vec3){x * b->x.x + y * b->x.y + z * b->x.z, x * b->y.x + y * b->y.y + z * b->y.z,
                       x * b->z.x + y * b->z.y + z * b->z.z};
}

wits_vec3 wt_turn_to_world(const wits_basis *basis, wits_vec3 local);
wits_vec3 wt_to_world(const wits_basis *basis, wits_vec3 local);

/* WITS_REASON_NONE if a point in the shape's own space is inside. */
wits_reason wt_solid_miss(const wt_solid *solid, wits_vec3 point);

/* A bit for each of up to 64 points. `simd` is a set that the processor has. */
uint64_t wt_solid_test(const wt_solid *solid, const wits_basis *basis, const float *x, const float *y, const float *z,
                       uint32_t count, wits_simd simd);

/* The formulas alone, for a multiple of 4 or 8 points. */
uint64_t wt_sift_sse2(const wt_solid *solid, const wits_basis *basis, const float *x, const float *y, const float *z,
                      uint32_t count);
uint64_t wt_sift_neon(const wt_solid *solid, const wits_basis *basis, const float *x, const float *y, const float *z,
                      uint32_t count);
uint64_t wt_sift_avx2(const wt_solid *solid, const wits_basis *basis, const float *x, const float *y, const float *z,
                      uint32_t count);

#endif
