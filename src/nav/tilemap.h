/* A world's tile map, and lines across it. */
#ifndef WT_NAV_TILEMAP_H
#define WT_NAV_TILEMAP_H

#include "core/maths.h"
#include "core/sim.h"
#include "wits/tilemap.h"

enum {
    WT_CELLS_PER_WORD = 16, /* two bits each, by rows */
    WT_MOST_MAP_SIDE = 8192
};

/* NULL if the world has none. */
static inline const wt_tilemap *wt_tilemap_of(const wt_sim *sim)
{
    return sim->lists[WT_LIST_TILEMAP].count > 0 ? sim->lists[WT_LIST_TILEMAP].items : NULL;
}

static inline uint32_t wt_tilemap_words(const wt_tilemap *map)
{
    return (map->width * map->height + WT_CELLS_PER_WORD - 1) / WT_CELLS_PER_WORD;
}

/* The wits_blocking of a cell. Outside the map nothing can walk, and nothing hides. */
static inline uint32_t wt_tilemap_cell(const wt_tilemap *map, const uint32_t *words, int32_t column, int32_t row)
{
    if ((uint32_t)column >= map->width || (uint32_t)row >= map->height)
        return WITS_BLOCKS_WALKING;
    const uint32_t index = (uint32_t)row * map->width + (uint32_t)column;
    return words[index / WT_CELLS_PER_WORD] >> 2 * (index % WT_CELLS_PER_WORD) & WITS_BLOCKS_BOTH;
}

/* The column or the row of an offset from the map's origin. */
static inline int32_t wt_tilemap_line(const wt_tilemap *map, float offset)
{
    return (int32_t)(wt_clamp(offset / map->cell_size, -1, WT_MOST_MAP_SIDE) + 1) - 1;
}

static inline uint32_t wt_tilemap_cell_at(const wt_tilemap *map, const uint32_t *words, wits_vec3 point)
{
    return wt_tilemap_cell(map, words, wt_tilemap_line(map, point.x - map->origin.x),
                           wt_tilemap_line(map, point.z - map->origin.z));
}

static inline void wt_tilemap_put(uint32_t *words, uint32_t index, uint32_t blocks)
{
    const uint32_t shift = 2 * (index % WT_CELLS_PER_WORD);
    uint32_t *word = &words[index / WT_CELLS_PER_WORD];
    *word = (*word & ~((uint32_t)WITS_BLOCKS_BOTH << shift)) | blocks << shift;
}

/* What makes no sense in it, or NULL. */
const char *wt_tilemap_fault(const wt_tilemap *map);

/* Whether so many maps and words, of a pack or of a save, can be used. */
bool wt_tilemap_sound(const wt_tilemap *maps, uint32_t count, uint32_t words);

/* Gives the world its pack's map, or none. False when out of memory. */
bool wt_tilemap_from_pack(wt_sim *sim);

/* The share of a line, seen from above, at which it first meets a cell that has all the bits of `blocks`; else 1. The
 * cells that its ends are in do not count, so one in a doorway or under a wall's edge still sees and is seen. */
float wt_tilemap_cast(const wt_sim *sim, wits_vec3 from, wits_vec3 to, uint32_t blocks);

#endif
