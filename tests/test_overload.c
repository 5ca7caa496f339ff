/* More is asked of a step than it has room for. */
#include "support/holdings.h"
#include "wits/movement.h"

enum {
    CROWD = 1000,
    BUDGET = 10000
};

TEST(one_alarm_sends_a_thousand_for_paths_and_all_are_served_in_turn_and_none_stands_waiting)
{
    const char *pillars = "";
    for (int i = 0; i < 40; i++)
        pillars = test_format("%s, {from: [%d, 0, %d], to: [%d, 2, %d]}", pillars, i % 10 * 8 - 38, 14 + i / 10 * 6,
                              i % 10 * 8 - 34, 16 + i / 10 * 6);
    wits_world_def def =
        test_world_def(test_pack(test_format("events: {alarm: }\narchetypes: {runner: {body: {solid: false}, move: {}, "
                                             "brain: [{wait_for: alarm}, {move_to: [0, 0, 45]}, idle]}}\n"
                                             "level: {boxes: [{from: [-45, -1, -50], to: [45, 0, 50]}%s]}\n",
                                             pillars)));
    def.path_budget = BUDGET;
    wits_world *world = wits_world_create(&def, NULL);
    static wits_entity crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        const int row = i / 40;
        crowd[i] = test_spawn(world, "runner", (float)(i % 40 * 2 - 40), (float)(-2 * row));
    }
    test_steps(world, 1);
    for (int i = 0; i < CROWD; i++)
        assert_ok(wits_send_event(world, crowd[i], "alarm", NULL));
    uint32_t served = 0, steps = 0;
    for (; served < CROWD; steps++) {
        assert_true(steps < 120);
        assert_ok(wits_step(world, 1.0 / 30));
        assert_ok(wits_move_bodies(world, crowd, NULL, CROWD, 1.0f / 30));
        const uint32_t before = served;
        served = 0;
        for (int i = 0; i < CROWD; i++) {
            wits_movement movement;
            assert_ok(wits_get_movement(world, crowd[i], &movement));
            served += movement.searches > 0;
            assert_true(steps < 3 || movement.speed > 1);
        }
        assert_in_range(served - before, 0, CROWD / 20);
    }
    wits_world_destroy(world);
}

static wits_status flood(void *user, wits_call *call)
{
    for (int i = 0; i < 5000; i++)
        *(wits_result *)user = wits_call_emit(call, "noise", NULL);
    return WITS_SUCCESS;
}

TEST(a_flood_of_events_is_reported_and_crowds_out_no_ticket_or_claim)
{
    wits_world *world = test_world(
        "events: {noise: , done: }\nactions: {babble: {}, bow: {}}\ntokens: {floor: {per: world}}\n"
        "archetypes: {bore: {body: {}, brain: [{token: floor, do: [babble, bow, babble]}, {emit: done}, idle]}}\n");
    wits_result last = WITS_OK;
    wits_action_def def;
    wits_action_defaults(&def, sizeof def);
    def.name = "babble";
    def.start = flood;
    def.user = &last;
    assert_ok(wits_bind_action(world, &def));
    const wits_entity bore = test_spawn(world, "bore", 0, 0);
    wits_event started;
    assert_int_equal(test_await(world, 2, bore, WITS_EVENT_ACTION_STARTED, &started), 1);
    assert_true(last == WITS_ERROR_FULL && test_count_events(world, WITS_EVENT_OVERFLOW, NULL) == 1 &&
                test_has_token(world, bore, "floor"));
    assert_ok(wits_finish_action(world, bore, started.ticket, true));
    wits_event done;
    test_await(world, 1, bore, WITS_EVENT_EMITTED, &done);
    assert_true(done.name == wits_name_of("done") && !test_has_token(world, bore, "floor"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_alarm_sends_a_thousand_for_paths_and_all_are_served_in_turn_and_none_stands_waiting),
        cmocka_unit_test(a_flood_of_events_is_reported_and_crowds_out_no_ticket_or_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
