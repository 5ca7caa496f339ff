/* One way to move in every medium; ships; flyers; and why a trip cannot be made. */
#include "support/voyages.h"

#include <math.h>
#include <string.h>

/* An island with a plateau, in a sea with a shoal to its east. */
static const char COAST[] = "level:\n"
                            "  water: 0\n"
                            "  boxes:\n"
                            "    - {from: [-70, -13, -70], to: [70, -12, 70]}\n"
                            "    - {from: [-12, -12, -12], to: [12, 2, 12]}\n"
                            "    - {from: [-3, 2, -3], to: [3, 9, 3]}\n"
                            "    - {from: [30, -12, -15], to: [60, -2, 15]}\n";
static const char SWIMMER[] = "move: {medium: water, speed: 6}, body: {height: 0.6}";
static const char SHIP[] =
    "move: {medium: surface, speed: 5, draught: 3, turning_circle: 20}, body: {radius: 2, height: 5}";
static const char DRONE[] = "move: {medium: air, speed: 6}, body: {height: 0.5}";

TEST(one_tree_drives_a_walker_a_swimmer_a_ship_and_a_flyer)
{
    test_scenario(
        test_format("%s"
                    "archetypes:\n"
                    "  mover:\n"
                    "    abstract: true\n"
                    "    params: {goal: place}\n"
                    "    brain: [{move_to: goal}, {name: there, wander: {radius: 6}}, {flee: {from: goal, distance: "
                    "8}}, {name: away, do: idle}]\n"
                    "  walker: {extends: mover, move: {speed: 3}}\n"
                    "  swimmer: {extends: mover, %s}\n"
                    "  ship: {extends: mover, %s}\n"
                    "  flyer: {extends: mover, %s}\n"
                    "cast:\n"
                    "  w: {archetype: walker, at: [0, 2, -8], set: {goal: [0, 2, 8]}}\n"
                    "  s: {archetype: swimmer, at: [0, -6, -30], set: {goal: [0, -8, 30]}}\n"
                    "  b: {archetype: ship, at: [-5, 0, -45], set: {goal: [-5, 0, 45]}}\n"
                    "  f: {archetype: flyer, at: [0, 5, -20], set: {goal: [0, 5, 20]}}\n"
                    "run: {duration: 70s}\n"
                    "expect:\n"
                    "  - that: distance(w.position, [0, 2, 8]) < 0.5\n"
                    "  - that: distance(s.position, [0, -8, 30]) < 1\n"
                    "  - that: distance(b.position, [-5, 0, 45]) < 1\n"
                    "  - that: distance(f.position, [0, 5, 20]) < 0.5\n"
                    "  - at_end: w.doing('away') and s.doing('away') and b.doing('away') and f.doing('away')\n"
                    "  - {never_happens: s scrapes}\n"
                    "  - {never_happens: b scrapes}\n"
                    "  - {never_happens: f scrapes}\n",
                    COAST, SWIMMER, SHIP, DRONE));
}

TEST(every_craft_patrols_and_follows)
{
    const char *const kinds[] = {SWIMMER, SHIP, DRONE};
    for (int i = 0; i < 3; i++) {
        const int y = 5 * i - 5;
        test_scenario(test_format(
            "routes: {line: {mode: once, points: [[0, %d, 40], [40, %d, 100], [40, %d, 400]]}}\n"
            "archetypes: {craft: {%s}}\n"
            "cast:\n"
            "  a: {archetype: craft, at: [0, %d, 0], script: {patrol: {route: line, pace: 0.6}}}\n"
            "  b: {archetype: craft, at: [-15, %d, -20], script: {follow: {who: a, shape: column, spacing: 12}}}\n"
            "run: {duration: 80s}\n"
            "expect:\n"
            "  - that: distance(a.position, [40, %d, 100]) < 2\n"
            "  - {always: 'distance(a.position, b.position) > 9 and distance(a.position, b.position) < 15', after: "
            "65s}\n"
            "  - {never_happens: b jitters}\n",
            y, y, y, kinds[i], y, y, y));
    }
}

