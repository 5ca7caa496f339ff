/* What shapes the ground while a game runs, and how agents take it. */
#include "support/meshes.h"
#include "support/stage.h"

#include "core/maths.h"
#include "wits/movement.h"

#include <stdlib.h>

static const float STEP = 1.0f / 30;

static const char *const KINDS = "archetypes:\n"
                                 "  walker:\n"
                                 "    move: {speed: 4}\n"
                                 "    blackboard: {goal: {type: place}, state: going, near: false}\n"
                                 "    brain:\n"
                                 "      - first_of:\n"
                                 "          - [{move_to: goal, partial: near}, {set: {state: arrived}}]\n"
                                 "          - {set: {state: failed}}\n"
                                 "      - idle\n";

static wits_world *world_with(const char *more)
{
    return test_world(test_format("%s%s", KINDS, more));
}

static wits_entity send(wits_world *world, const char *archetype, wits_vec3 from, wits_vec3 to)
{
    const wits_entity entity = wits_spawn(world, archetype, &(wits_pose){from});
    assert_ok(wits_set_value(world, entity, "goal", wits_place_value(to, 0)));
    return entity;
}

static void step(wits_world *world)
{
    assert_ok(wits_step(world, STEP));
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
        wits_input input;
        wits_pose pose;
        assert_ok(wits_get_input(world, e, &input));
        assert_ok(wits_get_pose(world, e, &pose));
        assert_ok(wits_motor_move(world, e, &input, STEP, &pose));
        assert_ok(wits_set_pose(world, e, &pose));
    }
}

static bool is(const wits_world *world, wits_entity entity, const char *state)
{
    return test_value(world, entity, "state").as.name == wits_name_of(state);
}

static wits_pose pose_of(const wits_world *world, wits_entity entity)
{
    wits_pose pose;
    assert_ok(wits_get_pose(world, entity, &pose));
    return pose;
}

static wits_movement movement_of(const wits_world *world, wits_entity entity)
{
    wits_movement movement;
    assert_ok(wits_get_movement(world, entity, &movement));
    return movement;
}

typedef struct journey {
    float length;
    wits_reason failure;
    uint32_t link_count;
    wits_name links[4];
} journey;

/* Plays until an agent has arrived or failed. */
static journey travel(wits_world *world, wits_entity entity)
{
    journey j = {0};
    for (int tick = 0; is(world, entity, "going"); tick++) {
        assert_true(tick < 3000);
        const wits_vec3 before = pose_of(world, entity).position;
        step(world);
        j.length += wt_distance(before, pose_of(world, entity).position);
        wits_event event;
        for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
            if (event.entity == entity && event.type == WITS_EVENT_ACTION_FAILED)
                j.failure = event.reason;
            if (event.entity == entity && event.type == WITS_EVENT_LINK_STARTED && j.link_count < 4)
                j.links[j.link_count++] = event.name;
        }
    }
    return j;
}

static float arrival(wits_world *world, const char *archetype, wits_vec3 from, wits_vec3 to)
{
    const wits_entity entity = send(world, archetype, from, to);
    const journey j = travel(world, entity);
    assert_ok(wits_despawn(world, entity));
    return j.failure ? -1 : j.length;
}

static wits_handle add_crate(wits_world *world, wits_vec3 at, wits_vec3 half)
{
    return test_add_fixture(world, test_fixture(WITS_FIXTURE_OBSTACLE, at, half, 0));
}

#define FLOOR "level:\n  boxes:\n    - {from: [0, -1, 0], to: [40, 0, 40]}\n"

/* A wall across x = 20 with a gap of 1.2 m at z = 10, and one of 4 m at z = 22. */
#define TWO_GAPS                                                                                                       \
    FLOOR "    - {from: [20, 0, 0], to: [21, 4, 9.4]}\n"                                                               \
          "    - {from: [20, 0, 10.6], to: [21, 4, 20]}\n"                                                             \
          "    - {from: [20, 0, 24], to: [21, 4, 34]}\n"

