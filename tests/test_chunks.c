/* wits/chunks.h. */
#include "support/errands.h"
#include "support/meshes.h"

#include "core/maths.h"
#include "nav/mesh.h"

#include <stdlib.h>

static const char *const LEVEL =
    "  guard:\n"
    "    move: {speed: 4}\n"
    "    faction: watch\n"
    "    senses: [{sight: {angle: 360, far: 60}}, {hearing: {}}]\n"
    "    brain:\n"
    "      first_of:\n"
    "        - {when: target.exists, find: {among: cover, radius: 30}, do: [{move_to: spot}, idle]}\n"
    "        - {wait: 0.5s}\n"
    "  sentry:\n"
    "    move: {speed: 4}\n"
    "    blackboard: {beat: {type: name}}\n"
    "    brain: {first_of: [{patrol: beat}, {wait: 0.5s}]}\n"
    "  thief: {faction: thieves, body: {}}\n"
    "factions: {watch: {hostile: thieves}, thieves: {}}\n"
    "stimuli: {step: {range: 30}}\n"
    "level: {streamed: true}\n";

static wits_world *empty_world(void)
{
    return test_world(test_format("%s%s", TEST_RUNNER, LEVEL));
}

/* A square of ten metres, the nth along X. */
typedef struct plot {
    test_faces faces;
    wits_tile tile;
    wits_fixture fixtures[3];
    wits_cover cover;
    wits_waypoint waypoints[2];
    wits_route route;
    wits_chunk chunk;
} plot;

static plot *bare_plot(int n)
{
    plot *p = test_keep(calloc(1, sizeof *p), free);
    test_add_rectangle(&p->faces, 10 * (float)n, 0, 10 * (float)n + 10, 10, 0);
    wits_tile_defaults(&p->tile, sizeof p->tile);
    p->tile.polygons = test_polygons(&p->faces);
    wits_chunk_defaults(&p->chunk, sizeof p->chunk);
    p->chunk.tiles = &p->tile;
    p->chunk.tile_count = 1;
    return p;
}

/* With a pillar that is in the way, a room, a boulder with a cover west of it, and the route "yard". */
static plot *full_plot(int n)
{
    plot *p = bare_plot(n);
    const float x = 10 * (float)n;
    p->fixtures[0] = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){x + 5, 1, 2}, (wits_vec3){0}, 1);
    p->fixtures[0].blocks = 1;
    p->fixtures[1] = test_fixture(WITS_FIXTURE_ROOM, (wits_vec3){x + 5, 1, 5}, (wits_vec3){5, 2, 5}, 0);
    p->fixtures[1].rooms[0] = wits_name_of("hall");
    p->fixtures[2] = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){x + 6.3f, 0.3f, 8}, (wits_vec3){0}, 0.9f);
    p->cover = (wits_cover){0, {x + 5, 0, 8}, {x + 5, 0, 8}, {1, 0, 0}, WITS_COVER_CROUCH};
    p->waypoints[0].position = (wits_vec3){x + 1, 0, 6};
    p->waypoints[1].position = (wits_vec3){x + 9, 0, 6};
    wits_route_defaults(&p->route, sizeof p->route);
    p->route.name = "yard";
    p->route.waypoints = p->waypoints;
    p->route.count = 2;
    p->chunk = (wits_chunk){sizeof(wits_chunk), 1, 3, 1, 1, &p->tile, p->fixtures, &p->cover, &p->route};
    return p;
}

static wits_handle attach(wits_world *world, const plot *p)
{
    const wits_handle handle = wits_attach_chunk(world, &p->chunk);
    if (!handle)
        fail_msg("%s", wits_world_error(world)->message);
    return handle;
}

static void run(wits_world *world, float seconds)
{
    test_run_for(world, seconds, WITS_EVENT_SIGHTED, NULL);
}

