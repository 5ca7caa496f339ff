/* wits/turns.h, and the data's `board`. */
#include "support/program.h"
#include "support/stage.h"
#include "wits/turns.h"

#include <math.h>
#include <stdlib.h>

static const char *data_on(const char *map)
{
    return test_format("board:\n  kind: square\n  terrains: {grass: {symbol: g}, mud: {symbol: m, cost: 3}, wall: "
                       "{symbol: w, blocked: true, opaque: true}}\n"
                       "  map: %s\n"
                       "factions: {red: {hostile: blue}, blue: {}}\n"
                       "facts: {health: {default: 9, known: seen}}\n"
                       "actions: {hit: {params: {whom: entity, force: 2}}, pray: {}, curse: {}}\n"
                       "archetypes:\n"
                       "  dummy: {faction: blue, body: {}}\n"
                       "  monk: {turn_based: true, brain: [{try_each: [{cost: 1, pray: }, curse]}, end_turn]}\n"
                       "  knight:\n    turn_based: true\n    faction: red\n    senses: [sight: {shape: sphere}]\n"
                       "    brain: {utility: [{name: fight, for_each: {foe: hostiles}, if: foe.visible, score: 20 - "
                       "foe.health, cost: 2, hit: foe}]}\n",
                       map);
}

static wits_order next(wits_world *world, wits_entity unit)
{
    wits_order order;
    assert_ok(wits_next_order(world, unit, &order));
    return order;
}

TEST(a_unit_gives_orders_while_its_points_last)
{
    wits_world *world = test_world(data_on("ggggg"));
    const wits_entity knight = test_spawn(world, "knight", 0, 0), dummy = test_spawn(world, "dummy", 2, 0);
    assert_ok(wits_begin_turn(world, knight, 5));
    for (int i = 1; i <= 2; i++) {
        const wits_order order = next(world, knight);
        assert_name(order.action, "hit");
        assert_name(order.option, "fight");
        assert_int_equal(order.argument_count, 2);
        assert_int_equal(order.arguments[0].as.entity, dummy);
        assert_float_equal(order.arguments[1].as.number, 2, 0);
        assert_float_equal(order.points, (float)(5 - 2 * i), 0);
    }
    assert_int_equal(next(world, knight).reason, WITS_REASON_EMPTY_POOL);
    assert_ok(wits_set_points(world, knight, 2));
    assert_name(next(world, knight).action, "hit");
}

TEST(only_the_unit_that_is_asked_decides_and_no_time_passes)
{
    wits_world *world = test_world(data_on("ggggg"));
    const wits_entity knight = test_spawn(world, "knight", 0, 0), monk = test_spawn(world, "monk", 1, 0);
    test_spawn(world, "dummy", 2, 0);
    assert_ok(wits_begin_turn(world, knight, 5));
    assert_ok(wits_begin_turn(world, monk, 5));
    assert_name(next(world, monk).action, "pray");
    assert_int_equal(wits_world_get_info(world).decisions, 1);
    assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_STARTED, NULL), 1);
    assert_int_equal(wits_world_get_info(world).time, 0);
    assert_ok(wits_step(world, 1));
    assert_int_equal(wits_world_get_info(world).decisions, 0);
}

TEST(a_unit_that_ends_its_turn_goes_on_in_its_next_and_hears_of_failure)
{
    wits_world *world = test_world(data_on("ggggg"));
    const wits_entity monk = test_spawn(world, "monk", 1, 0);
    assert_ok(wits_begin_turn(world, monk, 5));
    assert_name(next(world, monk).action, "pray");
    assert_int_equal(next(world, monk).reason, WITS_REASON_CHOICE);
    assert_int_equal(next(world, monk).reason, WITS_REASON_CHOICE);
    assert_ok(wits_begin_turn(world, monk, 5));
    assert_ok(wits_finish_action(world, monk, next(world, monk).ticket, false));
    assert_name(next(world, monk).action, "curse");
}

