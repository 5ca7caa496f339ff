/* The quests and the other directors of scenarios/casts/directors.yaml. */
#include "support/casts.h"

#include <math.h>

/* Islands at x = 0 and x = 200. The player faces away from the first, from the water. */
static sandbox *isles(const char *player, const char *cast, const char *rest)
{
    return test_sandbox(test_with_cast(
        "directors",
        "level:\n"
        "  water: 0\n"
        "  boxes: [{from: [-25, -15, -25], to: [25, 1, 25]}, {from: [175, -15, -25], to: [225, 1, 25]},\n"
        "          {from: [25, -16, -50], to: [175, -15, 50]}]\n"
        "cast: {player: {facing: 90, at: [100, -1, 0], %s}, %s}\n"
        "%s",
        player, cast, rest));
}

static const char PIRATE[] = "archetype: pirate, set: {health: 1e5}";
static const char LANDS[] = "timeline: [{at: 5s, who: player, teleport: [20, 1, 0]}]";

static void kill_all(sandbox *game, const char *who)
{
    for (uint32_t i = 0; test_present(game, who, i); i++)
        assert_ok(
            wits_set_value(sandbox_world(game), test_present(game, who, i)->entity, "health", wits_number_value(0)));
}

static void assert_on_first_island(const sandbox *game, const char *who, uint32_t count)
{
    assert_int_equal(test_count_present(game, who), count);
    for (uint32_t i = 0; i < count; i++) {
        const wits_vec3 at = test_present(game, who, i)->pose.position;
        assert_between(fmaxf(fabsf(at.x), fabsf(at.z)), 0, 25);
        assert_between(at.y, 0.9, 1.2);
    }
}

TEST(a_bounty_appears_when_its_island_is_reached_and_is_done_when_all_are_dead)
{
    sandbox *game = isles(PIRATE,
                          "quest: {archetype: bounty_quest, set: {island: [0, 1, 0]}}, "
                          "other: {archetype: bounty_quest, set: {island: [200, 1, 0]}}",
                          LANDS);
    assert_int_equal(test_tally(game, 5, "skeleton", SANDBOX_APPEARS, NULL), 0);
    assert_int_equal(test_tally(game, 3, "quest", SANDBOX_EMITS, "quest_begun"), 1);
    assert_on_first_island(game, "skeleton", 3);
    assert_ok(
        wits_set_value(sandbox_world(game), test_present(game, "skeleton", 0)->entity, "health", wits_number_value(0)));
    assert_int_equal(test_tally(game, 3, "quest", SANDBOX_EMITS, "quest_done"), 0);
    kill_all(game, "skeleton");
    assert_int_equal(test_tally(game, 3, "quest", SANDBOX_EMITS, "quest_done"), 1);
    assert_on_first_island(game, "skeleton", 0);
}

TEST(health_and_weapons_follow_the_players_rank)
{
    static const struct {
        int renown;
        float health, sword, pistol, blunderbuss;
    } table[] = {{0, 40, 0, 0, 0}, {25, 60, 1, 0, 0}, {50, 90, 1, 1, 0}, {75, 140, 1, 1, 1}};
    for (int i = 0; i < 4; i++) {
        sandbox *game = isles(test_format("archetype: pirate, set: {renown: %d}", table[i].renown),
                              "quest: {archetype: bounty_quest, set: {island: [0, 1, 0], guards: 1}}", LANDS);
        test_play(game, 7 * TEST_RATE);
        assert_int_equal(test_count_present(game, "skeleton"), 2);
        for (uint32_t k = 0; k < 2; k++) {
            const int row = k == 0 && i < 3 ? i + 1 : i; /* the captain comes first */
            const wits_entity foe = test_present(game, "skeleton", k)->entity;
            const wits_world *world = sandbox_world(game);
            assert_int_equal(test_number(world, foe, "health"), table[row].health);
            assert_int_equal(test_number(world, foe, "has_sword"), table[row].sword);
            assert_int_equal(test_number(world, foe, "has_pistol"), table[row].pistol);
            assert_int_equal(test_number(world, foe, "has_blunderbuss"), table[row].blunderbuss);
        }
    }
}

