/* The sharks, the kraken and the ships of scenarios/casts/sea.yaml. */
#include "support/casts.h"

#include <math.h>

/* Deep water, with a quay beyond x = 100. */
static const char SEA[] = "level:\n"
                          "  water: 0\n"
                          "  boxes: [{from: [-100, -21, -100], to: [100, -20, 100]},\n"
                          "          {from: [100, -20, -100], to: [120, 0.5, 100]}]";

static bool is_doing(const sandbox *game, const char *who, const char *branch)
{
    return wits_name_of(test_doing(sandbox_world(game), test_actor(game, who)->entity)) == wits_name_of(branch);
}

static void assert_orbits_and_attacks(const char *hunter, const char *prey, float orbit)
{
    sandbox *game = test_sandbox(test_with_cast("sea",
                                                "%s\n"
                                                "cast:\n"
                                                "  it: {archetype: %s, at: [0, -5, 20], facing: 90}\n"
                                                "  prey: {archetype: %s, set: {health: 1e5}}",
                                                SEA, hunter, prey));
    for (int round = 0; round < 4; round++) {
        assert_between(test_time_until(game, 9, "it", SANDBOX_STARTS, "shark_circle"), 0, 1);
        float gap = 0;
        while (is_doing(game, "it", "shark_circle")) {
            gap = test_gap(game, "it", "prey");
            assert_int_equal(test_tally(game, 1.0f / TEST_RATE, "it", SANDBOX_HITS, NULL), 0);
        }
        assert_between(gap, 0.8f * orbit, 1.2f * orbit);
        const float before = test_number(sandbox_world(game), test_actor(game, "prey")->entity, "health");
        assert_between(test_time_until(game, 8, "it", SANDBOX_PRESSES, "jaws"), 0, 7.9);
        assert_true(test_number(sandbox_world(game), test_actor(game, "prey")->entity, "health") < before);
    }
}

TEST(a_shark_circles_a_swimmer_and_attacks_by_turns)
{
    assert_orbits_and_attacks("shark", "swimmer, at: [0, -1, 0]", 8);
}

TEST(a_giant_shark_does_the_same_to_a_ship)
{
    assert_orbits_and_attacks("giant_shark", "sloop", 20);
}

TEST(a_shark_gives_up_one_who_leaves_its_range_or_the_water)
{
    static const char *const refuges[] = {"[40, -1, 0]", "[100.5, 0.5, 0]"};
    for (int i = 0; i < 2; i++)
        test_scenario(test_with_cast("sea",
                                     "%s\n"
                                     "cast:\n"
                                     "  shark: {archetype: shark, at: [88, -3, 10]}\n"
                                     "  prey: {archetype: swimmer, at: [88, -1, 0]}\n"
                                     "timeline:\n"
                                     "  - {at: 4s, who: prey, become: %s}\n"
                                     "  - {at: 4s, who: prey, teleport: %s}\n"
                                     "run: {duration: 20s}\n"
                                     "expect:\n"
                                     "  - {after: 1s, within: 4s, always: shark.doing(shark_stalk)}\n"
                                     "  - {after: 6.5s, never: shark.doing(shark_stalk)}",
                                     SEA, i == 0 ? "swimmer" : "wanderer", refuges[i]));
}

TEST(a_kraken_lashes_with_its_soundest_arms_and_lets_go_when_half_are_lost)
{
    sandbox *game = test_sandbox(test_with_cast("sea",
                                                "%s\n"
                                                "cast:\n"
                                                "  kraken: {archetype: kraken, at: [0, -12, 0]}\n"
                                                "  prey: {archetype: sloop, at: [0, 0, 15], set: {health: 1e5}}",
                                                SEA));
    wits_world *world = sandbox_world(game);
    assert_in_range(test_tally(game, 15, "kraken_arm", SANDBOX_HITS, NULL), 4, 10);
    assert_int_equal(test_count_present(game, "kraken_arm"), 6);
    for (int loss = 0; loss < 3; loss++) {
        const wits_entity arm = test_present(game, "kraken_arm", 0)->entity;
        wits_membership place;
        assert_ok(wits_get_membership(world, arm, &place));
        assert_int_equal(place.role, wits_name_of("lasher"));
        assert_ok(wits_set_value(world, arm, "health", wits_number_value(30)));
        assert_true(test_tally(game, 6, "kraken_arm", SANDBOX_HITS, NULL) > 0);
        assert_ok(wits_get_membership(world, arm, &place));
        assert_int_equal(place.role, 0);
        assert_ok(wits_set_value(world, arm, "health", wits_number_value(0)));
        test_play(game, TEST_RATE);
    }
    assert_true(is_doing(game, "kraken", "kraken_beaten"));
    assert_int_equal(test_tally(game, 12, "kraken_arm", SANDBOX_HITS, NULL), 0);
    for (uint32_t i = 0; i < 3; i++)
        assert_between(test_present(game, "kraken_arm", i)->pose.position.y, -20, -8);
}

