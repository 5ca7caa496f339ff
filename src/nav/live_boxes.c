#include "nav/live_boxes.h"

#include "core/memory.h"

enum {
    ITEM_BITS = 24,
    AXIS_BITS = 20
};

/* The middle in quarters of a metre, and then the item, so that no two are alike. */
static uint64_t key_of(const wt_box *box)
{
    const uint64_t x = (uint64_t)(int64_t)(2 * (box->low.x + box->high.x));
    const uint64_t z = (uint64_t)(int64_t)(2 * (box->low.z + box->high.z));
    uint64_t key = 0;
    for (int bit = AXIS_BITS; bit-- > 0;)
        key = key << 2 | (x >> bit & 1) << 1 | (z >> bit & 1);
    return key << ITEM_BITS | box->item;
}

static uint64_t highest_bit(uint64_t bits)
{
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return bits ^ bits >> 1;
}

static void replace(wt_box_tree *tree, uint32_t old, uint32_t node)
{
    const uint32_t parent = tree->links[node].parent = tree->links[old].parent;
    if (parent == WITS_NO_INDEX)
        tree->root = node;
    else
        tree->links[parent].children[tree->links[parent].children[1] == old] = node;
}

static bool holds(const wt_box *outer, const wt_box *inner)
{
    return outer->low.x <= inner->low.x && outer->low.y <= inner->low.y && outer->low.z <= inner->low.z &&
           outer->high.x >= inner->high.x && outer->high.y >= inner->high.y && outer->high.z >= inner->high.z;
}

static bool belongs_under(const wt_box_link *link, uint64_t key)
{
    return (key ^ link->key) >> 1 < link->bit;
}

static void fit(wt_box_tree *tree, uint32_t branch)
{
    const uint32_t *children = tree->links[branch].children;
    wt_box box = tree->nodes[children[0]];
    wt_box_widen(&box, &tree->nodes[children[1]]);
    box.item = WITS_NO_INDEX;
    tree->nodes[branch] = box;
}

/* Branches are the odd nodes. The spare ones are chained by `parent`, and 0 ends the chain. */
static uint32_t take_branch(wt_box_tree *tree)
{
    const uint32_t branch = tree->spare ? tree->spare : 2 * tree->branches++ + 1;
    tree->spare = tree->spare ? tree->links[branch].parent : 0;
    return branch;
}

bool wt_live_boxes_add(wt_box_tree *tree, const wits_allocator *allocator, wt_box box)
{
    const uint32_t leaf = 2 * box.item;
    if (box.item >> ITEM_BITS ||
        !wt_reserve(allocator, &tree->nodes, &tree->node_room, (size_t)leaf + 2, sizeof *tree->nodes) ||
        !wt_reserve(allocator, &tree->links, &tree->link_room, (size_t)leaf + 2, sizeof *tree->links))
        return false;
    wt_box_link *links = tree->links;
    const uint64_t key = key_of(&box);
    tree->nodes[leaf] = box;
    links[leaf] = (wt_box_link){key, 0, WITS_NO_INDEX};
    if (tree->count++ == 0) {
        tree->root = tree->recent = leaf;
        return true;
    }
    /* Items mostly come beside the last, so the way from there is shorter than that from the root. */
    uint32_t node = tree->recent;
    while (node != tree->root && !belongs_under(&links[node], key))
        node = links[node].parent;
    while (belongs_under(&links[node], key))
        node = links[node].children[(key & links[node].bit) != 0];
    const uint32_t branch = take_branch(tree);
    const uint64_t bit = highest_bit(key ^ links[node].key);
    links[branch] = (wt_box_link){key, bit, 0, {key & bit ? node : leaf, key & bit ? leaf : node}};
    replace(tree, node, branch);
    links[node].parent = links[leaf].parent = branch;
    fit(tree, branch);
    for (node = links[branch].parent; node != WITS_NO_INDEX && !holds(&tree->nodes[node], &box);
         node = links[node].parent)
        fit(tree, node);
    tree->recent = branch;
    return true;
}

void wt_live_boxes_remove(wt_box_tree *tree, uint32_t item)
{
    wt_box_link *links = tree->links;
    const uint32_t branch = links[2 * (size_t)item].parent;
    if (--tree->count == 0)
        return;
    const uint32_t sibling = links[branch].children[links[branch].children[0] == 2 * item];
    replace(tree, branch, sibling);
    links[branch].parent = tree->spare;
    tree->spare = branch;
    for (uint32_t node = links[sibling].parent; node != WITS_NO_INDEX; node = links[node].parent) {
        const wt_box was = tree->nodes[node];
        fit(tree, node);
        if (holds(&tree->nodes[node], &was))
            break;
    }
    tree->recent = sibling;
}

/* The first node outside one's subtree, or WITS_NO_INDEX. */
static uint32_t after(const wt_box_tree *tree, uint32_t node)
{
    const wt_box_link *links = tree->links;
    for (; node != tree->root; node = links[node].parent)
        if (links[links[node].parent].children[0] == node)
            return links[links[node].parent].children[1];
    return WITS_NO_INDEX;
}

wt_box_tree wt_live_boxes_within(const wt_box_tree *tree, const wt_box *region)
{
    wt_box_tree part = *tree;
    while (part.links && part.count > 0 && part.nodes[part.root].item == WITS_NO_INDEX) {
        const uint32_t *children = part.links[part.root].children;
        const bool second = wt_boxes_meet(&part.nodes[children[1]], region);
        if (second == wt_boxes_meet(&part.nodes[children[0]], region))
            break;
        part.root = children[second];
    }
    return part;
}

/* The cursor is one more than the leaf that was last returned. */
uint32_t wt_live_boxes_next(const wt_box_tree *tree, const wt_box *box, uint32_t *cursor)
{
    uint32_t node = tree->count == 0 ? WITS_NO_INDEX : *cursor == 0 ? tree->root : after(tree, *cursor - 1);
    while (node != WITS_NO_INDEX) {
        if (!wt_boxes_meet(&tree->nodes[node], box)) {
            node = after(tree, node);
        } else if (tree->nodes[node].item == WITS_NO_INDEX) {
            node = tree->links[node].children[0];
        } else {
            *cursor = node + 1;
            return tree->nodes[node].item;
        }
    }
    return WITS_NO_INDEX;
}
