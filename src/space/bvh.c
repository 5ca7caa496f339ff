/* Builds the tree from the top down, splitting by the surface area heuristic over bins. */
#include "space/bvh.h"

#include "core/maths.h"
#include "core/memory.h"

#include <float.h>
#include <string.h>

enum {
    BINS = 32,
    /* From this depth on, groups are simply halved, which reaches the leaves of any input within WT_MAX_DEPTH. */
    DEEPEST_BY_AREA = WT_MAX_DEPTH - 10
};

typedef struct box {
    float low[3], high[3];
} box;

typedef struct item {
    box bounds;
    uint32_t triangle;
} item;

/* A run of items. */
typedef struct group {
    box bounds;
    uint32_t first, count;
} group;

typedef struct builder {
    const wits_allocator *allocator;
    item *items;
    wt_bvh_node *nodes;
    group *leaves;
    uint32_t node_count, node_capacity, leaf_count, leaf_capacity;
} builder;

/* Beyond any coordinate, yet small enough that no ray's arithmetic overflows. */
static const box nothing = {{1e9f, 1e9f, 1e9f}, {-1e9f, -1e9f, -1e9f}};

static void grow(box *bounds, const box *by)
{
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = wt_min(bounds->low[axis], by->low[axis]);
        bounds->high[axis] = wt_max(bounds->high[axis], by->high[axis]);
    }
}

/* How likely a ray is to enter. Lines of sight are mostly level, so a box's top counts for little; that keeps floors
 * and ceilings out of the boxes of walls. */
static float surface(const box *bounds)
{
    float x = bounds->high[0] - bounds->low[0], y = bounds->high[1] - bounds->low[1];
    float z = bounds->high[2] - bounds->low[2];
    return x * y + y * z + 0.1f * z * x;
}

static group group_of(const item *items, uint32_t first, uint32_t count)
{
    group made = {nothing, first, count};
    for (uint32_t i = first; i < first + count; i++)
        grow(&made.bounds, &items[i].bounds);
    return made;
}

/* A leaf costs the same however full it is. */
static float cost_of(const group *g)
{
    uint32_t leaves = (g->count + WT_BVH_LANES - 1) / WT_BVH_LANES;
    return surface(&g->bounds) * (float)leaves;
}

static float centre(const item *it, int axis)
{
    return it->bounds.low[axis] + it->bounds.high[axis];
}

/* Items whose bin along `axis` is below `bin` go first. */
typedef struct cut {
    int axis;
    uint32_t bin;
    float start, bins_per_unit, cost;
} cut;

static uint32_t bin_of(const cut *c, const item *it)
{
    return (uint32_t)wt_min((centre(it, c->axis) - c->start) * c->bins_per_unit, BINS - 1);
}

static void absorb(group *into, const group *other)
{
    grow(&into->bounds, &other->bounds);
    into->count += other->count;
}

static cut best_cut(const item *items, uint32_t count, int axis)
{
    cut best = {.axis = axis, .start = FLT_MAX, .cost = FLT_MAX};
    float end = -FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        best.start = wt_min(best.start, centre(&items[i], axis));
        end = wt_max(end, centre(&items[i], axis));
    }
    if (end - best.start < 1e-9f)
        return best;
    best.bins_per_unit = BINS / (end - best.start);

    group bins[BINS], below = {nothing}, above = {nothing};
    for (uint32_t i = 0; i < BINS; i++)
        bins[i] = (group){nothing};
    for (uint32_t i = 0; i < count; i++)
        absorb(&bins[bin_of(&best, &items[i])], &(group){items[i].bounds, 0, 1});
    float costs_above[BINS];
    for (uint32_t i = BINS - 1; i > 0; i--) {
        absorb(&above, &bins[i]);
        costs_above[i] = cost_of(&above);
    }
    /* The first bin and the last are never empty, so neither side of any cut is. */
    for (uint32_t i = 1; i < BINS; i++) {
        absorb(&below, &bins[i - 1]);
        float cost = cost_of(&below) + costs_above[i];
        if (cost < best.cost) {
            best.cost = cost;
            best.bin = i;
        }
    }
    return best;
}

/* Reorders the items, and returns how many belong to the first part. */
static uint32_t partition(item *items, uint32_t count)
{
    cut best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3; axis++) {
        cut candidate = best_cut(items, count, axis);
        if (candidate.cost < best.cost)
            best = candidate;
    }
    if (best.bin == 0)
        return count / 2;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++)
        if (bin_of(&best, &items[i]) < best.bin) {
            item moved = items[i];
            items[i] = items[below];
            items[below++] = moved;
        }
    return below;
}

/* Splits the largest part again and again, until there is one for each lane or all fit in leaves. */
static uint32_t divide(item *items, group whole, bool by_area, group parts[WT_BVH_LANES])
{
    parts[0] = whole;
    uint32_t count = whole.count > 0;
    for (; count < WT_BVH_LANES; count++) {
        group *largest = NULL;
        for (group *part = parts; part < parts + count; part++)
            if (part->count > WT_BVH_LANES && (!largest || (by_area ? surface(&part->bounds) > surface(&largest->bounds)
                                                                    : part->count > largest->count)))
                largest = part;
        if (!largest)
            break;
        uint32_t below = by_area ? partition(items + largest->first, largest->count) : largest->count / 2;
        parts[count] = group_of(items, largest->first + below, largest->count - below);
        *largest = group_of(items, largest->first, below);
    }
    return count;
}

