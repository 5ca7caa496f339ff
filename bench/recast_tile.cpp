/* The usual steps for a tiled mesh, with the quickest way of making regions. */
#include "bench/recast_tile.h"

#include <Recast.h>

#include <cmath>
#include <memory>
#include <vector>

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

bool bench_recast_tile(wits_triangles triangles, float x, float z, int cells, float cell)
{
    const int radius = static_cast<int>(std::ceil(0.4f / cell)), border = radius + 3, side = cells + 2 * border;
    const int height = static_cast<int>(std::ceil(1.8f / cell)), climb = static_cast<int>(0.4f / cell);
    const int vertex_count = static_cast<int>(triangles.vertex_count),
              count = static_cast<int>(triangles.triangle_count);
    const float *vertices = &triangles.vertices->x;
    const int *indices = reinterpret_cast<const int *>(triangles.indices);
    float low[3], high[3];
    rcCalcBounds(vertices, vertex_count, low, high);
    low[0] = x - static_cast<float>(border) * cell;
    low[2] = z - static_cast<float>(border) * cell;
    high[0] = low[0] + static_cast<float>(side) * cell;
    high[2] = low[2] + static_cast<float>(side) * cell;

    rcContext context(false);
    const owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    std::vector<unsigned char> areas(triangles.triangle_count);
    rcMarkWalkableTriangles(&context, 45, vertices, vertex_count, indices, count, areas.data());
    if (!solid || !open || !contours || !mesh || !detail ||
        !rcCreateHeightfield(&context, *solid, side, side, low, high, cell, cell) ||
        !rcRasterizeTriangles(&context, vertices, vertex_count, indices, areas.data(), count, *solid, climb))
        return false;
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);
    return rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
           rcErodeWalkableArea(&context, radius, *open) && rcBuildRegionsMonotone(&context, *open, border, 64, 400) &&
           rcBuildContours(&context, *open, 1.3f, static_cast<int>(12 / cell), *contours) &&
           rcBuildPolyMesh(&context, *contours, 6, *mesh) &&
           rcBuildPolyMeshDetail(&context, *mesh, *open, 6 * cell, cell, *detail);
}
