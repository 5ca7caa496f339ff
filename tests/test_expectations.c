/* How the sandbox judges expectations, plays a timeline, and stands in for the game. */
#include "support/worlds.h"

/* Ten ticks. The clock emits `tick` at the first and `tock` at the third and fifth; n is 1 from the sixth. */
static const char CLOCK[] = "facts: {n: 0}\n"
                            "events: {tick: , tock: , chime: }\n"
                            "archetypes:\n"
                            "  clock: {brain: [{emit: tick}, {repeat: 2, do: [{wait: 0.2s}, {emit: tock}]}, idle]}\n"
                            "cast: {clock: {archetype: clock}, other: {archetype: clock, script: idle}}\n"
                            "timeline: [{at: 0.5s, who: clock, set: {n: 1}}]\n"
                            "run: {duration: 1s, rate: 10}\n"
                            "expect: [{%s}]\n";

static void check(const char *expectation, const char *wanted)
{
    sandbox *game = test_sandbox(test_format(CLOCK, expectation));
    test_play(game, 10);
    const sandbox_verdict *v = sandbox_verdicts(game, &(uint32_t){0});
    assert_string_equal(v->outcome == SANDBOX_MET ? "met" : test_format("%d: %s", (int)v->tick, v->detail), wanted);
}

TEST(always_and_never_break_at_the_first_bad_tick_with_its_values)
{
    check("always: clock.n < 2", "met");
    check("always: clock.n == other.n", "6: clock.n = 1, other.n = 0");
    check("never: clock.n > 1", "met");
    check("never: clock.n > 0", "6: clock.n = 1");
}

TEST(that_and_at_end_break_at_the_last_tick)
{
    check("that: clock.n == 0", "met");
    check("that: clock.n == 2", "10: clock.n = 1");
    check("at_end: clock.n == 1", "met");
    check("at_end: clock.n == 0", "10: clock.n = 1");
}

TEST(after_and_within_narrow_the_ticks_that_count)
{
    check("that: clock.n == 1, within: 0.6s", "met");
    check("that: clock.n == 1, within: 0.5s", "5: clock.n = 0");
    check("always: clock.n == 1, after: 0.6s", "met");
    check("always: clock.n == 1, after: 0.5s", "5: clock.n = 0");
    check("never_happens: clock emits tock, within: 0.2s", "met");
    check("happens: clock emits tick, after: 0.2s", "10: it happened 0 times");
}

TEST(happenings_are_counted_by_who_and_what)
{
    check("happens: clock emits tock", "met");
    check("happens: other emits tock", "10: it happened 0 times");
    check("happens: clock emits tock, times: 2", "met");
    check("happens: clock emits tock, times: [1, 3]", "met");
    check("happens: clock emits tock, times: 1", "5: clock emits tock once too often");
    check("happens: clock emits tock, times: [3, 4]", "10: it happened 2 times");
    check("never_happens: clock emits chime", "met");
    check("never_happens: clock emits tock", "3: clock emits tock");
}

TEST(an_order_says_where_it_stopped)
{
    check("order: [clock emits tick, clock emits tock, clock emits tock]", "met");
    check("order: [clock emits tock, clock emits tick]",
          "10: 'clock emits tick' did not follow 'clock emits tock', which was at tick 3");
    check("order: [clock emits chime]", "10: 'clock emits chime' never happened");
}

