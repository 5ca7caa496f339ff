/* A level's furniture, made through the public calls in a world that is running. */
#include "support/worlds.h"
#include "wits/wits.h"

#include <math.h>
#include <stdlib.h>

static const char YARD[] = "level: {boxes: [{from: [-10, -1, -10], to: [10, 0, 10]}]}\n"
                           "routes: {wall: {mode: once, points: [[-8, 0, 0]]}}\n"
                           "archetypes:\n"
                           "  guard: {move: {speed: 4}, blackboard: {beat: name}, brain: [{patrol: beat}, idle]}\n";

static const wits_waypoint ROUND[] = {{{4, 0, 0}, 2, {0, 0, -5}}, {{4, 0, 4}}};

static wits_result set_route(wits_world *world, const char *name, const wits_waypoint *waypoints, uint32_t count)
{
    wits_route route;
    wits_route_defaults(&route, sizeof route);
    route = (wits_route){route.size, WITS_ROUTE_ONCE, name, waypoints, count};
    return wits_set_route(world, &route);
}

static wits_entity guard_on(wits_world *world, const char *route)
{
    const wits_entity guard = test_spawn(world, "guard", 0, 0);
    assert_ok(wits_set_value(world, guard, "beat", wits_name_value(route)));
    return guard;
}

static wits_pose walk(wits_world *world, wits_entity guard, int tenths)
{
    wits_pose pose = {0};
    for (int i = 0; i < tenths; i++) {
        test_steps(world, 1);
        assert_ok(wits_move_bodies(world, &guard, &pose, 1, 0.1f));
    }
    return pose;
}

static bool is_at(wits_pose pose, float x, float z)
{
    return hypotf(pose.position.x - x, pose.position.z - z) < 0.3f;
}

TEST(a_route_that_the_game_makes_is_walked_with_its_waits)
{
    wits_world *world = test_world(YARD);
    assert_ok(set_route(world, "round", ROUND, 2));
    const wits_entity guard = guard_on(world, "round");
    const wits_pose waiting = walk(world, guard, 28);
    assert_true(is_at(waiting, 4, 0) && waiting.forward.z < -0.99f);
    assert_true(is_at(walk(world, guard, 20), 4, 4));
}

TEST(a_patrol_follows_its_route_when_that_is_replaced_and_restored)
{
    wits_world *world = test_world(YARD);
    const wits_entity guard = guard_on(world, "wall");
    assert_true(walk(world, guard, 5).position.x < -1);
    assert_ok(set_route(world, "wall", ROUND, 2));
    assert_ok(set_route(world, "other", ROUND + 1, 1));
    assert_true(is_at(walk(world, guard, 20), 4, 0));
    assert_ok(set_route(world, "wall", NULL, 0));
    assert_true(is_at(walk(world, guard, 32), -8, 0));
    wits_waypoint read[2];
    uint32_t mode;
    assert_int_equal(wits_get_route(world, "other", read, 2, &mode), 1);
    assert_true(read[0].position.z == 4 && mode == WITS_ROUTE_ONCE);
}

TEST(a_patrol_fails_when_its_route_is_taken_away)
{
    wits_world *world = test_world(YARD);
    assert_ok(set_route(world, "round", ROUND, 2));
    walk(world, guard_on(world, "round"), 3);
    assert_ok(set_route(world, "round", NULL, 0));
    test_steps(world, 1);
    wits_event failure;
    assert_true(test_count_events(world, WITS_EVENT_ACTION_FAILED, &failure) > 0);
    assert_int_equal(failure.reason, WITS_REASON_UNKNOWN_NAME);
}

TEST(routes_are_in_hashes_snapshots_and_saves)
{
    const wits_pack *pack = test_pack(YARD);
    wits_world *world = test_world_of(pack), *loaded = test_world_of(pack);
    const wits_entity guard = guard_on(world, "round");
    const uint64_t without = wits_hash(world);
    assert_ok(set_route(world, "round", ROUND, 2));
    assert_true(wits_hash(world) != without);
    walk(world, guard, 5);
    const test_bytes save = test_save(world), snapshot = test_snapshot(world);
    assert_ok(set_route(world, "round", NULL, 0));
    assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    assert_ok(wits_load(loaded, save.bytes, save.size));
    assert_true(is_at(walk(world, guard, 45), 4, 4) && is_at(walk(loaded, guard, 45), 4, 4));
    assert_true(wits_hash(world) == wits_hash(loaded));
    free(save.bytes);
    free(snapshot.bytes);
}

