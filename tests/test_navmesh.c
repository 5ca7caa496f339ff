#include "support/meshes.h"
#include "support/test.h"

#include "core/maths.h"
#include "nav/mesh.h"

#include <string.h>

#define assert_at(point, ...) assert_true(wt_distance((point).position, (wits_vec3){__VA_ARGS__}) < 1e-4f)

static wits_nav_point locate(const wits_navmesh *mesh, float x, float y, float z)
{
    wits_nav_point point;
    assert_true(wits_navmesh_locate(mesh, (wits_vec3){x, y, z}, 1, &point));
    return point;
}

/* Whether the first face and the last are joined. */
static bool joined(const test_faces *faces)
{
    wits_navmesh *mesh = test_navmesh(test_polygons(faces));
    const wits_vec3 *first = faces->vertices;
    const wits_vec3 *last = first + faces->vertex_count - faces->corner_counts[faces->polygon_count - 1];
    wits_vec3 a = wt_scale(wt_add(first[0], first[2]), 0.5f), b = wt_scale(wt_add(last[0], last[2]), 0.5f);
    bool connected = wits_navmesh_connected(mesh, locate(mesh, a.x, a.y, a.z), locate(mesh, b.x, b.y, b.z));
    assert_int_equal(test_find_path(mesh, a, b).status, connected ? WITS_PATH_FOUND : WITS_PATH_UNREACHABLE);
    wits_navmesh_destroy(mesh);
    return connected;
}

static bool joins_square(float heading, float x0, float z0, float x1, float z1, float y)
{
    test_faces faces = {.placement = {heading, {70, 3, -20}}};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    test_add_rectangle(&faces, x0, z0, x1, z1, y);
    return joined(&faces);
}

static void assert_refused(wits_polygons polygons, const char *message)
{
    wits_navmesh_def def;
    wits_navmesh_defaults(&def, sizeof def);
    def.polygons = polygons;
    wits_error error;
    assert_null(wits_navmesh_create(&def, &error));
    assert_int_equal(error.result, WITS_ERROR_ARGUMENT);
    assert_contains(error.message, message);
}

/* An L: a hall along X, and one along Z from its far end. */
static wits_navmesh *make_bend(void)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 2, 0);
    test_add_rectangle(&faces, 4, 0, 10, 2, 0);
    test_add_rectangle(&faces, 8, 2, 10, 10, 0);
    return test_navmesh(test_polygons(&faces));
}

TEST(faces_join_along_all_or_part_of_an_edge_but_not_at_a_point)
{
    for (int heading = 0; heading < 360; heading += 15) {
        assert_true(joins_square((float)heading, 4, 0, 8, 4, 0));
        assert_true(joins_square((float)heading, 8, 0, 4, 4, 0));
        assert_true(joins_square((float)heading, 4, 1, 8, 2, 0));
        assert_true(joins_square((float)heading, 4, 3, 8, 9, 0.02f));
        assert_true(joins_square((float)heading, 4.001f, 0, 8, 4, 0));
        assert_false(joins_square((float)heading, 4, 4, 8, 8, 0));
        assert_false(joins_square((float)heading, 4.02f, 0, 8, 4, 0));
        assert_false(joins_square((float)heading, 4, 0, 8, 4, 0.3f));
    }
}

TEST(a_ramp_is_not_joined_to_the_floor_beside_it)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    test_add_face(&faces, {4, 0, 0}, {4, 2, 4}, {8, 2, 4}, {8, 0, 0});
    assert_false(joined(&faces));
}

TEST(a_wedge_thinner_than_the_tolerance_is_not_taken_for_a_crack)
{
    test_faces faces = {0};
    test_add_face(&faces, {0, 0, 0}, {10, 0, 0}, {0.2f, 0, 0.001f});
    test_add_face(&faces, {0.2f, 0, 0.001f}, {10, 0, 0}, {5, 0, 0.0015f});
    wits_navmesh_destroy(test_navmesh(test_polygons(&faces)));
}

