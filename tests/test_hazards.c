/* Hazards change paths, queries and cover only for those who know of them. */
#include "support/stage.h"

#include <math.h>

/* Two walk from x = -15 to 15. One can hear the fire that the timeline lights at the origin, and one cannot. */
static sandbox *crossing(const char *fire, const char *boxes)
{
    return test_sandbox(test_format(
        "stimuli: {fire: {range: 30, alarm: 0, danger: 3, %s}}\narchetypes:\n"
        "  deaf: {body: {solid: false}, move: {speed: 4}, senses: [sight], brain: [{move_to: [15, 0, 0]}, idle]}\n"
        "  keen: {extends: deaf, senses: [hearing: {through_walls: true}]}\n"
        "level: {boxes: [{from: [-20, -1, -12], to: [20, 0, 12]}%s]}\n"
        "cast: {deaf: {archetype: deaf, at: [-15, 0, 0]}, keen: {archetype: keen, at: [-15, 0, 0]}}\n"
        "timeline: [{at: 1s, emit: fire, value: [0, 0, 0]}]\n",
        fire, boxes));
}

/* The nearest that each comes to the fire. Both must arrive. */
static void cross(sandbox *game, float *deaf, float *keen)
{
    *deaf = *keen = 100;
    for (int tick = 0; tick < 450; tick++) {
        test_play(game, 1);
        const wits_vec3 a = test_actor(game, "deaf")->pose.position, b = test_actor(game, "keen")->pose.position;
        *deaf = fminf(*deaf, hypotf(a.x, a.z));
        *keen = fminf(*keen, hypotf(b.x, b.z));
    }
    assert_true(test_actor(game, "deaf")->pose.position.x > 14.5f && test_actor(game, "keen")->pose.position.x > 14.5f);
}

TEST(one_who_knows_goes_round_and_one_who_does_not_walks_through)
{
    float deaf, keen;
    cross(crossing("lasts: 60s", ""), &deaf, &keen);
    assert_true(deaf < 0.2f && keen > 3.3f && keen < 4.2f);
}

#define PASSAGE ", {from: [-6, 0, 1.5], to: [6, 3, 9]}, {from: [-6, 0, -12], to: [6, 3, -1.5]}"

TEST(one_who_knows_takes_another_way_and_goes_through_only_where_there_is_none)
{
    float deaf, keen;
    cross(crossing("lasts: 60s", PASSAGE), &deaf, &keen);
    assert_true(deaf < 0.2f && keen > 6);
    cross(crossing("lasts: 60s, danger_cost: 1.5", PASSAGE), &deaf, &keen);
    assert_true(keen < 1.5f);
    cross(crossing("lasts: 60s", PASSAGE ", {from: [-6, 0, 9], to: [6, 3, 12]}"), &deaf, &keen);
    assert_true(keen < 1.5f);
}

TEST(a_hazard_is_feared_for_its_time_and_the_nearest_four_are_kept)
{
    const test_stage s = test_stage_of(
        "senses: [hearing]", "body: {}",
        "stimuli: {bomb: {range: 99, danger: 2, danger_for: 2s}, gas: {range: 99, danger: 2, lasts: 5s}}\n");
    for (int i = 0; i < 2; i++) {
        test_emit(s.world, i ? "gas" : "bomb", 0, 1, 0, 0);
        test_steps(s.world, i ? 48 : 19);
        assert_float_equal(test_value(s.world, s.guard, "danger").as.place.point.x, 1, 0);
        assert_float_equal(test_number(s.world, s.guard, "danger_radius"), 2, 0);
        test_steps(s.world, 4);
        assert_int_equal(test_value(s.world, s.guard, "danger").as.place.frame, WITS_NOWHERE);
    }
    for (int i = 5; i >= 1; i--)
        test_emit(s.world, "bomb", 0, 10 * (float)i, 0, 0);
    test_steps(s.world, 1);
    for (int i = 1; i <= 5; i++) {
        test_put(s.world, s.guard, 10 * (float)i, 0);
        assert_int_equal(test_value(s.world, s.guard, "danger").as.place.frame == 0, i < 5);
    }
}

TEST(a_grenade_drives_only_the_one_who_hears_it_out_of_cover_and_to_a_safe_one)
{
    test_scenario(
        "factions: {a: {hostile: b}, b: {}}\nstimuli: {grenade: {range: 6, alarm: 0, danger: 4, danger_for: 9s}}\n"
        "archetypes:\n  foe: {faction: b, body: {}}\n"
        "  deaf:\n    faction: a\n    move: {speed: 4}\n    senses: [sight: {angle: 360, far: 50}]\n"
        "    body: {stances: {ducked: {eye_height: 0.85}}}\n"
        "    brain: {when: target.exists, find: {among: cover, radius: 30}, do: [{move_to: spot}, idle]}\n"
        "  keen: {extends: deaf, senses: [sight: {angle: 360, far: 50}, hearing]}\n"
        "level:\n  boxes: [{from: [-20, -1, -10], to: [20, 0, 30]}, {from: [-2, 0, 0], to: [2, 1.1, 0.5]}, {from: [9, "
        "0, 0], to: [12, 1.1, 0.5]}]\n"
        "cast: {deaf: {archetype: deaf, at: [-1, 0, -2]}, keen: {archetype: keen, at: [1, 0, -2]}, foe: {archetype: "
        "foe, at: [3, 0, 25]}}\n"
        "timeline: [{at: 3s, emit: grenade, value: [0, 0, -1]}]\nrun: {duration: 8s}\nexpect:\n"
        "  - {after: 2s, within: 3s, always: keen.spot.x < 2.5}\n"
        "  - {after: 2s, always: deaf.spot.exists and deaf.spot.x < 2.5}\n"
        "  - at_end: keen.position.x > 8 and keen.spot.exists\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_knows_goes_round_and_one_who_does_not_walks_through),
        cmocka_unit_test(one_who_knows_takes_another_way_and_goes_through_only_where_there_is_none),
        cmocka_unit_test(a_hazard_is_feared_for_its_time_and_the_nearest_four_are_kept),
        cmocka_unit_test(a_grenade_drives_only_the_one_who_hears_it_out_of_cover_and_to_a_safe_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
