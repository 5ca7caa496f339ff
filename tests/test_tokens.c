/* Pools of tokens: who gets one, who loses it, and that none is ever lost. */
#include "support/holdings.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST = 6
};

typedef struct gang {
    wits_world *world;
    wits_entity at[MOST];
    uint32_t count;
} gang;

static const char BRIEFLY[] = "{token: fire, do: {name: firing, wait: 1s}}";
static const char FOR_GOOD[] = "{token: fire, do: {name: firing, do: idle}}";

/* Each gunner runs `step` while it is `keen`, and otherwise waits. */
static gang gang_of(uint32_t count, const char *pool, const char *step)
{
    gang g = {test_world(test_format("tokens: {fire: {per: world, %s}}\n"
                                     "archetypes:\n"
                                     "  gunner:\n"
                                     "    params: {keen: true, merit: 0, price: 1, cornered: false, allowed: 1}\n"
                                     "    brain: {first_of: [{when: keen, do: %s}, {name: waiting, do: idle}]}\n",
                                     pool, step)),
              .count = count};
    assert_ok(wits_set_trace(g.world, 0, WITS_TRACE_CHANGES));
    for (uint32_t i = 0; i < count; i++)
        g.at[i] = test_spawn(g.world, "gunner", (float)i, 0);
    return g;
}

static bool fires(const gang *g, uint32_t who)
{
    return wits_exists(g->world, g->at[who]) &&
           wits_name_of(test_doing(g->world, g->at[who])) == wits_name_of("firing");
}

static uint32_t count_firing(const gang *g)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < g->count; i++)
        count += fires(g, i);
    return count;
}

typedef struct tally {
    uint32_t most_at_once, turns[MOST], longest_wait; /* in steps */
} tally;

static tally watch(const gang *g, uint32_t steps)
{
    tally t = {0};
    uint32_t waited[MOST] = {0};
    while (steps-- > 0) {
        test_steps(g->world, 1);
        t.most_at_once = count_firing(g) > t.most_at_once ? count_firing(g) : t.most_at_once;
        for (uint32_t i = 0; i < g->count; i++) {
            t.turns[i] += test_count_records(g->world, g->at[i], WITS_EVENT_TOOK_TOKEN, NULL);
            waited[i] = fires(g, i) ? 0 : waited[i] + 1;
            t.longest_wait = waited[i] > t.longest_wait ? waited[i] : t.longest_wait;
        }
    }
    return t;
}

/* Steps until one loses its token or is denied it, and returns why. */
static wits_reason next_denial(const gang *g, uint32_t who)
{
    wits_event record = {0};
    for (int i = 0; i < 100 && !record.type; i++) {
        test_steps(g->world, 1);
        test_count_records(g->world, g->at[who], WITS_TRACE_TOKEN_DENIED, &record);
    }
    return record.reason;
}

TEST(six_share_two_tokens_and_all_get_turns)
{
    const gang g = gang_of(6, "limit: 2", BRIEFLY);
    const tally t = watch(&g, 600);
    assert_int_equal(t.most_at_once, 2);
    assert_in_range(t.longest_wait, 20, 30);
    for (int i = 0; i < 6; i++)
        assert_in_range(t.turns[i], 17, 20);
}

TEST(with_tokens_off_all_six_fire)
{
    const gang g = gang_of(6, "limit: 2, exempt: true", BRIEFLY);
    test_steps(g.world, 1);
    assert_int_equal(count_firing(&g), 6);
    assert_int_equal(test_count_holders(g.world, "fire"), 0);
}

TEST(shooters_follow_a_limit_that_the_game_changes)
{
    const gang g = gang_of(6, "limit: 1", BRIEFLY);
    assert_int_equal(watch(&g, 50).most_at_once, 1);
    assert_ok(wits_set_token_limit(g.world, "fire", 3));
    assert_int_equal(watch(&g, 50).most_at_once, 3);
    assert_ok(wits_set_token_limit(g.world, "fire", 0));
    test_steps(g.world, 1);
    assert_int_equal(watch(&g, 50).most_at_once, 0);
    assert_ok(wits_set_token_limit(g.world, "fire", -1));
    assert_int_equal(watch(&g, 50).most_at_once, 1);
}

TEST(a_limit_needs_a_known_pool_and_a_finite_number)
{
    const gang g = gang_of(1, "limit: 1", BRIEFLY);
    assert_int_not_equal(wits_set_token_limit(g.world, "fier", 1), WITS_OK);
    assert_contains(wits_world_error(g.world)->message, "fier");
    assert_int_equal(wits_set_token_limit(g.world, "fire", NAN), WITS_ERROR_ARGUMENT);
    assert_int_not_equal(wits_set_token_limit(g.world, NULL, 1), WITS_OK);
    assert_int_equal(watch(&g, 5).most_at_once, 1);
}