TEST(two_sided_faces_count_once)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    test_add_rectangle(&faces, 4, 0, 0, 4, 0);
    test_add_rectangle(&faces, 4, 0, 8, 4, 0);
    test_add_rectangle(&faces, 8, 0, 4, 4, 0);
    assert_true(joined(&faces));
}

TEST(a_face_may_have_thousands_of_corners)
{
    static wits_vec3 circle[3000];
    for (int i = 0; i < 3000; i++)
        circle[i] = wt_scale(wits_heading_direction(0.12f * (float)i), 20);
    test_faces faces = {.placement = {0, {5000, 0, 5000}}};
    test_add_corners(&faces, circle, 3000);
    wits_navmesh *mesh = test_navmesh(test_polygons(&faces));
    test_path path = test_find_path(mesh, (wits_vec3){4985, 0, 5000}, (wits_vec3){5015, 0, 5000});
    assert_int_equal(path.count, 2);
    test_follow_path(mesh, &path, 0.5f);
    wits_navmesh_destroy(mesh);
}

TEST(a_bad_polygon_is_named)
{
    const struct {
        wits_vec3 corners[5];
        size_t count;
        const char *message;
    } faults[] = {
        {{{0, 0, 0}, {1, 0, 0}}, 2, "polygon 1 has fewer than three corners"},
        {{{0, 0, 0}, {1, 0, 1}, {2, 0, 2}}, 3, "polygon 1 has no area"},
        {{{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}}, 4, "polygon 1 has no area"},
        {{{0, 0, 0}, {4, 0, 0}, {1, 0, 1}, {0, 0, 4}}, 4, "polygon 1 is not convex"},
        {{{0, 0, 5}, {3, 0, -4}, {-5, 0, 2}, {5, 0, 2}, {-3, 0, -4}}, 5, "polygon 1 crosses itself"},
        {{{0, 0, 0}, {1, NAN, 0}, {0, 0, 1}}, 3, "polygon 1 has a vertex that is not a number"},
        {{{0, 0, 0}, {1e30f, 0, 0}, {0, 0, 1}}, 3, "polygon 1 has a vertex that is"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        test_faces faces = {0};
        test_add_rectangle(&faces, 20, 20, 24, 24, 0);
        test_add_corners(&faces, faults[i].corners, faults[i].count);
        assert_refused(test_polygons(&faces), faults[i].message);
    }
}

TEST(bad_indices_and_counts_are_refused)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    wits_polygons polygons = test_polygons(&faces);
    polygons.detail_counts = (uint32_t[]){1};
    assert_refused(polygons, "polygon 0 counts detail triangles");
    polygons.detail = (uint32_t[]){0, 1, 4};
    assert_refused(polygons, "polygon 0 uses a vertex that does not exist");
    faces.corners[2] = 4;
    assert_refused(test_polygons(&faces), "polygon 0 uses a vertex that does not exist");
    faces.corner_counts[0] = UINT32_MAX;
    assert_refused(test_polygons(&faces), "polygon 0 takes the mesh past its limit");
    assert_refused((wits_polygons){.polygon_count = 1}, "needs vertices");
    assert_null(wits_navmesh_create(NULL, NULL));
}

TEST(locate_picks_the_nearest_floor_within_reach)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    test_add_rectangle(&faces, 0, 0, 4, 4, 1.5f);
    wits_navmesh *mesh = test_navmesh(test_polygons(&faces));
    assert_at(locate(mesh, 1, 0.7f, 1), 1, 0, 1);
    assert_at(locate(mesh, 1, 0.8f, 1), 1, 1.5f, 1);
    assert_at(locate(mesh, 4.5f, 0, -0.5f), 4, 0, 0);
    assert_at(locate(mesh, 5, 0, 2), 4, 0, 2);
    assert_false(wits_navmesh_locate(mesh, (wits_vec3){4.8f, -0.8f, 2}, 1, NULL));
    assert_true(wits_navmesh_locate(mesh, (wits_vec3){900, 0, 2}, INFINITY, NULL));
    assert_false(wits_navmesh_connected(mesh, locate(mesh, 1, 0, 1), locate(mesh, 1, 1.5f, 1)));
    wits_navmesh_destroy(mesh);
}

