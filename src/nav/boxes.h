/* A tree of boxes, for finding polygons and edges by place. */
#ifndef WT_NAV_BOXES_H
#define WT_NAV_BOXES_H

#include "core/maths.h"

/* No tree is deeper than this. */
#define WT_BOX_DEPTH 64

/* Nodes are stored depth first, so a branch's children are the next node and that node's `after`. */
typedef struct wt_box {
    wits_vec3 low, high;
    uint32_t item;  /* WITS_NO_INDEX in a branch */
    uint32_t after; /* the first node outside this one's subtree */
} wt_box;

typedef struct wt_box_tree {
    wt_box *nodes;
    uint32_t count;
} wt_box_tree;

static inline wt_box wt_box_at(wits_vec3 point, uint32_t item)
{
    return (wt_box){point, point, item, 0};
}

static inline void wt_box_include(wt_box *box, wits_vec3 point)
{
    box->low = (wits_vec3){wt_min(box->low.x, point.x), wt_min(box->low.y, point.y), wt_min(box->low.z, point.z)};
    box->high = (wits_vec3){wt_max(box->high.x, point.x), wt_max(box->high.y, point.y), wt_max(box->high.z, point.z)};
}

/* The square of the distance from a point to a box. */
static inline float wt_box_square(const wt_box *box, wits_vec3 point)
{
    wits_vec3 gap = {point.x - wt_clamp(point.x, box->low.x, box->high.x),
                     point.y - wt_clamp(point.y, box->low.y, box->high.y),
                     point.z - wt_clamp(point.z, box->low.z, box->high.z)};
    return wt_dot(gap, gap);
}

/* Reorders `leaves`. The caller releases `tree->nodes`. False when out of memory. */
bool wt_box_tree_build(wt_box_tree *tree, const wits_allocator *allocator, wt_box *leaves, uint32_t count);

/* The next item whose box touches `box`, or WITS_NO_INDEX after the last. Start `*cursor` at 0. */
uint32_t wt_box_tree_next(const wt_box_tree *tree, const wt_box *box, uint32_t *cursor);

#endif
