/* Walking, looking, and the shapes of a level that is written in data. */
#include "support/worlds.h"

#include <math.h>

static const char YARD[] =
    "level:\n"
    "  boxes:\n"
    "    - {from: [-10, -1, -10], to: [10, 0, 10]}\n"
    "    - {from: [-2, 0, -2], to: [2, 3, 2]}\n"
    "routes:\n"
    "  ring: {mode: %s, points: [[-5, 0, -5], {at: [5, 0, -5], wait: 1s, facing: 180}, [5, 0, 5]]}\n"
    "events: {done: }\n"
    "archetypes:\n"
    "  walker: {move: {speed: 4}, blackboard: {goal: place}, brain: [%s, {emit: done}, idle]}\n"
    "cast: {w: {archetype: walker, at: [-6, 0, 0]}}\n"
    "run: {duration: 20s}\n"
    "expect: [%s]\n";

static const char *yard(const char *brain, const char *expectations)
{
    return test_format(YARD, "loop", brain, expectations);
}

static void assert_on_mesh(const wits_navmesh *mesh, wits_vec3 at)
{
    if (!wits_navmesh_locate(mesh, at, 0.01f, &(wits_nav_point){0}))
        fail_msg("[%g, %g, %g] is off the mesh", (double)at.x, (double)at.y, (double)at.z);
}

TEST(a_walk_round_a_rock_stays_on_the_mesh_with_or_without_the_motor)
{
    static const float rates[] = {10, 30, 144};
    const wits_pack *pack = test_pack(yard("{move_to: [6, 0, 0.5]}", ""));
    for (int run = 0; run < 6; run++) {
        float seconds = 1 / rates[run / 2];
        wits_world *world = test_world_of(pack);
        wits_entity walker = test_spawn(world, "walker", -6, 0);
        wits_pose pose = {.position = {-6, 0, 0}};
        while (test_count_events(world, WITS_EVENT_EMITTED, NULL) == 0) {
            assert_true(wits_world_get_info(world).time < 4500000);
            assert_ok(wits_step(world, (double)seconds));
            wits_input input;
            assert_ok(wits_get_input(world, walker, &input));
            if (run % 2) {
                assert_ok(wits_motor_move(world, walker, &input, seconds, &pose));
            } else {
                pose.position.x += input.move.x * input.speed * seconds;
                pose.position.z += input.move.z * input.speed * seconds;
            }
            assert_on_mesh(wits_pack_navmesh(pack, "walker"), pose.position);
            assert_ok(wits_set_pose(world, walker, &pose));
        }
        assert_true(hypotf(pose.position.x - 6, pose.position.z - 0.5f) <= 0.26f);
    }
}

TEST(the_motor_keeps_a_careless_stick_out_of_the_rock)
{
    const wits_pack *pack = test_pack(yard("succeed", ""));
    wits_world *world = test_world_of(pack);
    wits_entity walker = test_spawn(world, "walker", -6, 0);
    wits_pose pose = {.position = {-6, 0, 0}};
    for (int i = 0; i < 30; i++) {
        assert_ok(wits_motor_move(world, walker, &(wits_input){.move = {1, 0, 0}}, 0.1f, &pose));
        assert_ok(wits_set_pose(world, walker, &pose));
    }
    assert_true(pose.position.x > -2.8f && pose.position.x < -2.3f);
}

static wits_reason failure_of(const char *brain, float x)
{
    wits_world *world = test_world(yard(brain, ""));
    test_spawn(world, "walker", x, 0);
    wits_event failure = {0};
    for (int i = 0; i < 60 && failure.type == 0; i++) {
        test_steps(world, 1);
        test_count_events(world, WITS_EVENT_ACTION_FAILED, &failure);
    }
    return (wits_reason)failure.reason;
}

TEST(a_walk_that_cannot_be_made_fails_with_its_reason)
{
    assert_int_equal(failure_of("{move_to: goal}", -6), WITS_REASON_NOWHERE);
    assert_int_equal(failure_of("{move_to: [6, 0, 0]}", -30), WITS_REASON_START_OFF_MESH);
    assert_int_equal(failure_of("{move_to: [30, 0, 0]}", -6), WITS_REASON_GOAL_OFF_MESH);
    assert_int_equal(failure_of("{move_to: [0, 3, 0]}", -6), WITS_REASON_UNREACHABLE);
    assert_int_equal(failure_of("{move_to: [6, 0, 0]}", -6), WITS_REASON_STUCK);
    assert_int_equal(failure_of("{parallel: [{move_to: [6, 0, 0]}, {delay: 1s, move_to: [-6, 0, 6]}]}", -6),
                     WITS_REASON_DISPLACED);
}

