/* Every node and modifier, as transcripts of what a brain asks of the game. */
#include "support/worlds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The game answers a, b and c by ticket; the other actions are instant. The brain under test runs once. */
static const char DATA[] = "facts: {p: false, q: false, n: 0}\n"
                           "actions: {a: {}, b: {}, c: {}, x: {instant: true}, y: {instant: true},\n"
                           "          say: {instant: true, params: {what: number}},\n"
                           "          late: {instant: true, params: {delay: 1}},\n"
                           "          won: {instant: true}, lost: {instant: true}}\n"
                           "events: {ping: , hurt: number}\n"
                           "subtrees:\n"
                           "  twice: {params: {what: number, scale: 2}, say: what * scale}\n"
                           "  outer: {params: {what: number}, twice: what + 1}\n"
                           "  guarded: {params: {test: bool}, when: test, do: a}\n"
                           "  capped: {params: {what: number, limit: 9}, say: 'min(what, limit)'}\n"
                           "archetypes:\n"
                           "  agent:\n"
                           "    blackboard: {k: 0, m: 0}\n"
                           "    brain: [{try_each: [[%s, won], lost]}, idle]\n";

typedef struct stage {
    wits_world *world;
    wits_entity agent;
    uint32_t tickets[3];
} stage;

static stage stage_for(const char *brain)
{
    wits_world *world = test_world(test_format(DATA, brain));
    return (stage){world, test_spawn(world, "agent", 0, 0)};
}

static const char *step(stage *s)
{
    test_steps(s->world, 1);
    const char *text = "";
    wits_event event;
    for (uint32_t i = 0; wits_get_event(s->world, i, &event); i++) {
        const char *name = wits_pack_text(wits_world_get_info(s->world).pack, event.name);
        if (event.type == WITS_EVENT_ACTION_STARTED && event.ticket != 0)
            s->tickets[name[0] - 'a'] = event.ticket;
        if (event.type != WITS_EVENT_ACTION_STARTED && event.type != WITS_EVENT_ACTION_ABORTED &&
            event.type != WITS_EVENT_EMITTED)
            continue;
        text =
            test_format("%s%s%s%s", text, *text ? " " : "", event.type == WITS_EVENT_ACTION_ABORTED ? "-" : "", name);
        if (event.value.type == WITS_TYPE_NUMBER)
            text = test_format("%s(%g)", text, (double)event.value.as.number);
    }
    return test_format("[%s]", text);
}

static void perform(stage *s, const char *word)
{
    const char *sign = word + strcspn(word, "=:");
    const char *name = test_format("%.*s", (int)(sign - word), word);
    wits_value number = wits_number_value(*sign ? strtof(sign + 1, NULL) : 0);
    if (*sign == ':')
        assert_ok(wits_finish_action(s->world, s->agent, s->tickets[word[0] - 'a'], strcmp(sign, ":ok") == 0));
    else if (strcmp(name, "ping") == 0 || strcmp(name, "hurt") == 0)
        assert_ok(wits_send_event(s->world, s->agent, name, *sign ? &number : NULL));
    else if (strcmp(name, "n") == 0)
        assert_ok(wits_set_value(s->world, s->agent, name, number));
    else
        assert_ok(wits_set_bool(s->world, s->agent, name, number.as.number != 0));
}

/* In a transcript "[-a b]" is a step of 0.1 s in which a is aborted and then b starts. Between steps "p=1" writes a
 * fact, "a:ok" and "a:no" answer an action, and "ping" and "hurt=5" send events. */
static void check(const char *brain, const char *transcript)
{
    stage s = stage_for(brain);
    for (const char *at = transcript; *at; at += strspn(at, " ")) {
        int length = (int)(*at == '[' ? strcspn(at, "]") + 1 : strcspn(at, " "));
        const char *word = test_format("%.*s", length, at);
        const char *got = *at == '[' ? step(&s) : word;
        if (*at != '[')
            perform(&s, word);
        if (strcmp(got, word) != 0)
            fail_msg("%s\n  wanted: %s\n  got:    %.*s%s", brain, transcript, (int)(at - transcript), transcript, got);
        at += length;
    }
}

