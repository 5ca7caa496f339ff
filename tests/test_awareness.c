/* What an agent makes of what it senses: meters, states of mind, memory, targets, bodies and shouts. */
#include "support/stage.h"

#include <math.h>

#define SLOW "senses: [sight], awareness: {time: 10s}"
#define MORTAL "blackboard: {down: false}, body: {fallen: down}"

TEST(a_glimpse_is_perceived_at_once_and_detected_only_later)
{
    test_stage s = test_stage_of("senses: [sight], awareness: {time: 2s, close_gain: 1}", "", "");
    assert_true(test_sees_at(s, 0, 0, 15));
    assert_false(test_memory_of(s.world, s.guard, s.thief).detected);
    assert_int_equal(test_await(s.world, 17, s.guard, WITS_EVENT_DETECTED, NULL), 0);
    wits_alertness a = test_alertness(s.world, s.guard);
    assert_true(a.target == 0 && a.suspect == s.thief && a.suspicion > 0.8f && a.awareness == WITS_SUSPICIOUS);
    assert_name(a.clue_kind, "glimpse");
    assert_int_equal(test_await(s.world, 4, s.guard, WITS_EVENT_DETECTED, NULL), 1);
    a = test_alertness(s.world, s.guard);
    assert_true(a.target == s.thief && a.suspicion == 1 && a.awareness == WITS_ALERT && a.clue_kind == 0);
}

/* How much of the meter fills in a second. */
static float rate_of(const char *guard, const char *thief, const char *rest, float distance, float speed)
{
    test_stage s = test_stage_of(guard, thief, rest);
    assert_ok(wits_set_pose(s.world, s.thief, &(wits_pose){{0, 0, distance}, .velocity = {speed, 0, 0}}));
    test_steps(s.world, 2);
    float before = wits_get_meter(s.world, s.guard, s.thief);
    test_steps(s.world, 10);
    return wits_get_meter(s.world, s.guard, s.thief) - before;
}

TEST(the_meter_weighs_distance_zone_light_stance_and_motion)
{
    assert_float_equal(rate_of(SLOW, "", "", 20, 0), 0.1, 1e-3);
    assert_float_equal(rate_of(SLOW, "", "", 10, 0), 0.175, 1e-3);
    assert_float_equal(rate_of(SLOW, "", "", 20, 5), 0.2, 1e-3);
    assert_float_equal(
        rate_of("senses: [{sight: {gain: 0.5}}, {sight: {angle: 20, gain: 3}}], awareness: {time: 10s}", "", "", 20, 0),
        0.3, 1e-3);
    assert_float_equal(
        rate_of("senses: [{sight: {needs_light: 0.1}}], awareness: {time: 10s}", "", "level: {ambient: 0.4}", 20, 0),
        0.04, 1e-3);
    assert_float_equal(
        rate_of(SLOW, "body: {stance: low, stances: {low: {eye_height: 1, visibility: 0.5}}}", "", 20, 0), 0.05, 1e-3);
}

TEST(darkness_slows_only_the_sensor_that_needs_light)
{
    assert_float_equal(rate_of("senses: [{sight: {needs_light: 0.1}}, {sight: {gain: 0.6}}], awareness: {time: 10s}",
                               "", "level: {ambient: 0.2}", 20, 0),
                       0.06, 1e-3);
}

TEST(a_sensor_gives_its_gain_only_to_a_point_that_is_seen_in_its_shape)
{
    assert_float_equal(rate_of("senses: [{sight: {bottom: -0.3, gain: 1}}, {sight: {top: -0.5, gain: 5}}], "
                               "awareness: {time: 10s, close_gain: 1}",
                               "body: {points: [eyes, [0, 0.3, 0]]}",
                               "level: {boxes: [{from: [-2, 0, 9], to: [2, 1, 9.5]}]}", 10, 0),
                       0.1, 1e-3);
}

