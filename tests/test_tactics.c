/* What a unit reads of a board, and the choices of position that follow from it. */
#include "support/battles.h"

#include <math.h>

/* An archetype `thinker`, of the dead, that walks once a turn to the cell with the best score. */
static const char *seeking(const char *score)
{
    return test_format("  thinker:\n    extends: unit\n    faction: dead\n    facts: {quickness: 99}\n"
                       "    brain: [{utility: [{name: go, for_each: {cell: cells}, score: \"%s\", cost: cell.reach, "
                       "walk: cell}]}, end_turn]\n"
                       "  comrade: {extends: post, faction: dead}\n",
                       score);
}

static sandbox *after_rounds(const char *map, const char *cast, const char *rest, uint32_t rounds)
{
    sandbox *game = test_sandbox_of(&(sandbox_def){test_battle(map, cast, rest), 1});
    test_fight(game, rounds, "");
    return game;
}

/* The value of an expression in the brain of `a`, a thinker. */
static float reading(const char *map, const char *cast, const char *expression)
{
    const char *rest = test_format(
        "  thinker: {extends: unit, faction: dead, blackboard: {read: 0}, brain: [{set: {read: \"%s\"}}, end_turn]}\n"
        "  comrade: {extends: post, faction: dead}\n",
        expression);
    sandbox *game = after_rounds(map, cast, rest, 1);
    return test_number(sandbox_world(game), test_actor(game, "a")->entity, "read");
}

static const char LANE[] = "............";
static const char FACING[] = "a: {archetype: thinker, cell: [0, 0]}, b: {archetype: post, cell: [8, 0], set: {%s}}";

TEST(threat_reaches_as_far_as_a_foe_can_walk_and_strike)
{
    const char *cast = test_format(FACING, "");
    assert_float_equal(reading(LANE, cast, "[5, 0, 0].threat"), 30, 0);
    assert_float_equal(reading(LANE, cast, "[4, 0, 0].threat"), 0, 0);
    assert_float_equal(reading(".......~....", cast, "[5, 0, 0].threat"), 0, 0);
    assert_float_equal(reading(".......~....", cast, "[6, 0, 0].threat"), 30, 0);
    cast = test_format(FACING, "range: 4, damage: 7");
    assert_float_equal(reading(LANE, cast, "[2, 0, 0].threat"), 7, 0);
    assert_float_equal(reading(LANE, cast, "[1, 0, 0].threat"), 0, 0);
    assert_float_equal(reading("..*.........", cast, "[2, 0, 0].threat"), 0, 0);
}

TEST(threats_add_up_and_a_friend_screens_from_them)
{
    assert_float_equal(reading(LANE,
                               "a: {archetype: thinker, cell: [4, 0]}, b: {archetype: post, cell: [7, 0]}, c: "
                               "{archetype: post, cell: [1, 0]}",
                               "self.position.threat"),
                       60, 0);
    assert_float_equal(reading(LANE,
                               "a: {archetype: thinker, cell: [4, 0]}, b: {archetype: post, cell: [7, 0]}, c: "
                               "{archetype: comrade, cell: [5, 0]}",
                               "self.position.threat"),
                       0, 0);
}

TEST(influence_is_friends_less_foes_and_falls_with_each_step)
{
    static const char cast[] = "a: {archetype: thinker, cell: [0, 0]}, b: {archetype: post, cell: [6, 0]}, c: "
                               "{archetype: comrade, cell: [2, 0], set: {damage: 10}}";
    assert_float_equal(reading(LANE, cast, "[3, 0, 0].influence"), 10 * 0.7f - 30 * powf(0.7f, 3), 1e-3);
    assert_float_equal(reading(LANE, cast, "[3, 0, 0].allies + 10 * [3, 0, 0].nearest_foe + 100 * [3, 0, 0].exposure"),
                       131, 0);
    assert_float_equal(reading(LANE, cast, "if([2, 0, 0].free, 1, 0) + if([3, 0, 0].free, 2, 0)"), 2, 0);
}

TEST(a_forecast_has_the_foe_close_in_and_stop_in_range)
{
    assert_float_equal(reading(LANE, test_format(FACING, ""), "target.forecast.x"), 6, 0);
    assert_float_equal(reading(LANE, test_format(FACING, "vigour: 99"), "target.forecast.x"), 1, 0);
    assert_float_equal(reading(LANE, test_format(FACING, "vigour: 99, range: 5"), "target.forecast.x"), 5, 0);
}

TEST(reach_goes_round_known_units_and_walk_does_not)
{
    static const char cast[] = "a: {archetype: thinker, cell: [0, 0]}, b: {archetype: post, cell: [4, 0]}";
    assert_float_equal(reading(".~1.........", cast, "[3, 0, 0].reach"), 9, 0);
    assert_float_equal(reading(LANE, cast, "[5, 0, 0].reach"), 1e9, 0);
    assert_float_equal(reading(LANE, cast, "walk(self, [5, 0, 0])"), 10, 0);
    assert_float_equal(reading(LANE, cast, "target.position.approach.x"), 3, 0);
}

