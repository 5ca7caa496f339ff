/* Position queries: their generators, trials, budget, trace and reservations. */
#include "support/holdings.h"

#include <math.h>
#include <stdlib.h>

/* A wall runs from the west edge to x = 6, just north of the origin. */
static const char YARD[] = "level:\n"
                           "  boxes:\n"
                           "    - {from: [-20, -1, -20], to: [20, 0, 20]}\n"
                           "    - {from: [-20, 0, 2], to: [6, 3, 2.5]}\n";

static const char *seeker(const char *keys, const char *query, const char *rest)
{
    return test_stage_data(test_format("%s, blackboard: {got: true}, brain: [{first_of: [{find: q, do: {name: holding, "
                                       "do: idle}}, {name: lacking, do: idle}]}]",
                                       keys),
                           "", test_format("queries: {q: {%s}}\n%s", query, rest));
}

static test_stage stage_of(const char *data, uint32_t budget)
{
    wits_world_def def = test_world_def(test_pack(data));
    def.query_budget = budget ? budget : def.query_budget;
    return test_stage_in(&def);
}

static test_stage walker(const char *query, const char *rest)
{
    return stage_of(seeker("move: {speed: 4}", query, rest), 0);
}

typedef struct survey {
    wits_vec3 places[512];
    wits_event ratings[512];
    uint32_t count;
} survey;

/* What the trace says of the guard's first query. */
static const survey *survey_of(test_stage s)
{
    static survey v;
    v.count = 0;
    test_steps(s.world, 1);
    wits_event record;
    for (uint32_t i = 0; wits_get_trace(s.world, i, &record); i++)
        if (record.type == WITS_TRACE_CANDIDATE)
            v.places[v.count] = record.value.as.place.point;
        else if (record.type == WITS_TRACE_RATED)
            v.ratings[v.count++] = record;
    return &v;
}

static wits_spot answer_of(test_stage s)
{
    test_steps(s.world, 2);
    assert_string_equal(test_doing(s.world, s.guard), "holding");
    return test_spot(s.world, s.guard);
}

static float from_origin(wits_vec3 point)
{
    return test_apart(point, (wits_vec3){0});
}

TEST(a_grid_is_fixed_in_the_world_and_keeps_between_its_radii)
{
    const survey *v = survey_of(walker("among: grid, around: [0.3, 0, 0], spacing: 2, near: 1, radius: 4.5", ""));
    assert_int_equal(v->count, 16);
    for (uint32_t i = 0; i < v->count; i++) {
        const float distance = test_apart(v->places[i], (wits_vec3){0.3f, 0, 0});
        assert_true(distance >= 1 && distance <= 4.5f);
        assert_true(fmodf(v->places[i].x, 2) == 0 && fmodf(v->places[i].z, 2) == 0);
    }
}

TEST(a_grid_has_no_points_in_walls_or_off_the_edge)
{
    const survey *v = survey_of(walker("among: grid, around: [-18, 0, 2], spacing: 0.5, radius: 4", YARD));
    assert_in_range(v->count, 100, 150);
    for (uint32_t i = 0; i < v->count; i++)
        assert_true(v->places[i].x > -20 && (v->places[i].z < 1.8f || v->places[i].z > 2.7f));
}

TEST(a_ring_is_a_rim_unless_it_has_an_inner_radius)
{
    const survey *v = survey_of(walker("among: ring, radius: 5, spacing: 1", ""));
    assert_int_equal(v->count, 32);
    for (uint32_t i = 0; i < v->count; i++) {
        assert_float_equal(from_origin(v->places[i]), 5, 1e-3);
        assert_float_equal(test_apart(v->places[i], v->places[(i + 1) % 32]), 0.98, 0.01);
    }
    v = survey_of(walker("among: ring, radius: 5, near: 3, spacing: 1", ""));
    assert_int_equal(v->count, 32 + 26 + 19);
    assert_float_equal(from_origin(v->places[v->count - 1]), 3, 1e-3);
}