static bool has_all_of_a_full_plot(const wits_world *world, bool wanted)
{
    const test_path path =
        test_find_path(wits_world_navmesh(world, "runner", 0), (wits_vec3){1, 0, 2}, (wits_vec3){19, 0, 2});
    return (path.count > 2) == wanted && (path.status == WITS_PATH_FOUND) == wanted &&
           wits_shot_is_blocked(world, (wits_vec3){1, 1, 2}, (wits_vec3){19, 1, 2}) == wanted &&
           (wits_next_fixture(world, 0) != 0) == wanted && wits_get_covers(world, "guard", 0, NULL, 0) == wanted &&
           (wits_get_route(world, "yard", NULL, 0, NULL) == 2) == wanted;
}

TEST(one_call_brings_every_part_and_one_takes_them_away)
{
    wits_world *world = empty_world();
    attach(world, bare_plot(0));
    assert_true(has_all_of_a_full_plot(world, false));
    const wits_handle chunk = attach(world, full_plot(1));
    assert_true(has_all_of_a_full_plot(world, true));
    const uint64_t hash = wits_hash(world);
    const test_bytes snapshot = test_snapshot(world);
    wits_world *copy = test_copy_world(world);
    assert_true(wits_hash(copy) == hash && has_all_of_a_full_plot(copy, true));
    assert_ok(wits_remove(copy, wits_next_fixture(copy, 0)));
    assert_ok(wits_detach_chunk(copy, chunk));
    assert_true(has_all_of_a_full_plot(copy, false));
    wits_world_destroy(copy);

    assert_ok(wits_detach_chunk(world, chunk));
    assert_true(has_all_of_a_full_plot(world, false));
    assert_int_equal(wits_detach_chunk(world, chunk), WITS_ERROR_GONE);
    assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    assert_true(wits_hash(world) == hash && has_all_of_a_full_plot(world, true));
    free(snapshot.bytes);
}

TEST(a_runner_whose_chunk_is_unloaded_stands_and_carries_on_when_it_is_back)
{
    wits_world *world = empty_world();
    const plot *middle = full_plot(1);
    attach(world, bare_plot(0));
    attach(world, bare_plot(2));
    const wits_handle chunk = attach(world, middle);
    const wits_vec3 goal = {28, 0, 6};
    const wits_entity runner = test_send_runner(world, (wits_vec3){2, 0, 6}, goal);
    while (test_position(world, runner).x < 14.5f)
        run(world, 0.03f);
    assert_ok(wits_detach_chunk(world, chunk));
    const wits_vec3 stranded = test_position(world, runner);
    wits_event failure = {0};
    assert_true(test_run_for(world, 3, WITS_EVENT_ACTION_FAILED, &failure) > 0);
    assert_int_equal(failure.reason, WITS_REASON_START_OFF_MESH);
    assert_true(wt_distance(test_position(world, runner), stranded) == 0 && wits_get_path(world, runner, NULL, 0) == 0);
    attach(world, middle);
    run(world, 5);
    assert_true(wt_distance(test_position(world, runner), goal) < 0.5f);
}

TEST(a_guard_whose_cover_is_unloaded_lets_go_of_it_and_takes_it_again_when_it_is_back)
{
    wits_world *world = empty_world();
    const plot *middle = full_plot(1);
    attach(world, bare_plot(0));
    wits_handle chunk = attach(world, middle);
    const wits_entity guard = test_spawn(world, "guard", 1, 8);
    test_spawn(world, "thief", 24, 8);
    wits_spot spot;
    /* First on its way there, and then in it. */
    for (int round = 0; round < 2; round++) {
        run(world, round == 0 ? 1.5f : 5);
        assert_true(wits_get_spot(world, guard, 0, &spot) && spot.fixture == chunk);
        assert_int_equal(wt_distance(test_position(world, guard), middle->cover.hide) < 0.5f, round == 1);
        assert_ok(wits_detach_chunk(world, chunk));
        run(world, 0.3f);
        assert_false(wits_get_spot(world, guard, 0, &spot));
        assert_int_equal(wits_get_path(world, guard, NULL, 0), 0);
        wits_world *copy = test_copy_world(world);
        assert_int_equal(wits_hash(copy), wits_hash(world));
        wits_world_destroy(copy);
        chunk = attach(world, middle);
    }
    run(world, 2);
    assert_true(wits_get_spot(world, guard, 0, &spot) && spot.fixture == chunk);
}

