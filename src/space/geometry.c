#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "space/bvh.h"

struct wits_geometry {
    wt_bvh bvh;
    wt_ray_queries queries;
    wits_simd simd;
    wits_allocator allocator;
};

const wt_bvh *wt_bvh_of(const wits_geometry *geometry)
{
    return &geometry->bvh;
}

void wits_geometry_defaults(wits_geometry_def *def, size_t size)
{
    wits_geometry_def defaults = {0};
    wt_def_write(def, size, &defaults, sizeof defaults);
}

static wits_result check_triangles(const wits_triangles *mesh, wits_error *error)
{
    if (mesh->triangle_count > WT_MAX_TRIANGLES)
        return wt_fail(error, WITS_ERROR_ARGUMENT, "%u triangles are over the limit of %d", mesh->triangle_count,
                       WT_MAX_TRIANGLES);
    if (mesh->triangle_count > 0 && (!mesh->vertices || !mesh->indices))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the triangles need vertices and indices");
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = mesh->indices[i];
        if (vertex >= mesh->vertex_count)
            return wt_fail(error, WITS_ERROR_ARGUMENT, "triangle %u uses vertex %u, but there are only %u", i / 3,
                           vertex, mesh->vertex_count);
        if (!wt_in_range(mesh->vertices[vertex]))
            return wt_fail(error, WITS_ERROR_ARGUMENT, "vertex %u is not a number or is over 10,000 km from the origin",
                           vertex);
    }
    return WITS_OK;
}

wits_simd wt_choose_simd(uint32_t wanted, wt_ray_queries *queries)
{
    bool any = wanted == WITS_SIMD_BEST;
    if ((any || wanted == WITS_SIMD_AVX2) && wt_avx2_rays(queries))
        return WITS_SIMD_AVX2;
    if ((any || wanted == WITS_SIMD_SSE2) && wt_sse2_rays(queries))
        return WITS_SIMD_SSE2;
    if ((any || wanted == WITS_SIMD_NEON) && wt_neon_rays(queries))
        return WITS_SIMD_NEON;
    if ((any || wanted == WITS_SIMD_SCALAR) && wt_scalar_rays(queries))
        return WITS_SIMD_SCALAR;
    return WITS_SIMD_BEST;
}

wits_geometry *wits_geometry_create(const wits_geometry_def *def, wits_error *error)
{
    wits_geometry_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error) || check_triangles(&full.triangles, error) != WITS_OK)
        return NULL;
    wits_geometry made = {.allocator = full.allocator};
    made.simd = wt_choose_simd(full.simd, &made.queries);
    if (made.simd == WITS_SIMD_BEST) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "this processor lacks instruction set %u", full.simd);
        return NULL;
    }
    uint64_t mode = wt_float_mode_enter();
    bool built = wt_bvh_build(&made.bvh, &full.triangles, &full.allocator);
    wt_float_mode_leave(mode);
    wits_geometry *geometry = built ? wt_allocate(&full.allocator, 1, sizeof *geometry) : NULL;
    if (!geometry) {
        wt_bvh_release(&made.bvh, &full.allocator);
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory for %u triangles", full.triangles.triangle_count);
        return NULL;
    }
    *geometry = made;
    return geometry;
}

void wits_geometry_destroy(wits_geometry *geometry)
{
    if (!geometry)
        return;
    wits_allocator allocator = geometry->allocator;
    wt_bvh_release(&geometry->bvh, &allocator);
    wt_release(&allocator, geometry);
}

wits_simd wits_geometry_simd(const wits_geometry *geometry)
{
    return geometry ? geometry->simd : WITS_SIMD_SCALAR;
}

bool wits_geometry_blocks(const wits_geometry *geometry, wits_vec3 from, wits_vec3 to)
{
    return geometry && geometry->queries.blocks(&geometry->bvh, &(wits_segment){from, to});
}

wits_result wits_geometry_blocks_many(const wits_geometry *geometry, const wits_segment *segments, uint32_t count,
                                      uint8_t *blocked)
{
    if (!geometry || (count > 0 && (!segments || !blocked)))
        return WITS_ERROR_ARGUMENT;
    for (uint64_t first = 0; first < count; first += WT_VOLLEY)
        geometry->queries.blocks_many(&geometry->bvh, segments + first,
                                      count - first < WT_VOLLEY ? (uint32_t)(count - first) : WT_VOLLEY,
                                      blocked + first);
    return WITS_OK;
}

bool wits_geometry_cast(const wits_geometry *geometry, wits_vec3 from, wits_vec3 to, wits_hit *hit)
{
    if (!hit)
        return wits_geometry_blocks(geometry, from, to);
    if (!geometry || !geometry->queries.cast(&geometry->bvh, &(wits_segment){from, to}, hit)) {
        *hit = (wits_hit){to, 1, WITS_NO_INDEX};
        return false;
    }
    hit->point = wt_add(from, wt_scale(wt_sub(to, from), hit->fraction));
    return true;
}
