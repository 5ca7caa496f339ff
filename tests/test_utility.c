/* The `utility` node: scores, the pool, the choice and its trace. */
#include "support/stage.h"
#include "wits/turns.h"

#include <math.h>

typedef struct mind {
    wits_world *world;
    wits_entity agent;
} mind;

static const char *data_with(const char *utility, const char *keys)
{
    return test_format("facts: {x: 0, y: 0, guess: {default: 1, computed: true}}\n"
                       "actions: {a: {}, b: {}, c: {}, d: {}, take: {params: {n: number}}}\n"
                       "archetypes:\n  agent:\n    brain:\n      utility: %s\n    %s\n",
                       utility, keys);
}

static mind mind_in(const wits_pack *pack, uint64_t seed)
{
    wits_world_def def = test_world_def(pack);
    def.seed = seed;
    wits_world *world = wits_world_create(&def, NULL);
    return (mind){world, test_spawn(world, "agent", 0, 0)};
}

static mind mind_of(const char *utility, const char *keys)
{
    wits_world *world = test_world(data_with(utility, keys));
    const mind m = {world, test_spawn(world, "agent", 0, 0)};
    assert_ok(wits_set_trace(world, m.agent, WITS_TRACE_CHANGES));
    return m;
}

static mind in_turns(const char *utility)
{
    return mind_of(utility, "turn_based: true");
}

static wits_order ask(mind m)
{
    wits_order order;
    assert_ok(wits_begin_turn(m.world, m.agent, 10));
    assert_ok(wits_next_order(m.world, m.agent, &order));
    return order;
}

static const char *choice(mind m)
{
    return wits_pack_text(wits_world_get_info(m.world).pack, ask(m).action);
}

static wits_event record_of(mind m, wits_event_type type, const char *name)
{
    wits_event record;
    for (uint32_t i = 0; wits_get_trace(m.world, i, &record); i++)
        if (record.type == type && record.name == wits_name_of(name))
            return record;
    fail_msg("the trace has no '%s' record of '%s'", wits_event_type_text(type), name);
    return record;
}

/* Counts the choices of a, b, c and d. */
static void tally(mind m, uint32_t draws, uint32_t counts[4])
{
    assert_ok(wits_set_trace(m.world, m.agent, WITS_TRACE_OFF));
    for (uint32_t i = 0; i < draws; i++)
        counts[choice(m)[0] - 'a']++;
}

static const char DUEL[] =
    "{choose: draw, cutoff: 2, options: [{score: 3, a: }, {score: 9, b: }, {score: 5, c: }, {score: 2, d: }]}";

TEST(scores_of_3_9_and_5_are_drawn_in_proportion_and_2_never)
{
    uint32_t counts[4] = {0};
    tally(in_turns(DUEL), 100000, counts);
    assert_in_range(counts[0], 17600 - 500, 17600 + 500);
    assert_in_range(counts[1], 52900 - 500, 52900 + 500);
    assert_in_range(counts[2], 29400 - 500, 29400 + 500);
    assert_int_equal(counts[3], 0);
}

TEST(a_score_just_over_the_cut_off_is_in_the_pool)
{
    uint32_t counts[4] = {0};
    tally(in_turns("{choose: draw, cutoff: 2, options: [{score: 2.0, a: }, {score: 2.01, b: }, {score: 8, c: }]}"),
          100000, counts);
    assert_int_equal(counts[0], 0);
    assert_in_range(counts[1], 19500, 20600);
}

static uint64_t habits(const wits_pack *pack, uint64_t seed, wits_trace_level level, uint64_t *hash)
{
    const mind m = mind_in(pack, seed);
    assert_ok(wits_set_trace(m.world, 0, level));
    uint64_t choices = 0;
    for (int i = 0; i < 32; i++)
        choices = choices << 2 | (uint64_t)(choice(m)[0] - 'a');
    *hash = wits_hash(m.world);
    wits_world_destroy(m.world);
    return choices;
}