TEST(a_foe_whom_only_one_sees_does_not_touch_the_scores_of_another)
{
    static const char map[] = "......#.....,......#.....,......#.....,............";
    static const char cast[] = "a: {archetype: thinker, cell: [4, 0]}, scout: {archetype: thinker, cell: [9, 0]}, %s";
    const char *rest = seeking("500 + cell.influence - cell.threat");
    const wits_pack *with = test_battle(map, test_format(cast, "b: {archetype: post, cell: [7, 0]}"), rest);
    const wits_pack *without = test_battle(map, test_format(cast, ""), rest);
    wits_event one, other;
    const wits_world *first = sandbox_world(test_first_order(with, 1, "a")),
                     *second = sandbox_world(test_first_order(without, 1, "a"));
    uint32_t compared = 0;
    for (uint32_t i = 0, k = 0; wits_get_trace(first, i, &one); i++) {
        if (one.type != WITS_TRACE_SCORED)
            continue;
        do
            assert_true(wits_get_trace(second, k++, &other));
        while (other.type != WITS_TRACE_SCORED);
        assert_memory_equal(&one.value, &other.value, sizeof one.value);
        compared++;
    }
    assert_true(compared > 10);
    assert_true(test_traced_score(sandbox_world(test_first_order(with, 1, "scout")), "go") <
                test_traced_score(sandbox_world(test_first_order(without, 1, "scout")), "go"));
}

TEST(the_chosen_cell_follows_where_friends_and_foes_stand)
{
    static const char cast[] = "a: {archetype: thinker, cell: [5, 3]}, c: {archetype: comrade, cell: [%d, 3]}, b: "
                               "{archetype: post, cell: [5, %d]}";
    const char *rest = seeking("100 + cell.influence");
    const uint32_t first = test_cell_of(after_rounds(NULL, test_format(cast, 3, 0), rest, 1), "a");
    const uint32_t friend_moved = test_cell_of(after_rounds(NULL, test_format(cast, 7, 0), rest, 1), "a");
    const uint32_t foe_moved = test_cell_of(after_rounds(NULL, test_format(cast, 3, 6), rest, 1), "a");
    assert_true(first / 100 < 5 && friend_moved / 100 > 5);
    assert_true(first % 100 > foe_moved % 100);
}

TEST(a_defender_takes_the_gap_in_a_wall)
{
    sandbox *game =
        after_rounds(".....#......,.....#......,.....#......,............,.....#......,.....#......,.....#......",
                     "a: {archetype: thinker, cell: [2, 2]}", seeking("1 + cell.chokepoint - cell.reach / 100"), 2);
    assert_int_equal(test_cell_of(game, "a"), 403);
}

TEST(a_unit_stands_where_it_suits_the_next_position_of_its_foe)
{
    static const char cast[] =
        "a: {archetype: thinker, cell: [3, 0]}, b: {archetype: post, cell: [9, 0], set: {vigour: 10}}";
    const wits_pack *wise = test_battle(LANE, cast, seeking("20 - abs(steps(cell, target.forecast) - 4)"));
    const wits_pack *naive = test_battle(LANE, cast, seeking("20 - abs(steps(cell, target) - 4)"));
    assert_int_equal(test_cell_of(test_first_order(wise, 1, "a"), "a"), 200);
    assert_int_equal(test_cell_of(test_first_order(naive, 1, "a"), "a"), 500);
}

/* Two goals, each of which looks a little better from nearer the other. */
static sandbox *torn(const char *persistence, const char *timeline, uint32_t rounds)
{
    const char *rest = test_format(
        "  thinker:\n    extends: unit\n    faction: dead\n    facts: {vigour: 2}\n"
        "    brain:\n      utility:\n        persistence: %s\n        options:\n"
        "          - {name: east, score: 5 - 0.1 * (self.position.x - 5.5), do: [{cost: 2, walk: \"self.position + [1, "
        "0, 0]\"}, end_turn]}\n"
        "          - {name: west, score: 5, do: [{cost: 2, walk: \"self.position - [1, 0, 0]\"}, end_turn]}\n"
        "          - {name: cower, emergency: true, if: health < 10, end_turn: }\n%s",
        persistence, timeline);
    return after_rounds(LANE, "a: {archetype: thinker, cell: [5, 0]}", rest, rounds);
}

TEST(persistence_carries_a_move_over_three_turns_unless_there_is_an_emergency)
{
    assert_int_equal(test_cell_of(torn("0", "", 2), "a"), 500);
    assert_int_equal(test_cell_of(torn("0", "", 3), "a"), 600);
    assert_int_equal(test_cell_of(torn("0.2", "", 3), "a"), 800);
    assert_int_equal(test_cell_of(torn("0.2", "timeline: {at: 3, who: a, set: {health: 5}}", 3), "a"), 700);
}

