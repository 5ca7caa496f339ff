/* Archetypes and their values: inheritance, ranks, overrides, includes, and changing them in a running world. */
#include "support/worlds.h"

#include <sys/stat.h>

static const char FAMILY[] = "facts: {health: 100}\n"
                             "factions: {watch: {}}\n"
                             "subtrees: {greet: {name: nod, do: idle}}\n"
                             "archetypes:\n"
                             "  base:\n"
                             "    abstract: true\n"
                             "    faction: watch\n"
                             "    params: {aim: 1, nerve: {default: 2, max: 10}, pay: 3}\n"
                             "    blackboard: {tally: 0}\n"
                             "    body: {radius: 0.5, height: 2}\n"
                             "    ranks: {green: {aim: 0.5}, old: {nerve: 9}}\n"
                             "    brain: greet\n"
                             "  rich: {abstract: true, params: {pay: 30}, facts: {health: 50}}\n"
                             "  soldier: {extends: base, params: {aim: 10}}\n"
                             "  officer:\n"
                             "    extends: [soldier, rich]\n"
                             "    body: {height: 1.5}\n"
                             "    ranks: {old: {aim: 20}}\n"
                             "    subtrees: {greet: [{set: {tally: 7}}, {name: salute, with: greet, do: idle}]}\n"
                             "cast:\n"
                             "  chief: {archetype: officer, rank: old, at: [1, 2, 3], facing: 90, set: {nerve: 4}}\n"
                             "  troop: {archetype: soldier, count: 3, spread: 5, set: {health: 60, tally: 2}}\n";

static void assert_values(const wits_world *world, wits_entity e, const char *wanted)
{
    assert_string_equal(test_format("aim %g nerve %g pay %g health %g", (double)test_number(world, e, "aim"),
                                    (double)test_number(world, e, "nerve"), (double)test_number(world, e, "pay"),
                                    (double)test_number(world, e, "health")),
                        wanted);
}

static wits_entity_info info_of(const wits_world *world, wits_entity entity)
{
    wits_entity_info info;
    assert_ok(wits_get_info(world, entity, &info));
    return info;
}

TEST(heirs_override_key_by_key_and_later_parents_win)
{
    wits_world *world = test_world(FAMILY);
    assert_values(world, test_spawn(world, "soldier", 0, 0), "aim 10 nerve 2 pay 3 health 100");
    wits_entity officer = test_spawn(world, "officer", 0, 0);
    assert_values(world, officer, "aim 10 nerve 2 pay 30 health 50");
    wits_entity_info info = info_of(world, officer);
    assert_true(info.radius == 0.5f && info.height == 1.5f && info.faction == wits_name_of("watch"));
    assert_int_equal(wits_spawn(world, "base", NULL), 0);
    assert_int_equal(wits_world_error(world)->result, WITS_ERROR_NAME);
}

TEST(an_heir_replaces_a_subtree_and_can_call_the_one_it_replaces)
{
    wits_world *world = test_world(FAMILY);
    wits_entity soldier = test_spawn(world, "soldier", 0, 0);
    wits_entity officer = test_spawn(world, "officer", 0, 0);
    test_steps(world, 1);
    assert_true(test_number(world, soldier, "tally") == 0 && test_number(world, officer, "tally") == 7);
    assert_string_equal(test_doing(world, soldier), "nod");
    assert_string_equal(test_doing(world, officer), "nod");
}

TEST(a_change_of_rank_leaves_nothing_of_the_old_one)
{
    wits_world *world = test_world(FAMILY);
    wits_entity officer = test_spawn(world, "officer", 0, 0);
    assert_ok(wits_set_rank(world, officer, "old"));
    assert_values(world, officer, "aim 20 nerve 9 pay 30 health 50");
    assert_ok(wits_set_rank(world, officer, "green"));
    assert_values(world, officer, "aim 0.5 nerve 2 pay 30 health 50");
    assert_int_equal(wits_set_rank(world, officer, "admiral"), WITS_ERROR_NAME);
    assert_int_equal(info_of(world, officer).rank, wits_name_of("green"));
}

TEST(a_spawn_s_own_values_beat_its_rank)
{
    wits_world *world = test_world(FAMILY);
    wits_entity chief = wits_spawn_cast(world, "chief", 0);
    assert_values(world, chief, "aim 20 nerve 4 pay 30 health 50");
    wits_pose pose;
    assert_ok(wits_get_pose(world, chief, &pose));
    assert_true(pose.position.z == 3 && pose.forward.x > 0.999f);
    wits_entity trooper = wits_spawn_cast(world, "troop", 2);
    assert_ok(wits_set_number(world, trooper, "health", 10));
    assert_ok(wits_set_rank(world, trooper, "old"));
    assert_values(world, trooper, "aim 10 nerve 9 pay 3 health 10");
    assert_true(test_number(world, trooper, "tally") == 2);
}

