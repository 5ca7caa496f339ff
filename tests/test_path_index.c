/* An index must change how soon a path is found, and nothing else. */
#include "support/meshes.h"
#include "support/test.h"
#include "support/worlds.h"

#include "core/maths.h"
#include "wits/overlay.h"

enum {
    SIDE = 26, /* squares of 2 m */
    CUTS = 8,
    AMPLE = 4000000
};

/* Squares with some left out, which makes loops, dead ends and islands. */
static wits_polygons town(test_placement placement, uint64_t *state)
{
    static test_faces faces;
    faces = (test_faces){.placement = placement};
    const float gaps = test_random(state, 0.15f, 0.35f);
    for (int z = 0; z < 2 * SIDE; z += 2)
        for (int x = 0; x < 2 * SIDE; x += 2)
            if (test_random(state, 0, 1) > gaps)
                test_add_rectangle(&faces, (float)x, (float)z, (float)x + 2, (float)z + 2, 0);
    return test_polygons(&faces);
}

static wits_vec3 anywhere(test_placement placement, uint64_t *state)
{
    const float x = test_random(state, 0, 2 * SIDE);
    return test_place(placement, (wits_vec3){x, 0, test_random(state, 0, 2 * SIDE)});
}

/* Closes ground, or gives every other cut a cost. */
static void scatter_cuts(wits_overlay *overlay, test_placement placement, uint64_t state, float cost)
{
    wits_cut cuts[CUTS];
    for (uint32_t i = 0; i < CUTS; i++) {
        const wits_vec3 at = anywhere(placement, &state), half = {test_random(&state, 0.2f, 2), 1, 0.5f};
        cuts[i] = wits_cut_box(at, half, wits_heading_direction(test_random(&state, 0, 360)), 0.4f);
        cuts[i].id = i + 1;
        cuts[i].cost = i % 2 ? cost : 0;
    }
    assert_int_equal(wits_overlay_set_cuts(overlay, cuts, CUTS, NULL), WITS_OK);
}

static void scatter_links(wits_overlay *overlay, test_placement placement, uint64_t state, uint32_t count)
{
    wits_link links[3];
    for (uint32_t i = 0; i < count; i++) {
        links[i] = (wits_link){i + 1, anywhere(placement, &state), .cost = 1};
        links[i].to = anywhere(placement, &state);
    }
    assert_int_equal(wits_overlay_set_links(overlay, links, count, NULL), WITS_OK);
}

typedef struct outcome {
    test_path path;
    float cost;
    uint32_t work;
} outcome;

static outcome find(wits_search *search, wits_vec3 from, wits_vec3 to, uint32_t slice)
{
    uint32_t work = 0;
    wits_path_status status = wits_search_begin_partial(search, from, to);
    while (status == WITS_PATH_SEARCHING) {
        uint32_t left = slice;
        status = wits_search_advance(search, &left);
        work += slice - left;
    }
    return (outcome){test_read_path(search, status == WITS_PATH_PARTIAL ? WITS_PATH_FOUND : status),
                     wits_search_cost(search), work};
}

TEST(paths_among_cuts_areas_and_links_cost_the_same_and_forget_their_history)
{
    const float costs[] = {0, 0, 3, 0.5f, 0};
    for (uint64_t seed = 1; seed <= 40; seed++) {
        uint64_t state = seed;
        const test_placement placement = seed % 2 ? (test_placement){0} : (test_placement){(float)seed, {70, 0, -30}};
        const wits_polygons polygons = town(placement, &state);
        wits_navmesh *plain = test_navmesh(polygons), *indexed = test_indexed_navmesh(polygons, AMPLE);
        assert_true(wits_navmesh_index_bytes(indexed) > 0);
        wits_overlay *overlays[3] = {test_overlay(plain), test_overlay(indexed), test_overlay(indexed)};
        wits_search *searches[3];
        for (uint64_t i = 0; i < 5; i++)
            scatter_cuts(overlays[2], placement, 1000 * seed + i, 0);
        for (int i = 0; i < 3; i++) {
            scatter_cuts(overlays[i], placement, state, costs[seed % 5]);
            scatter_links(overlays[i], placement, ~state, seed % 5 == 4 ? 3 : 0);
            searches[i] = test_search(wits_overlay_mesh(overlays[i]));
        }
        for (uint32_t query = 1; query <= 100; query++) {
            const wits_vec3 from = anywhere(placement, &state), to = anywhere(placement, &state);
            const outcome searched = find(searches[0], from, to, UINT32_MAX);
            const outcome fresh = find(searches[1], from, to, UINT32_MAX), worn = find(searches[2], from, to, query);
            assert_int_equal(fresh.path.status, searched.path.status);
            if (fabsf(fresh.cost - searched.cost) > 2e-3f)
                fail_msg("seed %d, query %u: %f, not %f", (int)seed, query, fresh.cost, searched.cost);
            assert_int_equal(worn.work, fresh.work);
            assert_int_equal(worn.path.count, fresh.path.count);
            assert_memory_equal(worn.path.points, fresh.path.points, fresh.path.count * sizeof(wits_vec3));
        }
        for (int i = 0; i < 3; i++) {
            wits_search_destroy(searches[i]);
            wits_overlay_destroy(overlays[i]);
        }
        wits_navmesh_destroy(plain);
        wits_navmesh_destroy(indexed);
    }
}

