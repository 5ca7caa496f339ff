/* Attacks and rings. */
#include "support/stage.h"
#include "wits/tactics.h"

#include <math.h>

/* The thief is 1.5 m in front of the guard, who has seen him. Steps are 0.1 s. */
static test_stage duel(const char *brain, const char *jab)
{
    const test_stage s = test_stage_of(
        test_format("senses: [sight: {angle: 360}], sense_every: 0, blackboard: {go: false, alarms: 0}, brain: %s",
                    brain),
        "body: {}",
        test_format("buttons: [strike]\nevents: {alarm: }\nfacts: {reeling: false}\nattacks:\n"
                    "  jab: {button: strike, telegraph: 0.5s, committed: 0.5s, cancel: 0.3s, recovery: 0.4s%s}\n"
                    "  hook: {button: strike, range: 1.2, telegraph: 0.2s}\n",
                    jab));
    test_put(s.world, s.thief, 0, 1.5f);
    test_steps(s.world, 2);
    assert_ok(wits_set_bool(s.world, s.guard, "go", true));
    return s;
}

static wits_input input_of(test_stage s)
{
    wits_input input;
    assert_ok(wits_get_input(s.world, s.guard, &input));
    return input;
}

/* A letter for each step's window, or - for none, in capitals while the button is down. */
static const char *windows_of(test_stage s, int steps)
{
    const char *text = "";
    for (int i = 0; i < steps; i++) {
        test_steps(s.world, 1);
        const char *word =
            wits_pack_text(wits_world_get_info(s.world).pack, test_value(s.world, s.guard, "window").as.name);
        const char letter = !*word ? '-' : word[1] == 'a' ? 'x' : word[1] == 'u' ? 'u' : word[0];
        text = test_format("%s%c", text, input_of(s).buttons ? letter - 32 : letter);
    }
    return text;
}

#define ONCE(attack) "[{wait_until: go}, {optional: true, " attack "}, idle]"

TEST(an_attack_goes_through_its_windows_and_holds_its_button_only_while_committed)
{
    assert_string_equal(windows_of(duel(ONCE("attack: jab"), ""), 19), "tttttCCCCCxxxrrrr--");
    assert_string_equal(windows_of(duel(ONCE("attack: jab, tempo: 2.5"), ""), 9), "ttCCxxrr-");
    wits_event event;
    const test_stage s = duel(ONCE("attack: jab"), "");
    assert_int_equal(test_await(s.world, 7, s.guard, WITS_EVENT_ATTACKING, &event), 2);
    assert_true(event.ticket == WITS_WINDOW_COMMITTED && event.other == s.thief && event.value.as.number == 0.5f);
}

