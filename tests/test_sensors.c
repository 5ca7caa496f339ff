/* Whom a sensor looks for, where it is mounted, and which points of a body it aims at. */
#include "support/stage.h"

#include <stdlib.h>

#define SIGHT "senses: [{sight: {angle: 60, far: 20}}]"
#define HEAD "body: {bones: {head: [0, 1.6, 0], hips: [0, 1, 0]}}, "
#define CRATE "level: {boxes: [{from: [-2, 0, 9], to: [2, 1, 9.5]}]}"

static void pose_bone(wits_world *world, wits_entity entity, const char *bone, wits_vec3 position, float heading)
{
    assert_ok(wits_set_bone(world, entity, bone, position, wits_heading_direction(heading), (wits_vec3){0, 1, 0}));
}

TEST(only_those_who_pass_the_filter_and_the_shape_cost_a_ray)
{
    test_stage s = test_stage_of("senses: [{sight: {angle: 60, only: thief}}]", "",
                                 "  beggar: {faction: thieves, body: {radius: 0.4}}\n"
                                 "  spy: {faction: watch, senses: [{sight: {far: 1}}]}");
    wits_entity beggar = test_spawn(s.world, "beggar", 0, 5);
    assert_false(test_sees_at(s, 0, 0, -5));
    wits_sense_counts counts = wits_get_sense_counts(s.world);
    assert_true(counts.looks == 1 && counts.candidates == 2 && counts.filtered == 1 && counts.outside == 1);
    assert_int_equal(counts.rays, 0);
    assert_int_equal(test_miss(s.world, beggar).reason, WITS_REASON_FILTERED);
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_OUTSIDE_SHAPE);
    assert_false(test_sees_at(s, 0, 0, 25));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_OUT_OF_RANGE);
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_int_equal(wits_get_sense_counts(s.world).rays, 1);
}

TEST(a_sensor_chooses_the_kinds_that_it_looks_for)
{
    test_stage s = test_stage_of("senses: [{sight: {sees: [hostile, neutral], only: thief}}]", "",
                                 "  burglar: {extends: thief}\n"
                                 "  cook: {body: {radius: 0.4}}\n"
                                 "  gossip: {faction: watch, senses: [{sight: {sees: [hostile, neutral]}}]}");
    wits_entity cook = test_spawn(s.world, "cook", 1, 5);
    wits_entity burglar = test_spawn(s.world, "burglar", -1, 5);
    wits_entity gossip = test_spawn(s.world, "gossip", 1, 0);
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_true(test_memory_of(s.world, s.guard, burglar).visible);
    assert_false(test_memory_of(s.world, s.guard, cook).visible);
    assert_true(test_memory_of(s.world, gossip, cook).visible && test_memory_of(s.world, gossip, s.thief).visible);
}

TEST(a_reshaped_sensor_is_drawn_and_sees_so_at_the_next_step)
{
    test_stage s = test_stage_of("params: {spread: 60}, senses: [{sight: {angle: spread}}]", "", "");
    assert_false(test_sees_at(s, 5, 0, 5));
    assert_ok(wits_set_number(s.world, s.guard, "spread", 120));
    assert_true(test_sees_at(s, 5, 0, 5));
    assert_true(test_sensor(s.world, s.guard, 0).angle == 120);
    assert_ok(wits_reload(s.world, test_pack(test_stage_data("senses: [{sight: {angle: 30}}]", "", ""))));
    assert_false(test_sees_at(s, 5, 0, 5));
    assert_true(test_sensor(s.world, s.guard, 0).angle == 30);
}

TEST(an_offset_moves_the_region_and_turns_with_its_owner)
{
    test_stage s = test_stage_of("senses: [{sight: {shape: sphere, far: 2, offset: [0, 0, 1]}}]", "", "");
    assert_true(test_sees_at(s, 0, 0, 2.9f));
    assert_false(test_sees_at(s, 0, 0, -1.1f));
    test_pose(s.world, s.guard, (wits_vec3){0}, 90);
    assert_true(test_sees_at(s, 2.9f, 0, 0));
    assert_false(test_sees_at(s, 0, 0, 2.9f));
}

