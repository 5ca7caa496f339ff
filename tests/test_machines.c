/* The machines of scenarios/casts/machines.yaml, alone and in a fight. */
#include "support/holdings.h"
#include "support/machines.h"

#include <string.h>

static const struct {
    const char *name, *class;
    bool flees; /* even when it is struck and alone */
} KINDS[] = {
    {"cropper", "gatherer", true}, {"tiller", "gatherer"},
    {"gleaner", "gatherer", true}, {"borer", "gatherer"},
    {"reaper", "gatherer"},        {"sifter", "gatherer"},
    {"thresher", "gatherer"},      {"pollen_kite", "gatherer", true},
    {"picket", "scout"},           {"lamplighter", "scout"},
    {"longear", "scout"},          {"outrider", "scout"},
    {"spy_kite", "scout"},         {"drayhorse", "transport"},
    {"tanker", "transport"},       {"porter", "transport", true},
    {"ore_wagon", "transport"},    {"mauler", "fighter"},
    {"lancer", "fighter"},         {"shearer", "fighter"},
    {"skulker", "fighter"},        {"stooper", "fighter"},
    {"rammer", "fighter"},         {"bulwark", "fighter"},
    {"slag_bear", "fighter"},      {"siege_walker", "fighter"},
    {"quarry_king", "fighter"},    {"gale_roc", "fighter"},
};

enum {
    KIND_COUNT = sizeof KINDS / sizeof *KINDS
};

static const char BAND[] = "herd: {archetype: bare_herd}, p: {archetype: person, at: [0, 0, 10], facing: 180}, "
                           "m: {archetype: mauler, count: 4, spread: 3, group: herd}";

TEST(a_scan_gives_the_class_and_weak_point_of_all_28_kinds)
{
    wits_world *world = test_world(test_machine_data(1, "", ""));
    assert_int_equal(KIND_COUNT, 28);
    for (int i = 0; i < KIND_COUNT; i++) {
        const wits_entity machine = test_spawn(world, KINDS[i].name, 10.0f * (float)i, 0);
        assert_name(test_value(world, machine, "machine_class").as.name, KINDS[i].class);
        assert_true(test_value(world, machine, "weak_point").as.name && test_value(world, machine, "weak_to").as.name);
    }
    assert_name(test_value(world, test_spawn(world, "tanker", 0, 20), "weak_point").as.name, "tank");
}

TEST(each_kind_is_calm_until_provoked_and_then_flees_or_fights)
{
    for (int i = 0; i < KIND_COUNT; i++)
        test_machines(20, test_format("m: {archetype: %s}, %s", KINDS[i].name, test_archer("p", 0, -35, "m", 2)),
                      "timeline: [{at: 1, who: p, teleport: [0, 0, -10]}]",
                      test_format("{within: 1, never: m.doing(machine_battle) or m.doing(machine_keep_away)}, %s",
                                  KINDS[i].flees ? "happens: m starts machine_keep_away, never_happens: m hits p"
                                                 : "happens: m hits p"));
}

TEST(a_gatherer_that_is_left_alone_works_and_keeps_away)
{
    test_machines(
        20,
        "m: {archetype: tiller}, p: {archetype: person, at: [0, 0, 90], script: [{wait: 8}, {move_to: m, within: 4}]}",
        "timeline: [{at: 8, who: p, teleport: [0, 0, 14]}]",
        "{within: 8, that: m.machine_load > 0}, happens: m starts machine_keep_away, never_happens: m hits p");
}

TEST(a_scout_warns_those_in_earshot_and_no_others)
{
    test_machines(4,
                  "s: {archetype: picket}, p: {archetype: person, at: [0, 0, 8]}, "
                  "near: {archetype: mauler, at: [0, 0, -22], facing: 180}, "
                  "far: {archetype: mauler, at: [0, 0, -60], facing: 180}",
                  "", "order: [s signals machine_siren, near starts machine_battle], never: far.target.exists");
}

TEST(a_fighter_attacks_a_tamed_machine_too)
{
    test_machines(10, "m: {archetype: mauler}, t: {archetype: tame_picket, at: [0, 0, 8]}", "", "happens: m hits t");
}

/* That of a mauler which has just seen a person at some distance ahead. */
static float interest_with(float distance, float heading, const char *key, wits_value value)
{
    wits_world *world = test_world(test_machine_data(1, "", ""));
    const wits_entity machine = test_spawn(world, "mauler", 0, 0);
    test_pose(world, test_spawn(world, "person", 0, 0), (wits_vec3){0, 0, distance}, heading);
    assert_ok(wits_set_value(world, machine, key, value));
    test_steps(world, 10);
    return test_number(world, machine, "interest");
}

