#include "support/meshes.h"
#include "support/test.h"

#include "core/maths.h"
#include "nav/plane.h"
#include "wits/overlay.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST = 14,
    STOPS = 2 + 8 * MOST
};

static const float SIDE = 30;

static void drop_mesh(void *mesh)
{
    wits_navmesh_destroy(mesh);
}

static void drop_overlay(void *overlay)
{
    wits_overlay_destroy(overlay);
}

static wits_overlay *overlay_on(const wits_navmesh *base)
{
    return test_keep(test_overlay(base), drop_overlay);
}

/* A square of ground in strips and triangles of many sizes. */
static const wits_navmesh *patchwork(test_placement placement, uint64_t *state)
{
    static test_faces faces;
    faces = (test_faces){.placement = placement};
    for (int row = 0; row < 6; row++)
        for (int x = 0, next; x < (int)SIDE; x = next) {
            next = (int)wt_min(SIDE, (float)x + test_random(state, 1, 14));
            const float left = (float)x, right = (float)next, near = (float)row * 5, far = near + 5;
            if (test_random(state, 0, 1) < 0.5f) {
                test_add_rectangle(&faces, left, near, right, far, 0);
            } else {
                test_add_face(&faces, {left, 0, near}, {right, 0, near}, {right, 0, far});
                test_add_face(&faces, {left, 0, near}, {left, 0, far}, {right, 0, far});
            }
        }
    return test_keep(test_navmesh(test_polygons(&faces)), drop_mesh);
}

static const wits_navmesh *rectangles(size_t count, const float (*sizes)[5])
{
    static test_faces faces;
    faces = (test_faces){0};
    for (size_t i = 0; i < count; i++)
        test_add_rectangle(&faces, sizes[i][0], sizes[i][1], sizes[i][2], sizes[i][3], sizes[i][4]);
    return test_keep(test_navmesh(test_polygons(&faces)), drop_mesh);
}

static wits_cut block(uint64_t id, float x0, float z0, float x1, float z1, float cost)
{
    return (wits_cut){id, {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}, 4, -1, 1, cost};
}

static void cut(wits_overlay *overlay, const wits_cut *cuts, uint32_t count)
{
    wits_error error = {0};
    if (wits_overlay_set_cuts(overlay, cuts, count, &error) != WITS_OK)
        fail_msg("%s", error.message);
}

static wt_xz corner(const wits_cut *c, uint32_t i)
{
    return (wt_xz){c->corners[i % c->corner_count][0], c->corners[i % c->corner_count][1]};
}

/* Whether a line goes more than `depth` into a cut. */
static bool pierces(const wits_cut *c, wt_xz a, wt_xz b, double depth)
{
    double enter = 0, leave = 1;
    for (uint32_t i = 0; i < c->corner_count; i++) {
        const double length = wt_xz_distance(corner(c, i), corner(c, i + 1));
        const double from = wt_xz_side(corner(c, i), corner(c, i + 1), a) / length - depth;
        const double to = wt_xz_side(corner(c, i), corner(c, i + 1), b) / length - depth;
        if (from <= 0 && to <= 0)
            return false;
        if (from < 0)
            enter = fmax(enter, from / (from - to));
        if (to < 0)
            leave = fmin(leave, from / (from - to));
    }
    return enter < leave;
}

static bool is_clear(const wits_cut *cuts, uint32_t count, wt_xz a, wt_xz b, double depth)
{
    for (uint32_t i = 0; i < count; i++)
        if (pierces(&cuts[i], a, b, depth))
            return false;
    return true;
}

/* Over the corners that see each other. -1 without a path. */
static double plain_length(const wits_cut *cuts, uint32_t count, wits_vec3 from, wits_vec3 to, double depth)
{
    wt_xz stops[STOPS] = {wt_xz_of(from), wt_xz_of(to)};
    double costs[STOPS] = {0};
    bool done[STOPS] = {false};
    uint32_t total = 2;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < cuts[i].corner_count; k++)
            stops[total++] = corner(&cuts[i], k);
    for (uint32_t i = 1; i < total; i++)
        costs[i] = 1e9;
    for (uint32_t at = 0; at != 1;) {
        done[at] = true;
        uint32_t next = 1;
        for (uint32_t i = 1; i < total; i++) {
            if (!done[i] && is_clear(cuts, count, stops[at], stops[i], depth))
                costs[i] = fmin(costs[i], costs[at] + wt_xz_distance(stops[at], stops[i]));
            next = !done[i] && costs[i] < costs[next] ? i : next;
        }
        at = next;
    }
    return costs[1] < 1e9 ? costs[1] : -1;
}