TEST(it_fails_out_of_range_and_turns_until_the_other_is_in_its_arc)
{
    test_stage s = duel(ONCE("attack: hook"), "");
    wits_event event;
    assert_int_equal(test_await(s.world, 1, s.guard, WITS_EVENT_ACTION_FAILED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_OUT_OF_RANGE);
    s = duel(ONCE("attack: jab"), "");
    test_pose(s.world, s.guard, (wits_vec3){0, 0, 0}, 40);
    assert_string_equal(windows_of(s, 3), "uuu");
    test_pose(s.world, s.guard, (wits_vec3){0, 0, 0}, 25);
    assert_string_equal(windows_of(s, 2), "tt");
}

TEST(it_tracks_through_the_telegraph_but_a_dodge_after_that_gets_away)
{
    const test_stage s = duel(ONCE("attack: jab"), "");
    test_steps(s.world, 2);
    test_put(s.world, s.thief, 1, 1);
    test_steps(s.world, 4);
    assert_float_equal(input_of(s).look.x, sqrtf(0.5f), 1e-3);
    test_put(s.world, s.thief, -1, 1);
    test_steps(s.world, 3);
    assert_float_equal(input_of(s).look.x, sqrtf(0.5f), 1e-3);
}

TEST(an_abort_stops_a_telegraph_at_once_but_waits_for_the_committed_window_and_no_event_is_lost)
{
    static const char brain[] = "{first_of: [{on: alarm, do: [{set: {alarms: alarms + 1, go: false}}, {wait: 5s}]}, "
                                "{when: go, attack: jab}, idle]}";
    static const char *const expected[] = {"---------", "CCCC-----", "---------"};
    for (uint32_t i = 0; i < 3; i++) {
        const test_stage s = duel(brain, "");
        test_steps(s.world, 1 + 5 * i);
        assert_ok(wits_send_event(s.world, s.guard, "alarm", NULL));
        assert_string_equal(windows_of(s, 9), expected[i]);
        assert_float_equal(test_number(s.world, s.guard, "alarms"), 1, 0);
    }
    assert_string_equal(windows_of(duel(ONCE("timeout: 0.7s, attack: jab"), ""), 12), "tttttCCCCC--");
}

TEST(a_stagger_sleep_or_a_despawn_breaks_even_a_committed_window)
{
    test_stage s = duel(ONCE("attack: jab, unless: reeling"), "");
    test_steps(s.world, 6);
    assert_ok(wits_set_bool(s.world, s.guard, "reeling", true));
    wits_event event;
    assert_int_equal(test_await(s.world, 1, s.guard, WITS_EVENT_ACTION_FAILED, &event), 1);
    assert_true(event.reason == WITS_REASON_BROKEN_OFF && input_of(s).buttons == 0);
    s = duel(ONCE("attack: jab"), "");
    test_steps(s.world, 6);
    assert_ok(wits_set_asleep(s.world, s.guard, true));
    assert_string_equal(windows_of(s, 2), "--");
}

TEST(a_follow_up_begins_in_the_cancel_window_if_it_would_reach_and_is_a_second_press)
{
    assert_string_equal(windows_of(duel(ONCE("attack: jab"), ", follow_ups: hook"), 18), "tttttCCCCCxxxrrrr-");
    const test_stage s = duel(ONCE("attack: jab"), ", follow_ups: hook");
    test_put(s.world, s.thief, 0, 1);
    assert_string_equal(windows_of(s, 22), "tttttCCCCCxttCCCrrrrr-");
    assert_name(test_value(s.world, s.guard, "last_attack").as.name, "hook");
}

TEST(follow_ups_come_as_often_as_their_chance)
{
    const test_stage s = duel("{when: go, attack: jab, tempo: 2}", ", follow_ups: hook, chance: 0.3");
    test_put(s.world, s.thief, 0, 1);
    float jabs = 0, hooks = 0;
    wits_event event;
    for (int i = 0; i < 8000; i++)
        if (test_await(s.world, 1, s.guard, WITS_EVENT_ATTACKING, &event) && event.ticket == WITS_WINDOW_COMMITTED)
            *(event.name == wits_name_of("jab") ? &jabs : &hooks) += 1;
    assert_float_equal(hooks / jabs, 0.3, 0.05);
}

static sandbox *mob(const char *level, int count)
{
    return test_sandbox(test_format(
        "factions: {mob: {hostile: heroes}, heroes: {}}\narchetypes:\n  hero: {faction: heroes, move: {speed: 1}}\n"
        "  imp:\n    faction: mob\n    move: {speed: 4}\n    senses: [sight: {angle: 360, far: 40}]\n"
        "    brain: {when: target.exists, with: {surround: target, radius: 2.5}, first_of: [{when: self.slot.exists, "
        "do: [{move_to: self.slot}, {wait: 0.1s}]}, idle]}\n"
        "level: {boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}%s]}\n"
        "cast:\n  imps: {archetype: imp, at: [0, 0, -10], count: %d, spread: 3}\n  hero: {archetype: hero, script: "
        "[{wait: 8s}, {move_to: [6, 0, 0]}]}\n",
        level, count));
}

/* How many have a slot. Each must be standing in it, 2.5 m from the hero and well apart from the others'. */
static int count_ringed(const sandbox *game, uint32_t count)
{
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    const wits_vec3 hero = actors[count].pose.position;
    int ringed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wits_place slot = test_value(sandbox_world(game), actors[i].entity, "slot").as.place;
        if (slot.frame == WITS_NOWHERE)
            continue;
        ringed++;
        assert_float_equal(hypotf(slot.point.x - hero.x, slot.point.z - hero.z), 2.5, 0.05);
        assert_true(hypotf(slot.point.x - actors[i].pose.position.x, slot.point.z - actors[i].pose.position.z) < 0.5f);
        for (uint32_t k = 0; k < i; k++) {
            const wits_place other = test_value(sandbox_world(game), actors[k].entity, "slot").as.place;
            assert_true(other.frame == WITS_NOWHERE ||
                        hypotf(slot.point.x - other.point.x, slot.point.z - other.point.z) > 2);
        }
    }
    return ringed;
}

TEST(slots_ring_a_target_follow_it_and_pass_on_when_a_holder_dies)
{
    sandbox *game = mob("", 7);
    test_play(game, 230);
    assert_int_equal(count_ringed(game, 7), 6);
    test_play(game, 300);
    assert_int_equal(count_ringed(game, 7), 6);
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    const bool first_has_one = test_value(sandbox_world(game), actors[0].entity, "slot").as.place.frame == 0;
    assert_ok(wits_set_asleep(sandbox_world(game), actors[!first_has_one].entity, true));
    assert_ok(wits_set_pose(sandbox_world(game), actors[!first_has_one].entity, &(wits_pose){{-18, 0, 18}}));
    test_steps(sandbox_world(game), 6);
    for (uint32_t i = 0; i < 7; i++)
        assert_int_equal(test_value(sandbox_world(game), actors[i].entity, "slot").as.place.frame == 0,
                         i != !first_has_one);
}

TEST(nobody_is_given_a_slot_behind_a_wall)
{
    sandbox *game = mob(", {from: [-20, 0, 1], to: [20, 3, 1.3]}", 5);
    test_play(game, 230);
    assert_int_equal(count_ringed(game, 5), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attack_goes_through_its_windows_and_holds_its_button_only_while_committed),
        cmocka_unit_test(it_fails_out_of_range_and_turns_until_the_other_is_in_its_arc),
        cmocka_unit_test(it_tracks_through_the_telegraph_but_a_dodge_after_that_gets_away),
        cmocka_unit_test(an_abort_stops_a_telegraph_at_once_but_waits_for_the_committed_window_and_no_event_is_lost),
        cmocka_unit_test(a_stagger_sleep_or_a_despawn_breaks_even_a_committed_window),
        cmocka_unit_test(a_follow_up_begins_in_the_cancel_window_if_it_would_reach_and_is_a_second_press),
        cmocka_unit_test(follow_ups_come_as_often_as_their_chance),
        cmocka_unit_test(slots_ring_a_target_follow_it_and_pass_on_when_a_holder_dies),
        cmocka_unit_test(nobody_is_given_a_slot_behind_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