TEST(the_meter_fades_out_of_sight_and_then_the_glimpse_is_forgotten)
{
    test_stage s = test_stage_of(SLOW, "", "");
    test_put(s.world, s.thief, 0, 20);
    test_steps(s.world, 50);
    assert_false(test_sees_at(s, 0, 0, -5));
    test_steps(s.world, 10);
    assert_float_equal(wits_get_meter(s.world, s.guard, s.thief), 0.3, 0.02);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_FORGOT, NULL), 1);
    assert_true(wits_get_meter(s.world, s.guard, s.thief) == 0);
}

static float seconds_to_detect(int rate)
{
    test_stage s = test_stage_of("senses: [sight], awareness: {time: 6s}", "", "");
    int tick = 0;
    while (!test_alertness(s.world, s.guard).target && ++tick < 20 * rate) {
        const wits_pose pose = {{0, 0, 22 - 3 * (float)tick / (float)rate}, .velocity = {0, 0, -3}};
        assert_ok(wits_set_pose(s.world, s.thief, &pose));
        assert_ok(wits_step(s.world, 1.0 / rate));
    }
    return (float)tick / (float)rate;
}

TEST(detection_takes_as_long_at_any_rate_of_steps)
{
    const float slow = seconds_to_detect(10), middling = seconds_to_detect(30), fast = seconds_to_detect(144);
    assert_true(slow > 2 && slow < 6);
    assert_true(fmaxf(slow, fmaxf(middling, fast)) - fminf(slow, fminf(middling, fast)) <= 0.1001f);
}

TEST(awareness_decays_through_each_state_in_its_time)
{
    test_stage s =
        test_stage_of("senses: [sight], awareness: {alert_for: 1s, search_for: 2s, suspicious_for: 3s}", "", "");
    assert_true(test_sees_at(s, 0, 0, 5));
    test_put(s.world, s.thief, 0, -5);
    for (uint32_t level = WITS_ALERT; level > WITS_UNAWARE; level--) {
        assert_int_equal(test_await(s.world, (4 - level) * 10 - 2, s.guard, WITS_EVENT_AWARENESS, NULL), 0);
        assert_int_equal(test_alertness(s.world, s.guard).awareness, level);
        assert_int_equal(test_await(s.world, level == WITS_ALERT ? 3 : 2, s.guard, WITS_EVENT_AWARENESS, NULL), 1);
    }
    assert_int_equal(test_alertness(s.world, s.guard).awareness, WITS_UNAWARE);
}

TEST(one_who_only_listens_is_alarmed_by_degrees_and_calms_down_again)
{
    test_stage s = test_stage_of("senses: [hearing], awareness: {search_for: 1s, suspicious_for: 1s}", "",
                                 "stimuli: {tick: {alarm: 0}, creak: {alarm: 0.5}, crash: {alarm: 1}}");
    static const char *const sounds[] = {"tick", "creak", "crash"};
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(test_notices(s, sounds[i], 0, 0, 3));
        assert_int_equal(test_alertness(s.world, s.guard).awareness, i);
    }
    assert_true(test_notices(s, "creak", 0, 0, 3));
    assert_name(test_alertness(s.world, s.guard).clue_kind, "crash");
    test_steps(s.world, 22);
    assert_int_equal(test_alertness(s.world, s.guard).awareness, WITS_UNAWARE);
    assert_int_equal(test_alertness(s.world, s.guard).clue_sense, 0);
}