TEST(a_small_body_takes_the_gap_a_large_one_goes_round_and_a_crate_reroutes_both)
{
    wits_world *world = world_with("  giant: {extends: walker, body: {radius: 1.2, height: 3}}\n" TWO_GAPS);
    const wits_vec3 from = {10, 0, 10}, to = {30, 0, 10};
    assert_float_equal(arrival(world, "walker", from, to), 19.75, 0.1);
    assert_in_range(arrival(world, "giant", from, to), 29, 33);
    const wits_handle crate = add_crate(world, (wits_vec3){20.5f, 1, 16.5f}, (wits_vec3){1, 1, 7});
    assert_in_range(arrival(world, "walker", from, to), 50, 56);
    assert_in_range(arrival(world, "giant", from, to), 52, 58);
    assert_ok(wits_remove(world, crate));
    assert_float_equal(arrival(world, "walker", from, to), 19.75, 0.1);
}

TEST(only_those_whom_a_change_concerns_replan)
{
    wits_world *world = world_with(FLOOR);
    const wits_entity blocked = send(world, "walker", (wits_vec3){2, 0, 10}, (wits_vec3){38, 0, 10});
    const wits_entity beside = send(world, "walker", (wits_vec3){2, 0, 13}, (wits_vec3){38, 0, 13});
    const wits_entity far = send(world, "walker", (wits_vec3){2, 0, 35}, (wits_vec3){38, 0, 35});
    step(world);
    const wits_handle crate = add_crate(world, (wits_vec3){20, 1, 9}, (wits_vec3){1, 1, 3});
    step(world);
    assert_int_equal(movement_of(world, blocked).searches, 2);
    assert_int_equal(movement_of(world, beside).searches + movement_of(world, far).searches, 2);
    assert_true(wits_get_path(world, blocked, NULL, 0) > 1);
    assert_ok(wits_remove(world, crate));
    step(world);
    assert_int_equal(wits_get_path(world, blocked, NULL, 0), 1);
    assert_int_equal(movement_of(world, far).searches, 1);
}

TEST(a_crate_that_is_low_high_or_over_is_no_obstacle)
{
    wits_world *world = world_with(FLOOR);
    add_crate(world, (wits_vec3){10, 0.2f, 20}, (wits_vec3){1, 0.2f, 30});
    add_crate(world, (wits_vec3){20, 3, 20}, (wits_vec3){1, 1, 30});
    wits_fixture brief = test_fixture(WITS_FIXTURE_OBSTACLE, (wits_vec3){30, 1, 20}, (wits_vec3){1, 1, 30}, 0);
    brief.lasts = 1;
    test_add_fixture(world, brief);
    assert_true(arrival(world, "walker", (wits_vec3){2, 0, 20}, (wits_vec3){38, 0, 20}) < 0);
    test_steps(world, 11);
    assert_float_equal(arrival(world, "walker", (wits_vec3){2, 0, 20}, (wits_vec3){38, 0, 20}), 35.75, 0.1);
}

TEST(one_who_has_a_crate_dropped_on_it_walks_out)
{
    wits_world *world = world_with(FLOOR);
    const wits_entity walker = send(world, "walker", (wits_vec3){10, 0, 10}, (wits_vec3){30, 0, 10});
    add_crate(world, (wits_vec3){10.5f, 1, 10}, (wits_vec3){1.5f, 1, 2});
    for (int i = 0; i < 20; i++) {
        step(world);
        assert_true(wt_length(pose_of(world, walker).velocity) < 4.4f);
    }
    assert_int_equal(travel(world, walker).failure, WITS_REASON_NONE);
}

TEST(an_obstacle_goes_with_its_owner_and_ends_with_it)
{
    wits_world *world = world_with("  cart: {body: {solid: false}}\n" TWO_GAPS);
    const wits_entity cart = test_spawn(world, "cart", 5, 30);
    wits_fixture load = test_fixture(WITS_FIXTURE_OBSTACLE, (wits_vec3){0, 1, 0}, (wits_vec3){0, 0, 0}, 1);
    load.owner = cart;
    test_add_fixture(world, load);
    const wits_vec3 from = {10, 0, 10}, to = {30, 0, 10};
    assert_true(arrival(world, "walker", from, to) < 20);
    test_put(world, cart, 20, 10);
    assert_true(arrival(world, "walker", from, to) > 28);
    assert_ok(wits_despawn(world, cart));
    assert_true(arrival(world, "walker", from, to) < 20);
}

