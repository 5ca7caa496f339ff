/* A level of square cells that the game edits in play, for 2D games. Walking, sight, hearing, searches and position
 * queries all work over it, and nothing is baked. docs/tiles.md explains the model. */
#ifndef WITS_TILEMAP_H
#define WITS_TILEMAP_H

#include "wits/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a cell stops. Only one that stops both stops shots. */
typedef enum wits_blocking {
    WITS_BLOCKS_NOTHING = 0,
    WITS_BLOCKS_WALKING = 1, /* water, a pit */
    WITS_BLOCKS_SIGHT = 2,   /* a curtain, tall grass */
    WITS_BLOCKS_BOTH = 3     /* a wall */
} wits_blocking;

/* In place of a fixture, in a cover or a spot that a wall of the tile map gives. */
#define WITS_TILEMAP_HANDLE UINT64_MAX

/* Columns run along +X and rows along +Z, so that seen from above it is laid out as on a screen. */
typedef struct wits_tilemap {
    uint32_t size;          /* set by the defaults call */
    uint32_t width, height; /* in cells, from 1 to 8192 */
    float cell_size;        /* in metres, from 0.1 to 100; default 1 */
    float cell_pixels;      /* the same in the game's pixels; default 16 */
    wits_vec3 origin;       /* the top left corner of the first cell, on the floor, in the level's coordinates */
    const uint8_t *cells;   /* a wits_blocking for each, by rows from the top; copied. NULL leaves all open */
} wits_tilemap;

void wits_tilemap_defaults(wits_tilemap *map, size_t size);

/* Replaces the world's tile map, which at first is its pack's, or with NULL takes it away. Failure changes nothing. */
wits_result wits_set_tilemap(wits_world *world, const wits_tilemap *map);

/* `map` must have come from the defaults call, and its `cells` is set to NULL. WITS_ERROR_GONE if there is none. */
wits_result wits_get_tilemap(const wits_world *world, wits_tilemap *map);

/* Sets a rectangle of cells, which must lie within the map, to a wits_blocking. Those whose way it opens or closes
 * replan in the next step. */
wits_result wits_fill_tilemap(wits_world *world, int32_t column, int32_t row, uint32_t width, uint32_t height,
                              uint32_t blocks);

/* A wits_blocking. Outside the map, and without one, it is WITS_BLOCKS_WALKING. */
uint32_t wits_tilemap_at(const wits_world *world, int32_t column, int32_t row);

/* From the map's top left corner, with y down. */
typedef struct wits_pixels {
    float x, y;
} wits_pixels;

/* Points. Without a map, a pixel is a metre from the level's origin. A direction (x, y) is (x, 0, y) in the world. */
wits_vec3 wits_from_pixels(const wits_world *world, wits_pixels point);
wits_pixels wits_to_pixels(const wits_world *world, wits_vec3 point);

#ifdef __cplusplus
}
#endif
#endif
