/* Rays in plain C, for any processor. */
#include "space/ray.h"

#define WT_KERNEL static inline

WT_KERNEL uint32_t highest_bit(uint32_t mask)
{
    static const uint8_t of_four_bits[16] = {0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3};
    uint32_t shift = 4U * (mask > 15);
    return shift + of_four_bits[mask >> shift];
}

WT_KERNEL uint32_t sift_boxes(const wt_bvh_node *node, const wt_ray *ray, float limit, float *entries)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        float enters = 0, leaves = limit;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t plane = ray->entry[axis];
            enters = wt_max(enters, (node->planes[plane][lane] - ray->entry_origin[axis]) * ray->inverse[axis]);
            leaves = wt_min(leaves, (node->planes[plane ^ 1][lane] - ray->exit_origin[axis]) * ray->inverse[axis]);
        }
        entries[lane] = enters;
        lanes |= (uint32_t)(enters <= leaves) << lane;
    }
    return lanes;
}

WT_KERNEL uint32_t sift_triangles(const wt_bvh_leaf *leaf, uint32_t count, const wt_ray *ray)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        float x[3], y[3];
        for (int i = 0; i < 3; i++) {
            float depth = leaf->corners[ray->axes[2]][i][lane] - ray->origin[2];
            x[i] = leaf->corners[ray->axes[0]][i][lane] - ray->origin[0] - ray->shear[0] * depth;
            y[i] = leaf->corners[ray->axes[1]][i][lane] - ray->origin[1] - ray->shear[1] * depth;
        }
        float u = x[1] * y[2] - x[2] * y[1], v = x[2] * y[0] - x[0] * y[2], w = x[0] * y[1] - x[1] * y[0];
        float size = leaf->sizes[lane];
        float error = WT_AREA_ERROR * (size + ray->length) * (size + WT_AREA_ERROR * ray->length);
        float dissent = wt_min(wt_max(wt_max(u, v), w), -wt_min(wt_min(u, v), w));
        lanes |= (uint32_t)(dissent <= error) << lane;
    }
    return lanes;
}

#define copy_children wt_copy_children
#include "space/traverse.h"

bool wt_scalar_rays(wt_ray_queries *queries)
{
    *queries = (wt_ray_queries){blocks, cast, blocks_many};
    return true;
}
