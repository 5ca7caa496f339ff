/* The animals of scenarios/casts/wildlife.yaml. */
#include "support/casts.h"

#include "wits/cook.h"

static const char PEN[] = "level: {boxes: [{from: [-12, -1, -12], to: [12, 0, 12]}]}";

TEST(the_numbers_alone_make_a_pig_a_snake)
{
    test_scenario(test_with_cast(
        "wildlife", "cast:\n"
                    "  pig: {archetype: pig, set: {bolt_within: 0, strike_within: 3, venom: 7, roams: 0}}\n"
                    "  snake: {archetype: snake, at: [0, 0, 4], set: {bolt_within: 4, strike_within: 0}}\n"
                    "  player: {archetype: wanderer, at: [0, 0, 2]}\n"
                    "run: {duration: 1.5s}\n"
                    "expect: [{at_end: player.health == 93}, {happens: snake starts critter_bolt}]"));
}

TEST(a_game_with_none_of_the_sandboxs_keys_can_include_the_library)
{
    wits_error error;
    wits_pack *pack =
        wits_cook_file(test_write("farm.yaml", "include: [<casts>/wildlife.yaml, <casts>/common.yaml]"), &error);
    assert_int_not_equal(wits_pack_button(pack, "fang"), 0);
    wits_pack_destroy(pack);
    assert_null(wits_cook_file(test_write("typo.yaml", "include: <casts>/wildlive.yaml"), &error));
    assert_contains(error.message,
                    "typo.yaml:1:10: the cast library has no file 'wildlive.yaml'; did you mean 'wildlife.yaml'?");
}

static uint32_t bites_at(float metres)
{
    sandbox *game = test_sandbox(test_with_cast("wildlife",
                                                "cast:\n"
                                                "  snake: {archetype: snake, set: {roams: 0}}\n"
                                                "  player: {archetype: wanderer, at: [%g, 0, 0]}",
                                                (double)metres));
    return test_tally(game, 5, "snake", SANDBOX_HITS, NULL);
}

TEST(a_snake_strikes_only_within_its_radius)
{
    assert_int_equal(bites_at(2.6f), 0);
    assert_in_range(bites_at(2.4f), 2, 4);
}

TEST(pigs_and_chickens_run_keep_to_the_ground_and_never_attack)
{
    static const char *const kinds[] = {"pig", "chicken"};
    for (int i = 0; i < 2; i++)
        test_scenario(test_with_cast("wildlife",
                                     "%s\n"
                                     "cast:\n"
                                     "  it: {archetype: %s}\n"
                                     "  player: {archetype: wanderer, at: [0, 0, -2],\n"
                                     "           script: [{wait: 3s}, {repeat: forever, move_to: it, pace: 0.6}]}\n"
                                     "run: {duration: 30s}\n"
                                     "expect:\n"
                                     "  - {within: 3s, that: \"distance(it, player) > 6.5\"}\n"
                                     "  - {happens: it starts critter_bolt, times: [2, 30]}\n"
                                     "  - always: abs(it.position.x) < 12 and abs(it.position.z) < 12\n"
                                     "  - never_happens: it strays\n"
                                     "  - never_happens: it presses fang\n"
                                     "  - never_happens: it flip-flops",
                                     PEN, kinds[i]));
}

TEST(a_pig_at_bay_keeps_out_of_open_water)
{
    test_scenario(test_with_cast("wildlife",
                                 "level:\n"
                                 "  boxes: [{from: [-12, -1, -12], to: [12, 0, 12]}]\n"
                                 "  areas: [{kind: open_water, from: [-12, -1, 2], to: [12, 1, 12]}]\n"
                                 "cast: {pig: {archetype: pig}, player: {archetype: wanderer, at: [0, 0, -2]}}\n"
                                 "run: {duration: 20s}\n"
                                 "expect: [{that: \"distance(pig, player) > 8\"}, {always: pig.position.z < 2.1}]"));
}

TEST(a_caged_animal_says_so_once_and_is_still_until_it_is_freed)
{
    test_scenario(test_with_cast("wildlife", "cast:\n"
                                             "  snake: {archetype: snake, at: [0, 0, 1.5]}\n"
                                             "  pig: {archetype: pig, at: [3, 0, 0]}\n"
                                             "  player: {archetype: wanderer, script: {press: cage}}\n"
                                             "timeline:\n"
                                             "  - {at: 0.7s, who: pig, set: {caged: 1}}\n"
                                             "  - {at: 5s, who: snake, set: {caged: 0}}\n"
                                             "run: {duration: 8s}\n"
                                             "expect:\n"
                                             "  - {happens: snake emits captured, times: 1}\n"
                                             "  - order: [pig starts critter_bolt, pig emits captured]\n"
                                             "  - {after: 1.1s, never_happens: pig moves}\n"
                                             "  - {after: 0.5s, within: 5s, never_happens: snake presses fang}\n"
                                             "  - {after: 5s, happens: snake hits player}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_alone_make_a_pig_a_snake),
        cmocka_unit_test(a_game_with_none_of_the_sandboxs_keys_can_include_the_library),
        cmocka_unit_test(a_snake_strikes_only_within_its_radius),
        cmocka_unit_test(pigs_and_chickens_run_keep_to_the_ground_and_never_attack),
        cmocka_unit_test(a_pig_at_bay_keeps_out_of_open_water),
        cmocka_unit_test(a_caged_animal_says_so_once_and_is_still_until_it_is_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