/* Half of them are square to the ground's own edges, and lie along those and one another. */
static wits_cut random_cut(uint64_t id, test_placement placement, uint64_t *state, float margin)
{
    const bool square = test_random(state, 0, 1) < 0.5f;
    wits_vec3 at = {test_random(state, 6, SIDE - 6), 0, test_random(state, 6, SIDE - 6)};
    wits_vec3 half = {test_random(state, 1, 3), 1, test_random(state, 1, 3)};
    if (square) {
        at = (wits_vec3){floorf(at.x), 0, floorf(at.z)};
        half = (wits_vec3){floorf(half.x), 1, floorf(half.z)};
    }
    const float heading = placement.heading + (square ? 0 : test_random(state, 0, 360));
    wits_cut c =
        wits_cut_box(test_place(placement, at), half, wits_heading_direction(heading), margin + (square ? 0 : 0.4f));
    c.id = id;
    return c;
}

static wits_vec3 open_point(const wits_cut *cuts, uint32_t count, test_placement placement, uint64_t *state)
{
    for (;;) {
        wits_vec3 at =
            test_place(placement, (wits_vec3){test_random(state, 1, SIDE - 1), 0, test_random(state, 1, SIDE - 1)});
        if (is_clear(cuts, count, wt_xz_of(at), wt_xz_of(at), -0.1))
            return at;
    }
}

TEST(paths_round_random_cuts_are_the_shortest_however_they_came_about)
{
    uint32_t bent = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        uint64_t state = seed;
        const test_placement placement =
            seed % 2 ? (test_placement){0} : (test_placement){test_random(&state, 0, 360), {900, 0, -300}};
        const wits_navmesh *base = patchwork(placement, &state);
        wits_overlay *worn = overlay_on(base), *fresh = overlay_on(base);
        wits_cut cuts[MOST], grown[MOST];
        uint32_t count = 0;
        for (uint64_t id = 1; id <= 80; id++) {
            if (count == MOST || (count > 0 && test_random(&state, 0, 1) < 0.3f)) {
                const uint32_t gone = (uint32_t)test_random(&state, 0, (float)count--);
                memmove(cuts + gone, cuts + gone + 1, (count - gone) * sizeof *cuts);
                memmove(grown + gone, grown + gone + 1, (count - gone) * sizeof *cuts);
            } else {
                grown[count] = random_cut(id, placement, &(uint64_t){state}, 0.03f);
                cuts[count++] = random_cut(id, placement, &state, 0);
            }
            cut(worn, cuts, count);
        }
        cut(fresh, cuts, count);
        for (int i = 0; i < 25; i++) {
            const wits_vec3 from = open_point(cuts, count, placement, &state),
                            to = open_point(cuts, count, placement, &state);
            const test_path path = test_find_path(wits_overlay_mesh(worn), from, to);
            const test_path again = test_find_path(wits_overlay_mesh(fresh), from, to);
            assert_int_equal(path.status, again.status);
            assert_int_equal(path.count, again.count);
            assert_memory_equal(path.points, again.points, path.count * sizeof *path.points);
            /* Gaps of under a centimetre may go either way, so the answer lies between those for smaller and larger
             * cuts. */
            const double least = plain_length(cuts, count, from, to, 0.012),
                         most = plain_length(grown, count, from, to, 1e-3);
            if (most >= 0 && !(path.length >= least - 0.05 && path.length <= most + 0.02))
                fail_msg("seed %d: %g is not from %g to %g", (int)seed, path.length, least, most);
            assert_true(least >= 0 || path.status == WITS_PATH_UNREACHABLE);
            for (uint32_t k = 1; k < path.count; k++)
                assert_true(is_clear(cuts, count, wt_xz_of(path.points[k - 1]), wt_xz_of(path.points[k]), 0.015));
            if (path.count > 0)
                test_follow_path(wits_overlay_mesh(worn), &path, 0.2f);
            bent += path.count > 2;
        }
    }
    assert_true(bent > 250);
}

