#include "compile/rims.h"

#include "nav/mesh.h"

void wt_walk_rims(const wits_navmesh *mesh, float spacing, double shortest, wt_rim_fn *visit, void *user)
{
    for (uint32_t p = 0; p < mesh->polygon_count; p++)
        for (uint32_t i = 0; i < mesh->polygons[p].edge_count; i++) {
            const uint32_t e = mesh->polygons[p].first_edge + i;
            const wt_xz start = wt_nav_start(mesh, e), along = wt_xz_sub(wt_nav_end(mesh, e), start);
            const double length = sqrt(wt_xz_dot(along, along));
            const uint32_t spots =
                mesh->edges[e].twin != WT_NONE || length < shortest ? 0 : (uint32_t)(length / spacing) + 1;
            for (uint32_t k = 0; k < spots; k++)
                visit(user, wt_nav_ground(mesh, p, wt_xz_along(start, along, (k + 0.5) / spots)),
                      wt_xz_at_height((wt_xz){along.z / length, -along.x / length}, 0));
        }
}