static float pace_of(wits_world *world, wits_entity entity)
{
    float walked = 0;
    for (int i = 0; i < 40; i++) {
        const wits_vec3 from = test_position(world, entity);
        run(world, 0.1f);
        walked += wt_distance(from, test_position(world, entity));
    }
    return walked / 4;
}

TEST(a_patrol_stops_with_its_chunk_and_goes_on_with_it)
{
    wits_world *world = empty_world();
    const plot *yard = full_plot(0);
    const wits_handle chunk = attach(world, yard);
    const wits_entity sentry = test_spawn(world, "sentry", 1, 6);
    test_set_name(world, sentry, "beat", "yard");
    assert_true(pace_of(world, sentry) > 2);
    assert_ok(wits_detach_chunk(world, chunk));
    assert_true(pace_of(world, sentry) == 0);
    attach(world, yard);
    assert_true(pace_of(world, sentry) > 2);
}

TEST(a_chunk_is_in_the_level_s_coordinates_wherever_the_origin_is)
{
    wits_world *world = empty_world();
    attach(world, bare_plot(0));
    assert_ok(wits_shift_origin(world, (wits_vec3){100, 0, 0}));
    attach(world, full_plot(1));
    assert_ok(wits_shift_origin(world, (wits_vec3){-100, 0, 0}));
    assert_true(has_all_of_a_full_plot(world, true));
}

enum {
    ACROSS = 5
};

/* Strips of their own widths, so that no seam's vertices match, on a slope, and for some with a slit right across. */
static void add_strips(test_faces *faces, int n, uint64_t *seed)
{
    const int row = n / ACROSS;
    const float x = 10 * (float)(n % ACROSS), z = 10 * (float)row;
    const bool turned = test_random(seed, 0, 1) < 0.5f;
    float high = 0;
    while (high < 10) {
        const float low = high;
        high = low > 6 ? 10 : low + test_random(seed, 1, 3.9f);
        const float x0 = turned ? x : x + low, x1 = turned ? x + 10 : x + high;
        const float z0 = turned ? z + low : z, z1 = turned ? z + high : z + 10;
        if (low == 0 || test_random(seed, 0, 1) > 0.2f)
            test_add_face(faces, {x0, x0 / 8, z0}, {x1, x1 / 8, z0}, {x1, x1 / 8, z1}, {x0, x0 / 8, z1});
    }
}

static wits_vec3 any_point(uint64_t *seed)
{
    const float x = test_random(seed, 0, 10 * ACROSS);
    return (wits_vec3){x, x / 8, test_random(seed, 0, 10 * ACROSS)};
}

TEST(chunks_in_any_order_give_the_paths_of_one_mesh)
{
    static test_faces all;
    plot *plots[ACROSS * ACROSS];
    wits_handle handles[ACROSS * ACROSS] = {0};
    wits_world *world = empty_world();
    uint64_t seed = 5;
    uint32_t found = 0;
    for (int n = 0; n < ACROSS * ACROSS; n++) {
        plots[n] = bare_plot(0);
        plots[n]->faces.vertex_count = plots[n]->faces.polygon_count = 0;
        add_strips(&plots[n]->faces, n, (uint64_t[]){(uint64_t)n});
        plots[n]->tile.polygons = test_polygons(&plots[n]->faces);
    }
    for (int round = 0; round < 400 / TEST_THINNING; round++) {
        const int flipped = (int)test_random(&seed, 0, ACROSS * ACROSS);
        wits_detach_chunk(world, handles[flipped]);
        handles[flipped] = round < 5 || test_random(&seed, 0, 1) < 0.75f ? attach(world, plots[flipped]) : 0;
        all.vertex_count = all.polygon_count = 0;
        for (int n = 0; n < ACROSS * ACROSS; n++)
            if (handles[n])
                add_strips(&all, n, (uint64_t[]){(uint64_t)n});
        wits_navmesh *whole = test_navmesh(test_polygons(&all));
        wits_world *copy = test_copy_world(world);
        for (int i = 0; i < 10; i++) {
            const wits_vec3 from = any_point(&seed), to = any_point(&seed);
            const test_path own = test_find_path(wits_world_navmesh(world, "runner", 0), from, to),
                            loaded = test_find_path(wits_world_navmesh(copy, "runner", 0), from, to);
            assert_float_equal(own.length, test_find_path(whole, from, to).length, 0.01);
            assert_true(own.count == loaded.count);
            assert_memory_equal(own.points, loaded.points, own.count * sizeof *own.points);
            found += own.count > 2;
        }
        wits_navmesh_destroy(whole);
        wits_world_destroy(copy);
    }
    assert_true(found > 100 / TEST_THINNING);
}