TEST(leaves_succeed_fail_or_go_on)
{
    check("succeed", "[won] []");
    check("fail", "[lost] []");
    check("idle", "[] [] []");
    check("a", "[a] [] a:ok [won]");
    check("a", "[a] a:no [lost]");
    check("{check: p}", "[lost]");
    check("{check: p}", "p=1 [won]");
    check("{wait: 0.25s}", "[] [] [] [won]");
    check("{wait: 0}", "[won]");
    check("{wait_until: n > 1}", "[] n=1 [] n=2 [won]");
    check("[{set: {k: 2, m: k + 1}}, {say: k * m}]", "[say(6) won]");
}

TEST(a_wait_of_whole_steps_takes_no_more)
{
    check("{wait: 0.1s}", "[] [won]");
    check("{wait: 300ms}", "[] [] [] [won]");
    check("{wait: 0.7s}", "[] [] [] [] [] [] [] [won]");
}

TEST(a_sequence_keeps_its_place_and_stops_at_a_failure)
{
    check("[a, x, b]", "[a] [] a:ok [x b] b:ok [won]");
    check("{sequence: [a, b]}", "[a] a:no [lost]");
    check("[{check: not p}, a]", "[a] p=1 [] a:ok [won]");
}

TEST(try_each_keeps_its_place_and_stops_at_a_success)
{
    check("{try_each: [a, b, c]}", "[a] a:no [b] b:ok [won]");
    check("{try_each: [{when: p, do: a}, b]}", "[b] p=1 [] b:no [lost]");
}

TEST(first_of_branches_on_the_situation)
{
    const char *brain = "{first_of: [{when: n < 0, do: a}, {when: p, do: b}, c]}";
    check(brain, "[c]");
    check(brain, "p=1 [b]");
    check(brain, "p=1 n=-1 [a]");
    check(brain, "[c] [] p=1 [-c b] n=-1 [-b a] n=0 [-a b] p=0 [-b c] c:no [lost]");
}

TEST(a_long_wait_is_dropped_at_the_next_decision)
{
    check("{first_of: [{when: p, do: a}, {wait: 3600s}]}", "[] [] [] [] p=1 [a]");
}

TEST(instant_actions_finish_in_one_tick_and_interrupt_nothing)
{
    check("{first_of: [[x, y, x, {say: 1}], a]}", "[x y x say(1) won]");
    check("{first_of: [{on: ping, do: [x, y]}, a]}", "[a] ping [x y] [] a:ok [won]");
    check("{first_of: [{when: p, do: [x, y, x]}, a]}", "[a] p=1 [x y x] p=0 [] a:ok [won]");
    check("{first_of: [{when: p, do: b}, [x, y, a]]}", "[x y a] [] []");
    check("{each_tick: [x, y, a]}", "[x y a] [x y] [x y] a:ok [x y won]");
}

TEST(each_tick_drops_its_last_step_when_an_earlier_one_fails)
{
    check("{each_tick: [{check: not p}, a]}", "[a] [] p=1 [-a lost]");
}

TEST(a_branch_that_would_fail_at_once_preempts_nothing)
{
    check("{first_of: [[{check: p}, {check: q}, a], b]}", "[b] p=1 [] q=1 [-b a]");
    check("{first_of: [{when: p, limit: 0, do: a}, b]}", "[b] p=1 [] []");
}

TEST(parallel_finishes_by_its_rule)
{
    check("{parallel: [a, b]}", "[a b] b:ok [] a:ok [won]");
    check("{parallel: [a, b, c]}", "[a b c] b:no [-c -a lost]");
    check("{parallel: [a, b, c], finish: any}", "[a b c] a:no [] c:ok [-b won]");
    check("{parallel: [a, b], finish: any}", "[a b] a:no b:no [lost]");
    check("{parallel: [a, b], finish: first}", "[a b] b:no [-a lost]");
    check("{parallel: [a, {check: p}]}", "[lost]");
}

TEST(with_runs_beside_a_step_for_as_long_as_that_does)
{
    check("{with: [b, c], do: a}", "[b c a] b:no [] a:ok [-c won]");
    check("{with: b, do: {check: p}}", "[lost]");
}

TEST(random_draws_by_weight_among_those_that_can_start)
{
    wits_world *world = test_world(
        test_format(DATA, "{random: [{weight: 3, name: often, do: idle}, {name: seldom, do: idle},"
                          " {weight: 0, name: weightless, do: idle}, {weight: 50, if: p, name: barred, do: idle}]}"));
    for (int i = 0; i < 2000; i++)
        test_spawn(world, "agent", 0, 0);
    test_steps(world, 1);
    uint32_t often = 0;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
        if (strcmp(test_doing(world, e), "often") == 0)
            often++;
        else
            assert_string_equal(test_doing(world, e), "seldom");
    }
    assert_in_range(often, 1420, 1580);
    check("{random: [{if: p, do: a}, {weight: 0, do: b}]}", "[lost]");
}

