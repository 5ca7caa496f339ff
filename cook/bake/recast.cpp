#include "bake/recast.h"

#include "bake/straighten.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <memory>

namespace
{

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

template <typename T> T *allocate(int count)
{
    return static_cast<T *>(rcAlloc(sizeof(T) * static_cast<size_t>(std::max(count, 1)), RC_ALLOC_PERM));
}

bool fill(rcCompactHeightfield &field, const wt_recast_input &input)
{
    const int columns = input.width * input.width;
    field.width = field.height = input.width;
    field.borderSize = input.margin;
    field.spanCount = static_cast<int>(input.first_span[columns]);
    field.maxRegions = static_cast<unsigned short>(input.region_count + 1);
    field.cs = field.ch = 1;
    field.cells = allocate<rcCompactCell>(columns);
    field.spans = allocate<rcCompactSpan>(field.spanCount);
    field.areas = allocate<unsigned char>(field.spanCount);
    if (!field.cells || !field.spans || !field.areas)
        return false;
    for (int c = 0; c < columns; c++)
        field.cells[c] = {input.first_span[c] & 0xffffffu, (input.first_span[c + 1] - input.first_span[c]) & 0xffu};
    for (int s = 0; s < field.spanCount; s++) {
        const wt_recast_span &span = input.spans[s];
        const unsigned links = span.layers[0] | span.layers[1] << 6 | span.layers[2] << 12 | span.layers[3] << 18;
        field.spans[s] = {span.height, span.region, links & 0xffffffu, 0};
        field.areas[s] = span.region != 0 ? RC_WALKABLE_AREA : RC_NULL_AREA;
    }
    return true;
}

bool trace(rcContext &context, rcCompactHeightfield &field, rcContourSet &contours)
{
    /* Only the raw contours are used, but Recast drops those that its own simplification flattens. */
    if (!rcBuildContours(&context, field, 0.9f, 0, contours, 0))
        return false;
    for (rcContour *c = contours.conts; c < contours.conts + contours.nconts; c++) {
        rcFree(c->verts);
        c->verts = allocate<int>(4 * c->nrverts);
        if (!c->verts)
            return false;
        for (int i = 0; i < c->nrverts; i++)
            c->rverts[4 * i + 3] &= RC_CONTOUR_REG_MASK;
        c->nverts = wt_straighten(reinterpret_cast<wt_contour_vertex *>(c->verts),
                                  reinterpret_cast<wt_contour_vertex *>(c->rverts), c->nrverts);
    }
    return true;
}

bool deliver(const rcPolyMesh &mesh, wt_recast_sink *sink, void *user)
{
    for (int p = 0; p < mesh.npolys; p++) {
        const unsigned short *corners = mesh.polys + 2 * p * mesh.nvp;
        wt_recast_polygon polygon = {{}, 0, mesh.regs[p]};
        for (uint32_t &i = polygon.corner_count; i < WT_RECAST_CORNERS && corners[i] != RC_MESH_NULL_IDX; i++) {
            polygon.corners[i][0] = mesh.verts[3 * corners[i]];
            polygon.corners[i][1] = mesh.verts[3 * corners[i] + 2];
        }
        if (!sink(user, &polygon))
            return false;
    }
    return true;
}

} // namespace

bool wt_recast_polygons(const wt_recast_input *input, wt_recast_sink *sink, void *user)
{
    rcContext context(false);
    const owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!field || !contours || !mesh || !fill(*field, *input) || !trace(context, *field, *contours))
        return false;
    return contours->nconts == 0 ||
           (rcBuildPolyMesh(&context, *contours, WT_RECAST_CORNERS, *mesh) && deliver(*mesh, sink, user));
}
