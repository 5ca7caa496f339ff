#include "space/gap.h"

#include "core/maths.h"
#include "space/bvh.h"

static float gap_along(const wt_padded_box *box, const wits_vec3 p[3], wits_vec3 axis)
{
    const wits_vec3 size = {fabsf(axis.x), fabsf(axis.y), fabsf(axis.z)};
    const float growth = wt_dot(size, box->margin);
    if (growth < 1e-9f)
        return -WT_MAX_COORDINATE;
    const float a = wt_dot(p[0], axis), b = wt_dot(p[1], axis), c = wt_dot(p[2], axis);
    return (wt_max(wt_min(a, wt_min(b, c)), -wt_max(a, wt_max(b, c))) - wt_dot(size, box->half)) / growth;
}

/* The widest gap along any of the thirteen axes that can separate a box from a triangle. */
float wt_triangle_gap(const wt_padded_box *box, const wits_vec3 corners[3], float most)
{
    static const wits_vec3 axes[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    const wits_vec3 p[] = {wt_sub(corners[0], box->centre), wt_sub(corners[1], box->centre),
                           wt_sub(corners[2], box->centre)};
    const wits_vec3 edges[] = {wt_sub(corners[1], corners[0]), wt_sub(corners[2], corners[1]),
                               wt_sub(corners[0], corners[2])};
    float gap = gap_along(box, p, wt_cross(edges[0], edges[1]));
    for (int i = 0; i < 3 && gap < most; i++)
        gap = wt_max(gap, gap_along(box, p, axes[i]));
    for (int i = 0; i < 3 && gap < most; i++) {
        const wits_vec3 e = edges[i];
        gap = wt_max(gap, gap_along(box, p, (wits_vec3){0, -e.z, e.y}));
        gap = wt_max(gap, gap_along(box, p, (wits_vec3){e.z, 0, -e.x}));
        gap = wt_max(gap, gap_along(box, p, (wits_vec3){-e.y, e.x, 0}));
    }
    return wt_min(gap, most);
}

static float gap_in_leaf(const wt_bvh_leaf *leaf, uint32_t count, const wt_padded_box *box, float most)
{
    for (uint32_t lane = 0; lane < count; lane++) {
        wits_vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = (wits_vec3){leaf->corners[0][i][lane], leaf->corners[1][i][lane], leaf->corners[2][i][lane]};
        most = wt_triangle_gap(box, corners, most);
    }
    return most;
}

static float gap_in_node(const wt_bvh *bvh, const wt_bvh_node *node, const wt_padded_box *box, float most)
{
    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        const wits_vec3 reach = wt_along(box->half, box->margin, wt_max(most, 0)), at = box->centre;
        if (node->planes[0][lane] > at.x + reach.x || node->planes[1][lane] < at.x - reach.x ||
            node->planes[2][lane] > at.y + reach.y || node->planes[3][lane] < at.y - reach.y ||
            node->planes[4][lane] > at.z + reach.z || node->planes[5][lane] < at.z - reach.z)
            continue;
        const uint32_t child = node->children[lane];
        most = wt_child_is_leaf(child)
                   ? gap_in_leaf(&bvh->leaves[wt_child_leaf(child)], wt_child_count(child), box, most)
                   : gap_in_node(bvh, &bvh->nodes[wt_child_node(child)], box, most);
    }
    return most;
}

float wt_geometry_gap(const wits_geometry *geometry, const wt_padded_box *box, float most)
{
    const wt_bvh *bvh = wt_bvh_of(geometry);
    return bvh->nodes ? gap_in_node(bvh, bvh->nodes, box, most) : most;
}