TEST(a_weak_stimulus_brings_a_look_and_a_confirmed_one_a_fight)
{
    test_stage s =
        test_stage_of("senses: [sight, hearing], awareness: {time: 1s}, brain: {first_of: ["
                      "{name: fight, when: target.exists, wait: 9s}, "
                      "{name: look, when: clue.exists, do: [{wait: 1s}, calm_down]}, {name: idle, wait: 9s}]}",
                      "", "stimuli: {creak: {alarm: 0.3}}");
    assert_true(test_notices(s, "creak", 0, 0, 3));
    assert_string_equal(test_doing(s.world, s.guard), "look");
    test_steps(s.world, 15);
    assert_string_equal(test_doing(s.world, s.guard), "idle");
    assert_int_equal(test_alertness(s.world, s.guard).awareness, WITS_UNAWARE);
    test_put(s.world, s.thief, 0, 3);
    test_steps(s.world, 10);
    assert_string_equal(test_doing(s.world, s.guard), "fight");
}

TEST(memory_keeps_its_source_and_loses_confidence_with_age)
{
    test_stage s =
        test_stage_of("senses: [sight, hearing], memory: {span: 4s}", "", "stimuli: {shot: {reveals: true}}");
    assert_true(test_sees_at(s, 0, 0, 5));
    test_put(s.world, s.thief, 0, -5);
    test_steps(s.world, 10);
    wits_memory m = test_memory_of(s.world, s.guard, s.thief);
    assert_true(m.position.z == 5 && m.sense == wits_name_of("sight"));
    assert_float_equal(m.age, 1, 1e-3);
    assert_float_equal(m.confidence, 0.75, 1e-3);
    assert_true(test_notices(s, "shot", 0, 0, -5));
    m = test_memory_of(s.world, s.guard, s.thief);
    assert_true(m.position.z == -5 && m.sense == wits_name_of("hearing") && m.confidence > 0.95f && !m.visible);
    wits_event forgot;
    assert_int_equal(test_await(s.world, 42, s.guard, WITS_EVENT_FORGOT, &forgot), 1);
    assert_int_equal(forgot.reason, WITS_REASON_FADED);
}

TEST(a_full_memory_and_a_vanishing_have_their_reasons)
{
    test_stage s = test_stage_of("senses: [sight], memory: {size: 1}", "", "");
    wits_entity nearer = test_spawn(s.world, "thief", 0, 3);
    assert_false(test_sees_at(s, 1, 0, 9));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_CROWDED);
    assert_ok(wits_despawn(s.world, nearer));
    assert_true(test_sees_at(s, 1, 0, 9));
    assert_int_equal(test_miss(s.world, nearer).reason, WITS_REASON_VANISHED);
}

TEST(the_nearest_is_the_target_until_another_is_clearly_nearer)
{
    test_stage s = test_stage_of("senses: [sight]", "", "");
    wits_entity first = test_spawn(s.world, "thief", 0, 10);
    static const float distances[] = {12, 9, 6};
    for (int i = 0; i < 3; i++) {
        assert_true(test_sees_at(s, 0, 0, distances[i]));
        assert_int_equal(test_alertness(s.world, s.guard).target, i < 2 ? first : s.thief);
    }
}

TEST(a_score_from_the_data_picks_the_target)
{
    test_stage s = test_stage_of("senses: [sight], targeting: {score: 100 - candidate.health, loyalty: 0}", "",
                                 "facts: {health: {default: 100, known: seen}}");
    wits_entity nearer = test_spawn(s.world, "thief", 0, 3);
    assert_ok(wits_set_number(s.world, s.thief, "health", 50));
    assert_true(test_sees_at(s, 0, 0, 15));
    assert_int_equal(test_alertness(s.world, s.guard).target, s.thief);
    assert_ok(wits_set_number(s.world, nearer, "health", 49));
    test_steps(s.world, 1);
    assert_int_equal(test_alertness(s.world, s.guard).target, nearer);
}

TEST(a_fallen_enemy_is_no_target_until_he_gets_up)
{
    test_stage s = test_stage_of("senses: [sight]", MORTAL, "");
    for (int i = 0; i < 3; i++) {
        assert_ok(wits_set_bool(s.world, s.thief, "down", i == 1));
        assert_true(test_sees_at(s, 0, 0, 5));
        assert_int_equal(test_alertness(s.world, s.guard).target, i == 1 ? 0 : s.thief);
    }
}

