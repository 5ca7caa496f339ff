/* Finds a path from a mesh's index: the corners that each end sees, then the best hub that those share.
 *
 * An overlay has its base's index. Cuts and dear ground only lengthen paths, so that path stands if it is untouched
 * and no link could beat it. If it is touched, the index still gives a search bounds on what is left to go. */
#ifndef WT_NAV_LOOKUP_H
#define WT_NAV_LOOKUP_H

#include "nav/view.h"

typedef enum wt_lookup_stage {
    WT_LOOKUP_FOUND,
    WT_LOOKUP_FAILED,
    WT_LOOKUP_BOUNDED, /* failed, but wt_lookup_bound may be used */
    /* The rest are under way. */
    WT_LOOKUP_GOAL_VIEW,
    WT_LOOKUP_START_VIEW,
    WT_LOOKUP_GOAL_HUBS,
    WT_LOOKUP_START_HUBS,
    WT_LOOKUP_TRACE,
    WT_LOOKUP_LINKS,
    WT_LOOKUP_WALK,
    WT_LOOKUP_WIDE_VIEW,
    WT_LOOKUP_WIDE_HUBS
} wt_lookup_stage;

typedef struct wt_lookup {
    const wits_navmesh *mesh, *base;
    wt_lookup_stage stage;
    wits_nav_point from, to, walker;
    wt_xz start, goal;     /* strictly inside their base polygons */
    wt_view view;          /* lists the corners that the goal sees, then those that the start does */
    uint32_t goal_corners; /* how many the first are */
    uint32_t cursor;
    uint64_t *ways; /* for each hub, the best way to the goal */
    uint64_t era;   /* in the top bits of each way; it counts down, so that those of earlier paths lose */
    uint64_t best;
    uint32_t best_corner, hub;
    uint32_t *route; /* the path's corners in the base mesh, from the start */
    uint32_t route_count, turn;
    double length;
} wt_lookup;

/* Allocates only if the mesh has an index. False when out of memory. */
bool wt_lookup_init(wt_lookup *k, const wits_navmesh *mesh, const wits_allocator *allocator);
void wt_lookup_release(wt_lookup *k, const wits_allocator *allocator);

/* Whether the index could know the path. */
bool wt_lookup_applies(const wt_lookup *k, wits_nav_point from, wits_nav_point to);

void wt_lookup_begin(wt_lookup *k, wits_nav_point from, wits_nav_point to);

/* Does up to `budget` units of work, and returns how many are left. */
uint32_t wt_lookup_advance(wt_lookup *k, uint32_t budget);

/* No way to the goal is shorter from the corner that starts an edge of a polygon. 0 if the base has no such corner. */
double wt_lookup_bound(const wt_lookup *k, uint32_t polygon, uint32_t edge);

#endif
