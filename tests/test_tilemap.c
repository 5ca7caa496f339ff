/* wits/tilemap.h. */
#include "support/errands.h"
#include "support/meshes.h"
#include "support/program.h"

#include "core/maths.h"

#include <stdlib.h>
#include <string.h>

static wits_tilemap map_of(uint32_t width, uint32_t height)
{
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    map.width = width;
    map.height = height;
    return map;
}

static wits_world *open_field(const char *more, uint32_t width, uint32_t height)
{
    wits_world *world = test_world(test_format("%s%s", TEST_RUNNER, more));
    assert_ok(wits_set_tilemap(world, (wits_tilemap[]){map_of(width, height)}));
    return world;
}

static test_path path_in(const wits_world *world, wits_vec3 from, wits_vec3 to)
{
    return test_find_path(wits_world_navmesh(world, "runner", 0), from, to);
}

TEST(paths_run_at_any_angle_and_keep_a_radius_from_walls)
{
    wits_world *world = open_field("", 40, 40);
    const wits_vec3 from = {2, 0, 3}, to = {37, 0, 20};
    assert_int_equal(path_in(world, from, to).count, 2);
    assert_ok(wits_fill_tilemap(world, 20, 0, 1, 30, WITS_BLOCKS_WALKING));
    const test_path round = path_in(world, from, to);
    assert_int_equal(round.count, 4);
    assert_true(wt_distance(round.points[1], (wits_vec3){19.6f, 0, 30.4f}) < 1e-4f);
    assert_true(wt_distance(round.points[2], (wits_vec3){21.4f, 0, 30.4f}) < 1e-4f);
    assert_ok(wits_fill_tilemap(world, 20, 0, 1, 30, WITS_BLOCKS_SIGHT));
    assert_int_equal(path_in(world, from, to).count, 2);
}

TEST(each_body_has_its_own_ground_and_cells_have_a_size)
{
    wits_world *world = open_field("  ogre: {extends: runner, body: {radius: 1.2}}\n", 1, 1);
    wits_tilemap map = map_of(20, 20);
    map.cell_size = 2;
    map.cell_pixels = 32;
    map.origin = (wits_vec3){-20, 5, -20};
    assert_ok(wits_set_tilemap(world, &map));
    assert_ok(wits_fill_tilemap(world, 15, 0, 1, 20, WITS_BLOCKS_BOTH));
    assert_ok(wits_fill_tilemap(world, 15, 15, 1, 1, WITS_BLOCKS_NOTHING));
    const wits_vec3 from = wits_from_pixels(world, (wits_pixels){64, 496}), to = {16, 5, 11};
    assert_true(from.x == -16 && from.y == 5 && from.z == 11);
    assert_true(wits_to_pixels(world, to).x == 576 && wits_to_pixels(world, to).y == 496);
    assert_float_equal(path_in(world, from, to).length, 32, 1e-3);
    assert_int_equal(test_find_path(wits_world_navmesh(world, "ogre", 0), from, to).status, WITS_PATH_UNREACHABLE);
    assert_ok(wits_fill_tilemap(world, 15, 16, 1, 1, WITS_BLOCKS_NOTHING));
    assert_int_equal(test_find_path(wits_world_navmesh(world, "ogre", 0), from, to).status, WITS_PATH_FOUND);
    assert_ok(wits_shift_origin(world, from));
    assert_true(wt_length(wits_from_pixels(world, (wits_pixels){64, 496})) == 0);
    assert_true(wits_to_pixels(world, (wits_vec3){0}).y == 496);
}

TEST(a_runner_takes_a_gap_that_is_dug_and_leaves_one_that_is_filled)
{
    wits_world *world = open_field("", 40, 40);
    const wits_vec3 goal = {35, 0, 5.5f};
    assert_ok(wits_fill_tilemap(world, 20, 0, 1, 38, WITS_BLOCKS_BOTH));
    const wits_entity runner = test_send_runner(world, (wits_vec3){5, 0, 5.5f}, goal);
    wits_movement before, after;
    test_run_for(world, 0.2f, WITS_EVENT_SIGHTED, NULL);
    assert_ok(wits_get_movement(world, runner, &before));
    assert_ok(wits_fill_tilemap(world, 20, 5, 1, 1, WITS_BLOCKS_NOTHING));
    test_run_for(world, 0.2f, WITS_EVENT_SIGHTED, NULL);
    assert_ok(wits_get_movement(world, runner, &after));
    assert_true(before.distance_left > 65 && after.distance_left < 31);

    assert_ok(wits_fill_tilemap(world, 2, 30, 1, 1, WITS_BLOCKS_BOTH));
    test_run_for(world, 0.2f, WITS_EVENT_SIGHTED, NULL);
    assert_ok(wits_get_movement(world, runner, &before));
    assert_int_equal(before.searches, after.searches);

    assert_ok(wits_fill_tilemap(world, 20, 5, 1, 1, WITS_BLOCKS_BOTH));
    test_run_for(world, 0.2f, WITS_EVENT_SIGHTED, NULL);
    assert_ok(wits_get_movement(world, runner, &after));
    assert_true(after.distance_left > 60);
    test_run_for(world, 20, WITS_EVENT_SIGHTED, NULL);
    assert_true(wt_distance(test_position(world, runner), goal) < 0.5f);
}