TEST(skeletons_come_for_one_who_lingers_and_go_when_he_leaves)
{
    sandbox *game = isles(PIRATE,
                          "near: {archetype: island_haunting, set: {island: [0, 1, 0], linger: 6}}, "
                          "far: {archetype: island_haunting, set: {island: [200, 1, 0], linger: 6}}",
                          "timeline: [{at: 5s, who: player, teleport: [20, 1, 0]},\n"
                          "           {at: 20s, who: player, teleport: [100, -1, 0]}]");
    assert_int_equal(test_tally(game, 11, "skeleton", SANDBOX_APPEARS, NULL), 0);
    assert_int_equal(test_tally(game, 8, "skeleton", SANDBOX_APPEARS, NULL), 2);
    assert_on_first_island(game, "skeleton", 2);
    assert_int_equal(test_tally(game, 45, "skeleton", SANDBOX_VANISHES, NULL), 2);
}

TEST(no_more_come_until_a_fight_has_ebbed)
{
    sandbox *game = isles(PIRATE,
                          "near: {archetype: island_haunting, set: {island: [0, 1, 0], linger: 4}}, "
                          "foe: {archetype: mossy_skeleton, at: [17, 1, 0], facing: 90, count: 2, spread: 1}",
                          LANDS);
    assert_int_equal(test_tally(game, 40, "skeleton", SANDBOX_APPEARS, NULL), 0);
    kill_all(game, "foe");
    assert_between(test_time_until(game, 40, "skeleton", SANDBOX_APPEARS, NULL), 8, 35);
}

TEST(a_shark_comes_for_a_long_swim_and_not_for_a_short_one)
{
    sandbox *game =
        isles("archetype: swimmer, set: {health: 1e5}", "",
              "population: {each_player: shark_summoner}\n"
              "timeline: [{at: 12s, who: player, become: pirate}, {at: 12s, who: player, teleport: [20, 1, 0]},\n"
              "           {at: 14s, who: player, become: swimmer}, {at: 14s, who: player, teleport: [30, -1, 0]},\n"
              "           {at: 50s, who: player, become: pirate}, {at: 50s, who: player, teleport: [200, 1, 0]}]");
    assert_between(test_time_until(game, 40, "shark", SANDBOX_APPEARS, NULL), 29, 31);
    const wits_vec3 at = test_present(game, "shark", 0)->pose.position;
    assert_between(at.x, 25.7, 50);
    assert_between(at.y, -15, -0.9);
    assert_between(test_gap(game, "shark", "player"), 12, 21);
    assert_false(wits_is_in_view(sandbox_world(game), at, 0.9f));
    assert_true(test_tally(game, 18, "shark", SANDBOX_HITS, NULL) > 0);
    assert_int_equal(test_count_present(game, "shark"), 1);
    assert_int_equal(test_tally(game, 12, "shark", SANDBOX_VANISHES, NULL), 1);
}

TEST(three_kinds_of_quest_share_one_cap)
{
    sandbox *game =
        isles(PIRATE,
              "bounty: {archetype: bounty_quest, set: {island: [0, 1, 0]}}, "
              "farm: {archetype: livestock_quest, set: {island: [0, 1, 0]}}, "
              "dig: {archetype: treasure_quest, set: {island: [0, 1, 0], mark: [10, 1, 0], waves: 1}}",
              "population: {cap: 6}\n"
              "timeline: [{at: 1s, who: player, teleport: [24, 1, 0]}, {at: 3s, who: player, teleport: [10, 1, 0]}]");
    assert_int_equal(test_tally(game, 3, "pig", SANDBOX_APPEARS, NULL), 3);
    assert_on_first_island(game, "skeleton", 3);
    uint32_t refusals = 0;
    for (int tick = 0; tick < 3 * TEST_RATE; tick++) {
        test_play(game, 1);
        wits_event event;
        refusals += test_count_events(sandbox_world(game), WITS_EVENT_SPAWN_REFUSED, &event) > 0 &&
                    event.reason == WITS_REASON_WORLD_FULL && event.name == wits_name_of("gilded_skeleton");
        assert_int_equal(wits_take_census(sandbox_world(game), 0).agents, 6);
    }
    assert_true(refusals > 0);
    kill_all(game, "skeleton");
    assert_between(test_time_until(game, 30, "gilded_skeleton", SANDBOX_APPEARS, NULL), 0, 29);
    assert_on_first_island(game, "gilded_skeleton", 2);
}

TEST(a_treasure_is_won_after_its_last_wave)
{
    sandbox *game =
        isles(PIRATE, "dig: {archetype: treasure_quest, set: {island: [0, 1, 0], mark: [20, 1, 0]}}", LANDS);
    for (uint32_t wave = 0; wave < 2; wave++) {
        assert_between(test_time_until(game, 30, "gilded_skeleton", SANDBOX_APPEARS, NULL), 0, 29);
        test_play(game, TEST_RATE);
        assert_on_first_island(game, "gilded_skeleton", 2);
        kill_all(game, "gilded_skeleton");
    }
    assert_int_equal(test_tally(game, 2, "dig", SANDBOX_EMITS, "quest_done"), 1);
}