TEST(a_line_forms_from_a_liking_for_neighbours)
{
    static const char cast[] = "a: {archetype: thinker, cell: [1, 0]}, c: {archetype: thinker, cell: [4, 2]}, d: "
                               "{archetype: thinker, cell: [7, 0]},"
                               "e: {archetype: thinker, cell: [10, 1]}";
    static const char *const names[] = {"a", "c", "d", "e"};
    for (int liking = 0; liking < 2; liking++) {
        sandbox *game =
            after_rounds(NULL, cast,
                         seeking(test_format("100 - 9 * abs(cell.z - 2.6) + %d * (2 * cell.allies - "
                                             "min(cell.nearest_ally, 9) - abs(cell.x - 6) / 4) - cell.reach / 100",
                                             liking)),
                         6);
        uint32_t touching = 0;
        for (size_t i = 0; i < 4; i++) {
            assert_int_equal(test_cell_of(game, names[i]) % 100, 3);
            for (size_t k = 0; k < i; k++)
                touching += test_steps_between(game, names[i], names[k]) == 1;
        }
        assert_true(liking ? touching == 3 : touching < 3);
    }
}

TEST(a_weak_unit_leaves_the_only_place_to_strike_from_to_a_stronger)
{
    static const char map[] = ".....###,.....###,.......#,.....###,.....###";
    static const char cast[] = "a: {archetype: %s, cell: [3, 3], set: {damage: 10, shield: 9, quickness: 99}}, strong: "
                               "{archetype: drilled, cell: [2, 2], set: {damage: %d, holds: 0}},"
                               "b: {archetype: post, cell: [6, 2]}";
    static const char rest[] =
        "  helper:\n    extends: unit\n    faction: dead\n    brain:\n      utility:\n"
        "        - {name: close_in, if: target.position.approach.reach > 0, score: 5, do: [{walk: "
        "target.position.approach}, end_turn]}\n"
        "        - name: cover_friend\n          for_each: {friend: allies}\n          if: steps(friend, target) <= 5\n"
        "          consider: {stronger: friend.damage / damage}\n          do: [shieldwall, end_turn]\n";
    sandbox *game = test_sandbox_of(&(sandbox_def){test_battle(map, test_format(cast, "helper", 60), rest), 1});
    assert_int_equal(test_fight(game, 1, "a starts cover_friend"), 1);
    assert_int_equal(test_cell_of(game, "strong"), 502);
    assert_int_equal(test_cell_of(after_rounds(map, test_format(cast, "helper", 10), rest, 1), "a"), 502);
    assert_int_equal(test_cell_of(after_rounds(map, test_format(cast, "shambler", 60), rest, 1), "a"), 502);
}

TEST(openings_are_the_cells_beside_a_foe_that_no_rock_or_other_unit_takes)
{
    static const char cast[] = "a: {archetype: thinker, cell: [%d, 1]}, b: {archetype: post, cell: [3, 1]}%s";
    static const char open[] = "......,......,......", rocky[] = "......,....#.,......";
    assert_float_equal(reading(open, test_format(cast, 0, ""), "target.position.openings"), 6, 0);
    assert_float_equal(reading(rocky, test_format(cast, 2, ""), "target.position.openings"), 5, 0);
    assert_float_equal(
        reading(rocky, test_format(cast, 0, ", c: {archetype: comrade, cell: [2, 1]}"), "target.position.openings"), 4,
        0);
    assert_float_equal(reading(open, test_format(cast, 0, ""), "[0, 0, 0].openings"), 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threat_reaches_as_far_as_a_foe_can_walk_and_strike),
        cmocka_unit_test(threats_add_up_and_a_friend_screens_from_them),
        cmocka_unit_test(influence_is_friends_less_foes_and_falls_with_each_step),
        cmocka_unit_test(a_forecast_has_the_foe_close_in_and_stop_in_range),
        cmocka_unit_test(reach_goes_round_known_units_and_walk_does_not),
        cmocka_unit_test(a_foe_whom_only_one_sees_does_not_touch_the_scores_of_another),
        cmocka_unit_test(the_chosen_cell_follows_where_friends_and_foes_stand),
        cmocka_unit_test(a_defender_takes_the_gap_in_a_wall),
        cmocka_unit_test(a_unit_stands_where_it_suits_the_next_position_of_its_foe),
        cmocka_unit_test(persistence_carries_a_move_over_three_turns_unless_there_is_an_emergency),
        cmocka_unit_test(a_line_forms_from_a_liking_for_neighbours),
        cmocka_unit_test(a_weak_unit_leaves_the_only_place_to_strike_from_to_a_stronger),
        cmocka_unit_test(openings_are_the_cells_beside_a_foe_that_no_rock_or_other_unit_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
