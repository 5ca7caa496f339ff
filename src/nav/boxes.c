#include "nav/boxes.h"

#include "core/memory.h"
#include "nav/live_boxes.h"

typedef struct range {
    uint32_t first, count, depth;
} range;

static wits_vec3 middle(const wt_box *box)
{
    return wt_scale(wt_add(box->low, box->high), 0.5f);
}

/* Moves the leaves on the low side of the widest axis to the front, and returns how many they are. */
static uint32_t partition(wt_box *leaves, uint32_t count)
{
    wt_box spread = wt_box_at(middle(leaves), 0);
    for (uint32_t i = 1; i < count; i++)
        wt_box_include(&spread, middle(&leaves[i]));
    wits_vec3 size = wt_sub(spread.high, spread.low), axis = {0, 0, 1};
    if (size.x >= size.y && size.x >= size.z)
        axis = (wits_vec3){1, 0, 0};
    else if (size.y > size.z)
        axis = (wits_vec3){0, 1, 0};
    float cut = wt_dot(middle(&spread), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (wt_dot(middle(&leaves[i]), axis) < cut) {
            wt_box moved = leaves[i];
            leaves[i] = leaves[low];
            leaves[low++] = moved;
        }
    }
    return low;
}

bool wt_box_tree_build(wt_box_tree *tree, const wits_allocator *allocator, wt_box *leaves, uint32_t count)
{
    tree->count = 0;
    tree->nodes = wt_allocate(allocator, 2 * (size_t)count, sizeof *tree->nodes);
    if (!tree->nodes)
        return false;
    range stack[WT_BOX_DEPTH];
    uint32_t waiting = 0;
    if (count > 0)
        stack[waiting++] = (range){0, count, 0};
    while (waiting > 0) {
        range part = stack[--waiting];
        wt_box *first = leaves + part.first, node = *first;
        for (uint32_t i = 1; i < part.count; i++)
            wt_box_widen(&node, &first[i]);
        node.after = tree->count + 2 * part.count - 1;
        if (part.count > 1) {
            node.item = WITS_NO_INDEX;
            /* Halving by count from half the depth on keeps the most lopsided input within the limit. */
            uint32_t low = part.depth < WT_BOX_DEPTH / 2 - 1 ? partition(first, part.count) : 0;
            if (low == 0 || low == part.count)
                low = part.count / 2;
            stack[waiting++] = (range){part.first + low, part.count - low, part.depth + 1};
            stack[waiting++] = (range){part.first, low, part.depth + 1};
        }
        tree->nodes[tree->count++] = node;
    }
    return true;
}

uint32_t wt_box_tree_next(const wt_box_tree *tree, const wt_box *box, uint32_t *cursor)
{
    if (tree->links)
        return wt_live_boxes_next(tree, box, cursor);
    while (*cursor < tree->count) {
        const wt_box *node = &tree->nodes[*cursor];
        bool touches = wt_boxes_meet(node, box);
        *cursor = touches ? *cursor + 1 : node->after;
        if (touches && node->item != WITS_NO_INDEX)
            return node->item;
    }
    return WITS_NO_INDEX;
}