TEST(a_seed_repeats_its_choices_traced_or_not_and_another_varies_them)
{
    const wits_pack *pack =
        test_pack(data_with("{choose: draw, persistence: 0.3, options: [{score: 1 + random(), a: }, {for_each: {n: [1, "
                            "2, 3]}, pick: draw, score: n, b: }, {rank: \"if(random() < 0.2, 1, -1)\", c: }]}",
                            "turn_based: true"));
    uint64_t plain, hash;
    const uint64_t choices = habits(pack, 1, WITS_TRACE_OFF, &plain);
    for (wits_trace_level level = WITS_TRACE_OFF; level <= WITS_TRACE_ALL; level++) {
        assert_int_equal(habits(pack, 1, level, &hash), choices);
        assert_int_equal(hash, plain);
    }
    assert_int_not_equal(habits(pack, 2, WITS_TRACE_OFF, &hash), choices);
}

TEST(the_trace_has_every_input_score_share_discard_and_the_draw)
{
    const mind m = in_turns(
        "{choose: draw, cutoff: 2, options: [{score: 10, consider: {odds: {input: x, to: 100}, force: y}, a: },"
        "{score: 9, b: }, {score: 2, c: }, {rank: -1, score: 7, d: }, {name: shut, if: x < 0, a: }]}");
    assert_ok(wits_set_number(m.world, m.agent, "x", 60));
    assert_ok(wits_set_number(m.world, m.agent, "y", 0.5f));
    const char *chosen = choice(m);
    assert_float_equal(record_of(m, WITS_TRACE_CONSIDERED, "odds").value.as.vector.x, 60, 0);
    assert_float_equal(record_of(m, WITS_TRACE_CONSIDERED, "odds").value.as.vector.y, 0.6, 1e-6);
    assert_float_equal(record_of(m, WITS_TRACE_CONSIDERED, "force").value.as.vector.y, 0.5, 0);
    static const struct {
        const char *name;
        float score, share;
        uint32_t reason;
    } rows[] = {{"a", 3, 0.25f}, {"b", 9, 0.75f}, {"c", 2, 0, WITS_REASON_CUT_OFF}, {"d", 7, 0, WITS_REASON_OUTRANKED}};
    for (size_t i = 0; i < 4; i++) {
        const wits_event scored = record_of(m, WITS_TRACE_SCORED, rows[i].name);
        assert_float_equal(scored.value.as.vector.x, rows[i].score, 1e-5);
        assert_float_equal(scored.value.as.vector.y, rows[i].share, 1e-5);
        assert_int_equal(scored.reason, rows[i].reason);
    }
    wits_event record;
    uint32_t i = 0;
    while (wits_get_trace(m.world, i++, &record) && record.name != wits_name_of("shut"))
        continue;
    assert_true(wits_get_trace(m.world, i, &record));
    assert_int_equal(record.type, WITS_TRACE_REFUSED);
    assert_int_equal(record.reason, WITS_REASON_CONDITION);
    for (i = 0; i < 50; i++, chosen = choice(m)) {
        const float draw = record_of(m, WITS_TRACE_CHOSE, chosen).value.as.vector.z;
        assert_true(draw >= 0 && draw < 1);
        assert_string_equal(chosen, draw < 0.25f ? "a" : "b");
    }
}

static float score_at(const char *option, float x)
{
    const mind m = in_turns(test_format("[{%s, a: }, {score: 0.001, b: }]", option));
    assert_ok(wits_set_number(m.world, m.agent, "x", x));
    ask(m);
    return record_of(m, WITS_TRACE_SCORED, "a").value.as.vector.x;
}