TEST(a_wait_between_two_times_is_spread_over_them)
{
    wits_world *world = test_world(test_format(DATA, "{wait: [0.5s, 1.5s]}"));
    for (int i = 0; i < 1000; i++)
        test_spawn(world, "agent", 0, 0);
    for (int tick = 0; tick < 18; tick++) {
        test_steps(world, 1);
        uint32_t done = test_count_events(world, WITS_EVENT_ACTION_STARTED, NULL);
        assert_in_range(done, tick > 5 && tick <= 15 ? 60 : 0, tick > 5 && tick <= 15 ? 140 : 0);
    }
}

TEST(if_guards_the_start_and_when_the_whole_run)
{
    check("{if: p, do: a}", "[lost]");
    check("{if: p, do: a}", "p=1 [a] p=0 [] a:ok [won]");
    check("{when: p, do: a}", "p=1 [a] p=0 [-a lost]");
    check("{while: p, do: a}", "p=1 [a] p=0 [-a lost]");
    check("{if: q, when: p, do: a}", "p=1 q=1 [a] q=0 [] p=0 [-a lost]");
}

TEST(until_and_timeout_cut_a_step_short)
{
    check("{until: p, do: a}", "[a] [] p=1 [-a won]");
    check("{until: p, do: a}", "p=1 [won]");
    check("{until: p, do: a}", "[a] a:no [lost]");
    check("{timeout: 0.25s, do: a}", "[a] [] [] [-a lost]");
    check("{timeout: 0.25s, do: a}", "[a] a:ok [won]");
}

TEST(invert_and_optional_change_the_result)
{
    check("{invert: true, do: a}", "[a] a:ok [lost]");
    check("{invert: true, do: a}", "[a] a:no [won]");
    check("{invert: false, description: plain, do: a}", "[a] a:no [lost]");
    check("{optional: true, do: a}", "[a] a:no [won]");
    check("{optional: true, if: p, do: a}", "[won]");
}

TEST(repeat_and_retry_count_their_rounds)
{
    check("{repeat: 2, do: a}", "[a] a:ok [a] a:ok [won]");
    check("{repeat: 3, do: a}", "[a] a:ok [a] a:no [lost]");
    check("{repeat: 0, do: a}", "[won]");
    check("{retry: 2, do: a}", "[a] a:no [a] a:no [lost]");
    check("{retry: forever, do: a}", "[a] a:no [a] a:no [a] a:ok [won]");
}

TEST(a_loop_of_instant_steps_lets_the_tick_end)
{
    check("{repeat: forever, do: [x, y]}", "[x y] [x y] [x y]");
    check("{repeat: 3, do: x}", "[x] [x] [x won]");
    check("{retry: forever, do: [x, fail]}", "[x] [x]");
    check("{states: {one: {do: x, then: two}, two: {do: y, then: one}}}", "[x y] [x y]");
    check("{states: {one: {transitions: {when: not p, to: two}}, two: {transitions: {when: not p, to: one}}}}",
          "[] [] []");
}

TEST(a_subtree_that_includes_itself_is_refused)
{
    assert_contains(test_faults(test_cook(NULL, "subtrees:\n  one: [two]\n  two: [{wait: 1}, one]\n"
                                                "archetypes: {agent: {brain: one}}\n")),
                    "test.yaml:3:20: 'one' includes itself");
}

TEST(subtrees_take_parameters)
{
    check("[{twice: 4}, {twice: 4, scale: 3}, {twice: {scale: 5, what: 1}}]", "[say(8) say(12) say(5) won]");
    check("{outer: n}", "n=2 [say(6) won]");
    check("{guarded: n > 1}", "n=2 [a] n=0 [-a lost]");
}

TEST(a_parameter_hides_a_modifier_of_its_name)
{
    check("{late: , delay: 2}", "[late(2) won]");
    check("{delay: 0.2, do: late}", "[] [] [late(1) won]");
    check("[{capped: 7, limit: 5}, {limit: 4, capped: 7, repeat: 1}]", "[say(5) say(4) won]");
}

