/* Reads maps of the Tiled editor, as XML or JSON. */
#ifndef WT_IMPORT_TILED_H
#define WT_IMPORT_TILED_H

#include "wits/base.h"

#include <jansson.h>

enum {
    WT_TILED_PATH = 1024
};

typedef struct wt_tiled {
    uint32_t width, height, tile_pixels;
    uint8_t *cells;           /* a wits_blocking for each; to be freed with free(), even after a failure */
    char file[WT_TILED_PATH]; /* that a failure is in: the map or a tileset */
    wits_error error;
} wt_tiled;

bool wt_tiled_read(wt_tiled *map, const char *path);

/* Gives a map or a tileset in XML the shape that it has in JSON. Each object also gets its "@line" and "@column". NULL
 * on failure. */
json_t *wt_tiled_from_xml(const char *text, size_t size, wits_error *error);

/* Fills in a layer's `count` tile numbers, flags and all. Returns what is wrong with its data, or NULL. */
const char *wt_tiled_decode(const json_t *layer, uint32_t *tiles, size_t count);

#endif