TEST(only_a_sensor_that_turns_with_the_head_follows_its_turn)
{
    test_stage s = test_stage_of(HEAD "senses: [{sight: {bone: head}}, {sight: {bone: head, turns: body}}, "
                                      "{sight: {bone: hips}}, {sight: {bone: root}}]",
                                 "", "");
    pose_bone(s.world, s.guard, "head", (wits_vec3){0, 1.5f, 0}, 90);
    test_steps(s.world, 1);
    static const float heights[] = {1.5f, 1.5f, 1, 0};
    for (uint32_t i = 0; i < 4; i++) {
        assert_float_equal(test_sensor(s.world, s.guard, i).basis.origin.y, heights[i], 1e-4);
        assert_int_equal(wits_sensor_contains(s.world, s.guard, i, (wits_vec3){5, 1, 0}), i == 0);
    }
}

TEST(a_box_turns_with_its_owner_unless_it_never_turns)
{
    test_stage s = test_stage_of(
        "senses: [{sight: {shape: box, far: 8, width: 2, turns: never}}, {sight: {shape: box, far: 8, width: 2}}]", "",
        "");
    test_pose(s.world, s.guard, (wits_vec3){0}, 90);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(wits_sensor_contains(s.world, s.guard, i, (wits_vec3){0, 1, 7}), i == 0);
        assert_int_equal(wits_sensor_contains(s.world, s.guard, i, (wits_vec3){7, 1, 0}), i == 1);
    }
}

TEST(entering_a_cylinder_is_told_once_and_passing_over_it_never)
{
    test_stage s = test_stage_of("senses: [{sight: {shape: cylinder, far: 4, top: 1, zone: yard}}]", "", "");
    test_pose(s.world, s.thief, (wits_vec3){0, 3, -2}, 0);
    assert_int_equal(test_await(s.world, 5, s.guard, WITS_EVENT_ENTERED, NULL), 0);
    test_put(s.world, s.thief, 0, -2);
    wits_event event;
    assert_int_equal(test_await(s.world, 5, s.guard, WITS_EVENT_ENTERED, &event), 1);
    assert_name(event.name, "yard");
    assert_int_equal(event.other, s.thief);
}

static bool in_ring(void *user, wits_call *call, wits_vec3 local)
{
    (void)call;
    return local.x * local.x + local.z * local.z >= *(const float *)user;
}

TEST(a_test_of_the_games_own_is_a_shape_and_outlives_loads_and_reloads)
{
    static const char guard[] = "senses: [{sight: {shape: cylinder, far: 6, test: ring}}]";
    static float hole = 16;
    test_stage s = test_stage_of(guard, "", "");
    assert_false(test_sees_at(s, 0, 0, 5));
    assert_ok(wits_bind_shape(s.world, "ring", in_ring, &hole));
    assert_true(test_sees_at(s, 0, 0, -5));
    assert_false(test_sees_at(s, 0, 0, 3) || test_sees_at(s, 0, 0, 7));
    test_bytes save = test_save(s.world);
    assert_ok(wits_load(s.world, test_keep(save.bytes, free), save.size));
    assert_true(test_sees_at(s, 5, 0, 0));
    assert_ok(wits_reload(s.world, test_pack(test_stage_data(guard, "body: {radius: 0.3}", ""))));
    assert_true(test_sees_at(s, -5, 0, 0));
}

TEST(zones_from_data_have_their_own_tags_and_reactions)
{
    test_stage s = test_stage_of(
        "senses: [{sight: {shape: sphere, far: 3, zone: danger}}, {sight: {shape: coffin, far: 12, zone: outer}}], "
        "brain: {first_of: [{name: strike, when: target.zone == danger, wait: 9s}, "
        "{name: warn, when: target.zone == outer, wait: 9s}, {name: idle, wait: 9s}]}",
        "", "");
    assert_true(test_sees_at(s, 0, 0, 8));
    assert_name(test_memory_of(s.world, s.guard, s.thief).zone, "outer");
    assert_string_equal(test_doing(s.world, s.guard), "warn");
    assert_true(test_sees_at(s, 0, 0, 2));
    assert_name(test_memory_of(s.world, s.guard, s.thief).zone, "danger");
    assert_string_equal(test_doing(s.world, s.guard), "strike");
    assert_int_equal(wits_get_sense_counts(s.world).rays, 1);
}

