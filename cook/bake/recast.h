/* The one door to Recast, which traces regions of cells and cuts them into convex polygons. */
#ifndef WT_BAKE_RECAST_H
#define WT_BAKE_RECAST_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Recast's limits. */
#define WT_RECAST_LAYERS 62
#define WT_RECAST_NO_LAYER 63
#define WT_RECAST_HEIGHTS 60000
#define WT_RECAST_MARGIN 0x8000 /* set in the regions outside the tile, and more than any region inside */
#define WT_RECAST_CORNERS 12

typedef struct wt_recast_span {
    uint16_t height;   /* in any unit; it tells apart corners that are above one another */
    uint16_t region;   /* 0 where the body does not fit */
    uint8_t layers[4]; /* for each link of the span, which of that column's spans it leads to */
} wt_recast_span;

/* Regions must have no holes and must not lie over themselves. */
typedef struct wt_recast_input {
    const wt_recast_span *spans;
    const uint32_t *first_span; /* for each column, and one past the last */
    int32_t width, margin;      /* in cells */
    uint32_t region_count;
} wt_recast_input;

/* Convex, and wound to the right. */
typedef struct wt_recast_polygon {
    uint16_t corners[WT_RECAST_CORNERS][2]; /* x and z in cells from the tile's corner */
    uint32_t corner_count, region;
} wt_recast_polygon;

typedef bool wt_recast_sink(void *user, const wt_recast_polygon *polygon);

/* False if Recast or the sink fails. */
bool wt_recast_polygons(const wt_recast_input *input, wt_recast_sink *sink, void *user);

#ifdef __cplusplus
}
#endif
#endif
