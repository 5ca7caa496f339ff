#include "core/memory.h"
#include "nav/mesh.h"

static void set_side(const wits_navmesh *mesh, uint32_t edge, double margin, wt_nav_fence *fence, uint32_t side)
{
    const wt_xz from = wt_nav_start(mesh, edge), along = wt_xz_sub(wt_nav_end(mesh, edge), from);
    const double length = sqrt(along.x * along.x + along.z * along.z);
    const double x = wt_xz_cross(along, (wt_xz){1, 0}) / length, z = wt_xz_cross(along, (wt_xz){0, 1}) / length;
    fence->x[side] = (float)x;
    fence->z[side] = (float)z;
    fence->least[side] = (float)(x * from.x + z * from.z + margin);
}

static uint32_t fences_round(const wt_nav_polygon *p)
{
    return p->triangle_count > 0 ? 1 : (p->edge_count + 3) / 4;
}

bool wt_nav_build_fences(wits_navmesh *mesh)
{
    size_t total = 0;
    for (uint32_t i = 0; i < mesh->hint_count; i++)
        total += fences_round(&mesh->polygons[i]);
    mesh->fences = wt_allocate(&mesh->allocator, total, sizeof *mesh->fences);
    for (uint32_t i = 0, spare = mesh->hint_count; mesh->fences && i < mesh->hint_count; i++) {
        const wt_nav_polygon *p = &mesh->polygons[i];
        wt_nav_fence *fence = &mesh->fences[i];
        *fence = (wt_nav_fence){.least = {1}, .level = p->level};
        float farthest = 1;
        for (const wt_nav_edge *e = mesh->edges + p->first_edge; e < mesh->edges + p->first_edge + p->edge_count; e++)
            farthest = wt_max(farthest, fabsf(e->x) + fabsf(e->z));
        for (uint32_t side = 0; p->triangle_count == 0 && side < 4 * fences_round(p); side++) {
            if (side > 0 && side % 4 == 0)
                fence = &mesh->fences[fence->next = spare++];
            set_side(mesh, p->first_edge + side % p->edge_count, 1e-6 * farthest, fence, side % 4);
        }
    }
    return mesh->fences != NULL;
}