TEST(curves_have_their_shapes_and_stop_at_their_ends)
{
    static const struct {
        const char *curve;
        float before, quarter, after;
    } rows[] = {{"linear", 0, 0.25f, 1}, {"square", 0, 0.0625f, 1},       {"cube", 0, 0.015625f, 1},
                {"root", 0, 0.5f, 1},    {"smooth", 0, 0.15625f, 1},      {"bell", 0, 0.75f, 0},
                {"step", 0, 0, 1},       {"[1, 0.2, 0.5]", 1, 0.6f, 0.5f}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const char *option =
            test_format("consider: {k: {input: x, from: 10, to: 2, curve: %s, low: 1, high: 3}}", rows[i].curve);
        assert_float_equal(score_at(option, 99), 1 + 2 * rows[i].before, 1e-5);
        assert_float_equal(score_at(option, 8), 1 + 2 * rows[i].quarter, 1e-5);
        assert_float_equal(score_at(option, -99), 1 + 2 * rows[i].after, 1e-5);
    }
}

TEST(considerations_multiply_add_or_are_compensated)
{
    assert_float_equal(score_at("score: 8, consider: {k: x, l: x}", 0.5f), 2, 1e-6);
    assert_float_equal(score_at("score: 8, combine: compensated, consider: {k: x, l: x}", 0.5f), 8 * 0.625 * 0.625,
                       1e-5);
    assert_float_equal(score_at("combine: sum, consider: {k: x, l: -2, m: x > 1}", 4), 3, 0);
}

TEST(a_zero_vetoes_a_product_and_two_negatives_do_not_lift_it)
{
    assert_string_equal(choice(in_turns("[{score: 1e9, consider: {veto: x > 0}, a: }, {score: 0.1, b: }]")), "b");
    assert_string_equal(choice(in_turns("[{combine: compensated, consider: {veto: x, k: 9}, a: }, {score: 0.1, b: }]")),
                        "b");
    assert_string_equal(choice(in_turns("[{consider: {k: x - 2, l: x - 3}, a: }, {score: 0.1, b: }]")), "b");
}

TEST(the_highest_open_rank_wins_whatever_the_scores)
{
    const mind m = in_turns("{choose: draw, options: [{score: 1000, a: }, {rank: 1, score: x, b: }, {rank: 2, if: y > "
                            "0, score: 0.1, c: }]}");
    assert_string_equal(choice(m), "a");
    assert_ok(wits_set_number(m.world, m.agent, "x", 1));
    assert_string_equal(choice(m), "b");
    assert_ok(wits_set_number(m.world, m.agent, "y", 1));
    assert_string_equal(choice(m), "c");
}

TEST(an_option_stands_with_its_best_value_or_a_drawn_one)
{
    assert_float_equal(
        ask(in_turns("[{for_each: {n: [2, 7, 9, 4]}, if: n < 9, score: n, take: n}]")).arguments[0].as.number, 7, 0);
    const mind m = in_turns("[{for_each: {n: [0, 1, 2, 3]}, pick: draw, score: n, take: n}]");
    uint32_t counts[4] = {0};
    for (int i = 0; i < 12000; i++)
        counts[(int)ask(m).arguments[0].as.number]++;
    assert_int_equal(counts[0], 0);
    for (uint32_t n = 1; n < 4; n++)
        assert_in_range(counts[n], 2000 * n - 200, 2000 * n + 200);
}

TEST(persistence_keeps_a_choice_until_another_is_clearly_better)
{
    const mind m = in_turns("{persistence: 0.25, options: [{score: 4, a: }, {score: x, b: }]}");
    static const float rivals[] = {0, 4.9f, 5.1f, 3.3f, 3.1f};
    for (size_t i = 0; i < 5; i++) {
        assert_ok(wits_set_number(m.world, m.agent, "x", rivals[i]));
        assert_int_equal(choice(m)[0], "aabba"[i]);
    }
}

