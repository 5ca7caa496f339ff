/* Building an octree. A voxel is open if the body, with its clearance, touches no triangle from anywhere in it. */
#include "nav/octree.h"

#include "core/error.h"
#include "core/memory.h"

enum {
    MOST_SIDE = 1 << 15,
    MOST_NODES = 1 << 26,
    SKIN_VOXELS = 60000 /* about how many may lie on the triangles, when their size is not given */
};

static const wits_octree_def DEFAULTS = {.bulk = {0.5f, 0.5f, 0.5f, 0.25f, 0.25f, 0, 0}};

void wits_octree_defaults(wits_octree_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static bool is_from(float value, float least)
{
    return value >= least && value <= 1000;
}

const char *wt_bulk_fault(const wits_bulk *b)
{
    if (!is_from(b->radius, 0.01f) || !is_from(b->below, 0) || !is_from(b->above, 0))
        return "a body needs a radius from 0.01 to 1000 m, and from 0 to 1000 m below and above";
    if (!is_from(b->clearance, 0.01f) || !is_from(b->headroom, 0.01f))
        return "clearance and headroom are from 0.01 to 1000 m";
    if ((b->cell != 0 && !is_from(b->cell, 0.01f)) || (b->cell_height != 0 && !is_from(b->cell_height, 0.01f)))
        return "a voxel's size is 0, or from 0.01 to 1000 m";
    return NULL;
}

wt_padded_box wt_box_of(const wits_bulk *b, wits_vec3 position)
{
    return (wt_padded_box){{position.x, position.y + (b->above - b->below) / 2, position.z},
                           {b->radius, (b->above + b->below) / 2, b->radius},
                           {b->clearance, b->headroom, b->clearance}};
}

typedef struct builder {
    wits_octree *tree;
    const wits_triangles *triangles;
    uint32_t *stack; /* for each voxel on the way down, the triangles that reach it */
    uint32_t height, capacity;
} builder;

static void corners_of(const wits_triangles *triangles, uint32_t index, wits_vec3 corners[3])
{
    for (size_t i = 0; i < 3; i++)
        corners[i] = triangles->vertices[triangles->indices[(size_t)index * 3 + i]];
}

static void lay_out(wits_octree *tree, const wits_triangles *triangles)
{
    wits_bulk *b = &tree->bulk;
    wits_vec3 low = {0, 0, 0}, high = low;
    double flat = 0, upright = 0;
    for (uint32_t i = 0; i < triangles->triangle_count; i++) {
        wits_vec3 p[3];
        corners_of(triangles, i, p);
        if (i == 0)
            low = high = p[0];
        for (int k = 0; k < 3; k++) {
            low = (wits_vec3){wt_min(low.x, p[k].x), wt_min(low.y, p[k].y), wt_min(low.z, p[k].z)};
            high = (wits_vec3){wt_max(high.x, p[k].x), wt_max(high.y, p[k].y), wt_max(high.z, p[k].z)};
        }
        const wits_vec3 normal = wt_cross(wt_sub(p[1], p[0]), wt_sub(p[2], p[0]));
        tree->facing[i] = (uint8_t)((normal.x > 0) + 2 * (normal.y > 0) + 4 * (normal.z > 0));
        flat += (double)fabsf(normal.y) / 2;
        upright += (double)(fabsf(normal.x) + fabsf(normal.z)) / 2;
    }
    float across = b->cell > 0 ? b->cell : (b->radius + b->clearance) * 0.75f;
    float up = b->cell_height > 0 ? b->cell_height : across;
    const float excess = (float)sqrt((flat / (double)across + upright / (double)up) / (double)across / SKIN_VOXELS);
    if (b->cell == 0 && excess > 1) {
        across *= excess;
        up *= excess;
    }
    const wits_vec3 size = wt_sub(high, low);
    const float wide = wt_max(size.x, size.z) + 2 * (b->radius + b->clearance);
    const float tall = size.y + b->above + b->below + 2 * b->headroom;
    b->cell = wt_max(across, wide / (MOST_SIDE - 16));
    b->cell_height = wt_max(up, tall / (MOST_SIDE - 16));
    tree->cell = (wits_vec3){b->cell, b->cell_height, b->cell};
    /* A rim of open voxels lets paths go round the outside. */
    const float rim = 3.5f, aside = b->radius + b->clearance + rim * b->cell;
    tree->origin = wt_sub(low, (wits_vec3){aside, b->above + b->headroom + rim * b->cell_height, aside});
    for (tree->side = 1; (float)tree->side < wt_max(wide / b->cell, tall / b->cell_height) + 2 * rim;)
        tree->side *= 2;
}

/* The triangles that may reach the voxel are those on the stack from `first`. */
static bool fill(builder *b, const wt_voxel *voxel, uint32_t first)
{
    wits_octree *tree = b->tree;
    const float half = (float)voxel->side / 2;
    wt_padded_box box = wt_box_of(&tree->bulk, wt_from_voxels(tree, (float)voxel->at[0] + half,
                                                              (float)voxel->at[1] + half, (float)voxel->at[2] + half));
    box.half = wt_along(box.half, tree->cell, half);
    const uint32_t end = b->height;
    if (!wt_reserve(&tree->allocator, (void *)&b->stack, &b->capacity, (size_t)end + (end - first), sizeof *b->stack))
        return false;
    for (uint32_t i = first; i < end && (voxel->side > 1 || b->height == end); i++) {
        wits_vec3 corners[3];
        corners_of(b->triangles, b->stack[i], corners);
        if (wt_triangle_gap(&box, corners, 1) < 1)
            b->stack[b->height++] = b->stack[i];
    }
    tree->nodes[voxel->node] = b->height == end ? voxel->node << 1 | 1 : WT_CLOSED;
    if (b->height > end && voxel->side > 1) {
        const uint32_t children = tree->count;
        if (children > MOST_NODES ||
            !wt_reserve(&tree->allocator, (void *)&tree->nodes, &tree->capacity, children + 8, sizeof *tree->nodes))
            return false;
        tree->count += 8;
        tree->nodes[voxel->node] = children << 1;
        bool closed = true;
        for (int i = 0; i < 8; i++) {
            const wt_voxel child = wt_child_voxel(tree, voxel, i);
            if (!fill(b, &child, end))
                return false;
            closed &= tree->nodes[child.node] == WT_CLOSED;
        }
        if (closed) {
            tree->nodes[voxel->node] = WT_CLOSED;
            tree->count = children;
        }
    }
    b->height = end;
    return true;
}

/* While regions are merged, an open node holds the index of an earlier one in its region, or its own. */
static uint32_t leader_of(uint32_t *nodes, uint32_t index)
{
    while (nodes[index] >> 1 != index) {
        nodes[index] = nodes[nodes[index] >> 1];
        index = nodes[index] >> 1;
    }
    return index;
}

/* Merges the regions on the two sides of a face. `axis` is a bit. */
static void merge_across(uint32_t *nodes, uint32_t low, uint32_t high, uint32_t axis)
{
    if (nodes[low] == WT_CLOSED || nodes[high] == WT_CLOSED)
        return;
    if (wt_is_open(nodes[low]) && wt_is_open(nodes[high])) {
        const uint32_t a = leader_of(nodes, low), b = leader_of(nodes, high);
        nodes[a > b ? a : b] = nodes[a > b ? b : a];
        return;
    }
    for (uint32_t i = 0; i < 8; i++)
        if (!(i & axis))
            merge_across(nodes, wt_is_open(nodes[low]) ? low : (nodes[low] >> 1) + (i | axis),
                         wt_is_open(nodes[high]) ? high : (nodes[high] >> 1) + i, axis);
}

static void find_regions(wits_octree *tree)
{
    uint32_t *nodes = tree->nodes;
    for (uint32_t n = 0; n < tree->count; n++)
        for (uint32_t i = 0; wt_is_branch(nodes[n]) && i < 8; i++)
            for (uint32_t axis = 1; axis < 8; axis *= 2)
                if (!(i & axis))
                    merge_across(nodes, (nodes[n] >> 1) + i, (nodes[n] >> 1) + (i | axis), axis);
    for (uint32_t n = 0; n < tree->count; n++)
        if (wt_is_open(nodes[n]))
            nodes[n] = nodes[nodes[n] >> 1];
}

static bool build(wits_octree *tree, const wits_triangles *triangles)
{
    const uint32_t count = triangles->triangle_count;
    builder b = {tree, triangles, .height = count};
    tree->facing = wt_allocate(&tree->allocator, count, 1);
    tree->count = 1;
    bool built = tree->facing &&
                 wt_reserve(&tree->allocator, (void *)&tree->nodes, &tree->capacity, 1, sizeof *tree->nodes) &&
                 wt_reserve(&tree->allocator, (void *)&b.stack, &b.capacity, (size_t)count + 1, sizeof *b.stack);
    if (built) {
        for (uint32_t i = 0; i < count; i++)
            b.stack[i] = i;
        lay_out(tree, triangles);
        built = fill(&b, (wt_voxel[]){wt_root_voxel(tree)}, 0);
    }
    if (built)
        find_regions(tree);
    wt_release(&tree->allocator, b.stack);
    return built;
}

static bool are_sound(const wits_triangles *t)
{
    bool sound = t->triangle_count == 0 || (t->vertices && t->indices);
    for (size_t i = 0; sound && i < (size_t)t->triangle_count * 3; i++)
        sound = t->indices[i] < t->vertex_count && wt_in_range(t->vertices[t->indices[i]]);
    return sound;
}

wits_octree *wits_octree_create(const wits_octree_def *def, wits_error *error)
{
    wits_octree_def full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    const char *fault = are_sound(&full.triangles) ? wt_bulk_fault(&full.bulk)
                                                   : "a triangle has a corner that is missing or not finite";
    if (fault) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    wits_octree *tree = wt_allocate(&full.allocator, 1, sizeof *tree);
    if (tree) {
        *tree = (wits_octree){.bulk = full.bulk, .geometry = full.geometry, .allocator = full.allocator};
        if (!full.geometry)
            tree->geometry = tree->own_geometry = wits_geometry_create(
                &(wits_geometry_def){sizeof(wits_geometry_def), WITS_SIMD_BEST, full.triangles, full.allocator}, NULL);
        const uint64_t mode = wt_float_mode_enter();
        const bool built = tree->geometry && build(tree, &full.triangles);
        wt_float_mode_leave(mode);
        if (built)
            return tree;
    }
    if (tree && tree->count > MOST_NODES)
        wt_fail(error, WITS_ERROR_FULL, "voxels of %g m are too small for this level", (double)tree->bulk.cell);
    else
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory while building an octree");
    wits_octree_destroy(tree);
    return NULL;
}

void wits_octree_destroy(wits_octree *tree)
{
    if (!tree)
        return;
    const wits_allocator allocator = tree->allocator;
    wits_geometry_destroy(tree->own_geometry);
    wt_release(&allocator, tree->facing);
    wt_release(&allocator, tree->nodes);
    wt_release(&allocator, tree);
}

wits_octree_info wits_octree_get_info(const wits_octree *tree)
{
    return tree ? (wits_octree_info){tree->bulk, tree->count} : (wits_octree_info){0};
}