static wits_path_status first_answer(const wits_overlay *overlay, wits_vec3 from, wits_vec3 to)
{
    wits_search *search = test_search(wits_overlay_mesh(overlay));
    const wits_path_status status = wits_search_begin(search, from, to);
    wits_search_destroy(search);
    return status;
}

TEST(a_goal_behind_a_shut_door_is_answered_without_a_search)
{
    wits_overlay *overlay =
        overlay_on(rectangles(3, (const float[][5]){{0, 0, 10, 10}, {10, 4, 12, 6}, {12, 0, 22, 10}}));
    const wits_vec3 from = {1, 0, 1}, to = {21, 0, 1};
    const wits_cut leaves[] = {block(1, 10.9f, 3, 11.1f, 5, 0), block(2, 10.9f, 5, 11.1f, 7, 0)};
    for (int round = 0; round < 400; round++) {
        cut(overlay, leaves, 2);
        assert_int_equal(first_answer(overlay, from, to), WITS_PATH_UNREACHABLE);
        cut(overlay, leaves + round % 2, 1);
        assert_int_equal(test_find_path(wits_overlay_mesh(overlay), from, to).status, WITS_PATH_FOUND);
    }
    assert_int_equal(wits_navmesh_polygon(wits_overlay_mesh(overlay), 2000, NULL, 0, NULL), WITS_NO_INDEX);
}

TEST(an_alcove_is_a_way_round_a_cut_that_blocks_its_corridor)
{
    const float sizes[][5] = {{0, 0, 20, 2, 0}, {6, 2, 14, 6, 0}, {20, 0, 22, 2, 0}, {-2, 0, 0, 2, 0}};
    for (size_t count = 2; count <= 4; count += 2) {
        wits_overlay *overlay = overlay_on(rectangles(count, sizes));
        cut(overlay, (wits_cut[]){block(1, 9, -1, 11, 4, 0)}, 1);
        const test_path path = test_find_path(wits_overlay_mesh(overlay), (wits_vec3){7, 0, 1}, (wits_vec3){13, 0, 1});
        assert_float_equal(path.length, 2 + 2 * sqrtf(13), 1e-3);
    }
}

TEST(a_cut_leaves_other_floors_alone)
{
    wits_overlay *overlay = overlay_on(rectangles(2, (const float[][5]){{0, 0, 10, 4, 0}, {0, 0, 10, 4, 3}}));
    cut(overlay, (wits_cut[]){block(1, 4, -1, 6, 5, 0)}, 1);
    assert_int_equal(first_answer(overlay, (wits_vec3){1, 0, 2}, (wits_vec3){9, 0, 2}), WITS_PATH_UNREACHABLE);
    assert_int_equal(test_find_path(wits_overlay_mesh(overlay), (wits_vec3){1, 3, 2}, (wits_vec3){9, 3, 2}).count, 2);
}

static double cost_between(const wits_overlay *overlay, wits_vec3 from, wits_vec3 to)
{
    wits_search *search = test_search(wits_overlay_mesh(overlay));
    wits_search_begin(search, from, to);
    assert_int_equal(wits_search_advance(search, NULL), WITS_PATH_FOUND);
    const double cost = wits_search_cost(search);
    const test_path path = test_read_path(search, WITS_PATH_FOUND);
    test_follow_path(wits_overlay_mesh(overlay), &path, 0.3f);
    wits_search_destroy(search);
    return cost;
}

/* The least cost across a band from x = 12 to 18, by trying crossings 2 cm apart. */
static double refracted(wits_vec3 from, wits_vec3 to, double cost)
{
    double least = 1e9;
    for (int in = 0; in <= 1500; in++)
        for (int out = 0; out <= 1500; out++) {
            const wt_xz a = {12, in * 0.02}, b = {18, out * 0.02};
            least = fmin(least, wt_xz_distance(wt_xz_of(from), a) + cost * wt_xz_distance(a, b) +
                                    wt_xz_distance(b, wt_xz_of(to)));
        }
    return least;
}

