/* What a search wants worked out in advance of a mesh, or of the part that has changed: corners, gates, components. */
#ifndef WT_NAV_CORNERS_H
#define WT_NAV_CORNERS_H

#include "nav/mesh.h"

/* Whether it is a wall or a change of cost. */
static inline bool wt_nav_is_bound(const wt_nav_edge *edge)
{
    return edge->twin == WITS_NO_INDEX || edge->gate != WITS_NO_INDEX;
}

/* Whether a path that arrives along `heading` can wrap round the corner, as opposed to running into it. */
static inline bool wt_nav_can_wrap(const wt_nav_corner *corner, wt_xz heading)
{
    wt_xz at = wt_xz_of(corner->position);
    double one = wt_xz_cross(heading, wt_xz_sub((wt_xz){corner->walls[0][0], corner->walls[0][1]}, at));
    double other = wt_xz_cross(heading, wt_xz_sub((wt_xz){corner->walls[1][0], corner->walls[1][1]}, at));
    return corner->overlaps || one * other >= 0;
}

/* These return false when out of memory. */

/* Settles whether the start of an edge is a corner, for every edge that starts there on the same patch of ground. */
bool wt_nav_find_corner(wits_navmesh *mesh, uint32_t polygon, uint32_t edge);

/* Gives an edge gates if the cost changes across it, and otherwise none. */
bool wt_nav_find_gates(wits_navmesh *mesh, uint32_t polygon, uint32_t edge);

uint32_t wt_nav_gate_count(const wits_navmesh *mesh, uint32_t edge);

/* `stack` has room for every polygon. */
void wt_nav_find_components(wits_navmesh *mesh, uint32_t *stack);

#endif
