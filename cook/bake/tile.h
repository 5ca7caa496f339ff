/* Bakes one tile. */
#ifndef WT_BAKE_TILE_H
#define WT_BAKE_TILE_H

#include "bake/plan.h"

typedef struct wt_tile_polygon {
    uint32_t first_point, corner_count, point_count; /* its points are its corners, then more of the ground */
    uint32_t first_triangle, triangle_count;         /* none if the corners say it all */
} wt_tile_polygon;

typedef enum wt_tile_fault {
    WT_TILE_SOUND,
    WT_TILE_MEMORY,
    WT_TILE_INTRICATE /* beyond Recast's limits */
} wt_tile_fault;

typedef struct wt_tile {
    int32_t x, z;
    wt_tile_polygon *polygons;
    wits_vec3 *points;        /* corners are exactly on the grid */
    uint16_t (*triangles)[3]; /* numbers of their polygon's points */
    uint32_t polygon_count, point_count, triangle_count;
    uint32_t polygon_capacity, point_capacity, triangle_capacity;
    bool headroom;  /* some floor in or near it has the body's height free above it */
    uint32_t fault; /* a wt_tile_fault */
} wt_tile;

/* Fills in a tile that is zero but for its place. Any threads may do so for different tiles at once. */
void wt_tile_bake(wt_tile *tile, const wt_bake_plan *plan);
void wt_tile_release(wt_tile *tile, const wt_bake_plan *plan);

#endif
