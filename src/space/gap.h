/* How much room a box has among triangles. */
#ifndef WT_SPACE_GAP_H
#define WT_SPACE_GAP_H

#include "wits/space.h"

/* A box along the axes. Its gap is how many times it can grow by `margin` before it touches; below 0 it overlaps. */
typedef struct wt_padded_box {
    wits_vec3 centre, half, margin;
} wt_padded_box;

/* Both stop at `most`. */
float wt_triangle_gap(const wt_padded_box *box, const wits_vec3 corners[3], float most);
float wt_geometry_gap(const wits_geometry *geometry, const wt_padded_box *box, float most);

#endif
