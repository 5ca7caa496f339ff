/* The distances between all corners of a mesh, as hub labels (Cohen, Halperin, Kaplan and Zwick, 2002). Each corner
 * lists its distance to a few others, its hubs, and any two corners share a hub on a shortest path between them.
 * Lengths are whole numbers, so that sums do not depend on their order. */
#ifndef WT_NAV_INDEX_H
#define WT_NAV_INDEX_H

#include "nav/mesh.h"

#define WT_INDEX_METRE 131072.0
#define WT_INDEX_FAR 0x80000000u /* no distance is as great: 16 km */

typedef struct wt_label {
    uint16_t hub;  /* numbered from the most useful */
    uint16_t next; /* the corner on the way there; at the hub, itself */
    uint32_t distance;
} wt_label;

typedef struct wt_nav_index {
    uint32_t *starts; /* of each corner's labels, and the end of the last */
    wt_label *labels; /* by corner, then by hub */
    size_t bytes;
    float near;          /* the mean distance between corners that see each other */
    uint32_t usual_work; /* the mean number of polygons that a corner sees */
} wt_nav_index;

/* Rounds up, so that a corner on a straight line is never a short cut. */
static inline uint32_t wt_index_length(wt_xz a, wt_xz b)
{
    const double length = wt_xz_distance(a, b) * WT_INDEX_METRE + 1;
    return length < WT_INDEX_FAR ? (uint32_t)length : WT_INDEX_FAR;
}

/* Gives the mesh an index, unless that would take more than `most_bytes` or too long for that size, or would not help.
 * False only when out of memory. */
bool wt_nav_index_build(wits_navmesh *mesh, uint32_t most_bytes);

#endif