TEST(pace_and_within_shape_a_walk)
{
    test_scenario(yard("{move_to: [-6, 0, 9], pace: 0.5, within: 3}",
                       "{always: w.speed < 2.01}, {happens: w emits done, after: 2.9s, within: 3.4s},"
                       "{at_end: abs(w.position.z - 6) < 0.2 and w.speed == 0}"));
}

TEST(a_walk_follows_a_goal_that_moves)
{
    test_scenario(yard("{set: {goal: [6, 0, 0]}}, {with: {delay: 1s, set: {goal: [-8, 0, 8]}}, move_to: goal}",
                       "{never: w.position.x > 0}, {at_end: 'distance(w, [-8, 0, 8]) < 0.3'}"));
}

/* The waypoints passed, and a full stop if the patrol ends. */
static const char *rounds_of(const char *mode)
{
    static const wits_vec3 points[] = {{-5, 0, -5}, {5, 0, -5}, {5, 0, 5}};
    sandbox *game = test_sandbox(test_format(YARD, mode, "{patrol: ring}", ""));
    char passed[6] = "";
    for (size_t tick = 0, count = 0; tick < 900 && count + 1 < sizeof passed; tick++) {
        test_play(game, 1);
        wits_vec3 at = test_actor(game, "w")->pose.position;
        for (int i = 0; i < 3; i++)
            if (hypotf(at.x - points[i].x, at.z - points[i].z) < 0.6f && (count == 0 || passed[count - 1] != 'a' + i) &&
                (count == 0 || passed[count - 1] != '.'))
                passed[count++] = (char)('a' + i);
        if (test_count_events(sandbox_world(game), WITS_EVENT_EMITTED, NULL) > 0)
            passed[count++] = '.';
    }
    return test_format("%s", passed);
}

TEST(a_route_loops_turns_back_or_ends)
{
    assert_string_equal(rounds_of("loop"), "abcab");
    assert_string_equal(rounds_of("back_and_forth"), "abcba");
    assert_string_equal(rounds_of("once"), "abc.");
}

TEST(a_patrol_waits_and_faces_as_its_waypoint_says)
{
    test_scenario(yard("{patrol: ring}", "{that: w.position.x > 4.5 and w.speed == 0 and w.forward.z < -0.99}"));
}

TEST(an_interrupted_patrol_goes_on_where_it_left_off)
{
    test_scenario(yard("{until: self.position.x > -4 and self.position.z < -4, patrol: ring}, {move_to: [-6, 0, -5]},"
                       "{check: 'distance(self.post, [5, 0, -5]) < 0.1'}, {until: self.position.x > 4, patrol: ring}",
                       "{happens: w emits done, within: 6s}"));
}

TEST(wandering_stays_within_its_radius)
{
    test_scenario(yard(
        "{repeat: 15, wander: self.home, radius: 2}",
        "{always: 'distance(w, [-6, 0, 0]) < 2.1'}, {that: 'distance(w, [-6, 0, 0]) > 1'}, {happens: w emits done}"));
}

TEST(the_gaze_is_free_of_the_legs)
{
    test_scenario(yard("{face: [-6, 0, -50], within: 1}", "{happens: w emits done}, {at_end: w.forward.z < -0.99}"));
    test_scenario(yard("{with: {look_at: [-6, 0, -50]}, move_to: [-6, 0, 9]}",
                       "{that: w.velocity.z > 3.9 and w.forward.z < -0.99}"));
    test_scenario(yard("{look_around: 4s, angle: 120}",
                       "{that: w.forward.x > 0.8}, {that: w.forward.x < -0.8}, {always: w.forward.z > 0.49},"
                       "{happens: w emits done, after: 3.9s, within: 4.2s}"));
}

static float ground_at(const wits_pack *pack, float x, float z)
{
    wits_hit hit;
    wits_geometry_cast(wits_pack_geometry(pack), (wits_vec3){x, 20, z}, (wits_vec3){x, -20, z}, &hit);
    return hit.point.y;
}

/* Right only if the surface is closed and every triangle faces outwards. */
static float volume_of(const wits_pack *pack)
{
    wits_triangles t = wits_pack_triangles(pack);
    float volume = 0;
    for (const uint32_t *i = t.indices; i < t.indices + 3 * t.triangle_count; i += 3) {
        wits_vec3 a = t.vertices[i[0]];
        wits_vec3 b = t.vertices[i[1]];
        wits_vec3 c = t.vertices[i[2]];
        volume += (a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x)) / 6;
    }
    return volume;
}