TEST(each_archetype_prices_the_ground_for_itself)
{
    wits_world *world = world_with("  wader: {extends: walker, move: {costs: {bog: 1}}}\n"
                                   "  dandy: {extends: walker, move: {never: bog}}\n" FLOOR
                                   "  areas: [{kind: bog, cost: 4, from: [10, 0, 15], to: [30, 0, 25]}]\n");
    const wits_vec3 from = {5, 0, 20}, to = {35, 0, 20}, inside = {20, 0, 20};
    assert_float_equal(arrival(world, "wader", from, to), 29.75, 0.1);
    assert_float_equal(arrival(world, "walker", from, to), 33.9, 0.3);
    assert_float_equal(arrival(world, "dandy", from, to), 33.9, 0.3);
    assert_true(arrival(world, "walker", from, inside) > 0 && arrival(world, "dandy", from, inside) < 0);
}

#define ROOFS                                                                                                          \
    "level:\n  boxes:\n    - {from: [0, -1, 0], to: [30, 0, 10]}\n"                                                    \
    "    - {from: [5, 0, 0], to: [12, 2, 10]}\n    - {from: [14, 0, 0], to: [20, 2, 10]}\n"

TEST(generated_links_suit_what_each_walker_can_do)
{
    wits_world *world = world_with("  jumper: {extends: walker, move: {jump: 2.5}}\n"
                                   "  hopper: {extends: walker, move: {jump: 1.2}}\n"
                                   "  ape: {extends: walker, move: {climb: 2.2, drop: 2.2, jump: 2.5}}\n"
                                   "  faller: {extends: walker, move: {drop: 2.2}}\n" ROOFS);
    const wits_vec3 west = {2, 0, 5}, first = {8, 2, 5}, second = {17, 2, 5}, east = {28, 0, 5};
    assert_true(arrival(world, "jumper", first, second) > 0 && arrival(world, "jumper", second, east) < 0);
    assert_true(arrival(world, "hopper", first, second) < 0 && arrival(world, "walker", first, second) < 0);
    assert_true(arrival(world, "faller", second, east) > 0 && arrival(world, "faller", east, second) < 0);
    const journey j = travel(world, send(world, "ape", west, east));
    assert_int_equal(j.link_count, 3);
    assert_name(j.links[0], "climb");
    assert_name(j.links[1], "jump");
    assert_name(j.links[2], "drop");
}

TEST(no_link_is_generated_through_a_wall)
{
    wits_world *world = world_with("  ape: {extends: walker, move: {climb: 2.2, drop: 2.2, jump: 3}}\n" ROOFS
                                   "    - {from: [12.9, 0, -5], to: [13.1, 9, 15]}\n");
    assert_true(arrival(world, "ape", (wits_vec3){8, 2, 5}, (wits_vec3){17, 2, 5}) < 0);
}

#define LADDER ROOFS "  links: [{name: rungs, kind: ladder, from: [4.4, 0, 5], to: [5.6, 2, 5]}]\n"

static wits_movement await_link(wits_world *world, wits_entity entity)
{
    for (int tick = 0; movement_of(world, entity).progress != WITS_CROSSING; tick++) {
        assert_true(tick < 300);
        step(world);
    }
    return movement_of(world, entity);
}