TEST(one_who_played_dead_is_detected_when_he_gets_up)
{
    test_stage s = test_stage_of("senses: [{sight: {sees: [hostile, fallen]}}]", MORTAL, "");
    assert_ok(wits_set_bool(s.world, s.thief, "down", true));
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_ok(wits_set_bool(s.world, s.thief, "down", false));
    assert_int_equal(test_await(s.world, 3, s.guard, WITS_EVENT_DETECTED, NULL), 1);
}

TEST(a_fallen_friend_is_found_once_and_starts_a_search)
{
    test_stage s = test_stage_of("senses: [{sight: {sees: [hostile, fallen]}}], " MORTAL, "", "");
    wits_entity other = test_spawn(s.world, "guard", 0, 8);
    assert_int_equal(test_await(s.world, 5, s.guard, WITS_EVENT_FOUND_BODY, NULL), 0);
    assert_ok(wits_set_bool(s.world, other, "down", true));
    wits_event found;
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_FOUND_BODY, &found), 1);
    assert_int_equal(found.other, other);
    assert_int_equal(test_alertness(s.world, s.guard).awareness, WITS_SEARCHING);
    assert_name(test_alertness(s.world, s.guard).clue_kind, "body");
    assert_true(test_sees_at(s, 0, 0, 12));
    assert_false(test_memory_of(s.world, other, s.thief).visible);
}

TEST(a_field_of_bodies_is_not_found_over_and_over)
{
    test_stage s = test_stage_of("senses: [{sight: {sees: fallen}}], memory: {size: 32}, " MORTAL, "", "");
    for (int i = 0; i < 24; i++)
        assert_ok(wits_set_bool(s.world, test_spawn(s.world, "guard", 0, 3 + (float)i / 2), "down", true));
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_FOUND_BODY, NULL), 24);
}

#define SHOUTS "stimuli: {shout: {range: 40, alarm: 1, tells: true}, clash: {range: 40, alarm: 1}}"

TEST(a_shout_tells_friends_where_the_enemy_was_and_tells_enemies_nothing)
{
    test_stage s = test_stage_of("senses: [sight, hearing], brain: {when: target.visible, signal: shout, cooldown: 9s}",
                                 "senses: [hearing]", SHOUTS);
    wits_entity ally = test_spawn(s.world, "guard", 30, 0), accomplice = test_spawn(s.world, "thief", -30, 0);
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_false(test_sees_at(s, 0, 0, -10));
    wits_memory m = test_memory_of(s.world, ally, s.thief);
    assert_true(m.detected && !m.visible && m.position.z == 10 && m.confidence > 0.6f && m.confidence <= 0.7f);
    assert_int_equal(test_alertness(s.world, ally).awareness, WITS_ALERT);
    assert_false(wits_get_memory(s.world, accomplice, 0, &m));
    wits_alertness a = test_alertness(s.world, accomplice);
    assert_true(a.clue_kind == wits_name_of("shout") && a.clue_position.z == 0);
}

TEST(the_noise_of_a_far_fight_tells_of_a_place_and_not_of_the_enemy)
{
    test_stage s = test_stage_of("senses: [sight, hearing]", "", SHOUTS);
    wits_entity fighter = test_spawn(s.world, "guard", 30, 0);
    test_put(s.world, s.thief, 30, 5);
    test_steps(s.world, 1);
    assert_int_equal(test_alertness(s.world, fighter).target, s.thief);
    test_emit(s.world, "clash", fighter, 30, 0, 0);
    test_steps(s.world, 3);
    wits_alertness a = test_alertness(s.world, s.guard);
    assert_true(a.awareness == WITS_SEARCHING && a.target == 0 && a.clue_position.x == 30 && a.clue_position.z == 0);
    assert_false(wits_get_memory(s.world, s.guard, 0, &(wits_memory){0}));
}

