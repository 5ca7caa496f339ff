/* The inside of wits_octree. Voxels are counted from the root's low corner, in the smallest voxel's size. */
#ifndef WT_NAV_OCTREE_H
#define WT_NAV_OCTREE_H

#include "core/maths.h"
#include "space/gap.h"
#include "wits/octree.h"

/* A node is closed; or open, as an odd number that holds its region; or twice the index of its eight children. */
enum {
    WT_CLOSED = 0
};

struct wits_octree {
    uint32_t *nodes; /* the first is the root */
    uint32_t count, capacity;
    int32_t side;
    wits_vec3 origin, cell;
    wits_bulk bulk;
    const wits_geometry *geometry;
    wits_geometry *own_geometry;
    uint8_t *facing; /* for each triangle, a bit for each of x, y and z that its front faces along */
    wits_allocator allocator;
};

typedef struct wt_voxel {
    uint32_t node;
    int32_t at[3], side;
} wt_voxel;

static inline bool wt_is_open(uint32_t node)
{
    return node & 1;
}

static inline bool wt_is_branch(uint32_t node)
{
    return node != WT_CLOSED && !wt_is_open(node);
}

static inline wt_voxel wt_root_voxel(const wits_octree *tree)
{
    return (wt_voxel){0, {0, 0, 0}, tree->side};
}

/* Bits 0, 1 and 2 of `which` are the high halves in x, y and z. */
static inline wt_voxel wt_child_voxel(const wits_octree *tree, const wt_voxel *parent, int32_t which)
{
    const int32_t half = parent->side / 2;
    return (wt_voxel){(tree->nodes[parent->node] >> 1) + (uint32_t)which,
                      {parent->at[0] + (which & 1) * half, parent->at[1] + (which >> 1 & 1) * half,
                       parent->at[2] + (which >> 2) * half},
                      half};
}

static inline wits_vec3 wt_from_voxels(const wits_octree *tree, float x, float y, float z)
{
    return wt_add(tree->origin, (wits_vec3){x * tree->cell.x, y * tree->cell.y, z * tree->cell.z});
}

/* The heights that a body keeps between. */
typedef struct wt_band {
    float low, high;
} wt_band;

/* The point of a voxel and a band that is nearest to another, some way in from its faces. False if they have none. */
bool wt_point_in_voxel(const wits_octree *tree, const wt_voxel *voxel, wt_band band, wits_vec3 near, wits_vec3 *point);

/* The leaf that holds a point, or is nearest to it. */
wt_voxel wt_voxel_at(const wits_octree *tree, wits_vec3 point);

/* What is wrong with a bulk, or NULL. */
const char *wt_bulk_fault(const wits_bulk *bulk);

wt_padded_box wt_box_of(const wits_bulk *bulk, wits_vec3 position);

/* The body's room among the triangles themselves, up to `most`: 1 leaves it just its clearance, and at 0 it touches. */
float wt_room_at(const wits_octree *tree, wits_vec3 position, float most);

/* Whether a point is inside a solid or under the ground. `roofed` also counts one that has ground below it, as inside
 * a block that is sunk into the ground, or under a sheet. */
bool wt_is_buried(const wits_octree *tree, wits_vec3 point, bool roofed);

/* How far an end of a path may be from an open voxel. */
float wt_snap_reach(const wits_octree *tree);

/* Finds the nearest open point. With a `region` it is the nearest in that, at any distance; with 0, it is one in sight
 * and within the reach above. */
bool wt_nearest_open(const wits_octree *tree, wits_vec3 point, wt_band band, uint32_t region, wits_vec3 *found);

#endif