TEST(an_expectation_that_cannot_be_judged_is_refused)
{
    static const char *const cases[][2] = {
        {"that: clock.n == 1, within: 2s", "after the end of the run"},
        {"that: clock.n == 1, after: 0.6s, within: 0.3s", "no tick is left to judge"},
        {"that: clock.n == 1, times: 2", "'times' goes only with 'happens'"},
        {"happens: clock emits tock, times: [3, 1]", "[least, most]"},
        {"order: []", "at least one happening"},
        {"within: 1s", "always"},
        {"always: true, never: false", "'never'"},
        {"always: clock.n", "expected true or false"},
        {"never: clokc.n > 0", "did you mean 'clock'?"},
        {"never_happens: clock emits tokc", "did you mean 'tock'?"},
        {"never_happens: clock emist tock", "emits"},
        {"never_happens: clock starts nap", "'nap'"},
        {"never: clock.doing(nap)", "'nap'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *faults = test_faults(test_cook(NULL, test_format(CLOCK, cases[i][0])));
        assert_contains(faults, "test.yaml:8:");
        assert_contains(faults, cases[i][1]);
    }
}

TEST(each_kind_of_cue_takes_effect)
{
    test_scenario("facts: {n: 0}\n"
                  "events: {meet: entity, push: vector}\n"
                  "archetypes:\n"
                  "  cat: {params: {lives: 9}, ranks: {old: {lives: 1}}, brain: idle}\n"
                  "  lion: {extends: cat}\n"
                  "cast: {tom: {archetype: cat}, kit: {archetype: cat}}\n"
                  "timeline:\n"
                  "  - {at: 1s, who: kit, do: spawn}\n"
                  "  - {when: kit.exists, who: tom, set: {n: n + lives}}\n"
                  "  - {at: 2s, who: tom, send: meet, value: kit}\n"
                  "  - {at: 2s, who: tom, send: push, value: [0, 0, 1]}\n"
                  "  - {at: 3s, who: tom, teleport: [5, 0, 0]}\n"
                  "  - {at: 3s, who: tom, rank: old}\n"
                  "  - {at: 3s, who: tom, become: lion}\n"
                  "  - {at: 4s, who: tom, do: sleep}\n"
                  "  - {at: 5s, who: tom, do: wake}\n"
                  "  - {at: 5s, who: kit, do: despawn}\n"
                  "run: {duration: 6s}\n"
                  "expect:\n"
                  "  - {never: kit.exists or tom.n > 0, within: 1s}\n"
                  "  - {always: kit.exists and tom.n == 9, after: 1.1s, within: 5s}\n"
                  "  - {always: tom.asleep, after: 4.1s, within: 5s}\n"
                  "  - at_end: tom.position.x == 5 and tom.lives == 1 and tom.archetype == lion and not tom.asleep and "
                  "not kit.exists\n");
}

TEST(a_cue_that_the_world_refuses_stops_the_run_at_its_place)
{
    sandbox *game = test_sandbox("archetypes: {cat: {ranks: {old: {}}}, dog: {}}\n"
                                 "cast: {rex: {archetype: dog}}\n"
                                 "timeline: [{who: rex, rank: old}]\n");
    wits_error error;
    assert_false(sandbox_tick(game, &error));
    assert_contains(error.message, "test.yaml:3:12: ");
    assert_contains(error.message, "'old'");
}

TEST(a_stand_in_answers_late_or_badly_and_can_be_cancelled)
{
    test_scenario("actions: {slow: {}, doomed: {}, plain: {}}\n"
                  "rules: {actions: {slow: {takes: 1s}, doomed: {succeeds: false}}}\n"
                  "archetypes:\n"
                  "  a:\n"
                  "    brain: [{try_each: [doomed, {timeout: 0.5s, do: slow}, slow]}, plain, {name: done, do: idle}]\n"
                  "cast: {a: {archetype: a}}\n"
                  "run: {duration: 3s}\n"
                  "expect:\n"
                  "  - order: [a cannot doomed, a asks slow, a cancels slow, a asks slow, a asks plain]\n"
                  "  - {happens: a starts done, after: 1.55s, within: 1.7s}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(always_and_never_break_at_the_first_bad_tick_with_its_values),
        cmocka_unit_test(that_and_at_end_break_at_the_last_tick),
        cmocka_unit_test(after_and_within_narrow_the_ticks_that_count),
        cmocka_unit_test(happenings_are_counted_by_who_and_what),
        cmocka_unit_test(an_order_says_where_it_stopped),
        cmocka_unit_test(an_expectation_that_cannot_be_judged_is_refused),
        cmocka_unit_test(each_kind_of_cue_takes_effect),
        cmocka_unit_test(a_cue_that_the_world_refuses_stops_the_run_at_its_place),
        cmocka_unit_test(a_stand_in_answers_late_or_badly_and_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
