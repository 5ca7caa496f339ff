/* Sites, regions, stock, recycling and limits. */
#include "support/herds.h"

#include <math.h>

/* `rest` begins with more archetypes. */
static wits_world *world_with(const char *rest)
{
    return test_world(
        test_format("facts: {level: 1}\n"
                    "factions: {wild: {hostile: people}, people: {}}\n"
                    "archetypes:\n"
                    "  player: {faction: people, body: {}, viewer: {view_range: 50}}\n"
                    "  deer: {faction: wild, senses: [sight: {angle: 360, far: 10}], ranks: {young: {}, old: {}}}\n"
                    "  elk: {extends: deer}\n"
                    "  bear: {extends: deer, tactics: {strength: 4}}\n"
                    "  nature: {group: {}, blackboard: {progress: 0}}\n%s",
                    rest));
}

TEST(each_site_yields_only_its_own_kinds_and_the_land_between_fills_by_density)
{
    wits_world *world =
        world_with("  herd: {group: {stock: {deer: 3}}}\n"
                   "population:\n"
                   "  sites: {den: {at: [0, 0, 0], radius: 150, count: 3, spawns: {bear: 1}, rank: old}}\n"
                   "  regions:\n"
                   "    plain: {from: [-1000, 0, -500], to: [1000, 0, 500], density: 50, spawns: {herd: 3, elk: 1}}\n");
    test_embody(world, 2);
    assert_int_equal(test_count_of(world, "bear"), 3);
    assert_in_range(test_count_of(world, "herd") + test_count_of(world, "elk"), 94, 100);
    assert_in_range(test_count_of(world, "elk"), 13, 37);
    uint32_t quarters[4] = {0};
    for (wits_entity u = wits_next_member(world, wits_get_root(world), 0); u;
         u = wits_next_member(world, wits_get_root(world), u)) {
        const wits_vec3 at = test_position(world, u);
        wits_entity_info info;
        assert_ok(wits_get_info(world, u, &info));
        assert_int_equal(hypotf(at.x, at.z) < 150 - 8,
                         info.archetype == wits_name_of("bear") && hypotf(at.x, at.z) < 142);
        assert_name(info.rank, info.archetype == wits_name_of("bear") ? "old" : "");
        quarters[(at.x > 0) + 2 * (at.z > 0)]++;
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(quarters[i], 19, 31);
    test_assert_hierarchy(world, 0);
}

TEST(a_herd_that_is_spawned_late_in_the_game_is_larger_and_more_mixed)
{
    wits_world *world =
        world_with("  herd: {group: {stock: {deer: 2 + group.progress, bear: group.progress / 2}}}\n"
                   "population: {root: nature, sites: {glade: {at: [0, 0, 0], spawns: {herd: 1}, respawn: 2s}}}\n");
    test_embody(world, 2);
    assert_true(test_count_of(world, "deer") == 2 && test_count_of(world, "bear") == 0);
    assert_ok(wits_set_number(world, wits_get_root(world), "progress", 4));
    for (int i = 0; i < 2; i++)
        assert_ok(wits_despawn(world, test_one_of(world, "deer", 0)));
    test_embody(world, 18);
    assert_int_equal(test_count_of(world, "herd"), 0);
    test_embody(world, 6);
    assert_true(test_count_of(world, "deer") == 6 && test_count_of(world, "bear") == 2);
}

TEST(a_herd_that_is_short_of_a_member_gets_the_next_suitable_spawn_once_it_is_calm)
{
    wits_world *world =
        world_with("  herd: {faction: wild, memory: {span: 1s}, group: {stock: {calf: 2, bull: 1}, refill: 2s}}\n"
                   "  calf: {extends: deer, memory: {span: 1s}, awareness: {alert_for: 0, search_for: 0}}\n"
                   "  bull: {extends: calf}\n");
    const wits_entity herd = test_spawn(world, "herd", 0, 0);
    test_embody(world, 2);
    const wits_entity player = test_spawn(world, "player", 0, 1);
    assert_ok(wits_despawn(world, test_one_of(world, "bull", 0)));
    test_embody(world, 60);
    assert_int_equal(test_count_of(world, "bull"), 0);
    test_put(world, player, 0, 200);
    test_embody(world, 45);
    assert_true(test_membership(world, test_one_of(world, "bull", 0)).group == herd);
    assert_true(test_membership(world, test_one_of(world, "bull", 0)).has_body);
    assert_int_equal(test_membership(world, herd).size, 3);
}

TEST(a_survivor_joins_the_herd_that_needs_it_and_nothing_new_spawns)
{
    wits_world *world =
        world_with("  herd:\n    params: {oldest: 5}\n"
                   "    group: {stock: {deer: 3}, least: 2, refill: 10s, accepts: other.level <= oldest}\n");
    const wits_entity doomed = test_spawn(world, "herd", 0, 0), choosy = test_spawn(world, "herd", 30, 0);
    const wits_entity needy = test_spawn(world, "herd", 200, 0);
    test_spawn(world, "herd", 60, 0);
    const wits_entity bear = test_spawn(world, "bear", 0, 0);
    assert_ok(wits_set_number(world, choosy, "oldest", 0));
    test_embody(world, 2);
    const wits_entity losses[] = {doomed, doomed, needy, choosy};
    for (int i = 0; i < 4; i++)
        assert_ok(wits_despawn(world, wits_next_member(world, losses[i], 0)));
    const wits_entity survivor = wits_next_member(world, doomed, 0);
    wits_event record;
    assert_ok(wits_set_trace(world, 0, WITS_TRACE_CHANGES));
    assert_int_equal(test_embody_counting(world, 10, WITS_TRACE_NOT_ADMITTED, &record), 1);
    assert_true(record.other == choosy && record.reason == WITS_REASON_NOT_ACCEPTED);
    assert_true(!wits_exists(world, doomed) && test_membership(world, survivor).group == needy);
    wits_event event;
    assert_int_equal(test_embody_counting(world, 150, WITS_EVENT_BODY_WANTED, &event), 1);
    assert_true(test_membership(world, event.entity).group == choosy);
    assert_true(test_membership(world, bear).group == wits_get_root(world));
}

#define TWO_REGIONS(band)                                                                                              \
    "  herd: {group: {stock: {deer: 2, bear: 1}, members: bear}}\n"                                                    \
    "population:\n  reduced_within: 50\n  regions:\n"                                                                  \
    "    north: {from: [0, 0, 0], to: [1000, 0, 1000], density: 10, spawns: {herd: 1}, strength: " band "}\n"          \
    "    south: {from: [0, 0, -1000], to: [1000, 0, 0], density: 10, spawns: {herd: 1}, strength: [20, 40]}\n"

static wits_entity herd_in(const wits_world *world, const char *region)
{
    uint32_t i = 0;
    while (test_membership(world, test_one_of(world, "herd", i)).region != wits_name_of(region))
        i++;
    return test_one_of(world, "herd", i);
}

static void wipe_out(wits_world *world, wits_entity herd)
{
    while (wits_next_member(world, herd, 0))
        assert_ok(wits_despawn(world, wits_next_member(world, herd, 0)));
}

TEST(each_region_s_strength_stays_within_its_band)
{
    wits_world *world = world_with(TWO_REGIONS("[30, 50]"));
    test_embody(world, 1);
    assert_true(wits_get_strength(world, "north") == 48 && wits_get_strength(world, "south") == 36);
    for (int i = 0; i < 30; i++) {
        wipe_out(world, herd_in(world, i % 2 ? "north" : "south"));
        test_embody(world, 55);
        assert_in_range(wits_get_strength(world, "north"), 30, 50);
        assert_in_range(wits_get_strength(world, "south"), 20, 40);
    }
}

TEST(a_region_over_its_band_sends_a_herd_to_one_with_room)
{
    wits_world *world = world_with(TWO_REGIONS("[0, 60]"));
    test_embody(world, 1);
    test_recruit(world, herd_in(world, "north"), "bear", 500, 500);
    wipe_out(world, herd_in(world, "south"));
    wits_event event;
    assert_int_equal(test_embody_counting(world, 60, WITS_EVENT_MIGRATED, &event), 1);
    assert_true(wits_get_strength(world, "north") <= 60 && wits_get_strength(world, "south") <= 40);
    assert_true(test_value(world, event.entity, "home").as.place.point.z < 0);
    assert_name(test_membership(world, event.entity).region, "south");
}

TEST(a_full_world_refuses_a_spawn_with_a_reason)
{
    wits_world *world =
        world_with("  herd: {group: {stock: {deer: 5}}}\n"
                   "  god: {omniscient: true, brain: [{wait: 1s}, {spawn: bear, optional: true}, idle]}\n"
                   "population: {cap: 4}\n");
    test_spawn(world, "herd", 0, 0);
    const wits_entity god = test_spawn(world, "god", 0, 0);
    wits_event event;
    assert_int_equal(test_embody_counting(world, 1, WITS_EVENT_SPAWN_REFUSED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_WORLD_FULL);
    assert_int_equal(test_await(world, 15, god, WITS_EVENT_ACTION_FAILED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_WORLD_FULL);
    assert_false(wits_spawn(world, "bear", NULL));
    assert_int_equal(wits_world_error(world)->result, WITS_ERROR_FULL);
    assert_string_equal(wits_world_error(world)->message, "the population is at its cap of 4 agents");
    assert_true(wits_spawn(world, "player", NULL));
}

TEST(beyond_the_limit_the_farthest_are_removed_but_not_the_engaged_the_seen_or_the_essential)
{
    wits_world *world = world_with("  king: {extends: deer, presence: {essential: true}}\n"
                                   "  poacher: {faction: people, body: {}, presence: {essential: true}}\n"
                                   "  digger: {extends: deer, brain: {first_of: [{token: spade, dig: {}}, idle]}}\n"
                                   "actions: {dig: {}}\ntokens: {spade: {per: world}}\npopulation: {cull_above: 6}\n");
    test_spawn(world, "player", 0, 0);
    const wits_entity far = test_spawn(world, "digger", 0, -300);
    test_embody(world, 5);
    const wits_entity kept[] = {test_spawn(world, "king", 0, -900), test_spawn(world, "deer", 0, -800),
                                test_spawn(world, "poacher", 0, -803), test_spawn(world, "deer", 0, 45),
                                test_spawn(world, "digger", 0, -20)};
    test_embody(world, 5);
    const wits_entity unseen = test_spawn(world, "deer", 0, -30), nearer = test_spawn(world, "deer", 0, -25);
    wits_event event;
    assert_int_equal(test_embody_counting(world, 3, WITS_EVENT_ACTION_ABORTED, &event), 1);
    assert_true(event.entity == far && !wits_exists(world, far) && !wits_exists(world, unseen) &&
                wits_exists(world, nearer));
    for (int i = 0; i < 5; i++)
        assert_true(wits_exists(world, kept[i]));
    test_embody(world, 10);
    assert_true(wits_get_claim(world, kept[4], 0, &(wits_claim){0}));
}

TEST(the_game_may_refuse_a_body_or_answer_late)
{
    wits_world *world = world_with("  god: {omniscient: true, brain: [{spawn: bear, count: 2, optional: true}, {name: "
                                   "done, do: idle}]}\npopulation: {}\n");
    const wits_entity god = test_spawn(world, "god", 0, 0);
    test_steps(world, 10);
    const wits_entity first = test_one_of(world, "bear", 0), second = test_one_of(world, "bear", 1);
    assert_true(first && second && !wits_next_body(world, 0));
    assert_ok(wits_give_body(world, first, &(wits_pose){{7, 0, 0}}));
    assert_int_equal(wits_give_body(world, first, NULL), WITS_ERROR_GONE);
    test_steps(world, 3);
    assert_string_equal(test_doing(world, god), "");
    assert_ok(wits_refuse_body(world, second));
    wits_event event;
    assert_int_equal(test_await(world, 3, god, WITS_EVENT_ACTION_FAILED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_GAME);
    assert_true(!wits_exists(world, second) && test_position(world, first).x == 7 &&
                test_number(world, god, "spawned") == 1);
}

TEST(a_director_spawns_only_out_of_view_and_withdraws_only_out_of_view)
{
    wits_world *world = world_with("  god:\n    omniscient: true\n    params: {near: 15, far: 30}\n"
                                   "    brain: [{wait: 1s}, {spawn: bear, count: 40, near: near, far: far, optional: "
                                   "true}, {wait: 1s}, withdraw, idle]\n");
    const wits_entity player = test_spawn(world, "player", 0, 0), god = test_spawn(world, "god", 0, 0);
    const wits_entity fool = test_spawn(world, "god", 0, 30);
    assert_ok(wits_set_number(world, fool, "near", 0));
    assert_ok(wits_set_number(world, fool, "far", 5));
    wits_event event;
    assert_int_equal(test_embody_counting(world, 15, WITS_EVENT_SPAWN_REFUSED, &event), 1);
    assert_true(event.entity == fool && event.reason == WITS_REASON_NO_HIDDEN_PLACE);
    assert_int_equal(test_count_of(world, "bear"), 40);
    for (uint32_t i = 0; i < 40; i++) {
        const wits_vec3 at = test_position(world, test_one_of(world, "bear", i));
        assert_true(hypotf(at.x, at.z) >= 15 && hypotf(at.x, at.z) <= 30 && at.z < 0.5f * hypotf(at.x, at.z));
    }
    test_pose(world, player, (wits_vec3){0, 0, 0}, 180);
    test_embody(world, 20);
    assert_in_range(test_count_of(world, "bear"), 10, 35);
    test_pose(world, player, (wits_vec3){0, 0, 0}, 0);
    test_embody(world, 5);
    assert_true(test_count_of(world, "bear") == 0 && test_number(world, god, "spawned") == 0);
}

TEST(each_player_has_a_director_that_feels_its_fight_and_goes_when_it_does)
{
    wits_world *world = world_with("  angel: {omniscient: true}\npopulation: {each_player: angel}\n");
    const wits_entity hunted = test_spawn(world, "player", 0, 0), safe = test_spawn(world, "player", 500, 0);
    const wits_entity bear = test_spawn(world, "bear", 0, 5);
    test_embody(world, 150);
    assert_int_equal(test_count_of(world, "angel"), 2);
    assert_true(test_value(world, test_one_of(world, "angel", 1), "player").as.entity == safe);
    assert_float_equal(test_number(world, hunted, "intensity"), 2.6, 0.1);
    assert_float_equal(test_number(world, safe, "intensity"), 0, 0);
    assert_ok(wits_despawn(world, bear));
    assert_ok(wits_despawn(world, safe));
    test_embody(world, 100);
    assert_float_equal(test_number(world, hunted, "intensity"), 0.95, 0.1);
    assert_int_equal(test_count_of(world, "angel"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_site_yields_only_its_own_kinds_and_the_land_between_fills_by_density),
        cmocka_unit_test(a_herd_that_is_spawned_late_in_the_game_is_larger_and_more_mixed),
        cmocka_unit_test(a_herd_that_is_short_of_a_member_gets_the_next_suitable_spawn_once_it_is_calm),
        cmocka_unit_test(a_survivor_joins_the_herd_that_needs_it_and_nothing_new_spawns),
        cmocka_unit_test(each_region_s_strength_stays_within_its_band),
        cmocka_unit_test(a_region_over_its_band_sends_a_herd_to_one_with_room),
        cmocka_unit_test(a_full_world_refuses_a_spawn_with_a_reason),
        cmocka_unit_test(beyond_the_limit_the_farthest_are_removed_but_not_the_engaged_the_seen_or_the_essential),
        cmocka_unit_test(the_game_may_refuse_a_body_or_answer_late),
        cmocka_unit_test(a_director_spawns_only_out_of_view_and_withdraws_only_out_of_view),
        cmocka_unit_test(each_player_has_a_director_that_feels_its_fight_and_goes_when_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
