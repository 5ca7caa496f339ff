/* The fighters of scenarios/casts/warbands.yaml act in character. */
#include "support/battles.h"

static const char SWAMP[] = "~~~~~~~~~~~~,~~~~~~~~~~~~,~~~~~~~~~~~~,~~~~~~~~~~~~,~~~~~~~~~~~~";

/* A drilled `a` next to a post `b`. */
static const wits_pack *duel(const char *map, const char *own, const char *foe, const char *others)
{
    return test_battle(
        map,
        test_format(
            "a: {archetype: drilled, cell: [3, 2], set: {%s}}, b: {archetype: post, cell: [4, 2], set: {%s}}, %s", own,
            foe, others),
        "");
}

static float score_in(const wits_pack *pack, const char *option)
{
    return test_traced_score(sandbox_world(test_first_order(pack, 1, "a")), option);
}

static float duel_score(const char *own, const char *foe, const char *option)
{
    return score_in(duel(NULL, own, foe, ""), option);
}

static const char WALLED[] = "shield: 24, raised: true";
static const char TWO_MORE[] = "c: {archetype: post, cell: [2, 2]}, d: {archetype: post, cell: [3, 1]}";

TEST(against_a_raised_shield_attack_scores_3_splitting_9_and_the_shieldwall_5)
{
    assert_float_equal(duel_score("", WALLED, "strike"), 3, 1e-3);
    assert_float_equal(duel_score("", WALLED, "split"), 9, 1e-3);
    assert_float_equal(duel_score("", WALLED, "brace"), 5, 1e-3);
}

/* The score never falls as one value goes from `first` by six steps, and ends higher than it began. */
static void assert_rises(const char *option, bool of_foe, const char *setting, int first, int step)
{
    float scores[7];
    for (int i = 0; i < 7; i++) {
        const char *text = test_format("%s: %d", setting, first + i * step);
        scores[i] = duel_score(of_foe ? "" : text, of_foe ? text : WALLED, option);
        assert_true(i == 0 || scores[i] >= scores[i - 1]);
    }
    assert_true(scores[6] > 1.5f * scores[0]);
}

TEST(attack_rises_with_the_chance_to_hit_and_with_damage)
{
    assert_rises("strike", false, "skill", 40, 15);
    assert_rises("strike", false, "damage", 0, 10);
}

TEST(splitting_rises_as_the_foe_gets_harder_to_hit)
{
    assert_rises("split", true, "shield: 24, defence", 0, 4);
}

TEST(splitting_rises_as_the_shield_wears)
{
    assert_rises("split", true, "raised: true, shield", 84, -10);
}

TEST(a_hatchet_is_not_tried_on_a_heavy_shield)
{
    assert_true(duel_score("chop: 24", "shield: 48, raised: true", "split") > 5);
    assert_true(duel_score("chop: 13", "shield: 48, raised: true", "split") < 1);
}

TEST(the_shieldwall_rises_on_bad_ground_and_against_numbers)
{
    assert_true(score_in(duel(SWAMP, "", "", ""), "brace") > 6);
    assert_true(score_in(duel("......,......,....1.", "", "", ""), "brace") > 6);
    assert_true(score_in(duel(NULL, "", "", TWO_MORE), "brace") > 9);
}

TEST(the_drilled_raise_shields_more_often_when_outnumbered)
{
    assert_true(test_seeds_with(duel(NULL, "", "", TWO_MORE), 300, 1, "a asks shieldwall") >
                test_seeds_with(duel(NULL, "", "", ""), 300, 1, "a asks shieldwall") + 30);
}

TEST(the_drilled_raise_shields_under_distant_bows)
{
    static const char cast[] =
        "a: {archetype: drilled, cell: [1, 3]}, b: {archetype: post, cell: [7, 3], set: {range: %d}}";
    assert_int_equal(test_seeds_with(test_battle(NULL, test_format(cast, 1), ""), 100, 1, "a asks shieldwall"), 0);
    assert_true(test_seeds_with(test_battle(NULL, test_format(cast, 6), ""), 100, 1, "a asks shieldwall") > 40);
}

