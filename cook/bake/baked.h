/* The result of a bake, and the stages that make it from tiles. */
#ifndef WT_BAKE_BAKED_H
#define WT_BAKE_BAKED_H

#include "bake/tile.h"

struct wits_baked {
    wits_vec3 *vertices;
    uint32_t *corners, *corner_counts, *detail, *detail_counts;
    uint32_t vertex_count, polygon_count;
    char warning[sizeof((wits_error){0}.message)]; /* empty for none */
};

/* Joins tiles so that polygons meet along whole edges with shared vertices. False when out of memory. */
bool wt_bake_stitch(wits_baked *baked, const wt_bake_plan *plan, const wt_tile *tiles, uint32_t count);

/* Square metres of mesh. */
typedef struct wt_bake_yield {
    double kept, buried;
} wt_bake_yield;

/* Removes the islands that are inside solids or too small to stand on, and the vertices that nothing uses. */
wits_result wt_bake_prune(wits_baked *baked, const wt_bake_plan *plan, wt_bake_yield *yield, wits_error *error);

#endif