TEST(routes_and_forecasts_are_relative_to_a_shifted_origin)
{
    wits_world *world = test_world(YARD);
    const wits_entity guard = guard_on(world, "round");
    assert_ok(wits_shift_origin(world, (wits_vec3){100, 0, 0}));
    assert_ok(set_route(world, "round", (wits_waypoint[]){{{-96, 0, 0}}}, 1));
    walk(world, guard, 2);
    wits_animation animation;
    wits_pose foretold;
    wits_waypoint wall;
    assert_ok(wits_get_animation(world, guard, &animation));
    assert_ok(wits_get_trajectory(world, guard, 3, &foretold, 1));
    assert_true(is_at(foretold, -96, 0) && is_at((wits_pose){animation.arrival}, -96, 0));
    assert_true(is_at(walk(world, guard, 20), -96, 0));
    assert_true(wits_get_route(world, "wall", &wall, 1, NULL) == 1 && wall.position.x == -108);
}

TEST(a_bad_route_is_refused_and_changes_nothing)
{
    wits_world *world = test_world(YARD);
    const uint64_t before = wits_hash(world);
    assert_int_equal(set_route(world, NULL, ROUND, 2), WITS_ERROR_ARGUMENT);
    assert_int_equal(set_route(world, "wall", NULL, 2), WITS_ERROR_ARGUMENT);
    assert_int_equal(set_route(world, "wall", (wits_waypoint[]){{{NAN, 0, 0}}}, 1), WITS_ERROR_ARGUMENT);
    assert_int_equal(set_route(world, "wall", (wits_waypoint[]){ROUND[0], {.wait = -1}}, 2), WITS_ERROR_ARGUMENT);
    assert_contains(wits_world_error(world)->message, "waypoint 1 of 'wall'");
    assert_true(wits_hash(world) == before);
}

TEST(zones_lights_rooms_portals_and_objects_that_the_game_adds_are_saved)
{
    static const uint32_t kinds[] = {WITS_FIXTURE_ZONE, WITS_FIXTURE_LIGHT, WITS_FIXTURE_ROOM, WITS_FIXTURE_PORTAL,
                                     WITS_FIXTURE_OBJECT};
    const wits_pack *pack = test_pack("objects: {bench: {slots: [{at: [0, 0, 0]}]}}\n"
                                      "archetypes: {guard: {move: {}, blackboard: {inside: false},"
                                      " brain: {set: {inside: self.position.zone != none}}}}\n");
    wits_world *world = test_world_of(pack), *loaded = test_world_of(pack);
    const wits_entity guard = test_spawn(world, "guard", 0, 0);
    test_steps(world, 2);
    assert_true(test_number(world, guard, "inside") == 0);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        wits_fixture f;
        wits_fixture_defaults(&f, sizeof f);
        f.kind = kinds[i];
        f.half_size = (wits_vec3){2, 2, 2};
        f.radius = f.kind == WITS_FIXTURE_LIGHT ? 5 : 0;
        f.way = wits_name_of("bench");
        f.rooms[0] = wits_name_of("hall");
        const uint64_t before = wits_hash(world);
        const wits_handle handle = wits_add_fixture(world, &f);
        assert_true(handle != 0 && wits_hash(world) != before);
        const test_bytes save = test_save(world);
        assert_ok(wits_load(loaded, save.bytes, save.size));
        free(save.bytes);
        assert_ok(wits_get_fixture(loaded, handle, &f));
        assert_int_equal(f.kind, kinds[i]);
    }
    test_steps(loaded, 2);
    assert_true(test_number(loaded, guard, "inside") == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_that_the_game_makes_is_walked_with_its_waits),
        cmocka_unit_test(a_patrol_follows_its_route_when_that_is_replaced_and_restored),
        cmocka_unit_test(a_patrol_fails_when_its_route_is_taken_away),
        cmocka_unit_test(routes_are_in_hashes_snapshots_and_saves),
        cmocka_unit_test(routes_and_forecasts_are_relative_to_a_shifted_origin),
        cmocka_unit_test(a_bad_route_is_refused_and_changes_nothing),
        cmocka_unit_test(zones_lights_rooms_portals_and_objects_that_the_game_adds_are_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
