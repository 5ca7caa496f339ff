/* The herds and convoys of scenarios/casts/machines.yaml. */
#include "support/holdings.h"
#include "support/machines.h"
#include "support/program.h"
#include "wits/turns.h"

#include <string.h>

/* A herd of named members, and more entries after them. */
static const char *herd_and(const char *more)
{
    return test_format("herd: {archetype: bare_herd}, g: {archetype: tiller, count: 3, spread: 3, group: herd}, "
                       "s: {archetype: picket, at: [-12, 0, 0], group: herd}, "
                       "f: {archetype: mauler, at: [-12, 0, 4], group: herd}, %s",
                       more);
}

static wits_entity entity_of(const sandbox *game, const char *cast)
{
    return test_actor(game, cast)->entity;
}

static wits_entity group_of(const sandbox *game, wits_entity entity)
{
    wits_membership membership;
    assert_ok(wits_get_membership(sandbox_world(game), entity, &membership));
    return membership.group;
}

TEST(a_herd_takes_several_kinds_but_no_giant)
{
    sandbox *game = test_machines(1, herd_and("giant: {archetype: siege_walker, at: [30, 0, 0]}"), "",
                                  "at_end: herd.size == 5 and not giant.grouped");
    assert_int_not_equal(wits_join(sandbox_world(game), entity_of(game, "giant"), entity_of(game, "herd")), WITS_OK);
}

TEST(later_herds_are_larger_and_more_mixed)
{
    static const char ROOT[] = "population: {root: machine_network}";
    test_machines(1, "net: {archetype: machine_network}, herd: {archetype: herd}", ROOT,
                  "at_end: herd.size == 7 and herd.count(rammer) == 0");
    test_machines(1, "net: {archetype: machine_network, set: {progress: 5}}, herd: {archetype: herd}", ROOT,
                  "at_end: herd.size == 15 and herd.count(rammer) == 2 and herd.count(spy_kite) == 1");
}

TEST(an_undisturbed_herd_stays_calm_at_home_with_its_guards_outermost)
{
    test_machines(300, herd_and(""), "",
                  "never: herd.target.exists, {always: 'distance(s, herd.home) < 22 and distance(g, herd.home) < 7'}, "
                  "{after: 8, always: 'min(distance(s, herd.home), distance(f, herd.home)) > 9'}, "
                  "{after: 1, always: g.role == gather and s.role == patrol}, "
                  "happens: g uses machine_dig, happens: s starts machine_patrol");
}

TEST(a_noise_draws_a_patroller_who_then_returns)
{
    test_machines(30, herd_and(""),
                  "stimuli: {clang: {range: 40}}\ntimeline: [{at: 3, emit: clang, value: [-25, 0, 0]}]",
                  "order: [s serves patrol, s serves investigate, s serves patrol], "
                  "{that: 'distance(s, [-25, 0, 0]) < 3'}, {at_end: 'distance(s, herd.home) < 17'}");
}

TEST(gatherers_work_the_nearer_field_and_move_when_it_is_gone)
{
    test_machines(
        60, herd_and(""),
        "level: {objects: [{name: near, kind: machine_field, at: [15, 0, 0]}, {kind: machine_field, at: [-30, "
        "0, 0]}]}\ntimeline: [{at: 20, switch_off: near}]",
        "{after: 15, within: 20, always: g.position.x > 9}, at_end: g.position.x < -24");
}

TEST(a_lost_trapped_or_tamed_patroller_is_replaced)
{
    static const char *const FATES[] = {"do: despawn", "do: sleep", "become: tame_picket"};
    for (int i = 0; i < 3; i++)
        test_machines(
            3, herd_and(""),
            test_format("timeline: [{at: 0, who: herd, set: {patrollers: 1}}, {at: 2, who: s, %s}]", FATES[i]),
            "{after: 1, within: 1.9, always: s.role == patrol and f.role == attack}, "
            "{after: 2, that: f.role == patrol and s.role != patrol}");
}

TEST(a_silent_kill_leaves_the_herd_calm)
{
    test_machines(6,
                  herd_and(test_format("v: {archetype: cropper, at: [45, 0, 0], group: herd, set: {health: 5}}, %s",
                                       test_archer("p", 75, 0, "v", 1))),
                  "", "happens: v dies, never: herd.target.exists");
}

TEST(a_kill_alerts_the_herd_only_if_a_member_sees_it)
{
    for (int facing = 90; facing <= 270; facing += 180)
        test_machines(
            3,
            herd_and(test_format("v: {archetype: cropper, at: [45, 0, 0], group: herd, set: {health: 5}}, "
                                 "w: {archetype: mauler, at: [36, 0, 0], facing: %d, group: herd, script: idle}, %s",
                                 facing, test_archer("p", 75, 0, "v", 1))),
            "timeline: [{when: not v.exists, who: p, emit: machine_wreck, value: [45, 1, 0]}]",
            facing == 90 ? "happens: v dies, at_end: herd.target == p" : "happens: v dies, never: herd.target.exists");
}

