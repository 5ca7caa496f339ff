#include "support/meshes.h"

#include "core/maths.h"
#include "core/memory.h"
#include "support/test.h"

wits_vec3 test_place(test_placement placement, wits_vec3 point)
{
    wits_vec3 ahead = wits_heading_direction(placement.heading);
    double sine = ahead.x, cosine = ahead.z;
    return (wits_vec3){(float)(point.x * cosine + point.z * sine + placement.offset.x), point.y + placement.offset.y,
                       (float)(point.z * cosine - point.x * sine + placement.offset.z)};
}

void test_add_corners(test_faces *faces, const wits_vec3 *corners, size_t count)
{
    assert_true(faces->vertex_count + count <= WT_COUNT(faces->vertices));
    assert_true(faces->polygon_count < WT_COUNT(faces->corner_counts));
    faces->corner_counts[faces->polygon_count++] = (uint32_t)count;
    for (size_t i = 0; i < count; i++, faces->vertex_count++) {
        faces->vertices[faces->vertex_count] = test_place(faces->placement, corners[i]);
        faces->corners[faces->vertex_count] = faces->vertex_count;
    }
}

void test_add_rectangle(test_faces *faces, float x0, float z0, float x1, float z1, float y)
{
    test_add_face(faces, {x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0});
}

wits_polygons test_polygons(const test_faces *faces)
{
    return (wits_polygons){.vertices = faces->vertices,
                           .corners = faces->corners,
                           .corner_counts = faces->corner_counts,
                           .vertex_count = faces->vertex_count,
                           .polygon_count = faces->polygon_count};
}

wits_navmesh *test_navmesh(wits_polygons polygons)
{
    return test_indexed_navmesh(polygons, 0);
}

wits_navmesh *test_indexed_navmesh(wits_polygons polygons, uint32_t index_bytes)
{
    wits_navmesh_def def;
    wits_navmesh_defaults(&def, sizeof def);
    def.polygons = polygons;
    def.index_bytes = index_bytes;
    wits_error error;
    wits_navmesh *mesh = wits_navmesh_create(&def, &error);
    if (!mesh)
        fail_msg("%s", error.message);
    return mesh;
}

wits_search *test_search(const wits_navmesh *mesh)
{
    wits_search_def def;
    wits_search_defaults(&def, sizeof def);
    def.mesh = mesh;
    wits_search *search = wits_search_create(&def, NULL);
    assert_non_null(search);
    return search;
}

wits_overlay *test_overlay(const wits_navmesh *base)
{
    wits_overlay_def def;
    wits_overlay_defaults(&def, sizeof def);
    def.base = base;
    wits_overlay *overlay = wits_overlay_create(&def, NULL);
    assert_non_null(overlay);
    return overlay;
}

test_path test_read_path(const wits_search *search, wits_path_status status)
{
    test_path path = {.status = status, .length = status == WITS_PATH_FOUND ? 0 : -1};
    path.count = wits_search_points(search, path.points, WT_COUNT(path.points));
    assert_in_range(path.count, status == WITS_PATH_FOUND ? 2 : 0, status == WITS_PATH_FOUND ? 256 : 0);
    for (uint32_t i = 1; i < path.count; i++)
        path.length += wt_flat_distance(path.points[i - 1], path.points[i]);
    return path;
}

test_path test_find_path(const wits_navmesh *mesh, wits_vec3 from, wits_vec3 to)
{
    wits_search *search = test_search(mesh);
    wits_search_begin(search, from, to);
    test_path path = test_read_path(search, wits_search_advance(search, NULL));
    wits_search_destroy(search);
    return path;
}

void test_follow_path(const wits_navmesh *mesh, const test_path *path, float stride)
{
    wits_nav_point walker, body;
    assert_true(wits_navmesh_locate(mesh, path->points[0], 0.01f, &walker));
    body = walker;
    for (uint32_t i = 1; i < path->count; i++) {
        wits_vec3 corner = path->points[i];
        assert_true(wits_navmesh_walk(mesh, walker, corner, &walker));
        /* Rounding far from the origin shortens each stride a little. */
        int strides = (int)(1.05f * wt_flat_distance(body.position, corner) / stride);
        for (; strides > 0 && wt_flat_distance(body.position, corner) > stride; strides--) {
            wits_vec3 heading = wt_unit(wt_flat(wt_sub(corner, body.position)));
            body = wits_navmesh_slide(mesh, body, wt_add(body.position, wt_scale(heading, stride)));
        }
        assert_true(wt_flat_distance(body.position, corner) <= 1.01f * stride);
        body = wits_navmesh_slide(mesh, body, corner);
        assert_true(wt_flat_distance(body.position, corner) < 0.005f);
        assert_true(fabsf(body.position.y - corner.y) < 0.4f);
    }
}