TEST(a_cooldown_keeps_an_option_out_for_so_many_rounds)
{
    const mind m = in_turns("[{score: 9, cooldown: 2, a: }, b]");
    for (size_t round = 0; round < 7; round++) {
        assert_int_equal(choice(m)[0], "abbabba"[round]);
        assert_ok(wits_step(m.world, 1));
    }
}

TEST(only_an_emergency_interrupts_a_running_option)
{
    const mind m = mind_of(
        "[{name: work, score: 2, a: }, {name: play, score: x, b: }, {name: flee, emergency: true, score: y, c: }]", "");
    test_steps(m.world, 1);
    assert_ok(wits_set_number(m.world, m.agent, "x", 9));
    test_steps(m.world, 20);
    assert_string_equal(test_doing(m.world, m.agent), "work");
    assert_ok(wits_set_number(m.world, m.agent, "y", 0.1f));
    test_steps(m.world, 1);
    assert_string_equal(test_doing(m.world, m.agent), "flee");
    assert_int_equal(test_count_events(m.world, WITS_EVENT_ACTION_ABORTED, NULL), 1);
}

TEST(a_running_option_is_weighed_again_as_often_as_asked)
{
    const mind m = mind_of("{reconsider: 1s, options: [{name: work, score: 2, a: }, {name: play, score: x, b: }]}", "");
    test_steps(m.world, 15);
    assert_ok(wits_set_number(m.world, m.agent, "x", 9));
    test_steps(m.world, 5);
    assert_string_equal(test_doing(m.world, m.agent), "work");
    test_steps(m.world, 1);
    assert_string_equal(test_doing(m.world, m.agent), "play");
}

TEST(an_empty_pool_is_reported_and_an_option_that_opens_later_is_taken)
{
    const mind turns = in_turns("{cutoff: 2, options: [{score: x, a: }]}");
    const wits_order order = ask(turns);
    assert_int_equal(order.action, 0);
    assert_int_equal(order.reason, WITS_REASON_EMPTY_POOL);
    assert_int_equal(record_of(turns, WITS_TRACE_SCORED, "a").reason, WITS_REASON_CUT_OFF);
    const mind m = mind_of("[{name: work, score: x, a: }]", "");
    test_steps(m.world, 5);
    assert_string_equal(test_doing(m.world, m.agent), "");
    assert_ok(wits_set_number(m.world, m.agent, "x", 1));
    test_steps(m.world, 1);
    assert_string_equal(test_doing(m.world, m.agent), "work");
}

static void read_nan(void *user, wits_call *call, wits_payload *value)
{
    (void)user, (void)call;
    value->number = NAN;
}

TEST(a_score_that_rests_on_a_nan_is_left_out_and_reported)
{
    const mind m = in_turns("[{score: 9 + guess, a: }, b]");
    wits_fact_def fact;
    wits_fact_defaults(&fact, sizeof fact);
    fact.name = "guess";
    fact.read = read_nan;
    assert_ok(wits_bind_fact(m.world, &fact));
    assert_string_equal(choice(m), "b");
    wits_event event;
    assert_int_equal(test_count_events(m.world, WITS_EVENT_BAD_VALUE, &event), 1);
    assert_int_equal(event.name, wits_name_of("guess"));
    assert_int_equal(record_of(m, WITS_TRACE_SCORED, "a").reason, WITS_REASON_NOT_A_NUMBER);
}

