/* A triangulation of one convex outline, into which points and segments are worked. Points are floats, so every test
 * of a side is exact, and a change that would fold a triangle is left out: it is always sound, and follows the segments
 * to within `snap`. */
#ifndef WT_NAV_TRIANGLES_H
#define WT_NAV_TRIANGLES_H

#include "nav/plane.h"

/* One side of a triangle, or of a polygon once they are merged. */
typedef struct wt_half {
    uint32_t from; /* a point */
    uint32_t next, previous;
    uint32_t twin;   /* WITS_NO_INDEX on the outline */
    uint32_t origin; /* on the outline, what its part of that was labelled with; else WITS_NO_INDEX */
    bool fixed;      /* it lies along a segment */
    bool taken;      /* for the caller */
    float cost;      /* the same */
} wt_half;

typedef struct wt_triangles {
    const wits_allocator *allocator;
    wt_xz *points;
    wt_half *halves; /* three for each triangle, after those of the outline's outside */
    uint32_t point_count, half_count, point_room, half_room;
    uint32_t first; /* the first half of a triangle */
    double snap;
    bool out_of_memory;
} wt_triangles;

static inline wt_xz wt_half_start(const wt_triangles *t, uint32_t half)
{
    return t->points[t->halves[half].from];
}

static inline wt_xz wt_half_end(const wt_triangles *t, uint32_t half)
{
    return wt_half_start(t, t->halves[half].next);
}

void wt_triangles_reset(wt_triangles *t, double snap);
void wt_triangles_release(wt_triangles *t);

/* Appends to the outline, which winds to the left. `origin` labels the side that starts here. */
void wt_triangles_outline(wt_triangles *t, wt_xz point, uint32_t origin);

/* False if the outline is too thin to be filled. */
bool wt_triangles_fill(wt_triangles *t);

/* Neither adds anything to the outline, which must already have a point wherever a segment crosses it. */
void wt_triangles_point(wt_triangles *t, wt_xz point);
void wt_triangles_segment(wt_triangles *t, wt_xz from, wt_xz to);

/* Joins triangles of equal cost into convex polygons. The halves that go are `taken`. */
void wt_triangles_merge(wt_triangles *t);

#endif