TEST(the_drilled_split_a_shield_and_then_attack)
{
    const wits_pack *pack = duel(NULL, "vigour: 4", WALLED, "");
    assert_true(test_seeds_with(pack, 200, 1, "a asks split_shield") >
                2 * test_seeds_with(pack, 200, 1, "a asks attack"));
    sandbox *game = test_sandbox_of(&(sandbox_def){pack, 1});
    assert_int_equal(test_fight(game, 10, "a asks split_shield"), 1);
    assert_float_equal(test_number(sandbox_world(game), test_actor(game, "b")->entity, "shield"), 0, 0);
    assert_true(test_fight(game, 40, "a asks attack") > 15);
}

TEST(the_drilled_shove_a_foe_off_a_hill_and_take_it)
{
    const wits_pack *pack = duel("........,........,....1...,........", "", "", "");
    uint32_t taken = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        sandbox *game = test_sandbox_of(&(sandbox_def){pack, seed});
        const uint32_t pushes = test_fight(game, 1, "a pushes b");
        assert_int_equal(test_cell_of(game, "a"), pushes ? 402 : 302);
        assert_int_equal(test_cell_of(game, "b"), pushes ? 502 : 402);
        taken += pushes;
    }
    assert_true(taken > 8);
    assert_int_equal(test_seeds_with(duel(NULL, "", "", ""), 40, 2, "a asks knock_back"), 0);
}

static sandbox *after_round(const wits_pack *pack, uint64_t seed, uint32_t round)
{
    sandbox *game = test_sandbox_of(&(sandbox_def){pack, seed});
    test_fight(game, round, "");
    return game;
}

/* Three cells next to the foe are in reach: one to the north, one straight ahead and one to the south. */
static wits_cell approach(const char *archetype, const char *map)
{
    const char *cast = test_format(
        "a: {archetype: %s, cell: [1, 2], set: {vigour: 14}}, b: {archetype: post, cell: [4, 2]}", archetype);
    return test_ground_of(after_round(test_battle(map, cast, ""), 1, 1), "a");
}

TEST(the_drilled_come_by_the_hill_and_never_by_the_swamp)
{
    assert_float_equal(approach("drilled", "......,...1..,...~..,......,......").height, 1, 0);
    assert_float_equal(approach("drilled", "......,......,...~..,...1..,......").height, 1, 0);
    assert_int_equal(approach("drilled", "......,...~..,...~..,......,......").terrain, wits_name_of("grass"));
}

TEST(shamblers_ignore_swamp_height_and_odds)
{
    assert_int_equal(approach("shambler", "......,...1..,...~..,......,......").terrain, wits_name_of("swamp"));
    static const char cast[] =
        "a: {archetype: shambler, cell: [1, 2], set: {vigour: 14}}, b: {archetype: post, cell: [4, 2], set: {%s}}, %s";
    const wits_pack *packs[] = {
        test_battle(NULL, test_format(cast, "", ""), ""),
        test_battle("........,...1....,..~~1...,........,........",
                    test_format(cast, "defence: 90, damage: 99", "c: {archetype: post, count: 3, cell: [6, 2]}"), "")};
    for (size_t i = 0; i < 2; i++) {
        sandbox *game = test_sandbox_of(&(sandbox_def){packs[i], 1});
        assert_true(test_fight(game, 1, "a asks attack") > 0);
        assert_int_equal(test_cell_of(game, "a"), 302);
    }
}

TEST(shamblers_go_for_the_nearest_however_strong)
{
    const wits_pack *pack = test_battle(
        NULL,
        "a: {archetype: shambler, cell: [5, 3]}, strong: {archetype: post, cell: [8, 3], set: {defence: 40}},"
        "weak: {archetype: post, cell: [1, 3], set: {health: 1}}",
        "");
    for (uint64_t seed = 1; seed <= 20; seed++)
        assert_int_equal(test_steps_between(after_round(pack, seed, 3), "a", "strong"), 1);
}

static const wits_pack *equally_armed(const char *archetype)
{
    return test_battle(NULL,
                       test_format("a: {archetype: %s, cell: [3, 2], set: {health: 70, skill: 70, damage: 30, vigour: "
                                   "9, shield: 24, chop: 24}},"
                                   "b: {archetype: post, cell: [4, 2], set: {%s}}",
                                   archetype, WALLED),
                       "");
}

