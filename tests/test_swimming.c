/* Swimmers: arcs, speeds, depth, and keeping clear. */
#include "support/voyages.h"

#include <math.h>

#define SEA "level: {water: 0, boxes: [{from: [-90, -31, -90], to: [90, -30, 90]}%s]}"
#define HULL "  hull: {faction: navy, body: {radius: 3, height: 4}, move: {medium: surface, draught: 6}}\n"
#define EACH_FIX(v, from) for (const test_fix *f = (v).fixes + (from); f < (v).fixes + (v).count; f++)

static const wits_vec3 START = {0, -5, 0};

static test_voyage shark(const char *move, const char *steps, const char *rocks)
{
    const char *keys =
        test_format("body: {radius: 0.6, height: 0.8}, move: {medium: water, turning_circle: 12, %s}", move);
    test_voyage v = test_voyage_of(keys, steps, test_format(HULL SEA "\nfactions: {navy: {}}", rocks), START);
    v.own_physics = true;
    return v;
}

static test_voyage steady(const char *steps, const char *rocks)
{
    return shark("speed: 6, sway: 0", steps, rocks);
}

TEST(it_stays_between_the_bed_and_a_surface_that_moves)
{
    test_voyage v = shark("speed: 6", "{move_to: [0, 5, 60]}, {move_to: [50, -30, 0]}", "");
    assert_null(wits_world_navmesh(v.world, "it", 0));
    float highest = -30;
    while (!v.done) {
        const float level = -1.5f + 1.5f * cosf((float)v.count / 120);
        assert_ok(wits_set_water_level(v.world, level));
        test_sail(&v, 1.0f / TEST_RATE);
        assert_between(v.pose.position.y, -30, level - 0.8f);
        assert_between(v.count, 0, 40 * TEST_RATE);
        highest = fmaxf(highest, v.pose.position.y - level);
    }
    assert_between(highest, -2.5, 0);
    assert_between(test_distance(v.pose.position, (wits_vec3){50, -30, 0}), 0, 3);
    assert_int_equal(wits_set_water_level(v.world, NAN), WITS_ERROR_ARGUMENT);
}

TEST(one_that_can_stop_sets_out_from_just_under_the_surface)
{
    test_scenario("level: {water: 0, boxes: [{from: [-20, -9, -20], to: [20, -8, 20]}]}\n"
                  "archetypes:\n"
                  "  diver: {body: {radius: 0.3, height: 0.5}, move: {medium: water, speed: 1.6, min_speed: 0},\n"
                  "          brain: [{move_to: [-2, -0.6, -4]}, {name: there, do: idle}]}\n"
                  "cast: {diver: {archetype: diver, at: [0, -0.6, 0]}}\n"
                  "run: {duration: 8s}\n"
                  "expect: [{happens: diver starts there}]\n");
}

TEST(it_never_stops_in_ten_minutes_of_arrivals_and_blocked_goals)
{
    test_voyage v = shark("speed: 6, min_speed: 1.5",
                          "{wander: {around: [0, -5, 0], radius: 30}}, {wait: 2s}, {move_to: [20, -10, 20], optional: "
                          "true}, {move_to: [13, -5, 20]}, fail",
                          ", {from: [15, -30, 15], to: [25, 3, 25]}");
    test_sail(&v, 600);
    assert_int_equal(v.failure, WITS_REASON_BURIED);
    assert_between(v.fixes[v.count - 1].movement.searches, 60, 1000);
    EACH_FIX(v, 1)
    {
        assert_between(f->speed, 1.49, 6.01);
        assert_between(fmaxf(fabsf(f->at.x - 20), fabsf(f->at.z - 20)), 5.6, 100);
    }
}

TEST(it_cruises_with_small_changes_of_heading_and_speed)
{
    test_voyage v = shark("speed: 6", "{move_to: [0, -5, 900]}", "");
    test_sail(&v, 60);
    int swings = 0, surges = 0;
    EACH_FIX(v, 3 * TEST_RATE)
    {
        assert_between(f->heading, -10, 10);
        assert_between(f->speed, 5.2, 6.01);
        swings += f->heading * f[-1].heading < 0;
        surges += (f->speed - 5.64f) * (f[-1].speed - 5.64f) < 0;
    }
    assert_between(swings, 8, 40);
    assert_between(surges, 8, 40);
}

/* Checks that its last lap is a circle, and returns the seconds that it took. */
static float lap_time(test_voyage v, float diameter)
{
    test_sail(&v, 40);
    uint32_t first = v.count;
    wits_vec3 sum = {0, 0, 0};
    for (float turned = 0; fabsf(turned) < 360; turned += v.fixes[first].turn_rate) {
        assert_true(--first > 0);
        sum = (wits_vec3){sum.x + v.fixes[first].at.x, 0, sum.z + v.fixes[first].at.z};
        turned -= v.fixes[first].turn_rate * (1 - 1.0f / TEST_RATE);
    }
    const float count = (float)(v.count - first);
    EACH_FIX(v, first)
    {
        assert_between(2 * hypotf(f->at.x - sum.x / count, f->at.z - sum.z / count), 0.95 * diameter, 1.05 * diameter);
        assert_between(fabsf(f->turn_rate) / 57.29578f * diameter / 2 / f->speed, 0.95, 1.05);
    }
    return count / TEST_RATE;
}

