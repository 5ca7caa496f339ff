/* Questions about points and straight ways in an octree. */
#include "nav/octree.h"

static void to_voxels(const wits_octree *tree, wits_vec3 point, float out[3])
{
    out[0] = (point.x - tree->origin.x) / tree->cell.x;
    out[1] = (point.y - tree->origin.y) / tree->cell.y;
    out[2] = (point.z - tree->origin.z) / tree->cell.z;
}

static wt_voxel leaf_at(const wits_octree *tree, const int32_t at[3])
{
    uint32_t node = 0;
    int32_t side = tree->side;
    while (wt_is_branch(tree->nodes[node])) {
        side /= 2;
        node =
            (tree->nodes[node] >> 1) + (at[0] & side ? 1u : 0u) + (at[1] & side ? 2u : 0u) + (at[2] & side ? 4u : 0u);
    }
    return (wt_voxel){node, {at[0] & -side, at[1] & -side, at[2] & -side}, side};
}

static int32_t whole_within(float value, int32_t low, int32_t high)
{
    return (int32_t)wt_clamp(value, (float)low, (float)high);
}

wt_voxel wt_voxel_at(const wits_octree *tree, wits_vec3 point)
{
    float p[3];
    to_voxels(tree, point, p);
    const int32_t last = tree->side - 1;
    return leaf_at(tree,
                   (int32_t[]){whole_within(p[0], 0, last), whole_within(p[1], 0, last), whole_within(p[2], 0, last)});
}

/* The share of the way at which it comes into the root; over 1 if it never does. */
static float entry_of(const wits_octree *tree, const float from[3], const float way[3])
{
    float enters = 0, leaves = 1;
    for (int k = 0; k < 3; k++) {
        if (way[k] != 0) {
            const float a = -from[k] / way[k], b = ((float)tree->side - from[k]) / way[k];
            enters = wt_max(enters, wt_min(a, b));
            leaves = wt_min(leaves, wt_max(a, b));
        } else if (from[k] < 0 || from[k] > (float)tree->side) {
            return 2;
        }
    }
    return enters <= leaves ? enters : 2;
}

float wits_octree_cast(const wits_octree *tree, wits_vec3 from, wits_vec3 to)
{
    if (!tree || !wt_in_range(from) || !wt_in_range(to))
        return 0;
    float start[3], way[3];
    int32_t at[3];
    to_voxels(tree, from, start);
    to_voxels(tree, to, way);
    for (int k = 0; k < 3; k++)
        way[k] -= start[k];
    float share = entry_of(tree, start, way);
    for (int k = 0; k < 3; k++)
        at[k] = whole_within(start[k] + way[k] * share, 0, tree->side - 1);
    while (share < 1) {
        const wt_voxel leaf = leaf_at(tree, at);
        if (tree->nodes[leaf.node] == WT_CLOSED)
            return wt_max(share, 0);
        int out = 0;
        share = 2;
        for (int k = 0; k < 3; k++) {
            const float leaves =
                way[k] == 0 ? 2 : ((float)(leaf.at[k] + (way[k] > 0 ? leaf.side : 0)) - start[k]) / way[k];
            out = leaves < share ? k : out;
            share = wt_min(share, leaves);
        }
        /* No coordinate ever goes back, so rounding cannot make it loop. */
        for (int k = 0; k < 3; k++)
            at[k] = whole_within(start[k] + way[k] * share, way[k] < 0 ? leaf.at[k] : at[k],
                                 way[k] > 0 ? leaf.at[k] + leaf.side - 1 : at[k]);
        at[out] = way[out] > 0 ? leaf.at[out] + leaf.side : leaf.at[out] - 1;
        if (at[out] < 0 || at[out] >= tree->side)
            break;
    }
    return 1;
}

bool wt_point_in_voxel(const wits_octree *tree, const wt_voxel *v, wt_band band, wits_vec3 near, wits_vec3 *point)
{
    const wits_vec3 low = wt_from_voxels(tree, (float)v->at[0], (float)v->at[1], (float)v->at[2]);
    const wits_vec3 high = wt_along(low, tree->cell, (float)v->side), inset = wt_scale(tree->cell, 0.25f);
    *point = (wits_vec3){wt_clamp(near.x, low.x + inset.x, high.x - inset.x),
                         wt_clamp(wt_clamp(near.y, low.y + inset.y, high.y - inset.y), band.low, band.high),
                         wt_clamp(near.z, low.z + inset.z, high.z - inset.z)};
    /* Judged as wt_voxel_at does, so that a band with no thickness lies in just one layer. */
    const float last = (float)tree->side - 1;
    return wt_min((band.low - tree->origin.y) / tree->cell.y, last) < (float)(v->at[1] + v->side) &&
           wt_max((band.high - tree->origin.y) / tree->cell.y, 0) >= (float)v->at[1];
}