TEST(each_kind_uses_only_its_own_skills)
{
    const wits_pack *shambler = equally_armed("shambler"), *drilled = equally_armed("drilled"),
                    *raider = equally_armed("raider");
    assert_int_equal(test_seeds_with(shambler, 50, 4, "a asks split_shield"), 0);
    assert_int_equal(test_seeds_with(shambler, 50, 4, "a asks shieldwall"), 0);
    assert_int_equal(test_seeds_with(raider, 50, 4, "a asks split_shield"), 0);
    assert_int_equal(test_seeds_with(drilled, 50, 4, "a starts withdraw"), 0);
    assert_true(test_seeds_with(drilled, 50, 4, "a asks split_shield") > 40);
    assert_true(test_seeds_with(raider, 50, 4, "a starts withdraw") > 40);
}

TEST(equal_arms_and_other_profiles_give_other_habits)
{
    assert_int_equal(test_seeds_with(equally_armed("shambler"), 100, 1, "a asks attack"), 100);
    assert_in_range(test_seeds_with(equally_armed("drilled"), 100, 1, "a asks attack"), 30, 80);
    assert_int_equal(test_seeds_with(equally_armed("drilled"), 100, 1, "a asks walk"), 0);
    assert_true(test_seeds_with(equally_armed("raider"), 100, 1, "a asks walk") > 50);
}

static uint32_t wins_against(const char *archetype)
{
    static const char map[] =
        "............,..11~~......,..11~~~~....,..11~~~.....,..11~~~~....,............,............";
    const char *cast =
        test_format("few: {archetype: soldier, count: 4, cell: [3, 2], set: {rally: [5, 0, 3], shield: 90}},"
                    "many: {archetype: %s, count: 14, cell: [10, 3], set: {rally: [2, 0, 2], health: 60, skill: 55, "
                    "damage: 25, vigour: 9, shield: 12, chop: 90, quickness: 2}}",
                    archetype);
    const wits_pack *pack = test_battle(map, cast, "expect: {happens: few wins}");
    uint32_t wins = 0, count;
    for (uint64_t seed = 1; seed <= 60; seed++)
        wins += sandbox_verdicts(after_round(pack, seed, 60), &count)->outcome == SANDBOX_MET;
    return wins;
}

TEST(a_few_on_good_ground_beat_shamblers_far_more_often_than_the_drilled)
{
    const uint32_t shamblers = wins_against("shambler"), drilled = wins_against("drilled");
    print_message("of 60, the soldiers win %u against shamblers and %u against the drilled\n", shamblers, drilled);
    assert_true(shamblers > drilled + 15);
}

static uint32_t seeds_standing_still(const char *map, uint32_t rounds)
{
    const wits_pack *pack =
        test_battle(map, "a: {archetype: drilled, cell: [1, 1]}, b: {archetype: post, cell: [8, 1]}", "");
    return 100 - test_seeds_with(pack, 100, rounds, "a asks walk");
}

TEST(the_drilled_sometimes_hold_a_hill_and_always_advance_on_the_flat)
{
    assert_in_range(seeds_standing_still("..........,.1........,..........", 3), 10, 90);
    assert_int_equal(seeds_standing_still("..........,..........,..........", 1), 0);
}

TEST(only_the_living_lie_in_wait_or_go_round)
{
    static const char *const kinds[] = {"shambler", "drilled", "raider"};
    for (size_t i = 0; i < 3; i++) {
        const char *cast = test_format("a: {archetype: %s, cell: [%%d, 2], set: {vigour: 13}}, friend: {archetype: "
                                       "friend, cell: [6, 2]}, b: {archetype: post, cell: [7, 2]}",
                                       kinds[i]);
        const char *friend = test_format("  friend: {extends: post, faction: %s}", i < 2 ? "dead" : "reavers");
        static const char map[] = "..........,*.........,**........,*.........,..........";
        const uint32_t lurks =
            30 - test_seeds_with(test_battle(map, test_format(cast, 1), friend), 30, 2, "a asks walk");
        const uint32_t flanks =
            test_seeds_with(test_battle(map, test_format(cast, 4), friend), 30, 1, "a starts flank");
        assert_true(i < 2 ? lurks + flanks == 0 : lurks == 30 && flanks > 5);
    }
}

