/* The sandbox's rules of battle, tried with brains that give bad orders. */
#include "support/battles.h"
#include "support/program.h"

static const char LANE[] = "............";

/* `a` is a puppet of the dead, which does these steps in each turn. */
static const wits_pack *puppet(const char *map, const char *steps, const char *others, const char *rest)
{
    return test_battle(
        map, test_format("a: {archetype: puppet, cell: [0, 0]}, %s", others),
        test_format("  puppet: {extends: unit, faction: dead, facts: {shield: 9}, brain: [%s, end_turn]}\n%s", steps,
                    rest));
}

static sandbox *start(const wits_pack *pack)
{
    return test_sandbox_of(&(sandbox_def){pack, 1});
}

TEST(an_order_beyond_the_points_left_is_refused)
{
    sandbox *game = start(
        puppet(LANE, "{repeat: 3, attack: target}", "b: {archetype: post, cell: [1, 0], set: {defence: 999}}", ""));
    assert_int_equal(test_fight(game, 1, "a misses b"), 2);
    assert_float_equal(test_number_of(game, "a", "points"), 1, 0);
}

TEST(an_attack_out_of_range_is_refused_and_one_who_insists_loses_the_turn)
{
    sandbox *game = start(puppet(LANE, "{attack: target}", "b: {archetype: post, cell: [2, 0]}", ""));
    assert_int_equal(test_fight(game, 1, "a asks attack"), 3);
    assert_float_equal(test_number_of(game, "b", "health"), 1000, 0);
}

TEST(a_walk_goes_as_far_as_the_points_allow)
{
    sandbox *game = start(puppet(".~1.........", "{optional: true, walk: [9, 0, 0]}", "", ""));
    assert_int_equal(test_fight(game, 1, "a cannot walk"), 1);
    assert_int_equal(test_cell_of(game, "a"), 300);
}

TEST(a_walk_into_one_who_is_hidden_stops_beside_him)
{
    sandbox *game = start(puppet("...*........,............,............", "{optional: true, walk: [3, 0, 0]}",
                                 "b: {archetype: post, cell: [3, 0]}", ""));
    assert_int_equal(test_fight(game, 1, "a cannot walk"), 1);
    assert_int_equal(test_cell_of(game, "a"), 200);
    assert_float_equal(test_number_of(game, "a", "points"), 5, 0);
}

TEST(the_chance_to_hit_reads_both_sides_and_the_ground)
{
    static const struct {
        const char *map, *foe;
        uint32_t hits;
    } rows[] = {{"..", "", 280},
                {"..", "shield: 9", 200},
                {"..", "shield: 9, raised: true", 120},
                {"1.", "", 340},
                {".~", "", 360}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const wits_pack *pack = puppet(rows[i].map, "{attack: target}",
                                       test_format("b: {archetype: post, cell: [1, 0], set: {%s}}", rows[i].foe), "");
        assert_in_range(test_seeds_with(pack, 400, 1, "a hits b"), rows[i].hits - 28, rows[i].hits + 28);
    }
}

TEST(a_shield_wears_with_each_blow_that_it_stops)
{
    sandbox *game =
        start(puppet(LANE, "{attack: target}", "b: {archetype: post, cell: [1, 0], set: {shield: 99}}", ""));
    const uint32_t misses = test_fight(game, 10, "a misses b");
    assert_in_range(misses, 1, 9);
    assert_float_equal(test_number_of(game, "b", "shield"), 99 - 3 * (float)misses, 0);
    assert_float_equal(test_number_of(game, "b", "health"), 1000 - 30 * (float)(10 - misses), 0);
}

TEST(nobody_is_pushed_into_rock_another_or_off_the_board)
{
    static const char *const rows[][2] = {
        {"..#", ""}, {"...", "c: {archetype: post, cell: [2, 0]}"}, {"..", ""}, {"...", ""}};
    for (size_t i = 0; i < 4; i++) {
        const wits_pack *pack = puppet(rows[i][0], "{knock_back: target}",
                                       test_format("b: {archetype: post, cell: [1, 0]}, %s", rows[i][1]), "");
        assert_int_equal(test_seeds_with(pack, 10, 1, "a pushes b") > 0, i == 3);
    }
}

TEST(the_quickest_goes_first_and_times_are_rounds)
{
    test_scenario(test_battle_data(
        LANE, "slow: {archetype: caller, cell: [0, 0]}, quick: {archetype: caller, cell: [0, 0], set: {quickness: 20}}",
        "  caller: {extends: unit, brain: [{emit: call}, end_turn]}\nevents: {call: }\nrun: {duration: 3}\n"
        "timeline: {at: 3, who: slow, set: {quickness: 99}}\n"
        "expect:\n  - {order: [quick emits call, slow emits call], within: 1}\n  - {order: [slow emits call, quick "
        "emits call], after: 3}\n"
        "  - {happens: slow emits call, times: 2, within: 2}\n  - at_end: time == 3 and steps(slow.position, "
        "quick.position) == 1\n  - never_happens: slow wins"));
}