TEST(events_wake_a_brain_once)
{
    check("{wait_for: ping}", "[] [] ping [won]");
    check("[{wait_for: ping}, x, {wait_for: ping}]", "[] ping [x] [] ping [won]");
    check("{first_of: [{on: hurt, do: [{say: event.hurt}, a]}, b]}", "[b] hurt=7 [-b say(7) a] [] a:no [b]");
    check("[{emit: hurt, value: 3}, {wait_for: hurt}, {say: event.hurt}]", "[hurt(3)] [say(3) won]");
    check("{first_of: [{when: p, do: a}, {on: ping, do: b}, c]}", "p=1 [a] ping [] p=0 [-a c]");
}

TEST(states_follow_transitions_and_results)
{
    const char *brain = "{states: {calm: {do: a, then: done, else: alert, transitions: [{when: p, to: alert, do: x}]},"
                        " alert: {do: b, transitions: [{on: ping, to: calm}]}, done: y}}";
    check(brain, "[a] p=1 [-a x b] p=0 [] ping [-b a] a:ok [y won]");
    check(brain, "[a] a:no [b] b:no [lost]");
    check(brain, "p=1 [x b]");
}

TEST(a_preempted_action_gets_one_abort_before_the_next_starts)
{
    static const char *const wrappers[] = {
        "[x, %s, y]",
        "{try_each: [fail, %s, y]}",
        "{first_of: [{when: q, do: c}, %s]}",
        "{each_tick: [{check: not q}, %s]}",
        "{parallel: [{wait: 9}, %s]}",
        "{parallel: [%s, idle], finish: any}",
        "{random: [{do: %s}]}",
        "{states: {one: {do: %s, transitions: {when: q, to: two}}, two: c}}",
        "{retry: 2, do: %s}",
        "{repeat: forever, do: %s}",
        "{delay: 0, do: %s}",
        "{with: %s, do: idle}",
        "{until: q, do: %s}",
        "{timeout: 9, do: %s}",
        "{cooldown: 9, do: %s}",
        "{limit: 1, do: %s}",
        "{on: ping, do: %s}",
        "{name: named, do: %s}",
        "{when: not q, while: true, do: %s}",
        "{if: not q, do: %s}",
        "{invert: true, do: %s}",
        "{optional: true, do: %s}",
    };
    const size_t count = sizeof wrappers / sizeof *wrappers;
    for (size_t i = 0; i < count * count; i++) {
        const char *nest = test_format(wrappers[i / count], test_format(wrappers[i % count], "a"));
        stage s = stage_for(test_format("{first_of: [{when: p, do: b}, %s]}", nest));
        perform(&s, "ping");
        const char *start = step(&s);
        const char *quiet = step(&s);
        perform(&s, "p=1");
        const char *got = test_format("%s %s", quiet, step(&s));
        if (!strchr(start, 'a') || strcmp(got, "[] [-a b]") != 0 || strcmp(step(&s), "[]") != 0)
            fail_msg("%s gave %s %s", nest, start, got);
    }
}

TEST(an_action_that_was_answered_is_not_also_aborted)
{
    check("{first_of: [{when: p, do: b}, a]}", "[a] a:ok p=1 [b]");
}

TEST(delays_timeouts_rounds_and_places_start_afresh_on_reentry)
{
    check("{first_of: [{when: p, do: b}, {delay: 0.25s, do: a}]}", "[] [] p=1 [b] p=0 [-b] [] [] [a]");
    check("{first_of: [{when: p, do: b}, {timeout: 0.25s, do: a}]}", "[a] [] p=1 [-a b] p=0 [-b a] [] [] [-a lost]");
    check("{first_of: [{when: p, do: b}, {repeat: 2, do: a}]}",
          "[a] a:ok [a] p=1 [-a b] p=0 [-b a] a:ok [a] a:ok [won]");
    check("{first_of: [{when: p, do: b}, [a, c]]}", "[a] a:ok [c] p=1 [-c b] p=0 [-b a]");
    check("{first_of: [{when: p, do: b}, {states: {one: {do: a, then: two}, two: c}}]}",
          "[a] a:ok [c] p=1 [-c b] p=0 [-b a]");
}

TEST(cooldowns_and_limits_outlast_their_branch)
{
    check("{first_of: [{when: p, do: b}, {cooldown: 0.25s, do: a}, c]}", "[a] [] [] p=1 [-a b] p=0 [-b c] [] [-c a]");
    check("{repeat: forever, first_of: [{cooldown: 0.25s, do: a}, c]}", "[a] [] a:ok [c] [] [] [-c a]");
    check("{first_of: [{when: p, limit: 2, do: a}, b]}", "p=1 [a] p=0 [-a b] p=1 [-b a] p=0 [-a b] p=1 [] []");
}