TEST(runners_pass_each_other_in_a_corridor_of_cells)
{
    wits_world *world = open_field("", 30, 2);
    const wits_vec3 west = {2, 0, 1}, east = {28, 0, 1};
    const wits_entity one = test_send_runner(world, west, east), other = test_send_runner(world, east, west);
    for (int tick = 0; tick < 300; tick++) {
        test_run_for(world, 0.03f, WITS_EVENT_SIGHTED, NULL);
        assert_true(wt_distance(test_position(world, one), test_position(world, other)) > 0.75f);
        assert_true(fabsf(test_position(world, one).z - 1) < 0.61f);
    }
    assert_true(wt_distance(test_position(world, one), east) < 0.5f &&
                wt_distance(test_position(world, other), west) < 0.5f);
}

enum {
    SIDE = 40
};

/* NOLINTNEXTLINE(misc-no-recursion): the map is small */
static void flood(const wits_world *world, bool reached[SIDE][SIDE], int x, int y)
{
    if ((wits_tilemap_at(world, x, y) & WITS_BLOCKS_WALKING) || reached[y][x])
        return;
    reached[y][x] = true;
    for (int way = 0; way < 4; way++)
        flood(world, reached, x + (way == 0) - (way == 1), y + (way == 2) - (way == 3));
}

static wits_vec3 any_open_cell(const wits_world *world, uint64_t *seed)
{
    for (;;) {
        const int x = (int)test_random(seed, 0, SIDE), y = (int)test_random(seed, 0, SIDE);
        if (!(wits_tilemap_at(world, x, y) & WITS_BLOCKS_WALKING))
            return (wits_vec3){(float)x + 0.5f, 0, (float)y + 0.5f};
    }
}

/* A third of the cells block, which is where the map keeps falling apart and joining up. */
static void edit_at_random(wits_world *world, uint64_t *seed)
{
    assert_ok(wits_fill_tilemap(world, (int)test_random(seed, 0, SIDE), (int)test_random(seed, 0, SIDE), 1, 1,
                                test_random(seed, 0, 1) < 0.38f ? WITS_BLOCKS_BOTH : WITS_BLOCKS_NOTHING));
}

TEST(after_any_edits_the_mesh_joins_what_the_cells_join)
{
    wits_world *world = open_field("", SIDE, SIDE);
    uint64_t seed = 1;
    uint32_t parted = 0;
    for (int i = 0; i < 4000 / TEST_THINNING; i++) {
        edit_at_random(world, &seed);
        const wits_navmesh *mesh = wits_world_navmesh(world, "runner", 0);
        const wits_vec3 from = any_open_cell(world, &seed);
        bool reached[SIDE][SIDE] = {{false}};
        flood(world, reached, (int)from.x, (int)from.z);
        for (int k = 0; k < 20; k++) {
            const wits_vec3 to = any_open_cell(world, &seed);
            wits_nav_point a = {0}, b = {0};
            assert_true(wits_navmesh_locate(mesh, from, 0, &a) && wits_navmesh_locate(mesh, to, 0, &b));
            assert_int_equal(wits_navmesh_connected(mesh, a, b), reached[(int)to.z][(int)to.x]);
            parted += !reached[(int)to.z][(int)to.x];
        }
    }
    assert_true(parted > 20);
}

static void add_fixture_at_random(wits_world *world, uint64_t *seed, wits_fixture_kind kind)
{
    wits_fixture f = test_fixture(kind, any_open_cell(world, seed), (wits_vec3){0.7f, 1, 1.3f}, 0);
    f.forward = wits_heading_direction(test_random(seed, 0, 360));
    f.end = any_open_cell(world, seed);
    f.strength = 3;
    f.way = wits_name_of("jump");
    test_add_fixture(world, f);
}