TEST(a_raider_stays_hidden_until_a_foe_is_near)
{
    const wits_pack *pack = test_battle(
        "..............,..............,.*............,..............",
        "a: {archetype: raider, cell: [1, 2]}, b: {archetype: shambler, cell: [13, 2], set: {rally: [0, 0, 0]}}", "");
    sandbox *game = test_sandbox_of(&(sandbox_def){pack, 1});
    uint32_t round = 0;
    while (test_steps_between(game, "a", "b") > 3) {
        assert_int_equal(test_fight(game, ++round, "b sees a"), 0);
        assert_int_equal(test_cell_of(game, "a"), 102);
    }
    assert_true(round > 2);
    assert_int_equal(test_fight(game, round + 1, "a asks attack"), 1);
}

TEST(a_raider_strikes_once_and_runs_out_of_reach)
{
    const wits_pack *pack =
        test_battle(NULL, "a: {archetype: raider, cell: [6, 3]}, b: {archetype: post, cell: [7, 3]}", "");
    for (uint64_t seed = 1; seed <= 10; seed++) {
        sandbox *game = test_sandbox_of(&(sandbox_def){pack, seed});
        assert_int_equal(test_fight(game, 1, "a asks attack"), 1);
        /* With 9 points the foe could walk two cells and strike at a third. */
        assert_true(test_steps_between(game, "a", "b") > 3);
    }
}

TEST(a_weight_edited_in_the_data_changes_how_often_a_skill_is_used)
{
    const uint32_t before = test_seeds_with(duel(NULL, "vigour: 4", WALLED, ""), 400, 1, "a asks shieldwall");
    const uint32_t after =
        test_seeds_with(duel(NULL, "vigour: 4, braces: 12", WALLED, ""), 400, 1, "a asks shieldwall");
    print_message("of 400, the shieldwall is chosen %u times at weight 5 and %u times at 12\n", before, after);
    assert_in_range(before, 400 * 5 / 17 - 30, 400 * 5 / 17 + 30);
    assert_in_range(after, 400 * 12 / 24 - 30, 400 * 12 / 24 + 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(against_a_raised_shield_attack_scores_3_splitting_9_and_the_shieldwall_5),
        cmocka_unit_test(attack_rises_with_the_chance_to_hit_and_with_damage),
        cmocka_unit_test(splitting_rises_as_the_foe_gets_harder_to_hit),
        cmocka_unit_test(splitting_rises_as_the_shield_wears),
        cmocka_unit_test(a_hatchet_is_not_tried_on_a_heavy_shield),
        cmocka_unit_test(the_shieldwall_rises_on_bad_ground_and_against_numbers),
        cmocka_unit_test(the_drilled_raise_shields_more_often_when_outnumbered),
        cmocka_unit_test(the_drilled_raise_shields_under_distant_bows),
        cmocka_unit_test(the_drilled_split_a_shield_and_then_attack),
        cmocka_unit_test(the_drilled_shove_a_foe_off_a_hill_and_take_it),
        cmocka_unit_test(the_drilled_come_by_the_hill_and_never_by_the_swamp),
        cmocka_unit_test(shamblers_ignore_swamp_height_and_odds),
        cmocka_unit_test(shamblers_go_for_the_nearest_however_strong),
        cmocka_unit_test(each_kind_uses_only_its_own_skills),
        cmocka_unit_test(equal_arms_and_other_profiles_give_other_habits),
        cmocka_unit_test(a_few_on_good_ground_beat_shamblers_far_more_often_than_the_drilled),
        cmocka_unit_test(the_drilled_sometimes_hold_a_hill_and_always_advance_on_the_flat),
        cmocka_unit_test(only_the_living_lie_in_wait_or_go_round),
        cmocka_unit_test(a_raider_stays_hidden_until_a_foe_is_near),
        cmocka_unit_test(a_raider_strikes_once_and_runs_out_of_reach),
        cmocka_unit_test(a_weight_edited_in_the_data_changes_how_often_a_skill_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