float wt_room_at(const wits_octree *tree, wits_vec3 position, float most)
{
    const wt_padded_box box = wt_box_of(&tree->bulk, position);
    return wt_geometry_gap(tree->geometry, &box, most);
}

/* Whether the first triangle on the way has its front along an axis, which is a bit. */
static bool first_faces(const wits_octree *tree, wits_vec3 from, wits_vec3 to, int axis)
{
    wits_hit hit;
    return wits_geometry_cast(tree->geometry, from, to, &hit) && (tree->facing[hit.triangle] & axis);
}

bool wt_is_buried(const wits_octree *tree, wits_vec3 p, bool roofed)
{
    const wits_vec3 far = wt_along(tree->origin, tree->cell, (float)tree->side);
    const wits_vec3 top = {p.x, wt_clamp(far.y, p.y, WT_MAX_COORDINATE), p.z};
    /* What stands on a block hides its top, so its sides are tried too. */
    if (roofed)
        return first_faces(tree, p, top, 2) ||
               (first_faces(tree, p, (wits_vec3){wt_clamp(far.x, p.x, WT_MAX_COORDINATE), p.y, p.z}, 1) ||
                first_faces(tree, p, (wits_vec3){p.x, p.y, wt_clamp(far.z, p.z, WT_MAX_COORDINATE)}, 4));
    return p.y > tree->origin.y && first_faces(tree, p, top, 2) &&
           !first_faces(tree, p, (wits_vec3){p.x, wt_max(tree->origin.y, -WT_MAX_COORDINATE), p.z}, 2);
}

float wt_snap_reach(const wits_octree *tree)
{
    return tree->bulk.radius + tree->bulk.clearance + 2 * wt_max(tree->cell.x, tree->cell.y);
}

typedef struct quest {
    const wits_octree *tree;
    wits_vec3 point, found;
    wt_band band;
    uint32_t region;
    float distance;
    bool succeeded;
} quest;

static bool will_do(const quest *q, uint32_t node, wits_vec3 point)
{
    const wits_octree *tree = q->tree;
    if (q->region != 0)
        return node == q->region && !wt_is_buried(tree, wt_box_of(&tree->bulk, point).centre, false);
    /* A hull's middle may be over a wall that its waterline is not. */
    const wits_vec3 lift = {0, tree->bulk.below > 0 ? 0 : tree->bulk.above / 2, 0};
    return !wits_geometry_blocks(tree->geometry, wt_add(q->point, lift), wt_add(point, lift));
}

static void look_in(quest *q, const wt_voxel *voxel)
{
    const wits_octree *tree = q->tree;
    const uint32_t node = tree->nodes[voxel->node];
    wits_vec3 point;
    if (node == WT_CLOSED || !wt_point_in_voxel(tree, voxel, q->band, q->point, &point) ||
        wt_distance(point, q->point) >= q->distance)
        return;
    if (wt_is_branch(node)) {
        const float half = (float)voxel->side / 2;
        const wits_vec3 middle =
            wt_from_voxels(tree, (float)voxel->at[0] + half, (float)voxel->at[1] + half, (float)voxel->at[2] + half);
        const int nearest = (point.x > middle.x) + 2 * (point.y > middle.y) + 4 * (point.z > middle.z);
        for (int i = 0; i < 8; i++)
            look_in(q, (wt_voxel[]){wt_child_voxel(tree, voxel, i ^ nearest)});
    } else if (will_do(q, node, point)) {
        q->found = point;
        q->distance = wt_distance(point, q->point);
        q->succeeded = true;
    }
}

bool wt_nearest_open(const wits_octree *tree, wits_vec3 point, wt_band band, uint32_t region, wits_vec3 *found)
{
    point.y = wt_clamp(point.y, band.low, band.high);
    quest q = {tree, point, point, band, region, region ? 4 * WT_MAX_COORDINATE : wt_snap_reach(tree)};
    const uint32_t node = tree->nodes[wt_voxel_at(tree, point).node];
    q.succeeded = wt_is_open(node) && will_do(&q, node, point);
    if (!q.succeeded)
        look_in(&q, (wt_voxel[]){wt_root_voxel(tree)});
    *found = q.found;
    return q.succeeded;
}