TEST(an_edited_world_plays_bit_for_bit_as_one_that_is_loaded_from_it)
{
    static const wits_fixture_kind kinds[] = {WITS_FIXTURE_OBSTACLE, WITS_FIXTURE_AREA, WITS_FIXTURE_LINK};
    wits_world *world = open_field("", SIDE, SIDE);
    uint64_t seed = 2;
    for (int round = 0; round < 40 / TEST_THINNING; round++) {
        if (round >= 4)
            add_fixture_at_random(world, &seed, kinds[round % 3]);
        for (int i = 0; i < 40; i++)
            edit_at_random(world, &seed);
        test_send_runner(world, any_open_cell(world, &seed), any_open_cell(world, &seed));
        wits_world *copy = test_copy_world(world);
        for (int i = 0; i < 30; i++) {
            const wits_vec3 from = any_open_cell(world, &seed), to = any_open_cell(world, &seed);
            const test_path own = path_in(world, from, to), other = path_in(copy, from, to);
            assert_true(own.status == other.status && own.count == other.count);
            assert_memory_equal(own.points, other.points, own.count * sizeof *own.points);
        }
        test_run_for(world, 1, WITS_EVENT_SIGHTED, NULL);
        test_run_for(copy, 1, WITS_EVENT_SIGHTED, NULL);
        assert_int_equal(wits_hash(world), wits_hash(copy));
        wits_world_destroy(copy);
    }
}

TEST(cells_are_in_the_hash_and_come_back_with_a_snapshot)
{
    wits_world *world = open_field("", 20, 3);
    const wits_vec3 from = {1, 0, 1}, to = {19, 0, 1};
    const uint64_t hash = wits_hash(world);
    const test_bytes snapshot = test_snapshot(world);
    assert_ok(wits_fill_tilemap(world, 3, 0, 1, 1, WITS_BLOCKS_SIGHT));
    assert_int_not_equal(wits_hash(world), hash);
    assert_ok(wits_fill_tilemap(world, 9, 0, 1, 3, WITS_BLOCKS_BOTH));
    assert_int_equal(path_in(world, from, to).status, WITS_PATH_UNREACHABLE);
    assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    assert_true(wits_hash(world) == hash && path_in(world, from, to).count == 2);
    assert_ok(wits_set_tilemap(world, NULL));
    assert_null(wits_world_navmesh(world, "runner", 0));
    assert_int_equal(wits_get_tilemap(world, (wits_tilemap[]){map_of(0, 0)}), WITS_ERROR_GONE);
    assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    wits_tilemap map = map_of(0, 0);
    assert_ok(wits_get_tilemap(world, &map));
    assert_true(map.width == 20 && map.height == 3 && path_in(world, from, to).count == 2);
    free(snapshot.bytes);
}

/* The guard is in the middle of column 10 of row 10, and faces down the rows. */
static test_stage stage_on_cells(const char *guard, const char *rest)
{
    const test_stage stage = test_stage_of(guard, "body: {}", rest);
    wits_tilemap map = map_of(30, 30);
    map.origin = (wits_vec3){-10.5f, 0, -10.5f};
    assert_ok(wits_set_tilemap(stage.world, &map));
    return stage;
}

TEST(cells_block_sight_and_shots_as_they_say)
{
    const test_stage stage = stage_on_cells("senses: [{sight: {angle: 170, far: 60}}]", "");
    for (uint32_t blocks = 0; blocks <= WITS_BLOCKS_BOTH; blocks++) {
        assert_ok(wits_fill_tilemap(stage.world, 10, 13, 1, 1, blocks));
        assert_int_equal(test_sees_at(stage, 0, 0, 6), !(blocks & WITS_BLOCKS_SIGHT));
        assert_int_equal(wits_shot_is_blocked(stage.world, (wits_vec3){0, 1, 0}, (wits_vec3){0, 1, 6}),
                         blocks == WITS_BLOCKS_BOTH);
    }
    assert_int_equal(test_miss(stage.world, stage.thief).reason, WITS_REASON_BLOCKED);
    assert_true(test_sees_at(stage, 3, 0, 6));
    assert_false(test_sees_at(stage, 0, 0, 40));
    assert_true(test_sees_at(stage, 20, 0, 40));
    assert_true(wits_shot_is_blocked(stage.world, (wits_vec3){-1e6f, 1, 3}, (wits_vec3){1e6f, 1, 3}));
    assert_false(wits_shot_is_blocked(stage.world, (wits_vec3){-1e6f, 1, 4}, (wits_vec3){1e6f, 1, 4}));
}

