#include "support/meshes.h"
#include "support/test.h"

#include "core/maths.h"
#include "wits/level.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIZE = 14, /* squares along a side of a maze, with its outer wall */
    MAX_STOPS = SIZE * SIZE + 2
};

/* Every test runs without an index, and then with room for one on all but the large mesh. */
static uint32_t index_bytes;

/* Blocked and open squares, and the plain way to find paths among them: a graph of all corners that see each other. */
typedef struct maze {
    bool blocked[SIZE + 1][SIZE + 1];
    wits_vec3 stops[MAX_STOPS]; /* the start, the goal, then the corners */
    bool sees[MAX_STOPS][MAX_STOPS];
    int count;
} maze;

/* Narrows the part of a line that is strictly between two limits along one axis. */
static void narrow(double from, double to, double low, double high, double *enter, double *leave)
{
    if (from == to) {
        *leave = from > low && from < high ? *leave : -1;
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
}

static bool cuts(wits_vec3 a, wits_vec3 b, int x, int z, int width, int depth)
{
    double enter = 0, leave = 1;
    narrow(a.x, b.x, x, x + width, &enter, &leave);
    narrow(a.z, b.z, z, z + depth, &enter, &leave);
    return enter < leave;
}

/* Squares are tested in pairs too, so that no line slips along the seam between two. */
static bool sees(const maze *m, wits_vec3 a, wits_vec3 b)
{
    for (int x = (int)wt_min(a.x, b.x) - 1; x <= (int)wt_max(a.x, b.x); x++)
        for (int z = (int)wt_min(a.z, b.z) - 1; z <= (int)wt_max(a.z, b.z); z++)
            if (m->blocked[x][z] &&
                (cuts(a, b, x, z, 1 + m->blocked[x + 1][z], 1) || cuts(a, b, x, z, 1, 1 + m->blocked[x][z + 1])))
                return false;
    return true;
}

static void look_from(maze *m, int stop)
{
    for (int i = 0; i < m->count; i++)
        m->sees[stop][i] = m->sees[i][stop] = sees(m, m->stops[stop], m->stops[i]);
}

/* Opens one of each two squares that touch only at a corner, where a line could pass but a path may not. */
static bool open_pinches(maze *m)
{
    bool changed = false;
    for (int x = 1; x < SIZE - 2; x++) {
        for (int z = 1; z < SIZE - 2; z++) {
            bool a = m->blocked[x][z], b = m->blocked[x + 1][z];
            if (a != b && a == m->blocked[x + 1][z + 1] && b == m->blocked[x][z + 1]) {
                m->blocked[x][z] = m->blocked[x + 1][z] = false;
                changed = true;
            }
        }
    }
    return changed;
}

static void make_maze(maze *m, uint64_t *state)
{
    float density = test_random(state, 0.1f, 0.5f);
    for (int x = 0; x <= SIZE; x++)
        for (int z = 0; z <= SIZE; z++)
            m->blocked[x][z] = x == 0 || z == 0 || x >= SIZE - 1 || z >= SIZE - 1 || test_random(state, 0, 1) < density;
    for (bool changed = true; changed;)
        changed = open_pinches(m);
    m->stops[0] = m->stops[1] = (wits_vec3){1, 0, 1};
    m->count = 2;
    for (int x = 1; x < SIZE; x++) {
        for (int z = 1; z < SIZE; z++) {
            if (m->blocked[x - 1][z - 1] + m->blocked[x][z - 1] + m->blocked[x - 1][z] + m->blocked[x][z] == 1) {
                m->stops[m->count++] = (wits_vec3){(float)x, 0, (float)z};
                look_from(m, m->count - 1);
            }
        }
    }
}

/* Covers the open squares with strips of any length and with slivers, so that most edges meet others only in part. */
static wits_navmesh *mesh_maze(const maze *m, test_placement placement, uint64_t *state)
{
    test_faces faces = {.placement = placement};
    for (int z = 1; z < SIZE; z++) {
        for (int x = 1; x < SIZE; x++) {
            if (m->blocked[x][z])
                continue;
            float left = (float)x, near = (float)z;
            while (!m->blocked[x + 1][z] && test_random(state, 0, 1) < 0.7f)
                x++;
            float right = (float)x + 1, far = near + 1;
            if (test_random(state, 0, 1) < 0.5f) {
                test_add_rectangle(&faces, left, near, right, far, 0);
            } else {
                test_add_face(&faces, {left, 0, near}, {right, 0, near}, {right, 0, far});
                test_add_face(&faces, {left, 0, near}, {left, 0, far}, {right, 0, far});
            }
        }
    }
    return test_indexed_navmesh(test_polygons(&faces), index_bytes);
}

/* Often a vertex or a point of an edge. */
static wits_vec3 pick_point(const maze *m, uint64_t *state)
{
    for (;;) {
        int x = (int)test_random(state, 1, SIZE), z = (int)test_random(state, 1, SIZE);
        if (m->blocked[x][z])
            continue;
        float parts = test_random(state, 0, 1) < 0.7f ? 2 : 64;
        float across = floorf(test_random(state, 0, parts + 1)), along = floorf(test_random(state, 0, parts + 1));
        return (wits_vec3){(float)x + across / parts, 0, (float)z + along / parts};
    }
}

static double reference_length(maze *m, wits_vec3 from, wits_vec3 to)
{
    m->stops[0] = from;
    m->stops[1] = to;
    look_from(m, 0);
    look_from(m, 1);
    double costs[MAX_STOPS] = {0};
    bool done[MAX_STOPS] = {false};
    for (int i = 1; i < MAX_STOPS; i++)
        costs[i] = INFINITY;
    for (int next = 0; next != 1;) {
        int at = next;
        done[at] = true;
        next = 1;
        for (int i = 1; i < m->count; i++) {
            if (m->sees[at][i])
                costs[i] = fmin(costs[i], costs[at] + wt_distance(m->stops[at], m->stops[i]));
            if (!done[i] && costs[i] < costs[next])
                next = i;
        }
    }
    return isinf(costs[1]) ? -1 : costs[1];
}

TEST(paths_match_a_visibility_graph_and_can_be_followed)
{
    static maze m;
    for (uint64_t seed = 1; seed <= 90; seed++) {
        uint64_t state = seed;
        make_maze(&m, &state);
        test_placement placement = {seed % 3 == 0 ? 0 : test_random(&state, 0, 360)};
        if (seed % 3 == 1)
            placement.offset = (wits_vec3){test_random(&state, -3000, 3000), 40, test_random(&state, -3000, 3000)};
        wits_navmesh *mesh = mesh_maze(&m, placement, &state);
        for (int i = 0; i < 25; i++) {
            wits_vec3 from = pick_point(&m, &state), to = pick_point(&m, &state);
            test_path path = test_find_path(mesh, test_place(placement, from), test_place(placement, to));
            double expected = reference_length(&m, from, to);
            if (fabs(path.length - expected) > (seed % 3 == 1 ? 5e-3 : 1e-4))
                fail_msg("seed %d, query %d: %f, not %f", (int)seed, i, path.length, expected);
            if (path.status == WITS_PATH_FOUND)
                test_follow_path(mesh, &path, 0.13f);
        }
        wits_navmesh_destroy(mesh);
    }
}

TEST(slicing_and_earlier_searches_change_neither_the_path_nor_the_work)
{
    static maze m;
    uint64_t state = 7, hash = 0;
    make_maze(&m, &state);
    wits_navmesh *mesh = mesh_maze(&m, (test_placement){20}, &state);
    wits_search *reused = test_search(mesh);
    for (uint32_t slice = 1; slice <= 60; slice++) {
        wits_vec3 from = test_place((test_placement){20}, pick_point(&m, &state));
        wits_vec3 to = test_place((test_placement){20}, pick_point(&m, &state));
        wits_search *fresh = test_search(mesh);
        uint32_t budget = UINT32_MAX, work = 0;
        wits_search_begin(fresh, from, to);
        test_path whole = test_read_path(fresh, wits_search_advance(fresh, &budget));
        wits_search_destroy(fresh);

        wits_search_begin(reused, to, from);
        wits_search_advance(reused, &(uint32_t){slice});
        wits_path_status status = wits_search_begin(reused, from, to);
        assert_int_equal(wits_search_advance(reused, &(uint32_t){0}), status);
        while (status == WITS_PATH_SEARCHING) {
            uint32_t left = slice;
            status = wits_search_advance(reused, &left);
            work += slice - left;
        }
        test_path sliced = test_read_path(reused, status);
        assert_int_equal(work, UINT32_MAX - budget);
        assert_memory_equal(sliced.points, whole.points, sizeof whole.points);
        hash = wits_hash_bytes(hash + work, whole.points, whole.count * sizeof whole.points[0]);
    }
    /* The same on every compiler and platform. */
    assert_int_equal(hash, index_bytes > 0 ? 0x5c0cd5fcb2be1bf2u : 0x4671cbefd3a9c33fu);
    wits_search_destroy(reused);
    wits_navmesh_destroy(mesh);
}

TEST(a_spiral_is_climbed_turn_by_turn)
{
    test_faces faces = {0};
    for (int i = 0; i < 12; i++) {
        wits_vec3 a = wits_heading_direction(90.0f * (float)i), b = wits_heading_direction(90.0f * (float)(i + 1));
        float low = (float)i, high = low + 1;
        test_add_face(&faces, {a.x, low, a.z}, {3 * a.x, low, 3 * a.z}, {3 * b.x, high, 3 * b.z}, {b.x, high, b.z});
    }
    wits_navmesh *mesh = test_indexed_navmesh(test_polygons(&faces), index_bytes);
    test_path path = test_find_path(mesh, (wits_vec3){0, 0, 1}, (wits_vec3){0, 12, 1});
    assert_int_equal(path.count, 13);
    assert_float_equal(path.length, 12 * sqrtf(2), 1e-4);
    test_follow_path(mesh, &path, 0.2f);
    wits_navmesh_destroy(mesh);
}

TEST(a_path_may_turn_right_round_the_tip_of_a_thin_wall)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 8, 2, 0);
    test_add_rectangle(&faces, 8, 0, 10, 4, 0);
    test_add_face(&faces, {0, 3, 2}, {0, 3, 4}, {8, 0, 4}, {8, 0, 2});
    wits_navmesh *mesh = test_indexed_navmesh(test_polygons(&faces), index_bytes);
    test_path path = test_find_path(mesh, (wits_vec3){0, 0, 2}, (wits_vec3){0, 3, 2});
    assert_int_equal(path.count, 3);
    assert_float_equal(path.length, 16, 1e-4);
    path = test_find_path(mesh, (wits_vec3){0, 3, 3}, (wits_vec3){0, 0, 1});
    assert_float_equal(path.length, 2 * sqrtf(65), 1e-4);
    test_follow_path(mesh, &path, 0.2f);
    wits_navmesh_destroy(mesh);
}