TEST(bad_options_are_refused_with_their_place)
{
    static const char *const rows[][2] = {
        {"[]", "6:7: 'utility' needs a list"},
        {"{choose: drew, options: [a]}", "6:25: "},
        {"{cutoff: -1, options: [a]}", "6:25: "},
        {"[{score: z, a: }]", "6:25: "},
        {"[{for_each: {n: foes}, a: }]", "6:32: "},
        {"[{for_each: 3, a: }]", "6:28: 'for_each' takes one variable"},
        {"[{for_each: {self: [1]}, a: }]", "6:29: 'self' cannot be"},
        {"[{consider: {k: {input: x, to: 0}}, a: }]", "6:32: 'from' and 'to' are the same"},
        {"[{consider: {k: {input: x, curve: [1]}}, a: }]", "6:50: a curve needs at least two"},
        {"[{consider: {k: {to: 2}}, a: }]", "input"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_contains(test_faults(test_cook(NULL, data_with(rows[i][0], ""))), rows[i][1]);
}

TEST(persistence_outlasts_an_option_that_only_ends_the_turn)
{
    const mind m = in_turns("{persistence: 0.25, options: [{score: 4, cost: 10, a: }, {score: x, cost: 10, b: }, "
                            "{score: 1 + y, end_turn: }]}");
    wits_order order;
    for (int turn = 0; turn < 3; turn++) {
        assert_string_equal(choice(m), "a");
        assert_ok(wits_next_order(m.world, m.agent, &order));
        assert_true(order.action == 0 && order.reason == WITS_REASON_CHOICE);
        assert_ok(wits_set_number(m.world, m.agent, "x", 4.9f));
    }
    /* To pass a whole turn is a choice like any other. */
    assert_ok(wits_set_number(m.world, m.agent, "y", 9));
    assert_int_equal(ask(m).action, 0);
    assert_ok(wits_set_number(m.world, m.agent, "y", 3));
    assert_int_equal(ask(m).action, 0);
}

TEST(a_draw_holds_through_reviews_until_the_scores_change)
{
    const mind m = mind_of("{choose: draw, reconsider: 0.1s, options: [{score: 1 - x, a: }, {score: 1 - x, b: }, "
                           "{for_each: {n: [1, 2, 3]}, pick: draw, score: 1 - x, take: n}, {score: x, c: }]}",
                           "");
    const wits_pack *pack = wits_world_get_info(m.world).pack;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const mind each = mind_in(pack, seed);
        assert_int_equal(test_await(each.world, 30, each.agent, WITS_EVENT_ACTION_STARTED, NULL), 1);
        assert_ok(wits_set_number(each.world, each.agent, "x", 1));
        wits_event last;
        assert_int_equal(test_await(each.world, 30, each.agent, WITS_EVENT_ACTION_STARTED, &last), 1);
        assert_name(last.name, "c");
        wits_world_destroy(each.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_of_3_9_and_5_are_drawn_in_proportion_and_2_never),
        cmocka_unit_test(a_score_just_over_the_cut_off_is_in_the_pool),
        cmocka_unit_test(a_seed_repeats_its_choices_traced_or_not_and_another_varies_them),
        cmocka_unit_test(the_trace_has_every_input_score_share_discard_and_the_draw),
        cmocka_unit_test(curves_have_their_shapes_and_stop_at_their_ends),
        cmocka_unit_test(considerations_multiply_add_or_are_compensated),
        cmocka_unit_test(a_zero_vetoes_a_product_and_two_negatives_do_not_lift_it),
        cmocka_unit_test(the_highest_open_rank_wins_whatever_the_scores),
        cmocka_unit_test(an_option_stands_with_its_best_value_or_a_drawn_one),
        cmocka_unit_test(persistence_keeps_a_choice_until_another_is_clearly_better),
        cmocka_unit_test(a_cooldown_keeps_an_option_out_for_so_many_rounds),
        cmocka_unit_test(only_an_emergency_interrupts_a_running_option),
        cmocka_unit_test(a_running_option_is_weighed_again_as_often_as_asked),
        cmocka_unit_test(an_empty_pool_is_reported_and_an_option_that_opens_later_is_taken),
        cmocka_unit_test(a_score_that_rests_on_a_nan_is_left_out_and_reported),
        cmocka_unit_test(bad_options_are_refused_with_their_place),
        cmocka_unit_test(persistence_outlasts_an_option_that_only_ends_the_turn),
        cmocka_unit_test(a_draw_holds_through_reviews_until_the_scores_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