TEST(nothing_sees_between_walls_that_meet_at_a_corner)
{
    wits_world *world = open_field("", 4, 4);
    assert_ok(wits_fill_tilemap(world, 1, 2, 1, 1, WITS_BLOCKS_BOTH));
    assert_ok(wits_fill_tilemap(world, 2, 1, 1, 1, WITS_BLOCKS_BOTH));
    assert_true(wits_shot_is_blocked(world, (wits_vec3){0.5f, 1, 0.5f}, (wits_vec3){3.5f, 1, 3.5f}));
    assert_true(wits_shot_is_blocked(world, (wits_vec3){3.5f, 1, 3.5f}, (wits_vec3){0.5f, 1, 0.5f}));
}

TEST(a_sound_goes_round_walls_and_through_a_hole_that_is_dug)
{
    const test_stage stage =
        stage_on_cells("move: {speed: 1}, senses: [{hearing: {}}]", "stimuli: {step: {range: 10}}\n");
    assert_ok(wits_fill_tilemap(stage.world, 0, 13, 25, 1, WITS_BLOCKS_BOTH));
    assert_false(test_notices(stage, "step", 0, 0, 6));
    assert_ok(wits_fill_tilemap(stage.world, 12, 13, 1, 1, WITS_BLOCKS_NOTHING));
    assert_true(test_notices(stage, "step", 0, 0, 6));
    assert_ok(wits_fill_tilemap(stage.world, 0, 13, 30, 1, WITS_BLOCKS_WALKING));
    assert_true(test_notices(stage, "step", 0, 0, 6));
}

TEST(a_search_looks_behind_walls_and_ends)
{
    wits_world *world =
        open_field("  seeker: {move: {speed: 4}, senses: [{sight: {far: 20}}], blackboard: {done: false},\n"
                   "    brain: [{search: self.home, radius: 14}, {set: {done: true}}, idle]}\n",
                   12, 8);
    assert_ok(wits_fill_tilemap(world, 6, 0, 1, 6, WITS_BLOCKS_BOTH));
    const wits_entity seeker = test_spawn(world, "seeker", 3, 3);
    float farthest = 0;
    for (int i = 0; i < 600 && test_number(world, seeker, "done") == 0; i++) {
        test_run_for(world, 0.1f, WITS_EVENT_SIGHTED, NULL);
        farthest = wt_max(farthest, test_position(world, seeker).x);
    }
    assert_true(test_number(world, seeker, "done") == 1 && farthest > 6);
}

static test_stage stage_with_query(const char *query)
{
    const test_stage stage = stage_on_cells("move: {speed: 4}, senses: [{sight: {angle: 360, far: 30}}], "
                                            "brain: {when: target.exists, find: refuge, do: [{move_to: spot}, idle]}",
                                            test_format("queries: {refuge: %s}\n", query));
    assert_ok(wits_fill_tilemap(stage.world, 13, 12, 3, 1, WITS_BLOCKS_BOTH));
    test_put(stage.world, stage.thief, 2, 12);
    test_run_for(stage.world, 2, WITS_EVENT_SIGHTED, NULL);
    return stage;
}

TEST(a_query_finds_ground_that_cells_hide)
{
    const test_stage stage =
        stage_with_query("{among: grid, radius: 6, keep: {hidden: spot.hidden, near: spot.path < 20}}");
    wits_spot spot;
    assert_true(wits_get_spot(stage.world, stage.guard, 0, &spot));
    assert_true(spot.position.x > 2.5f && spot.position.z < 1.5f);
}

TEST(the_corner_of_a_wall_is_cover_until_it_is_dug_away)
{
    const test_stage stage = stage_with_query("{among: cover, radius: 10, keep: {hidden: spot.hidden}}");
    assert_int_equal(wits_get_covers(stage.world, "guard", 0, NULL, 0), 8);
    wits_spot spot;
    assert_true(wits_get_spot(stage.world, stage.guard, 0, &spot) && spot.cover == WITS_COVER_PEEK);
    assert_true(wits_shot_is_blocked(stage.world, spot.position, wt_along(spot.position, spot.facing, 3)));
    assert_false(wits_shot_is_blocked(stage.world, spot.fire, wt_along(spot.fire, spot.facing, 3)));
    assert_ok(wits_fill_tilemap(stage.world, 13, 12, 3, 1, WITS_BLOCKS_NOTHING));
    test_run_for(stage.world, 0.3f, WITS_EVENT_SIGHTED, NULL);
    assert_false(wits_get_spot(stage.world, stage.guard, 0, &spot));
}

static void assert_refused(wits_world *world, wits_result result, const char *why)
{
    assert_int_not_equal(result, WITS_OK);
    assert_contains(wits_world_error(world)->message, why);
}

