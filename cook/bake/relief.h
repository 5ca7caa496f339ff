/* The ground under one polygon, as triangles. */
#ifndef WT_BAKE_RELIEF_H
#define WT_BAKE_RELIEF_H

#include "bake/field.h"
#include "bake/recast.h"

#define WT_RELIEF_STRIDE 4 /* cells between samples */
#define WT_RELIEF_SAMPLES (WT_TILE_CELLS / WT_RELIEF_STRIDE)

/* Every sample inside a tile, and every one round a polygon as large as the tile. */
#define WT_RELIEF_POINTS (WT_RELIEF_SAMPLES * (WT_RELIEF_SAMPLES + 4) + WT_RECAST_CORNERS)

typedef struct wt_relief {
    wt_point points[WT_RELIEF_POINTS];     /* corners first; x and z are cells from the tile's corner */
    uint16_t starts[6 * WT_RELIEF_POINTS]; /* three edges for each triangle, as the points where they start */
    uint16_t twins[6 * WT_RELIEF_POINTS];
    bool checked[2 * WT_RELIEF_POINTS];
    uint32_t corner_count, point_count, triangle_count;
} wt_relief;

/* Follows the ground of the polygon's region to within half a cell at every sample. `spans` gives the regions. */
void wt_relief_build(wt_relief *relief, const wt_field *field, const wt_recast_span *spans,
                     const wt_recast_polygon *polygon);

#endif