TEST(a_cone_points_where_the_agent_faces_or_towards_a_place)
{
    for (int turned = 0; turned < 2; turned++) {
        const survey *v = survey_of(walker(
            test_format("among: cone, angle: 60, near: 1, radius: 10%s", turned ? ", towards: [9, 0, 0]" : ""), ""));
        float widest = 0;
        for (uint32_t i = 0; i < v->count; i++)
            widest = fmaxf(widest, fabsf(wits_direction_heading(v->places[i]) - (turned ? 90.0f : 0.0f)));
        assert_true(v->count > 20 && widest > 24 && widest <= 30);
    }
}

static const char POND[] = "level:\n"
                           "  water: 4\n"
                           "  boxes:\n"
                           "    - {from: [-20, -7, -20], to: [20, -6, 20]}\n"
                           "    - {from: [2, -6, -20], to: [20, 12, 20]}\n";

TEST(points_in_water_or_air_fill_the_open_space_of_that_medium)
{
    for (int flies = 0; flies < 2; flies++) {
        const char *medium = flies ? "air" : "water";
        const test_stage s = stage_of(seeker(test_format("body: {radius: 0.4}, move: {speed: 4, medium: %s}", medium),
                                             test_format("among: %s, radius: 7, spacing: 2", medium), POND),
                                      0);
        test_pose(s.world, s.guard, (wits_vec3){-1, flies ? 8 : 0, 0}, 0);
        const survey *v = survey_of(s);
        float lowest = 1e9f, highest = -1e9f;
        for (uint32_t i = 0; i < v->count; i++) {
            assert_true(v->places[i].x < 2 || v->places[i].y > 12);
            lowest = fminf(lowest, v->places[i].y);
            highest = fmaxf(highest, v->places[i].y);
        }
        assert_true(v->count > 40 && highest - lowest >= 4);
        assert_true(flies ? lowest >= 4 : lowest > -6 && highest <= 4);
    }
}

TEST(known_entities_are_candidates_where_they_were_last_seen)
{
    const test_stage s = test_stage_of(
        "senses: [sight], params: {go: false}, brain: {when: go, find: {among: hostiles}, do: idle}", "", "");
    const wits_entity other = test_spawn(s.world, "thief", 1, 9);
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_false(test_sees_at(s, 0, 0, -50));
    assert_ok(wits_set_bool(s.world, s.guard, "go", true));
    const survey *v = survey_of(s);
    assert_int_equal(v->count, 2);
    test_steps(s.world, 1);
    assert_true(test_spot(s.world, s.guard).who == s.thief && s.thief != other);
    assert_at(test_spot(s.world, s.guard).position, 0, 5);
}

TEST(a_unit_that_takes_turns_picks_among_the_cells_of_the_board)
{
    test_scenario("board: {terrains: {grass: {symbol: g}}, map: gggggg}\n"
                  "factions: {red: {hostile: blue}, blue: {}}\n"
                  "actions: {walk: {params: {to: place}}}\n"
                  "rules: {battle: {points: 9, orders: {walk: {walks: true}}}}\n"
                  "archetypes:\n"
                  "  post: {faction: blue, body: {}}\n"
                  "  red:\n"
                  "    turn_based: true\n"
                  "    faction: red\n"
                  "    senses: [sight: {shape: sphere}]\n"
                  "    brain:\n"
                  "      - find: {among: cells, keep: {beside: 'steps(spot, target) == 2'}}\n"
                  "        walk: spot\n"
                  "      - end_turn\n"
                  "cast: {red: {archetype: red, cell: [0, 0]}, blue: {archetype: post, cell: [5, 0]}}\n"
                  "run: {duration: 1}\n"
                  "expect: [{at_end: 'steps(red, blue) == 2'}]\n");
}

TEST(the_shortest_walk_wins_and_not_the_shortest_line)
{
    assert_at(answer_of(walker("among: [[0, 0, 4], [0, 0, -9]]", YARD)).position, 0, -9);
    assert_at(answer_of(walker("among: [[0, 0, 4], [0, 0, -19]]", YARD)).position, 0, 4);
}

