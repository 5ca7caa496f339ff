/* Cover: its kinds, when it is refused, and boxes that come, change and go in play. */
#include "support/holdings.h"

#include <math.h>

static const float DUCKED_TOP = 0.95f, DUCKED_EYES = 0.85f, EYES = 1.6f;

/* The threat is at (0, 12) unless it is moved. `boxes` are in the level's triangles. */
static test_stage yard(const char *query, const char *boxes)
{
    test_stage s =
        test_stage_of("move: {speed: 4}, params: {wary: true, threat: [0, 0, 12]}, "
                      "body: {stance: \"if(wary, 'standing', 'ducked')\", stances: {ducked: {eye_height: 0.85}}}, "
                      "brain: {first_of: [{when: wary, find: q, until: not spot.hidden, do: idle}, idle]}",
                      "",
                      test_format("queries: {q: {among: cover, against: threat, %s}}\n"
                                  "materials: {smoke: {solid: false}}\n"
                                  "level: {boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}, %s]}",
                                  query, boxes));
    test_put(s.world, s.guard, 0, -3);
    return s;
}

static void move_threat(test_stage s, float x, float y, float z)
{
    assert_ok(wits_set_value(s.world, s.guard, "threat", wits_place_value((wits_vec3){x, y, z}, 0)));
}

static wits_spot choice(test_stage s)
{
    test_steps(s.world, 10);
    return test_spot(s.world, s.guard);
}

static bool is_shielded(test_stage s, wits_vec3 feet, float height)
{
    return wits_shot_is_blocked(s.world, (wits_vec3){0, EYES, 12}, (wits_vec3){feet.x, feet.y + height, feet.z});
}

static wits_fixture box(float x, float z, float length, float height)
{
    wits_fixture f = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){x, height / 2, z},
                                  (wits_vec3){length / 2, height / 2, 0.3f}, 0);
    f.blocks = true;
    return f;
}

/* A wall 4 m long at the origin, in the level or as a fixture. */
static test_stage walled(const char *query, float height, bool placed)
{
    const test_stage s =
        yard(query, placed ? "" : test_format("{from: [-2, 0, -0.3], to: [2, %g, 0.3]}", (double)height));
    if (placed)
        test_add_fixture(s.world, box(0, 0, 4, height));
    return s;
}

static const char *culprit(test_stage s)
{
    wits_event event;
    assert_int_equal(test_await(s.world, 10, s.guard, WITS_EVENT_NO_SPOT, &event), 1);
    assert_int_equal(test_spot(s.world, s.guard).query, 0);
    return event.reason == WITS_REASON_NO_CANDIDATES
               ? "none"
               : wits_pack_text(wits_world_get_info(s.world).pack, event.value.as.name);
}

TEST(a_low_wall_hides_one_who_ducks_and_not_one_who_stands)
{
    for (int placed = 0; placed < 2; placed++) {
        const test_stage s = walled("", 1.1f, placed);
        const wits_spot c = choice(s);
        assert_int_equal(c.cover, WITS_COVER_CROUCH);
        assert_int_equal(c.fixture != 0, placed);
        assert_at(c.fire, c.position.x, c.position.z);
        assert_true(c.facing.z > 0.99f && is_shielded(s, c.position, DUCKED_TOP) && !is_shielded(s, c.fire, EYES));
    }
}

TEST(a_tall_wall_gives_a_hidden_point_and_a_clear_one_round_its_end)
{
    for (int placed = 0; placed < 2; placed++) {
        const test_stage s = walled("", 3, placed);
        const wits_spot c = choice(s);
        assert_int_equal(c.cover, WITS_COVER_PEEK);
        assert_true(is_shielded(s, c.position, 1.8f) && !is_shielded(s, c.fire, EYES));
        assert_true(fabsf(c.fire.x) > 2 && test_apart(c.position, c.fire) < 2);
    }
}

