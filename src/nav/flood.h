/* Walks outwards over a navmesh from one point. */
#ifndef WT_NAV_FLOOD_H
#define WT_NAV_FLOOD_H

#include "wits/nav.h"

/* Returns false to stop. `distance` is a walk from the start, and a little over the shortest. */
typedef bool wt_flood_fn(void *context, wits_nav_point point, float distance);

/* Visits the ground within a walk of `radius`, polygon by polygon from the nearest: the points of a lattice of
 * `spacing`, then each polygon's middle and corners. It stops after 512 polygons. */
void wt_nav_flood(const wits_navmesh *mesh, wits_nav_point start, float radius, float spacing, wt_flood_fn *visit,
                  void *context);

#endif
