/* A tree of boxes whose items come and go, each at a cost that follows the tree's depth. It is a binary trie of the
 * boxes' middles along a Z-order curve, so it needs no balancing. The leaf of item i is node 2i. */
#ifndef WT_NAV_LIVE_BOXES_H
#define WT_NAV_LIVE_BOXES_H

#include "nav/boxes.h"

/* The tree must have begun zeroed, and not hold `box.item`. False when out of memory. */
bool wt_live_boxes_add(wt_box_tree *tree, const wits_allocator *allocator, wt_box box);
void wt_live_boxes_remove(wt_box_tree *tree, uint32_t item);

/* The least subtree that has all that meet a region, which saves many searches there the way down to it. It is only
 * for wt_box_tree_next, and until the tree changes. A tree that is not live is returned whole. */
wt_box_tree wt_live_boxes_within(const wt_box_tree *tree, const wt_box *region);

/* As wt_box_tree_next, which calls it. */
uint32_t wt_live_boxes_next(const wt_box_tree *tree, const wt_box *box, uint32_t *cursor);

static inline const wt_box *wt_live_box_of(const wt_box_tree *tree, uint32_t item)
{
    return &tree->nodes[2 * (size_t)item];
}

#endif