TEST(a_box_is_solid_from_any_two_corners_and_turns_like_a_heading)
{
    const wits_pack *pack = test_pack("level: {boxes: [{from: [1, 3, -4], to: [-1, 1, 4], turn: 45}]}");
    assert_float_equal(volume_of(pack), 32, 1e-3);
    assert_float_equal(ground_at(pack, 2.5f, 2.5f), 3, 1e-3);
    assert_float_equal(ground_at(pack, -2.5f, 2.5f), -20, 1e-3);
    assert_int_equal(
        wits_pack_triangles(test_pack("level: {boxes: [{from: [0, 1, 0], to: [2, 1, 2]}]}")).triangle_count, 2);
}

TEST(a_ramp_is_a_solid_wedge_whichever_end_comes_first)
{
    static const char *const ends[] = {"[0, 1, 0]", "[8, 3, 0]"};
    for (int i = 0; i < 2; i++) {
        const wits_pack *pack =
            test_pack(test_format("level: {ramps: [{from: %s, to: %s, width: 3}]}", ends[i], ends[1 - i]));
        assert_float_equal(volume_of(pack), 24, 1e-3);
        assert_float_equal(ground_at(pack, 2, 1.4f), 1.5, 1e-3);
        assert_float_equal(ground_at(pack, 2, 1.6f), -20, 1e-3);
    }
}

TEST(the_rows_of_a_height_field_run_along_x)
{
    const wits_pack *pack =
        test_pack("level: {height_fields: [{origin: [10, 1, 20], spacing: 2, heights: [[0, 1, 2], [4, 5, 6]]}]}");
    assert_float_equal(ground_at(pack, 13, 20.5f), 3.5, 1e-3);
    assert_float_equal(ground_at(pack, 13, 23), -20, 1e-3);
}

TEST(a_walker_climbs_from_terrain_up_a_ramp_onto_a_box)
{
    test_scenario("level:\n"
                  "  height_fields: [{origin: [-12, 0, -6], spacing: 6, heights: [[1, 0, 0], [2, 0, 0], [1, 0, 0]]}]\n"
                  "  ramps: [{from: [-1, 0, 0], to: [6, 2, 0], width: 3}]\n"
                  "  boxes: [{from: [6, 0, -3], to: [12, 2, 3]}]\n"
                  "archetypes: {walker: {move: {}, brain: [{move_to: [10, 2, 2]}, idle]}}\n"
                  "cast: {w: {archetype: walker, at: [-9, 0.75, 3]}}\n"
                  "run: {duration: 12s}\n"
                  "expect: [{that: w.position.y < 0.1}, {at_end: 'distance(w, [10, 2, 2]) < 0.3'}]\n");
}

TEST(a_shape_that_is_none_is_refused)
{
    static const char *const cases[][2] = {
        {"boxes: [{from: [0, 0, 0], to: [0, 0, 4]}]", "this box is only a line"},
        {"ramps: [{from: [0, 0, 0], to: [0, 2, 0], width: 1}]", "one end straight above the other"},
        {"height_fields: [{spacing: 1, heights: [[0, 0]]}]", "at least two rows"},
        {"height_fields: [{spacing: 1, heights: [[0, 0], [0, 0, 0]]}]", "this row has 3 heights"},
        {"file: absent.obj", "test.yaml:1:15: cannot read"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(test_faults(test_cook(NULL, test_format("level: {%s}", cases[i][0]))), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_round_a_rock_stays_on_the_mesh_with_or_without_the_motor),
        cmocka_unit_test(the_motor_keeps_a_careless_stick_out_of_the_rock),
        cmocka_unit_test(a_walk_that_cannot_be_made_fails_with_its_reason),
        cmocka_unit_test(pace_and_within_shape_a_walk),
        cmocka_unit_test(a_walk_follows_a_goal_that_moves),
        cmocka_unit_test(a_route_loops_turns_back_or_ends),
        cmocka_unit_test(a_patrol_waits_and_faces_as_its_waypoint_says),
        cmocka_unit_test(an_interrupted_patrol_goes_on_where_it_left_off),
        cmocka_unit_test(wandering_stays_within_its_radius),
        cmocka_unit_test(the_gaze_is_free_of_the_legs),
        cmocka_unit_test(a_box_is_solid_from_any_two_corners_and_turns_like_a_heading),
        cmocka_unit_test(a_ramp_is_a_solid_wedge_whichever_end_comes_first),
        cmocka_unit_test(the_rows_of_a_height_field_run_along_x),
        cmocka_unit_test(a_walker_climbs_from_terrain_up_a_ramp_onto_a_box),
        cmocka_unit_test(a_shape_that_is_none_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
