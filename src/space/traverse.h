/* The two walks of the tree, written once. The file of an instruction set includes this after defining:
 *
 *   WT_KERNEL       how a function that uses its instructions is declared
 *   sift_boxes      a bit for each child that the ray may enter by the fraction `limit`, and where it would enter
 *   sift_triangles  a bit for each of a leaf's first `count` triangles that the ray may meet
 *   lowest_bit      the index of a mask's lowest bit */

enum {
    STACK_SIZE = WT_MAX_DEPTH * WT_LANES
};

WT_KERNEL bool leaf_blocks(const wt_bvh *bvh, uint32_t child, const wt_ray *ray, const wt_segment *segment)
{
    const wt_bvh_leaf *leaf = &bvh->leaves[wt_child_leaf(child)];
    for (uint32_t lanes = sift_triangles(leaf, wt_child_count(child), ray); lanes; lanes &= lanes - 1)
        if (wt_crossing(leaf, lowest_bit(lanes), segment) >= 0)
            return true;
    return false;
}

WT_KERNEL bool blocks(const wt_bvh *bvh, const wt_segment *segment)
{
    wt_ray ray;
    if (!wt_ray_prepare(&ray, segment))
        return false;
    uint32_t stack[STACK_SIZE], waiting = 0;
    for (uint32_t child = wt_node_child(0);; child = stack[--waiting]) {
        if (!wt_child_is_leaf(child)) {
            const wt_bvh_node *node = &bvh->nodes[wt_child_node(child)];
            float entries[WT_LANES];
            for (uint32_t lanes = sift_boxes(node, &ray, 1, entries); lanes; lanes &= lanes - 1)
                stack[waiting++] = node->children[lowest_bit(lanes)];
        } else if (leaf_blocks(bvh, child, &ray, segment)) {
            return true;
        }
        if (waiting == 0)
            return false;
    }
}

WT_KERNEL void cast_at_leaf(const wt_bvh *bvh, uint32_t child, const wt_ray *ray, const wt_segment *segment,
                            wits_hit *best)
{
    const wt_bvh_leaf *leaf = &bvh->leaves[wt_child_leaf(child)];
    for (uint32_t lanes = sift_triangles(leaf, wt_child_count(child), ray); lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_bit(lanes), triangle = bvh->triangles[wt_child_leaf(child) * WT_LANES + lane];
        float fraction = wt_crossing(leaf, lane, segment);
        if (fraction >= 0 && (fraction < best->fraction || (fraction == best->fraction && triangle < best->triangle))) {
            best->fraction = fraction;
            best->triangle = triangle;
        }
    }
}

typedef struct visit {
    uint32_t child;
    float entry;
} visit;

/* Adds the children that the ray may enter to the stack, the nearest on top, and returns how many they are. */
WT_KERNEL uint32_t push_in_order(const wt_bvh_node *node, const wt_ray *ray, float limit, visit *top)
{
    float entries[WT_LANES];
    uint32_t count = 0;
    for (uint32_t lanes = sift_boxes(node, ray, limit, entries); lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_bit(lanes), place = count++;
        for (; place > 0 && top[place - 1].entry < entries[lane]; place--)
            top[place] = top[place - 1];
        top[place] = (visit){node->children[lane], entries[lane]};
    }
    return count;
}

WT_KERNEL bool cast(const wt_bvh *bvh, const wt_segment *segment, wits_hit *hit)
{
    *hit = (wits_hit){.fraction = 1, .triangle = WITS_NO_INDEX};
    wt_ray ray;
    if (!wt_ray_prepare(&ray, segment))
        return false;
    visit stack[STACK_SIZE];
    stack[0] = (visit){wt_node_child(0), 0};
    for (uint32_t waiting = 1; waiting > 0;) {
        visit next = stack[--waiting];
        if (next.entry > hit->fraction)
            continue;
        if (wt_child_is_leaf(next.child))
            cast_at_leaf(bvh, next.child, &ray, segment, hit);
        else
            waiting += push_in_order(&bvh->nodes[wt_child_node(next.child)], &ray, hit->fraction, stack + waiting);
    }
    return hit->triangle != WITS_NO_INDEX;
}
