/* Rays eight lanes at a time. Only the kernels are compiled for AVX2, so the library still loads without it. */
#include "space/ray.h"

#ifdef WT_X86_64

#include "space/x86.h"

#if defined(__GNUC__) || defined(__clang__)
#define WT_KERNEL static inline __attribute__((target("avx2,popcnt")))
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

WT_KERNEL __m256 negated(__m256 a)
{
    return _mm256_sub_ps(_mm256_setzero_ps(), a);
}

WT_KERNEL uint32_t sift_triangles(const wt_bvh_leaf *leaf, uint32_t count, const wt_ray *ray)
{
    __m256 x[3], y[3], z[3];
    for (int i = 0; i < 3; i++) {
        z[i] = offset(leaf->corners[ray->axes[2]][i], ray->origin[2]);
        x[i] = _mm256_sub_ps(offset(leaf->corners[ray->axes[0]][i], ray->origin[0]),
                             _mm256_mul_ps(_mm256_set1_ps(ray->shear[0]), z[i]));
        y[i] = _mm256_sub_ps(offset(leaf->corners[ray->axes[1]][i], ray->origin[1]),
                             _mm256_mul_ps(_mm256_set1_ps(ray->shear[1]), z[i]));
    }
    __m256 u = area(x, y, 1, 2), v = area(x, y, 2, 0), w = area(x, y, 0, 1);
    __m256 size = _mm256_load_ps(leaf->sizes), reach = _mm256_add_ps(size, _mm256_set1_ps(ray->length));
    __m256 error = _mm256_mul_ps(_mm256_mul_ps(_mm256_set1_ps(WT_AREA_ERROR), reach),
                                 _mm256_add_ps(size, _mm256_set1_ps(WT_AREA_ERROR * ray->length)));
    __m256 dissent =
        _mm256_min_ps(_mm256_max_ps(_mm256_max_ps(u, v), w), negated(_mm256_min_ps(_mm256_min_ps(u, v), w)));

    /* Both ends may be on one side of the plane. With eight lanes, that is cheaper to find here than in wt_pierce. */
    __m256 before =
        _mm256_add_ps(_mm256_add_ps(_mm256_mul_ps(u, z[0]), _mm256_mul_ps(v, z[1])), _mm256_mul_ps(w, z[2]));
    __m256 after =
        _mm256_sub_ps(before, _mm256_mul_ps(_mm256_add_ps(_mm256_add_ps(u, v), w), _mm256_set1_ps(ray->travel)));
    __m256 aside = _mm256_max_ps(_mm256_min_ps(before, after), negated(_mm256_max_ps(before, after)));
    __m256 slack = _mm256_add_ps(_mm256_mul_ps(error, _mm256_mul_ps(_mm256_set1_ps(WT_VOLUME_ERROR), reach)),
                                 _mm256_set1_ps(WT_UNDERFLOW));
    __m256 may = _mm256_and_ps(_mm256_cmp_ps(dissent, error, _CMP_LE_OQ), _mm256_cmp_ps(aside, slack, _CMP_LE_OQ));
    return (uint32_t)_mm256_movemask_ps(may) & ((1U << count) - 1);
}

/* For each mask, the indices of its bits, one to a byte from the lowest up. BITS_BELOW spreads the bits out, one to a
 * hexadecimal digit, and adds up the digits by taking the remainder. */
#define BITS_BELOW(mask, bit) ((((mask) & ((1 << (bit)) - 1)) * 0x08040201ULL >> 3 & 0x11111111) % 15)
#define INDEX(mask, bit) ((uint64_t)((mask) >> (bit)&1) * (bit) << 8 * BITS_BELOW(mask, bit))
#define INDICES(m) (INDEX(m, 1) | INDEX(m, 2) | INDEX(m, 3) | INDEX(m, 4) | INDEX(m, 5) | INDEX(m, 6) | INDEX(m, 7))
#define FOUR(m) INDICES(m), INDICES((m) + 1), INDICES((m) + 2), INDICES((m) + 3)
#define SIXTEEN(m) FOUR(m), FOUR((m) + 4), FOUR((m) + 8), FOUR((m) + 12)
#define SIXTY_FOUR(m) SIXTEEN(m), SIXTEEN((m) + 16), SIXTEEN((m) + 32), SIXTEEN((m) + 48)
static const uint64_t bit_indices[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};

WT_KERNEL uint32_t copy_children(const wt_bvh_node *node, uint32_t lanes, uint32_t *to)
{
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&bit_indices[lanes]));
    __m256i children = _mm256_load_si256((const __m256i *)node->children);
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(children, order));
    return (uint32_t)_mm_popcnt_u32(lanes);
}

#include "space/traverse.h"

bool wt_avx2_rays(wt_ray_queries *queries)
{
    *queries = (wt_ray_queries){blocks, cast, blocks_many};
    return has_avx2();
}

#else

bool wt_avx2_rays(wt_ray_queries *queries)
{
    (void)queries;
    return false;
}

#endif