TEST(locate_does_not_drag_a_body_along_a_slope)
{
    test_faces faces = {0};
    test_add_face(&faces, {0, 0, 0}, {0, 0, 4}, {2, 2, 4}, {2, 2, 0});
    test_add_face(&faces, {2, 2, 0}, {2, 2, 4}, {4, 4, 4}, {4, 4, 0});
    wits_navmesh *mesh = test_navmesh(test_polygons(&faces));
    assert_at(locate(mesh, 1.9f, 2.2f, 1), 1.9f, 1.9f, 1);
    wits_navmesh_destroy(mesh);
}

TEST(the_quick_test_of_a_polygon_never_takes_outside_for_inside)
{
    uint64_t seed = 1;
    for (int metres = 1; metres < 100000; metres *= 7) {
        const float far = (float)metres;
        test_faces faces = {.placement = {test_random(&seed, 0, 360), {far, 0, -far}}};
        test_add_face(&faces, {0, 0, 0}, {-1, 0, 2}, {0, 0, 4}, {3, 0, 5}, {6, 0, 4}, {7, 0, 2}, {6, 0, 0});
        wits_navmesh *mesh = test_navmesh(test_polygons(&faces));
        uint32_t inside = 0, sure = 0;
        for (int i = 0; i < 20000; i++) {
            /* Half are within rounding of a side. */
            const float z = i % 2 ? test_random(&seed, -1, 6) : test_random(&seed, -3e-7f, 3e-7f) * far;
            const wits_vec3 point = test_place(faces.placement, (wits_vec3){test_random(&seed, -2, 8), 0, z});
            const bool is_inside = wt_nav_contains(mesh, 0, wt_xz_of(point)),
                       is_sure = wt_nav_is_on_level(mesh, 0, point);
            assert_true(is_inside || !is_sure);
            inside += i % 2 && is_inside;
            sure += i % 2 && is_sure;
        }
        assert_true(inside > 1000 && sure > inside * 9 / 10);
        wits_navmesh_destroy(mesh);
    }
}

TEST(heights_come_from_the_detail_triangles)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    faces.vertices[faces.vertex_count++] = (wits_vec3){2, 2, 2};
    wits_polygons polygons = test_polygons(&faces);
    polygons.detail = (uint32_t[]){0, 1, 4, 1, 2, 4, 4, 3, 2, 3, 0, 4};
    polygons.detail_counts = (uint32_t[]){4};
    wits_navmesh *mesh = test_navmesh(polygons);
    assert_at(locate(mesh, 2, 2.5f, 2), 2, 2, 2);
    assert_at(wits_navmesh_slide(mesh, locate(mesh, 0, 0, 2), (wits_vec3){3.5f, 9, 2}), 3.5f, 0.5f, 2);
    wits_navmesh_destroy(mesh);
}

TEST(a_walk_stops_at_the_first_wall_but_may_touch_walls)
{
    wits_navmesh *mesh = make_bend();
    wits_nav_point end;
    assert_true(wits_navmesh_walk(mesh, locate(mesh, 1, 0, 1), (wits_vec3){9, 5, 1.5f}, &end));
    assert_at(end, 9, 0, 1.5f);
    assert_false(wits_navmesh_walk(mesh, locate(mesh, 1, 0, 1), (wits_vec3){9, 0, 3}, &end));
    assert_at(end, 5, 0, 2);
    assert_false(wits_navmesh_walk(mesh, end, (wits_vec3){5, 0, 2.1f}, &end));
    assert_at(end, 5, 0, 2);
    assert_true(wits_navmesh_walk(mesh, locate(mesh, 0, 0, 2), (wits_vec3){10, 0, 2}, NULL));
    assert_true(wits_navmesh_walk(mesh, locate(mesh, 6, 0, 0), (wits_vec3){10, 0, 4}, NULL));
    assert_true(wits_navmesh_walk(mesh, locate(mesh, 8, 0, 2), (wits_vec3){8, 0, 10}, NULL));
    wits_navmesh_destroy(mesh);
}