TEST(a_wall_too_high_to_fire_over_and_too_low_to_stand_behind_is_peeked_round_ducked)
{
    for (int placed = 0; placed < 2; placed++) {
        const test_stage s = walled("", 1.62f, placed);
        const wits_spot c = choice(s);
        assert_int_equal(c.cover, WITS_COVER_CROUCH_PEEK);
        assert_true(is_shielded(s, c.position, DUCKED_TOP) && !is_shielded(s, c.fire, DUCKED_EYES));
    }
}

TEST(a_kerb_is_no_cover)
{
    for (int placed = 0; placed < 2; placed++)
        assert_string_equal(culprit(walled("", 0.7f, placed)), "none");
}

TEST(a_cover_whose_fire_point_has_no_line_is_refused)
{
    const test_stage s = walled("radius: 6", 3, true);
    test_add_fixture(s.world, box(0, 8, 12, 3));
    assert_string_equal(culprit(s), "can_fire");
    const test_stage lenient = walled("radius: 6, keep: {can_fire: true}", 3, true);
    test_add_fixture(lenient.world, box(0, 8, 12, 3));
    assert_int_equal(choice(lenient).cover, WITS_COVER_PEEK);
}

TEST(the_far_side_of_a_box_wins_though_the_near_side_is_at_hand)
{
    for (int placed = 0; placed < 2; placed++) {
        const test_stage s = walled("", 1.1f, placed);
        test_put(s.world, s.guard, 0, 1);
        assert_true(choice(s).position.z < -0.3f);
    }
}

TEST(a_flanked_wall_is_left_and_refused)
{
    for (int placed = 0; placed < 2; placed++) {
        const test_stage s = walled("", 1.1f, placed);
        assert_true(choice(s).position.z < 0);
        move_threat(s, 15, 0, -0.5f);
        const wits_spot c = choice(s);
        assert_true(c.query == 0 || c.position.x < -2);
        move_threat(s, 0, 0, -12);
        assert_true(choice(s).position.z > 0);
    }
}

TEST(a_wall_that_the_threat_sees_over_is_refused)
{
    const test_stage s = walled("", 1.1f, false);
    move_threat(s, 0, 8, 6);
    assert_string_equal(culprit(s), "hidden");
}

/* The upper floor of a house at z < 0, with a window from 1.1 m to 2.1 m above it. */
static const char HOUSE[] = "{from: [-6, 0, -8], to: [6, 2, 0]}, {from: [-6, 2, -0.3], to: [-1.5, 5, 0]}, "
                            "{from: [1.5, 2, -0.3], to: [6, 5, 0]}, {from: [-1.5, 2, -0.3], to: [1.5, 3.1, 0]}, "
                            "{from: [-1.5, 4.1, -0.3], to: [1.5, 5, 0]}";

TEST(a_raised_window_is_cover_from_outside_and_none_from_inside)
{
    for (int inside = 0; inside < 2; inside++) {
        const test_stage s = yard("", HOUSE);
        test_pose(s.world, s.guard, (wits_vec3){0, 2, -3}, 0);
        if (inside)
            move_threat(s, 0, 2, -7);
        const wits_spot c = choice(s);
        assert_int_equal(c.cover, inside ? WITS_COVER_NONE : WITS_COVER_CROUCH);
        assert_true(inside || (fabsf(c.position.x) < 1.5f && c.position.y > 1.9f &&
                               is_shielded(s, c.position, DUCKED_TOP) && !is_shielded(s, c.fire, EYES)));
    }
}

