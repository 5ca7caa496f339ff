#include "bake/recast.h"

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
    field.cs = input.cell;
    field.ch = input.unit;
    field.bmin[0] = field.bmin[2] = -input.cell * static_cast<float>(input.margin);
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

const int *vertex(const rcContour &contour, int index)
{
    return contour.verts + 4 * static_cast<ptrdiff_t>(index % contour.nverts);
}

int side(const int *a, const int *b, const int *point)
{
    return (b[0] - a[0]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[0] - a[0]);
}

bool lies_between(const int *a, const int *b, const int *point)
{
    return side(a, b, point) == 0 && (point[0] - a[0]) * (point[0] - b[0]) + (point[2] - a[2]) * (point[2] - b[2]) <= 0;
}

/* Whether a contour is wound as Recast winds outlines, and neither crosses nor touches itself. */
bool is_simple(const rcContour &contour)
{
    int area = 0;
    for (int i = 0; i < contour.nverts; i++) {
        const int *a = vertex(contour, i), *b = vertex(contour, i + 1);
        area += side(contour.verts, a, b);
        for (int k = 2; k < contour.nverts; k++) {
            const int *c = vertex(contour, i + k), *d = vertex(contour, i + k + 1);
            if (lies_between(a, b, c) || (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0))
                return false;
        }
    }
    return area < 0;
}

/* Straightening the two walls of a tight passage can make them cross, which would close it. Such contours are traced
 * again, closer to the cells. */
bool trace(rcContext &context, rcCompactHeightfield &field, rcContourSet &contours)
{
    if (!rcBuildContours(&context, field, 1.3f, 0, contours, 0))
        return false;
    rcContour *const begin = contours.conts, *const end = begin + contours.nconts;
    for (const float error : {0.75f, 0.1f}) {
        if (std::all_of(begin, end, is_simple))
            break;
        const owned<rcContourSet> closer(rcAllocContourSet(), rcFreeContourSet);
        if (!closer || !rcBuildContours(&context, field, error, 0, *closer, 0))
            return false;
        for (int i = 0; i < closer->nconts; i++) {
            rcContour &fresh = closer->conts[i];
            rcContour *old = std::find_if(begin, end, [&](const rcContour &c) { return c.reg == fresh.reg; });
            if (old != end && !is_simple(*old))
                std::swap(*old, fresh);
        }
    }
    /* Recast would remove these vertices to make tiles match, merging regions as it does. Stitching needs no help. */
    for (rcContour *contour = begin; contour != end; contour++)
        for (int i = 0; i < contour->nverts; i++)
            contour->verts[4 * i + 3] &= ~RC_BORDER_VERTEX;
    return true;
}

bool deliver(const rcPolyMesh &mesh, rcPolyMeshDetail &detail, wt_recast_sink *sink, void *user)
{
    /* Some versions of Recast lift the detail by one unit. Its first point is the first corner, which shows it. */
    const float lift = detail.verts[1] - static_cast<float>(mesh.verts[3 * mesh.polys[0] + 1]) * mesh.ch;
    for (int v = 0; v < detail.nverts; v++)
        detail.verts[3 * v + 1] -= lift;
    for (ptrdiff_t p = 0; p < mesh.npolys; p++) {
        const unsigned short *corners = mesh.polys + 2 * p * mesh.nvp;
        const unsigned *part = detail.meshes + 4 * p;
        const auto count = static_cast<uint32_t>(std::find(corners, corners + mesh.nvp, RC_MESH_NULL_IDX) - corners);
        const wt_recast_polygon polygon = {detail.verts + 3 * size_t{part[0]}, detail.tris + 4 * size_t{part[2]}, count,
                                           part[1], part[3]};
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
    const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!field || !contours || !mesh || !detail || !fill(*field, *input) || !trace(context, *field, *contours))
        return false;
    if (contours->nconts == 0)
        return true;
    if (!rcBuildPolyMesh(&context, *contours, WT_RECAST_CORNERS, *mesh))
        return false;
    if (mesh->npolys == 0)
        return true;
    const float spacing = 5 * input->cell, error = input->cell / 2;
    return rcBuildPolyMeshDetail(&context, *mesh, *field, spacing, error, *detail) &&
           deliver(*mesh, *detail, sink, user);
}