TEST(nothing_passes_between_faces_that_share_only_a_vertex)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 2, 2, 0);
    test_add_rectangle(&faces, 2, 2, 4, 4, 0);
    test_add_rectangle(&faces, 0, -2, 6, 0, 0);
    test_add_rectangle(&faces, 4, 0, 6, 4, 0);
    wits_navmesh *mesh = test_indexed_navmesh(test_polygons(&faces), index_bytes);
    wits_vec3 from = {1, 0, 1}, to = {3, 0, 3};
    assert_float_equal(test_find_path(mesh, from, to).length, 4 + 2 * sqrtf(2), 1e-4);
    wits_nav_point start;
    assert_true(wits_navmesh_locate(mesh, from, 1, &start));
    assert_false(wits_navmesh_walk(mesh, start, to, NULL));
    assert_float_equal(wits_navmesh_slide(mesh, start, (wits_vec3){2.2f, 0, 2.2f}).position.x, 2, 1e-4);
    wits_navmesh_destroy(mesh);
}

TEST(a_search_that_cannot_succeed_says_why_at_once)
{
    test_faces faces = {0};
    test_add_rectangle(&faces, 0, 0, 4, 4, 0);
    test_add_rectangle(&faces, 9, 0, 12, 4, 0);
    wits_navmesh *mesh = test_indexed_navmesh(test_polygons(&faces), index_bytes);
    wits_search *search = test_search(mesh);
    const wits_vec3 here = {1, 0, 1}, nowhere = {6, 0, 1};
    assert_int_equal(wits_search_begin(search, nowhere, here), WITS_PATH_START_OFF_MESH);
    assert_int_equal(wits_search_begin(search, here, nowhere), WITS_PATH_GOAL_OFF_MESH);
    assert_int_equal(wits_search_begin(search, here, (wits_vec3){NAN, 0, 0}), WITS_PATH_GOAL_OFF_MESH);
    assert_int_equal(wits_search_begin(search, here, (wits_vec3){10, 0, 1}), WITS_PATH_UNREACHABLE);
    uint32_t budget = 5;
    assert_int_equal(wits_search_advance(search, &budget), WITS_PATH_UNREACHABLE);
    assert_int_equal(budget, 5);
    assert_int_equal(wits_search_points(search, NULL, 0), 0);

    wits_search_begin(search, (wits_vec3){-0.5f, 0.5f, 1}, here);
    assert_int_equal(wits_search_advance(search, NULL), WITS_PATH_FOUND);
    wits_vec3 first;
    assert_int_equal(wits_search_points(search, &first, 1), 2);
    assert_memory_equal(&first, (&(wits_vec3){0, 0, 1}), sizeof first);
    assert_float_equal(test_find_path(mesh, here, here).length, 0, 0);
    wits_search_destroy(search);
    wits_navmesh_destroy(mesh);
}