TEST(the_nearest_cover_wins_and_another_when_the_threat_moves)
{
    const test_stage s = yard("", "{from: [-1, 0, 0], to: [1, 1.1, 0.2]}, {from: [-1, 0, 6], to: [1, 1.1, 6.2]}, "
                                  "{from: [6, 0, -5], to: [6.2, 1.1, -1]}");
    assert_float_equal(choice(s).position.z, -0.6, 0.3);
    move_threat(s, 18, 0, -3);
    uint32_t scored = 0;
    wits_event record;
    for (int step = 0; step < 3; step++) {
        test_steps(s.world, 1);
        for (uint32_t i = 0; wits_get_trace(s.world, i, &record); i++)
            scored += record.type == WITS_TRACE_RATED && !record.reason && record.value.as.number < -5;
    }
    assert_true(scored >= 2);
    assert_float_equal(choice(s).position.x, 5.4, 0.3);
}

TEST(two_who_ask_on_one_tick_get_different_covers_and_one_that_is_left_returns)
{
    for (int dies = 0; dies < 2; dies++) {
        const test_stage s = yard("apart: 3", "");
        test_add_fixture(s.world, box(0, 0, 1.6f, 1.1f));
        test_add_fixture(s.world, box(7, 0, 3, 1.1f));
        const wits_entity second = test_spawn(s.world, "guard", 0, -3), third = test_spawn(s.world, "guard", 0, -3);
        const wits_spot first = choice(s);
        assert_true(first.position.x < 1 && test_spot(s.world, second).position.x > 5);
        assert_int_equal(test_spot(s.world, third).query, 0);
        assert_ok(dies ? wits_despawn(s.world, s.guard) : wits_set_bool(s.world, s.guard, "wary", false));
        test_steps(s.world, 10);
        assert_int_equal(test_spot(s.world, third).fixture, first.fixture);
    }
}

/* Checks that each is on the navmesh and outside a box at the origin. */
static uint32_t count_sound_covers(test_stage s, float length)
{
    wits_cover covers[64];
    test_steps(s.world, 1);
    const uint32_t count = wits_get_covers(s.world, "guard", 0, covers, 64);
    assert_in_range(count, 1, 64);
    for (uint32_t i = 0; i < 2 * count; i++) {
        const wits_vec3 at = i % 2 ? covers[i / 2].fire : covers[i / 2].hide;
        assert_true(fabsf(at.x) >= length / 2 + 0.4f || fabsf(at.z) >= 0.7f);
        const test_stage walker =
            test_stage_of(test_format("move: {speed: 9}, brain: [{move_to: [%f, 0, %f], within: 0.05}, idle]",
                                      (double)at.x, (double)at.z),
                          "", "level: {boxes: [{from: [-7, -1, -4], to: [7, 0, 4]}]}");
        test_put(walker.world, walker.guard, 0, -3);
        test_add_fixture(walker.world, box(0, 0, length, 1.1f));
        test_live(walker.world, 40);
        assert_at(test_position(walker.world, walker.guard), at.x, at.z);
    }
    return count;
}

TEST(a_box_of_twice_the_length_has_more_covers_all_reachable_and_outside_it)
{
    const test_stage s = yard("", "");
    const wits_handle handle = test_add_fixture(s.world, box(0, 0, 4, 1.1f));
    const uint32_t before = count_sound_covers(s, 4);
    const wits_fixture longer = box(0, 0, 8, 1.1f);
    assert_ok(wits_set_fixture(s.world, handle, &longer));
    assert_true(count_sound_covers(s, 8) >= before + 6);
}

TEST(boxes_in_the_data_give_the_covers_that_they_give_when_placed_one_by_one)
{
    const test_stage all = test_stage_of("move: {speed: 4}", "",
                                         "level:\n  boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}]\n  occluders:\n"
                                         "    - {from: [-2, 0, -0.3], to: [2, 1.1, 0.3], blocks: true}\n"
                                         "    - {from: [5, 0, 4.7], to: [11, 3, 5.3], blocks: true}");
    const wits_fixture boxes[] = {box(0, 0, 4, 1.1f), box(8, 5, 6, 3)};
    wits_cover together[64], alone[64];
    const uint32_t total = wits_get_covers(all.world, "guard", 0, together, 64);
    uint32_t count = 0;
    for (int i = 0; i < 2; i++) {
        const test_stage s = yard("", "");
        test_add_fixture(s.world, boxes[i]);
        count += wits_get_covers(s.world, "guard", 0, alone + count, 64 - count);
    }
    assert_true(count == total && count > 10);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(alone[i].kind, together[i].kind);
        assert_at(alone[i].hide, together[i].hide.x, together[i].hide.z);
        assert_at(alone[i].fire, together[i].fire.x, together[i].fire.z);
    }
}

