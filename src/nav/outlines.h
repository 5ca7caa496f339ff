/* Turns polygons as a game supplies them into ones that a search can trust: welded, wound to the left, exactly convex,
 * and meeting only along whole edges. */
#ifndef WT_NAV_OUTLINES_H
#define WT_NAV_OUTLINES_H

#include "wits/nav.h"

/* Covers coordinates that were written with three decimals. */
#define WT_BASE_TOLERANCE 0.002f

typedef struct wt_side {
    uint32_t from, to; /* vertices of the input */
    uint32_t outline;
    uint32_t twin; /* the side that runs the other way, or WITS_NO_INDEX */
} wt_side;

typedef struct wt_outline {
    uint32_t first, count; /* its sides */
    uint32_t source;       /* the input polygon that it is all or part of */
} wt_outline;

typedef struct wt_outlines {
    wt_side *sides;
    wt_outline *items;
    uint32_t side_count, side_capacity, count, capacity;
    float tolerance; /* metres by which rounding may have moved a vertex */
} wt_outlines;

/* Checks all of `input`. Release the result even after a failure. */
wits_result wt_outlines_build(wt_outlines *result, const wits_polygons *input, const wits_allocator *allocator,
                              wits_error *error);
void wt_outlines_release(wt_outlines *outlines, const wits_allocator *allocator);

#endif
