/* `wits why`. */
#include "support/program.h"
#include "support/test.h"

#include <string.h>

static const char YARD[] =
    "factions: {watch: {hostile: thieves}, thieves: {}}\nstimuli: {shout: {range: 50, tells: true}}\nfacts: {hunger: "
    "30}\n"
    "archetypes:\n  thief: {faction: thieves, body: {}}\n"
    "  lookout: {faction: watch, senses: [sight], brain: {name: warn, when: target.visible, do: [{signal: shout}, "
    "idle]}}\n"
    "  guard:\n    faction: watch\n    move: {speed: 1}\n    senses: [sight, hearing]\n    brain:\n      first_of:\n"
    "        - {name: strike, when: target.distance < 2, do: idle}\n"
    "        - name: close_in\n          when: target.exists\n"
    "          find: {among: [[0, 0, 0], [1, 0, 5], [9, 0, 9]], keep: {west: spot.x < 5}, consider: {north: spot.z}}\n"
    "          move_to: spot\n"
    "        - utility: [{name: eat, consider: {hungry: {input: hunger, to: 100}}, do: idle}, {name: doze, score: 0.5, "
    "do: idle}]\n"
    "level: {boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}, {from: [-12, 0, 0], to: [-2, 3, 1]}]}\n"
    "cast:\n  lookout: {archetype: lookout}\n  guard: {archetype: guard, at: [-7, 0, -4]}\n  thief: {archetype: thief, "
    "at: [0, 0, 9]}\n"
    "timeline: [{at: 1s, who: thief, do: spawn}]\nrun: {duration: 3s}\n";

static const char *why(const char *question)
{
    test_write("yard.yaml", YARD);
    test_shell_ending(0, "wits run yard.yaml --trace t.jsonl --trace-all");
    return test_shell_ending(0, test_format("wits why t.jsonl --agent guard %s", question)).out;
}

static void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts; text = strstr(text, *parts++))
        assert_contains(text, *parts);
}

TEST(an_action_is_followed_back_through_the_one_who_shouted_to_what_he_saw)
{
    assert_in_order(why("--at 2"),
                    (const char *[]){"guard is in guard/close_in/move_to", "yard.yaml:14]",
                                     "reads target.exists as true", "takes thief as its target", "notices shout",
                                     "lookout signals shout", "lookout sees thief at [0, 0, 9]", NULL});
}

TEST(a_choice_by_utility_has_its_scores_and_so_has_the_option_that_lost)
{
    assert_in_order(why("--at 0.5"), (const char *[]){"chooses doze", "scores eat at 0.3", "30 gives 0.3", NULL});
    assert_in_order(why("--at 0.5 --not eat"),
                    (const char *[]){"is not in eat", "scores eat at 0.3", "chooses doze", NULL});
}

TEST(a_branch_that_is_passed_over_has_the_values_of_its_condition)
{
    assert_in_order(why("--at 2 --not strike"),
                    (const char *[]){"(target.distance < 2)", "reads target.distance as 14.",
                                     "guard/close_in/move_to instead", NULL});
    assert_contains(why("--at 2 --not dance"), "has not come to anything called 'dance'");
}

TEST(sight_hearsay_and_a_position_are_explained)
{
    assert_in_order(why("--at 1.5 --sees thief"),
                    (const char *[]){"guard does not see thief.", "the level is in the way", NULL});
    assert_in_order(why("--at 2 --knows thief"),
                    (const char *[]){"guard knows of thief", "lookout signals shout", NULL});
    assert_contains(why("--at 0.5 --knows thief"), "does not know of thief");
    assert_in_order(why("--at 2 --position"),
                    (const char *[]){"spot at [1, 0, 5]", "for 1 of them, it drops it by west", "rates it 5", NULL});
    assert_contains(why("--at 2 --json"), "\"lines\"");
}

TEST(a_trace_is_read_however_it_was_saved_and_up_to_its_last_whole_tick)
{
    const char *whole = why("--at 2");
    assert_string_equal(
        test_shell_ending(
            0, "(printf '\\357\\273\\277'; sed 's/$/\\r\\n/' t.jsonl) > dos && wits why dos --agent guard --at 2")
            .out,
        whole);
    const test_outcome cut = test_shell_ending(
        0, "sed '/branch_started.*close_in/q' t.jsonl | head -c -20 > cut && wits why cut --agent guard --at 2");
    assert_contains(cut.err, "cut short");
    assert_contains(cut.out, "guard is in guard/doze");
}

TEST(bad_input_is_refused_with_its_place)
{
    why("--at 0");
    assert_contains(test_shell_ending(2, "wits why t.jsonl --agent gaurd --at 1").err, "did you mean 'guard'?");
    assert_contains(test_shell_ending(2, "wits why yard.yaml --agent guard --at 1").err,
                    "yard.yaml:1:1: this is no trace");
    assert_contains(test_shell_ending(2, "sed '3s/.*/oops/' t.jsonl > bad; wits why bad --agent guard --at 1").err,
                    "bad:3:1:");
    static const char versioned[] =
        "sed '1s/\"version\":[0-9]*/\"version\":%d/' t.jsonl > bad; wits why bad --agent guard --at 1";
    test_shell_ending(0, test_format(versioned, 1));
    assert_contains(test_shell_ending(2, test_format(versioned, 0)).err, "this is no trace");
    assert_contains(test_shell_ending(2, test_format(versioned, 999)).err, "later version");
    assert_contains(test_shell_ending(2, "wits why t.jsonl --at 1").err, "--agent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_is_followed_back_through_the_one_who_shouted_to_what_he_saw),
        cmocka_unit_test(a_choice_by_utility_has_its_scores_and_so_has_the_option_that_lost),
        cmocka_unit_test(a_branch_that_is_passed_over_has_the_values_of_its_condition),
        cmocka_unit_test(sight_hearsay_and_a_position_are_explained),
        cmocka_unit_test(a_trace_is_read_however_it_was_saved_and_up_to_its_last_whole_tick),
        cmocka_unit_test(bad_input_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