TEST(a_bobbing_head_leaves_the_cone_steady_until_the_animator_points_it)
{
    test_stage s = test_stage_of(
        HEAD "blackboard: {pointing: 0}, senses: [{sight: {angle: 40, bone: head, bone_weight: pointing}}]", "", "");
    for (int i = 0; i < 6; i++) {
        pose_bone(s.world, s.guard, "head", (wits_vec3){0, i % 2 ? 1.5f : 1.7f, 0}, i % 2 ? 40.0f : -40.0f);
        assert_true(test_sees_at(s, 0, 0, 10));
        assert_float_equal(test_sensor(s.world, s.guard, 0).basis.origin.y, 1.6, 1e-4);
    }
    assert_ok(wits_set_number(s.world, s.guard, "pointing", 1));
    pose_bone(s.world, s.guard, "head", (wits_vec3){0, 1.6f, 0}, 90);
    assert_true(test_sees_at(s, 10, 0, 0));
}

TEST(markup_moves_a_sensor_to_the_head_and_back)
{
    test_stage s = test_stage_of(HEAD "blackboard: {mount: eyes}, senses: [{sight: {bone: mount}}]", "", "");
    static const char *const mounts[] = {"eyes", "head", "eyes"};
    for (int i = 0; i < 3; i++) {
        test_set_name(s.world, s.guard, "mount", mounts[i]);
        pose_bone(s.world, s.guard, "head", (wits_vec3){0, 1.6f, 0}, 90);
        assert_int_equal(test_sees_at(s, 10, 0, 0), i == 1);
    }
}

static bool is_caught_by_a_half_turn(const char *lag, int ticks_to_hide, int phase)
{
    test_stage s = test_stage_of(test_format("senses: [{sight: {angle: 90, lag: %s}}]", lag), "", "");
    test_put(s.world, s.thief, 0, -5);
    for (int tick = -30 - phase; tick < ticks_to_hide; tick++) {
        test_pose(s.world, s.guard, (wits_vec3){0}, tick < 0 ? 0 : 180);
        assert_ok(wits_step(s.world, 1.0 / 60));
    }
    return test_memory_of(s.world, s.guard, s.thief).entity != 0;
}

TEST(lag_gives_time_to_hide_from_a_half_turn)
{
    for (int phase = 0; phase < 6; phase++) {
        assert_false(is_caught_by_a_half_turn("0.4s", 18, phase));
        assert_true(is_caught_by_a_half_turn("0.4s", 36, phase));
        assert_true(is_caught_by_a_half_turn("0", 18, phase));
    }
}

TEST(tracking_holds_one_who_circles_until_a_wall_hides_him)
{
    test_stage s = test_stage_of("senses: [{sight: {angle: 30, track: 120}}]", "",
                                 "level: {boxes: [{from: [3, 0, -3], to: [3.2, 3, -0.5]}]}");
    for (int heading = 0; heading <= 90; heading += 30) {
        wits_vec3 way = wits_heading_direction((float)heading);
        assert_true(test_sees_at(s, way.x * 6, 0, way.z * 6));
        assert_int_equal(test_sensor(s.world, s.guard, 0).tracking, s.thief);
    }
    assert_false(test_sees_at(s, 6, 0, -2));
    assert_int_equal(test_sensor(s.world, s.guard, 0).tracking, 0);
    assert_float_equal(test_sensor(s.world, s.guard, 0).basis.z.z, 1, 1e-4);
    assert_false(test_sees_at(s, 6, 0, 0));
}

TEST(a_glance_back_sees_whoever_is_there)
{
    test_stage s = test_stage_of(HEAD "senses: [{sight: {angle: 60, bone: head}}]", "", "");
    for (int heading = 0; heading <= 180; heading += 45) {
        pose_bone(s.world, s.guard, "head", (wits_vec3){0, 1.6f, 0}, (float)heading);
        assert_int_equal(test_sees_at(s, 0, 0, -5), heading == 180);
    }
}