TEST(a_walk_round_a_corner_reaches_an_end_that_was_rounded_into_the_wall)
{
    wits_navmesh *mesh = make_bend();
    assert_true(wits_navmesh_walk(mesh, locate(mesh, 8, 0, 2), (wits_vec3){7.9995f, 0, 2.05f}, NULL));
    wits_navmesh_destroy(mesh);
}

TEST(a_slide_keeps_the_part_of_a_move_along_the_wall)
{
    wits_navmesh *mesh = make_bend();
    assert_at(wits_navmesh_slide(mesh, locate(mesh, 3.8f, 0, 1.9f), (wits_vec3){4.3f, 0, 2.4f}), 4.3f, 0, 2);
    assert_at(wits_navmesh_slide(mesh, locate(mesh, 9.9f, 0, 0.1f), (wits_vec3){11, 0, -1}), 10, 0, 0);
    wits_nav_point body = locate(mesh, 0.5f, 0, 1);
    for (int i = 0; i < 300; i++)
        body = wits_navmesh_slide(mesh, body, wt_add(body.position, (wits_vec3){0.07f, 0, 0.07f}));
    assert_at(body, 10, 0, 10);
    body = locate(mesh, 3.99f, 0, 2);
    for (int i = 0; i < 200; i++)
        body = wits_navmesh_slide(mesh, body, wt_add(body.position, (wits_vec3){0.0001f, 0, 0}));
    assert_true(body.position.x > 4.009f);
    wits_navmesh_destroy(mesh);
}

TEST(forged_points_and_bad_numbers_do_no_harm)
{
    wits_navmesh *mesh = make_bend(), *empty = test_navmesh((wits_polygons){0});
    wits_nav_point good = locate(mesh, 1, 0, 1), end;
    const wits_vec3 bad = {NAN, 0, INFINITY};
    const wits_nav_point forged[] = {{{1, 0, 1}, 3}, {{50, 0, 1}, WITS_NO_INDEX}, {bad, 0}};
    for (size_t i = 0; i < sizeof forged / sizeof forged[0]; i++) {
        assert_false(wits_navmesh_connected(mesh, good, forged[i]));
        assert_false(wits_navmesh_walk(mesh, forged[i], good.position, &end));
        assert_true(wits_navmesh_connected(mesh, good, wits_navmesh_slide(mesh, forged[i], good.position)));
    }
    end = wits_navmesh_slide(mesh, (wits_nav_point){{-40, 7, 90}, 2}, (wits_vec3){-41, 7, 90});
    assert_at(end, 8, 0, 10);
    assert_at(wits_navmesh_slide(mesh, good, bad), 1, 0, 1);
    assert_false(wits_navmesh_walk(mesh, good, bad, &end));
    assert_false(wits_navmesh_locate(mesh, bad, 1, &end));
    assert_false(wits_navmesh_locate(mesh, good.position, NAN, &end));
    assert_false(wits_navmesh_locate(empty, good.position, 1, &end));
    assert_false(wits_navmesh_locate(NULL, good.position, 1, &end));
    assert_int_equal(wits_navmesh_slide(empty, good, good.position).polygon, WITS_NO_INDEX);
    assert_int_equal(test_find_path(empty, good.position, good.position).status, WITS_PATH_START_OFF_MESH);
    wits_navmesh_destroy(mesh);
    wits_navmesh_destroy(empty);
}

