/* Navmeshes for tests, and paths over them. */
#ifndef TESTS_SUPPORT_MESHES_H
#define TESTS_SUPPORT_MESHES_H

#include "wits/overlay.h"

/* A turn about Y in degrees, then a move. All zero leaves points as they are. */
typedef struct test_placement {
    float heading;
    wits_vec3 offset;
} test_placement;

wits_vec3 test_place(test_placement placement, wits_vec3 point);

/* Polygons that each have vertices of their own. */
typedef struct test_faces {
    test_placement placement; /* applied as they are added */
    wits_vec3 vertices[4096];
    uint32_t corners[4096], corner_counts[1024];
    uint32_t vertex_count, polygon_count;
} test_faces;

#define test_add_face(faces, ...)                                                                                      \
    test_add_corners(faces, (wits_vec3[]){__VA_ARGS__}, sizeof((wits_vec3[]){__VA_ARGS__}) / sizeof(wits_vec3))
void test_add_corners(test_faces *faces, const wits_vec3 *corners, size_t count);
void test_add_rectangle(test_faces *faces, float x0, float z0, float x1, float z1, float y);
wits_polygons test_polygons(const test_faces *faces);

/* These fail the test if the library refuses. */
wits_navmesh *test_navmesh(wits_polygons polygons);
wits_navmesh *test_indexed_navmesh(wits_polygons polygons, uint32_t index_bytes);
wits_search *test_search(const wits_navmesh *mesh);
wits_overlay *test_overlay(const wits_navmesh *base);

typedef struct test_path {
    wits_path_status status;
    uint32_t count;
    wits_vec3 points[256];
    double length; /* as seen from above; -1 without a path */
} test_path;

/* The result of a search that has ended with `status`, and of a whole search in a workspace of its own. */
test_path test_read_path(const wits_search *search, wits_path_status status);
test_path test_find_path(const wits_navmesh *mesh, wits_vec3 from, wits_vec3 to);

/* Asserts that each leg can be walked, and that a body that slides along them in steps of `stride` metres arrives. */
void test_follow_path(const wits_navmesh *mesh, const test_path *path, float stride);

#endif
