/* Rays four lanes at a time, which every 64-bit Arm processor can do. */
#include "space/ray.h"

#ifdef WT_ARM64

#include "space/neon.h"

#define WT_KERNEL static inline

WT_KERNEL float32x4_t offset(const float *lanes, float origin)
{
    return vsubq_f32(vld1q_f32(lanes), vdupq_n_f32(origin));
}

WT_KERNEL uint32_t sift_boxes(const wt_bvh_node *node, const wt_ray *ray, float limit, float *entries)
{
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < WT_BVH_LANES; first += 4) {
        float32x4_t enters = vdupq_n_f32(0), leaves = vdupq_n_f32(limit);
        for (int axis = 0; axis < 3; axis++) {
            float32x4_t to_entry = offset(&node->planes[ray->entry[axis]][first], ray->entry_origin[axis]);
            float32x4_t to_exit = offset(&node->planes[ray->entry[axis] ^ 1][first], ray->exit_origin[axis]);
            enters = vmaxq_f32(enters, vmulq_n_f32(to_entry, ray->inverse[axis]));
            leaves = vminq_f32(leaves, vmulq_n_f32(to_exit, ray->inverse[axis]));
        }
        vst1q_f32(entries + first, enters);
        lanes |= wt_neon_bits(vcleq_f32(enters, leaves)) << first;
    }
    return lanes;
}

WT_KERNEL float32x4_t area(const float32x4_t *x, const float32x4_t *y, int a, int b)
{
    return vsubq_f32(vmulq_f32(x[a], y[b]), vmulq_f32(x[b], y[a]));
}

WT_KERNEL uint32_t sift_triangles(const wt_bvh_leaf *leaf, uint32_t count, const wt_ray *ray)
{
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < WT_BVH_LANES; first += 4) {
        float32x4_t x[3], y[3];
        for (int i = 0; i < 3; i++) {
            float32x4_t depth = offset(&leaf->corners[ray->axes[2]][i][first], ray->origin[2]);
            x[i] = vsubq_f32(offset(&leaf->corners[ray->axes[0]][i][first], ray->origin[0]),
                             vmulq_n_f32(depth, ray->shear[0]));
            y[i] = vsubq_f32(offset(&leaf->corners[ray->axes[1]][i][first], ray->origin[1]),
                             vmulq_n_f32(depth, ray->shear[1]));
        }
        float32x4_t u = area(x, y, 1, 2), v = area(x, y, 2, 0), w = area(x, y, 0, 1);
        float32x4_t size = vld1q_f32(&leaf->sizes[first]);
        float32x4_t error = vmulq_f32(vmulq_n_f32(vaddq_f32(size, vdupq_n_f32(ray->length)), WT_AREA_ERROR),
                                      vaddq_f32(size, vdupq_n_f32(WT_AREA_ERROR * ray->length)));
        float32x4_t dissent = vminq_f32(vmaxq_f32(vmaxq_f32(u, v), w), vnegq_f32(vminq_f32(vminq_f32(u, v), w)));
        lanes |= wt_neon_bits(vcleq_f32(dissent, error)) << first;
    }
    return lanes & ((1U << count) - 1);
}

WT_KERNEL uint32_t highest_bit(uint32_t mask)
{
    return 31 ^ (uint32_t)__builtin_clz(mask);
}

#define copy_children wt_copy_children
#include "space/traverse.h"

bool wt_neon_rays(wt_ray_queries *queries)
{
    *queries = (wt_ray_queries){blocks, cast, blocks_many};
    return true;
}

#else

bool wt_neon_rays(wt_ray_queries *queries)
{
    (void)queries;
    return false;
}

#endif
