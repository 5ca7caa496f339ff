/* Rays four lanes at a time, which every x86-64 processor can do. */
#include "space/ray.h"

#ifdef WT_X86_64

#include "space/x86.h"

#define WT_KERNEL static inline

WT_KERNEL __m128 offset(const float *lanes, float origin)
{
    return _mm_sub_ps(_mm_load_ps(lanes), _mm_set1_ps(origin));
}

WT_KERNEL uint32_t sift_boxes(const wt_bvh_node *node, const wt_ray *ray, float limit, float *entries)
{
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < WT_BVH_LANES; first += 4) {
        __m128 enters = _mm_setzero_ps(), leaves = _mm_set1_ps(limit);
        for (int axis = 0; axis < 3; axis++) {
            __m128 inverse = _mm_set1_ps(ray->inverse[axis]);
            __m128 to_entry = offset(&node->planes[ray->entry[axis]][first], ray->entry_origin[axis]);
            __m128 to_exit = offset(&node->planes[ray->entry[axis] ^ 1][first], ray->exit_origin[axis]);
            enters = _mm_max_ps(enters, _mm_mul_ps(to_entry, inverse));
            leaves = _mm_min_ps(leaves, _mm_mul_ps(to_exit, inverse));
        }
        _mm_storeu_ps(entries + first, enters);
        lanes |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(enters, leaves)) << first;
    }
    return lanes;
}

WT_KERNEL __m128 area(const __m128 *x, const __m128 *y, int a, int b)
{
    return _mm_sub_ps(_mm_mul_ps(x[a], y[b]), _mm_mul_ps(x[b], y[a]));
}

WT_KERNEL uint32_t sift_triangles(const wt_bvh_leaf *leaf, uint32_t count, const wt_ray *ray)
{
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < WT_BVH_LANES; first += 4) {
        __m128 x[3], y[3];
        for (int i = 0; i < 3; i++) {
            __m128 depth = offset(&leaf->corners[ray->axes[2]][i][first], ray->origin[2]);
            x[i] = _mm_sub_ps(offset(&leaf->corners[ray->axes[0]][i][first], ray->origin[0]),
                              _mm_mul_ps(_mm_set1_ps(ray->shear[0]), depth));
            y[i] = _mm_sub_ps(offset(&leaf->corners[ray->axes[1]][i][first], ray->origin[1]),
                              _mm_mul_ps(_mm_set1_ps(ray->shear[1]), depth));
        }
        __m128 u = area(x, y, 1, 2), v = area(x, y, 2, 0), w = area(x, y, 0, 1);
        __m128 size = _mm_load_ps(&leaf->sizes[first]);
        __m128 error = _mm_mul_ps(_mm_mul_ps(_mm_set1_ps(WT_AREA_ERROR), _mm_add_ps(size, _mm_set1_ps(ray->length))),
                                  _mm_add_ps(size, _mm_set1_ps(WT_AREA_ERROR * ray->length)));
        __m128 dissent =
            _mm_min_ps(_mm_max_ps(_mm_max_ps(u, v), w), _mm_sub_ps(_mm_setzero_ps(), _mm_min_ps(_mm_min_ps(u, v), w)));
        lanes |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(dissent, error)) << first;
    }
    return lanes & ((1U << count) - 1);
}

#define copy_children wt_copy_children
#include "space/traverse.h"

bool wt_sse2_rays(wt_ray_queries *queries)
{
    *queries = (wt_ray_queries){blocks, cast, blocks_many};
    return true;
}

#else

bool wt_sse2_rays(wt_ray_queries *queries)
{
    (void)queries;
    return false;
}

#endif