TEST(a_target_that_dies_between_turns_gives_way_to_another)
{
    wits_world *world = test_world(data_on("ggggg"));
    const wits_entity knight = test_spawn(world, "knight", 0, 0), sound = test_spawn(world, "dummy", 2, 0),
                      weak = test_spawn(world, "dummy", 3, 0);
    assert_ok(wits_set_number(world, weak, "health", 1));
    assert_ok(wits_begin_turn(world, knight, 2));
    assert_int_equal(next(world, knight).arguments[0].as.entity, weak);
    assert_ok(wits_despawn(world, weak));
    assert_ok(wits_begin_turn(world, knight, 2));
    assert_int_equal(next(world, knight).arguments[0].as.entity, sound);
}

TEST(misuse_of_turns_is_refused)
{
    wits_world *world = test_world(data_on("ggggg"));
    const wits_entity monk = test_spawn(world, "monk", 1, 0), dummy = test_spawn(world, "dummy", 2, 0);
    wits_order order;
    assert_int_equal(wits_next_order(world, dummy, &order), WITS_ERROR_ARGUMENT);
    assert_contains(wits_world_error(world)->message, "turn_based: true");
    assert_int_equal(wits_begin_turn(world, monk, -1), WITS_ERROR_ARGUMENT);
    assert_int_not_equal(wits_begin_turn(world, monk, NAN), WITS_OK);
    assert_int_equal(wits_next_order(world, monk, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_set_terrain(world, 5, "mud", 0), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_set_terrain(world, 0, "lava", 0), WITS_ERROR_NAME);
    assert_ok(wits_despawn(world, monk));
    assert_int_equal(wits_next_order(world, monk, &order), WITS_ERROR_GONE);
}

static wits_cell cell_of(const wits_world *world, uint32_t index)
{
    wits_board_def def;
    wits_board_defaults(&def, sizeof def);
    assert_ok(wits_get_board(world, &def));
    return def.cells[index];
}

TEST(a_wall_that_the_game_raises_hides_a_foe)
{
    wits_world *world = test_world(data_on("ggggg"));
    const wits_entity knight = test_spawn(world, "knight", 0, 0);
    test_spawn(world, "dummy", 4, 0);
    assert_ok(wits_begin_turn(world, knight, 9));
    assert_name(next(world, knight).action, "hit");
    assert_ok(wits_set_terrain(world, 2, "wall", 0));
    assert_int_equal(next(world, knight).action, 0);
    assert_ok(wits_set_terrain(world, 2, "mud", 0));
    assert_name(next(world, knight).action, "hit");
}

TEST(changed_terrain_is_in_the_hash_snapshots_and_saves_and_outlasts_a_reload)
{
    const wits_pack *edited = test_pack(data_on("wgwgg")), *pack = test_pack(data_on("ggggg"));
    wits_world *world = test_world_of(pack), *other = test_world_of(pack);
    assert_ok(wits_set_terrain(world, 2, "mud", 3));
    const uint64_t hash = wits_hash(world);
    assert_int_not_equal(hash, wits_hash(other));
    const test_bytes snapshot = test_snapshot(world), save = test_save(world);
    assert_ok(wits_set_terrain(world, 1, "wall", 0));
    assert_ok(wits_restore(world, test_keep(snapshot.bytes, free), snapshot.size));
    assert_ok(wits_load(other, test_keep(save.bytes, free), save.size));
    assert_true(wits_hash(world) == hash && wits_hash(other) == hash);
    assert_ok(wits_reload(other, edited));
    assert_name(cell_of(other, 0).terrain, "wall");
    assert_name(cell_of(other, 1).terrain, "grass");
    assert_name(cell_of(other, 2).terrain, "mud");
    assert_true(cell_of(other, 2).cost == 3 && cell_of(other, 2).height == 3);
    assert_false(cell_of(other, 2).flags & WITS_CELL_OPAQUE);
}

TEST(a_reload_onto_a_board_of_another_shape_takes_the_new_cells)
{
    const wits_pack *edited = test_pack(data_on("[gg, gg, gw]"));
    wits_world *world = test_world(data_on("[ggg, ggg]"));
    assert_ok(wits_set_terrain(world, 2, "mud", 3));
    assert_ok(wits_reload(world, edited));
    assert_name(cell_of(world, 2).terrain, "grass");
    assert_name(cell_of(world, 5).terrain, "wall");
}

TEST(bad_boards_are_refused_with_their_place)
{
    static const char *const rows[][2] = {{"[ggg, gg]", "4:14: this row has 2 cells"},
                                          {"|\n    ggg\n    gxg", "6:8: no terrain has the symbol 'x'"},
                                          {"ggg\n  heights: [111, 111]", "5:3: there are 2 rows of heights"},
                                          {"ggg\n  spacing: 0", "5:12: "},
                                          {"ggg\ncast: {a: {archetype: monk, cell: [3, 0]}}", "5:35: in place of 'at'"},
                                          {"gwg\ncast: {a: {archetype: monk, cell: [1, 0]}}",
                                           "5:35: warning: 'a' starts in a cell that cannot be entered"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_contains(test_faults(test_cook(NULL, data_on(rows[i][0]))), rows[i][1]);
    assert_contains(test_faults(test_cook(NULL, "board: {terrains: {a: {symbol: x}, b: {symbol: x}}, map: x}")),
                    "1:48: 'x' already stands for 'a'");
    assert_contains(test_faults(test_cook(NULL, "board: {map: x}")), "1:1: a map needs 'terrains'");
}

TEST(the_sample_plays_its_game_to_the_end)
{
    const test_outcome outcome = test_shell_ending(0, "cd '" WITS_ROOT "' && '" WITS_BUILD "/turns'");
    assert_contains(outcome.out, "bites");
    assert_contains(outcome.out, "the wolves win");
}

TEST(a_shared_file_declares_the_terrains_and_a_scenario_draws_the_map)
{
    test_write("ground.yaml", "board: {terrains: {mud: {symbol: m, cost: 3}}}\n"
                              "archetypes: {ox: {turn_based: true, body: {}, brain: {if: self.position.cost > 1, "
                              "end_turn: }}}\n");
    static const char field[] = "include: ground.yaml\ncast: {ox: {archetype: ox, cell: [1, 0]}}\n"
                                "rules: {battle: {points: 1}}\nexpect: [{at_end: ox.position.cost == 3}]\n%s";
    assert_contains(test_shell_ending(0, "wits check ground.yaml").out, "0 errors, 0 warnings");
    test_write("field.yaml", test_format(field, "board: {map: mmm}\n"));
    test_shell_ending(0, "wits test field.yaml");
    test_write("field.yaml", test_format(field, ""));
    assert_contains(test_shell_ending(2, "wits run field.yaml").err, "the board has no 'map'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_gives_orders_while_its_points_last),
        cmocka_unit_test(only_the_unit_that_is_asked_decides_and_no_time_passes),
        cmocka_unit_test(a_unit_that_ends_its_turn_goes_on_in_its_next_and_hears_of_failure),
        cmocka_unit_test(a_target_that_dies_between_turns_gives_way_to_another),
        cmocka_unit_test(misuse_of_turns_is_refused),
        cmocka_unit_test(a_wall_that_the_game_raises_hides_a_foe),
        cmocka_unit_test(changed_terrain_is_in_the_hash_snapshots_and_saves_and_outlasts_a_reload),
        cmocka_unit_test(a_reload_onto_a_board_of_another_shape_takes_the_new_cells),
        cmocka_unit_test(bad_boards_are_refused_with_their_place),
        cmocka_unit_test(the_sample_plays_its_game_to_the_end),
        cmocka_unit_test(a_shared_file_declares_the_terrains_and_a_scenario_draws_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
