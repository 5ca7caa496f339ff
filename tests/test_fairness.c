/* What `wits check` and `wits test --fair` find in a user's data. */
#include "support/program.h"
#include "support/test.h"

#include <string.h>

static test_outcome on(int status, const char *command, const char *yaml)
{
    test_write("mine.yaml", yaml);
    return test_shell_ending(status, test_format("wits %s mine.yaml", command));
}

static const char HOUSE[] =
    "factions: {watch: {hostile: thieves}, thieves: {}}\n"
    "archetypes:\n"
    "  thief: {faction: thieves, move: {speed: 2}}\n"
    "  guard:\n"
    "    faction: watch\n"
    "    move: {speed: 2}\n"
    "    senses: [sight: {far: 5}]\n"
    "    brain: {first_of: [{name: hunt, when: target.exists, wander: self.home}, {name: doze, do: idle}]}\n"
    "cast:\n"
    "  guard: {archetype: guard}\n"
    "  player: {archetype: thief, at: [0, 0, -20], script: {move_to: [0, 0, -4]}}\n"
    "run: {duration: 10s}\n";

TEST(a_scenario_with_no_leak_is_fair)
{
    const test_outcome outcome = on(0, "test --fair --seeds 2", HOUSE);
    assert_contains(outcome.out, "1 passed");
    assert_string_equal(outcome.err, "");
}

TEST(a_spy_who_gives_an_unseen_player_away_is_caught)
{
    static const char leaky[] =
        "stimuli: {bell: {range: 30, alarm: 1}}\n"
        "archetypes:\n"
        "  thief: {move: {speed: 2}}\n"
        "  spy: {omniscient: true, brain: [{wait: 1s}, {when: player.position.z < 0, signal: bell}, idle]}\n"
        "  guard:\n"
        "    move: {speed: 2}\n"
        "    senses: [hearing]\n"
        "    brain: {first_of: [{name: hunt, when: self.clue.exists, move_to: self.clue}, {name: doze, do: idle}]}\n"
        "cast:\n"
        "  guard: {archetype: guard}\n"
        "  spy: {archetype: spy, at: [9, 0, 0]}\n"
        "  player: {archetype: thief, at: [0, 0, -20], script: {wait: 9s}}\n"
        "run: {duration: 5s}\n";
    const test_outcome outcome = on(1, "test --fair", leaky);
    assert_contains(outcome.err, "guard acts differently when a player whom nobody perceives is elsewhere: it is in "
                                 "'hunt', and would be in 'doze'");
    const test_outcome json = on(1, "test --fair --json", leaky);
    assert_contains(json.out, "\"expectation\": \"fairness\"");
    assert_contains(json.out, "\"command\": \"wits run mine.yaml --seed 1 --ticks ");
}

TEST(it_says_when_there_is_nothing_to_test)
{
    assert_contains(
        on(0, "test --fair", "archetypes: {a: {brain: idle}}\ncast: {a: {archetype: a}}\nrun: {duration: 1s}").err,
        "fairness was not put to the test");
}

TEST(a_brain_that_reads_what_it_cannot_know_is_an_error)
{
    static const char *const reads[] = {"target.ammo > 0", "player.position.x > 0", "actual(target).ammo > 0", "plot"};
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++)
        assert_contains(on(2, "check --json",
                           test_format("facts: {ammo: 1, plot: {default: false, known: omniscient}}\n"
                                       "archetypes: {a: {senses: [sight], brain: {when: '%s', do: idle}}}\n"
                                       "cast: {player: {archetype: a}}",
                                       reads[i]))
                            .out,
                        "\"code\": 10");
}

TEST(unread_parameters_unwritten_keys_and_dead_branches_are_found)
{
    static const char data[] =
        "facts: {health: 100}\n"
        "archetypes:\n"
        "  base:\n"
        "    params: {nerve: 1, idle_one: 2, price: {default: 3, external: true}, for_heirs: 4}\n"
        "    blackboard: {angry: false, tired: false, goal: {type: place, external: true}, posted: false}\n"
        "    brain:\n"
        "      first_of:\n"
        "        - {when: health < 10 and health > 50, do: idle}\n"
        "        - {when: angry or posted or goal.exists, set: {tired: true}}\n"
        "        - {when: tired and nerve > 0, do: idle}\n"
        "        - idle\n"
        "        - {wait: 1s}\n"
        "  heir: {extends: base, params: {for_heirs: 5}, move: {speed: for_heirs}}\n"
        "cast: {a: {archetype: heir, set: {posted: true}}}\n";
    const test_outcome outcome = on(0, "check", data);
    assert_contains(outcome.err, "mine.yaml:4:24: warning: nothing reads the parameter 'idle_one'");
    assert_contains(outcome.err, "mine.yaml:5:18: warning: nothing writes the key 'angry'");
    assert_contains(outcome.err, "mine.yaml:8:");
    assert_contains(outcome.err, "'health < 10 and health > 50' is never true");
    assert_contains(outcome.err, "mine.yaml:12:");
    assert_contains(outcome.out, "0 errors, 4 warnings");
    assert_null(strstr(on(0, "run --ticks 1", data).err, "nothing reads"));
}

static const char *check_brain(const char *brain)
{
    return on(0, "check",
              test_format("subtrees: {maybe: {params: {wanted: bool}, do: {when: wanted, wait: 1s}}}\n"
                          "archetypes: {a: {senses: [sight: {far: 9}], brain: {first_of: [%s, idle]}}}\n",
                          brain))
        .err;
}

TEST(a_condition_that_contradicts_itself_is_found)
{
    assert_contains(check_brain("{when: false, wait: 1s}"), "'false' is never true");
    assert_contains(check_brain("{when: target.exists and false, wait: 1s}"), "is never true");
    assert_contains(check_brain("{when: target.visible and not target.visible, wait: 1s}"), "is never true");
    assert_contains(check_brain("{when: not target.visible and target.exists and target.visible, wait: 1s}"),
                    "is never true");
    assert_string_equal(check_brain("{when: target.exists and not target.visible, wait: 1s}"), "");
    assert_string_equal(check_brain("{when: random() < 0.5 and not (random() < 0.5), wait: 1s}"), "");
    assert_string_equal(check_brain("{maybe: false}"), "");
}

TEST(a_file_that_only_declares_may_have_stimuli_that_nobody_senses)
{
    assert_string_equal(test_shell_ending(0, "wits check " WITS_ROOT "/scenarios/casts/common.yaml").err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_with_no_leak_is_fair),
        cmocka_unit_test(a_spy_who_gives_an_unseen_player_away_is_caught),
        cmocka_unit_test(it_says_when_there_is_nothing_to_test),
        cmocka_unit_test(a_brain_that_reads_what_it_cannot_know_is_an_error),
        cmocka_unit_test(unread_parameters_unwritten_keys_and_dead_branches_are_found),
        cmocka_unit_test(a_condition_that_contradicts_itself_is_found),
        cmocka_unit_test(a_file_that_only_declares_may_have_stimuli_that_nobody_senses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
