/* Rays eight lanes at a time. Only the kernels are compiled for AVX2, so the library still loads without it. */
#include "space/ray.h"

#ifdef WT_X86_64

#include "space/x86.h"

#if defined(__GNUC__) || defined(__clang__)
#define WT_KERNEL static inline __attribute__((target("avx2")))
#else
#define WT_KERNEL static inline
#endif

WT_KERNEL __m256 offset(const float *lanes, float origin)
{
    return _mm256_sub_ps(_mm256_load_ps(lanes), _mm256_set1_ps(origin));
}

WT_KERNEL uint32_t sift_boxes(const wt_bvh_node *node, const wt_ray *ray, float limit, float *entries)
{
    __m256 in[3], out[3];
    for (int axis = 0; axis < 3; axis++) {
        __m256 inverse = _mm256_set1_ps(ray->inverse[axis]);
        in[axis] = _mm256_mul_ps(offset(node->planes[ray->entry[axis]], ray->entry_origin[axis]), inverse);
        out[axis] = _mm256_mul_ps(offset(node->planes[ray->entry[axis] ^ 1], ray->exit_origin[axis]), inverse);
    }
    __m256 enters = _mm256_max_ps(_mm256_max_ps(in[0], in[1]), _mm256_max_ps(in[2], _mm256_setzero_ps()));
    __m256 leaves = _mm256_min_ps(_mm256_min_ps(out[0], out[1]), _mm256_min_ps(out[2], _mm256_set1_ps(limit)));
    _mm256_storeu_ps(entries, enters);
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(enters, leaves, _CMP_LE_OQ));
}

WT_KERNEL __m256 area(const __m256 *x, const __m256 *y, int a, int b)
{
    return _mm256_sub_ps(_mm256_mul_ps(x[a], y[b]), _mm256_mul_ps(x[b], y[a]));
}

WT_KERNEL uint32_t sift_triangles(const wt_bvh_leaf *leaf, uint32_t count, const wt_ray *ray)
{
    __m256 x[3], y[3];
    for (int i = 0; i < 3; i++) {
        __m256 depth = offset(leaf->corners[ray->axes[2]][i], ray->origin[2]);
        x[i] = _mm256_sub_ps(offset(leaf->corners[ray->axes[0]][i], ray->origin[0]),
                             _mm256_mul_ps(_mm256_set1_ps(ray->shear[0]), depth));
        y[i] = _mm256_sub_ps(offset(leaf->corners[ray->axes[1]][i], ray->origin[1]),
                             _mm256_mul_ps(_mm256_set1_ps(ray->shear[1]), depth));
    }
    __m256 u = area(x, y, 1, 2), v = area(x, y, 2, 0), w = area(x, y, 0, 1);
    __m256 size = _mm256_load_ps(leaf->sizes);
    __m256 error =
        _mm256_mul_ps(_mm256_mul_ps(_mm256_set1_ps(WT_AREA_ERROR), _mm256_add_ps(size, _mm256_set1_ps(ray->length))),
                      _mm256_add_ps(size, _mm256_set1_ps(WT_AREA_ERROR * ray->length)));
    __m256 dissent = _mm256_min_ps(_mm256_max_ps(_mm256_max_ps(u, v), w),
                                   _mm256_sub_ps(_mm256_setzero_ps(), _mm256_min_ps(_mm256_min_ps(u, v), w)));
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(dissent, error, _CMP_LE_OQ)) & ((1U << count) - 1);
}

#include "space/traverse.h"

bool wt_avx2_rays(wt_ray_queries *queries)
{
    *queries = (wt_ray_queries){blocks, cast};
    return has_avx2();
}

#else

bool wt_avx2_rays(wt_ray_queries *queries)
{
    (void)queries;
    return false;
}

#endif