/* Triangles between a few points overlap and fold in every way. Whatever is joined must still have a path. */
TEST(tangled_meshes_never_hang)
{
    for (uint64_t seed = 1; seed <= 150; seed++) {
        uint64_t state = seed;
        test_faces faces = {.placement = {seed % 2 ? 0 : 31}};
        while (faces.polygon_count < 30) {
            wits_vec3 c[3];
            for (int i = 0; i < 3; i++)
                c[i] = (wits_vec3){floorf(test_random(&state, 0, 4)), 0, floorf(test_random(&state, 0, 4))};
            if (wt_cross(wt_sub(c[1], c[0]), wt_sub(c[2], c[0])).y != 0)
                test_add_corners(&faces, c, 3);
        }
        wits_navmesh *mesh = test_navmesh(test_polygons(&faces));
        for (uint32_t i = 0; i < 10; i++) {
            wits_vec3 from = faces.vertices[i], to = faces.vertices[89 - i];
            wits_nav_point a = locate(mesh, from.x, 0, from.z), b = locate(mesh, to.x, 0, to.z);
            assert_int_equal(test_find_path(mesh, from, to).status,
                             wits_navmesh_connected(mesh, a, b) ? WITS_PATH_FOUND : WITS_PATH_UNREACHABLE);
            assert_true(wits_navmesh_connected(mesh, a, wits_navmesh_slide(mesh, a, to)));
        }
        wits_navmesh_destroy(mesh);
    }
}

TEST(any_allocation_may_fail_and_queries_make_none)
{
    test_faces faces = {.placement = {33}};
    test_add_rectangle(&faces, 0, 0, 10, 2, 0);
    test_add_rectangle(&faces, 3, 2, 5, 10, 0);
    for (size_t fail_at = 1;; fail_at++) {
        test_memory memory = {.fail_at = fail_at};
        wits_navmesh_def def;
        wits_navmesh_defaults(&def, sizeof def);
        def.polygons = test_polygons(&faces);
        def.allocator = test_allocator(&memory);
        wits_error error;
        wits_navmesh *mesh = wits_navmesh_create(&def, &error);
        wits_search_def search_def;
        wits_search_defaults(&search_def, sizeof search_def);
        search_def.mesh = mesh;
        search_def.allocator = def.allocator;
        wits_search *search = mesh ? wits_search_create(&search_def, &error) : NULL;
        size_t calls = memory.calls;
        if (search) {
            wits_search_begin(search, faces.vertices[0], faces.vertices[6]);
            assert_int_equal(wits_search_advance(search, NULL), WITS_PATH_FOUND);
            assert_int_equal(memory.calls, calls);
        } else {
            assert_int_equal(error.result, WITS_ERROR_MEMORY);
        }
        wits_search_destroy(search);
        wits_navmesh_destroy(mesh);
        assert_int_equal(memory.live_bytes, 0);
        if (calls < fail_at)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_join_along_all_or_part_of_an_edge_but_not_at_a_point),
        cmocka_unit_test(a_ramp_is_not_joined_to_the_floor_beside_it),
        cmocka_unit_test(a_wedge_thinner_than_the_tolerance_is_not_taken_for_a_crack),
        cmocka_unit_test(two_sided_faces_count_once),
        cmocka_unit_test(a_face_may_have_thousands_of_corners),
        cmocka_unit_test(a_bad_polygon_is_named),
        cmocka_unit_test(bad_indices_and_counts_are_refused),
        cmocka_unit_test(locate_picks_the_nearest_floor_within_reach),
        cmocka_unit_test(locate_does_not_drag_a_body_along_a_slope),
        cmocka_unit_test(the_quick_test_of_a_polygon_never_takes_outside_for_inside),
        cmocka_unit_test(heights_come_from_the_detail_triangles),
        cmocka_unit_test(a_walk_stops_at_the_first_wall_but_may_touch_walls),
        cmocka_unit_test(a_walk_round_a_corner_reaches_an_end_that_was_rounded_into_the_wall),
        cmocka_unit_test(a_slide_keeps_the_part_of_a_move_along_the_wall),
        cmocka_unit_test(forged_points_and_bad_numbers_do_no_harm),
        cmocka_unit_test(tangled_meshes_never_hang),
        cmocka_unit_test(any_allocation_may_fail_and_queries_make_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