TEST(running_out_of_nodes_is_reported_and_never_gives_a_wrong_path)
{
    static maze m;
    uint64_t state = 3;
    make_maze(&m, &state);
    wits_navmesh *mesh = mesh_maze(&m, (test_placement){0}, &state);
    int failures = 0;
    for (uint32_t nodes = 1; nodes <= 40; nodes++) {
        wits_search_def def;
        wits_search_defaults(&def, sizeof def);
        def.mesh = mesh;
        def.max_nodes = nodes;
        wits_search *search = wits_search_create(&def, NULL);
        wits_vec3 from = pick_point(&m, &state), to = pick_point(&m, &state);
        wits_search_begin(search, from, to);
        test_path path = test_read_path(search, wits_search_advance(search, NULL));
        if (path.status == WITS_PATH_OUT_OF_NODES)
            failures++;
        else
            assert_float_equal(path.length, reference_length(&m, from, to), 1e-4);
        wits_search_destroy(search);
    }
    assert_in_range(failures, index_bytes == 0, 39);
    wits_navmesh_destroy(mesh);
}

static bool read_row(FILE *file, float numbers[7])
{
    char line[200], *at = line;
    if (!fgets(line, sizeof line, file))
        return false;
    for (int i = 0; i < 7; i++, at++)
        numbers[i] = strtof(at, &at);
    return true;
}