TEST(the_noise_of_a_fight_ends_with_the_fight_and_a_later_noise_does_not)
{
    static const char NOISE[] = "stimuli: {clash: {range: 30, alarm: 1}}";
    test_stage s = test_stage_of("senses: [sight, hearing]", MORTAL, NOISE);
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_true(test_notices(s, "clash", 3, 0, 3));
    assert_name(test_alertness(s.world, s.guard).clue_kind, "clash");
    assert_ok(wits_set_bool(s.world, s.thief, "down", true));
    test_steps(s.world, 2);
    assert_int_equal(test_alertness(s.world, s.guard).clue_kind, 0);

    s = test_stage_of("senses: [sight, hearing], memory: {span: 2s}", "", NOISE);
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_false(test_sees_at(s, 0, 0, -9));
    assert_true(test_notices(s, "clash", 3, 0, 3));
    assert_int_equal(test_await(s.world, 30, s.guard, WITS_EVENT_FORGOT, NULL), 1);
    assert_name(test_alertness(s.world, s.guard).clue_kind, "clash");
}

TEST(a_brain_that_forgets_its_target_does_not_look_into_the_fight)
{
    test_stage s = test_stage_of("senses: [sight, hearing], blackboard: {looked: 0}, brain: {first_of: ["
                                 "{when: target.visible, do: idle}, {when: target.exists, do: [{wait: 1s}, forget]}, "
                                 "{when: clue.exists, set: {looked: 1}}, idle]}",
                                 "", "stimuli: {clash: {range: 30, alarm: 1}}");
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_true(test_notices(s, "clash", 3, 0, 3));
    assert_false(test_sees_at(s, 0, 0, -9));
    test_steps(s.world, 20);
    assert_int_equal(test_alertness(s.world, s.guard).target, 0);
    assert_true(test_number(s.world, s.guard, "looked") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glimpse_is_perceived_at_once_and_detected_only_later),
        cmocka_unit_test(the_meter_weighs_distance_zone_light_stance_and_motion),
        cmocka_unit_test(darkness_slows_only_the_sensor_that_needs_light),
        cmocka_unit_test(a_sensor_gives_its_gain_only_to_a_point_that_is_seen_in_its_shape),
        cmocka_unit_test(the_meter_fades_out_of_sight_and_then_the_glimpse_is_forgotten),
        cmocka_unit_test(detection_takes_as_long_at_any_rate_of_steps),
        cmocka_unit_test(awareness_decays_through_each_state_in_its_time),
        cmocka_unit_test(one_who_only_listens_is_alarmed_by_degrees_and_calms_down_again),
        cmocka_unit_test(a_weak_stimulus_brings_a_look_and_a_confirmed_one_a_fight),
        cmocka_unit_test(memory_keeps_its_source_and_loses_confidence_with_age),
        cmocka_unit_test(a_full_memory_and_a_vanishing_have_their_reasons),
        cmocka_unit_test(the_nearest_is_the_target_until_another_is_clearly_nearer),
        cmocka_unit_test(a_score_from_the_data_picks_the_target),
        cmocka_unit_test(a_fallen_enemy_is_no_target_until_he_gets_up),
        cmocka_unit_test(one_who_played_dead_is_detected_when_he_gets_up),
        cmocka_unit_test(a_fallen_friend_is_found_once_and_starts_a_search),
        cmocka_unit_test(a_field_of_bodies_is_not_found_over_and_over),
        cmocka_unit_test(a_shout_tells_friends_where_the_enemy_was_and_tells_enemies_nothing),
        cmocka_unit_test(the_noise_of_a_far_fight_tells_of_a_place_and_not_of_the_enemy),
        cmocka_unit_test(the_noise_of_a_fight_ends_with_the_fight_and_a_later_noise_does_not),
        cmocka_unit_test(a_brain_that_forgets_its_target_does_not_look_into_the_fight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