TEST(its_arcs_have_the_diameter_in_the_data)
{
    lap_time(steady("idle", ""), 12);
    lap_time(steady("{circle: {around: [10, -5, 10], radius: 15}}", ""), 30);
}

TEST(twice_the_speed_halves_the_lap)
{
    assert_between(lap_time(shark("speed: 4, sway: 0", "idle", ""), 12) /
                       lap_time(shark("speed: 8, sway: 0", "idle", ""), 12),
                   1.96, 2.04);
}

TEST(the_published_speed_and_turn_rate_are_those_of_the_track)
{
    test_voyage v = shark("speed: 6", "{move_to: [10, -15, -20]}, {move_to: [0, -3, 0]}", "");
    v.own_physics = false;
    test_sail_to_end(&v, 30);
    EACH_FIX(v, 2)
    {
        assert_between(f->movement.speed - f->speed, -0.002, 0.002);
        assert_between((f->movement.turn_rate + f[-1].movement.turn_rate) / 2 - f->turn_rate, -0.5, 0.5);
        assert_int_equal(f->movement.medium, WITS_MEDIUM_WATER);
    }
}

TEST(goals_on_every_side_are_reached_within_the_turn_limit_for_its_speed)
{
    static const wits_vec3 goals[] = {{0, -5, 25}, {14, -5, 0},   {-3, -5, 0}, {0, -5, -20},
                                      {1, -5, -2}, {-12, -18, 9}, {0, -20, 0}};
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        const wits_vec3 g = goals[i];
        test_voyage v = shark("speed: 6, grip: 4, turn_rate: 90, overshoot: 0.5",
                              test_format("{move_to: [%g, %g, %g]}", (double)g.x, (double)g.y, (double)g.z), "");
        test_sail_to_end(&v, 40);
        assert_int_equal(v.failure, 0);
        assert_between(test_distance(v.pose.position, g), 0, 1.3);
        EACH_FIX(v, 1)
        {
            assert_between(fabsf(f->turn_rate), 0, 1.03 * fminf(90, 4 / f->speed * 57.3f));
            assert_between(f->turn_rate - f[-1].turn_rate, -25, 25);
        }
    }
}

TEST(a_goal_beside_it_is_reached_by_the_arc_that_fits)
{
    test_voyage v = steady("{move_to: [18, -5, 0]}", "");
    test_sail_to_end(&v, 20);
    EACH_FIX(v, 1)
    assert_between(hypotf(f->at.x - 9, f->at.z), 8.55, 9.45);
}

TEST(a_level_goal_leaves_its_depth_alone)
{
    test_voyage v = steady("{move_to: {to: [20, -25, 20], level: true}}", "");
    test_sail_to_end(&v, 20);
    assert_between(test_distance(v.pose.position, (wits_vec3){20, -5, 20}), 0, 1);
}

TEST(for_prey_behind_it_slows_lines_up_and_only_then_speeds_up)
{
    test_voyage v = test_voyage_of(
        "faction: sharks, move: {medium: water, speed: 8, min_speed: 1.5}, senses: [{sight: {angle: 360, far: 60}}]",
        "{move_to: [0, -5, 20]}, {pursue: {within: 1}}",
        "  prey: {faction: fish, body: {radius: 0.3}}\nfactions: {sharks: {hostile: fish}, fish: {}}", START);
    assert_true(wits_spawn(v.world, "prey", &(wits_pose){{2, -5, 8}}));
    while (v.pose.position.z < 20)
        test_sail(&v, 1.0f / TEST_RATE);
    const uint32_t turn = v.count;
    test_sail_to_end(&v, 10);
    float least = 8;
    EACH_FIX(v, turn)
    {
        const float off = fabsf(remainderf(atan2f(2 - f->at.x, 8 - f->at.z) * 57.29578f - f->heading, 360));
        if (f->speed > f[-1].speed + 0.01f)
            assert_between(off, 0, 12);
        least = fminf(least, f->speed);
    }
    assert_between(least, 1.5, 3.5);
    assert_between(v.fixes[v.count - 1].speed, 7, 8.01);
    assert_between(test_distance(v.pose.position, (wits_vec3){2, -5, 8}), 0, 1.1);
}

TEST(a_near_miss_counts_but_it_never_overshoots_into_rock)
{
    static const char steps[] = "{move_to: [1.2, -5, 1]}";
    test_voyage lax = shark("speed: 6, min_speed: 5, overshoot: 2", steps, ""),
                strict = shark("speed: 6, min_speed: 5, overshoot: 0", steps, "");
    test_sail_to_end(&lax, 1);
    assert_between(test_nearest(&lax, 1.2f, 1), 0.5, 2.25);
    test_sail_to_end(&strict, 30);
    assert_between(test_nearest(&strict, 1.2f, 1), 0, 0.26);
    test_voyage v = steady("{move_to: [0, -5, 28.5]}", ", {from: [-20, -30, 30], to: [20, 2, 40]}");
    test_sail(&v, 15);
    assert_true(v.done && !v.failure);
    assert_between(test_nearest(&v, 0, 28.5f), 0, 2.25);
    EACH_FIX(v, 1)
    assert_between(f->at.z, -30, 29.4);
}

