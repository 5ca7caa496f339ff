/* What an agent tells a game's animation, checked against what its body then does. */
#include "support/worlds.h"
#include "wits/wits.h"

#include <math.h>
#include <stdlib.h>

static const float STEP = 0.05f;

typedef struct stage {
    wits_world *world;
    wits_entity agent;
    wits_pose pose;
    uint32_t late, tick; /* steps */
    wits_input sent[16];
} stage;

static stage stage_of(const char *move, const char *brain, uint32_t late)
{
    wits_world *world =
        test_world(test_format("level:\n"
                               "  boxes: [{from: [-10, -1, -10], to: [10, 0, 10]}, {from: [-2, 0, -2], to: [2, 3, 4]},"
                               " {from: [6, 0, 6], to: [10, 2.5, 10]}]\n"
                               "  links: [{kind: ladder, from: [5.4, 0, 8], to: [6.6, 2.5, 8]}]\n"
                               "routes: {post: {mode: once, points: [{at: [6, 0, 0], wait: 9s, facing: 270}]}}\n"
                               "events: {done: }\n"
                               "archetypes:\n"
                               "  rock: {body: {}}\n"
                               "  agent:\n"
                               "    blackboard: {posture: name, halt: false}\n"
                               "    body: {stances: {crouch: {eye_height: 1}}, stance: posture}\n"
                               "    move: {speed: 4, gaits: {walk: 1, jog: 2.5, run: 4}, %s}\n"
                               "    brain: [%s, {emit: done}, idle]\n",
                               move, brain));
    return (stage){world, test_spawn(world, "agent", -6, 0), {{-6, 0, 0}, {1, 0, 0}}, late};
}

static void play(stage *s, uint32_t steps)
{
    for (; steps > 0; steps--, s->tick++) {
        assert_ok(wits_step(s->world, (double)STEP));
        assert_ok(wits_get_input(s->world, s->agent, &s->sent[(s->tick + s->late) % 16]));
        assert_ok(wits_motor_move(s->world, s->agent, &s->sent[s->tick % 16], STEP, &s->pose));
        assert_ok(wits_set_pose(s->world, s->agent, &s->pose));
    }
}

static uint32_t play_until_done(stage *s)
{
    uint32_t steps = 0;
    for (; test_count_events(s->world, WITS_EVENT_EMITTED, NULL) == 0; steps++) {
        assert_true(steps < 400);
        play(s, 1);
    }
    return steps;
}

static wits_animation animation_of(const stage *s)
{
    wits_animation animation;
    assert_ok(wits_get_animation(s->world, s->agent, &animation));
    return animation;
}

static float apart(wits_vec3 a, wits_vec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y);
}

TEST(the_gait_follows_the_pace_and_the_stance_the_data)
{
    stage s = stage_of("", "{move_to: [-6, 0, 2], pace: 0.3}, {move_to: [-6, 0, -9]}", 0);
    play(&s, 10);
    assert_true(animation_of(&s).gait == wits_name_of("walk") && animation_of(&s).gait_speed == 1);
    assert_int_equal(animation_of(&s).stance, 0);
    assert_ok(wits_set_value(s.world, s.agent, "posture", wits_name_value("crouch")));
    play(&s, 40);
    assert_true(animation_of(&s).gait == wits_name_of("run") && animation_of(&s).stance == wits_name_of("crouch"));
    play(&s, 60);
    assert_true(animation_of(&s).gait == 0 && !animation_of(&s).arrives);
}

TEST(it_faces_its_way_while_it_aims_elsewhere)
{
    stage s = stage_of("", "{with: {look_at: [-600, 600, 0]}, move_to: [-6, 0, 9]}, {move_to: [-6, 0, -9]}", 0);
    play(&s, 20);
    wits_animation a = animation_of(&s);
    assert_true(a.aiming && a.facing.z > 0.99f && a.aim.x < -0.7f && a.aim.y > 0.7f);
    play(&s, 50);
    a = animation_of(&s);
    assert_true(!a.aiming && a.facing.z < -0.99f && apart(a.aim, a.facing) == 0);
}

static const struct {
    const char *move;
    uint32_t late;
} BODIES[] = {{"", 0},
              {"acceleration: 6", 0},
              {"acceleration: 6, lag: 0.3s", 6},
              {"lag: 0.3s, clip: 0.2s, fixed_speeds: true", 6}};

TEST(the_trajectory_round_a_corner_comes_true)
{
    for (size_t i = 0; i < sizeof BODIES / sizeof *BODIES; i++) {
        stage s = stage_of(BODIES[i].move, "{move_to: [6, 0, 0]}", BODIES[i].late);
        play(&s, 8);
        wits_pose foretold[12];
        const uint64_t hash = wits_hash(s.world);
        assert_ok(wits_get_trajectory(s.world, s.agent, 0.5f, foretold, 12));
        assert_true(wits_hash(s.world) == hash);
        for (int k = 0; k < 12; k++) {
            play(&s, 10);
            const float error = apart(foretold[k].position, s.pose.position);
            if (error > (i < 3 ? 0.5f : k < 2 ? 0.6f : 1.5f))
                fail_msg("with {%s}, pose %d is %g m out", BODIES[i].move, k, (double)error);
        }
        assert_true(foretold[1].forward.x > 0.8f && apart(foretold[11].velocity, (wits_vec3){0, 0, 0}) < 0.01f);
    }
}