TEST(a_step_that_refuses_to_start_spends_no_cooldown_or_limit)
{
    check("{first_of: [{limit: 1, cooldown: 9s, do: {if: p, do: a}}, b]}", "[b] [] p=1 [-b a]");
}

static uint32_t hover(const char *brain, uint32_t *starts)
{
    stage s = stage_for(brain);
    uint32_t reports = 0;
    *starts = 0;
    for (int i = 0; i < 40; i++) {
        perform(&s, i % 2 ? "n=4.9" : "n=5.1");
        step(&s);
        *starts += test_count_events(s.world, WITS_EVENT_ACTION_STARTED, NULL);
        reports += test_count_events(s.world, WITS_EVENT_FLIP_FLOP, NULL);
    }
    return reports;
}

TEST(flip_flopping_is_reported_and_one_line_cures_it)
{
    uint32_t starts;
    assert_int_equal(hover("{first_of: [{when: n < 5, do: a}, b]}", &starts), 1);
    assert_int_equal(starts, 40);
    assert_int_equal(hover("{first_of: [{when: n < 5, while: n < 6, do: a}, b]}", &starts), 0);
    assert_int_equal(starts, 2);
    assert_int_equal(hover("{states: {one: {do: a, transitions: {when: n < 5, to: two}},"
                           " two: {do: b, transitions: {when: n >= 5, to: one}}}}",
                           &starts),
                     1);
}

/* One who is traced in full walks its whole tree at each decision. */
TEST(the_short_cut_of_a_decision_agrees_with_the_walk_at_every_threshold)
{
    wits_world *world = test_world("facts: {a: 0, b: 0, on: false}\n"
                                   "archetypes:\n"
                                   "  judge:\n"
                                   "    brain:\n"
                                   "      first_of:\n"
                                   "        - {name: low, when: a < -1, do: idle}\n"
                                   "        - {name: equal, when: b == 0, do: idle}\n"
                                   "        - {name: minus, when: b == -1, do: idle}\n"
                                   "        - {name: both, when: on and a >= 1, do: idle}\n"
                                   "        - {name: above, when: b > 1, do: idle}\n"
                                   "        - {name: between, when: a < b, do: idle}\n"
                                   "        - {name: unlit, when: not on, do: idle}\n"
                                   "        - {name: rest, do: idle}\n");
    const float values[] = {0, 1e-38f, -1e-38f, 1, 1.0000001f, 0.99999994f, -1, -1.0000001f, -0.99999994f, 5};
    const wits_entity judges[] = {test_spawn(world, "judge", 0, 0), test_spawn(world, "judge", 0, 0)};
    assert_ok(wits_set_trace(world, judges[1], WITS_TRACE_ALL));
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        const float value = values[(int)test_random(&seed, 0, 9.99f)], which = test_random(&seed, 0, 5);
        for (int k = 0; k < 2; k++)
            assert_ok(which < 1 ? wits_set_bool(world, judges[k], "on", value > 0)
                                : wits_set_number(world, judges[k], which < 3 ? "a" : "b", value));
        test_steps(world, 1);
        assert_string_equal(test_doing(world, judges[0]), test_doing(world, judges[1]));
    }
}

TEST(a_waiting_agent_costs_no_decisions)
{
    static const char *const brains[] = {
        "idle",
        "a",
        "{wait: 60s}",
        "{wait_for: ping}",
        "{wait_until: p}",
        "{first_of: [{when: n > 1, do: a}, {on: ping, do: b}, {timeout: 60s, do: c}]}"};
    for (size_t i = 0; i < sizeof brains / sizeof *brains; i++) {
        stage s = stage_for(brains[i]);
        test_steps(s.world, 2);
        for (int tick = 0; tick < 50; tick++) {
            perform(&s, "n=0");
            test_steps(s.world, 1);
            assert_int_equal(wits_world_get_info(s.world).decisions, 0);
        }
        perform(&s, "n=1");
        test_steps(s.world, 1);
        assert_int_equal(wits_world_get_info(s.world).decisions, 1);
    }
}

TEST(a_condition_on_time_is_watched_though_nothing_is_written)
{
    check("{first_of: [{when: time > 0.45, do: a}, b]}", "[b] [] [] [] [-b a]");
}

