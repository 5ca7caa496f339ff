/* Spots along the edges of a navmesh that have no ground beyond them. */
#ifndef WT_COOK_COMPILE_RIMS_H
#define WT_COOK_COMPILE_RIMS_H

#include "wits/nav.h"

/* `out` is level, of unit length and square to the edge. */
typedef void wt_rim_fn(void *user, wits_nav_point spot, wits_vec3 out);

/* Spreads spots at most `spacing` metres apart along each such edge that is not below `shortest`. */
void wt_walk_rims(const wits_navmesh *mesh, float spacing, double shortest, wt_rim_fn *visit, void *user);

#endif