TEST(a_battle_ends_when_one_side_is_left_and_its_fallen_win_too)
{
    sandbox *game = test_scenario(test_battle_data(
        LANE,
        "a: {archetype: shambler, cell: [0, 0]}, c: {archetype: shambler, cell: [9, 0], set: {health: 0}}, b: "
        "{archetype: post, cell: [1, 0], set: {health: 1}}",
        "expect: [{order: [c dies, b dies, a wins, c wins]}, {never_happens: b wins}, {after: 50, always: a.exists}]"));
    assert_true(sandbox_is_over(game));
    assert_in_range(wits_world_get_info(sandbox_world(game)).time, 1, 9000000);
}

TEST(a_battle_that_cannot_be_played_is_refused_with_its_place)
{
    assert_contains(
        test_faults(test_cook(NULL, "rules: {battle: {points: 3}}\narchetypes: {a: {}}\ncast: {a: {archetype: a}}")),
        "1:17: a battle needs a 'board'");
    assert_contains(test_faults(test_cook(NULL, "facts: {hp: 1}\nrules: {battle: {points: other.hp}}")), "2:26: ");
    wits_error error;
    assert_null(sandbox_create(&(sandbox_def){test_battle("..", "b: {archetype: post, count: 3}", "")}, &error));
    assert_contains(error.message, "no free cell");
    test_write("hasty.yaml", test_battle_data(LANE, "a: {archetype: hasty}", "  hasty: {brain: idle}"));
    assert_contains(test_shell_ending(2, "wits run hasty.yaml").err, "turn_based: true");
}

TEST(a_run_tells_a_battle_by_rounds_draws_it_and_resumes_in_mid_turn)
{
    const char *whole =
        test_shell_ending(0, "wits run '" WITS_ROOT "/scenarios/skirmish.yaml' --picture board.png").out;
    assert_contains(whole, "round 1  raider");
    assert_contains(whole, " wins\n");
    assert_memory_equal(test_read(test_scratch("board.png"), NULL), "\x89PNG", 4);
    const char *resumed =
        test_shell_ending(0, "wits run '" WITS_ROOT "/scenarios/skirmish.yaml' --ticks 77 --save half >/dev/null &&"
                             "wits run '" WITS_ROOT "/scenarios/skirmish.yaml' --resume half | grep -o 'hash .*'")
            .out;
    assert_contains(whole, resumed);
}

TEST(the_story_says_why_an_order_failed)
{
    static const char *const rows[][3] = {
        {LANE, "attack: target", "cannot attack: it is out of range"},
        {LANE, "walk: [0, 0, 40]", "cannot walk: no path leads to the goal"},
        {".~~~~.......", "walk: [4, 0, 0]", "cannot walk: it costs more points than are left"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        test_write("puppet.yaml",
                   test_battle_data(rows[i][0],
                                    "a: {archetype: puppet, cell: [0, 0]}, b: {archetype: post, cell: [8, 0]}",
                                    test_format("  puppet: {extends: unit, faction: dead, brain: [{%s}, end_turn]}\n"
                                                "run: {duration: 1}",
                                                rows[i][1])));
        assert_contains(test_shell_ending(0, "wits run puppet.yaml").out, rows[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_order_beyond_the_points_left_is_refused),
        cmocka_unit_test(an_attack_out_of_range_is_refused_and_one_who_insists_loses_the_turn),
        cmocka_unit_test(a_walk_goes_as_far_as_the_points_allow),
        cmocka_unit_test(a_walk_into_one_who_is_hidden_stops_beside_him),
        cmocka_unit_test(the_chance_to_hit_reads_both_sides_and_the_ground),
        cmocka_unit_test(a_shield_wears_with_each_blow_that_it_stops),
        cmocka_unit_test(nobody_is_pushed_into_rock_another_or_off_the_board),
        cmocka_unit_test(the_quickest_goes_first_and_times_are_rounds),
        cmocka_unit_test(a_battle_ends_when_one_side_is_left_and_its_fallen_win_too),
        cmocka_unit_test(a_battle_that_cannot_be_played_is_refused_with_its_place),
        cmocka_unit_test(a_run_tells_a_battle_by_rounds_draws_it_and_resumes_in_mid_turn),
        cmocka_unit_test(the_story_says_why_an_order_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
