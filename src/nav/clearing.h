/* The ground that a tile map leaves a body, block by block. It is all rectangles, since a cell that blocks is grown
 * by the body's radius to a larger square. */
#ifndef WT_NAV_CLEARING_H
#define WT_NAV_CLEARING_H

#include "nav/tilemap.h"
#include "wits/nav.h"

enum {
    WT_BLOCK_SIDE = 16,                  /* cells */
    WT_BLOCK_STRIPS = 3 * WT_BLOCK_SIDE, /* two margins cut a cell in three */
    WT_BLOCK_RECTANGLES = WT_BLOCK_STRIPS * WT_BLOCK_STRIPS / 2
};

/* Scratch, which holds the result. */
typedef struct wt_clearing {
    wits_vec3 vertices[4 * WT_BLOCK_RECTANGLES];
    uint32_t corners[4 * WT_BLOCK_RECTANGLES], counts[WT_BLOCK_RECTANGLES];
    bool open[WT_BLOCK_STRIPS][WT_BLOCK_STRIPS];
} wt_clearing;

static inline uint32_t wt_blocks_across(uint32_t cells)
{
    return (cells + WT_BLOCK_SIDE - 1) / WT_BLOCK_SIDE;
}

/* How many cells away one that blocks can take ground from a body. */
uint32_t wt_clearing_reach(const wt_tilemap *map, float radius);

wits_polygons wt_clear_block(wt_clearing *clearing, const wt_tilemap *map, const uint32_t *words, float radius,
                             uint32_t block_column, uint32_t block_row);

#endif