TEST(think_every_spaces_decisions_but_a_change_wakes_at_once)
{
    wits_world *world = test_world("facts: {p: false}\n"
                                   "archetypes: {agent: {think_every: 1s, brain: {first_of: [\n"
                                   "  {name: roused, when: p or time > 99, do: idle}, idle]}}}\n");
    wits_entity agent = test_spawn(world, "agent", 0, 0);
    uint32_t decisions = 0;
    for (int i = 0; i < 100; i++) {
        test_steps(world, 1);
        decisions += wits_world_get_info(world).decisions;
    }
    assert_in_range(decisions, 10, 11);
    assert_ok(wits_set_bool(world, agent, "p", true));
    test_steps(world, 1);
    assert_string_equal(test_doing(world, agent), "roused");
}

TEST(the_trace_says_why_a_branch_was_dropped)
{
    stage s = stage_for("{first_of: [{name: watch, when: n < 5, do: a}, b]}");
    step(&s);
    assert_false(wits_get_trace(s.world, 0, &(wits_event){0}));
    assert_ok(wits_set_trace(s.world, s.agent, WITS_TRACE_CHANGES));
    perform(&s, "n=7");
    step(&s);
    const char *told = "";
    wits_event record;
    char line[200];
    for (uint32_t i = 0; wits_get_trace(s.world, i, &record); i++)
        told = test_format("%s%s\n", told, wits_describe_event(s.world, &record, line, sizeof line));
    assert_contains(told, "watch");
    assert_contains(told, "n < 5");
    assert_contains(told, "reads n as 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_succeed_fail_or_go_on),
        cmocka_unit_test(a_wait_of_whole_steps_takes_no_more),
        cmocka_unit_test(a_sequence_keeps_its_place_and_stops_at_a_failure),
        cmocka_unit_test(try_each_keeps_its_place_and_stops_at_a_success),
        cmocka_unit_test(first_of_branches_on_the_situation),
        cmocka_unit_test(a_long_wait_is_dropped_at_the_next_decision),
        cmocka_unit_test(instant_actions_finish_in_one_tick_and_interrupt_nothing),
        cmocka_unit_test(each_tick_drops_its_last_step_when_an_earlier_one_fails),
        cmocka_unit_test(a_branch_that_would_fail_at_once_preempts_nothing),
        cmocka_unit_test(parallel_finishes_by_its_rule),
        cmocka_unit_test(with_runs_beside_a_step_for_as_long_as_that_does),
        cmocka_unit_test(random_draws_by_weight_among_those_that_can_start),
        cmocka_unit_test(a_wait_between_two_times_is_spread_over_them),
        cmocka_unit_test(if_guards_the_start_and_when_the_whole_run),
        cmocka_unit_test(until_and_timeout_cut_a_step_short),
        cmocka_unit_test(invert_and_optional_change_the_result),
        cmocka_unit_test(repeat_and_retry_count_their_rounds),
        cmocka_unit_test(a_loop_of_instant_steps_lets_the_tick_end),
        cmocka_unit_test(a_subtree_that_includes_itself_is_refused),
        cmocka_unit_test(subtrees_take_parameters),
        cmocka_unit_test(a_parameter_hides_a_modifier_of_its_name),
        cmocka_unit_test(events_wake_a_brain_once),
        cmocka_unit_test(states_follow_transitions_and_results),
        cmocka_unit_test(a_preempted_action_gets_one_abort_before_the_next_starts),
        cmocka_unit_test(an_action_that_was_answered_is_not_also_aborted),
        cmocka_unit_test(delays_timeouts_rounds_and_places_start_afresh_on_reentry),
        cmocka_unit_test(cooldowns_and_limits_outlast_their_branch),
        cmocka_unit_test(a_step_that_refuses_to_start_spends_no_cooldown_or_limit),
        cmocka_unit_test(flip_flopping_is_reported_and_one_line_cures_it),
        cmocka_unit_test(the_short_cut_of_a_decision_agrees_with_the_walk_at_every_threshold),
        cmocka_unit_test(a_waiting_agent_costs_no_decisions),
        cmocka_unit_test(a_condition_on_time_is_watched_though_nothing_is_written),
        cmocka_unit_test(think_every_spaces_decisions_but_a_change_wakes_at_once),
        cmocka_unit_test(the_trace_says_why_a_branch_was_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