TEST(a_trip_that_cannot_be_made_fails_at_once_with_its_reason)
{
    static const struct {
        const char *keys, *steps;
        wits_vec3 start;
        wits_reason reason;
    } cases[] = {
        {SWIMMER, "{move_to: [8, 2, 8]}", {0, -5, -30}, WITS_REASON_DRY},
        {SHIP, "{move_to: [8, 2, 8]}", {0, 0, -40}, WITS_REASON_DRY},
        {SWIMMER, "{move_to: [0, -6, 0]}", {0, -5, -30}, WITS_REASON_BURIED},
        {DRONE, "{move_to: [0, 5, 0]}", {0, 5, -30}, WITS_REASON_BURIED},
        {SHIP, "{move_to: [45, 0, 0]}", {0, 0, -40}, WITS_REASON_TOO_LARGE},
        {SHIP, "{move_to: [0, 0, -40]}", {45, 0, 0}, WITS_REASON_STRANDED},
        {"move: {medium: water}, body: {radius: 2, height: 14}",
         "{move_to: [40, -8, 40]}",
         {0, -12, -30},
         WITS_REASON_STRANDED},
        {DRONE, "{land: [0, 5, -40]}", {0, 5, -30}, WITS_REASON_NO_GROUND},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_voyage v = test_voyage_of(cases[i].keys, cases[i].steps, COAST, cases[i].start);
        test_sail_to_end(&v, 0.2f);
        assert_string_equal(wits_reason_text(v.failure), wits_reason_text(cases[i].reason));
    }
    test_voyage near =
        test_voyage_of(SWIMMER, "{move_to: {to: [0, 2, -9], partial: true}}", COAST, (wits_vec3){0, -5, -40});
    test_sail_to_end(&near, 20);
    assert_int_equal(near.failure, 0);
    assert_between(near.pose.position.z, -18, -12.4);
}

TEST(a_body_that_the_game_holds_still_gives_up)
{
    static const char *const brains[] = {"{move_to: [0, 5, 50]}}}",
                                         "take_off}}\nlevel: {boxes: [{from: [-9, -1, -9], to: [9, 0, 9]}]}"};
    for (int k = 0; k < 2; k++) {
        wits_world *world = test_world(
            test_format("archetypes: {it: {move: {medium: air, speed: 'if(self.flying, 6, 2)'}, brain: %s", brains[k]));
        test_spawn(world, "it", 0, 0);
        wits_event failure;
        for (int i = 0; test_count_events(world, WITS_EVENT_ACTION_FAILED, &failure) == 0; i++) {
            assert_between(i, 0, 300);
            test_steps(world, 1);
        }
        assert_int_equal(failure.reason, WITS_REASON_STUCK);
    }
}

TEST(a_ship_answers_only_to_helm_and_sail_and_keeps_to_its_turning_circle)
{
    test_voyage v = test_voyage_of(SHIP, "{move_to: [0, 0, 30]}, {move_to: [-4, 0, 25]}", "", (wits_vec3){0, 0, 0});
    test_sail_to_end(&v, 80);
    assert_between(test_distance(v.pose.position, (wits_vec3){-4, 0, 25}), 0, 3.6);
    float hardest = 0;
    for (const test_fix *f = v.fixes + 2; f < v.fixes + v.count; f++) {
        assert_between(f->input.sail, 0, 1);
        assert_between(fabsf(f->turn_rate) / 57.3f, 0, fmaxf(f->speed, 1) / 10 * 1.05f + 0.02f);
        hardest = fmaxf(hardest, fabsf(f->input.helm));
    }
    assert_between(hardest, 0.9, 1);
    wits_pose pose = {.forward = {0, 0, 1}, .velocity = {0, 0, 5}};
    float widest = 0;
    for (int i = 0; i < 400; i++) {
        assert_ok(
            wits_motor_move(v.world, v.entity, &(wits_input){.move = {-1, 0, 0}, .helm = 1, .sail = 1}, 0.05f, &pose));
        widest = fmaxf(widest, pose.position.x);
    }
    assert_between(widest, 19.8, 20.2);
    assert_int_equal(wits_motor_move(v.world, v.entity, &(wits_input){.helm = NAN}, 0.05f, &pose), WITS_ERROR_ARGUMENT);
}

TEST(ships_and_fixed_wings_reach_goals_inside_their_turning_circles)
{
    const char *const kinds[] = {SHIP, "move: {medium: air, speed: 12, min_speed: 8, turn_rate: 45}"};
    for (int i = 0; i < 2 * 16; i++) {
        const wits_vec3 goal = {(float)(i / 2 % 4) * 5 + 2, 0, (float)(i >> 3) * 6 - 10};
        test_voyage v =
            test_voyage_of(kinds[i % 2], test_format("{move_to: [%g, 0, %g]}", (double)goal.x, (double)goal.z), "",
                           (wits_vec3){0, 0, 0});
        test_sail_to_end(&v, 35);
        assert_int_equal(v.failure, 0);
        assert_between(test_distance(v.pose.position, goal), 0, 4.7);
    }
}