/* A walk that takes any hit tries the last child first, and large triangles are the likeliest to block. */
static void order_by_triangle_size(const item *items, group *parts, uint32_t count)
{
    float sizes[WT_BVH_LANES];
    for (uint32_t i = 0; i < count; i++) {
        group part = parts[i];
        float size = 0;
        for (uint32_t j = part.first; j < part.first + part.count; j++)
            size += surface(&items[j].bounds);
        size /= (float)part.count;
        uint32_t place = i;
        for (; place > 0 && sizes[place - 1] > size; place--) {
            sizes[place] = sizes[place - 1];
            parts[place] = parts[place - 1];
        }
        sizes[place] = size;
        parts[place] = part;
    }
}

static bool add_leaf(builder *b, group part, uint32_t *child)
{
    if (!wt_reserve(b->allocator, &b->leaves, &b->leaf_capacity, b->leaf_count + 1, sizeof *b->leaves))
        return false;
    *child = wt_leaf_child(b->leaf_count, part.count);
    b->leaves[b->leaf_count++] = part;
    return true;
}

static bool add_node(builder *b, group whole, uint32_t depth, uint32_t *child)
{
    if (!wt_reserve(b->allocator, &b->nodes, &b->node_capacity, b->node_count + 1, sizeof *b->nodes))
        return false;
    uint32_t index = b->node_count++;
    *child = wt_node_child(index);
    group parts[WT_BVH_LANES];
    wt_bvh_node node = {.child_count = divide(b->items, whole, depth < DEEPEST_BY_AREA, parts)};
    order_by_triangle_size(b->items, parts, node.child_count);
    for (uint32_t lane = 0; lane < WT_BVH_LANES; lane++) {
        const box *bounds = lane < node.child_count ? &parts[lane].bounds : &nothing;
        for (size_t axis = 0; axis < 3; axis++) {
            node.planes[2 * axis][lane] = bounds->low[axis];
            node.planes[2 * axis + 1][lane] = bounds->high[axis];
        }
    }
    for (uint32_t lane = 0; lane < node.child_count; lane++)
        if (parts[lane].count > WT_BVH_LANES ? !add_node(b, parts[lane], depth + 1, &node.children[lane])
                                             : !add_leaf(b, parts[lane], &node.children[lane]))
            return false;
    b->nodes[index] = node;
    return true;
}

static box corner_of(const wits_triangles *triangles, size_t triangle, size_t corner)
{
    wits_vec3 v = triangles->vertices[triangles->indices[3 * triangle + corner]];
    return (box){{v.x, v.y, v.z}, {v.x, v.y, v.z}};
}

static void fill_lane(wt_bvh_leaf *leaf, uint32_t lane, const item *it, const wits_triangles *triangles)
{
    for (int axis = 0; axis < 3; axis++) {
        for (size_t corner = 0; corner < 3; corner++)
            leaf->corners[axis][corner][lane] = corner_of(triangles, it->triangle, corner).low[axis];
        leaf->sizes[lane] = wt_max(leaf->sizes[lane], it->bounds.high[axis] - it->bounds.low[axis]);
    }
}

/* Copies the finished tree into arrays of just its size. */
static bool keep(const builder *b, const wits_triangles *triangles, wt_bvh *bvh)
{
    bvh->nodes = wt_allocate(b->allocator, b->node_count, sizeof *bvh->nodes);
    bvh->leaves = wt_allocate(b->allocator, b->leaf_count, sizeof *bvh->leaves);
    bvh->triangles = wt_allocate(b->allocator, b->leaf_count, WT_BVH_LANES * sizeof *bvh->triangles);
    if (!bvh->nodes || !bvh->leaves || !bvh->triangles)
        return false;
    memcpy(bvh->nodes, b->nodes, b->node_count * sizeof *bvh->nodes);
    for (size_t leaf = 0; leaf < b->leaf_count; leaf++)
        for (uint32_t lane = 0; lane < b->leaves[leaf].count; lane++) {
            const item *it = &b->items[b->leaves[leaf].first + lane];
            fill_lane(&bvh->leaves[leaf], lane, it, triangles);
            bvh->triangles[leaf * WT_BVH_LANES + lane] = it->triangle;
        }
    return true;
}

bool wt_bvh_build(wt_bvh *bvh, const wits_triangles *triangles, const wits_allocator *allocator)
{
    *bvh = (wt_bvh){0};
    builder b = {allocator, wt_allocate(allocator, triangles->triangle_count, sizeof(item))};
    if (!b.items)
        return false;
    for (uint32_t i = 0; i < triangles->triangle_count; i++) {
        b.items[i] = (item){nothing, i};
        for (size_t corner = 0; corner < 3; corner++) {
            box point = corner_of(triangles, i, corner);
            grow(&b.items[i].bounds, &point);
        }
    }
    uint32_t root;
    bool built = add_node(&b, group_of(b.items, 0, triangles->triangle_count), 0, &root) && keep(&b, triangles, bvh);
    wt_release(allocator, b.items);
    wt_release(allocator, b.nodes);
    wt_release(allocator, b.leaves);
    return built;
}

void wt_bvh_release(wt_bvh *bvh, const wits_allocator *allocator)
{
    wt_release(allocator, bvh->nodes);
    wt_release(allocator, bvh->leaves);
    wt_release(allocator, bvh->triangles);
    *bvh = (wt_bvh){0};
}