TEST(a_falling_limit_takes_the_newest_token)
{
    const gang g = gang_of(2, "limit: allowed", FOR_GOOD);
    test_steps(g.world, 5);
    for (int i = 0; i < 2; i++)
        assert_ok(wits_set_number(g.world, g.at[i], "allowed", 2));
    test_steps(g.world, 5);
    assert_int_equal(count_firing(&g), 2);
    assert_ok(wits_set_number(g.world, g.at[0], "allowed", 1));
    assert_int_equal(next_denial(&g, 1), WITS_REASON_OVER_LIMIT);
    test_steps(g.world, 1);
    assert_true(fires(&g, 0) && !fires(&g, 1));
}

TEST(the_best_score_is_served_first_and_fairness_serves_the_rest)
{
    for (int fairness = 0; fairness < 2; fairness++) {
        const gang g = gang_of(3, test_format("score: merit, fairness: %d", fairness), BRIEFLY);
        assert_ok(wits_set_number(g.world, g.at[2], "merit", 5));
        test_steps(g.world, 2);
        assert_true(fires(&g, 2));
        const tally t = watch(&g, 300);
        assert_int_equal(t.turns[0] > 0 && t.turns[1] > 0, fairness);
        assert_true(t.turns[2] > t.turns[0] + t.turns[1]);
    }
}

TEST(a_dear_asker_fills_the_pool_and_is_not_starved_by_cheap_ones)
{
    const gang g = gang_of(5, "limit: 3, cost: price", "{token: fire, do: {name: firing, wait: [0.5s, 1.5s]}}");
    assert_ok(wits_set_number(g.world, g.at[4], "price", 3));
    uint32_t alone = 0, most = 0;
    for (int i = 0; i < 600; i++) {
        test_steps(g.world, 1);
        assert_true(count_firing(&g) <= (fires(&g, 4) ? 1 : 3));
        alone += fires(&g, 4);
        most = count_firing(&g) > most ? count_firing(&g) : most;
    }
    assert_int_equal(most, 3);
    assert_true(alone > 100);
}

TEST(one_who_could_never_fit_holds_nobody_up)
{
    const gang g = gang_of(2, "cost: price, score: price", BRIEFLY);
    assert_ok(wits_set_number(g.world, g.at[0], "price", 2));
    const tally t = watch(&g, 100);
    assert_int_equal(t.turns[0], 0);
    assert_true(t.turns[1] >= 8);
}

TEST(a_token_is_stolen_only_by_a_much_better_score)
{
    const gang g = gang_of(2, "score: merit, steal: 2", FOR_GOOD);
    test_steps(g.world, 5);
    assert_ok(wits_set_number(g.world, g.at[1], "merit", 2));
    assert_int_equal(watch(&g, 100).turns[1], 0);
    assert_ok(wits_set_number(g.world, g.at[1], "merit", 2.5f));
    assert_int_equal(next_denial(&g, 0), WITS_REASON_STOLEN);
    const tally t = watch(&g, 50);
    assert_true(t.most_at_once == 1 && t.turns[0] == 0 && t.turns[1] == 1 && fires(&g, 1));
}

TEST(a_stolen_token_goes_to_the_thief_however_long_others_have_waited)
{
    const gang g = gang_of(3, "score: merit, steal: 2", FOR_GOOD);
    assert_ok(wits_set_bool(g.world, g.at[2], "keen", false));
    test_steps(g.world, 100);
    assert_ok(wits_set_bool(g.world, g.at[2], "keen", true));
    assert_ok(wits_set_number(g.world, g.at[2], "merit", 3));
    const tally t = watch(&g, 10);
    assert_true(t.most_at_once == 1 && t.turns[1] == 0 && t.turns[2] == 1 && fires(&g, 2));
}

TEST(a_turn_ends_after_its_hold_only_if_another_waits)
{
    const gang g = gang_of(2, "hold: 2s", FOR_GOOD);
    assert_ok(wits_set_bool(g.world, g.at[1], "keen", false));
    assert_int_equal(watch(&g, 100).turns[0], 1);
    assert_ok(wits_set_bool(g.world, g.at[1], "keen", true));
    assert_int_equal(next_denial(&g, 0), WITS_REASON_TURN_OVER);
    const tally t = watch(&g, 200);
    assert_int_equal(t.most_at_once, 1);
    assert_in_range(t.turns[0], 4, 5);
    assert_in_range(t.turns[1], 4, 5);
}

TEST(an_exempt_agent_needs_no_token_for_as_long_as_it_is_exempt)
{
    const gang g = gang_of(2, "exempt: cornered", FOR_GOOD);
    test_steps(g.world, 5);
    assert_ok(wits_set_bool(g.world, g.at[1], "cornered", true));
    test_steps(g.world, 1);
    assert_int_equal(count_firing(&g), 2);
    assert_int_equal(test_count_holders(g.world, "fire"), 1);
    assert_ok(wits_set_bool(g.world, g.at[1], "cornered", false));
    test_steps(g.world, 1);
    assert_true(fires(&g, 0) && !fires(&g, 1));
}