TEST(faults_in_a_family_are_reported)
{
    static const char *const cases[][2] = {
        {"archetypes: {a: {extends: b}, b: {extends: a}}", "extends itself"},
        {"archetypes: {a: {params: {x: 1}}, b: {extends: a, params: {x: bool}}}", "'x' is inherited as a number"},
        {"archetypes: {a: {params: {x: {default: 1, max: 2}}}, b: {extends: a, params: {x: 3}}}", "3 is out of range"},
        {"archetypes: {a: {params: {x: {default: 1, max: 2}}, ranks: {r: {x: 3}}}}", "3 is out of range"},
        {"archetypes: {a: {params: {speed: 1}}, b: {extends: a, params: {sped: 3}}}", "did you mean 'speed'?"},
        {"archetypes: {a: {params: {x: 1}, blackboard: {x: 1}}}", "'x' is already a parameter"},
        {"archetypes: {a: {params: {x: 1}, brain: {set: {x: 2}}}}", "a brain can set only blackboard keys"},
        {"archetypes: {a: {brain: {move_to: [1, 0, 1]}}}", "it has no 'move' section"},
        {"archetypes: {a: {abstract: true}}\ncast: {b: {archetype: a}}", "'a' is abstract"},
        {"archetypes: {a: {ranks: {old: {}}}}\ncast: {b: {archetype: a, rank: odl}}", "did you mean 'old'?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(test_faults(test_cook(NULL, cases[i][0])), cases[i][1]);
}

TEST(includes_are_relative_and_read_once)
{
    mkdir(test_scratch("parts"), 0700);
    test_write("parts/common.yaml", "buttons: [use]\nfacts: {health: 7}\nrun: {rate: 10, duration: 2s}\n");
    test_write("parts/left.yaml", "include: common.yaml\narchetypes: {left: {params: {x: 1}}}\n");
    test_write("parts/right.yaml", "include: ../parts/./common.yaml\nbuttons: [jump]\n");
    const wits_pack *pack = test_pack("include: [parts/left.yaml, parts\\right.yaml]\n"
                                      "archetypes: {heir: {extends: left}}\nrun: {duration: 5s}\n");
    wits_world *world = test_world_of(pack);
    wits_entity heir = test_spawn(world, "heir", 0, 0);
    assert_true(test_number(world, heir, "health") == 7 && test_number(world, heir, "x") == 1);
    assert_int_equal(wits_pack_button(pack, "use") | wits_pack_button(pack, "jump"), 3);
    assert_int_equal(sandbox_plan_of(pack).ticks, 50);
}

TEST(faults_in_includes_name_the_right_file)
{
    test_write("first.yaml", "include: second.yaml\nfacts: {gold: 1}\n");
    test_write("second.yaml", "\ninclude: first.yaml\n");
    test_write("gold.yaml", "facts: {gold: 1}\nbutons: [use]\n");
    assert_contains(test_faults(test_cook(test_scratch("first.yaml"), NULL)), "second.yaml:2:10: ");
    assert_contains(test_faults(test_cook(test_scratch("first.yaml"), NULL)), "first.yaml includes itself");
    assert_contains(test_faults(test_cook(NULL, "include: absent.yaml")), "test.yaml:1:10: cannot read");
    const char *faults = test_faults(test_cook(NULL, "include: gold.yaml\nfacts: {gold: 2}"));
    assert_contains(faults, "test.yaml:2:9: 'gold' is already defined at");
    assert_contains(faults, "gold.yaml:2:1: unknown key 'butons'; did you mean 'buttons'?");
}

TEST(sixty_parameters_can_each_be_read_and_inspected)
{
    const char *params = "";
    const char *steps = "";
    for (int i = 0; i < 60; i++) {
        params = test_format("%sp%d: %d, ", params, i, 100 + i);
        steps = test_format("%s{emit: told, value: p%d}, ", steps, i);
    }
    const wits_pack *pack = test_pack(
        test_format("events: {told: number}\narchetypes: {rich: {params: {%s}, brain: [%sidle]}}", params, steps));
    wits_world *world = test_world_of(pack);
    wits_entity rich = test_spawn(world, "rich", 0, 0);
    test_steps(world, 1);
    for (uint32_t i = 0; i < 60; i++) {
        wits_event event;
        wits_key_info key;
        assert_true(wits_get_event(world, i, &event));
        assert_true(event.value.as.number == (float)(100 + i));
        assert_true(wits_get_key(world, rich, i, &key));
        assert_int_equal(key.kind, WITS_KEY_PARAMETER);
        assert_string_equal(wits_pack_text(pack, key.name), test_format("p%g", (double)key.value.as.number - 100));
    }
    assert_false(wits_get_key(world, rich, 60, &(wits_key_info){0}));
}

static const char TEMPERS[] = "facts: {health: 100}\n"
                              "actions: {work: {}}\n"
                              "archetypes:\n"
                              "  bold:\n"
                              "    params: {flee_below: 10}\n"
                              "    blackboard: {tally: 0}\n"
                              "    brain: {first_of: [{name: flee, when: health < flee_below, do: idle}, work]}\n"
                              "  steady: {extends: bold, params: {flee_below: 20}}\n"
                              "  timid: {extends: bold, params: {flee_below: 90}}\n"
                              "  statue: {brain: {name: pose, do: idle}}\n";

TEST(a_live_agent_takes_on_another_archetype)
{
    wits_world *world = test_world(TEMPERS);
    wits_entity neighbour = test_spawn(world, "bold", 0, 0);
    wits_entity agent = test_spawn(world, "bold", 3, 4);
    assert_ok(wits_set_number(world, agent, "health", 50));
    assert_ok(wits_set_number(world, agent, "tally", 6));
    test_steps(world, 1);
    assert_ok(wits_set_archetype(world, agent, "steady"));
    test_steps(world, 1);
    assert_false(wits_get_event(world, 0, &(wits_event){0}));
    assert_ok(wits_set_archetype(world, agent, "timid"));
    test_steps(world, 1);
    assert_string_equal(test_doing(world, agent), "flee");
    assert_true(test_number(world, agent, "health") == 50 && test_number(world, agent, "tally") == 6);
    assert_true(test_value(world, agent, "position").as.place.point.z == 4);

    assert_ok(wits_set_archetype(world, neighbour, "statue"));
    test_steps(world, 1);
    wits_event aborted;
    assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_ABORTED, &aborted), 1);
    assert_true(aborted.entity == neighbour && aborted.reason == WITS_REASON_RELOADED);
    assert_string_equal(test_doing(world, neighbour), "pose");
}