TEST(a_victim_reacts_first_and_then_the_herd_splits)
{
    sandbox *game = test_machines(
        8, herd_and(test_archer("p", 35, 0, "g", 2)), "",
        "{within: 2.4, never: f.target.exists}, {within: 2.4, that: g.target.exists and not herd.target.exists}, "
        "order: [p hits g, g detects p, herd detects p, f detects p], "
        "{at_end: 'g.role == escape and f.role == attack and s.role == attack and distance(g, p) > 50'}, "
        "{after: 3, always: herd.holders(escape) == 3}, never_happens: g hits p");
    const wits_entity herd = entity_of(game, "herd"), gatherer = entity_of(game, "g");
    const wits_entity stampede = group_of(game, gatherer), band = group_of(game, entity_of(game, "f"));
    assert_true(stampede != band && group_of(game, stampede) == herd && group_of(game, band) == herd);
    const sandbox_actor *gatherers = test_actor(game, "g");
    for (int i = 1; i < 3; i++)
        assert_true(test_apart(gatherers[0].pose.position, gatherers[i].pose.position) < 8);
    const wits_entity planners[] = {herd, stampede, band, gatherer};
    wits_plan_step step;
    for (int i = 0; i < 4; i++)
        assert_true(wits_get_plan_step(sandbox_world(game), planners[i], 0, &step));
}

TEST(a_scouts_report_sends_gatherers_away_and_fighters_in)
{
    test_machines(12, herd_and("p: {archetype: person, at: [-12, 0, 14]}"), "",
                  "happens: g starts machine_escape, happens: f hits p, never_happens: g starts machine_battle");
}

TEST(fighters_pass_a_nearer_bystander_for_the_attacker)
{
    test_machines(
        14, herd_and(test_format("%s, b: {archetype: person, at: [0, 0, 200]}", test_archer("p", 35, 0, "g", 2))),
        "timeline: [{at: 3.5, who: b, teleport: [8, 0, 4]}]",
        "that: herd.threats == 2 and herd.attackers == 1, {after: 3.5, always: f.target == p and s.target == p}, "
        "that: p.health < 1e5, always: b.health == 1e5");
}

TEST(fighters_divide_among_three_attackers)
{
    test_machines(20,
                  test_format("herd: {archetype: bare_herd}, x: {archetype: mauler, at: [9, 0, 0], group: herd}, "
                              "y: {archetype: mauler, at: [-9, 0, 0], group: herd}, "
                              "z: {archetype: mauler, at: [0, 0, 9], group: herd}, %s, %s, %s",
                              test_archer("a", 35, 0, "x", 1), test_archer("b", -35, 0, "y", 1),
                              test_archer("c", 0, 35, "z", 1)),
                  "", "that: herd.attackers == 3, at_end: a.health < 1e5 and b.health < 1e5 and c.health < 1e5");
}

TEST(big_machines_lead_different_bands_and_small_ones_support_both)
{
    sandbox *game =
        test_machines(3,
                      "herd: {archetype: bare_herd}, big: {archetype: rammer, count: 2, spread: 4, group: herd}, "
                      "small: {archetype: picket, count: 6, spread: 4, group: herd}, "
                      "p: {archetype: person, at: [0, 0, 12], count: 2, spread: 2}",
                      "", "at_end: herd.threats == 2");
    const sandbox_actor *big = test_actor(game, "big");
    assert_true(group_of(game, big[0].entity) != group_of(game, big[1].entity));
    for (int i = 0; i < 2; i++)
        assert_int_equal(wits_take_census(sandbox_world(game), group_of(game, big[i].entity)).agents, 4);
}

TEST(a_transport_takes_loads_and_its_escort_keeps_up_and_defends_it)
{
    test_machines(32,
                  test_format("convoy: {archetype: convoy}, t: {archetype: drayhorse, group: convoy}, "
                              "e: {archetype: mauler, at: [0, 0, 4], group: convoy}, "
                              "g: {archetype: cropper, at: [30, 0, 0]}, %s",
                              test_archer("p", 25, 35, "t", 20)),
                  "level: {objects: [{kind: machine_field, at: [30, 0, 0]}]}",
                  "that: t.machine_load > 0 and g.machine_load == 0, {within: 20, always: 'distance(e, t) < 12'}, "
                  "{after: 20, that: p.health < 1e5}");
}

TEST(the_story_tells_of_a_herds_members_together)
{
    const char *story = test_shell_ending(0, "wits run " WITS_ROOT "/scenarios/herd.yaml --picture herd.png").out;
    assert_contains(story, "obeys machine_flee (with 3 more)");
    assert_contains(story, "hits hunter");
    assert_null(strstr(story, "appears"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_herd_takes_several_kinds_but_no_giant),
        cmocka_unit_test(later_herds_are_larger_and_more_mixed),
        cmocka_unit_test(an_undisturbed_herd_stays_calm_at_home_with_its_guards_outermost),
        cmocka_unit_test(a_noise_draws_a_patroller_who_then_returns),
        cmocka_unit_test(gatherers_work_the_nearer_field_and_move_when_it_is_gone),
        cmocka_unit_test(a_lost_trapped_or_tamed_patroller_is_replaced),
        cmocka_unit_test(a_silent_kill_leaves_the_herd_calm),
        cmocka_unit_test(a_kill_alerts_the_herd_only_if_a_member_sees_it),
        cmocka_unit_test(a_victim_reacts_first_and_then_the_herd_splits),
        cmocka_unit_test(a_scouts_report_sends_gatherers_away_and_fighters_in),
        cmocka_unit_test(fighters_pass_a_nearer_bystander_for_the_attacker),
        cmocka_unit_test(fighters_divide_among_three_attackers),
        cmocka_unit_test(big_machines_lead_different_bands_and_small_ones_support_both),
        cmocka_unit_test(a_transport_takes_loads_and_its_escort_keeps_up_and_defends_it),
        cmocka_unit_test(the_story_tells_of_a_herds_members_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
