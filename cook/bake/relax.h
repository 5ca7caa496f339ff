#ifndef WT_BAKE_RELAX_H
#define WT_BAKE_RELAX_H

#include "wits/base.h"

/* Flips edges until triangles that are wound to the right are Delaunay as seen from above. Recast may cut a narrow
 * polygon into a fan, whose long slivers pass far above or below a flight of stairs. */
void wt_relax_triangles(const wits_vec3 *points, uint8_t (*triangles)[3], uint32_t count);

#endif
