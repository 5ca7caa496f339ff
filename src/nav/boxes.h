/* A tree of boxes, for finding polygons and edges by place. */
#ifndef WT_NAV_BOXES_H
#define WT_NAV_BOXES_H

#include "core/maths.h"

#include <float.h>

/* No tree is deeper than this. */
#define WT_BOX_DEPTH 64

/* Nodes are stored depth first, so a branch's children are the next node and that node's `after`. */
typedef struct wt_box {
    wits_vec3 low, high;
    uint32_t item;  /* WITS_NO_INDEX in a branch */
    uint32_t after; /* the first node outside this one's subtree */
} wt_box;

/* What takes the place of that order in a tree that changes; see live_boxes.h. */
typedef struct wt_box_link {
    uint64_t key; /* of a leaf. A branch's leaves agree with its own above `bit` */
    uint64_t bit; /* that parts a branch's children; 0 in a leaf */
    uint32_t parent, children[2];
} wt_box_link;

typedef struct wt_box_tree {
    wt_box *nodes;
    uint32_t count;        /* of nodes, or with `links` of leaves */
    uint32_t root, recent; /* with `links`; the second is a node beside the last change */
    wt_box_link *links;    /* NULL unless it changes */
    uint32_t spare, branches, node_room, link_room;
} wt_box_tree;

/* Holds nothing until it is widened. */
#define WT_NO_BOX ((wt_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline wt_box wt_box_at(wits_vec3 point, uint32_t item)
{
    return (wt_box){point, point, item, 0};
}

static inline void wt_box_include(wt_box *box, wits_vec3 point)
{
    box->low = (wits_vec3){wt_min(box->low.x, point.x), wt_min(box->low.y, point.y), wt_min(box->low.z, point.z)};
    box->high = (wits_vec3){wt_max(box->high.x, point.x), wt_max(box->high.y, point.y), wt_max(box->high.z, point.z)};
}

static inline void wt_box_widen(wt_box *box, const wt_box *by)
{
    wt_box_include(box, by->low);
    wt_box_include(box, by->high);
}

static inline bool wt_boxes_meet(const wt_box *a, const wt_box *b)
{
    return a->low.x <= b->high.x && a->high.x >= b->low.x && a->low.y <= b->high.y && a->high.y >= b->low.y &&
           a->low.z <= b->high.z && a->high.z >= b->low.z;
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