TEST(a_box_that_is_added_in_play_is_taken_and_given_up_when_it_is_destroyed)
{
    for (int removed = 0; removed < 2; removed++) {
        const test_stage s = yard("", "");
        assert_string_equal(culprit(s), "none");
        const wits_handle handle = test_add_fixture(s.world, box(0, 0, 4, 1.1f));
        assert_int_equal(choice(s).fixture, handle);
        assert_ok(removed ? wits_remove(s.world, handle) : wits_switch_fixture(s.world, handle, false));
        test_steps(s.world, 2);
        assert_int_equal(test_spot(s.world, s.guard).query, 0);
        assert_int_equal(wits_get_covers(s.world, "guard", 0, NULL, 0), 0);
    }
}

TEST(a_holder_keeps_to_a_box_that_is_moved_or_scaled)
{
    const test_stage s = yard("", "");
    wits_fixture wall = box(0, 0, 4, 3);
    const wits_handle handle = test_add_fixture(s.world, wall);
    const float z = choice(s).position.z;
    wall.position.z += 2;
    assert_ok(wits_set_fixture(s.world, handle, &wall));
    assert_float_equal(choice(s).position.z, z + 2, 0.05);
    wall.half_size.x = 3;
    assert_ok(wits_set_fixture(s.world, handle, &wall));
    assert_true(fabsf(choice(s).fire.x) > 3);
}

TEST(smoke_and_spheres_give_no_cover)
{
    const test_stage s = yard("", "");
    wits_fixture smoke = box(0, 0, 4, 3);
    smoke.material = wits_name_of("smoke");
    test_add_fixture(s.world, smoke);
    test_add_fixture(s.world, test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){5, 1, 0}, (wits_vec3){0}, 2));
    assert_string_equal(culprit(s), "none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_low_wall_hides_one_who_ducks_and_not_one_who_stands),
        cmocka_unit_test(a_tall_wall_gives_a_hidden_point_and_a_clear_one_round_its_end),
        cmocka_unit_test(a_wall_too_high_to_fire_over_and_too_low_to_stand_behind_is_peeked_round_ducked),
        cmocka_unit_test(a_kerb_is_no_cover),
        cmocka_unit_test(a_cover_whose_fire_point_has_no_line_is_refused),
        cmocka_unit_test(the_far_side_of_a_box_wins_though_the_near_side_is_at_hand),
        cmocka_unit_test(a_flanked_wall_is_left_and_refused),
        cmocka_unit_test(a_wall_that_the_threat_sees_over_is_refused),
        cmocka_unit_test(a_raised_window_is_cover_from_outside_and_none_from_inside),
        cmocka_unit_test(the_nearest_cover_wins_and_another_when_the_threat_moves),
        cmocka_unit_test(two_who_ask_on_one_tick_get_different_covers_and_one_that_is_left_returns),
        cmocka_unit_test(a_box_of_twice_the_length_has_more_covers_all_reachable_and_outside_it),
        cmocka_unit_test(boxes_in_the_data_give_the_covers_that_they_give_when_placed_one_by_one),
        cmocka_unit_test(a_box_that_is_added_in_play_is_taken_and_given_up_when_it_is_destroyed),
        cmocka_unit_test(a_holder_keeps_to_a_box_that_is_moved_or_scaled),
        cmocka_unit_test(smoke_and_spheres_give_no_cover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
