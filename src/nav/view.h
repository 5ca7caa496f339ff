/* Lists the corners that a point sees on an uncut mesh, one polygon at a time, by the cones that search.c describes. */
#ifndef WT_NAV_VIEW_H
#define WT_NAV_VIEW_H

#include "nav/mesh.h"

typedef struct wt_view_cone {
    wt_xz right, left;       /* directions from the eye; zero hides nothing */
    uint32_t entry, polygon; /* the edge that it is about to enter a polygon by */
    uint32_t behind;         /* the polygon that it leaves */
    uint32_t hops;
} wt_view_cone;

typedef struct wt_view {
    const wits_navmesh *mesh;
    wt_view_cone *cones; /* a stack of those still to be followed */
    uint32_t *corners;   /* one that is grazed may come twice */
    uint32_t cone_room, corner_room;

    wt_xz eye, target;
    uint32_t target_polygon; /* pockets without it are skipped, unless it is WITS_NO_INDEX */
    uint32_t cone_count, corner_count;
    bool sees_target, overflowed;
} wt_view;

/* Starts from a point strictly inside a polygon. The corners found are added to those already listed. */
void wt_view_from_point(wt_view *view, wt_xz eye, uint32_t polygon);

/* The same from the start of a wall. */
void wt_view_from_wall(wt_view *view, uint32_t polygon, uint32_t wall);

/* Crosses one polygon. There must be a cone left. */
void wt_view_step(wt_view *view);

#endif