TEST(rest_spaces_the_turns_of_one_agent)
{
    const gang g = gang_of(2, "limit: 2, rest: 4s", BRIEFLY);
    const tally t = watch(&g, 500);
    assert_true(t.most_at_once == 2 && t.turns[0] == 10 && t.turns[1] == 10);
    assert_in_range(t.longest_wait, 40, 42);
}

TEST(a_gap_spaces_the_turns_of_the_pool)
{
    const gang g = gang_of(2, "limit: 2, gap: 5s", BRIEFLY);
    const tally t = watch(&g, 500);
    assert_true(t.most_at_once == 1 && t.turns[0] == 5 && t.turns[1] == 5);
}

TEST(an_offer_that_is_not_taken_up_goes_to_the_next_and_starts_no_gap)
{
    const gang g = gang_of(2, "gap: 20s", BRIEFLY);
    test_steps(g.world, 1);
    assert_ok(wits_set_bool(g.world, g.at[0], "keen", false));
    const tally t = watch(&g, 5);
    assert_true(t.turns[0] == 0 && t.turns[1] == 1);
}

TEST(a_step_waits_for_a_token_only_as_long_as_it_is_told_to)
{
    const gang g = gang_of(2, "limit: 1", "{token: {pool: fire, wait: 2s}, do: idle}");
    test_steps(g.world, 19);
    assert_string_not_equal(test_doing(g.world, g.at[1]), "waiting");
    test_steps(g.world, 3);
    assert_string_equal(test_doing(g.world, g.at[1]), "waiting");
    test_steps(g.world, 50);
    assert_string_equal(test_doing(g.world, g.at[1]), "waiting");
}

TEST(a_step_inside_another_of_the_same_pool_shares_its_token)
{
    const gang g = gang_of(2, "limit: 1", "{token: fire, do: [{token: fire, wait: 1s}, {name: firing, do: idle}]}");
    const tally t = watch(&g, 50);
    assert_true(t.turns[0] == 1 && t.turns[1] == 0 && fires(&g, 0));
}

static void interrupt(wits_world *world, wits_entity entity)
{
    assert_ok(wits_set_bool(world, entity, "keen", false));
}

static void put_to_sleep(wits_world *world, wits_entity entity)
{
    assert_ok(wits_set_asleep(world, entity, true));
}

static void despawn(wits_world *world, wits_entity entity)
{
    assert_ok(wits_despawn(world, entity));
}

TEST(the_token_of_one_who_is_interrupted_put_to_sleep_or_despawned_goes_to_another)
{
    void (*const ends[])(wits_world *, wits_entity) = {interrupt, put_to_sleep, despawn};
    /* After one step the token is only offered. */
    for (uint32_t steps = 1; steps <= 3; steps++)
        for (int i = 0; i < 3; i++) {
            const gang g = gang_of(2, "limit: 1", FOR_GOOD);
            test_steps(g.world, steps);
            ends[i](g.world, g.at[0]);
            test_steps(g.world, 5);
            assert_true(test_has_token(g.world, g.at[1], "fire"));
            assert_int_equal(test_count_holders(g.world, "fire"), 1);
        }
}

TEST(the_token_of_one_who_is_killed_goes_to_another)
{
    test_scenario("facts: {health: 1}\n"
                  "rules: {dies_when: health <= 0}\n"
                  "tokens: {fire: {per: world}}\n"
                  "archetypes: {gunner: {brain: {first_of: [{token: fire, do: idle}, idle]}}}\n"
                  "cast: {a: {archetype: gunner}, b: {archetype: gunner}}\n"
                  "timeline: [{at: 1s, who: a, set: {health: 0}}]\n"
                  "run: {duration: 2s}\n"
                  "expect: [{order: [a gets fire, a dies, b gets fire], within: 1.2s}]\n");
}

TEST(no_token_is_lost_or_doubled_whatever_befalls_the_holders)
{
    gang g = gang_of(MOST, "limit: 2, score: merit, steal: 3, hold: 2s, rest: 0.3s", BRIEFLY);
    uint64_t seed = 1;
    for (int i = 0; i < 4000 / TEST_THINNING; i++) {
        wits_entity *who = &g.at[(int)test_random(&seed, 0, MOST)];
        const int fate = (int)test_random(&seed, 0, 12);
        if (fate == 0) {
            despawn(g.world, *who);
            *who = test_spawn(g.world, "gunner", 0, 0);
        }
        assert_ok(wits_set_asleep(g.world, *who, fate == 1));
        assert_ok(wits_set_bool(g.world, *who, "keen", fate != 2));
        assert_ok(wits_set_number(g.world, *who, "merit", (float)fate));
        assert_true(watch(&g, 1).most_at_once <= 2);
    }
    for (int i = 0; i < MOST; i++) {
        assert_ok(wits_set_asleep(g.world, g.at[i], false));
        assert_ok(wits_set_bool(g.world, g.at[i], "keen", true));
        assert_ok(wits_set_number(g.world, g.at[i], "merit", 0));
    }
    const tally t = watch(&g, 100);
    assert_true(t.most_at_once == 2 && t.longest_wait <= 40);
}