TEST(a_rock_hides_loot_that_is_seen_by_its_origin)
{
    test_stage s = test_stage_of(SIGHT, "body: {points: [root]}",
                                 "level: {boxes: [{from: [-9, -1, -9], to: [9, 0, 19]}, "
                                 "{from: [-1, 0, 9], to: [1, 0.3, 9.5]}]}");
    assert_true(test_sees_at(s, 3, 0, 10));
    assert_false(test_sees_at(s, 0, 0, 10));
}

TEST(a_crate_hides_one_who_crouches_but_not_one_who_stands)
{
    test_stage s = test_stage_of(
        SIGHT, "blackboard: {posture: standing}, body: {stance: posture, stances: {crouching: {eye_height: 0.8}}}",
        CRATE);
    assert_true(test_sees_at(s, 0, 0, 10));
    wits_vec3 point;
    assert_true(wits_get_point(s.world, s.thief, 0, &point));
    assert_float_equal(point.y, 1.6, 1e-4);
    test_set_name(s.world, s.thief, "posture", "crouching");
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(test_sees_at(s, 4, 0, 10));
}

TEST(a_fallen_body_is_hidden_by_a_crate_and_found_in_the_open)
{
    test_stage s =
        test_stage_of("senses: [{sight: {sees: fallen}}]", "blackboard: {down: true}, body: {fallen: down}", CRATE);
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(test_sees_at(s, 4, 0, 10));
    assert_true(test_memory_of(s.world, s.guard, s.thief).fallen);
}

TEST(a_posed_bone_decides_what_is_seen_until_it_goes_stale)
{
    test_stage s = test_stage_of(SIGHT, "body: {bones: {head: [0, 1.6, 0]}, points: [head]}", CRATE);
    assert_true(test_sees_at(s, 0, 0, 10));
    pose_bone(s.world, s.thief, "head", (wits_vec3){0.2f, 0.7f, 0}, 0);
    assert_false(test_sees_at(s, 0, 0, 10));
    wits_vec3 point;
    assert_true(wits_get_point(s.world, s.thief, 0, &point));
    assert_true(point.x == 0.2f && point.y == 0.7f && point.z == 10);
    assert_false(wits_get_point(s.world, s.thief, 1, &point));
    test_steps(s.world, 2);
    assert_true(test_sees_at(s, 1, 0, 11));
    wits_sight_line line;
    assert_true(wits_get_sight_line(s.world, 0, &line));
    assert_true(line.to.x == 1 && line.to.y == 1.6f && line.to.z == 11);
}

TEST(a_target_bone_in_cover_is_hidden_from_the_front_and_seen_from_behind)
{
    test_stage s = test_stage_of(SIGHT, "body: {bones: {mark: [0, 1.6, 0]}, points: [mark]}", CRATE);
    wits_entity flanker = test_spawn(s.world, "guard", 0, 0);
    test_pose(s.world, flanker, (wits_vec3){0, 0, 18}, 180);
    pose_bone(s.world, s.thief, "mark", (wits_vec3){0, 0.9f, -0.4f}, 0);
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(test_memory_of(s.world, flanker, s.thief).visible);
}

TEST(a_hand_that_sticks_out_is_seen)
{
    test_stage s = test_stage_of(SIGHT, "body: {points: [eyes, [0, 1, 0], [0.7, 1.2, 0]]}",
                                 "level: {boxes: [{from: [-2, 0, 9], to: [0.4, 3, 9.5]}]}");
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_int_equal(wits_get_sense_counts(s.world).rays, 3);
    assert_false(test_sees_at(s, -1, 0, 10));
    assert_true(test_sees_at(s, 3, 0, 10));
    assert_int_equal(wits_get_sense_counts(s.world).rays, 1);
}