TEST(a_change_of_depth_is_a_bezier_curve_over_the_same_plan)
{
    test_voyage flat = steady("{move_to: [20, -5, 40]}", ""), deep = steady("{move_to: [20, -15, 40]}", "");
    test_sail_to_end(&flat, 20);
    test_sail_to_end(&deep, 20);
    float length = 0, along = 0;
    EACH_FIX(deep, 1)
    length += hypotf(f->at.x - f[-1].at.x, f->at.z - f[-1].at.z);
    EACH_FIX(deep, 1)
    {
        along += hypotf(f->at.x - f[-1].at.x, f->at.z - f[-1].at.z);
        const float t = along / length;
        assert_between(test_nearest(&flat, f->at.x, f->at.z), 0, 0.3);
        assert_between(f->at.y + 5 + 10 * t * t * (3 - 2 * t), -0.3, 0.3);
    }
}

TEST(it_goes_round_a_hull_an_island_or_an_obstacle_before_its_whiskers_touch)
{
    for (int kind = 0; kind < 3; kind++) {
        test_voyage v = steady("{move_to: [0, -5, 60]}", kind == 1 ? ", {from: [-3, -30, 27], to: [3, 2, 33]}" : "");
        wits_fixture pillar;
        wits_fixture_defaults(&pillar, sizeof pillar);
        pillar.kind = WITS_FIXTURE_OBSTACLE;
        pillar.position = (wits_vec3){0, -10, 30};
        pillar.half_size = (wits_vec3){3, 20, 3};
        assert_true(kind == 1 || (kind == 0 ? wits_spawn(v.world, "hull", &(wits_pose){{0, 0, 30}})
                                            : wits_add_fixture(v.world, &pillar)));
        test_sail_to_end(&v, 20);
        assert_int_equal(v.failure, 0);
        uint32_t left = 0;
        while (hypotf(v.fixes[left].at.x, v.fixes[left].at.y + 5) < 0.3f)
            assert_true(++left < v.count);
        assert_true(v.felt == 0 || left < v.felt);
        assert_true(kind == 1 || v.veered > 0);
        EACH_FIX(v, 1)
        assert_true(hypotf(f->at.x, f->at.z - 30) > 3.6f || (kind == 0 && f->at.y < -6.8f));
    }
}

TEST(a_whisker_finds_a_hull_that_it_has_not_seen)
{
    test_voyage v = test_voyage_of(
        "faction: sharks, body: {radius: 0.6, height: 0.8}, move: {medium: water, speed: 6, sway: 0}",
        "{move_to: [0, -2, 60]}", HULL "factions: {sharks: {hostile: navy}, navy: {}}", (wits_vec3){0, -2, 0});
    test_sail(&v, 3);
    const float z = v.pose.position.z + 14;
    const wits_entity hull = wits_spawn(v.world, "hull", &(wits_pose){{0, 0, z}});
    test_sail_to_end(&v, 20);
    assert_true(v.touched == hull && v.veered >= v.felt && !v.failure);
    assert_between(z - v.fixes[v.felt].at.z, 4, 11);
    assert_between(test_nearest(&v, 0, z), 3.6, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_between_the_bed_and_a_surface_that_moves),
        cmocka_unit_test(one_that_can_stop_sets_out_from_just_under_the_surface),
        cmocka_unit_test(it_never_stops_in_ten_minutes_of_arrivals_and_blocked_goals),
        cmocka_unit_test(it_cruises_with_small_changes_of_heading_and_speed),
        cmocka_unit_test(its_arcs_have_the_diameter_in_the_data),
        cmocka_unit_test(twice_the_speed_halves_the_lap),
        cmocka_unit_test(the_published_speed_and_turn_rate_are_those_of_the_track),
        cmocka_unit_test(goals_on_every_side_are_reached_within_the_turn_limit_for_its_speed),
        cmocka_unit_test(a_goal_beside_it_is_reached_by_the_arc_that_fits),
        cmocka_unit_test(a_level_goal_leaves_its_depth_alone),
        cmocka_unit_test(for_prey_behind_it_slows_lines_up_and_only_then_speeds_up),
        cmocka_unit_test(a_near_miss_counts_but_it_never_overshoots_into_rock),
        cmocka_unit_test(a_change_of_depth_is_a_bezier_curve_over_the_same_plan),
        cmocka_unit_test(it_goes_round_a_hull_an_island_or_an_obstacle_before_its_whiskers_touch),
        cmocka_unit_test(a_whisker_finds_a_hull_that_it_has_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