TEST(long_paths_take_less_work_however_many_came_before)
{
    uint64_t state = 5, plain_work = 0, indexed_work = 0;
    const test_placement placement = {0};
    const wits_polygons polygons = town(placement, &state);
    wits_navmesh *plain = test_navmesh(polygons), *indexed = test_indexed_navmesh(polygons, AMPLE);
    wits_search *slow = test_search(plain), *quick = test_search(indexed);
    /* More than a search has marks for, so that it must start them again. */
    for (int query = 0; query < 20000; query++) {
        const wits_vec3 from = {test_random(&state, 0, 8), 0, (float)(query % SIDE * 2 + 1)};
        const wits_vec3 to = {2 * SIDE - from.x, 0, test_random(&state, 0, 2 * SIDE)};
        const outcome found = find(quick, from, to, UINT32_MAX);
        if (query % 50 != 0)
            continue;
        const outcome expected = find(slow, from, to, UINT32_MAX);
        assert_float_equal(found.cost, expected.cost, 1e-3);
        indexed_work += found.work;
        plain_work += expected.work;
    }
    assert_true(indexed_work < plain_work);
    wits_search_destroy(slow);
    wits_search_destroy(quick);
    wits_navmesh_destroy(plain);
    wits_navmesh_destroy(indexed);
}

TEST(a_mesh_whose_index_would_not_fit_does_without)
{
    uint64_t state = 2;
    const wits_polygons polygons = town((test_placement){0}, &state);
    uint32_t indexed = 0;
    for (uint32_t most = 1; most < AMPLE; most *= 2) {
        wits_navmesh *mesh = test_indexed_navmesh(polygons, most);
        assert_true(wits_navmesh_index_bytes(mesh) <= most);
        indexed += wits_navmesh_index_bytes(mesh) > 0;
        wits_navmesh_destroy(mesh);
    }
    assert_in_range(indexed, 1, 8);
}

TEST(paths_too_long_for_an_index_are_still_found)
{
    for (int bends = 1; bends <= 2; bends++) {
        test_faces faces = {0};
        test_add_rectangle(&faces, 0, 0, 20000, 2, 0);
        test_add_rectangle(&faces, 0, 2, 2, 10, 0);
        if (bends == 2)
            test_add_rectangle(&faces, 19998, 2, 20000, 10, 0);
        wits_navmesh *mesh = test_indexed_navmesh(test_polygons(&faces), AMPLE);
        assert_float_equal(test_find_path(mesh, (wits_vec3){2, 0, 9}, (wits_vec3){19998, 0, 2}).length, 20003, 0.01);
        wits_navmesh_destroy(mesh);
    }
}

TEST(running_out_of_memory_for_an_index_leaks_nothing)
{
    test_faces faces = {0};
    for (int i = 0; i < 6; i++)
        test_add_rectangle(&faces, (float)i * 2, (float)(i % 2), (float)i * 2 + 2, (float)(i % 2) + 2, 0);
    wits_navmesh *mesh = NULL;
    for (size_t fail_at = 1; !mesh; fail_at++) {
        test_memory memory = {.fail_at = fail_at};
        wits_navmesh_def def;
        wits_navmesh_defaults(&def, sizeof def);
        def.polygons = test_polygons(&faces);
        def.allocator = test_allocator(&memory);
        def.index_bytes = AMPLE;
        wits_error error;
        mesh = wits_navmesh_create(&def, &error);
        assert_true(mesh ? wits_navmesh_index_bytes(mesh) > 0 : error.result == WITS_ERROR_MEMORY);
        wits_navmesh_destroy(mesh);
        assert_int_equal(memory.live_bytes, 0);
    }
}

static size_t index_in_a_pack(const char *key)
{
    const char *boxes = "{from: [0, -1, 0], to: [62, 0, 62]}";
    for (int i = 0; i < 100; i++)
        boxes = test_format("%s, {from: [%d, 0, %d], to: [%d, 3, %d], turn: %d}", boxes, i % 10 * 6 + 3, i / 10 * 6 + 3,
                            i % 10 * 6 + 5, i / 10 * 6 + 5, i * 7 % 90);
    const wits_pack *pack =
        test_pack(test_format("archetypes: {a: {move: {speed: 1}}}\nlevel: {%s boxes: [%s]}", key, boxes));
    return wits_navmesh_index_bytes(wits_pack_navmesh(pack, "a"));
}

TEST(a_level_says_how_large_an_index_may_be)
{
    assert_true(index_in_a_pack("") > 1000);
    assert_int_equal(index_in_a_pack("path_index: 0.001,"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_among_cuts_areas_and_links_cost_the_same_and_forget_their_history),
        cmocka_unit_test(long_paths_take_less_work_however_many_came_before),
        cmocka_unit_test(a_mesh_whose_index_would_not_fit_does_without),
        cmocka_unit_test(paths_too_long_for_an_index_are_still_found),
        cmocka_unit_test(a_level_says_how_large_an_index_may_be),
        cmocka_unit_test(running_out_of_memory_for_an_index_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