TEST(each_target_has_a_pool_of_its_own)
{
    const test_stage s =
        test_stage_of("senses: [sight: {far: 10}], brain: {when: target.visible, token: fire, do: idle}", "",
                      "tokens: {fire: {limit: 1}}");
    const wits_entity second = test_spawn(s.world, "guard", 1, 0), far = test_spawn(s.world, "guard", 100, 0);
    test_put(s.world, s.thief, 0, 5);
    test_spawn(s.world, "thief", 100, 5);
    test_steps(s.world, 10);
    assert_true(test_has_token(s.world, s.guard, "fire") && test_has_token(s.world, far, "fire"));
    assert_false(test_has_token(s.world, second, "fire"));
    test_put(s.world, s.guard, 101, 0);
    test_steps(s.world, 10);
    assert_true(test_has_token(s.world, second, "fire") && test_has_token(s.world, far, "fire"));
    assert_false(test_has_token(s.world, s.guard, "fire"));
}

TEST(each_faction_has_a_pool_of_its_own)
{
    const char *brain = "brain: {token: fire, do: idle}";
    const test_stage s = test_stage_of(brain, brain, "tokens: {fire: {per: faction}}");
    test_spawn(s.world, "guard", 1, 0);
    test_steps(s.world, 10);
    assert_true(test_has_token(s.world, s.guard, "fire") && test_has_token(s.world, s.thief, "fire"));
    assert_int_equal(test_count_holders(s.world, "fire"), 2);
}

TEST(a_save_keeps_the_queue_and_the_limit)
{
    const gang g = gang_of(6, "limit: 1", BRIEFLY), copy = gang_of(0, "limit: 1", BRIEFLY);
    assert_ok(wits_set_token_limit(g.world, "fire", 2));
    test_steps(g.world, 37);
    const test_bytes save = test_save(g.world);
    assert_ok(wits_load(copy.world, save.bytes, save.size));
    free(save.bytes);
    test_steps(g.world, 50);
    test_steps(copy.world, 50);
    assert_int_equal(wits_hash(copy.world), wits_hash(g.world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_share_two_tokens_and_all_get_turns),
        cmocka_unit_test(with_tokens_off_all_six_fire),
        cmocka_unit_test(shooters_follow_a_limit_that_the_game_changes),
        cmocka_unit_test(a_limit_needs_a_known_pool_and_a_finite_number),
        cmocka_unit_test(a_falling_limit_takes_the_newest_token),
        cmocka_unit_test(the_best_score_is_served_first_and_fairness_serves_the_rest),
        cmocka_unit_test(a_dear_asker_fills_the_pool_and_is_not_starved_by_cheap_ones),
        cmocka_unit_test(one_who_could_never_fit_holds_nobody_up),
        cmocka_unit_test(a_token_is_stolen_only_by_a_much_better_score),
        cmocka_unit_test(a_stolen_token_goes_to_the_thief_however_long_others_have_waited),
        cmocka_unit_test(a_turn_ends_after_its_hold_only_if_another_waits),
        cmocka_unit_test(an_exempt_agent_needs_no_token_for_as_long_as_it_is_exempt),
        cmocka_unit_test(rest_spaces_the_turns_of_one_agent),
        cmocka_unit_test(a_gap_spaces_the_turns_of_the_pool),
        cmocka_unit_test(an_offer_that_is_not_taken_up_goes_to_the_next_and_starts_no_gap),
        cmocka_unit_test(a_step_waits_for_a_token_only_as_long_as_it_is_told_to),
        cmocka_unit_test(a_step_inside_another_of_the_same_pool_shares_its_token),
        cmocka_unit_test(the_token_of_one_who_is_interrupted_put_to_sleep_or_despawned_goes_to_another),
        cmocka_unit_test(the_token_of_one_who_is_killed_goes_to_another),
        cmocka_unit_test(no_token_is_lost_or_doubled_whatever_befalls_the_holders),
        cmocka_unit_test(each_target_has_a_pool_of_its_own),
        cmocka_unit_test(each_faction_has_a_pool_of_its_own),
        cmocka_unit_test(a_save_keeps_the_queue_and_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
