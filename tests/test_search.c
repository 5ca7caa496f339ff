/* Searching for one who was lost. */
#include "support/stage.h"

#include <math.h>
#include <string.h>

#define FIELD "level: {boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}"
#define MAZE                                                                                                           \
    FIELD ", {from: [-4, 0, 3], to: [4, 3, 3.4]}, {from: [3.6, 0, 3], to: [4, 3, 8]}, "                                \
          "{from: [0, 0, 7.6], to: [4, 3, 8]}, {from: [0, 0, 5], to: [0.4, 3, 8]}]}\n"

static sandbox *searching(const char *sight, const char *search, const char *level, const char *cast)
{
    return test_sandbox(test_stage_data(
        test_format("move: {speed: 3}, senses: [{sight: {%s}}], brain: {first_of: [{name: found, when: target.visible, "
                    "wait: 99s}, {do: [{name: comb, search: {around: [0, 0, 0], %s}}, {name: done, wait: 999s}]}]}",
                    sight, search),
        "", test_format("%scast: {%s}\nrun: {duration: 200s, rate: 10}", level, cast)));
}

typedef struct belief {
    uint32_t count, ahead;
    float farthest;
    wits_vec3 points[256];
} belief;

static belief belief_of(const sandbox *game, const char *cast)
{
    belief b = {0};
    b.count = wits_get_belief(sandbox_world(game), test_actor(game, cast)->entity, b.points, 256);
    for (uint32_t i = 0; i < b.count; i++) {
        b.farthest = fmaxf(b.farthest, hypotf(b.points[i].x, b.points[i].z));
        b.ahead += b.points[i].z > 2 && b.points[i].z > 2 * fabsf(b.points[i].x);
    }
    return b;
}

static uint32_t ticks_until(sandbox *game, const char *branch)
{
    uint32_t ticks = 0;
    for (; ticks < 2000 && strcmp(test_doing(sandbox_world(game), test_actor(game, "a")->entity), branch) != 0; ticks++)
        test_play(game, 1);
    assert_in_range(ticks, 1, 1999);
    return ticks;
}

TEST(belief_spreads_as_fast_as_the_quarry_runs_and_stops_at_the_radius)
{
    sandbox *game = searching("far: 0", "radius: 10, speed: 2, pace: 0.01", FIELD "]}\n", "a: {archetype: guard}");
    test_play(game, 1);
    for (int second = 2; second <= 8; second += 2) {
        test_play(game, 20);
        const float reach = fminf(2 * (float)second, 10), farthest = belief_of(game, "a").farthest;
        assert_true(farthest <= reach + 0.01f && farthest > reach - 1.5f);
    }
}

TEST(belief_does_not_pass_through_walls)
{
    sandbox *game = searching("far: 0", "radius: 10, speed: 100, pace: 0.01",
                              FIELD ", {from: [-15, 0, 1.5], to: [15, 3, 2]}]}\n", "a: {archetype: guard}");
    test_play(game, 10);
    belief b = belief_of(game, "a");
    assert_true(b.count > 50 && b.ahead == 0);
}

TEST(looking_clears_belief_only_where_it_looks)
{
    static const char *const sights[] = {"far: 0", "angle: 360, far: 5"};
    for (int i = 0; i < 2; i++) {
        sandbox *game =
            searching(sights[i], "radius: 10, speed: 100, pace: 0.01", FIELD "]}\n", "a: {archetype: guard}");
        test_play(game, 20);
        belief b = belief_of(game, "a");
        uint32_t close = 0;
        for (uint32_t k = 0; k < b.count; k++)
            close += hypotf(b.points[k].x, b.points[k].z) < 4.5f;
        assert_true(b.count > 50);
        assert_int_equal(close == 0, i);
    }
}

TEST(a_search_ends_when_there_is_nobody_with_or_without_a_level)
{
    static const char *const levels[] = {MAZE, ""};
    for (int i = 0; i < 2; i++) {
        sandbox *game = searching("far: 8", "radius: 14", levels[i], "a: {archetype: guard}");
        assert_in_range(ticks_until(game, "done"), 50, 900);
        assert_int_equal(belief_of(game, "a").count, 0);
    }
}

TEST(a_search_finds_one_who_hides_round_corners)
{
    sandbox *game =
        searching("far: 8", "radius: 18", MAZE, "a: {archetype: guard}, b: {archetype: thief, at: [1.2, 0, 7]}");
    assert_in_range(ticks_until(game, "found"), 30, 900);
}

TEST(two_searchers_part_and_finish_sooner)
{
    const uint32_t alone =
        ticks_until(searching("far: 5", "radius: 14", FIELD "]}\n", "a: {archetype: guard}"), "done");
    sandbox *game =
        searching("far: 5", "radius: 14", FIELD "]}\n", "a: {archetype: guard}, b: {archetype: guard, at: [1, 0, 0]}");
    test_play(game, 60);
    wits_pose a, b;
    assert_ok(wits_get_pose(sandbox_world(game), test_actor(game, "a")->entity, &a));
    assert_ok(wits_get_pose(sandbox_world(game), test_actor(game, "b")->entity, &b));
    assert_true(hypotf(a.position.x - b.position.x, a.position.z - b.position.z) > 6);
    assert_int_equal(belief_of(game, "a").count, belief_of(game, "b").count);
    assert_in_range(60 + ticks_until(game, "done"), 61, alone * 7 / 10);
}

TEST(a_search_of_ground_that_cannot_be_reached_ends)
{
    sandbox *game = searching("far: 3", "radius: 8", FIELD ", {from: [-20, 0, 10], to: [20, 3, 11]}]}\n",
                              "a: {archetype: guard, at: [0, 0, 15]}");
    assert_in_range(ticks_until(game, "done"), 1, 600);
}

TEST(a_guard_hunts_down_one_who_ran_round_a_corner)
{
    test_scenario(test_stage_data(
        "move: {speed: 3}, senses: [{sight: {far: 10}}], brain: {first_of: [{when: target.visible, look_at: target}, "
        "{when: target.exists, do: [{search: {radius: 16}}, forget]}, {wait: 1s}]}, memory: {span: 90s}",
        "move: {speed: 4}",
        MAZE "cast:\n"
             "  guard: {archetype: guard, at: [0, 0, -6]}\n"
             "  thief: {archetype: thief, at: [-2, 0, 1], script: {move_to: [1.2, 0, 7]}}\n"
             "run: {duration: 50s, rate: 10}\n"
             "expect: [{order: [guard sees thief, guard loses thief, guard searches, guard sees thief]}]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(belief_spreads_as_fast_as_the_quarry_runs_and_stops_at_the_radius),
        cmocka_unit_test(belief_does_not_pass_through_walls),
        cmocka_unit_test(looking_clears_belief_only_where_it_looks),
        cmocka_unit_test(a_search_ends_when_there_is_nobody_with_or_without_a_level),
        cmocka_unit_test(a_search_finds_one_who_hides_round_corners),
        cmocka_unit_test(two_searchers_part_and_finish_sooner),
        cmocka_unit_test(a_search_of_ground_that_cannot_be_reached_ends),
        cmocka_unit_test(a_guard_hunts_down_one_who_ran_round_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