/* The score of a single place, with the thief at (0, -10) and facing the origin, and a friend at (5, -10). */
static float reading(const char *fact, const char *place)
{
    const test_stage s = stage_of(
        seeker(
            "move: {speed: 4}, senses: [sight: {shape: sphere, sees: [hostile, friendly]}]",
            test_format("among: [%s], consider: {it: {input: spot.%s, from: -500, to: 500}}, keep: {reachable: true}",
                        place, fact),
            YARD),
        0);
    test_put(s.world, s.thief, 0, -10);
    test_put(s.world, test_spawn(s.world, "guard", 0, 0), 5, -10);
    return answer_of(s).score * 1000 - 500;
}

TEST(the_facts_of_a_place_are_about_the_threat)
{
    assert_float_equal(reading("range", "[3, 0, -6]"), 5, 0.01);
    assert_float_equal(reading("flank", "[4, 0, -6]"), 45, 0.01);
    assert_float_equal(reading("flank", "[0, 0, -15]"), 180, 0.01);
    assert_float_equal(reading("elevation", "[0, 3, 2.2]"), 3, 0.01);
    assert_float_equal(reading("in_sight", "[0, 0, 1]"), 1, 0.01);
    assert_float_equal(reading("in_sight", "[0, 0, 4]"), 0, 0.01);
    assert_float_equal(reading("guns", "[0, 0, 1]"), 1, 0.01);
    assert_float_equal(reading("guns", "[0, 0, 4]"), 0, 0.01);
    assert_float_equal(reading("can_fire", "[0, 0, 4]"), 0, 0.01);
    assert_float_equal(reading("can_throw", "[0, 0, 6]"), 1, 0.01);
    assert_float_equal(reading("can_throw", "[0, 0, 15]"), 0, 0.01);
    assert_float_equal(reading("balance", "[5, 0, -10]"), 0.5, 0.01);
    assert_float_equal(reading("path", "[3, 0, -4]"), 5, 0.01);
    assert_float_equal(reading("path", "[0, 0, 4.5]"), 14.5, 1);
}

static const char PICKY[] = "among: grid, radius: 12, against: [4, 0, -12], keep: {far: spot.range > 9, dark: not "
                            "spot.in_sight}, consider: {walk: {input: spot.path, from: 60, to: 0}, side: {input: "
                            "spot.flank, from: -90, to: 90}}";

TEST(the_trace_has_every_candidate_and_the_best_of_them_wins)
{
    const test_stage s = walker(PICKY, YARD);
    const survey *v = survey_of(s);
    wits_event total;
    assert_int_equal(test_count_records(s.world, s.guard, WITS_TRACE_QUERIED, &total), 1);
    assert_int_equal(total.value.as.number, v->count);
    uint32_t scored = 0, near = 0, best = 0;
    for (uint32_t i = 0; i < v->count; i++) {
        const bool is_near = test_apart(v->places[i], (wits_vec3){4, 0, -12}) <= 9;
        assert_int_equal(v->ratings[i].name == wits_name_of("far"), is_near);
        near += is_near;
        if (!v->ratings[i].reason &&
            (scored++ == 0 || v->ratings[i].value.as.number > v->ratings[best].value.as.number))
            best = i;
    }
    assert_true(near > 20 && scored > 20 && near + scored < v->count);
    assert_int_equal(test_count_records(s.world, s.guard, WITS_TRACE_CONSIDERED, NULL), v->count - near + scored);
    const wits_spot spot = answer_of(s);
    assert_at(spot.position, v->places[best].x, v->places[best].z);
    assert_float_equal(spot.score, v->ratings[best].value.as.number, 1e-6);
}

static uint32_t steps_to_answer(test_stage s, wits_entity who)
{
    uint32_t steps = 0;
    for (; !test_spot(s.world, who).query && steps < 5000; steps++)
        test_steps(s.world, 1);
    return steps;
}

TEST(a_budget_slices_the_work_without_changing_the_winner)
{
    const char *data = seeker("move: {speed: 4}", PICKY, YARD);
    const wits_spot whole = answer_of(stage_of(data, 0));
    uint32_t before = 2;
    for (uint32_t budget = 1000; budget > 0; budget /= 10) {
        const test_stage s = stage_of(data, budget);
        const uint32_t steps = steps_to_answer(s, s.guard);
        const wits_spot sliced = test_spot(s.world, s.guard);
        assert_true(steps > before);
        assert_memory_equal(&sliced, &whole, sizeof whole);
        before = steps;
    }
}