TEST(interest_follows_state_notice_distance_and_damage)
{
    const wits_value none = wits_number_value(0);
    const float plain = interest_with(10, 0, "dealt", none);
    assert_true(interest_with(10, 0, "staggered", wits_bool_value(true)) < plain);
    assert_true(interest_with(10, 180, "dealt", none) > plain);
    assert_true(interest_with(5, 0, "dealt", none) > plain);
    assert_true(interest_with(10, 0, "health", wits_number_value(50)) > plain);
    assert_true(interest_with(10, 0, "dealt", wits_number_value(30)) < plain);
}

TEST(one_attacks_at_a_time_while_the_rest_circle_and_each_blow_leaves_a_gap)
{
    sandbox *game = test_sandbox(test_machine_data(60, BAND, ""));
    wits_world *world = sandbox_world(game);
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    uint32_t blows[6] = {0}, traced = 0;
    int last_blow = -100;
    test_play(game, 150);
    assert_ok(wits_set_trace(world, actors[2].entity, WITS_TRACE_ALL));
    for (int tick = 0; tick < 1500; tick++) {
        test_play(game, 1);
        assert_true(test_count_holders(world, "machine_attack") <= 1);
        int circling = 0;
        for (int i = 2; i < 6; i++)
            circling += strcmp(test_doing(world, actors[i].entity), "machine_prowl") == 0;
        assert_true(circling >= 2);
        uint32_t count;
        const sandbox_happening *h = sandbox_happenings(game, &count);
        for (; count > 0; count--, h++)
            if (h->kind == SANDBOX_HITS) {
                assert_true(tick - last_blow > 45);
                last_blow = tick;
                blows[h->actor]++;
            }
        wits_event record;
        for (uint32_t i = 0; wits_get_trace(world, i, &record); i++)
            traced +=
                record.type == WITS_TRACE_METHOD && record.name == wits_name_of("charge") && record.value.as.number > 5;
    }
    assert_true(blows[2] && blows[3] && blows[4] && blows[5]);
    assert_true(traced > 0);
}

TEST(one_who_waits_its_turn_can_be_hit)
{
    test_machines(8,
                  "herd: {archetype: bare_herd}, keen: {archetype: mauler, at: [3, 0, 0], group: herd}, "
                  "m: {archetype: mauler, at: [-3, 0, 0], group: herd, set: {staggered: true}}, "
                  "p: {archetype: person, at: [0, 0, 12], script: [{with: {look_at: m}, do: [{wait_until: "
                  "m.doing(wait_turn)}, {press: strike}, idle]}]}",
                  "", "that: m.doing(wait_turn) and m.health < 150");
}

TEST(among_those_who_are_able_the_most_interesting_attacks)
{
    test_machines(12,
                  "herd: {archetype: bare_herd}, p: {archetype: person, at: [0, 0, 10], facing: 180}, "
                  "reeling: {archetype: mauler, at: [-2, 0, 0], group: herd, set: {staggered: true}}, "
                  "keen: {archetype: mauler, at: [2, 0, 0], group: herd}, "
                  "trapped: {archetype: mauler, at: [0, 0, 7], group: herd, set: {health: 5}}",
                  "timeline: [{at: 0, who: trapped, do: sleep}]",
                  "{within: 4, happens: keen hits p}, {within: 4, never_happens: reeling gets machine_attack}, "
                  "never_happens: trapped gets machine_attack");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scan_gives_the_class_and_weak_point_of_all_28_kinds),
        cmocka_unit_test(each_kind_is_calm_until_provoked_and_then_flees_or_fights),
        cmocka_unit_test(a_gatherer_that_is_left_alone_works_and_keeps_away),
        cmocka_unit_test(a_scout_warns_those_in_earshot_and_no_others),
        cmocka_unit_test(a_fighter_attacks_a_tamed_machine_too),
        cmocka_unit_test(interest_follows_state_notice_distance_and_damage),
        cmocka_unit_test(one_attacks_at_a_time_while_the_rest_circle_and_each_blow_leaves_a_gap),
        cmocka_unit_test(one_who_waits_its_turn_can_be_hit),
        cmocka_unit_test(among_those_who_are_able_the_most_interesting_attacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
