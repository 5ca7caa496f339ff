/* One tile and its margin as columns of solid matter, and the stages that find where a body fits on top. */
#ifndef WT_BAKE_FIELD_H
#define WT_BAKE_FIELD_H

#include "bake/plan.h"

/* The part of a triangle in one column. */
typedef struct wt_fragment {
    float low, high;
    uint32_t triangle; /* WITS_NO_INDEX in a plank, which the baker lays over a narrow gap */
    uint32_t column : 31;
    uint32_t floor : 1;
} wt_fragment;

typedef enum wt_footing {
    WT_FOOTING_NONE,
    WT_FOOTING_BEVEL, /* too steep, but part of a rise no higher than a step */
    WT_FOOTING_FLOOR,
    WT_FOOTING_CLEAR /* either of those, with room for the body's width */
} wt_footing;

/* The top of a solid part of a column, with at least the body's height free above it. */
typedef struct wt_span {
    float low, high;   /* of the surface that feet rest on */
    float top;         /* of the solid, which may be up to a step higher */
    float ceiling;     /* FLT_MAX under the sky */
    uint32_t links[4]; /* the span a step away towards -X, +Z, +X and -Z, or WITS_NO_INDEX */
    uint32_t column;
    uint32_t footing; /* a wt_footing */
} wt_span;

/* Columns are numbered row by row along X. Their fragments and spans are each listed from the bottom up. */
typedef struct wt_field {
    const wt_bake_plan *plan;
    int32_t origin_x, origin_z; /* the cell of column 0 */
    int32_t width;
    wt_fragment *fragments;
    wt_span *spans;
    uint32_t *first_fragment, *first_span; /* for each column, and one past the last */
    uint32_t span_count;
} wt_field;

/* Fills in a field that has its plan, origin and width, from a list of triangles. False when out of memory. */
bool wt_field_fill(wt_field *field, const uint32_t *triangles, uint32_t count);
void wt_field_release(wt_field *field);

/* Links the spans that a body can step between. */
void wt_field_link(wt_field *field);

/* Marks the spans that are a radius or more from every wall and drop. False when out of memory. */
bool wt_field_clear(wt_field *field);

/* The height that must be climbed between two surfaces. It is 0 along a slope, however large the cells. */
static inline float wt_span_rise(const wt_span *a, const wt_span *b)
{
    return wt_max(a->low - b->high, b->low - a->high);
}

/* The column next to another, or WITS_NO_INDEX beyond the field. Directions are those of `links`. */
static inline uint32_t wt_field_beside(const wt_field *field, uint32_t column, int direction)
{
    uint32_t width = (uint32_t)field->width;
    switch (direction) {
    case 0:
        return column % width > 0 ? column - 1 : WITS_NO_INDEX;
    case 1:
        return column + width < width * width ? column + width : WITS_NO_INDEX;
    case 2:
        return column % width + 1 < width ? column + 1 : WITS_NO_INDEX;
    default:
        return column >= width ? column - width : WITS_NO_INDEX;
    }
}

#endif