/* A door, an area, and a link that may end in any chunk. */
static plot *furnished_plot(int n, uint64_t *seed)
{
    const int row = n / ACROSS;
    const float x = 10 * (float)(n % ACROSS), z = 10 * (float)row;
    plot *p = bare_plot(0);
    p->faces.vertex_count = p->faces.polygon_count = 0;
    test_add_rectangle(&p->faces, x, z, x + 10, z + 5, 0);
    test_add_rectangle(&p->faces, x, z + 5, x + 10, z + 10, 0);
    p->tile.polygons = test_polygons(&p->faces);
    p->fixtures[0] = test_fixture(WITS_FIXTURE_AREA, (wits_vec3){x + 9, 0, z + 2}, (wits_vec3){3, 1, 1.5f}, 0);
    p->fixtures[0].strength = 0.5f * (float)(1 + n % 3);
    p->fixtures[1] = test_fixture(WITS_FIXTURE_PORTAL, (wits_vec3){x + 5, 1, z + test_random(seed, 0, 10)},
                                  (wits_vec3){5, 1, 0.1f}, 0);
    p->fixtures[1].blocks = 1;
    p->fixtures[1].way = wits_name_of("door");
    p->fixtures[2] =
        test_fixture(WITS_FIXTURE_LINK, (wits_vec3){x + 2, 0, z + test_random(seed, 0, 10)}, (wits_vec3){0}, 0);
    p->fixtures[2].end = wt_flat(any_point(seed));
    p->fixtures[2].way = wits_name_of("jump");
    p->fixtures[2].strength = 1;
    p->chunk.fixtures = p->fixtures;
    p->chunk.fixture_count = 3;
    return p;
}

TEST(doors_areas_and_links_that_come_and_go_give_the_paths_of_a_loaded_world)
{
    plot *plots[ACROSS * ACROSS];
    wits_handle handles[ACROSS * ACROSS] = {0};
    wits_world *world = empty_world();
    uint64_t seed = 7;
    uint32_t found = 0;
    for (int n = 0; n < ACROSS * ACROSS; n++)
        plots[n] = furnished_plot(n, &seed);
    for (int round = 0; round < 400 / TEST_THINNING; round++) {
        const int flipped = (int)test_random(&seed, 0, ACROSS * ACROSS);
        wits_detach_chunk(world, handles[flipped]);
        handles[flipped] = round < 5 || test_random(&seed, 0, 1) < 0.75f ? attach(world, plots[flipped]) : 0;
        if (round % 7 == 6)
            assert_ok(wits_remove(world, wits_next_fixture(world, 0)));
        wits_world *copy = test_copy_world(world);
        const wits_navmesh *mesh = wits_world_navmesh(world, "runner", 0),
                           *fresh = wits_world_navmesh(copy, "runner", 0);
        assert_true(mesh->uniform == fresh->uniform && mesh->least_cost == fresh->least_cost &&
                    mesh->queue_room == fresh->queue_room);
        for (int i = 0; i < 10; i++) {
            const wits_vec3 from = wt_flat(any_point(&seed)), to = wt_flat(any_point(&seed));
            const test_path own = test_find_path(mesh, from, to), loaded = test_find_path(fresh, from, to);
            assert_true(own.status == loaded.status && own.count == loaded.count);
            assert_memory_equal(own.points, loaded.points, own.count * sizeof *own.points);
            found += own.count > 2;
        }
        wits_world_destroy(copy);
    }
    assert_true(found > 100 / TEST_THINNING);
}