TEST(paths_across_a_band_of_other_ground_are_within_half_a_percent_of_the_cheapest)
{
    double worst = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        uint64_t state = seed;
        wits_overlay *overlay = overlay_on(patchwork((test_placement){0}, &state));
        const float cost = seed % 4 ? test_random(&state, 1.2f, 8) : test_random(&state, 0.2f, 0.9f);
        cut(overlay, (wits_cut[]){block(1, 12, -1, 18, SIDE + 1, cost)}, 1);
        const wits_vec3 from = {test_random(&state, 1, 11), 0, test_random(&state, 1, 29)};
        const wits_vec3 to = {test_random(&state, 19, 29), 0, test_random(&state, 1, 29)};
        const double excess = cost_between(overlay, from, to) / refracted(from, to, cost) - 1;
        assert_true(excess > -2e-3);
        worst = fmax(worst, excess);
    }
    print_message("the worst costs %.2f%% too much\n", 100 * worst);
    assert_true(worst < 0.005);
}

TEST(dear_ground_is_skirted_and_cheap_ground_is_sought)
{
    wits_overlay *overlay = overlay_on(patchwork((test_placement){0}, &(uint64_t){7}));
    const wits_vec3 from = {5, 0, 15}, to = {25, 0, 15};
    cut(overlay, (wits_cut[]){block(1, 10, 12, 20, 18, 5)}, 1);
    assert_float_equal(cost_between(overlay, from, to), 10 + 2 * hypotf(5, 3), 0.01);
    cut(overlay, (wits_cut[]){block(1, 10, 12, 20, 18, 1.1f)}, 1);
    assert_float_equal(cost_between(overlay, from, to), 21, 0.02);
    cut(overlay, (wits_cut[]){block(1, 0, 18, 30, 19, 0.1f)}, 1);
    assert_float_equal(cost_between(overlay, from, to), 2 + 6 * sqrtf(0.99f), 0.03);
}

TEST(links_lead_one_way_out_of_dead_ends_and_die_under_a_cut)
{
    wits_overlay *overlay = overlay_on(
        rectangles(4, (const float[][5]){{0, 0, 4, 4, 3}, {4, 0, 8, 4, 3}, {8, 0, 12, 4, 3}, {0, 6, 12, 10, 0}}));
    const wits_link drop = {7, {1, 3, 3.5f}, {1, 0.2f, 6.5f}, 2, wits_name_of("drop")};
    const wits_vec3 top = {11, 3, 2}, bottom = {11, 0, 8};
    assert_int_equal(first_answer(overlay, top, bottom), WITS_PATH_UNREACHABLE);
    assert_int_equal(wits_overlay_set_links(overlay, &drop, 1, NULL), WITS_OK);
    assert_int_equal(first_answer(overlay, bottom, top), WITS_PATH_UNREACHABLE);
    wits_search *search = test_search(wits_overlay_mesh(overlay));
    wits_search_begin(search, top, bottom);
    assert_int_equal(wits_search_advance(search, NULL), WITS_PATH_FOUND);
    assert_int_equal(wits_search_points(search, NULL, 0), 4);
    wits_link used;
    assert_true(!wits_search_link(search, 0, &used) && !wits_search_link(search, 2, &used));
    assert_true(wits_search_link(search, 1, &used) && used.id == 7 && used.kind == drop.kind && used.to.y == 0);
    assert_float_equal(wits_search_cost(search), 2 * hypotf(10, 1.5) + 2 * hypotf(3, 3), 1e-3);
    wits_search_destroy(search);
    cut(overlay, (wits_cut[]){block(1, 0, 6, 2, 7, 0)}, 1);
    assert_int_equal(first_answer(overlay, top, bottom), WITS_PATH_UNREACHABLE);
    cut(overlay, (wits_cut[]){block(1, 4, 6, 6, 7, 0)}, 1);
    assert_int_equal(test_find_path(wits_overlay_mesh(overlay), top, bottom).status, WITS_PATH_FOUND);
}