TEST(the_oldest_query_is_served_first_and_one_whose_asker_is_gone_is_dropped)
{
    const test_stage s = stage_of(seeker("move: {speed: 4}", PICKY, YARD), 100);
    const wits_entity doomed = test_spawn(s.world, "guard", 1, 0);
    test_steps(s.world, 1);
    const wits_entity late = test_spawn(s.world, "guard", 2, 0);
    const uint32_t steps = steps_to_answer(s, s.guard);
    assert_true(steps < 100 && !test_spot(s.world, doomed).query && !test_spot(s.world, late).query);
    assert_ok(wits_despawn(s.world, doomed));
    assert_true(steps_to_answer(s, late) < 2 * steps);
}

TEST(a_query_that_is_under_way_survives_a_save)
{
    const char *data = seeker("move: {speed: 4}", PICKY, YARD);
    const test_stage s = stage_of(data, 50), copy = stage_of(data, 50);
    for (int i = 0; i < 200 && !test_spot(s.world, s.guard).query; i++) {
        const test_bytes save = test_save(s.world);
        assert_ok(wits_load(copy.world, save.bytes, save.size));
        free(save.bytes);
        test_steps(s.world, 1);
        test_steps(copy.world, 1);
        assert_int_equal(wits_hash(copy.world), wits_hash(s.world));
    }
    assert_name(test_spot(copy.world, copy.guard).query, "q");
}

/* The one report of a query that keeps failing. */
static wits_event complaint(const char *query, const char *level)
{
    const test_stage s = walker(query, level);
    wits_event event;
    assert_int_equal(test_await(s.world, 50, s.guard, WITS_EVENT_NO_SPOT, &event), 1);
    assert_name(event.name, "q");
    assert_string_equal(test_doing(s.world, s.guard), "lacking");
    char text[200];
    if (event.reason == WITS_REASON_FILTERED_OUT)
        assert_contains(wits_describe_event(s.world, &event, text, sizeof text),
                        wits_pack_text(wits_world_get_info(s.world).pack, event.value.as.name));
    return event;
}

TEST(no_result_fails_the_step_and_names_the_filter_that_removed_the_last_candidates)
{
    const char *query =
        "among: grid, radius: 5, against: [0, 0, -9], keep: {dark: not spot.in_sight, south: spot.z < %d}";
    assert_name(complaint(test_format(query, 0), YARD).value.as.name, "dark");
    assert_name(complaint(test_format(query, -6), YARD).value.as.name, "south");
    assert_name(complaint("among: [[50, 0, 0]]", YARD).value.as.name, "reachable");
    assert_name(complaint("among: [[0, 0, 4]], longest_path: 10", YARD).value.as.name, "reachable");
    assert_int_equal(complaint("among: grid, around: [90, 0, 0]", YARD).reason, WITS_REASON_NO_CANDIDATES);
}

TEST(a_query_asks_in_the_background_and_interrupts_only_after_a_yes)
{
    const test_stage s =
        stage_of(seeker("params: {reach: 1}", "among: [[0, 0, 4]], keep: {near: spot.distance < reach}", ""), 0);
    assert_int_equal(test_await(s.world, 50, s.guard, WITS_EVENT_BRANCH_STARTED, NULL), 1);
    assert_ok(wits_set_number(s.world, s.guard, "reach", 5));
    assert_in_range(steps_to_answer(s, s.guard), 1, 8);
}

TEST(eight_who_want_one_place_keep_their_goals_3_m_apart)
{
    const test_stage s = walker("among: grid, around: [0, 0, -10], spacing: 0.5, radius: 8, apart: 3, consider: "
                                "{middle: {input: 'distance(spot, [0, 0, -10])', from: 9, to: 0}}",
                                YARD);
    wits_entity last = 0;
    for (int i = 1; i < 8; i++)
        last = test_spawn(s.world, "guard", (float)i, 0);
    test_steps(s.world, 5);
    assert_name(test_spot(s.world, last).query, "q");
    assert_at(test_spot(s.world, s.guard).position, 0, -10);
    assert_float_equal(test_least_spacing(s.world), 3.05, 0.051);
}