TEST(one_who_knows_of_a_hazard_walks_on_chunks_that_came_later)
{
    wits_world *world = test_world(test_format("%s%s", TEST_RUNNER,
                                               "  wary: {extends: runner, senses: [hearing]}\n"
                                               "stimuli: {fire: {range: 99, danger: 1, lasts: 60s}}\n"
                                               "level: {streamed: true}\n"));
    for (int n = 0; n < 3; n++) {
        attach(world, bare_plot(n));
        const wits_vec3 goal = {10 * (float)n + 9, 0, 5};
        const wits_entity wary = test_spawn(world, "wary", 1, 5);
        test_emit(world, "fire", 0, 5, 0, 5);
        run(world, 1);
        assert_ok(wits_set_value(world, wary, "goal", wits_place_value(goal, 0)));
        run(world, 10);
        assert_true(wt_distance(test_position(world, wary), goal) < 0.5f);
    }
}

static void assert_refused(wits_world *world, const plot *p, const char *why)
{
    const uint64_t hash = wits_hash(world);
    assert_false(wits_attach_chunk(world, &p->chunk));
    assert_contains(wits_world_error(world)->message, why);
    assert_int_equal(wits_hash(world), hash);
}

TEST(a_bad_chunk_is_refused_by_its_part_and_changes_nothing)
{
    wits_world *world = empty_world();
    attach(world, full_plot(0));
    plot *p = full_plot(1);
    assert_refused(world, p, "route 0 of the chunk: 'yard' is the name of a route that is already set");
    p->waypoints[1].wait = -1;
    assert_refused(world, p, "route 0 of the chunk: waypoint 1");
    p->cover.kind = WITS_COVER_NONE;
    assert_refused(world, p, "cover 0 of the chunk: a cover needs a kind");
    p->fixtures[1].position.x = NAN;
    assert_refused(world, p, "fixture 1 of the chunk: a fixture's place");
    p->faces.corners[0] = 99;
    assert_refused(world, p, "tile 0 of the chunk: navmesh polygon 0");
    p->chunk.covers = NULL;
    assert_refused(world, p, "an array for each count");
    assert_false(wits_attach_chunk(world, NULL));
}

TEST(a_chunk_that_runs_out_of_memory_changes_nothing)
{
    const wits_pack *pack = wits_world_get_info(empty_world()).pack;
    const plot *first = bare_plot(0), *second = full_plot(1);
    size_t nth = 1;
    for (wits_handle chunk = 0; !chunk; nth += TEST_THINNING) {
        test_memory memory = {0};
        wits_world_def def = test_world_def(pack);
        def.allocator = test_allocator(&memory);
        wits_world *world = wits_world_create(&def, NULL);
        attach(world, first);
        const uint64_t hash = wits_hash(world);
        memory.fail_at = memory.calls + nth;
        chunk = wits_attach_chunk(world, &second->chunk);
        memory.fail_at = 0;
        assert_true(has_all_of_a_full_plot(world, chunk != 0) && (chunk || wits_hash(world) == hash));
        wits_world_destroy(world);
        assert_int_equal(memory.live_bytes, 0);
    }
    assert_true(nth > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_brings_every_part_and_one_takes_them_away),
        cmocka_unit_test(a_runner_whose_chunk_is_unloaded_stands_and_carries_on_when_it_is_back),
        cmocka_unit_test(a_guard_whose_cover_is_unloaded_lets_go_of_it_and_takes_it_again_when_it_is_back),
        cmocka_unit_test(a_patrol_stops_with_its_chunk_and_goes_on_with_it),
        cmocka_unit_test(a_chunk_is_in_the_level_s_coordinates_wherever_the_origin_is),
        cmocka_unit_test(chunks_in_any_order_give_the_paths_of_one_mesh),
        cmocka_unit_test(doors_areas_and_links_that_come_and_go_give_the_paths_of_a_loaded_world),
        cmocka_unit_test(one_who_knows_of_a_hazard_walks_on_chunks_that_came_later),
        cmocka_unit_test(a_bad_chunk_is_refused_by_its_part_and_changes_nothing),
        cmocka_unit_test(a_chunk_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