TEST(a_ship_runs_down_another)
{
    test_scenario(test_format("archetypes: {ship: {%s}}\n"
                              "cast:\n"
                              "  a: {archetype: ship, facing: 90, script: {move_to: {to: [300, 0, 0], pace: 0.5}}}\n"
                              "  b: {archetype: ship, at: [0, 0, 40], script: [{pursue: {who: a, within: 12}}, {name: "
                              "alongside, do: idle}]}\n"
                              "run: {duration: 50s}\n"
                              "expect: [{happens: b starts alongside}, {that: 'distance(a.position, b.position) < "
                              "13'}, {never_happens: a overlaps b}]\n",
                              SHIP));
}

TEST(a_steady_step_allocates_nothing)
{
    test_memory memory = {0};
    const wits_pack *pack = test_open(test_cook("scenarios/reef.yaml", NULL));
    sandbox *game = sandbox_create(&(sandbox_def){pack, 1, .allocator = test_allocator(&memory)}, &(wits_error){0});
    test_play(game, 60);
    const size_t calls = memory.calls;
    test_play(game, 660);
    const size_t later = memory.calls;
    sandbox_destroy(game);
    assert_int_equal(later, calls);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(a_deep_ship_goes_round_the_shoal_that_a_skiff_crosses)
{
    test_voyage ship = test_voyage_of(SHIP, "{move_to: [48, 0, 45]}", COAST, (wits_vec3){48, 0, -50});
    test_voyage skiff = test_voyage_of("move: {medium: surface, speed: 5, draught: 0.5}", "{move_to: [48, 0, 45]}",
                                       COAST, (wits_vec3){48, 0, -50});
    test_sail_to_end(&ship, 60);
    test_sail_to_end(&skiff, 60);
    assert_true(ship.done && skiff.done);
    assert_between(test_nearest(&skiff, 48, 0), 0, 0.5);
    for (const test_fix *f = ship.fixes; f < ship.fixes + ship.count; f++)
        assert_true(fabsf(f->at.x - 45) > 17 || fabsf(f->at.z) > 17);
}

TEST(ships_that_meet_keep_clear_of_each_other)
{
    test_scenario(test_format(
        "archetypes: {ship: {%s, params: {goal: place}, brain: [{move_to: goal}, {name: moored, do: idle}]}}\n"
        "cast:\n"
        "  a: {archetype: ship, at: [0, 0, -50], set: {goal: [0, 0, 50]}}\n"
        "  b: {archetype: ship, at: [0, 0, 50], facing: 180, set: {goal: [0, 0, -50]}}\n"
        "  c: {archetype: ship, at: [-50, 0, 0], facing: 90, set: {goal: [50, 0, 0]}}\n"
        "run: {duration: 50s}\n"
        "expect:\n"
        "  - {never_happens: a overlaps b}\n"
        "  - {never_happens: a overlaps c}\n"
        "  - {never_happens: b overlaps c}\n"
        "  - at_end: a.doing('moored') and b.doing('moored') and c.doing('moored')\n",
        SHIP));
}

TEST(a_flyer_crosses_a_ridge_with_clearance_and_closes_on_the_player)
{
    test_voyage v = test_voyage_of(
        "faction: birds, body: {radius: 1, height: 1}, move: {medium: air, speed: 10, min_speed: 5, clearance: 2, "
        "climb_angle: 25},"
        " senses: [{sight: {shape: sphere, far: 200, through_walls: true}}]",
        "{wait: 0.3s}, {pursue: {within: 4}}",
        "  player: {faction: people, body: {radius: 0.4}}\nfactions: {birds: {hostile: people}, people: {}}\n"
        "level: {boxes: [{from: [-200, -1, -60], to: [200, 0, 120]}, {from: [-200, 0, 30], to: [200, 20, 36]}]}",
        (wits_vec3){0, 5, -20});
    test_spawn(v.world, "player", 0, 90);
    assert_null(wits_world_navmesh(v.world, "it", 0));
    test_sail_to_end(&v, 40);
    assert_between(test_distance(v.pose.position, (wits_vec3){0, 0, 90}), 0, 7.5);
    for (const test_fix *f = v.fixes + 1; f < v.fixes + v.count; f++) {
        assert_between(f->at.y, f->at.z > 29 && f->at.z < 37 ? 21.4 : 1.4, 40);
        assert_between(f->speed, 4.99, 10.01);
        assert_between(fabsf(f->at.y - f[-1].at.y) * TEST_RATE / f->speed, 0, sinf(25.1f / 57.29578f));
    }
}

TEST(a_hoverer_rises_straight_up_and_stops_where_a_fixed_wing_must_circle)
{
    test_voyage drone = test_voyage_of(DRONE, "{move_to: [0, 30, 0]}", "", (wits_vec3){0, 5, 0});
    test_voyage plane = test_voyage_of("move: {medium: air, speed: 10, min_speed: 6, turn_rate: 60}",
                                       "{move_to: [0, 30, 0]}", "", (wits_vec3){0, 5, 0});
    test_sail(&drone, 10);
    assert_true(drone.done && drone.fixes[drone.count - 1].speed == 0);
    assert_between(test_distance(drone.pose.position, (wits_vec3){0, 30, 0}), 0, 0.3);
    for (uint32_t i = 0; i < drone.count; i++)
        assert_between(hypotf(drone.fixes[i].at.x, drone.fixes[i].at.z), 0, 0.6);
    test_sail_to_end(&plane, 60);
    assert_true(plane.done > drone.done);
    assert_between(plane.fixes[plane.count - 1].speed, 5.99, 10.01);
}

TEST(a_flyer_lands_walks_and_takes_off_again)
{
    test_voyage v = test_voyage_of("move: {medium: air, speed: 9, min_speed: 4, walk_speed: 2}, body: {height: 0.5}",
                                   "{land: [8, 6, -8]}, {move_to: [-8, 2, 8]}, take_off, {move_to: [0, 12, 0]}", COAST,
                                   (wits_vec3){0, 12, -50});
    test_sail_to_end(&v, 60);
    assert_int_equal(v.failure, 0);
    float walked = 0;
    for (const test_fix *f = v.fixes + 1; f < v.fixes + v.count; f++)
        if (f->movement.medium == WITS_MEDIUM_LAND) {
            assert_between(f->at.y, 1.9, 2.2);
            assert_between(f->speed, 0, 2.05);
            walked += f->speed / TEST_RATE;
        }
    assert_between(walked, 23, 28);
    assert_true(test_number(v.world, v.entity, "flying") == 1);
}

/* The greatest distance of any of twelve birds from the first, after half a minute with nowhere to go. */
static float scatter_of(const char *flock)
{
    sandbox *game =
        test_sandbox(test_format("archetypes: {bird: {body: {radius: 0.3, height: 0.3}, move: {medium: air, speed: 10, "
                                 "min_speed: 4, turning_circle: 200, grip: 12, flock: %s}, brain: idle}}\n"
                                 "cast: {birds: {archetype: bird, at: [0, 20, 0], count: 12, spread: 8}}\n",
                                 flock));
    test_play(game, 900);
    const sandbox_actor *birds = sandbox_actors(game, NULL);
    float widest = 0;
    for (int i = 1; i < 12; i++) {
        widest = fmaxf(widest, test_distance(birds[0].pose.position, birds[i].pose.position));
        for (int k = 0; k < i; k++)
            assert_between(test_distance(birds[k].pose.position, birds[i].pose.position), 0.5, 1000);
    }
    return widest;
}

TEST(a_flock_keeps_together_and_apart)
{
    assert_between(scatter_of("3"), 2, 15);
    assert_between(scatter_of("0"), 50, 1000);
}

TEST(an_attack_is_chosen_only_if_its_reach_fits_and_ends_on_the_games_signal)
{
    for (int reach = 2; reach <= 6; reach += 4) {
        wits_world *world = test_world(test_format(
            "actions: {bite: {}, lash: {}}\n"
            "factions: {beasts: {hostile: people}, people: {}}\n"
            "archetypes:\n"
            "  player: {faction: people, body: {radius: 0.4}}\n"
            "  beast: {faction: beasts, %s, params: {jaws: %d, tail: 5}, senses: [{sight: {far: 20}}], brain: "
            "{first_of: [\n"
            "    {if: target.exists and target.distance <= jaws, do: [bite, {name: spent, do: idle}]},\n"
            "    {if: target.exists and target.distance <= tail, do: [lash, {name: spent, do: idle}]}, idle]}}\n",
            DRONE, reach));
        const wits_entity beast = test_spawn(world, "beast", 0, 0), player = test_spawn(world, "player", 0, 12);
        wits_event attack;
        for (int i = 0; test_count_events(world, WITS_EVENT_ACTION_STARTED, &attack) == 0; i++) {
            assert_between(i, 0, 15);
            test_put(world, player, 0, i < 10 ? 12 : 4);
            test_steps(world, 1);
        }
        assert_between((double)wits_world_get_info(world).tick, 11, 15);
        assert_int_equal(attack.name, wits_name_of(reach == 6 ? "bite" : "lash"));
        test_steps(world, 50);
        assert_string_not_equal(test_doing(world, beast), "spent");
        assert_ok(wits_finish_action(world, beast, attack.ticket, true));
        test_steps(world, 1);
        assert_string_equal(test_doing(world, beast), "spent");
    }
}

TEST(the_sandbox_sees_contact_and_beaching_and_knows_the_depth)
{
    test_scenario(test_format("%sarchetypes: {fish: {%s}, ship: {%s}}\n"
                              "cast: {a: {archetype: fish, at: [0, -5, -30]}, b: {archetype: ship, at: [45, 0, 0]}}\n"
                              "timeline: [{at: 1s, who: a, teleport: [12.2, -5, 0]}]\n"
                              "run: {duration: 2s}\n"
                              "expect: [{never_happens: a scrapes, within: 0.9s}, {happens: a scrapes}, "
                              "{never_happens: a beaches}, {happens: b beaches},\n"
                              "  {always: abs(b.position.water_depth - 2) < 0.01 and water_level == 0}]\n",
                              COAST, SWIMMER, SHIP));
}

TEST(bad_data_is_reported_with_its_place)
{
    const char *faults = test_faults(test_cook(NULL, "archetypes:\n"
                                                     "  a: {move: {medium: watr}}\n"
                                                     "  b: {move: {medium: air, draught: 2, climb_angle: 120}}\n"
                                                     "  c: {move: {medium: water}}\n"
                                                     "cast: {c: {archetype: c, at: [0, 3, 0]}}\n"));
    assert_contains(faults, "test.yaml:2:22:");
    assert_contains(faults, "test.yaml:3:27: warning: 'draught' has no effect with 'medium: air'");
    assert_contains(faults, "test.yaml:3:52:");
    assert_contains(faults, "'c' starts over the water");
}

TEST(a_key_for_walking_is_warned_of_unless_the_craft_can_walk)
{
    const char *faults = test_faults(test_cook(NULL, "archetypes:\n"
                                                     "  ship: {move: {medium: surface, right_of_way: 3, never: door}}\n"
                                                     "  gull: {move: {medium: air, strafes: false}}\n"
                                                     "  crow: {move: {medium: air, walk_speed: 1, jump: 2}}\n"));
    assert_contains(faults, "'right_of_way' has no effect with 'medium: surface'");
    assert_contains(faults, "'never' has no effect with 'medium: surface'");
    assert_contains(faults, "'strafes' has no effect with 'medium: air' and no 'walk_speed'");
    assert_null(strstr(faults, "'jump'"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_tree_drives_a_walker_a_swimmer_a_ship_and_a_flyer),
        cmocka_unit_test(every_craft_patrols_and_follows),
        cmocka_unit_test(a_trip_that_cannot_be_made_fails_at_once_with_its_reason),
        cmocka_unit_test(a_body_that_the_game_holds_still_gives_up),
        cmocka_unit_test(a_ship_answers_only_to_helm_and_sail_and_keeps_to_its_turning_circle),
        cmocka_unit_test(ships_and_fixed_wings_reach_goals_inside_their_turning_circles),
        cmocka_unit_test(a_ship_runs_down_another),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(a_deep_ship_goes_round_the_shoal_that_a_skiff_crosses),
        cmocka_unit_test(ships_that_meet_keep_clear_of_each_other),
        cmocka_unit_test(a_flyer_crosses_a_ridge_with_clearance_and_closes_on_the_player),
        cmocka_unit_test(a_hoverer_rises_straight_up_and_stops_where_a_fixed_wing_must_circle),
        cmocka_unit_test(a_flyer_lands_walks_and_takes_off_again),
        cmocka_unit_test(a_flock_keeps_together_and_apart),
        cmocka_unit_test(an_attack_is_chosen_only_if_its_reach_fits_and_ends_on_the_games_signal),
        cmocka_unit_test(the_sandbox_sees_contact_and_beaching_and_knows_the_depth),
        cmocka_unit_test(bad_data_is_reported_with_its_place),
        cmocka_unit_test(a_key_for_walking_is_warned_of_unless_the_craft_can_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
