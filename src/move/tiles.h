/* The pieces of navmesh that the game has added. Their polygons are part of the world's state. */
#ifndef WT_MOVE_TILES_H
#define WT_MOVE_TILES_H

#include "core/sim.h"
#include "wits/movement.h"

/* Sorted by handle. Its words are its vertices, corner counts, detail counts, corners and detail, in that order. */
typedef struct wt_tile_record {
    wits_handle handle;
    uint64_t hash;       /* of its words */
    wits_name archetype; /* 0 for all */
    uint32_t frame;
    wt_range words;
    uint32_t vertices, polygons, corners, triangles;
} wt_tile_record;

/* Appends one whose polygons are known to be sound, and notes the change. False when out of memory. */
bool wt_tile_add(wt_sim *sim, const wits_tile *tile, wits_handle handle);

/* False if there is none. It needs room for one more change. */
bool wt_tile_remove(wt_sim *sim, wits_handle handle);

/* Whether loaded tiles can be read. */
bool wt_tiles_sound(const wt_sim *sim);

/* Whether a frame has tiles that are for a body, or with WT_NONE for any. */
bool wt_has_tiles(const wt_sim *sim, uint32_t body, uint32_t frame);

/* NULL if there is no such tile, or if it is for another body or frame. */
const wt_tile_record *wt_tile_for(const wt_sim *sim, wits_handle handle, uint32_t body, uint32_t frame);

wits_polygons wt_tile_polygons(const wt_sim *sim, const wt_tile_record *tile);
wits_polygons wt_polygons_of(const wt_tables *tables, const wt_mesh *mesh);

#endif