static void hand_in(sandbox *game, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(wits_send_event(sandbox_world(game), test_actor(game, "farm")->entity, "captured", NULL));
        assert_ok(
            wits_set_value(sandbox_world(game), test_present(game, "pig", 0)->entity, "health", wits_number_value(0)));
        test_play(game, 1);
    }
}

TEST(livestock_is_done_when_enough_are_handed_in_and_fails_when_too_few_are_left)
{
    static const char farm[] = "farm: {archetype: livestock_quest, set: {island: [0, 1, 0]}}";
    sandbox *game = isles(PIRATE, farm, LANDS);
    test_play(game, 7 * TEST_RATE);
    hand_in(game, 2);
    assert_int_equal(test_happened(game, "farm", SANDBOX_EMITS, "quest_done") +
                         test_tally(game, 2, "farm", SANDBOX_EMITS, "quest_done"),
                     1);

    game = isles(PIRATE, farm, LANDS);
    test_play(game, 7 * TEST_RATE);
    hand_in(game, 1);
    kill_all(game, "pig");
    assert_int_equal(test_tally(game, 2, "farm", SANDBOX_EMITS, "quest_failed"), 1);
}

TEST(a_walker_is_not_spawned_under_water_beside_a_dry_place)
{
    test_scenario(
        "level: {water: 0, height_fields: [{origin: [-20, 0, -20], spacing: 40, heights: [[-4, 5], [-4, 5]]}]}\n"
        "archetypes:\n"
        "  crab: {move: {speed: 1}, brain: {when: self.position.y < 0, name: wet, do: idle}}\n"
        "  tide: {omniscient: true, brain: [{spawn: crab, at: [0, 0.5, 0], far: 18, count: 30}, idle]}\n"
        "population: {cap: 30}\n"
        "cast: {tide: {archetype: tide}}\n"
        "run: {duration: 1s}\n"
        "expect: [{happens: crab appears, times: 30}, {never_happens: crab starts wet}]\n");
}

TEST(the_files_of_the_cast_library_cook_and_play_together)
{
    test_scenario(test_format("include: [%s/scenarios/casts/directors.yaml, %s/scenarios/casts/machines.yaml,\n"
                              "          %s/scenarios/casts/brawlers.yaml, %s/scenarios/casts/companions.yaml]\n"
                              "cast:\n"
                              "  bones: {archetype: skeleton, rank: swabber}\n"
                              "  first: {archetype: pirate, at: [0, 0, 5]}\n"
                              "  machine: {archetype: mauler, at: [200, 0, 0]}\n"
                              "  second: {archetype: wanderer, at: [200, 0, 5]}\n"
                              "  boss: {archetype: warlord, at: [400, 0, 0]}\n"
                              "  third: {archetype: duellist, at: [400, 0, 5]}\n"
                              "  thug: {archetype: thug, at: [600, 0, 0]}\n"
                              "  fourth: {archetype: ranger, at: [600, 0, 5]}\n"
                              "run: {duration: 8s}\n"
                              "expect: [happens: bones hits first, happens: machine hits second,\n"
                              "         happens: boss hits third, happens: thug hits fourth]\n",
                              WITS_ROOT, WITS_ROOT, WITS_ROOT, WITS_ROOT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounty_appears_when_its_island_is_reached_and_is_done_when_all_are_dead),
        cmocka_unit_test(health_and_weapons_follow_the_players_rank),
        cmocka_unit_test(skeletons_come_for_one_who_lingers_and_go_when_he_leaves),
        cmocka_unit_test(no_more_come_until_a_fight_has_ebbed),
        cmocka_unit_test(a_shark_comes_for_a_long_swim_and_not_for_a_short_one),
        cmocka_unit_test(three_kinds_of_quest_share_one_cap),
        cmocka_unit_test(a_treasure_is_won_after_its_last_wave),
        cmocka_unit_test(livestock_is_done_when_enough_are_handed_in_and_fails_when_too_few_are_left),
        cmocka_unit_test(a_walker_is_not_spawned_under_water_beside_a_dry_place),
        cmocka_unit_test(the_files_of_the_cast_library_cook_and_play_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