TEST(paths_on_a_large_public_mesh_are_the_shortest)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = test_shared("data/navmeshes/aurora.obj");
    wits_level *level = wits_level_import(&def, NULL);
    assert_non_null(level);
    wits_navmesh *mesh = test_indexed_navmesh(wits_level_faces(level), index_bytes);
    wits_search *search = test_search(mesh);
    FILE *table = fopen(test_shared("data/navmeshes/aurora.tsv"), "r");
    assert_non_null(table);
    float n[7];
    for (int row = 0; read_row(table, n); row++) {
        if (row % 10 != 1)
            continue;
        wits_search_begin(search, (wits_vec3){n[0], n[1], n[2]}, (wits_vec3){n[3], n[4], n[5]});
        test_path path = test_read_path(search, wits_search_advance(search, NULL));
        assert_float_equal(path.length, n[6], 1e-3);
        test_follow_path(mesh, &path, 1);
    }
    fclose(table);
    wits_search_destroy(search);
    wits_navmesh_destroy(mesh);
    wits_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_match_a_visibility_graph_and_can_be_followed),
        cmocka_unit_test(slicing_and_earlier_searches_change_neither_the_path_nor_the_work),
        cmocka_unit_test(a_spiral_is_climbed_turn_by_turn),
        cmocka_unit_test(a_path_may_turn_right_round_the_tip_of_a_thin_wall),
        cmocka_unit_test(nothing_passes_between_faces_that_share_only_a_vertex),
        cmocka_unit_test(a_search_that_cannot_succeed_says_why_at_once),
        cmocka_unit_test(running_out_of_nodes_is_reported_and_never_gives_a_wrong_path),
        cmocka_unit_test(paths_on_a_large_public_mesh_are_the_shortest),
    };
    const int failures = cmocka_run_group_tests_name("searched", tests, NULL, NULL);
    index_bytes = 1000000;
    return failures + cmocka_run_group_tests_name("indexed", tests, NULL, NULL);
}