TEST(it_arrives_where_when_and_as_it_said)
{
    for (size_t i = 0; i < sizeof BODIES / sizeof *BODIES; i++) {
        stage s = stage_of(BODIES[i].move, "{move_to: [-6, 0, 9], within: 1}", BODIES[i].late);
        play(&s, 8);
        const wits_animation a = animation_of(&s);
        assert_true(a.arrives && apart(a.arrival, (wits_vec3){-6, 0, 8}) < 0.01f && a.arrival_facing.z > 0.99f);
        assert_float_equal(((float)play_until_done(&s) * STEP), a.arrival_time, (i < 3 ? 0.2 : 0.6));
        assert_true(apart(s.pose.position, a.arrival) < 0.2f);
        play(&s, 20);
        assert_true(apart(s.pose.position, a.arrival) < 0.25f);
    }
    stage s = stage_of("", "{patrol: post}", 0);
    play(&s, 5);
    assert_true(animation_of(&s).arrival_facing.x < -0.99f);
}

TEST(it_stops_within_its_stopping_distance)
{
    for (size_t i = 0; i < sizeof BODIES / sizeof *BODIES; i++) {
        stage s = stage_of(BODIES[i].move, "{until: halt, move_to: [-6, 0, 9]}", BODIES[i].late);
        play(&s, 24);
        const wits_vec3 from = s.pose.position;
        const float distance = animation_of(&s).stopping_distance;
        assert_ok(wits_set_value(s.world, s.agent, "halt", wits_bool_value(true)));
        play(&s, 40);
        const float gone = apart(from, s.pose.position);
        assert_true(gone <= distance + 0.01f && gone >= distance - 0.25f);
    }
}

TEST(a_late_body_overshoots_unless_its_lag_is_declared)
{
    for (int declared = 0; declared < 2; declared++) {
        stage s = stage_of(declared ? "lag: 0.3s" : "", "{move_to: [-6, 0, 6]}", 6);
        play(&s, 60);
        assert_int_equal(apart(s.pose.position, (wits_vec3){-6, 0, 6}) < 0.3f, declared);
    }
}

TEST(fixed_speeds_are_all_that_it_asks_for_and_it_changes_only_between_clips)
{
    stage s = stage_of(BODIES[3].move, "{move_to: [8, 2.5, 8]}", 6);
    wits_vec3 last = {0, 0, 0};
    for (uint32_t since = 4; test_count_events(s.world, WITS_EVENT_EMITTED, NULL) == 0; since++) {
        assert_true(s.tick < 300);
        play(&s, 1);
        wits_movement m;
        assert_ok(wits_get_movement(s.world, s.agent, &m));
        assert_float_equal(m.speed, animation_of(&s).gait_speed, 1e-3);
        assert_true(apart(m.velocity, last) == 0 || since % 4 == 0 || apart(last, (wits_vec3){0, 0, 0}) == 0);
        since = apart(m.velocity, last) == 0 ? since : 0;
        last = m.velocity;
    }
    assert_true(apart(s.pose.position, (wits_vec3){8, 2.5f, 8}) < 0.3f);
}

TEST(input_that_is_on_its_way_is_saved)
{
    stage s = stage_of(BODIES[3].move, "{move_to: [6, 0, 0]}", 6);
    play(&s, 21);
    stage twin = s;
    twin.world = stage_of(BODIES[3].move, "{move_to: [6, 0, 0]}", 6).world;
    const test_bytes save = test_save(s.world);
    assert_ok(wits_load(twin.world, save.bytes, save.size));
    free(save.bytes);
    play(&s, 30);
    play(&twin, 30);
    assert_true(wits_hash(s.world) == wits_hash(twin.world));
}

TEST(bad_questions_and_bad_data_are_refused)
{
    stage s = stage_of("", "succeed", 0);
    wits_pose poses[4];
    assert_int_equal(wits_get_animation(s.world, test_spawn(s.world, "rock", 8, 0), &(wits_animation){0}),
                     WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_get_animation(s.world, 0, &(wits_animation){0}), WITS_ERROR_GONE);
    assert_int_equal(wits_get_trajectory(s.world, s.agent, NAN, poses, 4), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_get_trajectory(s.world, s.agent, 3, poses, 4), WITS_ERROR_ARGUMENT);
    assert_contains(test_faults(test_cook(NULL, "archetypes: {a: {move: {fixed_speeds: true}}}")),
                    "test.yaml:1:25: 'fixed_speeds' needs 'gaits'");
    assert_contains(test_faults(test_cook(NULL, "archetypes: {a: {move: {medium: air, lag: 1}}}")),
                    "'lag' is only for those who move on land");
    assert_contains(test_faults(test_cook(NULL, "archetypes: {a: {move: {gaits: {walk: 0}}}}")), "out of range");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gait_follows_the_pace_and_the_stance_the_data),
        cmocka_unit_test(it_faces_its_way_while_it_aims_elsewhere),
        cmocka_unit_test(the_trajectory_round_a_corner_comes_true),
        cmocka_unit_test(it_arrives_where_when_and_as_it_said),
        cmocka_unit_test(it_stops_within_its_stopping_distance),
        cmocka_unit_test(a_late_body_overshoots_unless_its_lag_is_declared),
        cmocka_unit_test(fixed_speeds_are_all_that_it_asks_for_and_it_changes_only_between_clips),
        cmocka_unit_test(input_that_is_on_its_way_is_saved),
        cmocka_unit_test(bad_questions_and_bad_data_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
