/* The walks of the tree, written once. The file of an instruction set includes this after defining:
 *
 *   WT_KERNEL       how a function that uses its instructions is declared
 *   sift_boxes      a bit for each child that the ray may enter by the fraction `limit`, and where it would enter
 *   sift_triangles  a bit for each of a leaf's first `count` triangles that the ray may meet
 *   copy_children   like wt_copy_children
 *   highest_bit     the index of a mask's highest bit */

enum {
    STACK_SIZE = WT_MAX_DEPTH * WT_BVH_LANES
};

WT_KERNEL bool pierces_any(const wt_bvh_leaf *leaf, uint32_t lanes, const wits_segment *segment)
{
    for (; lanes; lanes ^= 1U << highest_bit(lanes))
        if (wt_pierce(leaf, highest_bit(lanes), segment) >= 0)
            return true;
    return false;
}

WT_KERNEL bool leaf_blocks(const wt_bvh *bvh, uint32_t child, const wt_ray *ray, const wits_segment *segment)
{
    const wt_bvh_leaf *leaf = &bvh->leaves[wt_child_leaf(child)];
    return pierces_any(leaf, sift_triangles(leaf, wt_child_count(child), ray), segment);
}

/* Any hit will do, so children are not sorted by distance. The time goes in mispredicted branches and in waiting for
 * each node before the next, so one child is kept in hand and the others are stacked without a loop over them. */
WT_KERNEL bool blocks(const wt_bvh *bvh, const wits_segment *segment)
{
    wt_ray ray;
    if (!wt_ray_prepare(&ray, segment))
        return false;
    uint32_t stack[STACK_SIZE], waiting = 0;
    for (uint32_t child = wt_node_child(0);;) {
        if (!wt_child_is_leaf(child)) {
            const wt_bvh_node *node = &bvh->nodes[wt_child_node(child)];
            float entries[WT_BVH_LANES];
            uint32_t lanes = sift_boxes(node, &ray, 1, entries);
            if (lanes) {
                child = node->children[highest_bit(lanes)];
                waiting += copy_children(node, lanes, stack + waiting) - 1;
                continue;
            }
        } else if (leaf_blocks(bvh, child, &ray, segment)) {
            return true;
        }
        if (waiting == 0)
            return false;
        child = stack[--waiting];
    }
}

/* Replaces the node at the top of each due ray's stack with the children that it may enter. */
WT_KERNEL void enter_nodes(const wt_bvh *bvh, wt_volley *v, uint32_t due)
{
    for (uint32_t i = 0; i < due; i++) {
        const wt_ray_stop at = v->at_nodes[i];
        float entries[WT_BVH_LANES];
        v->lanes[i] = sift_boxes(&bvh->nodes[wt_child_node(at.child)], &v->rays[wt_ray_at(at.top)], 1, entries);
    }
    for (uint32_t i = 0; i < due; i++) {
        const wt_ray_stop at = v->at_nodes[i];
        v->tops[i] = at.top - 1 + copy_children(&bvh->nodes[wt_child_node(at.child)], v->lanes[i], &v->stacks[at.top]);
    }
}

WT_KERNEL void sift_leaves(const wt_bvh *bvh, wt_volley *v, uint32_t due)
{
    for (uint32_t i = 0; i < due; i++) {
        const wt_ray_stop at = v->at_leaves[i];
        v->lanes[i] = sift_triangles(&bvh->leaves[wt_child_leaf(at.child)], wt_child_count(at.child),
                                     &v->rays[wt_ray_at(at.top)]);
    }
}

/* The same walk for up to WT_VOLLEY rays in turns. Each is filed by what it needs next, without a branch, so nothing is
 * mispredicted. Sifting, stacking and filing are separate loops, because the processor overlaps many rays only where
 * each one's chain of dependent instructions is short. */
WT_KERNEL void blocks_many(const wt_bvh *bvh, const wits_segment *segments, uint32_t count, uint8_t *blocked)
{
    wt_volley v;
    uint32_t nodes = 0, leaves = 0;
    for (uint32_t r = 0; r < count; r++) {
        const uint32_t bottom = r * WT_VOLLEY_STACK;
        blocked[r] = false;
        v.stacks[bottom] = WT_VOLLEY_END;
        v.at_nodes[nodes] = (wt_ray_stop){bottom + 1, wt_node_child(0)};
        nodes += wt_ray_prepare(&v.rays[r], &segments[r]);
    }
    while (nodes + leaves > 0) {
        uint32_t due = nodes, hits = 0;
        nodes = 0;
        enter_nodes(bvh, &v, due);
        for (uint32_t i = 0; i < due; i++) {
            const uint32_t top = v.tops[i];
            if (top % WT_VOLLEY_STACK < WT_VOLLEY_STACK - WT_BVH_LANES)
                wt_volley_file(&v, top, true, &nodes, &leaves);
            else
                blocked[wt_ray_at(top)] = blocks(bvh, &segments[wt_ray_at(top)]);
        }
        due = leaves;
        leaves = 0;
        sift_leaves(bvh, &v, due);
        for (uint32_t i = 0; i < due; i++) {
            const wt_ray_stop at = v.at_leaves[i];
            v.hits[hits] = (wt_near_hit){at, v.lanes[i]};
            hits += v.lanes[i] != 0;
            wt_volley_file(&v, at.top - 1, v.lanes[i] == 0, &nodes, &leaves);
        }
        for (const wt_near_hit *hit = v.hits; hit < v.hits + hits; hit++) {
            const uint32_t r = wt_ray_at(hit->at.top);
            blocked[r] = pierces_any(&bvh->leaves[wt_child_leaf(hit->at.child)], hit->lanes, &segments[r]);
            wt_volley_file(&v, hit->at.top - 1, !blocked[r], &nodes, &leaves);
        }
    }
}

WT_KERNEL void cast_at_leaf(const wt_bvh *bvh, uint32_t child, const wt_ray *ray, const wits_segment *segment,
                            wits_hit *best)
{
    const wt_bvh_leaf *leaf = &bvh->leaves[wt_child_leaf(child)];
    for (uint32_t lanes = sift_triangles(leaf, wt_child_count(child), ray); lanes; lanes ^= 1U << highest_bit(lanes)) {
        uint32_t lane = highest_bit(lanes), triangle = bvh->triangles[wt_child_leaf(child) * WT_BVH_LANES + lane];
        float fraction = wt_pierce(leaf, lane, segment);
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
    float entries[WT_BVH_LANES];
    uint32_t count = 0;
    for (uint32_t lanes = sift_boxes(node, ray, limit, entries); lanes; lanes ^= 1U << highest_bit(lanes)) {
        uint32_t lane = highest_bit(lanes), place = count++;
        for (; place > 0 && top[place - 1].entry < entries[lane]; place--)
            top[place] = top[place - 1];
        top[place] = (visit){node->children[lane], entries[lane]};
    }
    return count;
}

WT_KERNEL bool cast(const wt_bvh *bvh, const wits_segment *segment, wits_hit *hit)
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
