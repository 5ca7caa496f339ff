#include "bench/detour.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <vector>

struct bench_detour {
    std::vector<wits_vec3> vertices;
    std::vector<uint32_t> corners, corner_counts;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(8192);
};

namespace
{

using outline = std::vector<uint32_t>;
constexpr size_t sides = DT_VERTS_PER_POLYGON;

double area(const bench_detour &d, const outline &o)
{
    double sum = 0;
    for (size_t i = 0; i < o.size(); i++) {
        const wits_vec3 a = d.vertices[o[i]], b = d.vertices[o[(i + 1) % o.size()]];
        sum += static_cast<double>(a.x) * b.z - static_cast<double>(a.z) * b.x;
    }
    return std::fabs(sum);
}

/* Cuts off the largest piece that leaves the rest an area too, and so on. */
bool add_outline(bench_detour &d, const outline &whole)
{
    if (whole.size() <= sides) {
        d.corners.insert(d.corners.end(), whole.begin(), whole.end());
        d.corner_counts.push_back(static_cast<uint32_t>(whole.size()));
        return true;
    }
    for (ptrdiff_t size = sides; size >= 3; size--) {
        outline turned = whole;
        for (size_t i = 0; i < whole.size(); i++, std::rotate(turned.begin(), turned.begin() + 1, turned.end())) {
            const outline piece(turned.begin(), turned.begin() + size);
            outline rest(turned.begin() + size - 1, turned.end());
            rest.push_back(turned[0]);
            if (area(d, piece) > 1e-6 && area(d, rest) > 1e-6)
                return add_outline(d, piece) && add_outline(d, rest);
        }
    }
    return false;
}

bool copy_polygons(bench_detour &d, const wits_navmesh *mesh)
{
    std::map<std::pair<float, float>, outline> columns;
    for (uint32_t p = 0, count; (count = wits_navmesh_polygon(mesh, p, nullptr, 0, nullptr)) != WITS_NO_INDEX; p++) {
        std::vector<wits_vec3> points(count);
        wits_navmesh_polygon(mesh, p, points.data(), count, nullptr);
        outline welded;
        for (const wits_vec3 &point : points) {
            outline &column = columns[{point.x, point.z}];
            auto same = std::find_if(column.begin(), column.end(),
                                     [&](uint32_t v) { return std::fabs(d.vertices[v].y - point.y) < 0.9f; });
            if (same == column.end()) {
                same = column.insert(same, static_cast<uint32_t>(d.vertices.size()));
                d.vertices.push_back(point);
            }
            welded.insert(welded.begin(), *same); /* Detour winds the other way */
        }
        if (!add_outline(d, welded))
            return false;
    }
    return !d.vertices.empty() && d.vertices.size() < 0xffff && d.corner_counts.size() < DT_EXT_LINK;
}

/* For each polygon its corners, then its neighbours. */
std::vector<unsigned short> join_polygons(const bench_detour &d)
{
    std::vector<unsigned short> table(2 * sides * d.corner_counts.size(), 0xffff);
    std::map<std::pair<uint32_t, uint32_t>, size_t> edges;
    const uint32_t *corners = d.corners.data();
    for (size_t p = 0; p < d.corner_counts.size(); corners += d.corner_counts[p++]) {
        for (size_t i = 0; i < d.corner_counts[p]; i++) {
            const size_t slot = 2 * sides * p + i;
            const uint32_t from = corners[i], to = corners[(i + 1) % d.corner_counts[p]];
            table[slot] = static_cast<unsigned short>(from);
            edges[{from, to}] = slot;
            if (const auto twin = edges.find({to, from}); twin != edges.end()) {
                table[slot + sides] = static_cast<unsigned short>(twin->second / (2 * sides));
                table[twin->second + sides] = static_cast<unsigned short>(p);
            }
        }
    }
    return table;
}

bool build_tile(bench_detour &d)
{
    dtNavMeshCreateParams params = {};
    std::vector<float> exact;
    for (const wits_vec3 &v : d.vertices)
        exact.insert(exact.end(), {v.x, v.y, v.z});
    std::copy_n(exact.begin(), 3, params.bmin);
    std::copy_n(exact.begin(), 3, params.bmax);
    for (size_t i = 0; i < exact.size(); i++) {
        params.bmin[i % 3] = std::min(params.bmin[i % 3], exact[i]);
        params.bmax[i % 3] = std::max(params.bmax[i % 3], exact[i]);
        params.cs = params.ch = std::max(params.cs, (params.bmax[i % 3] - params.bmin[i % 3]) / 60000);
    }
    std::vector<unsigned short> rounded(exact.size());
    for (size_t i = 0; i < exact.size(); i++)
        rounded[i] = static_cast<unsigned short>(std::lround((exact[i] - params.bmin[i % 3]) / params.cs));
    const std::vector<unsigned short> table = join_polygons(d), flags(d.corner_counts.size(), 1);
    const std::vector<unsigned char> areas(d.corner_counts.size(), 0);
    params.verts = rounded.data();
    params.vertCount = static_cast<int>(d.vertices.size());
    params.polys = table.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(d.corner_counts.size());
    params.nvp = sides;
    params.walkableHeight = 1.8f;
    params.walkableRadius = params.walkableClimb = 0.4f;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(d.mesh.init(data, size, DT_TILE_FREE_DATA)))
        return false;
    /* A tile is made from whole numbers but keeps floats, so the rounding can be undone. */
    std::copy(exact.begin(), exact.end(), d.mesh.getTileAt(0, 0, 0)->verts);
    /* With a node for every polygon it never gives up, and has no more to clear than that. */
    return dtStatusSucceed(d.query.init(&d.mesh, params.polyCount));
}

} // namespace

bench_detour *bench_detour_create(const wits_navmesh *mesh)
{
    auto d = std::make_unique<bench_detour>();
    return copy_polygons(*d, mesh) && build_tile(*d) ? d.release() : nullptr;
}

void bench_detour_destroy(bench_detour *detour)
{
    delete detour;
}

void *bench_detour_mesh(bench_detour *detour)
{
    return &detour->mesh;
}

wits_polygons bench_detour_polygons(const bench_detour *detour)
{
    return {detour->vertices.data(),
            detour->corners.data(),
            detour->corner_counts.data(),
            nullptr,
            nullptr,
            static_cast<uint32_t>(detour->vertices.size()),
            static_cast<uint32_t>(detour->corner_counts.size())};
}

uint32_t bench_detour_path(bench_detour *detour, wits_vec3 from, wits_vec3 to, wits_vec3 *points, uint32_t capacity)
{
    const dtNavMeshQuery &query = detour->query;
    const float reach[3] = {WITS_SNAP_DISTANCE, WITS_SNAP_DISTANCE, WITS_SNAP_DISTANCE};
    const float ends[2][3] = {{from.x, from.y, from.z}, {to.x, to.y, to.z}};
    float snapped[2][3];
    dtPolyRef polygons[2] = {0, 0}, *corridor = detour->corridor.data();
    for (int i = 0; i < 2; i++)
        query.findNearestPoly(ends[i], reach, &detour->filter, &polygons[i], snapped[i]);
    int length = 0, count = 0;
    if (polygons[0] && polygons[1])
        query.findPath(polygons[0], polygons[1], snapped[0], snapped[1], &detour->filter, corridor, &length,
                       static_cast<int>(detour->corridor.size()));
    if (length > 0 && corridor[length - 1] == polygons[1])
        query.findStraightPath(snapped[0], snapped[1], corridor, length, &points->x, nullptr, nullptr, &count,
                               static_cast<int>(capacity));
    return static_cast<uint32_t>(count);
}