TEST(the_greater_spacing_of_two_counts_and_none_reserves_nothing)
{
    const char *data = seeker("params: {room: 0}", "among: [[0, 0, 1], [0, 0, 3], [0, 0, 9]], apart: room", "");
    const float cases[][3] = {{0, 0, 1}, {0, 5, 1}, {1, 1, 3}, {5, 1, 9}, {1, 5, 9}};
    for (int i = 0; i < 5; i++) {
        const test_stage s = stage_of(data, 0);
        const wits_entity second = test_spawn(s.world, "guard", 0, 0);
        assert_ok(wits_set_number(s.world, s.guard, "room", cases[i][0]));
        assert_ok(wits_set_number(s.world, second, "room", cases[i][1]));
        assert_at(answer_of(s).position, 0, 1);
        assert_at(test_spot(s.world, second).position, 0, cases[i][2]);
    }
}

TEST(the_spot_of_one_who_sleeps_or_is_despawned_goes_to_another)
{
    /* After one step the spot is only offered. */
    for (uint32_t i = 0; i < 4; i++) {
        const test_stage s = walker("among: [[0, 0, 1]]", "");
        const wits_entity second = test_spawn(s.world, "guard", 3, 0);
        test_steps(s.world, i / 2 ? 20 : 1);
        assert_int_equal(test_spot(s.world, second).query, 0);
        assert_ok(i % 2 ? wits_despawn(s.world, s.guard) : wits_set_asleep(s.world, s.guard, true));
        assert_in_range(steps_to_answer(s, second), 1, 10);
    }
}

TEST(one_who_wakes_does_not_take_a_spot_that_has_gone_to_another)
{
    for (uint32_t nap = 1; nap < 12; nap++) {
        const test_stage s = walker("among: [[0, 0, 1]]", "");
        test_spawn(s.world, "guard", 3, 0);
        test_steps(s.world, 1);
        assert_ok(wits_set_asleep(s.world, s.guard, true));
        test_steps(s.world, nap);
        assert_ok(wits_set_asleep(s.world, s.guard, false));
        test_steps(s.world, 10);
        assert_true(test_least_spacing(s.world) > 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_fixed_in_the_world_and_keeps_between_its_radii),
        cmocka_unit_test(a_grid_has_no_points_in_walls_or_off_the_edge),
        cmocka_unit_test(a_ring_is_a_rim_unless_it_has_an_inner_radius),
        cmocka_unit_test(a_cone_points_where_the_agent_faces_or_towards_a_place),
        cmocka_unit_test(points_in_water_or_air_fill_the_open_space_of_that_medium),
        cmocka_unit_test(known_entities_are_candidates_where_they_were_last_seen),
        cmocka_unit_test(a_unit_that_takes_turns_picks_among_the_cells_of_the_board),
        cmocka_unit_test(the_shortest_walk_wins_and_not_the_shortest_line),
        cmocka_unit_test(the_facts_of_a_place_are_about_the_threat),
        cmocka_unit_test(the_trace_has_every_candidate_and_the_best_of_them_wins),
        cmocka_unit_test(a_budget_slices_the_work_without_changing_the_winner),
        cmocka_unit_test(the_oldest_query_is_served_first_and_one_whose_asker_is_gone_is_dropped),
        cmocka_unit_test(a_query_that_is_under_way_survives_a_save),
        cmocka_unit_test(no_result_fails_the_step_and_names_the_filter_that_removed_the_last_candidates),
        cmocka_unit_test(a_query_asks_in_the_background_and_interrupts_only_after_a_yes),
        cmocka_unit_test(eight_who_want_one_place_keep_their_goals_3_m_apart),
        cmocka_unit_test(the_greater_spacing_of_two_counts_and_none_reserves_nothing),
        cmocka_unit_test(the_spot_of_one_who_sleeps_or_is_despawned_goes_to_another),
        cmocka_unit_test(one_who_wakes_does_not_take_a_spot_that_has_gone_to_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