TEST(a_skeleton_ship_runs_its_quarry_down_and_fires_only_abeam)
{
    sandbox *game = test_sandbox(test_with_cast("sea",
                                                "%s\n"
                                                "cast:\n"
                                                "  ship: {archetype: skeleton_ship, at: [0, 0, -90]}\n"
                                                "  prey: {archetype: sloop, set: {sail_speed: 2, health: 1e5},\n"
                                                "         script: {move_to: [0, 0, 70]}}",
                                                SEA));
    assert_between(test_time_until(game, 30, "ship", SANDBOX_STARTS, "ship_broadside"), 8, 20);
    for (int shot = 0; shot < 6; shot++) {
        assert_between(test_time_until(game, 15, "ship", SANDBOX_HITS, NULL), 0, 14);
        const wits_pose *ship = &test_actor(game, "ship")->pose;
        const wits_vec3 prey = test_actor(game, "prey")->pose.position;
        const float ahead =
            (prey.x - ship->position.x) * ship->forward.x + (prey.z - ship->position.z) * ship->forward.z;
        assert_between(fabsf(ahead) / test_gap(game, "ship", "prey"), 0, 0.5);
        assert_between(test_gap(game, "ship", "prey"), 8, 37);
    }
}

TEST(a_director_can_raise_each_of_them_against_a_ship)
{
    static const char *const kinds[][2] = {
        {"kraken", "kraken_arm"}, {"giant_shark", "giant_shark"}, {"skeleton_ship", "skeleton_ship"}};
    for (int i = 0; i < 3; i++)
        test_scenario(test_with_cast(
            "sea",
            "%s\n"
            "archetypes:\n"
            "  doom: {omniscient: true, brain: [{wait: 1s}, {spawn: %s, at: [0, -8, -22], far: 2}, idle]}\n"
            "cast: {doom: {archetype: doom}, prey: {archetype: sloop}}\n"
            "run: {duration: 25s}\n"
            "expect: [{happens: %s hits prey}]",
            SEA, kinds[i][0], kinds[i][1]));
}

TEST(a_ship_loses_its_guns_and_then_its_helm_with_its_crew)
{
    test_scenario(test_with_cast("sea",
                                 "%s\n"
                                 "  decks: [{frame: 1, mesh: ship_deck}]\n"
                                 "  objects: [{kind: ship_wheel, frame: 1, at: [0, 1, -2.6]},\n"
                                 "            {kind: ship_gun, frame: 1, at: [1.2, 1, 1]}]\n"
                                 "rules: {frames: {ship: 1}}\n"
                                 "cast:\n"
                                 "  crew: {archetype: skeleton_crew}\n"
                                 "  ship: {archetype: skeleton_ship, group: crew, at: [22, 0, 0]}\n"
                                 "  first: {archetype: skeleton_sailor, group: crew, frame: 1, at: [0, 1, -1]}\n"
                                 "  second: {archetype: skeleton_sailor, group: crew, frame: 1, at: [0, 1, 1]}\n"
                                 "  prey: {archetype: sloop}\n"
                                 "timeline: [{at: 6s, who: first, do: despawn}, {at: 16s, who: second, do: despawn}]\n"
                                 "run: {duration: 25s}\n"
                                 "expect:\n"
                                 "  - {within: 4s, that: prey.health == 580}\n"
                                 "  - order: [second serves gunner, second serves helmsman, ship starts ship_adrift]\n"
                                 "  - {after: 6.5s, never_happens: ship presses broadside}\n"
                                 "  - {after: 10s, within: 16s, always: \"ship.speed > 3 and "
                                 "distance(second, ship.position - ship.forward * 2.6 + [0, 1, 0]) < 0.6\"}\n"
                                 "  - at_end: ship.speed < 0.1",
                                 SEA));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shark_circles_a_swimmer_and_attacks_by_turns),
        cmocka_unit_test(a_giant_shark_does_the_same_to_a_ship),
        cmocka_unit_test(a_shark_gives_up_one_who_leaves_its_range_or_the_water),
        cmocka_unit_test(a_kraken_lashes_with_its_soundest_arms_and_lets_go_when_half_are_lost),
        cmocka_unit_test(a_skeleton_ship_runs_its_quarry_down_and_fires_only_abeam),
        cmocka_unit_test(a_director_can_raise_each_of_them_against_a_ship),
        cmocka_unit_test(a_ship_loses_its_guns_and_then_its_helm_with_its_crew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
