/* `wits sweep`. */
#include "support/program.h"
#include "support/test.h"

#include <jansson.h>

static const char RACE[] =
    "archetypes:\n  runner:\n    params: {pace: 1, luck: 0.5, mood: calm}\n    move: {speed: pace}\n"
    "    brain:\n      first_of:\n        - {name: sulk, if: mood == cross, do: idle}\n"
    "        - random: [{name: go, weight: luck, move_to: [100, 0, 0]}, {name: stay, weight: 1 - luck, do: idle}]\n"
    "cast: {ann: {archetype: runner}, bob: {archetype: runner, at: [0, 0, 50]}}\nrun: {duration: 2s}\n"
    "measures: {gone: ann.position.x, \"=cmd|<b>\": 1}\nexpect: [happens: ann starts go]\n";

static void release(void *json)
{
    json_decref(json);
}

static json_t *sweep(const char *options)
{
    test_write("race.yaml", RACE);
    return test_keep(
        json_loads(test_shell_ending(0, test_format("wits sweep race.yaml --json %s", options)).out, 0, NULL), release);
}

static float figure(const json_t *answer, size_t setting, const char *measure, const char *part)
{
    const json_t *found = json_object_get(
        json_object_get(json_array_get(json_object_get(answer, "settings"), setting), "measures"), measure);
    assert_non_null(found);
    return (float)json_number_value(json_object_get(found, part));
}

TEST(a_grid_of_values_reaches_only_those_named_and_gives_means_with_intervals)
{
    const json_t *answer = sweep("--set ann.pace=1,3 --set luck=1,0.25 --seeds 200");
    assert_float_equal(figure(answer, 0, "gone", "mean"), 2, 0.05);
    assert_float_equal(figure(answer, 2, "gone", "mean"), 6, 0.15);
    const char *rate = "meets happens: ann starts go";
    assert_true(figure(answer, 1, rate, "low") < 0.25 && figure(answer, 1, rate, "high") > 0.25);
    assert_float_equal((figure(answer, 1, rate, "high") - figure(answer, 1, rate, "low")), 0.12, 0.015);
    assert_float_equal(figure(answer, 0, rate, "low"), 0.9812, 0.0002);
    assert_float_equal(figure(answer, 1, "share of runner/stay", "mean"), 0.75, 0.06);
    assert_float_equal(figure(sweep("--set bob.pace=3 --set luck=1 --seeds 1"), 0, "gone", "mean"), 2, 0.05);
}

TEST(branches_that_never_ran_are_listed)
{
    const json_t *settings = json_object_get(sweep("--set mood=calm,cross"), "settings");
    assert_int_equal(json_array_size(json_object_get(json_array_get(settings, 1), "never_run")), 2);
    assert_string_equal(json_string_value(json_array_get(json_object_get(json_array_get(settings, 0), "never_run"), 0)),
                        "runner/sulk");
}

TEST(shards_merge_to_the_same_bytes_and_no_text_becomes_a_formula_or_markup)
{
    sweep("--set pace=1..3 --seeds 7 --csv all.csv --page all.html");
    test_shell_ending(0, "parallel --will-cite wits sweep race.yaml --set pace=1..3 --seeds 7 --threads 1 --shard {}/3 "
                         "--csv part{}.csv ::: 1 2 3");
    test_shell_ending(
        0,
        "sed -i 's/$/\\r/' part2.csv; wits sweep --merge part3.csv part1.csv part2.csv --csv sum.csv --page sum.html");
    test_shell_ending(0, "cmp all.csv sum.csv && cmp all.html sum.html");
    assert_contains(test_shell_ending(0, "cat all.csv").out, ",\"'=cmd|<b>\",1\n");
    test_shell_ending(1, "grep '<b>' all.html");
    assert_contains(test_shell_ending(0, "wits sweep --merge part1.csv part2.csv").err, "shard missing");
    assert_contains(test_shell_ending(2, "wits sweep --merge part1.csv part1.csv").err,
                    "part1.csv:2:1: this run is in an earlier");
}

TEST(a_target_is_found_for_a_measure_or_a_formula)
{
    test_write("sure.yaml", "include: race.yaml\narchetypes: {sure: {extends: runner, params: {luck: 1}}}\ncast: {cy: "
                            "{archetype: sure, at: [0, 0, 0.1]}}\n");
    const json_t *found = json_object_get(sweep("--set luck=0..1 --seeds 300 --target gone=1.2"), "found");
    assert_float_equal((float)json_number_value(json_object_get(found, "value")), 0.6, 0.07);
    assert_contains(
        test_shell_ending(0, "wits sweep sure.yaml --set cy.pace=1..9 --seeds 1 --target 'cy.speed * 2=10'").out,
        "cy.pace=5, which gives 10");
    assert_contains(test_shell_ending(1, "wits sweep race.yaml --set pace=1..2 --target gone=50").err,
                    "50 is not between them");
}

TEST(bad_keys_values_and_shards_are_refused)
{
    sweep("--seeds 1");
    assert_contains(test_shell_ending(2, "wits sweep race.yaml --set paec=1").err,
                    "nobody in the run has a parameter, fact or key 'paec'");
    assert_contains(test_shell_ending(2, "wits sweep race.yaml --set pace=fast").err,
                    "'fast' is no value that 'pace' can have");
    assert_contains(test_shell_ending(2, "wits sweep race.yaml --set pace=1,").err, "KEY=A,B");
    assert_contains(test_shell_ending(2, "wits sweep race.yaml --shard 0/2").err, "from 1 to N");
    assert_contains(test_shell_ending(2, "wits sweep race.yaml --set pace=1..2 --target 'ann.spede=1'").err, "spede");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_of_values_reaches_only_those_named_and_gives_means_with_intervals),
        cmocka_unit_test(branches_that_never_ran_are_listed),
        cmocka_unit_test(shards_merge_to_the_same_bytes_and_no_text_becomes_a_formula_or_markup),
        cmocka_unit_test(a_target_is_found_for_a_measure_or_a_formula),
        cmocka_unit_test(bad_keys_values_and_shards_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