TEST(bad_maps_and_edits_are_refused_and_change_nothing)
{
    wits_world *world = test_world(TEST_RUNNER);
    assert_refused(world, wits_fill_tilemap(world, 0, 0, 1, 1, 0), "no tile map");
    world = open_field("", 4, 3);
    const uint64_t hash = wits_hash(world);
    assert_refused(world, wits_fill_tilemap(world, -1, 0, 1, 1, 1), "column -1 of row 0");
    assert_refused(world, wits_fill_tilemap(world, 1, 1, UINT32_MAX, 1, 1), "which is 4 by 3");
    assert_refused(world, wits_fill_tilemap(world, 1, 1, 1, 1, 4), "not a wits_blocking");
    assert_refused(world, wits_set_tilemap(world, (wits_tilemap[]){map_of(0, 3)}), "1 to 8192");
    wits_tilemap map = map_of(2, 2);
    map.cells = (const uint8_t[]){0, 1, '#', 3};
    assert_refused(world, wits_set_tilemap(world, &map), "column 0 of row 1 is 35");
    map.cell_size = NAN;
    assert_refused(world, wits_set_tilemap(world, &map), "0.1 to 100 metres");
    assert_int_equal(wits_hash(world), hash);
}

TEST(an_edit_that_runs_out_of_memory_is_made_good_in_the_next_step)
{
    const wits_pack *pack = test_pack(TEST_RUNNER);
    for (size_t fail = 1, calls = 2; fail < calls; fail += TEST_THINNING) {
        test_memory memory = {0};
        wits_world_def def = test_world_def(pack);
        def.allocator = test_allocator(&memory);
        wits_world *world = wits_world_create(&def, NULL);
        assert_ok(wits_set_tilemap(world, (wits_tilemap[]){map_of(20, 3)}));
        test_add_fixture(world, test_fixture(WITS_FIXTURE_OBSTACLE, (wits_vec3){5, 0, 0}, (wits_vec3){1, 1, 1}, 0));
        const size_t before = memory.calls;
        memory.fail_at = before + fail;
        const wits_result result = wits_fill_tilemap(world, 15, 0, 1, 3, WITS_BLOCKS_BOTH);
        calls = memory.calls - before >= fail ? fail + 1 + TEST_THINNING : 0;
        memory.fail_at = 0;
        assert_ok(wits_step(world, 0.1));
        assert_int_equal(path_in(world, (wits_vec3){1, 0, 2}, (wits_vec3){19, 0, 2}).status,
                         result == WITS_OK ? WITS_PATH_UNREACHABLE : WITS_PATH_FOUND);
        wits_world_destroy(world);
        assert_int_equal(memory.live_bytes, 0);
    }
}

TEST(the_sample_s_guards_hear_nothing_until_the_miner_is_through)
{
    const char *out = test_shell_ending(0, "'" WITS_BUILD "/tiles' '" WITS_BUILD "/tiles.pack'").out;
    const char *through = strstr(out, "digs out column 5");
    assert_true(through && strstr(out, "investigate") > through);
    assert_contains(through, "arrests him");
    assert_contains(test_shell_ending(1, "'" WITS_BUILD "/tiles' none.pack").err, "cannot read none.pack");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_run_at_any_angle_and_keep_a_radius_from_walls),
        cmocka_unit_test(each_body_has_its_own_ground_and_cells_have_a_size),
        cmocka_unit_test(a_runner_takes_a_gap_that_is_dug_and_leaves_one_that_is_filled),
        cmocka_unit_test(runners_pass_each_other_in_a_corridor_of_cells),
        cmocka_unit_test(after_any_edits_the_mesh_joins_what_the_cells_join),
        cmocka_unit_test(an_edited_world_plays_bit_for_bit_as_one_that_is_loaded_from_it),
        cmocka_unit_test(cells_are_in_the_hash_and_come_back_with_a_snapshot),
        cmocka_unit_test(cells_block_sight_and_shots_as_they_say),
        cmocka_unit_test(nothing_sees_between_walls_that_meet_at_a_corner),
        cmocka_unit_test(a_sound_goes_round_walls_and_through_a_hole_that_is_dug),
        cmocka_unit_test(a_search_looks_behind_walls_and_ends),
        cmocka_unit_test(a_query_finds_ground_that_cells_hide),
        cmocka_unit_test(the_corner_of_a_wall_is_cover_until_it_is_dug_away),
        cmocka_unit_test(bad_maps_and_edits_are_refused_and_change_nothing),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_is_made_good_in_the_next_step),
        cmocka_unit_test(the_sample_s_guards_hear_nothing_until_the_miner_is_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