TEST(the_game_is_told_of_a_link_and_may_carry_the_body_itself)
{
    wits_world *world = world_with(LADDER);
    const wits_entity walker = send(world, "walker", (wits_vec3){1, 0, 5}, (wits_vec3){10, 2, 5});
    const wits_movement movement = await_link(world, walker);
    wits_event event;
    assert_int_equal(test_count_events(world, WITS_EVENT_LINK_STARTED, &event), 1);
    assert_name(event.name, "ladder");
    assert_true(wt_distance(event.value.as.place.point, (wits_vec3){5.6f, 2, 5}) < 0.05f);
    assert_true(movement.link_fixture == wits_find_fixture(world, "rungs") && movement.link == event.name);
    for (int i = 1; i <= 40; i++) {
        assert_int_equal(test_count_events(world, WITS_EVENT_LINK_ENDED, NULL), 0);
        test_pose(world, walker, i < 40 ? (wits_vec3){4.4f, 0.05f * (float)i, 5} : (wits_vec3){6.1f, 2, 5}, 90);
        test_steps(world, 1);
    }
    assert_int_equal(test_count_events(world, WITS_EVENT_LINK_ENDED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_NONE);
    assert_int_equal(travel(world, walker).failure, WITS_REASON_NONE);
}

TEST(a_link_that_the_game_ignores_fails_the_move_and_one_switched_off_is_not_taken)
{
    wits_world *world = world_with(LADDER);
    const wits_entity walker = send(world, "walker", (wits_vec3){1, 0, 5}, (wits_vec3){10, 2, 5});
    await_link(world, walker);
    wits_event event;
    assert_int_equal(test_await(world, 200, walker, WITS_EVENT_ACTION_FAILED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_STUCK);
    assert_ok(wits_switch_fixture(world, wits_find_fixture(world, "rungs"), false));
    assert_int_equal(travel(world, send(world, "walker", (wits_vec3){1, 0, 2}, (wits_vec3){10, 2, 5})).failure,
                     WITS_REASON_UNREACHABLE);
}

TEST(a_crossing_is_finished_although_its_action_is_not)
{
    wits_world *world =
        world_with("  fickle: {extends: walker, brain: [{move_to: goal, until: self.crossing}, idle]}\n" LADDER);
    const wits_entity fickle = send(world, "fickle", (wits_vec3){1, 0, 5}, (wits_vec3){10, 2, 5});
    for (int i = 0; i < 120; i++)
        step(world);
    assert_true(wt_distance(pose_of(world, fickle).position, (wits_vec3){5.6f, 2, 5}) < 0.31f);
}

#define DOORS(keys)                                                                                                    \
    TWO_GAPS "  portals: [{name: door, from: [20.4, 0, 9.4], to: [20.6, 2.2, 10.6], shut: true, " keys "}]\n"

TEST(a_shut_door_is_waited_at_and_a_locked_one_is_gone_round)
{
    const wits_vec3 from = {10, 0, 10}, to = {30, 0, 10};
    assert_true(arrival(world_with(DOORS("locked: true")), "walker", from, to) > 28);
    wits_world *world = world_with("  beast: {extends: walker, move: {never: door}}\n" DOORS("blocks: true"));
    assert_true(arrival(world, "beast", from, to) > 28);
    const wits_entity ignored = send(world, "walker", from, to);
    assert_int_equal(travel(world, ignored).failure, WITS_REASON_SHUT);
    assert_true(pose_of(world, ignored).position.x < 20);
    assert_ok(wits_despawn(world, ignored));
    const wits_entity walker = send(world, "walker", from, to);
    assert_ok(wits_switch_fixture(world, await_link(world, walker).link_fixture, false));
    const journey rest = travel(world, walker);
    assert_true(rest.failure == WITS_REASON_NONE && rest.length < 11 && rest.link_count == 0);
}

TEST(a_partial_move_ends_at_the_nearest_ground)
{
    wits_world *world = world_with(ROOFS);
    const wits_entity walker = send(world, "walker", (wits_vec3){1, 0, 2}, (wits_vec3){8, 2, 7});
    assert_ok(wits_set_bool(world, walker, "near", true));
    assert_int_equal(travel(world, walker).failure, WITS_REASON_NONE);
    assert_true(wt_distance(pose_of(world, walker).position, (wits_vec3){4.6f, 0, 7}) < 0.4f);
}

static wits_handle add_square(wits_world *world, float x, const char *archetype)
{
    static test_faces faces;
    faces = (test_faces){0};
    test_add_rectangle(&faces, x, 0, x + 10, 10, 0);
    wits_tile tile;
    wits_tile_defaults(&tile, sizeof tile);
    tile.archetype = archetype;
    tile.polygons = test_polygons(&faces);
    return wits_add_tile(world, &tile);
}

TEST(tiles_stream_in_and_out_under_a_walker)
{
    wits_world *world = world_with("  giant: {extends: walker, body: {radius: 1}}\nlevel: {streamed: true}\n");
    const wits_vec3 from = {1, 0, 5}, to = {29, 0, 5};
    assert_int_equal(travel(world, send(world, "walker", (wits_vec3){1, 0, 1}, to)).failure,
                     WITS_REASON_START_OFF_MESH);
    assert_true(add_square(world, 0, NULL) && add_square(world, 20, NULL));
    assert_true(arrival(world, "walker", from, to) < 0);
    const wits_handle middle = add_square(world, 10, "walker");
    assert_true(arrival(world, "giant", from, to) < 0);
    assert_float_equal(arrival(world, "walker", from, to), 27.75, 0.1);
    const wits_entity walker = send(world, "walker", from, to);
    step(world);
    test_bytes snapshot = test_snapshot(world), save = test_save(world);
    assert_ok(wits_remove(world, middle));
    const journey cut_off = travel(world, walker);
    assert_true(cut_off.failure == WITS_REASON_UNREACHABLE && cut_off.length < 1);
    assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    assert_int_equal(travel(world, walker).failure, WITS_REASON_NONE);
    const uint64_t hash = wits_hash(world);
    wits_world *other = test_world_of(wits_world_get_info(world).pack);
    assert_ok(wits_load(other, save.bytes, save.size));
    travel(other, walker);
    assert_int_equal(wits_hash(other), hash);
    free(snapshot.bytes);
    free(save.bytes);
}

TEST(a_bad_tile_is_refused_and_changes_nothing)
{
    wits_world *world = world_with("level: {streamed: true}\n");
    const uint64_t hash = wits_hash(world);
    assert_false(add_square(world, NAN, NULL));
    assert_contains(wits_world_error(world)->message, "polygon 0");
    assert_false(add_square(world, 0, "wlaker"));
    assert_contains(wits_world_error(world)->message, "wlaker");
    assert_int_equal(wits_hash(world), hash);
}

TEST(the_game_s_own_navmesh_is_walked_as_it_is)
{
    test_write("own.obj", "v 0 0 0\nv 0 0 10\nv 1 0 10\nv 1 0 0\nv 1 0 9\nv 10 0 10\nv 10 0 9\nf 1 2 3 4\nf 5 3 6 7\n");
    wits_world *world = world_with("level: {navmesh: own.obj}\n");
    assert_float_equal(arrival(world, "walker", (wits_vec3){1, 0, 0}, (wits_vec3){10, 0, 9}), 17.75, 0.1);
}

TEST(a_deck_is_walked_while_its_ship_turns_and_rolls)
{
    wits_world *world = world_with("meshes: {hull: {walkable: true, boxes: [{from: [-3, -1, -8], to: [3, 0, 8]}]}}\n"
                                   "level:\n  decks: [{frame: 2, mesh: hull}]\n"
                                   "  obstacles: [{frame: 2, from: [-3, 0, -1], to: [1, 1, 1]}]\n");
    const wits_entity hand = wits_spawn(world, "walker", &(wits_pose){{-2, 0, -7}, .frame = 2});
    assert_ok(wits_set_value(world, hand, "goal", wits_place_value((wits_vec3){-2, 0, 7}, 2)));
    float widest = 0;
    int tick = 0;
    for (; is(world, hand, "going"); tick++) {
        const float t = (float)tick * STEP;
        assert_ok(wits_set_frame(world, 2, (wits_vec3){100 + 9 * t, wt_sin(200 * t), 0}, wits_heading_direction(40 * t),
                                 (wits_vec3){0.2f * wt_sin(150 * t), 1, 0}));
        step(world);
        const wits_pose pose = pose_of(world, hand);
        assert_true(pose.frame == 2 && fabsf(pose.position.y) < 0.01f && tick < 130);
        widest = wt_max(widest, pose.position.x);
    }
    assert_true(is(world, hand, "arrived") && widest > 1.35f && movement_of(world, hand).searches == 1);
}

TEST(inputs_keep_within_the_limits_of_speed_acceleration_and_turning)
{
    wits_world *world =
        world_with("  cart: {extends: walker, move: {acceleration: 3, turn_rate: 90, strafes: false}}\n" TWO_GAPS);
    const wits_entity cart = send(world, "cart", (wits_vec3){15, 0, 18}, (wits_vec3){24, 0, 16});
    wits_movement last = {0};
    float fastest = 0;
    for (int tick = 0; is(world, cart, "going"); tick++) {
        assert_true(tick < 600);
        step(world);
        const wits_movement now = movement_of(world, cart);
        assert_true(now.speed <= 4.001f && now.speed - last.speed <= 3 * STEP + 1e-4f &&
                    last.speed - now.speed <= 3 * STEP + 1e-4f);
        assert_true(now.speed < 0.1f || last.speed < 0.1f || fabsf(now.turn_rate) <= 91);
        fastest = wt_max(fastest, now.speed);
        last = now;
    }
    assert_true(is(world, cart, "arrived") && fastest > 3);
}

/* The animation sets the speed and turns the body, and knows nothing of the mesh. */
TEST(a_body_moved_by_root_motion_arrives)
{
    wits_world *world = world_with(TWO_GAPS);
    const wits_entity walker = send(world, "walker", (wits_vec3){10, 0, 15}, (wits_vec3){30, 0, 15});
    wits_pose pose = pose_of(world, walker);
    for (int tick = 0; is(world, walker, "going"); tick++) {
        wits_input input;
        assert_true(tick < 900 && !wits_geometry_blocks(wits_pack_geometry(wits_world_get_info(world).pack),
                                                        (wits_vec3){pose.position.x, 5, pose.position.z},
                                                        (wits_vec3){pose.position.x, 1, pose.position.z}));
        assert_ok(wits_step(world, STEP));
        assert_ok(wits_get_input(world, walker, &input));
        pose.forward = wt_unit(wt_along(pose.forward, input.look, 0.5f));
        pose.velocity = wt_scale(pose.forward, wt_length(input.move) * (2 + wt_sin(24 * (float)tick)));
        pose.position = wt_along(pose.position, pose.velocity, STEP);
        assert_ok(wits_set_pose(world, walker, &pose));
    }
    assert_true(is(world, walker, "arrived"));
}

TEST(right_of_way_decides_who_backs_out_of_a_passage)
{
    for (int lord_first = 0; lord_first < 2; lord_first++) {
        wits_world *world =
            world_with("  lord: {extends: walker, move: {right_of_way: 5}}\n" FLOOR
                       "    - {from: [15, 0, 0], to: [25, 3, 19.4]}\n    - {from: [15, 0, 20.6], to: [25, 3, 40]}\n");
        const wits_vec3 west = {12, 0, 20}, east = {28, 0, 20};
        const wits_entity one = send(world, lord_first ? "lord" : "walker", west, east);
        const wits_entity two = send(world, lord_first ? "walker" : "lord", east, west);
        assert_true(travel(world, lord_first ? one : two).length < 17);
        assert_int_equal(travel(world, lord_first ? two : one).failure, WITS_REASON_NONE);
    }
}

TEST(an_idler_steps_aside_for_a_player_unless_it_stands_firm)
{
    for (int firm = 0; firm < 2; firm++) {
        wits_world *world = world_with(test_format(
            "  idler: {move: {yields: %s}, brain: idle}\n  player: {body: {}}\n" FLOOR, firm ? "false" : "true"));
        const wits_entity idler = test_spawn(world, "idler", 10, 10), player = test_spawn(world, "player", 7, 10);
        for (int tick = 0; tick < 90; tick++) {
            assert_ok(wits_set_pose(world, player,
                                    &(wits_pose){{7 + 1.5f * STEP * (float)tick, 0, 10}, .velocity = {1.5f, 0, 0}}));
            step(world);
        }
        assert_true(firm ? pose_of(world, idler).position.z == 10
                         : fabsf(pose_of(world, idler).position.z - 10) > 0.75f);
    }
}

TEST(a_stranger_is_avoided_only_once_it_is_seen_or_felt)
{
    for (int sighted = 0; sighted < 2; sighted++) {
        wits_world *world = world_with(test_format("  guard: {extends: walker, faction: watch, senses: [%s]}\n"
                                                   "  thief: {faction: thieves, body: {}}\n"
                                                   "factions: {watch: {hostile: thieves}, thieves: {}}\n" FLOOR,
                                                   sighted ? "{sight: {}}" : ""));
        const wits_entity guard = send(world, "guard", (wits_vec3){10, 0, 5}, (wits_vec3){10, 0, 20});
        test_spawn(world, "thief", 10.1f, 12);
        while (pose_of(world, guard).position.z < 10.6f)
            step(world);
        assert_int_equal(pose_of(world, guard).position.x != 10, sighted);
        assert_int_equal(travel(world, guard).failure, WITS_REASON_NONE);
    }
}

TEST(five_hundred_on_one_spot_spread_out)
{
    wits_world *world = world_with("  idler: {move: {}, brain: idle}\n" FLOOR);
    wits_entity all[500];
    for (int i = 0; i < 500; i++)
        all[i] = test_spawn(world, "idler", 20, 20);
    for (int tick = 0; tick < 900; tick++)
        step(world);
    float least = 1;
    for (int i = 0; i < 500; i++)
        for (int k = 0; k < i; k++)
            least = wt_min(least, wt_distance(pose_of(world, all[i]).position, pose_of(world, all[k]).position));
    assert_float_equal(least, 0.8, 0.1);
}

TEST(pursuit_cuts_a_runner_off_sooner_than_chasing_does)
{
    static const char *const actions[] = {"{pursue: runner, lead: 9}", "{move_to: runner.position, within: 1}"};
    float took[2];
    for (int i = 0; i < 2; i++) {
        sandbox *game =
            test_scenario(test_format("archetypes:\n  hare: {move: {speed: 3}, brain: {move_to: [200, 0, 20]}}\n"
                                      "  hound: {omniscient: true, move: {speed: 4}, blackboard: {took: 0}, brain: "
                                      "[%s, {set: {took: time}}, idle]}\n"
                                      "cast: {runner: {archetype: hare, at: [0, 0, 20]}, hound: {archetype: hound}}\n"
                                      "run: {duration: 15s}\nexpect: [{at_end: hound.took > 0}]\n",
                                      actions[i]));
        took[i] = test_number(sandbox_world(game), test_actor(game, "hound")->entity, "took");
    }
    assert_true(took[0] < 0.8f * took[1]);
}

TEST(pursuit_ends_as_soon_as_a_runner_is_within_reach)
{
    for (int rate = 30; rate <= 60; rate += 10)
        test_scenario(test_format("events: {caught: }\n"
                                  "archetypes:\n  hare: {move: {speed: 3}, brain: {move_to: [200, 0, 20]}}\n"
                                  "  hound: {omniscient: true, move: {speed: 4}, brain: "
                                  "[{pursue: runner, lead: 9}, {emit: caught}, idle]}\n"
                                  "cast: {runner: {archetype: hare, at: [0, 0, 20]}, hound: {archetype: hound}}\n"
                                  "run: {duration: 8s, rate: %d}\nexpect: [happens: hound emits caught]\n",
                                  rate));
}

TEST(one_flees_round_a_corner_and_fails_when_cornered)
{
    test_scenario(
        "events: {safe: }\n"
        "archetypes: {hen: {move: {}, brain: [{flee: [2, 0, 1], distance: 12}, {emit: safe}, idle]}}\n"
        "level:\n  boxes:\n    - {from: [0, -1, 0], to: [8, 0, 2]}\n    - {from: [6, -1, 0], to: [8, 0, 20]}\n"
        "    - {from: [0, -1, -4], to: [4, 0, -2]}\n"
        "cast: {free: {archetype: hen, at: [4, 0, 1]}, penned: {archetype: hen, at: [2, 0, -3]}}\n"
        "run: {duration: 8s}\n"
        "expect: [{happens: free emits safe}, {happens: penned cannot flee}, {never_happens: penned emits safe}]\n");
}

TEST(a_slip_in_the_ground_s_data_is_reported_where_it_is)
{
    static const char *const cases[][2] = {
        {"  w: {move: {never: ladedr}}\n" LADDER, "did you mean 'ladder'"},
        {"  w: {move: {costs: {door: 0}}}\n", "test.yaml:10:"},
        {"  w: {move: {right_of_way: 900}}\n", "test.yaml:10:"},
        {"  w: {move: {}, brain: {follow: target, shape: wegde}}\n", "did you mean 'wedge'"},
        {FLOOR "  links: [{kind: rope, from: [1, 0, 1], to: [1, 9, 1]}]\n", "over 1 m from any walkable ground"},
        {FLOOR "  areas: [{kind: bog}]\n", "needs either 'from' and 'to'"},
        {"meshes: {hull: {boxes: [{from: [0, 0, 0], to: [9, 1, 9]}]}}\nlevel: {decks: [{frame: 1, mesh: hull}]}\n",
         "'walkable: true'"},
        {"cast: {hand: {archetype: walker, frame: 3}}\n", "no deck with this frame"},
        {"level: {navmesh: absent.obj}\n", "absent.obj"},
        {"  titan: {move: {}, body: {radius: 30}}\n" FLOOR, "for 'titan'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(test_faults(test_cook(NULL, test_format("%s%s", KINDS, cases[i][0]))), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_body_takes_the_gap_a_large_one_goes_round_and_a_crate_reroutes_both),
        cmocka_unit_test(only_those_whom_a_change_concerns_replan),
        cmocka_unit_test(a_crate_that_is_low_high_or_over_is_no_obstacle),
        cmocka_unit_test(one_who_has_a_crate_dropped_on_it_walks_out),
        cmocka_unit_test(an_obstacle_goes_with_its_owner_and_ends_with_it),
        cmocka_unit_test(each_archetype_prices_the_ground_for_itself),
        cmocka_unit_test(generated_links_suit_what_each_walker_can_do),
        cmocka_unit_test(no_link_is_generated_through_a_wall),
        cmocka_unit_test(the_game_is_told_of_a_link_and_may_carry_the_body_itself),
        cmocka_unit_test(a_link_that_the_game_ignores_fails_the_move_and_one_switched_off_is_not_taken),
        cmocka_unit_test(a_crossing_is_finished_although_its_action_is_not),
        cmocka_unit_test(a_shut_door_is_waited_at_and_a_locked_one_is_gone_round),
        cmocka_unit_test(a_partial_move_ends_at_the_nearest_ground),
        cmocka_unit_test(tiles_stream_in_and_out_under_a_walker),
        cmocka_unit_test(a_bad_tile_is_refused_and_changes_nothing),
        cmocka_unit_test(the_game_s_own_navmesh_is_walked_as_it_is),
        cmocka_unit_test(a_deck_is_walked_while_its_ship_turns_and_rolls),
        cmocka_unit_test(inputs_keep_within_the_limits_of_speed_acceleration_and_turning),
        cmocka_unit_test(a_body_moved_by_root_motion_arrives),
        cmocka_unit_test(right_of_way_decides_who_backs_out_of_a_passage),
        cmocka_unit_test(an_idler_steps_aside_for_a_player_unless_it_stands_firm),
        cmocka_unit_test(a_stranger_is_avoided_only_once_it_is_seen_or_felt),
        cmocka_unit_test(five_hundred_on_one_spot_spread_out),
        cmocka_unit_test(pursuit_cuts_a_runner_off_sooner_than_chasing_does),
        cmocka_unit_test(pursuit_ends_as_soon_as_a_runner_is_within_reach),
        cmocka_unit_test(one_flees_round_a_corner_and_fails_when_cornered),
        cmocka_unit_test(a_slip_in_the_ground_s_data_is_reported_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