TEST(a_partial_path_ends_as_near_as_it_can)
{
    wits_search *search = test_search(rectangles(2, (const float[][5]){{0, 0, 10, 10}, {12, 0, 20, 10}}));
    const wits_vec3 goals[] = {{15, 0, 4}, {500, 7, 4}};
    for (int i = 0; i < 2; i++) {
        wits_search_begin_partial(search, (wits_vec3){1, 0, 1}, goals[i]);
        assert_int_equal(wits_search_advance(search, NULL), WITS_PATH_PARTIAL);
        wits_vec3 points[2];
        assert_int_equal(wits_search_points(search, points, 2), 2);
        assert_true(wt_distance(points[1], (wits_vec3){10, 0, 4}) < 1e-4f);
    }
    assert_int_equal(wits_search_begin_partial(search, (wits_vec3){1, 0, 1}, (wits_vec3){NAN, 0, 0}),
                     WITS_PATH_GOAL_OFF_MESH);
    wits_search_destroy(search);
}

TEST(a_bad_cut_or_link_is_refused_by_number_and_changes_nothing)
{
    wits_overlay *overlay = overlay_on(rectangles(1, (const float[][5]){{0, 0, 10, 10}}));
    const wits_cut wall = block(1, 4, -1, 6, 11, 0);
    cut(overlay, &wall, 1);
    const struct {
        wits_cut cut;
        const char *message;
    } cases[] = {{block(1, 0, 0, 1, 1, 0), "cut 1 has an id"},
                 {block(2, 0, 0, NAN, 1, 0), "not a number"},
                 {block(2, 0, 0, 1, 1, -1), "a cost of 0 or"},
                 {{2, {{0, 0}, {4, 0}, {1, 1}, {0, 4}}, 4, 0, 1}, "not convex"},
                 {{2, .corner_count = 17}, "from 3 to 16"}};
    wits_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(wits_overlay_set_cuts(overlay, (wits_cut[]){block(1, 0, 0, 1, 1, 0), cases[i].cut}, 2, &error),
                         WITS_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i].message);
    }
    assert_int_equal(wits_overlay_set_links(overlay, &(wits_link){1, {1, 0, 1}, {9, 0, 1}, 0}, 1, &error),
                     WITS_ERROR_ARGUMENT);
    assert_contains(error.message, "link 0");
    assert_int_equal(first_answer(overlay, (wits_vec3){1, 0, 1}, (wits_vec3){9, 0, 1}), WITS_PATH_UNREACHABLE);
}

TEST(running_out_of_memory_leaves_the_plain_mesh)
{
    const wits_navmesh *base = patchwork((test_placement){0}, &(uint64_t){3});
    const wits_cut cuts[] = {block(1, 10, -1, 12, 31, 0), block(2, 2, 2, 8, 9, 3)};
    wits_result result = WITS_ERROR_MEMORY;
    for (size_t fail_at = 1; result != WITS_OK; fail_at++) {
        test_memory memory = {.fail_at = fail_at};
        wits_overlay *overlay =
            wits_overlay_create(&(wits_overlay_def){sizeof(wits_overlay_def), base, test_allocator(&memory)}, NULL);
        result = overlay ? wits_overlay_set_cuts(overlay, cuts, 2, NULL) : WITS_ERROR_MEMORY;
        if (overlay)
            assert_int_equal(
                test_find_path(wits_overlay_mesh(overlay), (wits_vec3){1, 0, 1}, (wits_vec3){29, 0, 29}).count,
                result == WITS_OK ? 0 : 2);
        wits_overlay_destroy(overlay);
        assert_int_equal(memory.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_round_random_cuts_are_the_shortest_however_they_came_about),
        cmocka_unit_test(a_goal_behind_a_shut_door_is_answered_without_a_search),
        cmocka_unit_test(an_alcove_is_a_way_round_a_cut_that_blocks_its_corridor),
        cmocka_unit_test(a_cut_leaves_other_floors_alone),
        cmocka_unit_test(paths_across_a_band_of_other_ground_are_within_half_a_percent_of_the_cheapest),
        cmocka_unit_test(dear_ground_is_skirted_and_cheap_ground_is_sought),
        cmocka_unit_test(links_lead_one_way_out_of_dead_ends_and_die_under_a_cut),
        cmocka_unit_test(a_partial_path_ends_as_near_as_it_can),
        cmocka_unit_test(a_bad_cut_or_link_is_refused_by_number_and_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaves_the_plain_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