TEST(sight_and_fire_differ_over_a_wall_until_they_share_an_origin)
{
    test_stage s = test_stage_of("body: {bones: {gun: [0, 1, 0]}}, blackboard: {view: eyes, muzzle: gun}, "
                                 "fire_from: muzzle, senses: [{sight: {bone: view}}]",
                                 "", "level: {boxes: [{from: [-2, 0, 1], to: [2, 1.3, 1.2]}]}");
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_false(test_memory_of(s.world, s.guard, s.thief).in_line_of_fire);
    static const char *const origins[] = {"gun", "eyes"};
    for (int i = 0; i < 20; i++) {
        test_set_name(s.world, s.guard, "view", origins[i / 10]);
        test_set_name(s.world, s.guard, "muzzle", origins[i / 10]);
        assert_int_equal(test_sees_at(s, 0, 0, 10), i / 10);
        assert_int_equal(test_memory_of(s.world, s.guard, s.thief).in_line_of_fire, i / 10);
    }
}

TEST(a_hidden_crowd_does_not_keep_one_in_plain_view_from_being_seen)
{
    test_stage s = test_stage_of("senses: [{sight: {angle: 170}}]", "",
                                 "level: {boxes: [{from: [-30, 0, 2], to: [-0.1, 3, 2.2]}]}");
    for (int i = 0; i < 100; i++)
        test_spawn(s.world, "thief", i < 50 ? -2 : -1 - (float)i / 50, 5);
    test_put(s.world, s.thief, 5, 15);
    assert_int_equal(test_await(s.world, 10, s.guard, WITS_EVENT_SIGHTED, NULL), 1);
}

TEST(senses_work_on_a_moving_frame)
{
    test_stage s = test_stage_of(SIGHT, "", "");
    assert_ok(wits_set_frame(s.world, 1, (wits_vec3){100, 0, 0}, (wits_vec3){1, 0, 0}, (wits_vec3){0, 1, 0}));
    assert_ok(wits_set_pose(s.world, s.guard, &(wits_pose){.frame = 1}));
    assert_true(test_sees_at(s, 110, 0, 0));
    wits_fixture mast = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){0, 1.6f, 5}, (wits_vec3){0}, 1);
    mast.frame = 1;
    test_add_fixture(s.world, mast);
    assert_false(test_sees_at(s, 110, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_those_who_pass_the_filter_and_the_shape_cost_a_ray),
        cmocka_unit_test(a_sensor_chooses_the_kinds_that_it_looks_for),
        cmocka_unit_test(a_reshaped_sensor_is_drawn_and_sees_so_at_the_next_step),
        cmocka_unit_test(an_offset_moves_the_region_and_turns_with_its_owner),
        cmocka_unit_test(only_a_sensor_that_turns_with_the_head_follows_its_turn),
        cmocka_unit_test(a_box_turns_with_its_owner_unless_it_never_turns),
        cmocka_unit_test(entering_a_cylinder_is_told_once_and_passing_over_it_never),
        cmocka_unit_test(a_test_of_the_games_own_is_a_shape_and_outlives_loads_and_reloads),
        cmocka_unit_test(zones_from_data_have_their_own_tags_and_reactions),
        cmocka_unit_test(a_bobbing_head_leaves_the_cone_steady_until_the_animator_points_it),
        cmocka_unit_test(markup_moves_a_sensor_to_the_head_and_back),
        cmocka_unit_test(lag_gives_time_to_hide_from_a_half_turn),
        cmocka_unit_test(tracking_holds_one_who_circles_until_a_wall_hides_him),
        cmocka_unit_test(a_glance_back_sees_whoever_is_there),
        cmocka_unit_test(a_rock_hides_loot_that_is_seen_by_its_origin),
        cmocka_unit_test(a_crate_hides_one_who_crouches_but_not_one_who_stands),
        cmocka_unit_test(a_fallen_body_is_hidden_by_a_crate_and_found_in_the_open),
        cmocka_unit_test(a_posed_bone_decides_what_is_seen_until_it_goes_stale),
        cmocka_unit_test(a_target_bone_in_cover_is_hidden_from_the_front_and_seen_from_behind),
        cmocka_unit_test(a_hand_that_sticks_out_is_seen),
        cmocka_unit_test(sight_and_fire_differ_over_a_wall_until_they_share_an_origin),
        cmocka_unit_test(a_hidden_crowd_does_not_keep_one_in_plain_view_from_being_seen),
        cmocka_unit_test(senses_work_on_a_moving_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