TEST(an_archetype_pays_only_for_its_parts)
{
    wits_world *world = test_world("archetypes:\n"
                                   "  stone: {}\n"
                                   "  thinker: {brain: idle}\n"
                                   "  presser: {extends: thinker, body: {radius: 0.4}}\n"
                                   "  walker: {extends: presser, move: {speed: 1}}\n"
                                   "  watcher: {extends: walker, senses: [{sight: {}}]}\n");
    static const char *const names[] = {"stone", "thinker", "presser", "walker", "watcher"};
    uint32_t bytes = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        wits_entity_info info = info_of(world, test_spawn(world, names[i], 0, 0));
        assert_true(info.bytes > bytes);
        assert_int_equal(info.tree_bytes == 0, i == 0);
        bytes = info.bytes;
    }
    wits_world *alone = test_world("archetypes: {stone: {}}");
    assert_int_equal(info_of(alone, test_spawn(alone, "stone", 0, 0)).bytes,
                     info_of(world, wits_next_entity(world, 0)).bytes);
}

TEST(branches_that_take_turns_share_their_state)
{
    wits_world *world = test_world("archetypes:\n"
                                   "  short: {brain: [{wait: 1}, {wait: 2}]}\n"
                                   "  long: {brain: [{wait: 1}, {wait: 2}, {wait: 3}, {wait: 4}, {wait: 5}]}\n");
    assert_int_equal(info_of(world, test_spawn(world, "short", 0, 0)).tree_bytes,
                     info_of(world, test_spawn(world, "long", 0, 0)).tree_bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heirs_override_key_by_key_and_later_parents_win),
        cmocka_unit_test(an_heir_replaces_a_subtree_and_can_call_the_one_it_replaces),
        cmocka_unit_test(a_change_of_rank_leaves_nothing_of_the_old_one),
        cmocka_unit_test(a_spawn_s_own_values_beat_its_rank),
        cmocka_unit_test(faults_in_a_family_are_reported),
        cmocka_unit_test(includes_are_relative_and_read_once),
        cmocka_unit_test(faults_in_includes_name_the_right_file),
        cmocka_unit_test(sixty_parameters_can_each_be_read_and_inspected),
        cmocka_unit_test(a_live_agent_takes_on_another_archetype),
        cmocka_unit_test(an_archetype_pays_only_for_its_parts),
        cmocka_unit_test(branches_that_take_turns_share_their_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
